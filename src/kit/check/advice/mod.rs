//! The words for a `Pattern`: what to fix, how far the fault reaches, and the table of situations.

pub mod mistake;
pub mod pattern;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use capture_the_queen::position::Position;
use capture_the_queen::search::Piece;
use itertools::Itertools;

use crate::board::situation::{
    self, Direction, PIECES, Place, Situation, direction, is_blocked, name, other,
};
use crate::check::run::{Answered, Run};
use pattern::{Edge, Fault, Pattern};

const TABLE_ROWS: usize = 3;
const WHICH_IS_WHICH: &str = "Check which number is which. The rook is at (a, b), the bishop at \
                              (c, d) and the queen at (e, f), each from 1 to 8.";

/// What to say of one wrong answer.
pub struct Advice {
    /// The sentences under the board.
    pub checks: Vec<String>,
    pub fix: String,
    /// Sentences on where else the fault shows.
    pub extent: Vec<String>,
}

/// `alone` is the run in which `position` got its wrong answer.
pub fn on(position: Position, alone: &Run, pattern: &Pattern) -> Advice {
    if pattern.mixes_up_the_numbers() {
        let checks = checks_of_both(position);
        return Advice { checks, fix: WHICH_IS_WHICH.into(), extent: Vec::new() };
    }

    let fault = pattern.fault_of(position, alone.only_answer());
    let checks = checks(position, fault, pattern);
    let fix = fix(position, alone, fault, pattern);
    if !pattern.is_whole() {
        return Advice { checks, fix: fix.sentence, extent: Vec::new() };
    }

    // No loop's bounds make a piece block, so it is by chance if that shows only at the edges.
    let is_false_blocker = matches!(fault, Fault::FalseBlocker(_));
    let edges = if is_false_blocker { Vec::new() } else { pattern.edges_of(fault) };
    if !edges.is_empty() && !is_for_distance(position, fault, pattern) {
        let fix = "Check the bounds of your loops and comparisons.".into();
        return Advice { checks, fix, extent: vec![only_at(&edges)] };
    }

    let mut extent = Vec::from_iter(directions(fault, &fix, pattern));
    if !edges.is_empty() {
        extent.push(only_at(&edges));
    }
    Advice { checks, fix: fix.sentence, extent }
}

/// What to change.
struct Fix {
    sentence: String,
    /// The directions that the sentence names, if it names some and not others.
    ways: Vec<Direction>,
}

impl Fix {
    fn in_general(sentence: impl Into<String>) -> Self {
        Self { sentence: sentence.into(), ways: Vec::new() }
    }

    /// For a sentence that names the line of `way`.
    fn along(way: Direction, sentence: String) -> Self {
        Self { sentence, ways: vec![way, way.opposite()] }
    }

    fn names_exactly(&self, ways: &[Direction]) -> bool {
        self.ways.len() == ways.len() && ways.iter().all(|way| self.ways.contains(way))
    }
}

/// The sentences about the board that bear on the fault.
fn checks(position: Position, fault: Fault, pattern: &Pattern) -> Vec<String> {
    match fault {
        Fault::MissedCapture(piece) => vec![situation::check(position, piece)],
        Fault::FalseBlocker(_) if pattern.is_whole() => situation::checks(position),
        _ => checks_of_both(position),
    }
}

fn checks_of_both(position: Position) -> Vec<String> {
    PIECES.map(|piece| situation::check(position, piece)).into()
}

fn fix(position: Position, alone: &Run, fault: Fault, pattern: &Pattern) -> Fix {
    let sentence = match fault {
        Fault::NeitherOneNorTwo if alone.is_above_two() && pattern.loses_moves() => {
            "Give only the whole number 1 or 2. Two moves are always enough, and one move slides \
             any distance, also over squares that were seen before."
        }
        Fault::NeitherOneNorTwo if is_blocked(position, Piece::Rook) && alone.is_above_two() => {
            "Return 2 if the rook is blocked, since the bishop can step aside."
        }
        Fault::NeitherOneNorTwo => {
            "Give only the whole number 1 or 2. Two moves are always enough."
        }
        Fault::FalseCapture(Some(Piece::Rook)) => {
            "Let the rook capture only along its row or column: a == e or b == f."
        }
        Fault::FalseCapture(Some(Piece::Bishop)) => {
            "Let the bishop capture only along a diagonal: abs(c - e) == abs(d - f)."
        }
        Fault::FalseCapture(None) => {
            "Return 2 if neither a == e, nor b == f, nor abs(c - e) == abs(d - f)."
        }
        Fault::IgnoredBlocker(piece) => return fix_for_ignored_blocker(position, piece),
        Fault::MissedCapture(piece) => return fix_for_missed_capture(position, piece, pattern),
        Fault::FalseBlocker(piece) => &fix_for_false_blocker(position, piece, pattern),
    };
    Fix::in_general(sentence)
}

