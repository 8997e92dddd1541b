//! A Rust file as one judge takes it, compiled to be sure.

use std::fmt;

use anyhow::{Error, Result, anyhow, ensure};

use super::clashes::{self, ForJudge};
use super::draft::Draft;
use super::items::{self, Item, Kind, walk};
use super::method::{METHOD, SIGNATURE};
use super::{lacking, unused};
use crate::files::has_word;
use crate::terminal::quote;
use crate::toolchain::crates;
use crate::toolchain::rustc::{Compiled, CrateNotBuilt, Rustc, root_of};

/// As in the judges' release builds. Optimising would change no message, and only take longer.
const FLAGS: [&str; 2] = ["--edition=2024", "-Cdebug-assertions=off"];
/// Some errors come only while code is generated. Linking would need a linker, and add none.
const OBJECT: &str = "--emit=obj";
/// It stands for the rest of LeetCode's file.
const CALLER: &str = asset!("export/leetcode.rs");

pub struct OnlineJudge {
    name: &'static str,
    crates: &'static [&'static str],
    has_other_atcoder_crates: bool,
    /// What makes a whole program of a solution. LeetCode has its own.
    main: Option<&'static str>,
}

impl OnlineJudge {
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
pub struct DoesNotCompile {
    pub cause: String,
    /// What rustc said.
    pub message: String,
}

impl fmt::Display for DoesNotCompile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\n{}", self.cause, quote(&self.message, 40, 0))
    }
}

pub fn make(rustc: &mut Rustc<'_>, source: &str, judge: &OnlineJudge) -> Result<Submission> {
    ensure!(has_word(source, METHOD), "no such method; expected {SIGNATURE}");
    let source = clashes::with_solution_at_top(source)?;
    let file = items::parse(&source)?;
    let ForJudge { draft, keeps_solution_type } =
        clashes::for_judge(&source, &file, judge.main.is_some());
    let declaration = if keeps_solution_type { "" } else { "\nstruct Solution;\n" };
    let program = |solution: &str, main: &str| format!("{solution}{declaration}\n{main}");
    let submission = |draft: &Draft<'_>, doubt: Option<String>| {
        let solution = draft.closed_up();
        let text = judge.main.map(|main| program(&solution, main)).unwrap_or(solution);
        Ok(Submission { text, doubt })
    };
    if let Err(cause) = rustc.folder.version("rustc", "--version") {
        return submission(&draft, Some(cause.to_string()));
    }

    let lint_flags = [&FLAGS[..], &unused::LINT_FLAGS, &["--emit=metadata"]].concat();
    let mut lint = |draft: &Draft<'_>, offered: &[&str]| {
        rustc.compile(&program(&(draft.blanked() + "\n"), CALLER), &lint_flags, offered)
    };
    // At first more crates are offered, since rustc may find that what uses one is unused.
    let mut offered = if judge.has_other_atcoder_crates { judge.crates } else { &crates::ALL };
    let mut report = lint(&draft, offered);
    if report.as_ref().is_err_and(|error| error.is::<CrateNotBuilt>()) && offered != judge.crates {
        offered = judge.crates;
        report = lint(&draft, offered);
    }
    if let Some(doubt) = crate_that_only_the_judge_has(&report, judge) {
        return submission(&draft, Some(doubt));
    }
    let report = report?;
    let mut lint = |draft: &Draft<'_>| lint(draft, offered);
    let (draft, report) = if report.succeeded {
        (draft, report)
    } else if let Some(without) = lacking::drop_users(&draft, &report, &file, &mut lint)? {
        without
    } else {
        return Err(refusal(rustc, &report, &file, judge));
    };
    let draft = unused::drop_unused(draft, report, &file, lint)?;

    let (main, flags) = (judge.main.unwrap_or(CALLER), [&FLAGS[..], &[OBJECT]].concat());
    let compiled = rustc.compile(&program(&draft.closed_up(), main), &flags, judge.crates);
    if let Some(doubt) = crate_that_only_the_judge_has(&compiled, judge) {
        return submission(&draft, Some(doubt));
    }
    let compiled = compiled?;
    if compiled.succeeded {
        return submission(&draft, None);
    }
    // Once more with every line in its place, so that the message has the user's line numbers.
    let again = rustc.compile(&program(&(draft.blanked() + "\n"), main), &flags, judge.crates)?;
    Err(refusal(rustc, if again.succeeded { &compiled } else { &again }, &file, judge))
}

/// A sentence, if it is for want of such a crate that the text cannot be compiled here.
fn crate_that_only_the_judge_has(result: &Result<Compiled>, judge: &OnlineJudge) -> Option<String> {
    match result {
        Ok(compiled) => {
            let name = missing_root(compiled)?;
            let is_there = judge.has_other_atcoder_crates && crates::is_other_on_atcoder(name);
            is_there.then(|| format!("the kit does not build AtCoder's `{name}`"))
        }
        Err(error) => {
            let CrateNotBuilt(name) = error.downcast_ref()?;
            judge.crates.contains(&name.as_str()).then(|| format!("{error:#}"))
        }
    }
}

/// The first word of the path that the first error finds missing.
fn missing_root(compiled: &Compiled) -> Option<&str> {
    compiled.errors().next()?.unresolved_path().map(root_of)
}

fn refusal(rustc: &Rustc<'_>, compiled: &Compiled, file: &[Item], judge: &OnlineJudge) -> Error {
    let is_other_file = |name: &str| {
        matches!(name, "crate" | "super")
            || file.iter().any(|item| item.is_other_file() && item.name() == name)
    };
    let is_lacking = |name: &str| {
        let is_crate = crates::ALL.contains(&name) || crates::is_other_on_atcoder(name);
        is_crate && !judge.crates.contains(&name) && !judge.has_other_atcoder_crates
    };
    let needs_own_struct = judge.main.is_none()
        && walk(file).iter().any(|item| item.is(Kind::Struct, "Solution"))
        && compiled.errors().any(|error| has_word(&error.message, "Solution"));
    let cause = match missing_root(compiled) {
        Some(name) if is_other_file(name) => {
            "it needs code that is in another file; copy that into this one".into()
        }
        Some(name) if is_lacking(name) => {
            format!("it needs the crate `{name}`, which {} lacks", judge.name)
        }
        _ if needs_own_struct => {
            "it does not compile with LeetCode's bare `struct Solution;` in place of its own".into()
        }
        _ => format!("it does not compile for {}", judge.name),
    };
    let message = rustc.folder.with_users_name(&compiled.message());
    anyhow!(DoesNotCompile { cause, message })
}
