//! A Rust file as one judge takes it, compiled to be sure.

use anyhow::{Error, Result, anyhow, ensure};

use super::draft::Draft;
use super::items::{self, Item, Kind, walk};
use super::{METHOD, SIGNATURE, clashes, spare};
use crate::files::has_word;
use crate::terminal::{self, quote};
use crate::toolchain::rustc::{Compiled, CrateNotBuilt, Diagnostic, Rustc, root_of};
use crate::toolchain::{CompileError, crates};

/// As in the judges' release builds, but optimising would change no message. Some errors come only
/// while code is generated. Linking would need a linker, and add none.
const FLAGS: [&str; 3] = ["--edition=2024", "-Cdebug-assertions=off", "--emit=obj"];
/// Each round drops what the last one left without something that it needs.
const MAX_ROUNDS: usize = 12;

pub struct OnlineJudge {
    name: &'static str,
    crates: &'static [&'static str],
    /// What makes a whole program of a solution. LeetCode has its own.
    main: Option<&'static str>,
}

impl OnlineJudge {
    pub const LEETCODE: Self = Self { name: "LeetCode", crates: &crates::ON_LEETCODE, main: None };

    /// With `count`, the program's input starts with the number of positions.
    pub fn atcoder(count: bool) -> Self {
        let main =
            if count { asset!("export/atcoder-count.rs") } else { asset!("export/atcoder.rs") };
        Self { name: "AtCoder", crates: &crates::ON_ATCODER, main: Some(main) }
    }

    pub fn plain(count: bool) -> Self {
        let main = if count { asset!("export/plain-count.rs") } else { asset!("export/plain.rs") };
        Self { name: "the plain target", crates: &[], main: Some(main) }
    }

    fn is_atcoder(&self) -> bool {
        self.crates == crates::ON_ATCODER
    }
}

pub struct Submission {
    pub text: String,
    pub not_compiled_because: Option<String>,
}

impl Submission {
    /// The text. If it was not compiled, stderr says so.
    pub fn with_warning(self) -> String {
        if let Some(cause) = self.not_compiled_because {
            terminal::error(&format!("the export was not compiled: {cause}"));
        }
        self.text
    }
}

pub fn make(rustc: &mut Rustc<'_>, source: &str, judge: &OnlineJudge) -> Result<Submission> {
    ensure!(has_word(source, METHOD), "no such method; expected {SIGNATURE}");
    let source = clashes::with_solution_at_top(source)?;
    let file = items::parse(&source)?;
    let (mut draft, keeps_solution_type) = clashes::for_judge(&source, &file, judge.main.is_some());
    let declaration = if keeps_solution_type { "" } else { "\nstruct Solution;\n" };
    // For LeetCode, this stands for the rest of its file.
    let main = judge.main.unwrap_or(asset!("export/leetcode.rs"));
    let program = |solution: &str| format!("{solution}{declaration}\n{main}");
    let finished = |draft: &Draft<'_>| match judge.main {
        Some(_) => with_prints_on_stderr(&draft.closed_up()),
        None => Ok(draft.closed_up()),
    };
    let mut not_compiled_because =
        rustc.folder.try_tool("rustc").err().map(|error| error.to_string());
    let mut failures = Vec::new();
    while not_compiled_because.is_none() {
        let compiled = rustc.compile(&program(&finished(&draft)?), &FLAGS, judge.crates);
        not_compiled_because = crate_that_only_the_judge_has(&compiled, judge);
        if not_compiled_because.is_some() || compiled?.succeeded {
            break;
        }
        // Once more with every line in its place, so that the errors have the user's line numbers.
        let again = rustc.compile(&program(&(draft.blanked() + "\n")), &FLAGS, judge.crates)?;
        let has_dropped = spare::drop_failing(&mut draft, &file, &again);
        failures.push(again);
        if !has_dropped || failures.len() == MAX_ROUNDS {
            // The first errors are the cause, unless one of them had nothing to do with the dropping.
            // A method that is not found (E0599) is most likely a trait's, whose import has gone.
            let was_there =
                |error: &Diagnostic| failures[0].errors().any(|old| old.message == error.message);
            let is_old = |error: &Diagnostic| error.code() != "E0599" && was_there(error);
            let cause = failures.iter().rfind(|run| run.errors().next().is_none_or(is_old));
            return Err(refusal(rustc, cause.unwrap_or(&failures[0]), &file, judge));
        }
    }
    let text = if judge.main.is_some() { program(&finished(&draft)?) } else { finished(&draft)? };
    Ok(Submission { text, not_compiled_because })
}

/// In a whole program, the judge would take what the solution prints for answers.
fn with_prints_on_stderr(solution: &str) -> Result<String> {
    let file = items::parse(solution)?;
    let code = spare::needed(solution, &file).1.replace(' ', "").replace("stdout().flush", "");
    ensure!(
        !code.contains("stdout()") && !code.contains("std::print"),
        "it writes to stdout, where the judge reads the answers. Use println! or eprintln!"
    );
    let rule = |name| format!("($($all:tt)*) => {{ e{name}!($($all)*) }};");
    let shadow =
        |name| format!("#[allow(unused_macros)]\nmacro_rules! {name} {{ {} }}\n", rule(name));
    let used = ["print", "println"].into_iter().filter(|name| has_word(solution, name));
    let macros: String = used.map(shadow).collect();
    // Nothing may stand above `#![…]`.
    let attribute = file.iter().rfind(|item| item.kind == Kind::InnerAttribute);
    let (head, tail) = solution.split_at(attribute.map_or(0, |item| item.bytes.end));
    let heading =
        if macros.is_empty() { "" } else { "\n// These send the solution's prints to stderr.\n" };
    Ok(format!("{head}{heading}{macros}{tail}").trim_start_matches('\n').into())
}

/// A sentence, if it is for want of such a crate that the text cannot be compiled here.
fn crate_that_only_the_judge_has(result: &Result<Compiled>, judge: &OnlineJudge) -> Option<String> {
    match result {
        Ok(compiled) => {
            let name = missing_root(compiled)?;
            let is_there = judge.is_atcoder() && crates::is_other_on_atcoder(name);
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
        is_crate && !judge.crates.contains(&name) && !judge.is_atcoder()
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
    let message = rustc.folder.with_users_name(&compiled.message_of(|_| true));
    anyhow!(CompileError::Code(format!(
        "{cause}\n{}",
        quote(&message, terminal::Kept { head: 40, tail: 0 })
    )))
}
