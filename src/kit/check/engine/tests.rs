//! The engine on runs that are made up. No process is started.

use std::cell::{Cell, RefCell};

use super::finding::{FirstWrong, Got};
use super::*;
use crate::check::run::expected;

/// Far enough in that a culprit cannot be found by luck.
const BAD: usize = 100_000;

/// What a made-up solution does with one position.
enum Response {
    Right,
    Wrong,
    NoLine,
    TwoLines,
    Fails(Verdict),
}

/// One call of a made-up solution.
struct Call {
    position: Position,
    /// The position is `POSITIONS[BAD]`.
    is_bad: bool,
    /// How many calls the process has had before it.
    earlier: usize,
}

fn run_of(request: Request<'_>, solution: &impl Fn(Call) -> Response) -> Run {
    let mut run = Run::default();
    for (earlier, &position) in request.positions.iter().enumerate() {
        match solution(Call { position, is_bad: position == POSITIONS[BAD], earlier }) {
            Response::Right => run.answers.push(expected(position)),
            Response::Wrong => run.answers.push(3 - expected(position)),
            Response::NoLine => {}
            Response::TwoLines => run.answers.extend([expected(position); 2]),
            Response::Fails(verdict) => {
                run.failure = Some(Failure { verdict, cause: "made up".into() });
                break;
            }
        }
    }

    run.lines = run.answers.len();
    run.answers.truncate(request.positions.len());
    run
}

