//! The languages of `check FILE`.
//!
//! The scripts run under `sh` in a temporary folder that holds the driver, the user's code as
//! `queen_user.EXTENSION`, and `positions`, six bytes each. `$QUEEN_ORIGIN` is the user's folder.
//! A driver writes lines to descriptor 3, unbuffered: `ready` and then each answer, or `unfit` if
//! the function is missing. So prints cannot pass for answers, and a crash has an exact position.

use crate::embedded::problem_file;
use crate::export::cut;

pub struct Language {
    /// The first is the one that the user's code is saved under.
    pub extensions: &'static [&'static str],
    pub driver: (&'static str, &'static str),
    /// If this fails, the toolchain is at fault, and the user is told to `install` it.
    pub set_up: &'static str,
    pub install: &'static str,
    /// If this fails, the user's code is at fault.
    pub build: &'static str,
    pub run: &'static str,
    pub signature: &'static str,
}

macro_rules! driver {
    ($name:literal) => {
        ($name, problem_file!(concat!("drivers/", $name)))
    };
}

// C and C++ use -O1 because at -O2 GCC may delete a loop that never ends.
pub const LANGUAGES: [Language; 7] = [
    Language {
        extensions: &["rs"],
        driver: driver!("driver.rs"),
        set_up: "rustc --version",
        install: "Rust 1.85 or later (rustc)",
        build: "rustc --edition=2024 -C opt-level=2 --cap-lints=allow driver.rs",
        run: "./driver",
        signature: cut::SIGNATURE,
    },
    Language {
        extensions: &["py", "py3"],
        driver: driver!("driver.py"),
        set_up: "command -v python3",
        install: "Python 3.9 or later (python3)",
        build: "",
        run: "python3 -B driver.py",
        signature: "class Solution: def minMovesToCaptureTheQueen(self, a, b, c, d, e, f)",
    },
    Language {
        extensions: &["c"],
        driver: driver!("driver.c"),
        set_up: "gcc --version",
        install: "a C compiler (gcc)",
        build: r#"gcc -std=gnu11 -O1 -iquote "$QUEEN_ORIGIN" driver.c -Wl,--wrap=main -lm"#,
        run: "./a.out",
        signature: "int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f)",
    },
    Language {
        extensions: &["cpp", "cc", "cxx", "c++"],
        driver: driver!("driver.c"),
        set_up: "g++ -std=gnu++23 -E -x c++ /dev/null",
        install: "a C++ compiler (g++ 11 or later)",
        build: r#"g++ -std=gnu++23 -O1 -w -iquote "$QUEEN_ORIGIN" driver.c -Wl,--wrap=main"#,
        run: "./a.out",
        signature: "class Solution { public: \
                    int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f) };",
    },
    Language {
        extensions: &["java"],
        driver: driver!("QueenDriver.java"),
        set_up: "command -v java && javac -J-XX:-UsePerfData QueenDriver.java",
        install: "a JDK, version 11 or later (javac and java)",
        build: "java -XX:-UsePerfData -cp . QueenDriver compile",
        // A small nursery, so that garbage does not count against the memory limit.
        run: "java -XX:-UsePerfData -XX:+UseSerialGC -Xmn32m -XX:MaxRAMPercentage=90 \
              -XX:MaxJavaStackTraceDepth=20 -cp . QueenDriver",
        signature: "class Solution { \
                    public int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f) }",
    },
    Language {
        extensions: &["js", "cjs", "mjs"],
        driver: driver!("driver.cjs"),
        set_up: "command -v node",
        install: "Node.js 16 or later (node)",
        build: "",
        run: "node driver.cjs",
        signature: "var minMovesToCaptureTheQueen = function(a, b, c, d, e, f)",
    },
    Language {
        extensions: &["go"],
        driver: driver!("driver.go"),
        set_up: "go run driver.go",
        install: "Go 1.21 or later (go)",
        build: "go build -o driver driver.go queen_user.go",
        run: "./driver",
        signature: "func minMovesToCaptureTheQueen(a int, b int, c int, d int, e int, f int) int",
    },
];
