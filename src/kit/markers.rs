//! The comments between which an editor's LeetCode plug-in submits. The rest of such a file never
//! reaches LeetCode, so the kit leaves it out too.

use std::ops::Range;

use anyhow::{Result, bail};
use itertools::Itertools;

struct Markers {
    starts: &'static [&'static str],
    end: &'static str,
}

const PLUG_INS: [Markers; 2] = [
    // VS Code and Vim.
    Markers { starts: &["@lc code=start", "@lc code=begin"], end: "@lc code=end" },
    // JetBrains.
    Markers { starts: &["leetcode submit region begin"], end: "leetcode submit region end" },
];

/// What a solution file submits.
pub struct Submitted<'a> {
    /// Blank lines stand for those above the markers, so that each line keeps its number.
    pub text: String,
    /// The indices of the lines between the markers, if there are markers.
    pub marked: Option<Range<usize>>,
    pub left_out: Vec<&'a str>,
}

pub fn submitted_by(whole: &str) -> Result<Submitted<'_>> {
    let lines = whole.lines().collect_vec();
    let Some(marked) = marked_lines(&lines)? else {
        return Ok(Submitted { text: whole.into(), marked: None, left_out: Vec::new() });
    };

    let text = "\n".repeat(marked.start) + &lines[marked.clone()].join("\n") + "\n";
    let left_out = [&lines[..marked.start], &lines[marked.end..]].concat();
    Ok(Submitted { text, marked: Some(marked), left_out })
}

fn marked_lines(lines: &[&str]) -> Result<Option<Range<usize>>> {
    for markers in PLUG_INS {
        let starts = find(lines, markers.starts);
        let ends = find(lines, &[markers.end]);
        if starts.is_empty() || ends.is_empty() {
            continue;
        }

        if starts.len() > 1 || ends.len() > 1 || ends[0] < starts[0] {
            bail!(
                "expected one `{}` line, and one `{}` line below it",
                markers.starts[0],
                markers.end
            );
        }
        return Ok(Some(starts[0] + 1..ends[0]));
    }
    Ok(None)
}

/// The indices of the lines that have one of these markers.
fn find(lines: &[&str], markers: &[&str]) -> Vec<usize> {
    let is_marker = |line: &&str| {
        let comment = line.trim_start_matches([' ', '\t', '/', '*', '#']);
        markers.iter().any(|marker| comment.starts_with(marker))
    };
    lines.iter().positions(is_marker).collect()
}
