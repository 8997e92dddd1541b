//! `queen-kit export`: a submission for a judge, or a problem package.

pub mod cut;
mod icpc;
mod names;
mod parts;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::console::escape_path;
use crate::embedded::{OWN_SOLUTION, problem_file};
use crate::text::read_source;

/// Print a submission cut from a Rust solution, or write an ICPC problem package
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queen-kit export leetcode\n  \
                        queen-kit export plain mine.rs > main.rs\n  \
                        queen-kit export icpc capturethequeen")]
pub struct Arguments {
    target: Target,
    /// Your Rust solution [default: the kit's own]. For icpc, the folder to write
    #[arg(value_name = "FILE|DIR", required_if_eq("target", "icpc"))]
    path: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    /// The `impl Solution` and its helpers
    Leetcode,
    /// A whole program that reads with proconio
    Atcoder,
    /// A whole std-only program, for Codeforces, Kattis, CSES, DOMjudge and SPOJ
    Plain,
    /// A problem package for DOMjudge and Kattis
    Icpc,
}

pub fn run(Arguments { target, path }: Arguments) -> Result<()> {
    let text = match path {
        Some(folder) if target == Target::Icpc => return icpc::write(&folder),
        Some(file) => submission(&read_source(&file)?, target).context(escape_path(&file))?,
        None => submission(OWN_SOLUTION, target)?,
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn submission(source: &str, target: Target) -> Result<String> {
    let (program, crates): (_, &[&str]) = match target {
        Target::Leetcode => (None, &[]),
        Target::Atcoder => {
            (Some(problem_file!("templates/atcoder.rs")), &["itertools", "proconio"])
        }
        Target::Plain | Target::Icpc => (Some(problem_file!("templates/plain.rs")), &[]),
    };
    let cut = cut::cut(source)?;
    if let Some(name) = cut.outside.iter().find(|name| !crates.contains(&name.as_str())) {
        let need = if name.contains("::") {
            format!("`{name}`, which is in another file; copy it into this one")
        } else {
            format!("the crate `{name}`, which this target lacks")
        };
        let doubt = ". If it does not, `queen-kit check` shows what else keeps it from compiling";
        bail!("the solution needs {need}{}", if cut.is_guess { doubt } else { "" });
    }
    Ok(cut.closed_up() + &program.map(|program| format!("\n{program}")).unwrap_or_default())
}
