//! What the pattern of wrong answers says. It reads no code, so it is true of any that answers so.

use std::cmp::Reverse;

use capture_the_queen::position::{Position, Square};
use capture_the_queen::search::Piece;
use itertools::Itertools;

use super::run::{EXPECTED, POSITIONS};
use crate::board::situation::{self, PIECES, Place, direction, lined_up, name, other, place};
use crate::terminal::thousands;
use Fault::{FalseBlocker, FalseCapture, IgnoredBlocker, MissedCapture, NeitherOneNorTwo};

const TABLE_ROWS: usize = 3;
const PAIRS: usize = 2 * 64 * 64;

/// Why an answer is wrong. The piece is the one whose capture is in question.
#[derive(Clone, Copy, PartialEq)]
enum Fault {
    NeitherOneNorTwo,
    /// With the piece that captures from its square wherever the other stands, if one does.
    FalseCapture(Option<Piece>),
    IgnoredBlocker(Piece),
    /// It does not capture from its square, wherever the other piece stands.
    MissedCapture(Piece),
    /// It does if the other piece stands elsewhere, as far as the answers tell.
    FalseBlocker(Piece),
}

#[derive(Default)]
pub struct Pattern {
    /// For each `pair`: whether it ever gets a 2, and whether its piece ever captures.
    /// They are empty unless every position has an answer.
    gets_two: Vec<bool>,
    captures: Vec<bool>,
    faults: Vec<(Position, Fault)>,
}

/// A number for a piece, its square and the queen's.
fn pair(position: Position, piece: Piece) -> usize {
    let number = |at: Square| (8 * (at.row - 1) + at.column - 1) as usize;
    (piece as usize * 64 + number(situation::square_of(position, piece))) * 64
        + number(position.queen())
}

impl Pattern {
    pub fn new(answers: &[u8], wrong: &[usize]) -> Self {
        let mut pattern = Self::default();
        if answers.len() == POSITIONS.len() {
            let given = |wanted| (0..answers.len()).filter(move |&at| answers[at] == wanted);
            (pattern.gets_two, pattern.captures) = (vec![false; PAIRS], vec![false; PAIRS]);
            for (at, piece) in given(2).cartesian_product(PIECES) {
                pattern.gets_two[pair(POSITIONS[at], piece)] = true;
            }
            // A right 1 is a piece's own only if the other piece cannot have caused it.
            for position in given(1).filter(|&at| EXPECTED[at] == 1).map(|at| POSITIONS[at]) {
                if let (Some(piece), None) = lined_up(position) {
                    pattern.captures[pair(position, piece)] |=
                        pattern.gets_two[pair(position, other(piece))];
                }
            }
        }
        let with_fault = |&at: &usize| (POSITIONS[at], pattern.fault(POSITIONS[at], answers[at]));
        Self { faults: wrong.iter().map(with_fault).collect(), ..pattern }
    }

    fn fault(&self, position: Position, answer: u8) -> Fault {
        let never = |table: &[bool], piece| table.get(pair(position, piece)) == Some(&false);
        let (first, second) = lined_up(position);
        let missed = first.into_iter().chain(second).find(|&piece| never(&self.captures, piece));
        match (answer, first) {
            (1, None) => FalseCapture(
                PIECES.into_iter().filter(|&piece| never(&self.gets_two, piece)).exactly_one().ok(),
            ),
            (1, Some(piece)) => IgnoredBlocker(piece),
            (2, Some(piece)) => missed.map_or(FalseBlocker(piece), MissedCapture),
            _ => NeitherOneNorTwo,
        }
    }

    /// The positions with this fault in which one piece alone is lined up.
    fn with(&self, fault: Fault) -> impl Iterator<Item = Position> {
        let found = self.faults.iter().filter(move |(_, own)| *own == fault);
        found.map(|&(position, _)| position).filter(|&position| lined_up(position).1.is_none())
    }

    fn has(&self, fault: Fault) -> bool {
        self.with(fault).next().is_some()
    }

    /// The sentences under the board of a wrong answer, and the notes. The first note is the fix.
    pub fn explain(&self, position: Position, answer: u8) -> (Vec<String>, Vec<String>) {
        let (fault, is_whole) = (self.fault(position, answer), !self.captures.is_empty());
        let mut checks = situation::checks(position);
        match fault {
            MissedCapture(piece) => checks = vec![checks.remove(piece as usize)],
            FalseBlocker(_) if is_whole => {}
            _ => checks.truncate(2),
        }
        let fix = format!("Fix: {}.", self.fix(position, fault));
        (checks, [fix].into_iter().chain(self.extent(fault).filter(|_| is_whole)).collect())
    }

