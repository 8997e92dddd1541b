//! A finding with the notes on it, and the sentences that every form of a report shares.

pub mod json;
pub mod text;

use crate::check::advice::mistake::Mistake;
use crate::check::engine::finding::{Circumstance, Culprit, Finding, FirstWrong, LineFault};
use crate::check::no_verdict::estimate;
use crate::check::run::{POSITIONS, Prints};
use crate::judging::Verdict;
use crate::languages::messages::error_lines;
use crate::terminal::thousands;

const DOES_NOT_BUILD: &str = "it does not build as a LeetCode solution";
const UNSET_LOCAL: &str =
    "The code reads a local before it is set. Give each variable and array a value.";
const KEPT_STATE: &str =
    "Look for a global, static or class variable that is not reset, or for chance.";

pub struct Report {
    pub finding: Finding,
    /// What is known of the file and its build. It follows the advice that the finding gives.
    notes: Vec<String>,
    /// The ways in which an AC is weaker than it should be. People see them on the first line.
    pub caveats: Vec<String>,
}

impl From<Finding> for Report {
    fn from(finding: Finding) -> Self {
        Self { finding, notes: Vec::new(), caveats: Vec::new() }
    }
}

impl Report {
    pub fn advise(&mut self, sentences: impl IntoIterator<Item = String>) {
        self.notes.extend(sentences);
    }

    /// What follows the verdict on the first line.
    pub fn headline(&self) -> String {
        let mut headline = summary(&self.finding);
        for caveat in &self.caveats {
            headline += &format!(", but {caveat}");
        }
        headline
    }

    /// Why the check stopped early, or that the solution keeps state.
    pub fn cause(&self) -> Option<String> {
        match &self.finding {
            Finding::RightOnAll | Finding::RightAt { .. } => None,
            Finding::WrongAnswers { first: FirstWrong::RightAlone(_), .. } => self.kept_state(),
            Finding::WrongAnswers { time_needed: None, .. } => None,
            Finding::WrongAnswers { time_needed: Some(time), .. } => {
                Some(format!("a wrong answer, and too slow to finish: {}", estimate(*time)))
            }
            Finding::FailsAfterOthers { failure, .. } => {
                Some(format!("{}; {}", failure.cause, self.kept_state()?))
            }
            other => Some(summary(other)),
        }
    }

    pub fn kept_state(&self) -> Option<String> {
        let position = self.finding.victim_of_state()?;
        Some(format!("it keeps state between calls: it failed {position}, but not alone"))
    }

    /// What the compiler said, or the program on stderr.
    pub fn message(&self) -> &str {
        match &self.finding {
            Finding::DoesNotBuild { message, .. } => message,
            other => other.prints().map_or("", |prints| &prints.stderr),
        }
    }

    pub fn stdout(&self) -> &str {
        self.finding.prints().map_or("", |prints| &prints.stdout)
    }

    /// The line of the user's file that the message names first.
    pub fn line(&self) -> Option<usize> {
        match &self.finding {
            Finding::DoesNotBuild { line, .. } => *line,
            other => other.prints()?.line,
        }
    }

    /// The line of the message that names the error.
    pub fn error(&self) -> Option<String> {
        if self.finding.victim_of_state().is_some() {
            return None;
        }

        match self.finding.verdict() {
            Verdict::Ce => first_error(self.message()),
            Verdict::Re => {
                let Prints { crash, stderr, .. } = self.finding.prints()?;
                last_error(crash.as_ref().unwrap_or(stderr))
            }
            _ => None,
        }
    }

    /// The advice for people, a line each.
    pub fn advice(&self) -> Vec<String> {
        [advice_on(&self.finding), self.notes.clone()].concat()
    }

    /// The advice and the caveats, for JSON and CSV.
    pub fn all_notes(&self) -> Vec<String> {
        [self.advice(), self.caveats.clone()].concat()
    }

