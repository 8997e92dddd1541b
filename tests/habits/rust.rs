//! Dáma, 皇后
#![allow(dead_code)]

use itertools::Itertools;
use proconio::{input, marker::Chars};
use std::collections::HashMap;
use std::iter::FromIterator;

const SIZE: i32 = 8;

macro_rules! on_board {
    ($n:expr) => {
        (1..=SIZE).contains(&$n)
    };
}

#[derive(Clone, Copy, PartialEq)]
struct Point(i32, i32);

trait Slides {
    fn reaches(self, step: (i32, i32), other: Point, queen: Point) -> bool;
}

impl Slides for Point {
    fn reaches(self, (down, right): (i32, i32), other: Point, queen: Point) -> bool {
        let ray = (1..SIZE).map(|n| Point(self.0 + n * down, self.1 + n * right));
        ray.take_while(|&at| on_board!(at.0) && on_board!(at.1) && at != other)
            .any(|at| at == queen)
    }
}

impl Solution {
    pub fn min_moves_to_capture_the_queen(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
        // EVERY CALL
        let input = Vec::from_iter(vec![Point(a, b), Point(c, d), Point(e, f)]);
        let captures = Self::steps().iter().any(|&step| {
            let mover = (step.0 * step.1).abs() as usize;
            input[mover].reaches(step, input[1 - mover], input[2])
        });
        2 - captures as i32
    }
}

impl Solution {
    fn steps() -> Vec<(i32, i32)> {
        (0..9).filter(|&n| n != 4).map(|n| (n / 3 - 1, n % 3 - 1)).collect::<Vec<_>>()
    }

    fn read() -> Vec<i32> {
        input! { _name: Chars, numbers: [i32; 6] }
        numbers
    }
}

#[derive(Default)]
pub struct Solution {}

fn main() {
    let seen: HashMap<i32, usize> = Solution::read().into_iter().counts();
    println!("{seen:?}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn example() {
        assert_eq!(Solution::min_moves_to_capture_the_queen(1, 1, 8, 8, 2, 3), 2);
    }
}
