//! The mistakes in `problems/3001-*/wrong/`, known by their answers. The tests hold each row to its
//! file, and to the editorial.

pub struct Mistake {
    /// The stem of its file.
    pub id: &'static str,
    pub name: &'static str,
    pub fix: &'static str,
    wrong: usize,
    /// The CRC-32 of its answers, a line each, in the order of a check.
    checksum: u32,
}

const MISTAKES: &[Mistake] = &[
    Mistake {
        id: "between-reversed",
        name: "The rook's \"between\" test has its sign reversed",
        fix: "Flip it: x lies between p and q when (x - p) * (x - q) is negative.",
        wrong: 5376,
        checksum: 0xa393_50f1,
    },
    Mistake {
        id: "bishops-other-diagonal",
        name: "A rook on the bishop's other diagonal counts as a blocker",
        fix: "Let the rook block only on the diagonal that leads to the queen.",
        wrong: 400,
        checksum: 0x2e13_2a36,
    },
    Mistake {
        id: "blocking-ignored",
        name: "Blocking is ignored",
        fix: "Before you return 1, test that the other white piece is not in between.",
        wrong: 2576,
        checksum: 0x05ea_b8cc,
    },
    Mistake {
        id: "integer-slopes-in-box",
        name: "Slopes are compared by integer division",
        fix: "Division rounds, so compare two slopes by cross-multiplying.",
        wrong: 224,
        checksum: 0x9c6e_97a1,
    },
    Mistake {
        id: "integer-slopes-in-rows",
        name: "Slopes are compared by integer division, and \"between\" by rows alone",
        fix: "Division rounds, so compare two slopes by cross-multiplying.",
        wrong: 604,
        checksum: 0x89ce_e8c0,
    },
    Mistake {
        id: "queen-in-the-middle",
        name: "Any line with the queen in the middle counts as a capture",
        fix: "Capture only along the rook's row or column, or the bishop's diagonal.",
        wrong: 512,
        checksum: 0x90f4_bacb,
    },
    Mistake {
        id: "queens-other-diagonal",
        name: "A rook on the queen's other diagonal counts as a blocker",
        fix: "Let the rook block only on the diagonal that the bishop is on too.",
        wrong: 400,
        checksum: 0xf4f2_66ec,
    },
];

/// The mistake that gives exactly these answers, of which so many are wrong.
pub fn behind(answers: &str, wrong: usize) -> Option<&'static Mistake> {
    let mut alike = MISTAKES.iter().filter(|mistake| mistake.wrong == wrong).peekable();
    alike.peek()?;
    let mut lines = String::with_capacity(answers.len() + 1);
    answers.lines().for_each(|line| lines.extend([line.trim_end_matches([' ', '\t']), "\n"]));
    let checksum = crc32fast::hash(lines.as_bytes());
    alike.find(|mistake| mistake.checksum == checksum)
}
