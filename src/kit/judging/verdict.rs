//! The verdicts, and what a failed run says about itself.

use anstyle::AnsiColor;
use itertools::Itertools;
use serde::Serialize;

use crate::process::Ending;
use crate::terminal::console;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Re,
    Tle,
    Mle,
    Ole,
    Ce,
}

impl Verdict {
    /// The verdict on a run that ended like this, unless it ended well.
    pub fn of_failure(ending: &Ending) -> Option<Self> {
        match ending {
            Ending::Exit(0) => None,
            Ending::Exit(_) | Ending::Crash(_) | Ending::MissingDll => Some(Self::Re),
            Ending::OverTime(_) => Some(Self::Tle),
            Ending::OverMemory(_) => Some(Self::Mle),
            Ending::OverOutput(_) => Some(Self::Ole),
        }
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_uppercase()
    }

    /// The name in its colour, three columns wide.
    pub fn painted(self) -> String {
        let colour = if self == Self::Ac { AnsiColor::Green } else { AnsiColor::Red };
        console::paint(colour.on_default().bold(), format!("{:3}", self.name()))
    }
}

/// The last line of a run over several cases or files.
pub fn totals(verdicts: &[Verdict], not_judged: usize) -> String {
    let failures =
        verdicts.iter().filter(|&&verdict| verdict != Verdict::Ac).sorted().collect_vec();
    let mut text = format!("{} passed, {} failed", verdicts.len() - failures.len(), failures.len());
    if !failures.is_empty() {
        let counts = failures.into_iter().dedup_with_count();
        let kinds = counts.map(|(count, verdict)| format!("{count} {}", verdict.name()));
        text += &format!(" ({})", kinds.format(", "));
    }
    if not_judged > 0 {
        text += &format!(", {not_judged} not judged");
    }
    text
}

/// Stderr, ready to show. Its first lines stay too: a long backtrace follows its message.
pub fn quote_stderr(stderr: &str) -> String {
    console::section("stderr", stderr, 5, 40)
}

/// How a command ended. The number is the exit code.
pub enum Status {
    Passed = 0,
    Failed = 1,
    NotJudged = 2,
}

impl Status {
    pub fn of(verdicts: &[Verdict], not_judged: usize) -> Self {
        match (not_judged, verdicts.iter().all(|&verdict| verdict == Verdict::Ac)) {
            (0, true) => Self::Passed,
            (0, false) => Self::Failed,
            _ => Self::NotJudged,
        }
    }
}
