//! Writes a problem package in the ICPC's `legacy` format.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use capture_the_queen::position::Position;
use capture_the_queen::search::shortest_capture;
use itertools::Itertools;

use crate::built_in::{self, Checkout, OWN_PATH, WRONG_SOLUTIONS, named_positions};
use crate::process::{Ending, Input, Job, Limits, Runner};
use crate::progress;
use crate::rust_source::submission::{self, OnlineJudge};
use crate::terminal::{self, escape_path};
use crate::toolchain::BuildFolder;
use crate::toolchain::rustc::Rustc;

const STATEMENT: &str = asset!("export/icpc/problem.en.tex");
/// LeetCode's two examples, and a sample that shows an input of several lines.
const SAMPLES: [(&str, &[[i32; 6]]); 3] = [
    ("01-example-1", &[[1, 1, 8, 8, 2, 3]]),
    ("02-example-2", &[[5, 3, 3, 4, 5, 2]]),
    ("03-several-positions", &[[1, 1, 1, 4, 1, 8], [2, 5, 4, 4, 8, 8], [8, 8, 1, 2, 8, 1]]),
];

/// A path in the package, and the text that goes there.
type PackageFile = (String, String);

pub fn write(runner: &Runner, folder: &Path) -> Result<()> {
    let shown = escape_path(folder);
    let full = fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
    let name = full.file_name().unwrap_or_default().as_encoded_bytes();
    ensure!(
        !name.is_empty() && name.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9')),
        "{shown}: the format allows only a-z and 0-9 in a package's name, as in capturethequeen"
    );
    ensure_empty(folder)?;
    let every_position = input_and_answers(&Position::all().collect_vec());
    prove_built_in_solution(runner, &every_position)?;
    let mut files = progress::with_spinner("Compiling the submissions", || submissions(runner))?;
    files.extend(descriptions().into_iter().chain(cases()));
    files.extend(case_files("secret/every-position", every_position));
    fs::create_dir_all(folder).with_context(|| format!("cannot create the folder {shown}"))?;
    // Only now does a path such as `new/../used` lead anywhere.
    ensure_empty(folder)?;
    for (name, text) in &files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", escape_path(&path)))?;
    }
    Ok(terminal::print(&format!("Wrote the package {shown}: {} files\n", files.len()))?)
}

fn ensure_empty(folder: &Path) -> Result<()> {
    let shown = escape_path(folder);
    let is_empty =
        !folder.exists() || fs::read_dir(folder).context(shown.clone())?.next().is_none();
    ensure!(is_empty, "{shown} already has files in it; name a new or empty folder");
    Ok(())
}

/// It becomes the accepted submission, and the kit may have been built from a wrong `src/lib.rs`.
fn prove_built_in_solution(runner: &Runner, [input, answers]: &[String; 2]) -> Result<()> {
    const LIMITS: Limits =
        Limits { seconds: 60.0, memory_mib: 2048.0, output_mib: Some(8.0), stack_mib: 256 };
    let job = Job::new(&built_in::program()?, Input::Text(input.clone()), LIMITS);
    let outcome = runner.run(&job)?;
    ensure!(
        outcome.ending == Ending::Exit(0) && runner.stdout_text(&outcome)? == *answers,
        "this kit was built from a src/lib.rs that does not pass every position, so the package \
         would have no right submission. To see why, run: queen-kit check src/lib.rs"
    );
    if Checkout::find().is_some_and(|checkout| checkout.is_edited().unwrap_or(true)) {
        terminal::error("the accepted submission is the kit's built-in one, not your src/lib.rs");
    }
    Ok(())
}

fn descriptions() -> [PackageFile; 5] {
    let files = [
        ("problem.yaml", asset!("export/icpc/problem.yaml")),
        ("problem_statement/problem.en.tex", STATEMENT),
        ("input_validators/validate.rs", asset!("export/icpc/validate.rs")),
        // DOMjudge reads the time limit and the statement from these two alone.
        ("domjudge-problem.ini", asset!("export/icpc/domjudge-problem.ini")),
        ("problem.txt", &plain_statement()),
    ];
    files.map(|(path, text)| (path.into(), text.into()))
}

/// The statement without the little LaTeX that it has, and with the samples under it.
fn plain_statement() -> String {
    let mut text = STATEMENT.replace(r"\times", "x").replace(r"\,", ",");
    for markup in [r"\problemname{", r"\section*{", "}", "$"] {
        text = text.replace(markup, "");
    }
    for (number, (_, numbers)) in (1..).zip(SAMPLES) {
        let [input, answers] = input_and_answers(&positions(numbers));
        text += &format!("\nSample input {number}\n\n{input}\nSample output {number}\n\n{answers}");
    }
    text
}

fn submissions(runner: &Runner) -> Result<Vec<PackageFile>> {
    let folder = BuildFolder::new(runner, Path::new(OWN_PATH), "rs")?;
    let mut rustc = Rustc::new(&folder);
    let judge = OnlineJudge::plain(false);
    let own = submission::make(&mut rustc, &built_in::solution(), &judge).context(OWN_PATH)?;
    let mut files = vec![("submissions/accepted/solution.rs".into(), own.with_warning())];
    for (name, source) in WRONG_SOLUTIONS {
        let wrong = submission::make(&mut rustc, &String::from_utf8_lossy(source), &judge);
        files.push((format!("submissions/wrong_answer/{name}.rs"), wrong.context(*name)?.text));
    }
    Ok(files)
}

fn cases() -> Vec<PackageFile> {
    let mut cases =
        Vec::from(SAMPLES.map(|(name, all)| (format!("sample/{name}"), positions(all))));
    // The format warns of repeated inputs and restricts names, and a user may have added cases.
    let is_sample =
        |position: Position| SAMPLES.iter().any(|(_, all)| *all == [position.numbers()]);
    let named = named_positions().filter(|&(_, position)| !is_sample(position));
    for (number, (name, position)) in (SAMPLES.len() + 1..).zip(named.unique_by(|&(_, at)| at)) {
        let words =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name: String =
            words.flat_map(|word| ["-", word]).flat_map(str::chars).take(100).collect();
        cases.push((format!("secret/{number:02}{}", name.trim_end_matches('-')), vec![position]));
    }
    cases.iter().flat_map(|(stem, all)| case_files(stem, input_and_answers(all))).collect()
}

fn case_files(stem: &str, [input, answers]: [String; 2]) -> [PackageFile; 2] {
    [(format!("data/{stem}.in"), input), (format!("data/{stem}.ans"), answers)]
}

fn positions(numbers: &[[i32; 6]]) -> Vec<Position> {
    numbers.iter().map(|&numbers| Position::new(numbers).expect("the samples are legal")).collect()
}

fn input_and_answers(positions: &[Position]) -> [String; 2] {
    let input = positions.iter().map(|position| format!("{position}\n"));
    let answers = positions.iter().map(|&at| format!("{}\n", shortest_capture(at).len()));
    [input.collect(), answers.collect()]
}
