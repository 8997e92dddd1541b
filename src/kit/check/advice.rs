//! What the pattern of wrong answers says.

use std::cmp::Reverse;

use itertools::Itertools;

use super::run::POSITIONS;
use crate::board::situation::describe;
use crate::terminal::thousands;

const TABLE_ROWS: usize = 3;

/// The wrong positions by situation. It has the commonest, and that of the position that is `drawn`.
pub fn table(checked: usize, wrong: &[usize], drawn: usize) -> String {
    let totals = POSITIONS[..checked].iter().copied().counts_by(describe);
    let counts = wrong.iter().counts_by(|&index| describe(POSITIONS[index]));
    let mut rows = counts.iter().map(|(kind, &count)| (count, totals[kind], &**kind)).collect_vec();
    let drawn = describe(POSITIONS[drawn]);
    rows.sort_by_key(|&(count, _, kind)| (kind != drawn, Reverse(count), kind));
    if rows.len() > TABLE_ROWS {
        let others = rows.split_off(TABLE_ROWS - 1);
        let count = others.iter().map(|(count, ..)| count).sum();
        rows.push((count, others.iter().map(|(_, total, _)| total).sum(), "other situations"));
    }
    let mut text = String::from("  wrong  out of  situation\n");
    for (count, total, kind) in rows {
        text += &format!("{:>7} {:>7}  {kind}\n", thousands(count), thousands(total));
    }
    text
}
