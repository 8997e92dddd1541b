//! `check` on a folder or several files: in parallel, with a row for each in their order.

mod hand_ins;
mod roles;
pub mod rows;

use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::slice;

use anyhow::{Result, anyhow, ensure};

use crate::check::no_verdict::NoVerdict;
use crate::check::report::Report;
use crate::check::report::text::Invocation;
use crate::check::running::file::{self, Settings};
use crate::judging::{self, Status};
use crate::process::Runner;
use crate::terminal::{self, escape_path};
use crate::worklist::Worklist;
use hand_ins::HandIn;
use rows::{Format, Rows};

pub fn check(
    runners: &[Runner],
    paths: &[PathBuf],
    format: Format,
    settings: Settings,
    invocation: &Invocation,
) -> Result<Status> {
    let hand_ins = hand_ins::find(paths);
    let rows = Rows::start(format, &hand_ins, paths, invocation)?;

    let mut verdicts = Vec::new();
    let take = |_: &Runner, hand_in: &HandIn, result: Result<Report, NoVerdict>| {
        match &result {
            Ok(report) => verdicts.push(report.finding.verdict()),
            Err(error) if !hand_in.is_optional => terminal::note(&error.message(&hand_in.path)),
            Err(_) => {}
        }

        match rows.print(hand_in, &result) {
            Ok(()) => Continue(()),
            Err(error) => Break(error),
        }
    };
    let work = |runner: &Runner, hand_in: &HandIn| judge(runner, hand_in, settings);
    if let Some(error) = Worklist::new(&hand_ins).in_order(runners, work, take) {
        return Err(error);
    }

    let skipped = hand_ins.iter().filter(|hand_in| hand_in.is_optional).count();
    let not_judged = hand_ins.len() - verdicts.len() - skipped;
    if format == Format::Table {
        let end = if skipped > 0 { format!(", {skipped} skipped") } else { String::new() };
        terminal::print(&format!("\n{}{end}\n", judging::totals(&verdicts, not_judged)))?;
    }

    ensure!(skipped < hand_ins.len(), "{}: there is no solution in it", escape_path(&paths[0]));
    Ok(Status::of(&verdicts, not_judged))
}

fn judge(runner: &Runner, hand_in: &HandIn, settings: Settings) -> Result<Report, NoVerdict> {
    match &hand_in.skip_reason {
        Some(reason) => Err(NoVerdict::Other(anyhow!("{reason}"))),
        None => file::check(slice::from_ref(runner), &hand_in.path, settings),
    }
}