    fn fix(&self, position: Position, fault: Fault) -> String {
        String::from(match fault {
            NeitherOneNorTwo => "Give only the whole number 1 or 2. Two moves are always enough",
            FalseCapture(Some(Piece::Rook)) => {
                "Let the rook capture only along its row or column: a == e or b == f"
            }
            FalseCapture(Some(Piece::Bishop)) => {
                "Let the bishop capture only along a diagonal: abs(c - e) == abs(d - f)"
            }
            FalseCapture(None) => {
                "Return 2 if neither a == e, nor b == f, nor abs(c - e) == abs(d - f)"
            }
            IgnoredBlocker(piece) | MissedCapture(piece) | FalseBlocker(piece) => {
                return self.fix_line(position, fault, piece);
            }
        })
    }

    /// For a fault on the line that `piece` shares with the queen.
    fn fix_line(&self, position: Position, fault: Fault, piece: Piece) -> String {
        let (own, blocker) = (name(piece), name(other(piece)));
        let (way, line) = direction(position, piece);
        let captures_that_way =
            |&at: &Position| self.captures[pair(at, piece)] && direction(at, piece).0 == way;
        let (from, to) = (situation::square_of(position, piece), position.queen());
        match (fault, place(position, piece)) {
            (IgnoredBlocker(_), _) => {
                let line = line.split(' ').nth(1).unwrap_or(line);
                format!(
                    "Return 2 if the {blocker} stands between the {own} and the queen on a {line}"
                )
            }
            _ if self.captures.is_empty() => {
                format!("Return 1 if the {own}'s way along {line} is clear")
            }
            (MissedCapture(_), _) if POSITIONS.iter().any(captures_that_way) => {
                format!("Let the {own} capture at any distance, as from {from} to {to}")
            }
            (MissedCapture(_), _) => format!("Add the {own}'s capture {way}, along {line}"),
            _ if !PIECES.into_iter().any(|piece| self.has(FalseBlocker(piece))) => {
                "Return 1 if either piece can capture, also when both can".into()
            }
            (_, Place::Behind | Place::Beyond) => {
                format!("Let the {blocker} block only if it stands between the {own} and the queen")
            }
            _ => format!("Let the {blocker} block only if it is on the {own}'s line to the queen"),
        }
    }

    /// A sentence, if this kind of fault lies in some directions only, or a blocker never counts.
    fn extent(&self, fault: Fault) -> Option<String> {
        let kind = match fault {
            IgnoredBlocker(_) => IgnoredBlocker,
            MissedCapture(_) => MissedCapture,
            FalseBlocker(_) => FalseBlocker,
            _ => return None,
        };
        let ways = PIECES.map(|piece| {
            (piece, self.with(kind(piece)).map(|at| direction(at, piece).0).unique().collect_vec())
        });
        if ways.iter().any(|(_, ways)| (1..4).contains(&ways.len())) {
            let list = |(piece, ways): &(_, Vec<_>)| match ways.len() {
                4 => format!("{} all four", name(*piece)),
                _ => format!("{} {}", name(*piece), ways.join(", ")),
            };
            let mut lists = ways.iter().filter(|(_, ways)| !ways.is_empty()).map(list);
            return Some(format!("Only some directions have this fault: {}.", lists.join("; ")));
        }
        let IgnoredBlocker(piece) = fault else { return None };
        let is_blocked = |&&at: &&Position| {
            lined_up(at) == (Some(piece), None) && place(at, piece) == Place::Between
        };
        let is_always = POSITIONS.iter().filter(is_blocked).count() == self.with(fault).count();
        let (own, blocker) = (name(piece), name(other(piece)));
        is_always.then(|| format!("Your answers never let the {blocker} block the {own}."))
    }

    /// The wrong positions by situation: that of the one that is `drawn`, and then the commonest.
    pub fn table(&self, checked: usize, drawn: Position) -> String {
        let is_missed = |piece| self.has(MissedCapture(piece));
        let other_matters = PIECES.map(|own| self.has(FalseBlocker(own)) || !is_missed(own));
        let kind = |position| situation::Situation::of(position, other_matters);
        let totals = POSITIONS[..checked].iter().copied().counts_by(kind);
        let counts = self.faults.iter().counts_by(|&(position, _)| kind(position));
        let rows = counts.into_iter().map(|(kind, count)| (count, totals[&kind], kind.describe()));
        let mut rows = rows.collect_vec();
        let drawn = kind(drawn).describe();
        rows.sort_by_key(|(count, _, words)| (*words != drawn, Reverse(*count), words.clone()));
        if rows.len() > TABLE_ROWS {
            let others = rows.split_off(TABLE_ROWS - 1);
            let count = others.iter().map(|(count, ..)| count).sum();
            let total = others.iter().map(|(_, total, _)| total).sum();
            rows.push((count, total, "other situations".into()));
        }
        let row = |(count, total, words)| {
            format!("{:>7} {:>7}  {words}\n", thousands(count), thousands(total))
        };
        format!("  wrong  out of  situation\n{}", rows.into_iter().map(row).join(""))
    }
}