fn fix_for_ignored_blocker(position: Position, piece: Piece) -> Fix {
    let own = name(piece);
    let blocker = name(other(piece));
    let way = direction(position, piece);
    let line = way.line().name();

    let sentence =
        format!("Return 2 if the {blocker} stands between the {own} and the queen on a {line}.");
    // "A diagonal" may be either of the two.
    if piece == Piece::Rook { Fix::along(way, sentence) } else { Fix::in_general(sentence) }
}

fn fix_for_missed_capture(position: Position, piece: Piece, pattern: &Pattern) -> Fix {
    let own = name(piece);
    let way = direction(position, piece);
    let line = way.line().name();
    let test = way.test();

    if pattern.never_captures_going(way, piece) {
        let sentence = format!("Add the {own}'s capture {}, along the {line} {test}.", way.name());
        return Fix { sentence, ways: vec![way] };
    }
    if pattern.always_captures_next_door(way, piece) {
        let from = situation::square_of(position, piece);
        let to = position.queen();
        let sentence = format!("Let the {own} capture at any distance, as from {from} to {to}.");
        return Fix::in_general(sentence);
    }
    Fix::along(way, format!("Let the {own} capture along any clear {line} with {test}."))
}

/// Whether this capture is missed though it works from every square next to the queen.
fn is_for_distance(position: Position, fault: Fault, pattern: &Pattern) -> bool {
    let Fault::MissedCapture(piece) = fault else { return false };
    pattern.always_captures_next_door(direction(position, piece), piece)
}

fn fix_for_false_blocker(position: Position, piece: Piece, pattern: &Pattern) -> String {
    let own = name(piece);
    let blocker = name(other(piece));

    if !pattern.is_whole() {
        let way = direction(position, piece);
        let line = way.line().name();
        return format!("Return 1 if the {own}'s way along the {line} {} is clear.", way.test());
    }
    if !PIECES.into_iter().any(|piece| pattern.has(Fault::FalseBlocker(piece))) {
        return "Return 1 if either piece can capture, also when both can.".into();
    }

    match situation::place(position, piece) {
        Place::Behind | Place::Beyond => {
            format!("Let the {blocker} block only if it stands between the {own} and the queen.")
        }
        _ => format!("Let the {blocker} block only if it is on the {own}'s line to the queen."),
    }
}

/// A sentence, if the fault lies in some of its piece's directions only, and the fix has not said
/// which. Or if a blocker never counts.
fn directions(fault: Fault, fix: &Fix, pattern: &Pattern) -> Option<String> {
    let (Fault::IgnoredBlocker(piece) | Fault::MissedCapture(piece) | Fault::FalseBlocker(piece)) =
        fault
    else {
        return None;
    };
    let own = name(piece);

    let ways = pattern.directions_of(fault, piece);
    if (1..4).contains(&ways.len()) && !fix.names_exactly(&ways) {
        let ways = ways.iter().map(|way| way.name()).join(", ");
        return Some(format!("Only some directions have this fault: {own} {ways}."));
    }

    if fault == Fault::IgnoredBlocker(piece) && pattern.is_never_blocked(piece) {
        return Some(format!("Your answers never let the {} block the {own}.", name(other(piece))));
    }
    None
}

fn only_at(edges: &[Edge]) -> String {
    let names = edges.iter().map(|edge| match edge {
        Edge::Row(number) => format!("row {number}"),
        Edge::Column(number) => format!("column {number}"),
    });
    format!(
        "This fault shows only where a piece is on {}. Rows and columns run from 1 to 8.",
        names.format(" or ")
    )
}

pub struct TableRow {
    pub wrong: usize,
    pub total: usize,
    /// The last row may have all other situations together.
    pub situation: Option<Situation>,
}

/// The wrong positions by situation: that of the one that is `drawn`, and then the commonest.
pub fn table(pattern: &Pattern, answered: &Answered, drawn: Position) -> Vec<TableRow> {
    // If a piece only misses captures, it does not matter where the other piece stands.
    let other_matters = PIECES.map(|piece| {
        pattern.has(Fault::FalseBlocker(piece)) || !pattern.has(Fault::MissedCapture(piece))
    });
    let situation_of = |position| Situation::of(position, other_matters);

    let totals = answered.positions.iter().copied().counts_by(situation_of);
    let mut rows = Vec::new();
    for (situation, wrong) in answered.wrong.iter().counts_by(|&(at, _)| situation_of(at)) {
        rows.push(TableRow { wrong, total: totals[&situation], situation: Some(situation) });
    }

    let first = Some(situation_of(drawn));
    rows.sort_by_key(|row| (row.situation != first, Reverse(row.wrong), row.situation));
    if rows.len() > TABLE_ROWS {
        let others = rows.split_off(TABLE_ROWS - 1);
        rows.push(TableRow {
            wrong: others.iter().map(|row| row.wrong).sum(),
            total: others.iter().map(|row| row.total).sum(),
            situation: None,
        });
    }
    rows
}
