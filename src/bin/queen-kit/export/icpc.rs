//! Writes a problem package in the ICPC's `legacy` format.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use capture_the_queen::position::Position;
use capture_the_queen::search::shortest_capture;
use itertools::Itertools;

use super::{Target, submission};
use crate::console::{self, escape_path};
use crate::embedded::{OWN_SOLUTION, WRONG_SOLUTIONS, named_positions, problem_file};

pub fn write(folder: &Path) -> Result<()> {
    let shown = escape_path(folder);
    let full = fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
    let name = full.file_name().unwrap_or_default().as_encoded_bytes();
    ensure!(
        !name.is_empty() && name.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9')),
        "{shown}: the format allows only a-z and 0-9 in a package's name, as in capturethequeen"
    );
    let files = files()?;
    let is_empty = fs::create_dir_all(folder)
        .and_then(|()| Ok(fs::read_dir(folder)?.next().is_none()))
        .with_context(|| format!("cannot create the folder {shown}"))?;
    ensure!(is_empty, "{shown} already has files in it; name a new or empty folder");
    for (name, text) in &files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", escape_path(&path)))?;
    }
    Ok(console::print(&format!("Wrote the package {shown}: {} files\n", files.len()))?)
}

/// Each file's path in the package, and its text.
fn files() -> Result<Vec<(String, String)>> {
    let mut files: Vec<(String, String)> = [
        ("problem.yaml", problem_file!("templates/icpc/problem.yaml")),
        ("problem_statement/problem.en.tex", problem_file!("templates/icpc/problem.en.tex")),
        ("input_validators/validate.rs", problem_file!("templates/icpc/validate.rs")),
        ("submissions/accepted/solution.rs", &submission(OWN_SOLUTION, Target::Icpc)?),
    ]
    .map(|(path, text)| (path.into(), text.into()))
    .into();
    for (name, source) in WRONG_SOLUTIONS {
        let program = submission(&String::from_utf8_lossy(source), Target::Icpc)?;
        files.push((format!("submissions/wrong_answer/{name}.rs"), program));
    }
    let mut add_case = |stem: String, positions: &[Position]| {
        let inputs = positions.iter().map(|position| format!("{position}\n"));
        let answers = positions.iter().map(|&at| format!("{}\n", shortest_capture(at).len()));
        files.push((format!("data/{stem}.in"), inputs.collect()));
        files.push((format!("data/{stem}.ans"), answers.collect()));
    };
    // The format warns of repeated inputs and restricts names, and a user may have added cases.
    let is_sample = |name: &str| name.starts_with("example-");
    let named = named_positions().sorted_by_key(|(name, _)| !is_sample(name));
    for (number, (name, position)) in (1..).zip(named.unique_by(|&(_, position)| position)) {
        let group = if is_sample(name) { "sample" } else { "secret" };
        let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        add_case(format!("{group}/{number:02}-{name}"), &[position]);
    }
    add_case("secret/every-position".into(), &Position::all().collect_vec());
    Ok(files)
}
