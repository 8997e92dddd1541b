//! Why a case has no verdict.

pub enum NotJudged {
    /// Something is wrong with this case alone.
    ThisCase(anyhow::Error),
    /// The other cases would fare no better.
    AnyCase(anyhow::Error),
}
