//! Makes a file's report, with the notes that come from its text, its build and its driver.

use itertools::Itertools;

use crate::check::engine::finding::{Circumstance, Culprit, Finding};
use crate::check::report::Report;
use crate::check::run::Failure;
use crate::files::{has_word, words};
use crate::judging::Verdict;
use crate::languages::code::only_code;
use crate::languages::messages::{Tag, line_in};
use crate::languages::{Language, Program, told_by_any};
use crate::markers::Submitted;
use crate::terminal::shell_path;
use crate::toolchain::{BuildFolder, CompileError};

/// How alike a name must be to the method's, from 0 to 1, to count as a misspelling.
const MIN_LIKENESS: f64 = 0.6;
const UNSET_MEMORY: &str =
    "Look also for memory that was never set: a large array, or what `malloc` or `new` gives.";

pub struct Notes<'a> {
    pub folder: &'a BuildFolder<'a>,
    pub language: &'static Language,
    pub submitted: &'a Submitted<'a>,
}

impl Notes<'_> {
    pub fn on_pass(&self, finding: Finding, program: Program) -> Report {
        let mut report = Report::from(finding);
        report.advise(told_by_any(self.folder, Tag::Note));
        report.caveats = program.caveats.clone();

        if matches!(report.finding, Finding::RightOnAll) {
            report.advise(self.note_on_pasting(&program));
        }
        report
    }

    pub fn on_failure(&self, finding: Finding, program: Program) -> Report {
        let stops = told_by_any(self.folder, Tag::CutShort);
        let mut report =
            Report::from(if stops.is_empty() { finding } else { excuse_first_call(finding) });

        for line in stops {
            let stop = format!("Loading stopped at line {line}, so the code below it did not run.");
            report.advise([stop]);
        }
        if program.has_unset_memory && report.finding.victim_of_state().is_some() {
            report.advise([UNSET_MEMORY.into()]);
        }
        report.advise(told_by_any(self.folder, Tag::Note));
        report.advise(told_by_any(self.folder, Tag::Hint));

        // Once a cause is proved and has a name, the likely causes add nothing.
        let unset_locals = (program.name_unset_locals)(self.folder);
        let is_proved = report.finding.culprit().is_some_and(|culprit| culprit.reads_unset_local);
        if !is_proved || unset_locals.is_empty() {
            report.advise(program.hints);
        }
        report.advise(unset_locals);
        report
    }

    fn note_on_pasting(&self, program: &Program) -> Option<String> {
        let from_build = program.unpasteable.iter().map(|what| what.to_string());
        let found =
            from_build.chain(told_by_any(self.folder, Tag::Unpasteable)).unique().join("; ");
        if found.is_empty() {
            return None;
        }

        let mut note = format!("Not ready to paste: it has {found}. Change that first");
        if self.language.is_rust() {
            let file = shell_path(self.folder.original);
            note += &format!(", or run: queen-kit export leetcode {file}");
        }
        Some(note)
    }

    pub fn on_compile_error(&self, error: &CompileError) -> Report {
        let mut report = Report::from(Finding::DoesNotBuild {
            message: self.folder.with_users_name(error.message()),
            line: line_in(error.message()),
        });

        if !has_word(&self.submitted.text, self.language.method) {
            report.advise(self.misspelling());
        }
        report.advise(told_by_any(self.folder, Tag::Note));
        report.advise(self.note_on_markers());
        if let CompileError::WrongSignature(_) = error {
            report.advise(self.notes_on_signature());
        }
        report
    }

    /// A sentence on a name that was probably meant for the method's.
    fn misspelling(&self) -> Option<String> {
        for (number, line) in (1..).zip(self.submitted.text.lines()) {
            if let Some(word) = words(line).find(|word| is_near(word, self.language.method)) {
                return Some(format!("Line {number} has `{word}`."));
            }
        }
        None
    }

    /// A sentence, if a plug-in's markers have left out more than comments.
    fn note_on_markers(&self) -> Option<String> {
        let marked = self.submitted.marked.as_ref()?;
        if only_code(&self.submitted.left_out.join("\n"), self.language).trim().is_empty() {
            return None;
        }

        let lines = format!("lines {} to {}", marked.start + 1, marked.end);
        Some(format!("Only {lines} were submitted: those between the plug-in's markers."))
    }

    fn notes_on_signature(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if has_word(self.language.signature, "Solution")
            && !has_word(&self.submitted.text, "Solution")
        {
            let keyword = if self.language.is_rust() { "impl" } else { "class" };
            notes.push(format!("The method belongs in `{keyword} Solution`."));
        }

        notes.push(format!("Expected: {}", self.language.signature));
        notes.push("For a whole program that reads stdin, run: queen-kit check -- COMMAND".into());
        notes
    }
}

/// If the loading was cut short, a crash in the first call most likely comes from the code that did
/// not run, and not from the position.
fn excuse_first_call(finding: Finding) -> Finding {
    match finding {
        Finding::FailsAt {
            tally,
            culprit:
                Culprit {
                    failure: Some(failure @ Failure { verdict: Verdict::Re, .. }), prints, ..
                },
        } if tally.checked == 1 => {
            Finding::FailsAnyway { tally, failure, when: Circumstance::LoadingWasCutShort, prints }
        }
        other => other,
    }
}

fn is_near(word: &str, method: &str) -> bool {
    let method = method.replace('_', "").to_lowercase();
    // Comparing takes quadratic time.
    if word.len() >= 2 * method.len() {
        return false;
    }

    let word = word.replace('_', "").to_lowercase();
    strsim::normalized_levenshtein(&word, &method) > MIN_LIKENESS
}
