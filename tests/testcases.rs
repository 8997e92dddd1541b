//! The testcases are right, and they catch wrong solutions. `add` makes more.

mod common;

use std::fs;

use capture_the_queen::{position::Position, search::shortest_capture};
use common::*;
use itertools::Itertools;

fn testcases() -> Vec<(Position, String)> {
    let files = files_in(format!("{ROOT}/testcases"));
    let inputs = files.iter().filter(|path| path.extension().is_some_and(|end| end == "in"));
    let read = |path: &std::path::PathBuf| {
        let text = fs::read_to_string(path).unwrap();
        let numbers = text.trim_end().split(' ').map(|word| word.parse().unwrap());
        let position = Position::new(numbers.collect_array().unwrap()).unwrap();
        (position, fs::read_to_string(path.with_extension("out")).unwrap())
    };
    inputs.map(read).collect()
}

#[test]
fn every_answer_is_the_searchs() {
    assert!(!testcases().is_empty());
    for (position, answer) in testcases() {
        assert_eq!(answer, format!("{}\n", shortest_capture(position).len()), "{position}");
    }
}

#[test]
fn each_wrong_solution_passes_the_examples_and_fails_the_testcases() {
    let (folder, wrong) = (Folder::new(), files_in(format!("{PROBLEM}/wrong")));
    assert!(!wrong.is_empty());
    for file in wrong {
        let program = folder.kit(&["export", "plain", file.to_str().unwrap()]).exits(0).stdout;
        folder.compile("rustc", "2024", &program);
        let ran = folder.kit(&["test", &format!("{ROOT}/testcases"), "--json", "--", "./main"]);
        let report = ran.exits(1).json();
        for case in report["cases"].as_array().unwrap() {
            let is_example = case["name"].as_str().unwrap().starts_with("example-");
            assert!(case["verdict"] == "AC" || case["verdict"] == "WA" && !is_example, "{case}");
        }
    }
}

/// The function's body, once for each way to get one variable, operator or constant wrong.
fn slips(body: &str) -> Vec<String> {
    let families =
        ["a b c d e f", "== != < <= > >=", "&& ||", "+ - *", "min max", "abs signum clone"];
    let families = [&families[..], &["all any", "break continue"]].concat();
    let kind = |c: char| [c.is_alphanumeric() || c == '_', "=<>!&|".contains(c)];
    let characters = body.chars().collect_vec();
    let tokens = characters.chunk_by(|&x, &y| kind(x) == kind(y) && kind(x) != [false; 2]);
    let tokens = tokens.map(String::from_iter).collect_vec();
    let mut slips = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let others: Vec<String> = match token.parse::<i32>() {
            Ok(number) => vec![format!("({})", number - 1), format!("{}", number + 1)],
            _ if token == "!" || token == "-" && tokens[index + 1] != " " => vec![String::new()],
            _ => (families.iter().map(|family| family.split(' ')))
                .filter(|family| family.clone().contains(token.as_str()))
                .flat_map(|family| family.filter(|other| other != token).map(String::from))
                .collect(),
        };
        let (before, after) = (tokens[..index].concat(), tokens[index + 1..].concat());
        slips.extend(others.iter().map(|other| format!("{before}{other}{after}")));
    }
    slips
}

#[test]
fn no_single_slip_in_any_formulation_gets_past_the_testcases() {
    let cases = testcases().iter().map(|(position, _)| position.numbers()).collect_vec();
    let folder = Folder::new();
    for file in files_in(format!("{ROOT}/tests/formulations")) {
        let source = fs::read_to_string(&file).unwrap();
        let body = &source[source.find('{').unwrap()..];
        let variants = [vec![body.to_string()], slips(body)].concat();
        assert!(variants.len() > 200);
        // The program prints each variant that passes the testcases, and its wrong answers.
        let functions =
            variants.iter().map(|body| format!("|[a, b, c, d, e, f]| {body}")).join(",");
        let program = format!(
            "const VARIANTS: &[fn([i32; 6]) -> i32] = &[{functions}];
            fn main() {{
                let all: Vec<[i32; 6]> = (0..1 << 18)
                    .map(|n| std::array::from_fn(|i| (n >> (15 - 3 * i)) % 8 + 1))
                    .filter(|&[a, b, c, d, e, f]| (a, b) != (c, d) && (a, b) != (e, f) && (c, d) != (e, f))
                    .collect();
                let right: Vec<i32> = include_str!(\"answers\").lines().map(|n| n.parse().unwrap()).collect();
                let cases = {cases:?}.map(|case| all.binary_search(&case).unwrap());
                for (number, variant) in VARIANTS.iter().enumerate() {{
                    let is_wrong = |&index: &usize| variant(all[index]) != right[index];
                    if !cases.iter().any(is_wrong) {{
                        println!(\"{{number}} {{}}\", (0..all.len()).filter(is_wrong).count());
                    }}
                }}
            }}"
        );
        folder.write("main.rs", program).write("answers", &*ALL_ANSWERS);
        run(folder.command("rustc").args(["--edition=2024", "--cap-lints=allow", "main.rs"]))
            .exits(0);
        let passing = run(&mut folder.command(folder.path("main"))).exits(0).stdout;
        assert!(passing.starts_with("0 0\n"), "{file:?} is itself wrong");
        for (number, wrong) in passing.lines().flat_map(|line| line.split_once(' ')) {
            assert_eq!(wrong, "0", "{}", variants[number.parse::<usize>().unwrap()]);
        }
        println!(
            "{file:?}: {} slips, {} harmless",
            variants.len() - 1,
            passing.lines().count() - 1
        );
    }
}

#[test]
fn add_writes_a_case_and_never_overwrites() {
    let folder = Folder::new();
    folder.kit(&["add", "v1.2", "1", "1", "1", "4", "1", "8"]).exits(0);
    folder.kit(&["add", "v1.2", "5 3 3 4 5 2"]).refuses("already exists");
    assert_eq!(folder.read("testcases/v1.2.in"), "1 1 1 4 1 8\n");
    assert_eq!(folder.read("testcases/v1.2.out"), "2\n");
    folder.kit(&["test"]).exits(0);

    folder.write("testcases/half.out", "mine");
    folder.kit(&["add", "half", "5 3 3 4 5 2"]).refuses("half.out already exists");
    folder.kit(&["add", "../up", "5 3 3 4 5 2"]).refuses("cannot name a testcase");
    folder.kit(&["add", "off", "5", "3", "3", "4", "5", "-2"]).refuses("off the board");
    assert_eq!(files_in(folder.path("testcases")).len(), 3);
    assert_eq!(folder.read("testcases/half.out"), "mine");
}
