//! The `Fix:` line and the table follow from the answers, and are true of them.

use capture_the_queen::position::Position;
use itertools::Itertools;

use crate::common::random::{pick, seeded};
use crate::common::*;

/// The rook's four directions, then the bishop's: the name, and a step in rows and columns.
const WAYS: [(&str, (i32, i32)); 8] = [
    ("left", (0, -1)),
    ("right", (0, 1)),
    ("up", (-1, 0)),
    ("down", (1, 0)),
    ("up-left", (-1, -1)),
    ("up-right", (-1, 1)),
    ("down-left", (1, -1)),
    ("down-right", (1, 1)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    ReturnsThree,
    NoCapture,
    IgnoresBlocker,
    BlockedFromBeyond,
    BlockedFromBeside,
    /// The other piece captures in this direction too.
    ForeignCapture,
    /// It sees no further than three squares.
    ShortSighted,
}
use Kind::*;

const KINDS: [Kind; 7] = [
    ReturnsThree,
    NoCapture,
    IgnoresBlocker,
    BlockedFromBeyond,
    BlockedFromBeside,
    ForeignCapture,
    ShortSighted,
];

/// A kind of fault, in one of `WAYS`.
type Fault = (Kind, usize);

/// A solution that slides each piece, with these faults.
fn answer(faults: &[Fault], position: Position) -> i32 {
    let [a, b, c, d, e, f] = position.numbers();
    let mut answer = 2;
    for (way, (_, (down, right))) in WAYS.into_iter().enumerate() {
        let has = |kind| faults.contains(&(kind, way));
        let (own, other) = if way < 4 { ((a, b), (c, d)) } else { ((c, d), (a, b)) };
        let steps =
            |from: (i32, i32), to| (1..8).find(|n| (from.0 + n * down, from.1 + n * right) == to);
        if has(ForeignCapture) && steps(other, (e, f)).is_some() && steps(other, own).is_none() {
            answer = answer.min(1);
        }
        let Some(distance) = steps(own, (e, f)) else { continue };
        let is_blocked = match steps(own, other) {
            Some(n) if n < distance => !has(IgnoresBlocker),
            Some(_) => has(BlockedFromBeyond),
            None => has(BlockedFromBeside) && other == (e + right, f - down),
        };
        if has(ReturnsThree) {
            return 3;
        } else if !(is_blocked || has(NoCapture) || has(ShortSighted) && distance > 3) {
            answer = 1;
        }
    }
    answer
}

/// The start of the `Fix:` line that a fault must get.
fn fix((kind, way): Fault) -> String {
    let (own, other) = if way < 4 { ("rook", "bishop") } else { ("bishop", "rook") };
    match kind {
        ReturnsThree => "Give only the whole number 1 or 2".into(),
        NoCapture => format!("Add the {own}'s capture {}, along", WAYS[way].0),
        IgnoresBlocker => format!("Return 2 if the {other} stands between the {own}"),
        BlockedFromBeyond => format!("Let the {other} block only if it stands between"),
        BlockedFromBeside => format!("Let the {other} block only if it is on the {own}'s line"),
        ForeignCapture => format!("Let the {other} capture only along"),
        ShortSighted => format!("Let the {own} capture at any distance"),
    }
}

fn report_on(faults: &[Fault]) -> String {
    report_for(|position| answer(faults, position))
}

/// The report on a solution that answers so. Each sentence of its advice must be true of it.
fn report_for(answer: impl Fn(Position) -> i32) -> String {
    let mut answers = vec![b'?'; 1 << 18];
    for position in Position::all() {
        let index = position.numbers().iter().fold(0, |index, number| 8 * index + number - 1);
        answers[index as usize] = b'0' + answer(position) as u8;
    }
    let folder = Folder::new();
    let program = folder.write("answers", answers).fake("a", "look-up answers");
    let report =
        folder.kit(&["check", "--batch", "--time-limit=60", "--", &program]).exits(1).stdout;

    let number = |text: &str| text.replace(',', "").parse::<usize>().unwrap();
    let table = report.lines().skip(2).take_while(|line| !line.starts_with("     1  2  3"));
    let sum: usize = table.map(|row| number(row.split_whitespace().next().unwrap())).sum();
    assert_eq!(sum, number(report.split_whitespace().nth(3).unwrap()), "{report}");
    assert!(
        rows(&report.replace(&shell_words::quote(&program).into_owned(), "a")) <= 23,
        "{report}"
    );
    assert_true_of(&report, &answer);
    report
}

fn board_of(report: &str) -> Position {
    let numbers = report.split_once("--at ").unwrap().1.split(' ').take(6);
    Position::new(numbers.map(|it| it.parse().unwrap()).collect_array().unwrap()).unwrap()
}

/// The index in `WAYS` and the distance by which a piece would reach the queen on an empty board.
fn way_to_queen(position: Position, piece: &str) -> Option<(usize, i32)> {
    let [a, b, c, d, e, f] = position.numbers();
    let (down, right) = if piece == "rook" { (e - a, f - b) } else { (e - c, f - d) };
    let steps = down.abs().max(right.abs());
    let mut ways = if piece == "rook" { 0..4 } else { 4..8 };
    let way = ways.find(|&way| (WAYS[way].1.0 * steps, WAYS[way].1.1 * steps) == (down, right))?;
    Some((way, steps))
}

fn is_on(edge: &str, position: Position) -> bool {
    let (line, number) = edge.split_once(' ').unwrap();
    let mut numbers = position.numbers().into_iter().skip(usize::from(line == "column")).step_by(2);
    numbers.contains(&number.parse::<i32>().unwrap())
}

/// Holds each claim to the answers themselves. Where a solution has two faults, "this fault" is
/// taken in its narrowest sense: the board's piece, alone in line, gets the board's wrong answer,
/// and the other piece's square makes no difference.
fn assert_true_of(report: &str, answer: &impl Fn(Position) -> i32) {
    let between = |start: &str, end: &str| report.split_once(start)?.1.split(end).next();
    let board = board_of(report);
    let pieces = ["rook", "bishop"];
    let fix = between("\nFix: ", "\n").unwrap();

    for (piece, other) in [("rook", "bishop"), ("bishop", "rook")] {
        let Some((way, distance)) = way_to_queen(board, piece) else { continue };
        let alone_in_line = Position::all().filter_map(|at| {
            let (own_way, steps) = way_to_queen(at, piece)?;
            (own_way == way && way_to_queen(at, other).is_none()).then_some((at, steps))
        });
        if fix.starts_with(&format!("Let the {piece} capture at any distance")) {
            let square = |at: Position| (at.queen().row, at.queen().column);
            let next_door = alone_in_line.filter(|&(_, steps)| steps == 1).map(|(at, _)| at);
            let by_queen = next_door.into_group_map_by(|&at| square(at));
            let captures = |all: &Vec<Position>| all.iter().any(|&at| answer(at) == 1);
            assert!(distance > 1 && by_queen.values().all(captures), "{report}");
        } else if fix.starts_with(&format!("Add the {piece}'s capture")) {
            let ones = alone_in_line.map(|(at, _)| answer(at) == 1).collect_vec();
            // The few that remain are the other piece's false captures.
            assert!(4 * ones.iter().filter(|&&is_one| is_one).count() < ones.len(), "{report}");
        }
    }

    if let Some(list) = between("Only some directions have this fault: ", ".\n") {
        let (piece, ways) = list.split_once(' ').unwrap();
        assert!(fix.contains(piece) && !pieces.iter().any(|it| ways.contains(it)), "{report}");
        let wrong = Position::all().filter(|&at| answer(at) != self::answer(&[], at));
        let seen = wrong.filter_map(|at| Some(WAYS[way_to_queen(at, piece)?.0].0)).collect_vec();
        assert!(ways.split(", ").all(|way| seen.contains(&way)), "{report}");
    }

    if let Some(edges) = between("only where a piece is on ", ". ") {
        let lined_up = |at| pieces.map(|piece| way_to_queen(at, piece).map(|(way, _)| way));
        let is_like_board = |&at: &Position| {
            let right = self::answer(&[], at);
            lined_up(at) == lined_up(board) && answer(at) == answer(board) && answer(at) != right
        };
        let is_at_edge = |at| edges.split(" or ").any(|edge| is_on(edge, at));
        assert!(Position::all().filter(is_like_board).all(is_at_edge), "{report}");
    }

    if let Some(blocker) = between("Your answers never let the ", " ") {
        let piece = if blocker == "rook" { "bishop" } else { "rook" };
        let mut in_line = Position::all().filter(|&at| way_to_queen(at, piece).is_some());
        assert!(in_line.all(|at| self::answer(&[], at) == 1 || answer(at) == 1), "{report}");
    }
}

#[test]
fn wrong_bounds_are_traced_to_their_edges() {
    let edges = ["row 1", "row 8", "column 1", "column 8"];
    let mut random = seeded();
    for skipped in edges.into_iter().powerset().skip(1) {
        // The loop misses the edge where the slide ends, or also where it starts. A search that
        // finds no way there may give any number.
        let checks_start = random.bool();
        let lost = pick(&mut random, &[2, 2, 9]);
        let report = report_for(|position| {
            let [a, b, c, d, e, f] = position.numbers();
            let is_out = |row: i32, column: i32| {
                let own = [format!("row {row}"), format!("column {column}")];
                own.iter().any(|line| skipped.contains(&line.as_str()))
            };
            let start = if way_to_queen(position, "rook").is_some() { (a, b) } else { (c, d) };
            let right = answer(&[], position);
            let is_missed =
                right == 1 && (is_out(e, f) || checks_start && is_out(start.0, start.1));
            if is_missed { lost } else { right }
        });

        let said =
            format!("a piece is on {}. Rows and columns run from 1 to 8.", skipped.join(" or "));
        assert!(report.contains("\nFix: Check the bounds") && report.contains(&said), "{report}");
        assert!(!report.contains("distance") && !report.contains("directions"), "{report}");
    }
}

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
fn each_kind_of_fault_gets_its_fix_in_every_direction() {
    for fault @ (kind, way) in KINDS.into_iter().cartesian_product(0..8) {
        let report = report_on(&[fault]);
        assert!(report.contains(&format!("\nFix: {}", fix(fault))), "{fault:?}\n{report}");
        let piece = if way < 4 { "rook" } else { "bishop" };
        let only = format!("\nOnly some directions have this fault: {piece} {}.\n", WAYS[way].0);
        assert_eq!(
            report.contains(&only),
            ![ReturnsThree, ForeignCapture, NoCapture].contains(&kind),
            "{report}"
        );
        if kind == NoCapture {
            assert!(!report.contains(if way < 4 { "bishop" } else { "rook" }), "{report}");
        }
    }
}

#[test]
fn of_two_faults_the_fix_is_for_the_one_on_the_board() {
    let mut random = seeded();
    for (one, other) in KINDS.into_iter().cartesian_product(KINDS) {
        let first = random.usize(0..8);
        let faults =
            [(one, first), (other, (first + pick(&mut random, &[1, 2, 3, 4, 5, 6, 7])) % 8)];
        let report = report_on(&faults);
        let at = board_of(&report);
        // A fault is on the board if the answer there changes without it.
        let is_on_board = |index: &usize| answer(&[faults[1 - index]], at) != answer(&faults, at);
        let mut shown = (0..2).filter(is_on_board).collect_vec();
        if shown.is_empty() {
            shown = vec![0, 1];
        }
        assert!(shown.iter().any(|&it| report.contains(&fix(faults[it]))), "{faults:?}\n{report}");
    }
}

#[test]
fn a_fault_in_every_direction_names_none() {
    let report = report_on(&Vec::from_iter((0..4).map(|way| (IgnoresBlocker, way))));
    assert!(
        report.contains("never let the bishop block the rook") && !report.contains("Only some")
    );
    let report = report_on(&Vec::from_iter((0..5).map(|way| (IgnoresBlocker, way))));
    assert!(report.contains("never let the bishop block") && !report.contains("Only some"));
    let report = report_on(&[(IgnoresBlocker, 4)]);
    assert!(report.contains(&format!("fault: bishop {}.", WAYS[4].0)), "{report}");
}

#[test]
fn directions_that_the_fix_has_named_are_not_named_again() {
    let report = report_on(&[(IgnoresBlocker, 0), (IgnoresBlocker, 1)]);
    assert!(report.contains("on a row.") && !report.contains("Only some"), "{report}");
    let report = report_on(&[(IgnoresBlocker, 4), (IgnoresBlocker, 7)]);
    assert!(report.contains("on a diagonal.") && report.contains("Only some"), "{report}");

    if has(PYTHON) {
        check_fixture("row-never-blocked.py", &[]).prints("on a row.").omits("Only some");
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
fn the_table_has_the_situation_that_is_drawn() {
    let steps = "on 1 1 1 2 2 1: say 2; on 1 1 1 2 1 3: say 2; on all: say 1; solve";
    let ran =
        Folder::new().kit(&["check", "--batch", "--", &PUPPET, steps]).prints("at 1 1 1 2 2 1");
    assert!(rows(&ran.stdout) <= 23, "{ran:?}");
    ran.prints("      1   7,840  both pieces capture\n").prints("other situations");
}
