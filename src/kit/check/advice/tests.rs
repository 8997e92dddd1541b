//! The `Fix:` line and the table follow from the answers, and are true of them.

use capture_the_queen::position::Position;
use itertools::Itertools;

use crate::check::engine::{Engine, Solver};
use crate::check::report::Report;
use crate::check::report::text::{self, Invocation, Subject};
use crate::check::run::{Request, Run};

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
enum SlipKind {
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
use SlipKind::*;

const KINDS: [SlipKind; 7] = [
    ReturnsThree,
    NoCapture,
    IgnoresBlocker,
    BlockedFromBeyond,
    BlockedFromBeside,
    ForeignCapture,
    ShortSighted,
];

/// A kind of fault, in one of `WAYS`.
type Slip = (SlipKind, usize);

/// A solution that slides each piece, with these faults.
fn answer(faults: &[Slip], position: Position) -> i32 {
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
fn fix((kind, way): Slip) -> String {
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

fn report_on(faults: &[Slip]) -> String {
    report_for(|position| answer(faults, position))
}

/// What `check --batch -- a` prints for a program that answers so.
fn text_for(answer: impl Fn(Position) -> i32) -> String {
    let start = |request: Request<'_>| {
        let answers = request.positions.iter().map(|&at| answer(at) as u8).collect_vec();
        let text = answers[0].to_string();
        Ok(Run { lines: answers.len(), answers, text, ..Run::default() })
    };
    let engine = Engine { start: &start, seconds: 2.0, solver: Solver::WholeProgram };
    let report = Report::from(engine.check_all(None).unwrap());

    let invocation = Invocation { flags: String::new(), is_at: false };
    let text = text::of(&report, Subject::Command(&["a".into()]), &invocation);
    console::strip_ansi_codes(&text).into()
}

/// How many rows a text takes on a screen of 80 columns.
fn rows(text: &str) -> usize {
    text.lines().map(|line| line.chars().count().div_ceil(80).max(1)).sum()
}

/// The report on a solution that answers so. Each sentence of its advice must be true of it.
fn report_for(answer: impl Fn(Position) -> i32) -> String {
    let report = text_for(&answer);

    let number = |text: &str| text.replace(',', "").parse::<usize>().unwrap();
    let table = report.lines().skip(2).take_while(|line| !line.starts_with("     1  2  3"));
    let sum: usize = table.map(|row| number(row.split_whitespace().next().unwrap())).sum();
    assert_eq!(sum, number(report.split_whitespace().nth(3).unwrap()), "{report}");
    assert!(rows(&report) <= 23, "{report}");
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
    let mut random = fastrand::Rng::with_seed(3001);
    for skipped in edges.into_iter().powerset().skip(1) {
        // The loop misses the edge where the slide ends, or also where it starts. A search that
        // finds no way there may give any number.
        let checks_start = random.bool();
        let lost = random.choice([2, 2, 9]).unwrap();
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
    let mut random = fastrand::Rng::with_seed(3001);
    for (one, other) in KINDS.into_iter().cartesian_product(KINDS) {
        let first = random.usize(0..8);
        let faults = [(one, first), (other, (first + random.usize(1..8)) % 8)];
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
    for ways in [0..4, 0..5] {
        let report = report_on(&Vec::from_iter(ways.map(|way| (IgnoresBlocker, way))));
        assert!(report.contains("never let the bishop block") && !report.contains("Only some"));
    }
}

#[test]
fn directions_that_the_fix_has_named_are_not_named_again() {
    let report = report_on(&[(IgnoresBlocker, 0), (IgnoresBlocker, 1)]);
    assert!(report.contains("on a row.") && !report.contains("Only some"), "{report}");
    let report = report_on(&[(IgnoresBlocker, 4), (IgnoresBlocker, 7)]);
    assert!(report.contains("on a diagonal.") && report.contains("Only some"), "{report}");
}

#[test]
fn the_table_has_the_situation_that_is_drawn() {
    let report = text_for(|position| match position.numbers() {
        [1, 1, 1, 2, 2, 1] | [1, 1, 1, 2, 1, 3] => 2,
        _ => 1,
    });
    assert!(report.contains("at 1 1 1 2 2 1") && rows(&report) <= 23, "{report}");
    assert!(report.contains("      1   7,840  both pieces capture\n"), "{report}");
    assert!(report.contains("other situations"), "{report}");
}
