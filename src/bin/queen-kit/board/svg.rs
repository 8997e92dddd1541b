//! The explanation as a picture. It brings its own background, to suit light and dark pages.

use capture_the_queen::position::{Position, Square};
use capture_the_queen::search::shortest_capture;
use itertools::Itertools;

use super::{prose, situation};

const SQUARE: i32 = 40;
const INK: &str = "#26221c";
const ARROW: &str = "#14683c";

pub fn draw(position: Position) -> String {
    let moves = shortest_capture(position);
    let mut board = Vec::new();
    for number in 1..=8 {
        for (row, column) in [(0, number), (number, 0)] {
            board.push(label(centre(Square { row, column }), 13, INK, number));
        }
    }
    let mut badges = Vec::new();
    for (number, step) in (1..).zip(&moves) {
        let ((x1, y1), (x, y)) = (centre(step.from), centre(step.to));
        let length = (x - x1).hypot(y - y1);
        let short_of_the_end =
            |gap: f64| (x - (x - x1) * gap / length, y - (y - y1) * gap / length);
        let is_capture = step.to == position.queen();
        let (x2, y2) = short_of_the_end(if is_capture { 20.0 } else { 16.0 });
        board.push(format!(
            r#"<path d="M{x1} {y1}L{x2:.0} {y2:.0}" stroke="{ARROW}" stroke-width="4" marker-end="url(#head)"/>"#
        ));
        let corner = if is_capture { 12.0 } else { 0.0 };
        badges.push(disc((x + corner, y - corner), 8, ARROW, "#fff", number));
    }
    board.push(disc(centre(position.rook()), 14, "#fff", INK, 'R'));
    board.push(disc(centre(position.bishop()), 14, "#fff", INK, 'B'));
    board.push(disc(centre(position.queen()), 14, INK, "#fff", 'Q'));
    board.append(&mut badges);

    let facts = prose::facts(position, &moves).into_iter().map(|line| (20, line));
    let lines = facts.chain(prose::moves(position, &moves).into_iter().map(|line| (32, line)));
    let mut prose = (388..)
        .step_by(23)
        .zip(lines)
        .map(|(y, (x, line))| format!(r#"<text x="{x}" y="{y}">{line}</text>"#));
    include_str!("board.svg")
        .replace("TITLE", &format!("{position}: {}", situation::describe(position)))
        .replace("BOARD", &board.join("\n"))
        .replace("PROSE", &prose.join("\n"))
}

fn centre(square: Square) -> (f64, f64) {
    let middle = |coordinate: i32| f64::from(coordinate * SQUARE - SQUARE / 2);
    (middle(square.column), middle(square.row))
}

fn label((x, y): (f64, f64), size: i32, colour: &str, text: impl ToString) -> String {
    let (y, text) = (y + f64::from(size) * 0.35, text.to_string());
    format!(
        r#"<text x="{x}" y="{y:.0}" font-size="{size}" font-weight="bold" fill="{colour}">{text}</text>"#
    )
}

fn disc((x, y): (f64, f64), radius: i32, fill: &str, colour: &str, text: impl ToString) -> String {
    let label = label((x, y), radius + 3, colour, text);
    format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}"/>{label}"#)
}
