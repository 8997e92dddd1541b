//! `queen-kit check`

mod advice;
mod blame;
mod class;
mod compile_errors;
mod confinement;
mod jobs;
mod languages;
mod mistakes;
mod program;
mod projects;
mod report;
mod rows;
