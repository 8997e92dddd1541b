//! A Rust file as one judge takes it, compiled to be sure.

use anyhow::{Result, ensure};

use super::draft::Draft;
use super::items::{self, Item, Kind, walk};
use super::{METHOD, SIGNATURE, clashes, spare};
use crate::files::has_word;
use crate::terminal::{Kept, quote};
use crate::toolchain::rustc::{Compiled, Diagnostic, Rustc, root_of};
use crate::toolchain::{BuildError, BuildResult, crates};

/// As in the judges' release builds, but optimising would change no message. Some errors come only
/// while code is generated. Linking would need a linker, and add none.
const FLAGS: [&str; 3] = ["--edition=2024", "-Cdebug-assertions=off", "--emit=obj"];
/// Dropping an item can break another, which the next round then drops.
const MAX_ROUNDS: usize = 12;
const METHOD_NOT_FOUND: &str = "E0599";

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

    fn takes_whole_program(&self) -> bool {
        self.main.is_some()
    }

    /// Whether this is a crate that the judge is known not to have.
    fn lacks(&self, name: &str) -> bool {
        let is_crate = crates::ALL.contains(&name) || crates::is_other_on_atcoder(name);
        is_crate && !self.crates.contains(&name) && !self.is_atcoder()
    }
}

pub struct Submission {
    pub text: String,
    pub proof: Proof,
}

pub enum Proof {
    Compiled,
    /// With the reason why this machine cannot compile it.
    NotCompiled(String),
}

pub fn make(rustc: &mut Rustc<'_>, source: &str, judge: &OnlineJudge) -> BuildResult<Submission> {
    if !has_word(source, METHOD) {
        return Err(BuildError::not_judged(format!("no such method; expected {SIGNATURE}")));
    }

    let source = clashes::with_solution_at_top(source)?;
    let file = items::parse(&source)?;
    let clashes::Cleared { draft, keeps_solution_type } =
        clashes::for_judge(&source, &file, judge.takes_whole_program());
    let mut cut = Cut { judge, file: &file, draft, keeps_solution_type };

    let proof = match rustc.folder.try_tool("rustc") {
        Ok(()) => cut.drop_until_it_compiles(rustc)?,
        Err(error) => Proof::NotCompiled(error.to_string()),
    };

    let solution = cut.solution()?;
    let text = if judge.takes_whole_program() { cut.program(&solution) } else { solution };
    Ok(Submission { text, proof })
}

/// A file that is being cut down for a judge.
struct Cut<'a> {
    judge: &'a OnlineJudge,
    file: &'a [Item],
    draft: Draft<'a>,
    keeps_solution_type: bool,
}

