//! The samples, figures, answers and links in the docs are true.

use std::fs;
use std::path::PathBuf;

use crate::common::*;
use capture_the_queen::{position::Position, search::shortest_capture};
use itertools::Itertools;

fn pages() -> Vec<(PathBuf, String)> {
    let files = [ROOT, &format!("{ROOT}/docs"), PROBLEM].map(files_in).concat();
    let pages = files.into_iter().filter(|path| path.extension().is_some_and(|end| end == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The code blocks of one language on a page.
fn blocks_in(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let opening = format!("```{language}\n");
    text.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

/// Times and memory differ from run to run.
fn steady(text: &str) -> Vec<String> {
    let is_measured = |line: &str| line.contains(" ms ") || line.contains("time_ms");
    let without_figures = |line: &str| {
        let fields = line.split([' ', ':', ',', '}']).filter(|field| !field.is_empty());
        let pairs = fields.collect_vec().into_iter().circular_tuple_windows();
        let is_figure = |(before, _, after): &(&str, &str, &str)| {
            ["ms", "MiB"].contains(after) || ["\"time_ms\"", "\"memory_kib\""].contains(before)
        };
        pairs.filter(|three| !is_figure(three)).map(|(_, field, _)| field).join(" ")
    };
    text.lines()
        .map(|line| if is_measured(line) { without_figures(line) } else { line.into() })
        .collect()
}

/// A line of `…` in `sample` stands for any lines.
fn fits(sample: &[String], real: &[String]) -> bool {
    match sample {
        [] => real.is_empty(),
        [gap, rest @ ..] if gap == "…" => (0..=real.len()).any(|skip| fits(rest, &real[skip..])),
        [line, rest @ ..] => real.first() == Some(line) && fits(rest, &real[1..]),
    }
}

/// What the manual promises for a command that prints this.
fn exit_code(shown: &str) -> i32 {
    match shown {
        _ if shown.starts_with("queen: ") || shown.starts_with("queen-kit: ") => 2,
        _ if shown.starts_with("WA ") || shown.contains(r#""verdict":"WA""#) => 1,
        _ => 0,
    }
}

#[test]
fn each_console_sample_prints_what_it_shows() {
    if !(has("sh") && has("rustc")) {
        return;
    }
    let (folder, mut commands) = (Folder::new(), 0);
    run(folder.command("cp").args(["-R", &format!("{ROOT}/problems"), "."])).exits(0);
    let example = |end| fs::read(format!("{ROOT}/testcases/example-1.{end}")).unwrap();
    folder.case("example-1", example("in"), example("out"));
    folder.write("mine.py", &blocks_in(&format!("{ROOT}/README.md"), "python")[0]);

    for (page, text) in pages() {
        for block in text.split("```console").skip(1) {
            for sample in block[..block.find("\n```").unwrap()].split("\n$ ").skip(1) {
                let (command, shown) = sample.split_once('\n').unwrap_or((sample, ""));
                if command.contains(".py") && !has("python3") {
                    continue;
                }

                let command = command.replace("cargo kit", "queen-kit");
                let script = format!(r#"PATH=${{0%/*}}:$PATH; {command}"#);
                let ran = run(folder.command("sh").args(["-c", &script, KIT]));
                // Warnings depend on what a user has put in src/lib.rs.
                let printed = if ran.code == Some(0) {
                    ran.stdout.clone()
                } else {
                    ran.stdout.clone() + &ran.stderr
                };
                let is_true = fits(&steady(shown), &steady(&printed));
                assert!(is_true, "{page:?}: {command} prints\n{printed}");
                assert_eq!(ran.code, Some(exit_code(shown)), "{page:?}: {command}");
                commands += 1;
            }
        }
    }
    assert!(commands > 10);
}

#[test]
fn each_figure_is_what_explain_draws() {
    let figures = files_in(format!("{PROBLEM}/figures"));
    assert!(!figures.is_empty());
    for figure in figures {
        let position = figure.file_stem().unwrap().to_str().unwrap().replace('-', " ");
        let drawn = Folder::new().kit(&["explain", "--svg", &position]).exits(0).stdout;
        assert!(drawn == fs::read_to_string(&figure).unwrap(), "{figure:?} is out of date");
    }
}

/// A user may put their own solution in `src/lib.rs`, and should still be able to run the tests.
/// So the pages are held to that file under CI, and anywhere as long as it has the kit's helper.
#[test]
fn the_readme_shows_the_solution_and_the_editorial_two_simpler_right_ones_before_it() {
    let editorial = blocks_in(&format!("{PROBLEM}/editorial.md"), "rust");
    let [rays, cases, own] = &editorial[..] else { panic!("expected three blocks") };
    assert_eq!(blocks_in(&format!("{ROOT}/README.md"), "rust"), [own.as_str()]);

    let library = include_str!("../../src/lib.rs").replace("\r\n", "\n");
    if or_skip(library.contains("Self::is_between("), "src/lib.rs as the kit ships it") {
        assert_eq!(own, &library[library.find("\nimpl Solution").unwrap() + 1..]);
    }
    if has("rustc") {
        for solution in [rays, cases, own] {
            check("rs", solution, &[]).exits(0);
        }
    }
}

#[test]
fn each_answer_in_a_table_is_the_searchs() {
    let mut rows = 0;
    for (_, text) in pages() {
        for line in text.lines() {
            let cells = line.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect_vec();
            let numbers =
                |cell: &&str| cell.split(' ').map(|n| n.parse().ok()).collect::<Option<Vec<_>>>();
            let position = cells.iter().flat_map(numbers).find_map(|all| all.try_into().ok());
            if let (Some(position), Some(answer)) =
                (position, cells.iter().find(|cell| cell.len() == 1))
            {
                let moves = shortest_capture(Position::new(position).unwrap());
                assert_eq!(*answer, moves.len().to_string(), "{line}");
                rows += 1;
            }
        }
    }
    assert!(rows > 10);
}

#[test]
fn each_link_leads_to_a_file() {
    for (page, text) in pages() {
        for link in text.split("](").skip(1).flat_map(|rest| rest.split([')', '#']).next()) {
            // A title may follow the address, and one with a scheme is not the kit's to check.
            let link = link.split(' ').next().unwrap().trim_matches(['<', '>']).replace("%20", " ");
            let path = page.with_file_name("").join(link.trim_start_matches('/'));
            assert!(link.contains(':') || path.exists(), "{page:?}: {link}");
        }
    }
}
