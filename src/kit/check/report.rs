//! What a check found. It is the JSON of `check`, and every other form is made from its fields.

use capture_the_queen::position::Position;
use serde::Serialize;
use serde_json::Value;

use super::advice;
use super::mistake::{self, Mistake};
use super::pattern::Pattern;
use super::run::{Failure, POSITIONS, Run, expected};
use crate::judging::Verdict;
use crate::languages::messages::error_lines;
use crate::terminal::{excerpt, thousands};

const UNSET_LOCAL: &str =
    "The code reads a local before it is set. Give each variable and array a value.";

#[derive(Default, Serialize)]
pub struct Report {
    pub verdict: Verdict,
    pub checked: usize,
    pub failed: usize,
    pub counterexample: Option<Counterexample>,
    /// Why the check stopped early, or that the solution keeps state.
    pub cause: Option<String>,
    pub mistake: Option<&'static Mistake>,
    /// What the compiler said, or the program on stderr.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stdout: String,
    /// Advice, a line each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What follows the verdict on the first line, and where it comes again under the board.
    #[serde(skip)]
    pub headline: String,
    #[serde(skip)]
    pub blame: Option<String>,
    /// The wrong positions by situation, and the sentences under the board of a wrong answer.
    #[serde(skip)]
    pub table: String,
    #[serde(skip)]
    pub checks: Vec<String>,
    /// The line of `message` that names the error, and the line of the user's file that it is on.
    #[serde(skip)]
    pub error: Option<String>,
    #[serde(skip)]
    pub line: Option<usize>,
}

#[derive(Serialize)]
pub struct Counterexample {
    #[serde(serialize_with = "as_numbers")]
    pub position: Position,
    expected: u8,
    got: Value,
}

fn as_numbers<S: serde::Serializer>(position: &Position, out: S) -> Result<S::Ok, S::Error> {
    position.numbers().serialize(out)
}

impl Report {
    pub fn new(verdict: Verdict, headline: String) -> Self {
        Self { verdict, headline, ..Self::default() }
    }

    pub fn right_on_all() -> Self {
        let headline = format!("right on all {} positions", thousands(POSITIONS.len()));
        Self { checked: POSITIONS.len(), ..Self::new(Verdict::Ac, headline) }
    }

    /// For a check that ends with this run of one position, after so many others `failed`.
    pub fn of_position(position: Position, alone: Run, checked: usize, failed: usize) -> Self {
        if alone.never_loaded {
            return Self::stopped(alone, ", while the file was loading", 0, 0);
        }
        if alone.is_right(&[expected(position)]) {
            let headline = format!("right at {position}: got {}", alone.text);
            return Self { checked, ..Self::new(Verdict::Ac, headline) }.showing(alone);
        }
        let run = Run { failure: alone.failure.clone(), ..Run::default() };
        Self::stopped(run, "", checked, failed + 1).blaming(position, alone, &Pattern::default())
    }

    /// For a check that ends early, with this run. `detail` follows the cause.
    pub fn stopped(run: Run, detail: &str, checked: usize, failed: usize) -> Self {
        let (verdict, cause) = match &run.failure {
            Some(Failure { verdict, cause }) => (*verdict, format!("{cause}{detail}")),
            None => (Verdict::Wa, "a wrong answer".into()),
        };
        Self { checked, failed, cause: Some(cause.clone()), ..Self::new(verdict, cause) }
            .showing(run)
    }

    /// Every position got an answer. `culprit` is a wrong one that is wrong alone too.
    pub fn wrong_answers(answers: &[u8], wrong: &[usize], culprit: Option<(usize, Run)>) -> Self {
        let (checked, failed, mistake) = (answers.len(), wrong.len(), mistake::behind(answers));
        let headline =
            format!("wrong on {} of {} positions", thousands(failed), thousands(checked));
        let report = Self { checked, failed, mistake, ..Self::new(Verdict::Wa, headline) };
        let Some((index, alone)) = culprit else {
            return report.keeping_state(POSITIONS[wrong[0]]);
        };
        let mistake = mistake.filter(|_| !alone.reads_unset_local);
        let (position, pattern) = (POSITIONS[index], Pattern::new(answers, wrong));
        let mut report = Self { table: advice::table(&pattern, checked, position), ..report }
            .blaming(position, alone, &pattern);
        mistake.into_iter().for_each(|mistake| report.notes[0] = format!("Fix: {}", mistake.fix));
        report
    }

    pub fn blaming(self, position: Position, alone: Run, pattern: &Pattern) -> Self {
        let (mut checks, mut notes) = (Vec::new(), Vec::new());
        if self.verdict == Verdict::Wa {
            let advice = advice::on(position, &alone, pattern);
            checks = advice.checks;
            notes = [vec![format!("Fix: {}", advice.fix)], advice.extent].concat();
        }
        if alone.reads_unset_local {
            notes = vec![UNSET_LOCAL.into()];
        }
        let expected = expected(position);
        let text = String::from_iter(alone.text.chars().take(200));
        let (got, shown) = match text.parse::<i64>() {
            _ if alone.failure.is_some() || text.is_empty() => (Value::Null, "no answer".into()),
            Ok(number) if number.to_string() == text => (number.into(), text),
            _ if alone.is_output => (text.as_str().into(), format!("\"{}\"", excerpt(&text))),
            _ => (text.as_str().into(), excerpt(&text)),
        };
        let blame = Some(format!("at {position}: expected {expected}, got {shown}"));
        let counterexample = Some(Counterexample { position, expected, got });
        Self { counterexample, blame, checks, notes, ..self }.showing(alone)
    }

    /// For a position that failed among the others, but not alone.
    pub fn keeping_state(mut self, position: Position) -> Self {
        let blame = format!("it keeps state between calls: it failed {position}, but not alone");
        self.cause = Some(self.cause.map_or(blame.clone(), |cause| format!("{cause}; {blame}")));
        let note = "Look for a global, static or class variable that is not reset, or for chance.";
        self.notes.push(note.into());
        Self { blame: Some(blame), error: None, ..self }
    }

    fn showing(self, run: Run) -> Self {
        let last_line = run.stderr.trim_end().lines().last().map(String::from);
        let error =
            error_lines(&run.stderr).last().or(last_line).filter(|_| self.verdict == Verdict::Re);
        let notes = [self.notes, run.hints].concat();
        Self { stdout: run.stdout, message: run.stderr, notes, error, line: run.line, ..self }
    }

    /// The finding in one line, for a row among several files.
    pub fn brief(&self) -> String {
        let cause = self.error.as_ref().or(self.cause.as_ref());
        match (self.counterexample.as_ref().map(|example| example.position), cause, self.line) {
            (Some(at), None, _) => format!("wrong on {}, such as {at}", thousands(self.failed)),
            (Some(at), Some(cause), _) => format!("at {at}: {cause}"),
            (None, Some(cause), Some(line)) => format!("line {line}: {cause}"),
            (None, cause, _) => cause.unwrap_or(&self.headline).clone(),
        }
    }
}
