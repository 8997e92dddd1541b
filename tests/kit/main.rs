//! The tests that drive the real binaries. They are one program, so that they link once and
//! share the cores. They start in the order of their names, so a slow one should have an early name.

mod building;
mod catching;
mod check;
mod checkout;
mod common;
mod crates;
mod docs;
mod explain;
mod export;
mod layout;
mod process;
mod queen;
mod runner;
#[cfg(unix)]
mod skipping;
#[cfg(unix)]
mod terminal;
mod testcases;
