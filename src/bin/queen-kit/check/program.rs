//! `check -- COMMAND`: a whole program, on every position at once or on one at a time.

use std::ffi::OsString;
use std::io::{BufWriter, Write};

use anyhow::{Context, Result};
use capture_the_queen::position::Position;
use capture_the_queen::search::shortest_capture;
use itertools::Itertools;
use tempfile::NamedTempFile;

use super::report::Report;
use super::{POSITIONS, run_with_progress};
use crate::console::thousands;
use crate::embedded::named_positions;
use crate::run::{self, Input, Job, Limits, Outcome, Runner, Verdict};
use crate::text::with_newlines;

/// Output without what `test` forgives at its end, and with `\n` line ends.
fn tidy(output: &str) -> String {
    with_newlines(output).trim_end_matches([' ', '\t', '\n']).into()
}

pub fn check_each(runners: &[Runner], command: &[OsString], limits: Limits) -> Result<Report> {
    let named = named_positions().map(|(_, position)| position);
    let positions = named.chain(POSITIONS.iter().copied()).unique().collect_vec();
    let mut report = Report::compare([]);
    run::in_order(
        runners,
        &positions,
        |runner, &position| {
            let input = Input::Line(position.to_string());
            let outcome =
                runner.run(&Job { command: command.into(), input, limits, paced_lines: 0 })?;
            Ok((position, tidy(&runner.stdout_text(&outcome)?), outcome))
        },
        |(position, got, outcome), _| {
            if let Some((verdict, cause)) = outcome.ending.failure() {
                report.stop(verdict, cause, &outcome);
                report.blame(position, None);
            } else if got != shortest_capture(position).len().to_string() {
                let cause = "a wrong answer (with --batch, every position is tried)".into();
                report.stop(Verdict::Wa, cause, &outcome);
                report.blame(position, Some(&got).filter(|got| !got.is_empty()).map(|got| &**got));
            } else {
                report.checked += 1;
            }
            Ok(report.verdict == Verdict::Ac)
        },
    )?;
    Ok(report)
}

pub fn check_batch(runner: &Runner, command: &[OsString], limits: Limits) -> Result<Report> {
    let run = |positions: &[Position]| run_batch(runner, command, limits, positions);
    let outcome = run(&POSITIONS)?;
    let output = tidy(&runner.stdout_text(&outcome)?);
    let mut report = Report::compare(output.lines().map(|line| line.trim_end_matches([' ', '\t'])));
    let (answers, unanswered) = (output.lines().count(), &POSITIONS[report.checked..]);

    if let Some((verdict, mut cause)) = outcome.ending.failure() {
        let culprit = find_culprit(unanswered, run)?;
        if unanswered.is_empty() {
            cause += ", after a line for every position";
        } else if culprit.is_none() {
            cause += "; no position does that alone, so this is the first with no answer";
        }
        report.stop(verdict, cause, &outcome);
        if let Some(position) = culprit.or(unanswered.first().copied()) {
            report.blame(position, None);
        }
    } else if answers != POSITIONS.len() {
        let fault = if unanswered.is_empty() { "many" } else { "few" };
        let (answers, positions) = (thousands(answers), thousands(POSITIONS.len()));
        let cause =
            format!("too {fault} answers: {answers} for {positions} positions, a line each");
        report.stop(Verdict::Wa, cause, &outcome);
        report.failed += unanswered.len();
        report.checked += unanswered.len();
        if let Some(&position) = unanswered.first().filter(|_| report.counterexample.is_none()) {
            report.point_at(position, None);
        }
    }
    Ok(report)
}

fn run_batch(
    runner: &Runner,
    command: &[OsString],
    limits: Limits,
    positions: &[Position],
) -> Result<Outcome> {
    let file =
        NamedTempFile::with_prefix("queen-kit-").context("cannot create a temporary file")?;
    let mut writer = BufWriter::new(file.as_file());
    positions.iter().try_for_each(|position| writeln!(writer, "{position}"))?;
    writer.flush()?;
    let input = Input::File(file.path().into());
    let job = Job { command: command.into(), input, limits, paced_lines: positions.len() };
    run_with_progress(runner, &job, positions.len())
}

/// A program loses its buffered answers when it dies, so the first missing one need not be the
/// cause. This runs it on ever smaller slices, to find a position that brings it down alone.
fn find_culprit(
    positions: &[Position],
    run: impl Fn(&[Position]) -> Result<Outcome> + Copy,
) -> Result<Option<Position>> {
    // A failure may cost the whole time limit, and a success little: so many slices, few rounds.
    // The first position goes alone, as it is the cause whenever the program does not buffer.
    let (first, rest) = positions.split_at(positions.len().min(1));
    for slice in first.chunks(1).chain(rest.chunks(rest.len().div_ceil(16).max(1))) {
        if run(slice)?.ending.failure().is_some() {
            return if let [only] = slice { Ok(Some(*only)) } else { find_culprit(slice, run) };
        }
    }
    Ok(None)
}
