//! `queen-kit export`: a submission for a judge, or a problem package.

mod icpc;
mod output;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::built_in::{self, Checkout, OWN_PATH};
use crate::files::{has_word, read_text};
use crate::languages;
use crate::process::Runner;
use crate::rust_source::submission::{self, Proof};
use crate::rust_source::{METHOD, OnlineJudge};
use crate::terminal::{self, escape_path};
use crate::toolchain::rustc::Rustc;
use crate::toolchain::{BuildError, BuildFolder};
use crate::{markers, progress};

/// Print a submission cut from a Rust solution, or write an ICPC problem package
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queen-kit export leetcode\n  \
                        queen-kit export plain mine.rs -o main.rs\n  \
                        queen-kit export icpc capturethequeen")]
pub struct ExportArguments {
    #[arg(ignore_case = true)]
    target: Target,
    /// Your Rust solution [default: src/lib.rs]. For icpc, the folder to write
    #[arg(value_name = "FILE|DIR", required_if_eq("target", "icpc"))]
    path: Option<PathBuf>,
    /// For plain and atcoder: the input starts with the number of positions
    #[arg(long)]
    count: bool,
    /// Write the submission to this file, as UTF-8, and not to stdout. Its old text is kept in a .bak file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    /// The `impl Solution` and its helpers
    Leetcode,
    /// A whole program that reads with proconio
    Atcoder,
    /// A whole std-only program. Also: codeforces, kattis, cses, domjudge, spoj
    #[value(aliases = ["codeforces", "kattis", "cses", "domjudge", "spoj"])]
    Plain,
    /// A problem package for DOMjudge and Kattis
    Icpc,
}

pub fn run(ExportArguments { target, path, count, output }: ExportArguments) -> Result<()> {
    let is_whole_program = matches!(target, Target::Plain | Target::Atcoder);
    ensure!(is_whole_program || !count, "--count is for the targets plain and atcoder");
    ensure!(target != Target::Icpc || output.is_none(), "icpc writes a folder, and takes no -o");

    let runner = Runner::start(1)?.remove(0);
    let judge = match target {
        Target::Icpc => return icpc::write(&runner, &path.unwrap_or_default()),
        Target::Leetcode => OnlineJudge::LeetCode,
        Target::Atcoder => OnlineJudge::AtCoder { count },
        Target::Plain => OnlineJudge::Plain { count },
    };

    let output = output.filter(|file| file.as_os_str() != "-");
    if let Some(output) = &output
        && let Some(source) = path.clone().or_else(|| Some(Checkout::find()?.solution()))
    {
        output::refuse_source(output, &source)?;
    }

    let (path, source) = read_solution(path)?;
    let folder = BuildFolder::new(&runner, &path, "rs")?;
    let mut rustc = Rustc::new(&folder);
    let make = || submission::make(&mut rustc, &source, judge).map_err(BuildError::into_error);
    let submission =
        progress::with_spinner("Compiling the export", make).context(escape_path(&path))?;

    output::warn_unless_compiled(&submission);
    if target == Target::Plain && matches!(submission.proof, Proof::Compiled) {
        warn_of_old_editions(&mut rustc, &submission.text)?;
    }

    match output {
        Some(output) => output::write(&output, &submission.text),
        None => Ok(io::stdout().write_all(submission.text.as_bytes())?),
    }
}

/// The path and the text of what to export: the file that was named, or the user's changed
/// `src/lib.rs`, or the kit's own solution.
fn read_solution(mut path: Option<PathBuf>) -> Result<(PathBuf, String)> {
    if path.is_none()
        && let Some(checkout) = Checkout::find()
        && checkout.is_edited()?
    {
        let shown = escape_path(&checkout.solution());
        terminal::note(&format!("exporting your {shown}, not the kit's built-in copy"));
        path = Some(checkout.solution());
    }

    match path {
        Some(path) => Ok((path.clone(), read_rust(&path)?)),
        None => Ok((OWN_PATH.into(), built_in::solution())),
    }
}

fn read_rust(path: &Path) -> Result<String> {
    let shown = escape_path(path);
    let source = markers::submitted_by(&read_text(path)?).context(shown.clone())?.text;

    let is_rust = match languages::of(path) {
        Some(language) => language.is_rust(),
        None => has_word(&source, METHOD),
    };
    ensure!(is_rust, "{shown}: export takes a Rust file. Submit any other as it is");
    Ok(source)
}

fn warn_of_old_editions(rustc: &mut Rustc<'_>, text: &str) -> Result<()> {
    for (edition, judge) in [("2021", "Kattis"), ("2015", "DOMjudge")] {
        let flags = ["--emit=metadata", "-Cdebug-assertions=off", "--edition", edition];
        let compiled = rustc.compile(text, &flags, &[]).map_err(BuildError::into_error)?;

        if !compiled.succeeded {
            terminal::note(&format!("it does not compile in edition {edition}, so not on {judge}"));
        }
    }
    Ok(())
}
