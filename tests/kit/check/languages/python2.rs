//! A file in LeetCode's Python 2 starter is judged as 2.7 computes.

use crate::common::*;

const NOTE: &str = "It was judged as Python 2. To choose Python 3, write `class Solution:`.";

/// Such a file, whose method has these statements before a right answer.
fn starter_that(statements: &str) -> String {
    let start = "        for x, y, other";
    fixture("python2.py").replacen(start, &format!("        {statements}\n{start}"), 1)
}

/// Prints the answers that a real Python 2.7 gives, with LeetCode's imports.
const LOOP: &str = "
import sys, math
from math import *
from operator import *
from __builtin__ import *
execfile('a.py')
for line in sys.stdin:
    print Solution().minMovesToCaptureTheQueen(*map(int, line.split()))
";

#[test]
fn the_counts_are_those_of_python_2_7() {
    if !(has(PYTHON) && has("python2.7")) {
        return;
    }
    let future = "from __future__ import division\n";
    let mut counts = Vec::new();
    for source in [
        fixture("divides.py"),
        fixture("python2.py"),
        future.to_owned() + &fixture("divides.py"),
        fixture("either-queue.py"),
        starter_that("if (a - e) / 2 == -1 and 1.0 * c / d == 0.5: return 3"),
        starter_that("n = [a]; n[0] /= b\n        if n[0] == div(c, d) == 1: return 1"),
        starter_that("if round(a / 2.0) == b and round(-c / 2.0) == -d: return 1"),
        starter_that("if math.floor(a) / 2 == ceil(b / 2): return 2"),
        starter_that(
            "if (range(a) + map(abs, [-b]) + filter(None, [c]))[-2] == len(zip(range(d))): return 2",
        ),
        starter_that("if [d for d in (a, b)] == [1, 2]: pass"),
        starter_that(
            "n = a; [0 for k, (n, m) in [(0, (b, c))] if k]\n        if n == e == 1: return 2",
        ),
        starter_that(
            "if filter(None, (a - e, b - f))[1:] == () and filter(str.isdigit, 'a1') == '1': return 1",
        ),
        starter_that(
            "if reduce(lambda x, y: x / y, [long(a * b * c), d, e]) == cmp(f, 4): return 1",
        ),
    ] {
        let folder = Folder::new();
        folder.write("a.py", &source).write("loop.py", LOOP);
        let answers = run(folder.command("python2.7").arg("loop.py").write_stdin(&**ALL_INPUT));
        let answers = answers.exits(0).stdout;
        let wrong = answers.lines().zip(ALL_ANSWERS.lines()).filter(|(x, y)| x != y).count();
        let report = folder.kit(&["check", "a.py", "--json"]).exits((wrong > 0).into()).json();
        assert_eq!(report["failed"], wrong, "{source}");
        counts.push(wrong);
    }
    assert_eq!(counts[..3], [1008, 0, 0]);
    assert!(!counts[3..].contains(&0));
}

#[test]
fn a_failure_says_which_python_it_was_and_annotations_or_f_strings_choose_3() {
    if has(PYTHON) {
        let divides = fixture("divides.py");
        let report = check("py", &divides, &[]).exits(1).prints("wrong on 1,008 of").prints(NOTE);
        assert!(rows(&report.stdout) <= 23, "{report:?}");
        check("py", &starter_that("[][0]"), &ONE).exits(1).prints("RE").prints(NOTE);
        check("py", &starter_that("tpyo"), &ONE).exits(1).prints("RE");
        check("py", &fixture("python2.py"), &ONE).exits(0).prints(&format!("got 2\n{NOTE}\n"));
        let halves =
            starter_that("assert 1 / 2 == 0.5").replace("xrange", "range").replace("cmp", "sub");
        check("py", &halves, &ONE).exits(1);
        for (from, to) in
            [("(object)", ""), ("e, f):", "e, f) -> int:"), ("assert 1", "assert f'' or 1")]
        {
            check("py", &halves.replacen(from, to, 1), &ONE).exits(0);
        }
        let broken = halves.replacen("e, f):", "e, f: int) -> int", 1);
        check("py", &broken, &ONE).exits(1).prints("CE");
    }
}