    /// The finding in one line, for a row among several files.
    pub fn brief(&self) -> String {
        let cause = self.error().or_else(|| self.cause());

        if let Some(&Culprit { position, .. }) = self.finding.culprit() {
            let failed = thousands(self.finding.tally().failed);
            return match cause {
                Some(cause) => format!("at {position}: {cause}"),
                None => format!("wrong on {failed}, such as {position}"),
            };
        }

        match (cause, self.line()) {
            (Some(cause), Some(line)) => format!("line {line}: {cause}"),
            (Some(cause), None) => cause,
            (None, _) => self.headline(),
        }
    }
}

fn summary(finding: &Finding) -> String {
    match finding {
        Finding::RightOnAll => format!("right on all {} positions", thousands(POSITIONS.len())),
        Finding::RightAt { position, answer, .. } => format!("right at {position}: got {answer}"),
        Finding::DoesNotBuild { .. } => DOES_NOT_BUILD.into(),
        Finding::WrongAnswers { tally, .. } => {
            format!(
                "wrong on {} of {} positions",
                thousands(tally.failed),
                thousands(tally.checked)
            )
        }
        Finding::FailsAt { culprit, .. } => match &culprit.failure {
            Some(failure) => failure.cause.clone(),
            None => "a wrong answer".into(),
        },
        Finding::FailsAfterOthers { failure, .. } => failure.cause.clone(),
        Finding::FailsAnyway { failure, when, .. } => failure.cause.clone() + after_cause(*when),
        Finding::WrongLines { lines, .. } => describe(*lines),
    }
}

fn after_cause(when: Circumstance) -> &'static str {
    match when {
        Circumstance::WhileLoading => ", while the file was loading",
        // A note says where the loading stopped.
        Circumstance::LoadingWasCutShort => "",
        Circumstance::WithNoPosition => ", even with no position to answer",
        Circumstance::AfterEveryAnswer => ", after a line for every position",
        Circumstance::OnlyWithManyPositions => "; no position does that alone",
    }
}

fn describe(fault: LineFault) -> String {
    let (amount, lines) = match fault {
        LineFault::TooFew(lines) => ("few", lines),
        LineFault::TooMany(lines) => ("many", lines),
        LineFault::Uneven => return "some positions get no answer, and others several".into(),
    };

    let all = thousands(POSITIONS.len());
    format!("too {amount} answers: {} for {all} positions, a line each", thousands(lines))
}

fn advice_on(finding: &Finding) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(culprit) = finding.culprit() {
        lines = fix_for(culprit, finding.mistake());
    }
    if let Some(prints) = finding.prints() {
        lines.extend_from_slice(&prints.hints);
    }

    if finding.victim_of_state().is_some() {
        lines.push(KEPT_STATE.into());
    }
    if let Finding::WrongAnswers { time_needed: Some(time), .. } = finding {
        lines.push(format!("The check stopped early: {}.", estimate(*time)));
    }
    lines
}

fn fix_for(culprit: &Culprit, mistake: Option<&Mistake>) -> Vec<String> {
    if culprit.reads_unset_local {
        return vec![UNSET_LOCAL.into()];
    }
    let Some(advice) = &culprit.advice else { return Vec::new() };

    let fix = mistake.map_or(advice.fix.as_str(), |known| known.fix);
    let mut lines = vec![format!("Fix: {fix}")];
    lines.extend_from_slice(&advice.extent);
    lines
}

/// A compiler's first error is the one to mend. This leaves out the place before it.
fn first_error(message: &str) -> Option<String> {
    let errors = error_lines(message);
    let line = errors.first().map(String::as_str).or(message.lines().next())?;
    Some(line.split_once("error: ").map_or(line, |(_, words)| words).into())
}

/// A crash names its error last.
fn last_error(stderr: &str) -> Option<String> {
    let last_line = stderr.trim_end().lines().last();
    error_lines(stderr).pop().or(last_line.map(String::from))
}
