//! `queen-kit test`

mod checker;
mod comparing;
mod disturbance;
mod finding_cases;
mod patterns;
mod report;
mod slowness;
