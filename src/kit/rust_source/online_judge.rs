//! The judges that a submission is cut for.

use crate::toolchain::crates;

/// With `count`, the program's input starts with the number of positions.
#[derive(Clone, Copy)]
pub enum OnlineJudge {
    LeetCode,
    AtCoder { count: bool },
    Plain { count: bool },
}

impl OnlineJudge {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::LeetCode => "LeetCode",
            Self::AtCoder { .. } => "AtCoder",
            Self::Plain { .. } => "the plain target",
        }
    }

    /// Those of its crates that the kit can build.
    pub(super) fn crates(self) -> &'static [&'static str] {
        match self {
            Self::LeetCode => &crates::ON_LEETCODE,
            Self::AtCoder { .. } => &crates::ON_ATCODER,
            Self::Plain { .. } => &[],
        }
    }

    /// What makes a whole program of a solution. For LeetCode, it stands for the rest of its file.
    pub(super) fn main(self) -> &'static str {
        match self {
            Self::LeetCode => asset!("export/leetcode.rs"),
            Self::AtCoder { count: false } => asset!("export/atcoder.rs"),
            Self::AtCoder { count: true } => asset!("export/atcoder-count.rs"),
            Self::Plain { count: false } => asset!("export/plain.rs"),
            Self::Plain { count: true } => asset!("export/plain-count.rs"),
        }
    }

    pub(super) fn takes_whole_program(self) -> bool {
        !matches!(self, Self::LeetCode)
    }

    /// Whether it has this crate, though the kit does not build it.
    pub(super) fn has_other_crate(self, name: &str) -> bool {
        matches!(self, Self::AtCoder { .. }) && crates::is_other_on_atcoder(name)
    }

    /// Whether this is a crate that the judge is known not to have.
    pub(super) fn lacks(self, name: &str) -> bool {
        let is_crate = crates::ALL.contains(&name) || crates::is_other_on_atcoder(name);
        is_crate && !self.crates().contains(&name) && !self.has_other_crate(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_judge_lacks_only_the_known_crates_that_it_does_not_have() {
        let lacking = |judge: OnlineJudge| {
            ["itertools", "proconio", "regex", "num", "cmp"].map(|name| judge.lacks(name))
        };
        assert_eq!(lacking(OnlineJudge::LeetCode), [false, true, false, true, false]);
        assert_eq!(lacking(OnlineJudge::AtCoder { count: false }), [false; 5]);
        assert_eq!(lacking(OnlineJudge::Plain { count: false }), [true, true, true, true, false]);
    }
}
