//! `queen-kit test`: comparing by lines and by tokens.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::common::random::{pick, seeded};
use crate::common::*;

#[test]
fn forgives_only_line_ends_trailing_blanks_and_encoding() {
    let folder = Folder::new();
    for answer in
        [b"1\r\n2\r\n\r\n".into(), b"1 \n2".into(), "\u{feff}1\n2\n".into(), utf16("1\n2\n")]
    {
        folder.case("a", "1\n2\n", answer as Vec<u8>);
        folder.judge(&[], "echo").exits(0);
        folder.judge(&["--exact"], "echo").exits(1);
    }
    for answer in ["1 2\n", " 1\n2\n", "1\n\n2\n", "1\n", "1\n2\n3\n", "01\n2\n", ""] {
        folder.case("a", "1\n2\n", answer).judge(&[], "echo").exits(1).prints("WA");
    }
    folder.case("a", "1\n2\n", "1\n2\n").judge(&["--exact"], "echo").exits(0);
}

#[test]
fn names_the_token_in_a_long_line_and_cuts_between_characters() {
    let folder = Folder::new();
    let line = |odd: &str| format!("{}{odd} 7", "12  ".repeat(499));
    folder.case("a", line("13"), line("12")).judge(&[], "echo").prints("line 1, token 500:");
    folder.judge(&["--tokens"], "echo").prints("line 1, token 500:\n      expected \"12\"");
    folder.case("a", line("12"), line("12") + " 8").judge(&[], "echo").prints("token 502:");
    let long = "あ".repeat(100);
    for (output, answer) in
        [(long.clone(), "x".into()), (format!("{long}い{long}"), format!("{long}う"))]
    {
        for options in [&[][..], &["--tokens"]] {
            let ran = folder.case("a", &output, &answer).judge(options, "echo");
            ran.exits(1).prints("あ\"…").omits("\\x").omits("\u{fffd}");
        }
    }
}

#[test]
fn tokens_and_tolerance_forgive_what_they_say() {
    let third = format!("0.{}", "3".repeat(100_000));
    let far = format!("0.{}1e100001", "0".repeat(100_000));
    // What is needed to pass: 0 is nothing, 1 is --tokens, 2 is --tolerance, and 3 never passes.
    let pairs = [
        ("1", "1", 0),
        ("Yes", "YES", 1),
        ("1\n2", "1 2", 1),
        ("0.3333333333333333", "0.333333333", 2),
        (&third, "0.333333333", 2),
        (&far, "1", 2),
        ("1000000.5", "1000000", 2),
        ("0.334", "0.333", 3),
        ("nan", "1", 3),
        ("1 2", "1", 3),
        ("12", "1 2", 3),
    ];
    let folder = Folder::new();
    for (number, (output, answer, _)) in pairs.iter().enumerate() {
        folder.case(&number.to_string(), output, answer);
    }
    for (level, option) in ["-j2", "--tokens", "--tolerance=1e-6"].into_iter().enumerate() {
        let expected = pairs.map(|(.., needed)| if needed <= level { "AC" } else { "WA" });
        assert_eq!(
            column(&folder.judge(&[option, "--json"], "echo").json(), "verdict"),
            json!(expected)
        );
    }
    assert!(folder.judge(&["--tolerance=1e6"], "echo").stderr.contains("1e-6"));
    assert_eq!(folder.judge(&["--tolerance=0.99"], "echo").stderr, "");
    folder.judge(&["--tolerance=-1"], "echo").refuses("invalid value");
    folder.judge(&["--tokens", "--exact"], "echo").refuses("cannot be used with");
}

#[test]
fn a_wrong_answer_in_close_decimals_names_the_tolerance() {
    let folder = Folder::new();
    for (output, answer, is_named) in [
        ("Case 1: 0.3333333", "Case 1: 0.333333", true),
        ("2 1e-9", "2 0", true),
        ("0.3333333", "0.25", false),
        ("0.3333333 1000001", "0.333333 1000000", false),
        ("0.3333333 NO", "0.333333 YES", false),
    ] {
        let ran = folder.case("a", output, answer).judge(&[], "echo").exits(1).omits("--tokens");
        assert_eq!(ran.stdout.contains("--tolerance"), is_named, "{output}");
    }

    folder.case("a", "0.2501", "0.25").judge(&["--tolerance=1e-9"], "echo").omits("--tolerance");
    folder.case("a", "0.26", "0.25").judge(&["--tolerance=0.01"], "echo").exits(0);
}

/// It lies in problemtools' package, near `verifyproblem`.
fn default_validator() -> PathBuf {
    let script = fs::canonicalize(find_on_path("verifyproblem").unwrap()).unwrap();
    let mut files =
        walkdir::WalkDir::new(script.ancestors().nth(2).unwrap().join("lib")).into_iter();
    let is_it = |entry: &walkdir::DirEntry| entry.path().ends_with("support/default_validator");
    files.find_map(|entry| entry.ok().filter(is_it)).unwrap().into_path()
}

#[test]
fn tokens_and_tolerance_agree_with_the_icpcs_validator() {
    if !has("verifyproblem") {
        return;
    }
    // Each row has tokens that are equal, or nearly so, in some way. No two differ by exactly the
    // tolerance, where rounding decides for the validator.
    let rows = [
        "1 1.0 +1 01 1. 1e0 10E-1 0.999 1.001 1.0009 1.002 1f 1,0 1e0x -1",
        "0 -0 .0 0.001 -0.001 0.0011 1e-400 . - + e",
        "1000 1001 999 1001.5 1e3 1_000",
        "inf INF infinity -inf nan NaN 1e400 1E400 1e401 1e308",
        "yes Yes YES no é É",
    ];
    let spaces = [" ", " ", "\n", "\r\n", "\t\x0b\x0c", "\n\n ", ""];
    let (folder, validator, mut random) = (Folder::new(), default_validator(), seeded());
    let mut pairs = vec![[String::new(), String::new()]; 600];
    for pair in &mut pairs {
        for _ in 0..random.usize(0..3) {
            let tokens = Vec::from_iter(pick(&mut random, &rows).split(' '));
            for side in &mut *pair {
                side.extend([pick(&mut random, &tokens), pick(&mut random, &spaces)]);
            }
        }
    }
    for (number, [output, answer]) in pairs.iter().enumerate() {
        folder.case(&number.to_string(), output, answer);
    }
    for (ours, theirs) in
        [("--tokens", &[][..]), ("--tolerance=0.00105", &["float_tolerance", "0.00105"])]
    {
        let report = folder.judge(&[ours, "--json", "--time-limit=60"], "echo").json();
        for (number, pair) in pairs.iter().enumerate() {
            let answer = format!("testcases/{number}.out");
            let mut command = folder.command(&validator);
            let ran =
                run(command.args([&answer, &answer, "."]).args(theirs).write_stdin(&*pair[0]));
            let verdict = if ran.code == Some(42) { "AC" } else { "WA" };
            assert_eq!(report["cases"][number]["verdict"], verdict, "{ours} {pair:?}");
        }
        assert!((150..450).contains(&report["passed"].as_u64().unwrap()));
    }
}
