use std::fs;

use super::*;

/// A folder with these files in `d`. Each holds `1`, or what follows its `=`.
fn folder_with(files: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in files.split(' ') {
        let (name, text) = file.split_once('=').unwrap_or((file, "1"));
        let path = folder.path().join("d").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// What is found under these PATHs in `d`: the cases' names, the errors, and the count in the note.
fn find(files: &str, paths: &str) -> (String, String, usize) {
    let folder = folder_with(files);
    let top = folder.path().join("d");
    let found = guess::find(&paths.split(' ').map(|path| top.join(path)).collect_vec());
    let short = |text: String| {
        text.replace('\\', "/").replace(&format!("{}/", top.display()).replace('\\', "/"), "")
    };
    let names = found.cases.iter().map(|case| &case.name).join(" ");
    (short(names), short(found.errors.join("\n")), found.left_out.len())
}

#[track_caller]
fn assert_cases(files: &str, paths: &str, names: &str) {
    let (found, errors, _) = find(files, paths);
    assert_eq!((&*found, &*errors), (names, ""), "{files}");
}

#[track_caller]
fn assert_refused(files: &str, paths: &str, names: &str, error: &str) {
    let (found, errors, _) = find(files, paths);
    assert!(found == names && errors.contains(error), "{files}: {found:?}, {errors:?}");
}

/// An input, its answer and the case's name, with `#` for its number.
const LAYOUTS: &[(&str, &str, &str)] = &[
    ("#.in", "#.out", "#"),
    ("#.in", "#.ans", "#"),
    ("b.#.IN", "b.#.OUT", "b.#"),
    ("in/0#.txt", "out/0#.txt", "in/0#"),
    ("in/x#.in", "out/x#.out", "in/x#"),
    ("0#", "0#.a", "0#"),
    ("input/input0#.txt", "output/output0#.txt", "input/input0#"),
    ("input#.txt", "output#.txt", "input#"),
    ("in#.txt", "ans#.txt", "in#"),
    ("in_#.txt", "out_#.txt", "in_#"),
    ("In/Max#.TXT", "OUT/max#.txt", "In/Max#"),
    ("in/all_out_#.txt", "out/all_out_#.txt", "in/all_out_#"),
    ("in/#.in", "in/#.out", "in/#"),
    ("in/#.txt", "out/#.ans", "in/#"),
    ("in/#.txt", "out/#", "in/#"),
    ("input#.txt", "input#.out", "input#"),
    ("in_way_out_#.txt", "out_way_out_#.txt", "in_way_out_#"),
    ("#.input", "#.output", "#"),
    ("#.in.txt", "#.out.txt", "#.in"),
    ("in/big/#.txt", "out/big/#.txt", "in/big/#"),
    ("sampleInput#.txt", "sampleOutput#.txt", "sampleInput#"),
    ("input#.txt", "expected_output#.txt", "input#"),
    ("inputs/#.txt", "outputs/#.txt", "inputs/#"),
    ("queen_in_corner#_in.txt", "queen_in_corner#_out.txt", "queen_in_corner#_in"),
    ("queen.in.#", "queen.out.#", "queen.in.#"),
    ("#/input.txt", "#/output.txt", "#/input"),
    ("in/#.in", "ref/#.ref", "in/#"),
    ("in/#.in", "refs/#.out", "in/#"),
    ("in/#", "golden/#", "in/#"),
    ("#.in", "#.exp", "#"),
    ("#.in", "#.expect", "#"),
    ("#.in", "#.sol", "#"),
    ("#.in", "#.cmp", "#"),
    ("#.in", "#_correct.txt", "#"),
    ("#.in", "expected/#.out", "#"),
    ("#.in", "answers/#.ans", "#"),
    ("in/#.in", "#.out", "in/#"),
    ("a题input#.txt", "a题output#.txt", "a题input#"),
];

#[test]
fn pairs_each_judges_layout_and_refuses_half_a_case() {
    for (input, answer, name) in LAYOUTS {
        let nth = |pattern: &str, number| pattern.replace('#', &format!("{number}"));
        let cases = [1, 2].map(|n| format!("{}={n} {}=1{n}", nth(input, n), nth(answer, n)));
        let strays = "README.md Makefile input.py libx.a in/.DS_Store out/A.class ._1.in";
        let files = format!("{} {strays} zz.in zz.out", cases.join(" "));
        let names = format!("{} {} zz", nth(name, 1), nth(name, 2));
        assert_cases(&files, "", &names);
        assert_cases(&files, &nth(input, 2), nth(name, 2).rsplit('/').next().unwrap());
        let (lone_input, lone_answer) = (nth(input, 3), nth(answer, 3));
        let error = format!("{lone_input}: no .out");
        assert_refused(&format!("{files} {lone_input}=3"), "", &names, &error);
        let error = format!("{lone_answer}: an answer with no");
        assert_refused(&format!("{files} {lone_answer}=3"), "", &names, &error);
    }
}

#[test]
fn every_file_is_judged_or_counted_in_the_note() {
    for (files, names, left_out) in [
        ("a/1.in a/1.out b/in/1.txt b/out/1.txt", "a/1 b/in/1", 0),
        ("a/1.in a/1.out b/1.in=2 b/1.out=3", "a/1 b/1", 0),
        ("1.in 1.out README.md main.cpp input.py output.py .git/HEAD .DS_Store", "1", 0),
        ("1.in 1.ans 1.out=1\r\n", "1", 0),
        ("1-2.in 1-2.out 1_2.in=2 1_2.out=2 -1.in=3 -1.out=3 1.in=4 1.out=4", "-1 1 1-2 1_2", 0),
        ("log-in.in log-in.out log-out.in=2 log-out.out=2", "log-in log-out", 0),
        ("in/1.in in/1.out out/1.in=2 out/1.out=2", "in/1 out/1", 0),
        ("1.in 1.out input1.txt=2 output1.txt=2", "1 input1", 0),
        ("input.txt output.txt main.c", "input", 0),
        ("1.in 1.out b/input.txt b/output.txt", "1 b/input", 0),
        ("1.in 1.out .venv/lib/MANIFEST.in=2 .cache/a.out .more/2.in .more/2.out", ".more/2 1", 0),
        ("in/x.in out/x.out gen/x.in", "in/x", 1),
        ("1.in 1.out I.2 O.2", "1", 2),
        ("in/1 out/1 in/1~ out/1~=2 q.in.1~ q.out.1~", "in/1", 0),
        ("q.in.1a q.out.1a input.7z=2 output.7Z=3", "q.in.1a", 2),
        ("1.in 1.out input.txt=2 output.txt=3", "1", 2),
        ("t/1.in t/1.out src/main.c src/input.txt=2 src/output.txt=3", "t/1", 2),
        ("in/1.txt out/1.txt input.txt target/a/output target/a/root-output", "in/1", 3),
        ("1.in 1.out a.out=\x7fELF\0 x.out=\x7fELF\0", "1", 0),
        ("a.in a.ans a.out=\x7fELF\0", "a", 0),
    ] {
        assert_eq!(find(files, ""), (names.into(), String::new(), left_out), "{files}");
    }
    assert_refused("1.in 1.out 2.in=2", "", "1", "2.in: no .out");
    assert_refused("a.in a.out=\x7fELF\0", "", "", "a.in: no .out");
    assert_refused("1.in 1.out errors/2.in=2", "", "1", "2.in: no .out");
    assert_refused("notes.txt", "", "", "no testcases in it");
    assert_refused("1.in 1.out", "1.out", "", "not an input file");
    assert_refused("1.in 1.out .venv/MANIFEST.in=2", ".venv", "", "MANIFEST.in: no .out");
}

const DOUBT: &str = "either could be the answer, and they differ.";

#[test]
fn files_that_are_named_like_two_out_files_put_them_in_doubt_whatever_the_path() {
    for (input, output, other) in [
        ("#.in", "#.out", "#.wanted"),
        ("#.in", "#.out", "#.RES.txt"),
        ("#.in", "#.out", "#.txt"),
        ("#.in", "#.out", "#"),
        ("#.in", "#.out", "lösung#.txt"),
        ("#.in", "#.out", "key/0#.txt"),
        ("test0#.in", "test0#.out", "#.txt"),
        ("Test#.in", "Test#.out", "test_#.wanted"),
        ("in/#.txt", "out/#.txt", "wanted/#.txt"),
        ("in/#.txt", "out/#.txt", "in/#.wanted"),
        ("in/#.txt", "out/#.txt", "#.wanted"),
        ("in/big/#.txt", "out/big/#.txt", "wanted/big/#.txt"),
        ("input#.txt", "output#.txt", "wanted#.txt"),
        ("myInput#.txt", "myOutput#.txt", "myWanted#.txt"),
        ("queen.in.#", "queen.out.#", "queen.wanted.#"),
        ("t/#/input.txt", "t/#/output.txt", "t/#/wanted.txt"),
    ] {
        let nth = |pattern: &str, number| pattern.replace('#', number);
        let with = |text| {
            let case = |n| format!("{} {}=2 {}", nth(input, n), nth(output, n), nth(other, n));
            format!("{}=2 {}={text}", case("1"), case("2"))
        };

        // Only the second case shows a difference, and its answer may well equal its input.
        let error = format!("{} and {}: {DOUBT} 2 cases are", nth(output, "2"), nth(other, "2"));
        let folder = input.split_once('/').map_or("", |(folder, _)| folder);
        for path in ["", folder] {
            assert_refused(&with("1"), path, "", &error);
        }
        if !input.contains("#/") {
            assert_refused(&with("1"), &nth(input, "1"), "", &error);
        }
        for harmless in ["", "2\r\n"] {
            assert_eq!(find(&with(harmless), "").1, "", "{other}");
        }
    }
}

#[test]
fn an_answers_marker_puts_even_one_case_in_doubt() {
    for (case, other) in [
        ("test1.in test1.out", "expected1.txt"),
        ("1.in 1.out", "right_answer_01.txt"),
        ("tests/1.in tests/1.out", "ref/1.txt"),
        ("1/input.txt 1/output.txt", "1/right_answer.txt"),
    ] {
        let error = format!("{other}: {DOUBT} 1 case is in doubt. {USE_THE_FLAGS}");
        assert_refused(&format!("{case} {other}=2"), "", "", &error);
    }
}

const THREE_CASES: &str = "1.in 1.out 2.in 2.out 3.in 3.out";

#[test]
fn one_message_counts_the_cases_in_doubt_and_the_others_are_judged() {
    let tests = "test1.in test1.out test2.in test2.out expected1.txt=2 expected2.txt=2";
    for (files, names, count) in [
        (format!("{THREE_CASES} 1.wanted=2 2.wanted=2 3.wanted=2 4.in 4.out"), "4", 3),
        (format!("{THREE_CASES} lab1.txt=2 lab2.txt=2"), "3", 2),
        (format!("{THREE_CASES} 1.res=2 2.res 2.key 3.key=2"), "", 3),
        (format!("{tests} sample1.in sample1.out sample7.in sample7.out"), "sample7", 3),
    ] {
        let (found, errors, left_out) = find(&files, "");
        assert_eq!((&*found, errors.lines().count(), left_out), (names, 1, 0), "{files}");
        assert!(errors.contains(&format!("{DOUBT} {count} cases are")), "{errors}");
    }
}

#[test]
fn many_strays_with_the_same_words_hide_no_difference() {
    let copies = (1..20).map(|zeros| format!("{}1.txt", "0".repeat(zeros))).join(" ");
    let files = format!("t1.in t1.out {copies} 1_.txt= _1.txt=\0 expected1.txt __1.txt=2");
    assert_refused(&files, "", "", &format!("__1.txt: {DOUBT}"));
}

#[test]
fn any_other_file_is_only_counted_in_the_note() {
    for (files, names, count) in [
        ("A/input.txt A/output.txt A/A.csproj=2", "A/input", 1),
        ("queen.in queen.out queen.cbp=2", "queen", 1),
        ("input.txt output.txt todo.txt=2", "input", 1),
        ("b2/graf.in b2/graf.out l3_graf/l3_graf.cbp=2", "b2/graf", 1),
        ("1.in 1.out 1.wanted=2", "1", 1),
        ("a/1.in a/1.out a/1.key=2 b/1.in b/1.out b/1.key=2", "a/1 b/1", 2),
        ("a1.in a1.out a2.in a2.out b1.txt=2 b2.txt=2", "a1 a2", 2),
        ("a.in a.out b.in b.out a1.txt=2 b1.txt=2", "a b", 2),
        (&format!("{THREE_CASES} lab1.txt=2 week2.txt=2 3.pre=2"), "1 2 3", 3),
        (&format!("{THREE_CASES} my_lab1.txt=2 my_lab2.txt=2"), "1 2 3", 2),
        (&format!("{THREE_CASES} 1.wanted 2.wanted 3.wanted"), "1 2 3", 3),
    ] {
        assert_eq!(find(files, ""), (names.into(), String::new(), count), "{files}");
    }

    let files = format!("{THREE_CASES} lab1.txt");
    assert_eq!(find(&files, &files), ("1 2 3".into(), String::new(), 1));
}

#[test]
fn each_folder_with_its_own_input_and_answer_is_a_case() {
    for case in ["input1.txt output1.txt", "in/1.txt out/1.txt", "1.in expected/1.out", "01 01.a"] {
        let within = |top| case.split(' ').map(|file| format!("{top}/t/{file}")).join(" ");
        let folder = folder_with(&format!("{} {}", within("hand-in"), within("hand-out")));
        let path = folder.path().join("d/hand-in/t");

        let found = guess::find(std::slice::from_ref(&path));
        assert!(found.errors.is_empty() && found.cases.len() == 1, "{case}: {:?}", found.errors);
        assert!(found.cases[0].answer.starts_with(path), "{case}");
    }

    assert_cases("input.txt output.txt out/input.txt=2 out/output.txt=2", "", "input out/input");
    assert_cases("1.in 1.out in/1.in=2 out/1.out=2", "", "1 in/1");
}

#[test]
fn a_compiled_program_is_in_no_case() {
    for program in ["\x7fELF\0", "MZ\0"] {
        assert_cases(&format!("input.txt output.txt sol={program}"), "", "input");
        assert_cases(&format!("in1 out1 in sol={program}"), "", "in1");
        assert_cases(&format!("1.in 1.ans 1.out={program}"), "", "1");
    }
    assert_cases("1.in=MZ 1.out=MZ 2.in=\0 2.out=\0", "", "1 2");
}

#[test]
fn what_could_be_no_answer_is_no_doubt() {
    let others = "N.out~ N.bak N.out.orig #N.out# backup/N.txt N.py N.md .N.sol .old/N.txt \
                  logs/N.txt N.err.txt N.png=\0 runN=#!/bin/sh";
    for other in others.split_whitespace() {
        let [one, two] = ["1", "2"].map(|number| other.replace('N', number));
        assert_cases(&format!("{THREE_CASES} {one}=3 {two}=3"), "", "1 2 3");
    }
    assert_cases("1.in 1.ans 1.res=3", "", "1");
}

#[test]
fn a_file_outside_the_path_is_no_doubt_for_a_case_inside_it() {
    for top in ["tests", "in"] {
        for path in [top, &format!("{top}/1.in")] {
            assert_cases(&format!("{top}/1.in {top}/1.out right_answer1.txt=2"), path, "1");
        }
    }
    assert_cases("in/1.txt out/1.txt other/1.in other/1.out=2", "in", "1");
}

#[test]
fn a_usual_name_is_the_answer_beside_a_stale_output() {
    for (input, output, answer) in [
        ("in/1.in", "out/1.out", "ref/1.ref"),
        ("in/1.in", "out/1.out", "ref/1.out"),
        ("1.in", "1.out", "1_correct.txt"),
        ("1.in", "1.out", "expected/1.out"),
        ("1.in", "1.out", "1.expected"),
        ("1.in", "1.out", "1.exp"),
        ("1.in", "1.out", "1.expect"),
        ("1.in", "1.out", "1.golden"),
    ] {
        let folder = folder_with(&format!("{input} {output}=2 {answer}"));
        for path in ["", input] {
            let found = guess::find(&[folder.path().join("d").join(path)]);
            assert!(found.errors.is_empty() && found.cases[0].answer.ends_with(answer), "{answer}");
        }
    }
}

#[test]
fn a_marker_word_in_the_name_of_a_case_loses_no_case() {
    assert_cases("1.in 1.out exp1.in=2 exp1.out=2", "", "1 exp1");
    assert_cases("exp/01 exp/01.a ref/01=2 ref/01.a=2", "", "exp/01 ref/01");
    assert_cases("in/correct.txt out/correct.txt", "", "in/correct");
    assert_refused("in/1.txt out/1.txt in/exp1.txt out/exp1.txt", "", "", USE_THE_FLAGS);
}

#[test]
fn a_script_is_no_case_but_a_case_may_start_like_one() {
    let scripts = "input_validator/run=#!/bin/sh output_validator/run=#!/bin/bash";
    let files = format!("data/1.in data/1.ans {scripts}");
    assert_eq!(find(&files, ""), ("data/1".into(), String::new(), 0));
    assert_cases("input1 output1 make_input=#!/bin/sh", "", "input1");
    assert_cases("1.in=#!/bin/sh 1.out=#!/bin/sh in2.txt=#!.# out2.txt", "", "1 in2");
    assert_refused("in/1 out/1 in/2=#!/bin/sh out/2=#!/bin/sh", "", "in/1", USE_THE_FLAGS);
}

#[test]
fn each_missing_answer_names_the_flags() {
    for (files, path) in [
        ("1.in", ""),
        ("1.in", "1.in"),
        ("in/1.in wanted/1.wanted", ""),
        ("in/1.txt", "in/1.txt"),
        ("01", "01"),
    ] {
        assert_refused(files, path, "", USE_THE_FLAGS);
    }
}

#[test]
fn the_paths_may_be_all_that_a_shell_finds_in_a_folder() {
    let files = "1.err 1.in 1.out 2.ans 2.in README.md gen.py";
    assert_eq!(find(files, files), ("1 2".into(), String::new(), 3));
    assert_cases("in/1.in logs/1.log out/1.out=2 ref/1.ref", "in logs out ref", "in/1");
    assert_refused(files, "1.in 1.out 2.ans", "1", "2.ans: not an input file");
    assert_refused(files, "gen.py", "", "gen.py: not an input file");
}

#[test]
fn no_layout_is_refused_for_leftovers() {
    let beside_a_file = ["err", "log", "desc", "rc", "run", "diff", "stderr", "bak", "ERR"];
    let elsewhere = [
        "logs/N.log",
        "logs/N.txt",
        "tmp/N",
        "temp/N.out",
        "diffs/N.diff",
        "run_N=#!/bin/sh",
        "check_input=#!/bin/sh",
        "check_output=#!/bin/sh",
        "genN.py",
        "README.md",
        "Makefile",
        "main=\x7fELF\0",
        "N.o=\0",
        ".git/refs/N",
        "notes.txt",
        "errors.txt",
        "N.wanted=",
    ];

    let mut random = fastrand::Rng::with_seed(3001);
    for (input, answer, name) in LAYOUTS.repeat(6) {
        let mut files = Vec::new();
        for number in ["1", "2", "3"] {
            let own = [input, answer].map(|pattern| pattern.replace('#', number));
            for _ in 0..random.usize(0..4) {
                let file = random.choice(&own).unwrap();
                let end = random.choice(beside_a_file).unwrap();
                let text = random.choice(["", "0", "Segmentation\tfault"]).unwrap();
                let beside = Path::new(file).with_extension(end);
                let leftovers = [
                    format!("{}={text}", beside.display()),
                    format!("{file}.{end}={text}"),
                    format!("{file}~={text}"),
                    random.choice(elsewhere).unwrap().replace('N', number),
                ];
                files.push(random.choice(leftovers).unwrap());
            }
            files.extend(own.map(|file| format!("{file}=case{number}")));
        }

        let names = ["1", "2", "3"].map(|number| name.replace('#', number));
        assert_cases(&files.join(" "), "", &names.join(" "));
    }
}

#[test]
fn a_tie_is_refused_with_the_flags() {
    for (files, input, error) in [
        ("1.in 1.out 1.ans=2", "1.in", "1.ans and 1.out: two answers that differ"),
        ("1.in 1.out 1.sol=2", "1.in", "1.sol and 1.out: two answers that differ"),
        ("1.in 1.out 1.output=2", "1.in", "two answers that differ"),
        ("1.in 1.expected 1.answer=2", "1.in", "two answers that differ"),
        (
            "in1.txt input1.txt out1.txt",
            "in1.txt",
            "in1.txt and input1.txt: two inputs for one case",
        ),
    ] {
        for path in ["", input] {
            assert_refused(files, path, "", &format!("{error}. {USE_THE_FLAGS}"));
        }
    }
}

#[test]
fn beside_one_expected_file_no_output_of_that_layout_is_an_answer() {
    for (files, name, lonely) in [
        (
            "input/1.txt expected/1.txt output/1.txt input/2.txt output/2.txt",
            "input/1",
            "input/2.txt",
        ),
        ("1.in 1.expected 1.out 2.in 2.out", "1", "2.in"),
        (
            "input1.txt expected_output1.txt output_1.txt input2.txt output_2.txt",
            "input1",
            "input2.txt",
        ),
    ] {
        let error = format!("{lonely}: no `expected` file");
        assert_refused(files, "", name, &error);
        assert_refused(files, lonely, "", &error);
    }
    for (files, name) in [
        ("1.IN 1.expected 1.out 2.in 2.out", "1"),
        ("1/in.txt 1/ref.txt 1/out.txt 2/in.txt 2/out.txt", "1/in"),
        ("in/a/1.in ref/a/1.ref out/a/1.out in/b/1.in out/b/1.out", "in/a/1"),
    ] {
        assert_refused(files, "", name, "no `expected` file");
    }

    let two_problems = format!("{THREE_CASES} other/x.in other/x.out other/x.expected");
    assert_cases(&two_problems, "1.in", "1");
    assert_cases("in1.txt out1.txt other/in.txt other/out.txt other/ref.txt", "in1.txt", "in1");
    assert_cases(&two_problems, "", "1 2 3 other/x");
    assert_cases("1.in 1.expected 2.in 2.out", "", "1 2");
    assert_cases("1.in 1.expected 1.out=stale 2.in 2.ans 2.out=stale", "", "1 2");
}

#[test]
fn the_answers_may_lie_beside_the_path_and_no_case_is_found_twice() {
    let files = "in/1.in out/1.out in/big/2.in out/big/2.out out/3.out";
    assert_cases(files, "in", "1 big/2");
    assert_cases(files, "in/big/", "2");
    assert_cases("in/1.in 1.out", "in", "1");
    assert_cases(files, "in/1.in in in/big out/../in", "in/1 in/big/2");
    assert_cases("in/1.in in/1.out input/1.in=2 input/1.out=2", "in", "1");
}

#[test]
fn the_names_of_the_folders_above_change_nothing() {
    for above in ["answers", "out", "in", "expected/input"] {
        let within = |files: &str| files.split(' ').map(|file| format!("{above}/{file}")).join(" ");
        for (files, name) in [
            ("01 01.a", "01"),
            ("01 01.out", "01"),
            ("1.in 1.out 1.txt=2", "1"),
            ("1.input 1.expected 1.txt=other", "1"),
            ("in/1 out/1", "in/1"),
        ] {
            assert_cases(&within(files), above, name);
        }
        assert_refused(&within("1.in 1.out 1.txt=2 2.in 2.out 2.txt"), above, "", DOUBT);
    }
}
