//! The testcases catch wrong solutions.

use std::fs;

use crate::common::*;
use capture_the_queen::input;
use itertools::Itertools;

/// Every position in `testcases/`, in whatever form a user has saved it.
fn positions() -> Vec<[i32; 6]> {
    let mut positions = Vec::new();
    for entry in walkdir::WalkDir::new(format!("{ROOT}/testcases")) {
        let path = entry.unwrap().into_path();
        let is_input = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("in"));
        if is_input && !path.file_name().unwrap().as_encoded_bytes().starts_with(b"._") {
            let keep = |position: capture_the_queen::position::Position| {
                positions.push(position.numbers());
                Ok(())
            };
            input::read(fs::File::open(path).unwrap(), Default::default(), keep).unwrap();
        }
    }
    positions
}

/// Runs closures from `[a, b, c, d, e, f]` to an answer. It returns the number of each one that
/// passes all of `cases` in some symmetry of the board, and how many positions it gets wrong.
fn passing(items: &str, bodies: &[String], cases: &[[i32; 6]]) -> Vec<(usize, usize)> {
    let folder = Folder::new();
    let closures = bodies.iter().map(|body| format!("|[a, b, c, d, e, f]| {body}")).join(",");
    let harness = fixture("slips.rs");
    let program = format!("{items}\nconst VARIANTS: &[Variant] = &[{closures}];\n{harness}");
    folder.write("main.rs", program).write("answers", &*ALL_ANSWERS);
    folder.write("cases", cases.iter().flatten().map(|&number| number as u8).collect_vec());
    run(folder.command("rustc").args([
        "--edition=2024",
        "--cap-lints=allow",
        "-Cdebug-assertions=off",
        "main.rs",
    ]))
    .exits(0);
    let stdout = run(&mut folder.command(folder.path("main"))).exits(0).stdout;
    stdout.split_whitespace().map(|word| word.parse().unwrap()).tuples().collect()
}

#[test]
fn each_wrong_solution_fails_the_testcases_in_every_symmetry() {
    if has("rustc") {
        let (mut modules, mut calls) = (String::new(), Vec::new());
        for (number, file) in files_in(format!("{PROBLEM}/wrong")).iter().enumerate() {
            let source = fs::read_to_string(file).unwrap();
            modules += &format!("mod m{number} {{ pub struct Solution; {source} }}\n");
            calls.push(format!(
                "m{number}::Solution::min_moves_to_capture_the_queen(a, b, c, d, e, f)"
            ));
        }
        assert_eq!(passing(&modules, &calls, &positions()), []);
        let examples = [[1, 1, 8, 8, 2, 3], [5, 3, 3, 4, 5, 2]];
        assert_eq!(passing(&modules, &calls, &examples).len(), calls.len());
    }
}

#[test]
fn no_single_slip_gets_past_the_testcases_in_any_symmetry() {
    if !has("rustc") {
        return;
    }
    // All go into one program. Each formulation comes first as it is, and then with each slip.
    let (mut items, mut bodies, mut texts, mut originals) = (String::new(), vec![], vec![], vec![]);
    for (index, file) in files_in(format!("{ROOT}/tests/fixtures/formulations")).iter().enumerate()
    {
        let source = fs::read_to_string(file).unwrap();
        let tokens = tokens(&source[source.find('{').unwrap()..]);
        originals.push(bodies.len());
        bodies.push(tokens.concat());
        texts.push(tokens.concat());

        // Most slips are of a variable. Those share one function, so that there is less to compile.
        items += &format!(
            "fn slip{index}([a, b, c, d, e, f]: [i32; 6], place: usize, other: i32) -> i32"
        );
        items.extend(tokens.iter().enumerate().map(|(place, token)| match is_variable(token) {
            true => format!("(if place == {place} {{ other }} else {{ {token} }})"),
            false => token.clone(),
        }));
        let slips = slips(&tokens);
        assert!(slips.len() > 200);
        for (place, other) in slips {
            let text = tokens[..place].concat() + &other + &tokens[place + 1..].concat();
            bodies.push(match is_variable(&other) {
                true => format!("slip{index}([a, b, c, d, e, f], {place}, {other})"),
                false => text.clone(),
            });
            texts.push(text);
        }
    }
    let passing = passing(&items, &bodies, &positions());
    for number in originals {
        assert!(passing.contains(&(number, 0)), "this is itself wrong: {}", texts[number]);
    }
    for (number, wrong) in passing {
        assert_eq!(wrong, 0, "{}", texts[number]);
    }
}

const VARIABLES: &str = "a b c d e f";

fn is_variable(token: &str) -> bool {
    VARIABLES.split(' ').contains(token)
}

fn tokens(body: &str) -> Vec<String> {
    let kind = |c: char| [c.is_alphanumeric() || c == '_', "=<>!&|".contains(c)];
    let characters = body.chars().collect_vec();
    let tokens = characters.chunk_by(|&x, &y| kind(x) == kind(y) && kind(x) != [false; 2]);
    tokens.map(String::from_iter).collect()
}

/// Each way to get one variable, operator or constant wrong: a token's place, and another for it.
fn slips(tokens: &[String]) -> Vec<(usize, String)> {
    let families = [VARIABLES, "== != < <= > >=", "&& ||", "+ - *", "min max", "abs signum clone"];
    let families = [&families[..], &["all any", "break continue"]].concat();
    let mut slips = Vec::new();
    for (place, token) in tokens.iter().enumerate() {
        let others: Vec<String> = match token.parse::<i32>() {
            Ok(number) => vec![format!("({})", number - 1), format!("{}", number + 1)],
            _ if token == "!" || token == "-" && tokens[place + 1] != " " => vec![String::new()],
            _ => (families.iter().map(|family| family.split(' ')))
                .filter(|family| family.clone().contains(token.as_str()))
                .flat_map(|family| family.filter(|other| other != token).map(String::from))
                .collect(),
        };
        slips.extend(others.into_iter().map(|other| (place, other)));
    }
    slips
}
