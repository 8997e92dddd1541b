//! What came of one case, as data. `report` puts it into words.

use anyhow::Error;
use serde::Serialize;

use super::compare::Rule;
use super::difference::Difference;
use crate::judging::Verdict;
use crate::process::Ending;

/// Why a case has no verdict.
pub enum NotJudged {
    /// Something is wrong with this case alone.
    ThisCase(Error),
    /// The other cases would fare no better.
    AnyCase(Error),
}

pub type Judgement<T> = Result<T, NotJudged>;

pub struct Judged {
    pub record: Record,
    /// There is none under AC.
    pub evidence: Option<Evidence>,
    /// It is empty unless it is to be shown.
    pub stderr: String,
    /// Whether it is a TLE that was not confirmed, since no case had ended in time.
    pub had_no_second_run: bool,
}

/// What JSON has of a case.
#[derive(Serialize)]
pub struct Record {
    pub name: String,
    pub verdict: Verdict,
    pub time_ms: u128,
    pub memory_kib: u64,
    /// What the checker said.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// Whether this is a second run, after a first that was over the time limit.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub slow_at_first: bool,
}

/// Why a case failed. Of each text, here and in `CaseFault`, there is only the start.
pub struct Evidence {
    pub input: String,
    pub fault: CaseFault,
}

pub enum CaseFault {
    /// The program crashed, or broke a limit.
    Ended { verdict: Verdict, ending: Ending, stdout: String },
    /// By the checker.
    Rejected { stdout: String },
    Differs {
        difference: Difference,
        answer: String,
        stdout: String,
        /// A more forgiving rule, by which the output would be right.
        passes_by: Option<Rule>,
    },
}

impl CaseFault {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Ended { verdict, .. } => *verdict,
            Self::Rejected { .. } | Self::Differs { .. } => Verdict::Wa,
        }
    }
}
