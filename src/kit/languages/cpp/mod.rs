//! C++.

use super::c_family::{self, Dialect};
use super::language::{Language, METHOD};

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "h"],
    comment: "//",
    starter: asset!("c/starter.cpp"),
    method: METHOD,
    signature: "class Solution { public: \
                int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f) };",
    has_class: true,
    tools: &["g++", "clang++"],
    version_flag: "--version",
    leetcode_versions: &[("clang", "19"), ("g++", "14")],
    install: "a C++ compiler (g++ 11 or clang++ 13, or later)",
    interpreter: None,
    files: c_family::FILES,
    build: |folder, tool, source| c_family::build(folder, tool, &DIALECT, source),
};

/// `gnu++2b` is C++23 in a spelling that older compilers know too.
const DIALECT: Dialect = Dialect {
    flags: &["-xc++", "-std=gnu++2b", "-Wreturn-type"],
    prelude: concat!(asset!("c/headers.hpp"), asset!("c/prelude.h")),
    is_cpp: true,
};
