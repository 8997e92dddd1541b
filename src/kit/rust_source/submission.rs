//! A Rust file as one judge takes it, compiled to be sure.

use anyhow::{Result, anyhow};

use super::draft::Draft;
use super::items::{self, Item};
use super::online_judge::OnlineJudge;
use super::{METHOD, SIGNATURE, clashes, prints, refusal, spare};
use crate::files::has_word;
use crate::toolchain::rustc::{Compiled, Diagnostic, Rustc};
use crate::toolchain::{BuildError, BuildResult};

/// As in the judges' release builds, but optimising would change no message. Some errors come only
/// while code is generated. Linking would need a linker, and add none.
const FLAGS: [&str; 3] = ["--edition=2024", "-Cdebug-assertions=off", "--emit=obj"];
/// Dropping an item can break another, which the next round then drops.
const MAX_ROUNDS: usize = 12;

pub struct Submission {
    pub text: String,
    pub proof: Proof,
}

pub enum Proof {
    Compiled,
    /// With the reason why this machine cannot compile it.
    NotCompiled(String),
}

pub fn make(rustc: &mut Rustc<'_>, source: &str, judge: OnlineJudge) -> BuildResult<Submission> {
    if !has_word(source, METHOD) {
        return Err(anyhow!("no such method; expected {SIGNATURE}").into());
    }

    let source = clashes::with_solution_at_top(source)?;
    let file = items::parse(&source)?;
    let mut cut = Cut::new(&source, &file, judge);

    let proof = match rustc.folder.try_tool("rustc") {
        Ok(()) => cut.drop_until_it_compiles(rustc)?,
        Err(error) => Proof::NotCompiled(error.to_string()),
    };
    Ok(Submission { text: cut.text_to_submit()?, proof })
}

/// A file that is being cut down for a judge.
struct Cut<'a> {
    judge: OnlineJudge,
    file: &'a [Item],
    draft: Draft<'a>,
    keeps_solution_type: bool,
}

impl<'a> Cut<'a> {
    /// It starts without what clashes with the judge's own code.
    fn new(source: &'a str, file: &'a [Item], judge: OnlineJudge) -> Self {
        let cleared = clashes::for_judge(source, file, judge.takes_whole_program());
        Self { judge, file, draft: cleared.draft, keeps_solution_type: cleared.keeps_solution_type }
    }

    fn text_to_submit(&self) -> Result<String> {
        if self.judge.takes_whole_program() { self.program() } else { Ok(self.draft.closed_up()) }
    }

    /// The whole program that the judge will compile.
    fn program(&self) -> Result<String> {
        let mut solution = self.draft.closed_up();
        if self.judge.takes_whole_program() {
            solution = prints::sent_to_stderr(&solution)?;
        }
        Ok(self.with_main(&solution))
    }

    /// The same with every line in its place, so that its errors have the user's numbers.
    fn program_in_place(&self) -> String {
        self.with_main(&(self.draft.blanked() + "\n"))
    }

    fn with_main(&self, solution: &str) -> String {
        let declaration = if self.keeps_solution_type { "" } else { "\nstruct Solution;\n" };
        format!("{solution}{declaration}\n{}", self.judge.main())
    }

    fn compile(&self, rustc: &mut Rustc<'_>, program: &str) -> BuildResult<Compiled> {
        rustc.compile(program, &FLAGS, self.judge.crates())
    }

    fn drop_until_it_compiles(&mut self, rustc: &mut Rustc<'_>) -> BuildResult<Proof> {
        let mut failures = Vec::new();
        for _ in 0..MAX_ROUNDS {
            if let Some(proof) = self.try_to_prove(rustc)? {
                return Ok(proof);
            }

            let failure = self.compile(rustc, &self.program_in_place())?;
            let errors = failure.errors().flat_map(Diagnostic::places).map(|place| place.start);
            let has_dropped = spare::drop_failing(&mut self.draft, self.file, errors);
            failures.push(failure);
            if !has_dropped {
                break;
            }
        }

        let message = refusal::explain(&failures, self.file, self.judge, rustc.folder);
        Err(BuildError::in_code(message))
    }

    /// `None` if the text has errors that the judge would find too.
    fn try_to_prove(&self, rustc: &mut Rustc<'_>) -> BuildResult<Option<Proof>> {
        let compiled = match self.compile(rustc, &self.program()?) {
            Ok(compiled) => compiled,
            Err(error @ BuildError::Crate { .. }) => {
                let reason = format!("{:#}", error.into_error());
                return Ok(Some(Proof::NotCompiled(reason)));
            }
            Err(error) => return Err(error),
        };
        if compiled.succeeded {
            return Ok(Some(Proof::Compiled));
        }

        if let Some(name) = compiled.missing_root()
            && self.judge.has_other_crate(name)
        {
            let reason = format!("the kit does not build {}'s `{name}`", self.judge.name());
            return Ok(Some(Proof::NotCompiled(reason)));
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEAD: &str = "pub fn min_moves_to_capture_the_queen(a: i32) -> i32";

    /// The text that the cut starts with, before rustc has been asked.
    fn first_cut(source: &str, judge: OnlineJudge) -> String {
        let source = clashes::with_solution_at_top(source).unwrap();
        let file = items::parse(&source).unwrap();
        Cut::new(&source, &file, judge).text_to_submit().unwrap()
    }

    #[test]
    fn lifts_a_solution_out_of_its_module() {
        let block = format!("impl Solution {{ {HEAD} {{ 2 }} }}\n");
        let source = format!("pub mod p3001 {{\npub struct Solution;\n{block}}}\nfn main() {{}}");
        assert_eq!(first_cut(&source, OnlineJudge::LeetCode), block);
    }

    #[test]
    fn keeps_a_no_break_space_where_rust_allows_one() {
        let block =
            format!("impl Solution {{ {HEAD} {{ /*\u{a0}*/ \"\u{a0}\".len() as i32 }} }}\n");
        assert_eq!(first_cut(&block, OnlineJudge::LeetCode), block);
    }

    #[test]
    fn a_whole_program_declares_solution_once_and_has_the_judges_main() {
        let judge = OnlineJudge::Plain { count: false };
        for own_type in ["", "struct Solution;\n"] {
            let source = format!("{own_type}impl Solution {{ {HEAD} {{ 2 }} }}\nfn main() {{}}");
            let program = first_cut(&source, judge);

            assert_eq!(program.matches("struct Solution;").count(), 1);
            assert!(program.ends_with(judge.main()) && !program.contains("fn main() {}"));
        }
    }
}
