//! Writes a problem package in the ICPC's `legacy` format.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use capture_the_queen::position::Position;
use capture_the_queen::search::shortest_capture;
use itertools::Itertools;

use super::output::warn_unless_compiled;
use crate::built_in::{self, Checkout, OWN_PATH, WRONG_SOLUTIONS, named_positions};
use crate::process::{Ending, Input, Job, Limits, Runner};
use crate::progress;
use crate::rust_source::{OnlineJudge, submission};
use crate::terminal::{self, escape_path};
use crate::toolchain::rustc::Rustc;
use crate::toolchain::{BuildError, BuildFolder};

const STATEMENT: &str = asset!("export/icpc/problem.en.tex");
/// LeetCode's two examples, and a sample that shows an input of several lines.
const SAMPLES: [(&str, &[[i32; 6]]); 3] = [
    ("01-example-1", &[[1, 1, 8, 8, 2, 3]]),
    ("02-example-2", &[[5, 3, 3, 4, 5, 2]]),
    ("03-several-positions", &[[1, 1, 1, 4, 1, 8], [2, 5, 4, 4, 8, 8], [8, 8, 1, 2, 8, 1]]),
];

/// A longer name of a testcase is cut.
const MAX_NAME_BYTES: usize = 100;

/// A path in the package, and the text that goes there.
type PackageFile = (String, String);

/// The two files of a testcase.
struct Data {
    input: String,
    answers: String,
}

impl Data {
    fn of(positions: &[Position]) -> Self {
        let input = positions.iter().map(|position| format!("{position}\n"));
        let answers = positions.iter().map(|&at| format!("{}\n", shortest_capture(at).len()));
        Self { input: input.collect(), answers: answers.collect() }
    }

    fn of_sample(sample: &[[i32; 6]]) -> Self {
        let positions = sample.iter().map(|&it| Position::new(it).expect("the samples are legal"));
        Self::of(&positions.collect_vec())
    }

    fn into_files(self, stem: &str) -> [PackageFile; 2] {
        [(format!("data/{stem}.in"), self.input), (format!("data/{stem}.ans"), self.answers)]
    }
}

pub fn write(runner: &Runner, folder: &Path) -> Result<()> {
    ensure_legal_name(folder)?;
    ensure_empty(folder)?;

    let every_position = Data::of(&Position::all().collect_vec());
    prove_built_in_solution(runner, &every_position)?;

    let mut files = progress::with_spinner("Compiling the submissions", || submissions(runner))?;
    files.extend(descriptions());
    files.extend(cases());
    files.extend(every_position.into_files("secret/every-position"));

    let shown = escape_path(folder);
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

fn ensure_legal_name(folder: &Path) -> Result<()> {
    let full = fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
    let name = full.file_name().unwrap_or_default().as_encoded_bytes();

    ensure!(
        !name.is_empty() && name.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9')),
        "{}: the format allows only a-z and 0-9 in a package's name, as in capturethequeen",
        escape_path(folder)
    );
    Ok(())
}

fn ensure_empty(folder: &Path) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }

    let shown = escape_path(folder);
    let is_empty = fs::read_dir(folder).context(shown.clone())?.next().is_none();
    ensure!(is_empty, "{shown} already has files in it; name a new or empty folder");
    Ok(())
}

/// It becomes the accepted submission, and the kit may have been built from a wrong `src/lib.rs`.
fn prove_built_in_solution(runner: &Runner, data: &Data) -> Result<()> {
    const LIMITS: Limits =
        Limits { seconds: 60.0, memory_mib: 2048.0, output_mib: Some(8.0), stack_mib: 256 };

    let job = Job::new(&built_in::program()?, Input::Text(data.input.clone()), LIMITS);
    let outcome = runner.run(&job)?;
    ensure!(
        outcome.ending == Ending::Exit(0) && runner.stdout_text(&outcome)? == data.answers,
        "this kit was built from a src/lib.rs that does not pass every position, so the package \
         would have no right submission. To see why, run: queen-kit check src/lib.rs"
    );

    if Checkout::find().is_some_and(|checkout| checkout.is_edited().unwrap_or(true)) {
        terminal::note("the accepted submission is the kit's built-in one, not your src/lib.rs");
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

    for (number, (_, sample)) in (1..).zip(SAMPLES) {
        let Data { input, answers } = Data::of_sample(sample);
        text += &format!("\nSample input {number}\n\n{input}\nSample output {number}\n\n{answers}");
    }
    text
}

fn submissions(runner: &Runner) -> Result<Vec<PackageFile>> {
    let folder = BuildFolder::new(runner, Path::new(OWN_PATH), "rs")?;
    let mut rustc = Rustc::new(&folder);
    let judge = OnlineJudge::Plain { count: false };
    let mut make =
        |source: &str| submission::make(&mut rustc, source, judge).map_err(BuildError::into_error);

    let own = make(&built_in::solution()).context(OWN_PATH)?;
    warn_unless_compiled(&own);

    let mut files = vec![("submissions/accepted/solution.rs".into(), own.text)];
    for (name, source) in WRONG_SOLUTIONS {
        let wrong = make(&String::from_utf8_lossy(source)).context(*name)?;
        files.push((format!("submissions/wrong_answer/{name}.rs"), wrong.text));
    }
    Ok(files)
}

fn cases() -> Vec<PackageFile> {
    let mut files = Vec::new();
    for (name, sample) in SAMPLES {
        files.extend(Data::of_sample(sample).into_files(&format!("sample/{name}")));
    }

    // The format warns of repeated inputs, and a user may have added cases.
    let secret = named_positions().filter(|&(_, position)| !is_sample(position));
    let secret = secret.unique_by(|&(_, position)| position);
    for (number, (name, position)) in (SAMPLES.len() + 1..).zip(secret) {
        let stem = format!("secret/{number:02}{}", legal_suffix(name));
        files.extend(Data::of(&[position]).into_files(&stem));
    }
    files
}

fn is_sample(position: Position) -> bool {
    SAMPLES.iter().any(|(_, sample)| *sample == [position.numbers()])
}

/// The ASCII words of a name, each after a dash. The format allows little else.
fn legal_suffix(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut suffix: String = words.flat_map(|word| ["-", word]).collect();

    suffix.truncate(MAX_NAME_BYTES);
    suffix.trim_end_matches('-').into()
}
