//! `queen-kit export`: a submission for a judge, or a problem package.

mod icpc;
mod output;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::built_in::{self, Checkout, OWN_PATH};
use crate::files::{has_word, read_text};
use crate::languages::{self, Language};
use crate::process::Runner;
use crate::progress;
use crate::rust_source::METHOD;
use crate::rust_source::submission::{self, OnlineJudge};
use crate::terminal::{self, escape_path};
use crate::toolchain::BuildFolder;
use crate::toolchain::rustc::Rustc;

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
    let output = output.filter(|file| file.as_os_str() != "-");
    let runner = Runner::start(1)?.remove(0);
    let judge = match target {
        Target::Icpc => return icpc::write(&runner, &path.unwrap_or_default()),
        Target::Leetcode => OnlineJudge::LEETCODE,
        Target::Atcoder => OnlineJudge::atcoder(count),
        Target::Plain => OnlineJudge::plain(count),
    };
    if let Some(output) = &output {
        let source = path.clone().or(Checkout::find().map(|checkout| checkout.solution()));
        output::refuse_source(output, source.as_deref())?;
    }
    let path = if path.is_some() { path } else { edited_solution()? };
    let source = path.as_deref().map_or_else(|| Ok(built_in::solution()), read_rust)?;
    let path = path.unwrap_or(OWN_PATH.into());
    let folder = BuildFolder::new(&runner, &path, "rs")?;
    let mut rustc = Rustc::new(&folder);
    let make = || submission::make(&mut rustc, &source, &judge);
    let submission =
        progress::with_spinner("Compiling the export", make).context(escape_path(&path))?;
    let (is_compiled, text) =
        (submission.not_compiled_because.is_none(), submission.with_warning());
    if is_compiled && target == Target::Plain {
        warn_of_old_editions(&mut rustc, &text)?;
    }
    match output {
        Some(output) => output::write(&output, &text),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}

/// The `src/lib.rs` of the checkout that the user is in, if they have changed it.
fn edited_solution() -> Result<Option<PathBuf>> {
    let Some(checkout) = Checkout::find() else { return Ok(None) };
    if !checkout.is_edited()? {
        return Ok(None);
    }
    let path = checkout.solution();
    terminal::error(&format!("exporting your {}, not the kit's built-in copy", escape_path(&path)));
    Ok(Some(path))
}

fn read_rust(path: &Path) -> Result<String> {
    let source = crate::markers::submitted_by(&read_text(path)?).context(escape_path(path))?.text;
    let is_rust = languages::of(path).map_or(has_word(&source, METHOD), Language::is_rust);
    ensure!(is_rust, "{}: export takes a Rust file. Submit any other as it is", escape_path(path));
    Ok(source)
}

fn warn_of_old_editions(rustc: &mut Rustc<'_>, text: &str) -> Result<()> {
    for (edition, judge) in [("2021", "Kattis"), ("2015", "DOMjudge")] {
        let flags = ["--emit=metadata", "-Cdebug-assertions=off", "--edition", edition];
        if !rustc.compile(text, &flags, &[])?.succeeded {
            terminal::error(&format!(
                "it does not compile in edition {edition}, so not on {judge}"
            ));
        }
    }
    Ok(())
}
