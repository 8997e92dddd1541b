//! Calls a built solution on every position, and finds out what is to blame for a failure.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use capture_the_queen::position::Position;

use super::driver::{ANSWERS_PER_WRITE, Driver};
use super::positions::{POSITIONS, wrong_answers};
use super::{Failure, Finding, Prints, Report, Run};
use crate::judging::Verdict;

/// Some of `POSITIONS`, for one process.
type Share = Range<usize>;

/// Where a run failed, and a second opinion: the run of that position alone.
struct Suspect {
    failure: Failure,
    index: usize,
    alone: Run,
}

pub fn one(driver: &Driver<'_>, position: Position) -> Result<Report> {
    let run = driver.run_one(position)?;
    if driver.has_loaded() { Ok(Report::at(position, run)) } else { driver.not_loaded(run) }
}

/// One process takes every position, as on LeetCode, unless memory piles up.
pub fn all(driver: &Driver<'_>) -> Result<Report> {
    let mut answers = String::new();
    let mut share = 0..POSITIONS.len();
    while !share.is_empty() {
        let (run, suspect) = run_past_a_stall(driver, &share)?;
        if !driver.has_loaded() {
            return driver.not_loaded(run);
        }
        let Some(suspect) = suspect else {
            answers += &run.answers;
            share = share.end..POSITIONS.len().min(share.end + share.len());
            continue;
        };
        match smaller_share(&share, &suspect) {
            Some(smaller) => share = smaller,
            None => return report_stop(&share, run, suspect, wrong_answers(0, &answers).len()),
        }
    }
    let wrong = wrong_answers(0, &answers);
    let Some(&first) = wrong.first() else {
        return Ok(Report::new(Finding::RightOnAll, Prints::default()));
    };
    let finding = Finding::wrong_answers(&answers, &wrong);
    Ok(Report::blaming(finding, POSITIONS[first], alone(driver, first, false)?))
}

/// LeetCode makes far fewer calls than the kit. So memory that merely piles up is no fault, and
/// fresh processes take half as many positions as this one got through.
fn smaller_share(share: &Share, suspect: &Suspect) -> Option<Share> {
    let piles_up = suspect.failure.verdict == Verdict::Mle && suspect.alone.failure.is_none();
    let reached = match suspect.index - share.start {
        // With no answer written, it got no further than the first block.
        0 => share.len().min(ANSWERS_PER_WRITE),
        answered => answered,
    };
    (piles_up && share.len() > 1).then(|| share.start..share.start + reached.div_ceil(2))
}

/// A stall of the machine looks like a hang, but does not come twice in one place.
fn run_past_a_stall(driver: &Driver<'_>, share: &Share) -> Result<(Run, Option<Suspect>)> {
    let stalled_at = |suspect: &Option<Suspect>| {
        let Suspect { failure, index, alone } = suspect.as_ref()?;
        (failure.verdict == Verdict::Tle && alone.is_right_at(POSITIONS[*index])).then_some(*index)
    };
    let (run, suspect) = run_and_find_suspect(driver, share)?;
    let Some(first) = stalled_at(&suspect) else { return Ok((run, suspect)) };
    let (run, suspect) = run_and_find_suspect(driver, share)?;
    ensure!(
        stalled_at(&suspect).is_none_or(|second| second == first),
        "cannot tell: it is too slow only now and then"
    );
    Ok((run, suspect))
}

fn run_and_find_suspect(driver: &Driver<'_>, share: &Share) -> Result<(Run, Option<Suspect>)> {
    let mut first = driver.run(share.clone(), share.end)?;
    if let Some(suspect) = find_hang(driver, share, &mut first)? {
        return Ok((first, Some(suspect)));
    }
    let run = repeat_exactly(driver, share, first)?;
    let Some(failure) = run.failure.clone().filter(|_| driver.has_loaded()) else {
        return Ok((run, None));
    };
    let index = (share.start + run.answers.lines().count()).min(share.end - 1);
    let alone = alone(driver, index, run.is_slow())?;
    Ok((run, Some(Suspect { failure, index, alone })))
}

/// The short way for a plain hang: the first slow position of the block that was lost, if it is
/// over the limit by itself. Then `run` gets the answers before it.
fn find_hang(driver: &Driver<'_>, share: &Share, run: &mut Run) -> Result<Option<Suspect>> {
    let start = share.start + run.answers.lines().count();
    let block = start..share.end.min(start + ANSWERS_PER_WRITE);
    if !run.is_slow() || !driver.has_loaded() || block.is_empty() {
        return Ok(None);
    }
    let hasty = driver.run_impatiently(block.clone())?;
    let index = start + hasty.answers.lines().count();
    if !hasty.is_slow() || !driver.has_loaded() || index == block.end {
        return Ok(None);
    }
    let alone = driver.run_one_again(POSITIONS[index])?;
    let Some(failure) = alone.failure.clone().filter(|_| alone.is_slow() && driver.has_loaded())
    else {
        return Ok(None);
    };
    run.answers += &hasty.answers;
    Ok(Some(Suspect { failure, index, alone }))
}

/// Answers are written in blocks, and a failure loses the last. So the run is then repeated, with
/// each answer from that block on written at once, and timed on its own.
fn repeat_exactly(driver: &Driver<'_>, share: &Share, first: Run) -> Result<Run> {
    let Some(failure) = first.failure.as_ref().filter(|_| driver.compile_error().is_none()) else {
        return Ok(first);
    };
    let again = || driver.run(share.clone(), share.start + first.answers.lines().count());
    let second = if first.is_slow() { driver.folder.runner.alone(again)? } else { again()? };
    if failure.verdict == Verdict::Re && second.failure.is_none() {
        let (cause, stderr) = (&failure.cause, &first.prints.stderr.text);
        bail!("cannot tell: it crashed once ({cause}), but not when run again\n{stderr}");
    }
    Ok(second)
}

/// Runs one position by itself. If it `was_slow` among the others, this is its second run.
fn alone(driver: &Driver<'_>, index: usize, was_slow: bool) -> Result<Run> {
    let run = match was_slow {
        true => driver.run_one_again(POSITIONS[index])?,
        false => driver.run_one(POSITIONS[index])?,
    };
    let stderr = &run.prints.stderr.text;
    ensure!(driver.has_loaded(), "cannot tell: it loaded once, but not again\n{stderr}");
    Ok(run)
}

/// `wrong_before` counts the wrong answers of earlier shares.
fn report_stop(share: &Share, run: Run, suspect: Suspect, wrong_before: usize) -> Result<Report> {
    let Suspect { failure, index, alone } = suspect;
    let position = POSITIONS[index];
    ensure!(
        index > share.start || !alone.is_right_at(position),
        "cannot tell: it failed {position} alone ({}), and then got it right",
        failure.cause
    );
    let wrong_here = wrong_answers(share.start, &run.answers).into_iter().filter(|&at| at != index);
    let failed = wrong_before + wrong_here.count() + 1;
    let fails_alone = alone.failure.is_some();
    let report =
        Report::blaming(Finding::Stopped { failure, checked: index + 1, failed }, position, alone);
    Ok(if fails_alone { report } else { Report { prints: run.prints, ..report } })
}
