//! Why a file cannot be cut down to something that a judge compiles.

use super::items::{Item, Kind, walk};
use super::online_judge::OnlineJudge;
use crate::files::has_word;
use crate::terminal::{Kept, quote};
use crate::toolchain::BuildFolder;
use crate::toolchain::rustc::Compiled;

const METHOD_NOT_FOUND: &str = "E0599";

/// The cause in one line, and then rustc's errors. `failures` has one for each round of dropping.
pub fn explain(
    failures: &[Compiled],
    file: &[Item],
    judge: OnlineJudge,
    folder: &BuildFolder<'_>,
) -> String {
    // A later round has fewer errors in spare items, but it may have new ones that dropping caused.
    let first = &failures[0];
    let failure =
        failures.iter().rfind(|later| starts_with_error_of(later, first)).unwrap_or(first);

    let errors = folder.with_users_name(&failure.message_of(|_| true));
    format!("{}\n{}", cause_of(failure, file, judge), quote(&errors, Kept { head: 40, tail: 0 }))
}

fn starts_with_error_of(later: &Compiled, first: &Compiled) -> bool {
    let Some(error) = later.errors().next() else { return true };

    // A method that is not found is most likely a trait's, whose import has gone.
    error.code() != METHOD_NOT_FOUND && first.errors().any(|old| old.message == error.message)
}

fn cause_of(failure: &Compiled, file: &[Item], judge: OnlineJudge) -> String {
    if let Some(name) = failure.missing_root() {
        if is_in_other_file(name, file) {
            return "it needs code that is in another file; copy that into this one".into();
        }
        if judge.lacks(name) {
            return format!("it needs the crate `{name}`, which {} lacks", judge.name());
        }
    }

    let has_own_struct = walk(file).iter().any(|item| item.is(Kind::Struct, "Solution"));
    let misses_it = failure.errors().any(|error| has_word(&error.message, "Solution"));
    if !judge.takes_whole_program() && has_own_struct && misses_it {
        return "it does not compile with LeetCode's bare `struct Solution;` in place of its own"
            .into();
    }

    format!("it does not compile for {}", judge.name())
}

/// For the first word of a path.
fn is_in_other_file(root: &str, file: &[Item]) -> bool {
    matches!(root, "crate" | "super")
        || file.iter().any(|item| item.is_other_file() && item.name() == root)
}
