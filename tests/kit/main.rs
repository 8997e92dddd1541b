//! The tests that drive the real binaries. They are one program, so that they link once and
//! share the cores. They start in the order of their names, so a slow one should have an early name.

mod building;
mod catching;
mod check_advice;
mod check_blame;
mod check_calls;
mod check_languages;
mod check_leetcode;
mod check_marks;
mod check_messages;
mod check_mistakes;
mod check_program;
mod check_projects;
mod check_python2;
mod check_report;
#[cfg(unix)]
mod check_runtimes;
mod check_rust;
mod check_several;
#[cfg(unix)]
mod check_unset;
mod check_verdicts;
mod checker;
mod checkout;
mod common;
mod comparing;
mod confinement;
mod crates;
mod docs;
mod explain;
mod export;
mod export_file;
mod finding_cases;
#[cfg(unix)]
mod inherited;
mod layout;
mod limits;
mod package;
mod patterns;
#[cfg(target_os = "linux")]
mod precompiled;
mod queen;
mod runner;
#[cfg(unix)]
mod skipping;
mod slowness;
mod solution;
#[cfg(unix)]
mod stand_ins;
#[cfg(unix)]
mod terminal;
mod testcases;
#[cfg(unix)]
mod unix;
