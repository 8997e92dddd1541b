//! A Rust file as one judge takes it, compiled to be sure.

use anyhow::{Error, Result, anyhow, ensure};

use super::clashes::{self, ForJudge};
use super::draft::Draft;
use super::items::{self, Block};
use super::rustc::{Compiled, CrateNotBuilt, Rustc, root_of};
use super::{METHOD, SIGNATURE, crates, unused};
use crate::console::quote;
use crate::embedded::problem_file;
use crate::text::has_word;

/// As in the judges' release builds. Optimising would change no message, and only take longer.
const FLAGS: [&str; 2] = ["--edition=2024", "-Cdebug-assertions=off"];
/// It stands for the rest of LeetCode's file.
const CALLER: &str = problem_file!("templates/caller.rs");

pub struct Judge {
    name: &'static str,
    crates: &'static [&'static str],
    has_other_atcoder_crates: bool,
    /// What makes a whole program of a solution. LeetCode has its own.
    main: Option<&'static str>,
}

impl Judge {
    pub const LEETCODE: Self = Self {
        name: "LeetCode",
        crates: &crates::ON_LEETCODE,
        has_other_atcoder_crates: false,
        main: None,
    };

    pub fn atcoder(main: &'static str) -> Self {
        let crates = &crates::ON_ATCODER;
        Self { name: "AtCoder", crates, has_other_atcoder_crates: true, main: Some(main) }
    }

    pub fn plain(main: &'static str) -> Self {
        let name = "the plain target";
        Self { name, crates: &[], has_other_atcoder_crates: false, main: Some(main) }
    }
}

pub struct Submission {
    pub text: String,
    /// Why it was not compiled, if it was not.
    pub doubt: Option<String>,
}

/// Marks an error that is the solution's fault, not the machine's.
#[derive(Debug)]
pub struct DoesNotCompile(String);

impl std::fmt::Display for DoesNotCompile {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}", self.0)
    }
}

pub fn make(rustc: &mut Rustc<'_>, source: &str, judge: &Judge) -> Result<Submission> {
    ensure!(has_word(source, METHOD), "no such method; expected {SIGNATURE}");
    let source = clashes::with_solution_at_top(source)?;
    let file = items::parse(&source)?;
    let ForJudge { draft, keeps_solution_type } =
        clashes::for_judge(&source, &file, judge.main.is_some());
    let declaration = if keeps_solution_type { "" } else { "\nstruct Solution;\n" };
    let followed_by = |text: String, main: &str| format!("{text}{declaration}\n{main}");
    let submission = |draft: &Draft<'_>, doubt: Option<String>| {
        let text = match judge.main {
            Some(main) => followed_by(draft.closed_up(), main),
            None => draft.closed_up(),
        };
        Submission { text, doubt }
    };
    let folder = rustc.folder;
    if let Err(cause) = folder.version("rustc", "--version") {
        return Ok(submission(&draft, Some(cause.to_string())));
    }

    // At first every crate is offered, since rustc may find that what uses one is unused.
    let offered = if judge.has_other_atcoder_crates { judge.crates } else { &crates::ALL };
    let lint_flags = [&FLAGS[..], &unused::LINT_FLAGS, &["--emit=metadata"]].concat();
    let mut lint = |draft: &Draft<'_>| {
        rustc.compile(&followed_by(draft.blanked() + "\n", CALLER), &lint_flags, offered)
    };
    let report = match lint(&draft) {
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|CrateNotBuilt(it)| judge.crates.contains(&&**it)) =>
        {
            return Ok(submission(&draft, Some(format!("{error:#}"))));
        }
        result => result?,
    };
    if !report.succeeded {
        return match missing_root(&report) {
            Some(name) if judge.has_other_atcoder_crates && crates::is_other_on_atcoder(name) => {
                Ok(submission(&draft, Some(format!("the kit does not build AtCoder's `{name}`"))))
            }
            _ => Err(refusal(rustc, &report, &file, judge)),
        };
    }
    let draft = unused::drop_unused(draft, report, &file, &folder.copy, lint)?;

    let done = submission(&draft, None);
    let whole = if judge.main.is_some() {
        done.text.clone()
    } else {
        followed_by(done.text.clone(), CALLER)
    };
    let compiled = match rustc.compile(&whole, &FLAGS, judge.crates) {
        Err(error) if error.is::<CrateNotBuilt>() => {
            return Ok(submission(&draft, Some(format!("{error:#}"))));
        }
        result => result?,
    };
    if compiled.succeeded {
        return Ok(done);
    }
    // Once more with every line in its place, so that the message has the user's line numbers.
    let in_place = followed_by(draft.blanked() + "\n", judge.main.unwrap_or(CALLER));
    let again = rustc.compile(&in_place, &FLAGS, judge.crates)?;
    Err(refusal(rustc, if again.succeeded { &compiled } else { &again }, &file, judge))
}

/// The first word of the path that the first error finds missing.
fn missing_root(compiled: &Compiled) -> Option<&str> {
    compiled.errors().next()?.unresolved_path().map(root_of)
}

fn refusal(rustc: &Rustc<'_>, compiled: &Compiled, file: &Block, judge: &Judge) -> Error {
    let is_other_file = |name: &str| {
        matches!(name, "crate" | "super")
            || file.items.iter().any(|item| item.is("mod", name) && item.block.is_none())
    };
    let is_crate = |name: &str| crates::ALL.contains(&name) || crates::is_other_on_atcoder(name);
    let judge_name = judge.name;
    let cause = match missing_root(compiled) {
        Some(name) if is_other_file(name) => {
            "it needs code that is in another file; copy that into this one".into()
        }
        Some(name)
            if is_crate(name)
                && !judge.crates.contains(&name)
                && !judge.has_other_atcoder_crates =>
        {
            format!("it needs the crate `{name}`, which {judge_name} lacks")
        }
        _ if judge.main.is_none()
            && file.walk().iter().any(|item| item.is("struct", "Solution")) =>
        {
            "it does not compile with LeetCode's bare `struct Solution;` in place of its own".into()
        }
        _ => format!("it does not compile for {judge_name}"),
    };
    let message = quote(&rustc.folder.with_users_name(&compiled.message()), 40, 0);
    anyhow!(DoesNotCompile(format!("{cause}\n{message}")))
}
