//! A report's table of the wrong positions by situation, the commonest first.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use capture_the_queen::position::Position;
use itertools::Itertools;

use super::positions::POSITIONS;
use crate::board::situation::describe;
use crate::terminal::thousands;

/// It takes at most `room` rows, but always has a heading and the situation that is `drawn`.
pub fn table(wrong: &[Position], drawn: Position, room: usize) -> String {
    static TOTALS: LazyLock<HashMap<String, usize>> =
        LazyLock::new(|| POSITIONS.iter().copied().counts_by(describe));
    let (wrong, drawn) = (wrong.iter().copied().counts_by(describe), describe(drawn));
    let mut rows = wrong.iter().map(|(kind, &count)| (count, TOTALS[kind], &**kind)).collect_vec();
    let room = room.saturating_sub(1).max(1);
    rows.sort_by_key(|&(count, _, kind)| (kind != drawn, Reverse(count), kind));
    let others = rows.split_off(if rows.len() > room { (room - 1).max(1) } else { rows.len() });
    rows.sort_by_key(|&(count, _, kind)| (Reverse(count), kind));
    if !others.is_empty() && room > 1 {
        let count = others.iter().map(|(count, ..)| count).sum();
        rows.push((count, others.iter().map(|(_, total, _)| total).sum(), "other situations"));
    }
    let mut text = String::from("  wrong  out of  situation\n");
    for (count, total, kind) in rows {
        text += &format!("{:>7} {:>7}  {kind}\n", thousands(count), thousands(total));
    }
    text
}
