//! Which files of a class get a row. Every entry is judged, or named with the reason why not.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::roles::{self, Role};
use crate::check::no_verdict::NoVerdict;
use crate::check::report::Report;
use crate::files::{entries, files_below, is_hidden};
use crate::judging::Verdict;
use crate::terminal::escape_path;

/// How many skipped files a row names.
const MAX_NAMED: usize = 10;

/// What one row is about.
#[derive(Default)]
pub struct HandIn {
    pub path: PathBuf,
    /// Why there is nothing to judge.
    pub skip_reason: Option<String>,
    /// Whether that is no error, because the user did not name this entry.
    pub is_optional: bool,
    notes: Vec<String>,
    notes_under_ce: Vec<String>,
}

impl HandIn {
    /// Sentences on the student's other files.
    pub fn notes(&self, result: &Result<Report, NoVerdict>) -> &[String] {
        let is_ce = result.as_ref().is_ok_and(|report| report.finding.verdict() == Verdict::Ce);
        if is_ce { &self.notes_under_ce } else { &self.notes }
    }
}

/// A lone folder stands for its entries. Each entry or PATH is one student's.
pub fn find(paths: &[PathBuf]) -> Vec<HandIn> {
    let mut students = match paths {
        [folder] => entries_of(folder),
        _ => Vec::new(),
    };
    if students.is_empty() {
        students = paths.iter().map(|path| Student::read(path, Source::Named)).collect();
    }

    // The folder that was given may be one student's project, with an entry such as `tests`.
    let has_any_source = students.iter().any(Student::has_source_besides_tests);
    for student in &mut students {
        if student.has_source_besides_tests() || student.is_test_folder() && has_any_source {
            student.leave_tests_out();
        }
    }

    students.into_iter().flat_map(Student::into_rows).collect()
}

fn entries_of(folder: &Path) -> Vec<Student> {
    let shown = entries(folder).filter(|path| !is_hidden(path));
    sorted(shown).iter().map(|path| Student::read(path, Source::Listed)).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// The user gave this path.
    Named,
    /// It is an entry of the folder that the user gave.
    Listed,
}

/// One PATH or entry, and all that is in it.
struct Student {
    top: PathBuf,
    source: Source,
    files: Vec<(PathBuf, Role)>,
    /// The folders of libraries and build output, which were not searched.
    generated: Vec<PathBuf>,
    errors: Vec<String>,
}

impl Student {
    fn read(top: &Path, source: Source) -> Self {
        let mut student = Self {
            top: top.into(),
            source,
            files: Vec::new(),
            generated: Vec::new(),
            errors: Vec::new(),
        };

        if !top.is_dir() {
            student.files.push((top.into(), role_of_lone_file(top, source)));
        } else if source == Source::Listed && roles::is_generated_folder(top) {
            student.generated.push(top.into());
        } else {
            for file in sorted(student.search()) {
                let role = Role::of(&file);
                student.files.push((file, role));
            }
        }
        student
    }

    fn search(&mut self) -> Vec<PathBuf> {
        let is_wanted = |path: &Path| {
            if is_hidden(path) {
                return false;
            }
            if roles::is_generated_folder(path) {
                self.generated.push(path.into());
                return false;
            }
            true
        };
        files_below(&self.top, is_wanted, &mut self.errors)
    }

    /// Only a name that the user did not type can mark a test.
    fn is_test_folder(&self) -> bool {
        self.source == Source::Listed && self.top.is_dir() && roles::is_test_folder(&self.top)
    }

    /// A student's only file is no test, whatever its name.
    fn is_test(&self, file: &Path) -> bool {
        self.is_test_folder() || file.strip_prefix(&self.top).is_ok_and(roles::is_test)
    }

    fn has_source_besides_tests(&self) -> bool {
        self.files.iter().any(|(file, role)| *role != Role::NoSource && !self.is_test(file))
    }