#[test]
fn an_error_that_python_3_may_have_caused_is_no_verdict() {
    if has(PYTHON) {
        for (statement, error) in [
            ("print a", "SyntaxError"),
            ("print \"f\", f  # type: (int) -> int", "SyntaxError"),
            ("{}.iteritems()", "AttributeError"),
            ("None < a", "TypeError"),
            ("import Queue", "ModuleNotFoundError"),
            ("[last for last in xrange(a)]; last", "NameError"),
        ] {
            let ran = check("py", &starter_that(statement), &ONE).refuses(error).notes(NOTE);
            assert_eq!(ran.stdout, "");
        }
    }
}

#[test]
fn anything_that_2_7_lacks_makes_a_file_python_3() {
    if !has(PYTHON) {
        return;
    }
    let folder = Folder::new();
    let method =
        "class Solution(object):\n    def minMovesToCaptureTheQueen(self, a, b, c, d, e, f):";
    // It answers 2 if `/` divides as in Python 3, and 1 if as in 2.7.
    let with = |statement: &str| {
        format!("{method}\n        {statement}\n        return int(1 / 2 * 2 + 1)")
    };
    let only_in_3 = [
        "def inner():\n            nonlocal a",
        "math.gcd(a, b)",
        "import math as m; m.inf",
        "from functools import cache",
        "functools.lru_cache",
        "gcd(a, b)",
        "from typing import List",
        "import enum",
        "(n := a)",
        "first, *rest = a, b",
        "print(a, end='')",
        "max([], default=0)",
        "super().__init__()",
    ];
    let in_both = [
        "gcd = lambda x, y: x; gcd(a, b)",
        "inf = float('inf'); dist = cache = {}; dist, cache, inf",
        "queue = deque([a]); queue.popleft(); heapq.heapify([]); math.hypot(a, b); os.sep",
        "self.total = 0; self.total",
        "namedtuple('P', 'total')(a).total",
        "try: from math import gcd\n        except ImportError: from fractions import gcd",
        "assert sys.maxint > 2 ** 62; from sys import maxint",
        "print(a); max(*[a, b]); 'nonlocal, math.gcd'  # f'{a}' -> int",
        "from collections import Counter, defaultdict",
    ];
    for (statements, verdict) in [(&only_in_3[..], "AC"), (&in_both, "WA")] {
        for statement in statements {
            let ran = folder.write("a.py", with(statement)).kit(&["check", "a.py", ONE[0], ONE[1]]);
            assert!(ran.stdout.starts_with(verdict), "{statement}: {ran:?}");
            ran.prints(if verdict == "WA" { NOTE } else { "It was judged as Python 3, since" });
        }
    }

    let ran = check_fixture("neither-python.py", &[]).exits(1).prints("RE ");
    ran.prints("It was judged as Python 3, since 2.7 lacks `math.gcd`.");
    check("py", &with("f'{a}' +"), &ONE).exits(1).prints("CE").prints("lacks an f-string");
    check("py", &with("pass").replace(", f)", ")"), &ONE).exits(1).prints("CE").prints(NOTE);
}

#[test]
fn a_large_table_of_numbers_and_a_field_named_total_are_python_2() {
    if has(PYTHON) {
        let table = format!("TABLE = {:?}\n", Vec::from_iter(1001..1001 + 4096));
        check("py", &(table + &fixture("python2.py")), &ONE).exits(0).prints(NOTE);
        check_fixture("field-named-total.py", &[]).exits(0).prints(NOTE);
    }
}

#[test]
fn a_comprehension_that_overwrites_a_parameter_is_never_accepted() {
    if has(PYTHON) {
        check_fixture("leaks-d.py", &[]).refuses("TypeError");
        let harmless = "[k for k in (a, b)]; list(d for d in (a, b)); {d for d in (a, b)}";
        check("py", &starter_that(harmless), &[]).exits(0);
    }
}

#[test]
fn the_list_of_names_is_that_of_python_2_7() {
    if has("python2.7") {
        let modules = "__builtin__ bisect collections copy datetime functools heapq io itertools \
                       json math operator random re string sys";
        let script = "import sys\nfor it in sys.argv[1:]: print it, ' '.join(dir(__import__(it)))";
        let folder = Folder::new();
        let real =
            run(folder.command("python2.7").args(["-c", script]).args(modules.split(' '))).exits(0);

        let listed = include_str!("../../../../src/kit/assets/python/names_in_2_7.txt");
        let listed: Vec<&str> = listed.split_whitespace().collect();
        let public = real.stdout.split_whitespace().filter(|name| !name.starts_with('_'));
        assert_eq!(Vec::from_iter(public.filter(|name| !listed.contains(name))), [""; 0]);
    }
}
