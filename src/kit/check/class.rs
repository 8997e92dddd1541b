//! `check` on a folder or several files: in parallel, with a row for each in their order.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::file::{self, Settings};
use super::hand_ins::{self, HandIn};
use super::report::Report;
use super::rows::{Format, Rows};
use crate::judging::{self, Status};
use crate::process::Runner;
use crate::terminal::{self, escape_path};
use crate::worklist::Worklist;

/// `to_text` gives the report that a file would get alone.
pub fn check(
    runners: &[Runner],
    paths: &[PathBuf],
    format: Format,
    settings: Settings,
    to_text: impl Fn(&Report, &Path) -> String + Sync,
) -> Result<Status> {
    let hand_ins = hand_ins::find(paths);
    let rows = Rows::start(format, &hand_ins, paths)?;
    let check = |runner: &Runner, HandIn { path, skip_reason, .. }: &HandIn| match skip_reason {
        Some(reason) => bail!("{}: {reason}", escape_path(path)),
        None => file::check(runner, path, settings),
    };
    let mut verdicts = Vec::new();
    let take = |hand_in: &HandIn, result: Result<Report>| {
        match &result {
            Ok(report) => verdicts.push(report.verdict),
            Err(error) if !hand_in.is_optional => terminal::error(&format!("{error:#}")),
            Err(_) => {}
        }
        rows.print(hand_in, result, &to_text).map_or_else(Break, Continue)
    };
    Worklist::new(&hand_ins).in_order(runners, check, take).map_or(Ok(()), Err)?;

    let skipped = hand_ins.iter().filter(|hand_in| hand_in.is_optional).count();
    let not_judged = hand_ins.len() - verdicts.len() - skipped;
    if format == Format::Table {
        let end = if skipped > 0 { format!(", {skipped} skipped") } else { String::new() };
        terminal::print(&format!("\n{}{end}\n", judging::totals(&verdicts, not_judged)))?;
    }
    ensure!(skipped < hand_ins.len(), "{}: there is no solution in it", escape_path(&paths[0]));
    Ok(Status::of(&verdicts, not_judged))
}