    fn leave_tests_out(&mut self) {
        for index in 0..self.files.len() {
            let (file, role) = &self.files[index];
            let has_name =
                matches!(role, Role::Attempt | Role::OnlyCallsOrDeclares | Role::OnlyMentions);
            if has_name && self.is_test(file) {
                self.files[index] = (file.clone(), Role::Test);
            }
        }
    }

    fn into_rows(self) -> Vec<HandIn> {
        let notes = Vec::from_iter(self.note_on_skipped(|_| true));
        let mut notes_under_ce = Vec::from_iter(self.note_on_helpers());
        notes_under_ce.extend(self.note_on_skipped(|role| !role.may_be_helper()));

        let mut rows = Vec::new();
        for (path, _) in self.files.iter().filter(|(_, role)| *role == Role::Attempt) {
            rows.push(HandIn {
                path: path.clone(),
                notes: notes.clone(),
                notes_under_ce: notes_under_ce.clone(),
                ..HandIn::default()
            });
        }

        if rows.is_empty() || !self.errors.is_empty() {
            let is_optional = self.source == Source::Listed && self.errors.is_empty();
            let reason = self.errors.first().cloned().or_else(|| self.list_skipped(|_| true));
            let skip_reason = Some(reason.unwrap_or("there is no source file in it".into()));
            rows.push(HandIn { path: self.top, skip_reason, is_optional, ..HandIn::default() });
        }
        rows
    }

    fn note_on_helpers(&self) -> Option<String> {
        let helpers = self.files.iter().filter(|(_, role)| role.may_be_helper());
        let names = helpers.map(|(file, _)| self.name_of(file)).collect_vec();
        if names.is_empty() {
            return None;
        }

        let more = if names.len() > MAX_NAMED { " and more" } else { "" };
        let list = names.iter().take(MAX_NAMED).join(", ") + more;
        Some(format!("It was built as one file, as on LeetCode. The hand-in also has {list}."))
    }

    fn note_on_skipped(&self, is_wanted: fn(Role) -> bool) -> Option<String> {
        Some(format!("Skipped: {}.", self.list_skipped(is_wanted)?))
    }

    /// What could have been an attempt, and why it is none. Tests come last.
    fn list_skipped(&self, is_wanted: fn(Role) -> bool) -> Option<String> {
        let mut list = Vec::new();
        for (file, role) in self.files.iter().sorted_by_key(|(_, role)| *role == Role::Test) {
            if let Some(reason) = role.reason_to_skip()
                && is_wanted(*role)
                && (*role != Role::NoSource || *file == self.top)
            {
                list.push(format!("{} {reason}", self.name_of(file)));
            }
        }
        let more = list.len().saturating_sub(MAX_NAMED);
        list.truncate(MAX_NAMED);

        let generated = sorted(self.generated.iter().cloned());
        for folder in generated.iter().unique_by(|folder| folder.file_name()) {
            list.push(format!("{} holds libraries or build output", self.name_of(folder)));
        }
        if more > 0 {
            list.push(format!("and {more} more"));
        }

        if list.is_empty() { None } else { Some(list.join("; ")) }
    }

    fn name_of(&self, path: &Path) -> String {
        match path.strip_prefix(&self.top) {
            Ok(name) if path != self.top => escape_path(name),
            _ => "it".into(),
        }
    }
}

/// A file that the user has named is checked, to get its CE or its error. But one that only calls
/// the method would get the verdict of the file that it imports.
fn role_of_lone_file(file: &Path, source: Source) -> Role {
    match Role::of(file) {
        role @ (Role::OnlyCallsOrDeclares | Role::OnlyMentions) => role,
        _ if source == Source::Named => Role::Attempt,
        role => role,
    }
}

/// With numbers in their natural order.
fn sorted(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(paths);
    paths.sort_by(|one, other| natord::compare(&one.to_string_lossy(), &other.to_string_lossy()));
    paths
}
