//! Which files of a class get a row. Every entry is judged, or named with the reason why not.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::roles::{self, Role};
use crate::files::{entries, files_below, is_hidden};
use crate::terminal::escape_path;

/// How many skipped files a row names.
const MAX_NAMED: usize = 10;

/// What one row is about.
pub struct HandIn {
    pub path: PathBuf,
    /// Why there is nothing to judge.
    pub skip_reason: Option<String>,
    /// Whether that is no error, because the user did not name this entry.
    pub is_optional: bool,
    pub notes: Vec<String>,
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

    for student in &mut students {
        if student.has_own_folder() && !student.has_attempt() {
            student.judge_whatever_has_the_name();
        }
    }

    // The folder that was given may itself be one student's.
    if !students.iter().any(Student::has_attempt) {
        students.iter_mut().for_each(Student::judge_whatever_has_the_name);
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

        if source == Source::Named && !top.is_dir() {
            student.files.push((top.into(), Role::Attempt));
            return student;
        }
        if source == Source::Listed && roles::is_generated_folder(top) {
            student.generated.push(top.into());
            return student;
        }

        // Only the names that the user did not type can mark a test.
        let typed = if source == Source::Named { top } else { top.parent().unwrap_or(top) };
        for file in sorted(student.search()) {
            let role = Role::of(&file, file.strip_prefix(typed).unwrap_or(&file));
            student.files.push((file, role));
        }
        student
    }

    fn search(&mut self) -> Vec<PathBuf> {
        if !self.top.is_dir() {
            return vec![self.top.clone()];
        }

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

    /// False for an entry such as `tests` or `include`, which is a part of someone's project.
    fn has_own_folder(&self) -> bool {
        self.top.is_dir() && (self.source == Source::Named || !roles::is_project_part(&self.top))
    }

    fn has_attempt(&self) -> bool {
        self.files.iter().any(|(_, role)| *role == Role::Attempt)
    }

    fn judge_whatever_has_the_name(&mut self) {
        for (_, role) in &mut self.files {
            if matches!(role, Role::Test | Role::OnlyCallsOrDeclares) {
                *role = Role::Attempt;
            }
        }
    }

    fn into_rows(self) -> Vec<HandIn> {
        let skipped = self.list_skipped();
        let notes = Vec::from_iter(skipped.iter().map(|list| format!("Skipped: {list}.")));

        let mut rows = Vec::new();
        for (path, role) in self.files {
            if role == Role::Attempt {
                let notes = notes.clone();
                rows.push(HandIn { path, skip_reason: None, is_optional: false, notes });
            }
        }

        if rows.is_empty() || !self.errors.is_empty() {
            let is_optional = self.source == Source::Listed && self.errors.is_empty();
            let reason = self.errors.into_iter().next().or(skipped);
            let skip_reason = Some(reason.unwrap_or("there are no files in it".into()));
            rows.push(HandIn { path: self.top, skip_reason, is_optional, notes: Vec::new() });
        }
        rows
    }

    /// What is no attempt, and why. Source files come first, since one of them may be meant as one.
    fn list_skipped(&self) -> Option<String> {
        let files = self.files.iter().sorted_by_key(|(_, role)| *role == Role::UnknownExtension);
        let mut list = Vec::new();
        for (file, role) in files {
            if let Some(reason) = role.reason_to_skip() {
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

/// With numbers in their natural order.
fn sorted(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(paths);
    paths.sort_by(|one, other| natord::compare(&one.to_string_lossy(), &other.to_string_lossy()));
    paths
}
