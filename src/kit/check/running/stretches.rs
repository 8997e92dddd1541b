//! Divides a run's positions among processes, in stretches that follow each other, and joins what
//! they did. So the engine sees one run, which ended where its first stretch to fail did.

use std::thread;

use capture_the_queen::position::Position;

use crate::check::run::Run;
use crate::judging::cores;

/// Each process pays for its runtime's start, and those beyond the cores gain nothing for it. On two
/// cores, a quick solution in Java takes 1.4 times as long in 8 processes as in 2, and twice as long
/// in 16.
const MAX_ON_FEW_CORES: usize = 8;

/// How many processes `--jobs` stands for.
pub fn count_for(jobs: usize) -> usize {
    jobs.min(cores().max(MAX_ON_FEW_CORES))
}

/// At most `count` stretches. None is empty, unless there are no positions.
pub fn divide(positions: &[Position], count: usize) -> Vec<&[Position]> {
    let count = count.min(positions.len()).max(1);
    let start_of = |index: usize| positions.len() * index / count;
    (0..count).map(|index| &positions[start_of(index)..start_of(index + 1)]).collect()
}

/// Calls `run` for all stretches at once, and joins their runs. When one fails, `stop` is called for
/// each later one. The earlier ones go on, since they may hold an earlier failure.
pub fn run_all<Error: Send>(
    count: usize,
    run: impl Fn(usize) -> Result<Run, Error> + Sync,
    stop: impl Fn(usize) + Sync,
) -> Result<Run, Error> {
    let run_or_stop_the_later = |index: usize| {
        let result = run(index);
        if !result.as_ref().is_ok_and(|run| run.failure.is_none()) {
            (index + 1..count).for_each(&stop);
        }
        result
    };

    let results: Vec<_> = thread::scope(|scope| {
        let spawn = |index| scope.spawn(move || run_or_stop_the_later(index));
        let threads: Vec<_> = (0..count).map(spawn).collect();
        threads.into_iter().map(|thread| thread.join().expect("no stretch panics")).collect()
    });
    join(results)
}

/// The answers in order, up to the first stretch that failed. What follows that does not count.
fn join<Error>(stretches: Vec<Result<Run, Error>>) -> Result<Run, Error> {
    let mut stretches = stretches.into_iter();
    let mut joined = stretches.next().expect("there is always a stretch")?;

    while joined.failure.is_none()
        && let Some(next) = stretches.next()
    {
        let next = next?;
        joined.answers.extend(next.answers);
        joined.lines += next.lines;
        joined.time = joined.time.max(next.time);

        // The whole ends as its last stretch does.
        joined.failure = next.failure;
        joined.time_needed = next.time_needed;
        joined.prints = next.prints;
    }
    Ok(joined)
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::time::Duration;

    use itertools::Itertools;

    use super::*;
    use crate::check::run::{Failure, POSITIONS};
    use crate::judging::Verdict;

    type Stretch = Result<Run, &'static str>;

    fn answered(answers: &[u8], seconds: u64) -> Stretch {
        let time = Duration::from_secs(seconds);
        Ok(Run { answers: answers.into(), lines: answers.len(), time, ..Run::default() })
    }

    fn crashed(answers: &[u8], stderr: &str) -> Stretch {
        let mut run = answered(answers, 1)?;
        run.failure = Some(Failure { verdict: Verdict::Re, cause: "made up".into() });
        run.prints.stderr = stderr.into();
        Ok(run)
    }

    #[test]
    fn the_stretches_follow_each_other_and_are_about_equal() {
        for (length, count) in [(POSITIONS.len(), 7), (10, 4), (3, 8), (1, 2), (0, 2)] {
            let stretches = divide(&POSITIONS[..length], count);
            assert_eq!(stretches.concat(), POSITIONS[..length]);
            assert_eq!(stretches.len(), count.min(length.max(1)));

            let (least, most) = stretches.iter().map(|it| it.len()).minmax().into_option().unwrap();
            assert!(most - least <= 1);
        }
    }

    #[test]
    fn the_answers_are_joined_in_order_and_the_time_is_the_longest() {
        let run = join(vec![answered(&[1, 2], 3), answered(&[2], 5), answered(&[1], 4)]).unwrap();
        assert_eq!((run.answers, run.lines), (vec![1, 2, 2, 1], 4));
        assert!(run.failure.is_none() && run.time.as_secs() == 5);
    }

    #[test]
    fn the_first_failure_ends_the_run() {
        let stretches = vec![answered(&[1], 1), crashed(&[2], "early"), crashed(&[1], "late")];
        let run = join(stretches).unwrap();
        assert_eq!((run.verdict(), &*run.prints.stderr), (Some(Verdict::Re), "early"));
        assert_eq!(run.answers, [1, 2]);
    }

    #[test]
    fn an_error_counts_only_if_no_failure_comes_before_it() {
        assert!(join(vec![crashed(&[], ""), Err("late")]).is_ok());
        assert_eq!(
            join(vec![answered(&[1], 1), Err("early"), crashed(&[], "")]).err(),
            Some("early")
        );
    }

    #[test]
    fn the_file_has_loaded_if_it_did_for_the_first_stretch() {
        let unloaded = || crashed(&[], "").map(|run| Run { never_loaded: true, ..run });
        assert!(join(vec![unloaded(), answered(&[1], 1)]).unwrap().never_loaded);
        assert!(!join(vec![answered(&[1], 1), unloaded()]).unwrap().never_loaded);
    }

    #[test]
    fn the_stretch_that_is_given_up_says_how_long_all_would_take() {
        let time_needed = Some(Duration::from_secs(900));
        let slow = crashed(&[2], "").map(|run| Run { time_needed, ..run });
        assert_eq!(join(vec![answered(&[1], 1), slow]).unwrap().time_needed, time_needed);
    }

    #[test]
    fn a_failure_stops_only_the_later_stretches() {
        let stopped = Mutex::new(Vec::new());
        let run = |index| if index == 1 { crashed(&[], "") } else { answered(&[1], 1) };

        let joined = run_all(4, run, |index| stopped.lock().unwrap().push(index)).unwrap();
        assert_eq!((joined.answers, stopped.into_inner().unwrap()), (vec![1], vec![2, 3]));
    }
}
