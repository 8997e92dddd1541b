//! C.

use super::c_family::{self, Dialect};
use super::language::{Language, METHOD};

pub const C: Language = Language {
    extensions: &["c"],
    comment: "//",
    starter: asset!("c/starter.c"),
    method: METHOD,
    signature: "int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f)",
    has_class: false,
    tools: &["gcc", "clang"],
    version_flag: "--version",
    // LeetCode has no clang for C. Its clang for C++ is of the same age as its gcc.
    leetcode_versions: &[("clang", "19"), ("gcc", "14")],
    install: "a C compiler (gcc or clang)",
    interpreter: None,
    files: c_family::FILES,
    build: |folder, tool, source| c_family::build(folder, tool, &DIALECT, source),
};

/// LeetCode's gcc 14 makes errors of these three.
const DIALECT: Dialect = Dialect {
    flags: &[
        "-xc",
        "-std=gnu11",
        "-Werror=implicit-function-declaration",
        "-Werror=int-conversion",
        "-Werror=incompatible-pointer-types",
    ],
    prelude: asset!("c/prelude.h"),
    is_cpp: false,
};
