//! Calls a built solution on every position, and finds out what is to blame for a failure.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::driver::{ANSWERS_PER_WRITE, Driver, Run};
use super::finding::{Failure, Finding, Prints, Report, Trial};
use super::positions::{POSITIONS, wrong_answers};
use crate::verdict::Verdict;

pub enum Called {
    Judged(Report),
    /// This run ended before the first call.
    NotLoaded(Run),
}

pub fn one(driver: &Driver<'_>, position: Position) -> Result<Called> {
    let run = driver.run_alone(position)?;
    Ok(if run.has_loaded {
        Called::Judged(run.into_trial(position).into_report())
    } else {
        Called::NotLoaded(run)
    })
}

/// One process takes every position, as on LeetCode. But LeetCode makes far fewer calls, so if
/// memory merely piles up, fresh processes take a share each.
pub fn all(driver: &Driver<'_>) -> Result<Called> {
    let mut wrong = Vec::new();
    let mut start = 0;
    let mut share = POSITIONS.len();
    let mut stalled_at = None;
    while start < POSITIONS.len() {
        let indices = start..POSITIONS.len().min(start + share);
        let run = run_exactly(driver, indices.clone())?;
        if !run.has_loaded {
            return Ok(Called::NotLoaded(run));
        }
        let wrong_here =
            wrong_answers(start, &run.answers.lines().take(run.answered).collect_vec());
        let Some(failure) = run.failure else {
            wrong.extend(wrong_here);
            start = indices.end;
            continue;
        };
        let index = (start + run.answered).min(indices.end - 1);
        let trial = alone(driver, POSITIONS[index])?;
        if failure.verdict == Verdict::Mle && trial.failure.is_none() && indices.len() > 1 {
            // With no answer written, it got no further than the first block.
            let reached =
                if index > start { index - start } else { indices.len().min(ANSWERS_PER_WRITE) };
            share = reached.div_ceil(2);
            continue;
        }
        // A stall of the machine looks like a hang, but does not come twice in one place.
        if failure.may_be_stall() && trial.is_right() && stalled_at != Some(index) {
            ensure!(stalled_at.is_none(), "cannot tell: it is too slow only now and then");
            stalled_at = Some(index);
            continue;
        }
        ensure!(
            index > start || !trial.is_right(),
            "cannot tell: it failed {} alone ({}), and then got it right",
            trial.position,
            failure.cause
        );
        let failed = wrong.len() + wrong_here.iter().filter(|&&at| at != index).count() + 1;
        let fails_alone = trial.failure.is_some();
        let (blame, printed_alone) = trial.into_blame();
        let prints = if fails_alone { printed_alone } else { run.prints };
        let finding = Finding::Stopped { failure, checked: index + 1, failed, blame };
        return Ok(Called::Judged(Report::new(finding, prints)));
    }
    let Some(&first) = wrong.first() else {
        return Ok(Called::Judged(Report::new(Finding::RightOnAll, Prints::default())));
    };
    let (blame, prints) = alone(driver, POSITIONS[first])?.into_blame();
    let wrong = wrong.into_iter().map(|index| POSITIONS[index]).collect();
    Ok(Called::Judged(Report::new(Finding::WrongAnswers { wrong, blame }, prints)))
}

/// Answers are written in blocks, and a failure loses the last. So the run is then repeated, with
/// each answer from that block on written at once, and timed on its own.
fn run_exactly(driver: &Driver<'_>, indices: Range<usize>) -> Result<Run> {
    let first = driver.run(indices.clone(), indices.end)?;
    let Some(Failure { verdict, cause }) = first.failure.as_ref().filter(|_| first.unfit.is_none())
    else {
        return Ok(first);
    };
    let second = driver.run(indices.clone(), indices.start + first.answered)?;
    if *verdict == Verdict::Re && second.failure.is_none() {
        bail!(
            "cannot tell: it crashed once ({cause}), but not when run again\n{}",
            first.prints.stderr
        );
    }
    Ok(second)
}

fn alone(driver: &Driver<'_>, position: Position) -> Result<Trial> {
    let run = driver.run_alone(position)?;
    ensure!(run.has_loaded, "cannot tell: it loaded once, but not again\n{}", run.prints.stderr);
    Ok(run.into_trial(position))
}