fn check_with(solver: Solver, start: impl Fn(Request<'_>) -> Run) -> Result<Finding, NoVerdict> {
    Engine { start: &|request| Ok(start(request)), seconds: 2.0, solver }.check_all(Some(600.0))
}

fn check(solver: Solver, solution: impl Fn(Call) -> Response) -> Result<Finding, NoVerdict> {
    check_with(solver, |request| run_of(request, &solution))
}

fn why_not(result: Result<Finding, NoVerdict>) -> NoVerdict {
    result.err().expect("there is no finding")
}

fn blamed(finding: &Finding) -> Option<Position> {
    finding.culprit().map(|culprit| culprit.position)
}

#[test]
fn a_hang_is_confirmed_on_an_idle_machine() {
    let requests = RefCell::new(Vec::new());
    let hangs =
        |call: Call| if call.is_bad { Response::Fails(Verdict::Tle) } else { Response::Right };
    let finding = check_with(Solver::Method, |request| {
        requests.borrow_mut().push((request.positions.len(), request.has_machine_to_itself));
        run_of(request, &hangs)
    });

    let finding = finding.unwrap();
    assert_eq!((finding.verdict(), blamed(&finding)), (Verdict::Tle, Some(POSITIONS[BAD])));
    assert_eq!(finding.tally(), Tally { checked: BAD + 1, failed: 1 });
    assert_eq!(requests.take(), [(POSITIONS.len(), false), (1, true)]);
}

#[test]
fn a_crash_or_a_hang_is_found_though_a_buffer_has_lost_the_answers() {
    for verdict in [Verdict::Re, Verdict::Tle] {
        let fails =
            |call: Call| if call.is_bad { Response::Fails(verdict) } else { Response::Right };
        let finding = check_with(Solver::WholeProgram, |request| match run_of(request, &fails) {
            Run { failure: Some(failure), .. } => Run { failure: Some(failure), ..Run::default() },
            run => run,
        });

        let finding = finding.unwrap();
        assert_eq!((finding.verdict(), blamed(&finding)), (verdict, Some(POSITIONS[BAD])));
        assert!(matches!(finding.culprit().unwrap().got, Got::Nothing));
    }
}

fn fails_once(verdict: Verdict) -> Result<Finding, NoVerdict> {
    let has_failed = Cell::new(false);
    check(Solver::Method, |call| {
        if call.is_bad && !has_failed.replace(true) {
            Response::Fails(verdict)
        } else {
            Response::Right
        }
    })
}

#[test]
fn one_stall_is_forgiven() {
    assert!(matches!(fails_once(Verdict::Tle), Ok(Finding::RightOnAll)));
}

#[test]
fn a_crash_that_does_not_come_again_is_no_verdict() {
    let why = why_not(fails_once(Verdict::Re));
    assert!(matches!(why, NoVerdict::CrashedOnlyOnce { .. }));
    assert!(why.reason().contains("crashed once"));
}

#[test]
fn stalls_at_different_places_are_no_verdict() {
    let next_stall = Cell::new(10);
    let result = check(Solver::Method, |call| {
        if call.earlier < next_stall.get() {
            return Response::Right;
        }
        next_stall.set(2 * call.earlier);
        Response::Fails(Verdict::Tle)
    });

    assert!(matches!(why_not(result), NoVerdict::FailsNowAndThen(_)));
}

#[test]
fn state_between_calls_blames_no_position() {
    let wrong =
        check(
            Solver::Method,
            |call| if call.earlier < 7 { Response::Right } else { Response::Wrong },
        );
    let crashes = check(Solver::Method, |call| {
        if call.earlier < 7 { Response::Right } else { Response::Fails(Verdict::Re) }
    });

    for (finding, verdict) in [(wrong.unwrap(), Verdict::Wa), (crashes.unwrap(), Verdict::Re)] {
        assert_eq!((finding.verdict(), blamed(&finding)), (verdict, None));
        assert_eq!(finding.victim_of_state(), Some(POSITIONS[7]));
    }
}

#[test]
fn memory_that_piles_up_is_no_fault_and_hides_none() {
    let with_leak = |has_fault: bool| {
        check(Solver::Method, |call| match call.earlier {
            30_000.. => Response::Fails(Verdict::Mle),
            _ if has_fault && call.is_bad => Response::Wrong,
            _ => Response::Right,
        })
    };
    assert!(matches!(with_leak(false), Ok(Finding::RightOnAll)));

    let finding = with_leak(true).unwrap();
    assert_eq!(blamed(&finding), Some(POSITIONS[BAD]));
    assert_eq!(finding.tally(), Tally { checked: POSITIONS.len(), failed: 1 });
}

#[test]
fn a_skipped_line_is_traced_to_its_position() {
    let skips = |call: Call| if call.is_bad { Response::NoLine } else { Response::Right };
    let finding = check(Solver::WholeProgram, skips).unwrap();

    assert_eq!(blamed(&finding), Some(POSITIONS[BAD]));
    let Finding::WrongLines { lines, tally, .. } = finding else { panic!("another finding") };
    assert_eq!((lines, tally.failed), (LineFault::TooFew(POSITIONS.len() - 1), 1));
}

#[test]
fn so_is_an_added_line_and_a_skipped_one_that_a_later_line_makes_up_for() {
    let adds = |call: Call| if call.is_bad { Response::TwoLines } else { Response::Right };
    let makes_up = |call: Call| match call.earlier {
        _ if call.is_bad => Response::NoLine,
        200_000 => Response::TwoLines,
        _ => Response::Right,
    };

    for finding in [check(Solver::WholeProgram, adds), check(Solver::WholeProgram, makes_up)] {
        let finding = finding.unwrap();
        assert_eq!((finding.verdict(), blamed(&finding)), (Verdict::Wa, Some(POSITIONS[BAD])));
        assert_eq!(finding.tally().failed, 1);
    }
}

/// A run that is given up after ten seconds, with so many answers.
fn given_up(answers: usize, solution: impl Fn(Call) -> Response) -> Result<Finding, NoVerdict> {
    check_with(Solver::Method, |request| {
        if request.positions.len() < POSITIONS.len() && answers > 0 {
            return run_of(request, &solution);
        }
        let run = run_of(Request::new(&request.positions[..answers], 2.0), &solution);
        let time = Duration::from_secs(10);
        let time_needed = time * (request.positions.len() / answers.max(1)) as u32;
        Run { time, time_needed: Some(time_needed), ..run }
    })
}

#[test]
fn a_check_that_is_too_slow_has_a_verdict_only_if_an_answer_was_wrong() {
    let sixteenth = POSITIONS.len() / 16;
    let NoVerdict::TooSlowToFinish { right, time_needed } =
        why_not(given_up(sixteenth, |_| Response::Right))
    else {
        panic!("another reason")
    };
    assert_eq!((right, time_needed.as_secs()), (sixteenth, 160));
    assert!(why_not(given_up(0, |_| Response::Right)).reason().contains("answered no position"));

    let finding = given_up(sixteenth, |_| Response::Wrong).unwrap();
    assert_eq!(finding.tally(), Tally { checked: sixteenth, failed: sixteenth });
    assert!(matches!(
        finding,
        Finding::WrongAnswers { first: FirstWrong::WrongAlone { .. }, time_needed: Some(_), .. }
    ));
}

#[test]
fn a_crash_on_a_testcase_is_a_verdict_though_the_check_is_too_slow() {
    let crashes = |call: Call| match call.position.numbers() {
        [8, 8, 1, 2, 8, 1] => Response::Fails(Verdict::Re),
        _ => Response::Right,
    };
    let finding = given_up(100, crashes).unwrap();
    assert_eq!(finding.verdict(), Verdict::Re);
    assert_eq!(blamed(&finding).map(Position::numbers), Some([8, 8, 1, 2, 8, 1]));
}

#[test]
fn the_pace_of_many_short_processes_counts_too() {
    let leaks = |call: Call| {
        if call.earlier < 100 { Response::Right } else { Response::Fails(Verdict::Mle) }
    };
    let result = check_with(Solver::Method, |request| Run {
        time: Duration::from_secs(1),
        ..run_of(request, &leaks)
    });

    // The run that found the leak took a second, and then each share of 50 took one.
    assert!(matches!(why_not(result), NoVerdict::TooSlowToFinish { right: 500, .. }));
}
