//! Where tools run and keep their files, and how the kit runs rustc and Cargo.

pub mod build_folder;
pub mod cache;
pub mod crates;
pub mod rustc;
