//! The mistakes in `problems/3001-*/wrong/`, known by their answers. The tests hold each row to its
//! file, and to the editorial.

pub struct Mistake {
    /// The stem of its file, which is what JSON has.
    pub id: &'static str,
    pub name: &'static str,
    pub fix: &'static str,
    /// The FNV-1a hash of its answers, in the order of a check.
    hash: u64,
}

const MISTAKES: &[Mistake] = &[
    Mistake {
        id: "between-reversed",
        name: "The rook's \"between\" test has its sign reversed",
        fix: "Flip it: x lies between p and q when (x - p) * (x - q) is negative.",
        hash: 0x3be2_2387_b092_da8b,
    },
    Mistake {
        id: "bishops-other-diagonal",
        name: "A rook on the bishop's other diagonal counts as a blocker",
        fix: "Let the rook block only on the diagonal that leads to the queen.",
        hash: 0x00f7_0bde_4a8f_02bd,
    },
    Mistake {
        id: "blocking-ignored",
        name: "Blocking is ignored",
        fix: "Before you return 1, test that the other white piece is not in between.",
        hash: 0x9951_3fbc_c136_7223,
    },
    Mistake {
        id: "integer-slopes-in-box",
        name: "Slopes are compared by integer division",
        fix: "Division rounds, so compare two slopes by cross-multiplying.",
        hash: 0x3a4d_58f3_9e50_9c47,
    },
    Mistake {
        id: "integer-slopes-in-rows",
        name: "Slopes are compared by integer division, and \"between\" by rows alone",
        fix: "Division rounds, so compare two slopes by cross-multiplying.",
        hash: 0xad00_fdad_730b_f211,
    },
    Mistake {
        id: "queen-in-the-middle",
        name: "Any line with the queen in the middle counts as a capture",
        fix: "Capture only along the rook's row or column, or the bishop's diagonal.",
        hash: 0xbf72_1125_1afb_5539,
    },
    Mistake {
        id: "queens-other-diagonal",
        name: "A rook on the queen's other diagonal counts as a blocker",
        fix: "Let the rook block only on the diagonal that the bishop is on too.",
        hash: 0x7fc5_9ba3_7d76_2c13,
    },
];

/// The mistake that gives exactly these answers.
pub fn behind(answers: &[u8]) -> Option<&'static Mistake> {
    let hash = fnv_1a(answers);
    MISTAKES.iter().find(|mistake| mistake.hash == hash)
}

fn fnv_1a(bytes: &[u8]) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;

    let mut hash = OFFSET_BASIS;
    for &byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    }
    hash
}