impl Cut<'_> {
    /// What is left of the user's text.
    fn solution(&self) -> Result<String> {
        let text = self.draft.closed_up();
        if self.judge.takes_whole_program() { with_prints_on_stderr(&text) } else { Ok(text) }
    }

    fn program(&self, solution: &str) -> String {
        let declaration = if self.keeps_solution_type { "" } else { "\nstruct Solution;\n" };
        // For LeetCode, this stands for the rest of its file.
        let main = self.judge.main.unwrap_or(asset!("export/leetcode.rs"));
        format!("{solution}{declaration}\n{main}")
    }

    fn compile(&self, rustc: &mut Rustc<'_>, solution: &str) -> BuildResult<Compiled> {
        rustc.compile(&self.program(solution), &FLAGS, self.judge.crates)
    }

    fn drop_until_it_compiles(&mut self, rustc: &mut Rustc<'_>) -> BuildResult<Proof> {
        let mut failures = Vec::new();
        for _ in 0..MAX_ROUNDS {
            if let Some(proof) = self.try_to_prove(rustc)? {
                return Ok(proof);
            }

            // Once more with every line in its place, so that the errors have the user's numbers.
            let failure = self.compile(rustc, &(self.draft.blanked() + "\n"))?;
            let has_dropped = spare::drop_failing(&mut self.draft, self.file, &failure);
            failures.push(failure);
            if !has_dropped {
                break;
            }
        }

        let failure = most_telling(&failures);
        let message = rustc.folder.with_users_name(&failure.message_of(|_| true));
        let message = quote(&message, Kept { head: 40, tail: 0 });
        Err(BuildError::in_code(format!("{}\n{message}", self.cause_of(failure))))
    }

    /// `None` if the text has errors that the judge would find too.
    fn try_to_prove(&self, rustc: &mut Rustc<'_>) -> BuildResult<Option<Proof>> {
        let compiled = match self.compile(rustc, &self.solution()?) {
            Ok(compiled) => compiled,
            Err(error @ BuildError::Crate { .. }) => {
                return Ok(Some(Proof::NotCompiled(format!("{:#}", error.into_error()))));
            }
            Err(error) => return Err(error),
        };
        if compiled.succeeded {
            return Ok(Some(Proof::Compiled));
        }

        if self.judge.is_atcoder()
            && let Some(name) = missing_root(&compiled)
            && crates::is_other_on_atcoder(name)
        {
            let reason = format!("the kit does not build AtCoder's `{name}`");
            return Ok(Some(Proof::NotCompiled(reason)));
        }
        Ok(None)
    }

    fn cause_of(&self, failure: &Compiled) -> String {
        if let Some(name) = missing_root(failure) {
            if self.is_in_other_file(name) {
                return "it needs code that is in another file; copy that into this one".into();
            }
            if self.judge.lacks(name) {
                return format!("it needs the crate `{name}`, which {} lacks", self.judge.name);
            }
        }

        let has_own_struct = walk(self.file).iter().any(|item| item.is(Kind::Struct, "Solution"));
        let misses_it = failure.errors().any(|error| has_word(&error.message, "Solution"));
        if !self.judge.takes_whole_program() && has_own_struct && misses_it {
            return "it does not compile with LeetCode's bare `struct Solution;` in place of its own"
                .into();
        }

        format!("it does not compile for {}", self.judge.name)
    }

    /// For the first word of a path.
    fn is_in_other_file(&self, root: &str) -> bool {
        matches!(root, "crate" | "super")
            || self.file.iter().any(|item| item.is_other_file() && item.name() == root)
    }
}

/// The last failure that starts with an error which the user's own text had. A later error is the
/// result of dropping something.
fn most_telling(failures: &[Compiled]) -> &Compiled {
    let first = &failures[0];
    let is_users_own = |error: &Diagnostic| {
        // A method that is not found is most likely a trait's, whose import has gone.
        error.code() != METHOD_NOT_FOUND && first.errors().any(|old| old.message == error.message)
    };

    failures
        .iter()
        .rfind(|failure| failure.errors().next().is_none_or(is_users_own))
        .unwrap_or(first)
}

/// The first word of the path that the first error finds missing.
fn missing_root(compiled: &Compiled) -> Option<&str> {
    compiled.errors().next()?.unresolved_path().map(root_of)
}

/// In a whole program, the judge would take what the solution prints for answers.
fn with_prints_on_stderr(solution: &str) -> Result<String> {
    let file = items::parse(solution)?;
    let needed = spare::needed(solution, &file);
    let code = needed.code.replace("stdout().flush", "");
    ensure!(
        !code.contains("stdout()") && !code.contains("std::print"),
        "it writes to stdout, where the judge reads the answers. Use println! or eprintln!"
    );

    let mut macros = String::new();
    for name in ["print", "println"] {
        if has_word(solution, name) {
            let rule = format!("($($all:tt)*) => {{ e{name}!($($all)*) }};");
            macros += &format!("#[allow(unused_macros)]\nmacro_rules! {name} {{ {rule} }}\n");
        }
    }
    if !macros.is_empty() {
        macros.insert_str(0, "\n// These send the solution's prints to stderr.\n");
    }

    // Nothing may stand above `#![…]`.
    let attribute = file.iter().rfind(|item| item.kind == Kind::InnerAttribute);
    let (head, tail) = solution.split_at(attribute.map_or(0, |item| item.bytes.end));
    Ok(format!("{head}{macros}{tail}").trim_start_matches('\n').into())
}
