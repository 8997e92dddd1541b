//! Real solutions get their advice. `src/kit/check/advice` has unit tests on made-up answers.

use crate::common::*;

#[test]
fn a_blocked_rook_that_gets_more_than_two_is_told_that_the_bishop_steps_aside() {
    let check = |at, steps| Folder::new().kit(&["check", at, "--", &PUPPET, steps]).exits(1);
    for steps in ["print 3", "print 2147483647", "print inf"] {
        check("--at=1 1 1 2 1 3", steps).prints("the bishop can step aside");
    }
    check("--at=1 1 1 2 1 3", "print -1").prints("Give only").omits("aside");
    check("--at=2 2 1 1 3 3", "print 3").prints("Give only").omits("aside");
    if has(PYTHON) {
        check_fixture("never-steps-aside.py", &["--total-time=2"]).exits(1).prints("step aside");
    }
}

#[test]
fn a_search_that_loses_moves_is_told_how_far_one_move_goes() {
    if has("javac") {
        let ran = check_fixture("OneStepSearch.java", &[]).exits(1).omits("rook is blocked");
        ran.prints("Two moves are always enough, and one move slides any distance");
    }
}

#[test]
fn first_attempts_get_their_advice_in_the_text_and_in_the_notes() {
    if !has(PYTHON) {
        return;
    }
    let with = |statement| solution_that("py", statement);
    for (source, advice) in [
        (fixture("blocks-anywhere.py"), "Fix: Let the bishop block only if it stands between"),
        (fixture("wrong-diagonal-blocks.py"), "Fix: Let the rook block only if it is on the"),
        (fixture("pieces-swapped.py"), "The rook is at (a, b), the bishop at (c, d) and the queen"),
        (fixture("queen-not-shifted.py"), "Fix: Check which number is which."),
        (fixture("one-way.py"), "this fault: rook left, up."),
        (fixture("skips-row-1.py"), "only where a piece is on row 1 or column 1."),
        (fixture("skips-row-8.py"), "only where a piece is on row 8 or column 8."),
        (fixture("sign-typo.py"), "capture along any clear diagonal with c - d == e - f."),
        (fixture("two-faults.py"), "Your answers never let the bishop block the rook."),
        (fixture("one-diagonal.py"), "along the diagonal c + d == e + f"),
        (
            with("if abs(a - e) == 7 and abs(c - e) != abs(d - f): return 2"),
            "at any distance, as from",
        ),
        (
            with("if (a == e or b == f) and abs(c - e) == abs(d - f): return 2"),
            "also when both can",
        ),
        (with("if a == c and a != e and b != f: return 1"), "Fix: Return 2 if neither a == e"),
    ] {
        let text = check("py", &source, &[]).exits(1).prints(advice).stdout;
        assert!(rows(&text) <= 23, "{text}");
        assert!(!(advice.contains(" block ") && text.contains("from 1 to 8")), "{text}");
        let report = check("py", &source, &["--json"]).json();
        assert!(report["notes"].to_string().contains(advice) && report["mistake"].is_null());
    }
}

#[test]
fn one_answer_alone_gets_only_a_fix_that_it_shows() {
    let check = |at, steps| Folder::new().kit(&["check", at, "--", &PUPPET, steps]).exits(1);
    check("--at=1 1 1 3 1 2", "print 2").prints("Fix: Return 1 if the rook's way").omits("beyond");
    check("--at=1 1 1 2 1 3", "print 1").prints("Fix: Return 2 if the bishop").omits("never");
    check("-j1", "print two").prints("Fix: Give only the whole number");
    check("-j1", "on all: exit 1; solve").omits("Fix:");
}

#[test]
fn a_fault_in_a_whole_row_names_no_directions() {
    if has(PYTHON) {
        check_fixture("row-never-blocked.py", &[]).prints("on a row.").omits("Only some");
    }
}
