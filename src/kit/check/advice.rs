//! The lines of help under a failed check of a file. Each is given only where it applies.

use super::file::File;
use super::{Finding, Report};
use crate::files::{has_word, words};
use crate::judging::Verdict;
use crate::languages::compile_error::CompileError;
use crate::terminal::{excerpt, shell_path};

/// Words of a program that reads its own input.
const INPUT_WORDS: &str = "input stdin Stdin readline readln readLine ReadLine readFileSync scanf cin Scan Scanner BufferedReader";

impl File<'_> {
    /// `hints` are likely causes, which matter only if the check has failed.
    pub fn advise(&self, report: &mut Report, hints: Vec<String>) {
        if report.verdict() == Verdict::Ac {
            return;
        }
        let help = match &mut report.finding {
            Finding::DoesNotBuild(error) => {
                self.put_in_users_terms(error);
                self.on_whole_program().or_else(|| match error {
                    CompileError { is_unfit: true, .. } => {
                        Some(format!("Expected: {}", self.language.signature))
                    }
                    CompileError { line: Some(_), .. } if hints.is_empty() => self.on_versions(),
                    _ => None,
                })
            }
            Finding::FailsAtStart(_) => self.on_whole_program(),
            _ => None,
        };
        report.notes.extend(report.prints.running_line.and_then(|line| self.on_hang(line)));
        report.notes.extend(hints.into_iter().chain(help));
    }

    fn put_in_users_terms(&self, error: &mut CompileError) {
        let method = self.language.method;
        if error.is_unfit && !has_word(self.source, method) {
            let near = self.misspelling().map(|(line, name)| format!("Line {line} has `{name}`."));
            *error = CompileError {
                is_unfit: true,
                ..CompileError::found(&format!("there is no `{method}`"), &near.unwrap_or_default())
            };
        }
        error.message = self.folder.with_users_name(&error.message);
        error.brief = self.folder.with_users_name(&error.brief);
    }

    /// A name that was probably meant for the method's, and its line.
    fn misspelling(&self) -> Option<(usize, &str)> {
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        let method = plain(self.language.method);
        let is_near = |word: &&str| {
            *word != self.language.method
                && word.len() < 2 * method.len()
                && strsim::normalized_levenshtein(&plain(word), &method) > 0.6
        };
        (1..)
            .zip(self.source.lines())
            .find_map(|(number, line)| Some((number, words(line).find(is_near)?)))
    }

    fn on_hang(&self, line: usize) -> Option<String> {
        let code = self.source.lines().nth(line.checked_sub(1)?)?;
        Some(format!("It was still running at line {line}: {}", excerpt(code.trim())))
    }

    fn on_whole_program(&self) -> Option<String> {
        let has = |word: &str| has_word(self.source, word);
        let has_method = has(self.language.method) || self.misspelling().is_some();
        let is_solution = has_method && (has("Solution") || !self.language.has_class);
        let runs_by_itself = INPUT_WORDS.split(' ').any(has)
            || self.source.contains("open(0")
            || (has("main") || has("Main")) && !has("Solution");
        if is_solution || !runs_by_itself {
            return None;
        }
        let advice = match self.language.interpreter {
            Some(_) => format!(
                "run: queen-kit check -- {} {}",
                self.tool,
                shell_path(self.folder.original)
            ),
            None => "compile it and run: queen-kit check -- COMMAND".into(),
        };
        Some(format!("This looks like a whole program. To check one, {advice}"))
    }

    fn on_versions(&self) -> Option<String> {
        // Asking may take a second.
        self.language.leetcode_versions.first()?;
        let version = self.folder.version(self.tool, self.language.version_flag).ok()?;
        self.language.note_on_versions(&version)
    }
}
