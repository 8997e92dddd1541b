//! `queen-kit test`: runs a program on testcase files. It knows nothing of chess.

mod checker;
mod compare;
mod difference;
mod judge;
mod judged;
mod pairing;
mod report;
mod spoil;

use std::env;
use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};

use crate::judging::{Jobs, LimitOptions, Status, Verdict};
use crate::process::Runner;
use crate::worklist::Worklist;
use crate::{built_in, terminal};
use checker::Checker;
use compare::Rule;
use judge::Judge;
use judged::{Judged, Judgement, NotJudged};
use pairing::{Case, Found, guess, patterns};
use report::{Results, Style};

const DEFAULT_PATH: &str = "testcases";
const NO_PATH: &str = "there is no folder named testcases here, so give a PATH: \
                       a folder of testcases, or an input file";

/// Run a program on testcase files, and print a verdict for each
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queen-kit test\n  queen-kit test cases/ -- python3 main.py")]
pub struct TestArguments {
    /// Folders or input files [default: $QUEEN_TESTCASES, or testcases]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// In place of a PATH: the inputs, with {} for a case's name, as in "in/{}.txt"
    #[arg(long, value_name = "PATTERN", requires = "answer")]
    input: Option<String>,
    /// Their answers, as in "ref/{}.txt"
    #[arg(long, value_name = "PATTERN", requires = "input")]
    answer: Option<String>,
    /// The program and its arguments, run without a shell [default: the kit's own solution]
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    jobs: Jobs,
    /// Compare bytes, forgiving nothing
    #[arg(long, conflicts_with_all = ["tokens", "tolerance", "checker"])]
    exact: bool,
    /// Compare words, ignoring white space and letter case
    #[arg(long)]
    tokens: bool,
    /// As --tokens, and take a number within E of the answer, absolutely or relatively
    #[arg(long, value_name = "E", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Let a testlib-style checker decide: a program, or a command in quotes. It gets INPUT OUTPUT ANSWER
    #[arg(long, value_name = "CHECKER", conflicts_with_all = ["tokens", "tolerance"])]
    checker: Option<OsString>,
    /// Do not test the checker on wrong outputs and on the answer file, which may be only a hint
    #[arg(long, requires = "checker")]
    trust_checker: bool,
    /// Print only JSON on stdout
    #[arg(long)]
    json: bool,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Ok(number),
        _ => Err("expected a number that is not negative, such as 1e-6"),
    }
}

pub fn run(arguments: TestArguments) -> Result<Status> {
    ensure!(
        arguments.input.is_none() || arguments.paths.is_empty(),
        "--input and --answer take the place of a PATH, so put its folder in them. \
         A command goes after --"
    );

    let runners = Runner::start(arguments.jobs.count())?;
    if arguments.tolerance.is_some_and(|tolerance| tolerance >= 1.0) {
        terminal::note("that --tolerance passes almost any number. A small one is written 1e-6");
    }

    let found = arguments.find_cases()?;
    let total = found.cases.len() + found.refused();
    let Found { cases, errors, left_out, .. } = found;
    let judge = arguments.judge_for(&cases)?;

    let mut results = Results::new(arguments.style(), total, errors);
    match judge_all(&runners, &judge, &cases, &mut results)? {
        Some(reason_to_stop) => results.add_error(&reason_to_stop),
        // One case's run may have written to the files of a case that was judged before it.
        None => {
            if let Err(error) = cases.iter().try_for_each(judge::ensure_unchanged) {
                results.add_error(&error);
            }
        }
    }

    if let Some(list) = terminal::list_files("in no testcase, so not judged", &left_out) {
        terminal::note(&list);
    }
    results.finish()
}

impl TestArguments {
    fn find_cases(&self) -> Result<Found> {
        if let (Some(input), Some(answer)) = (&self.input, &self.answer) {
            return patterns::find(input, answer);
        }

        let chosen = env::var_os("QUEEN_TESTCASES");
        if self.paths.is_empty() && chosen.is_none() && !Path::new(DEFAULT_PATH).exists() {
            let mut nothing = Found::default();
            nothing.errors.push(NO_PATH.into());
            return Ok(nothing);
        }

        let default = [chosen.unwrap_or(DEFAULT_PATH.into()).into()];
        let paths = if self.paths.is_empty() { &default[..] } else { &self.paths };
        let mut found = guess::find(paths);

        // The kit's own solution must not pass in place of the user's program.
        if self.command.is_empty() && found.may_name_a_program {
            found.cases.clear();
            if paths.len() > 1 {
                let error = "nothing was run. To judge a program, put its command after --";
                found.errors.push(error.into());
            }
        }
        Ok(found)
    }

    fn judge_for(&self, cases: &[Case]) -> Result<Judge> {
        let runs_own_solution = self.command.is_empty() && !cases.is_empty();
        let command =
            if runs_own_solution { built_in::default_program()? } else { self.command.clone() };

        let checker = match &self.checker {
            Some(given) => Some(Checker::new(given, self.trust_checker)?),
            None => None,
        };

        Ok(Judge {
            command,
            limits: self.limits.for_job(),
            rule: self.rule(),
            checker,
            always_shows_stderr: cases.len() == 1,
            has_ended_in_time: false.into(),
            has_confirmed_tle: false.into(),
        })
    }

    fn rule(&self) -> Rule {
        if self.exact {
            Rule::Exact
        } else if self.tokens || self.tolerance.is_some() {
            Rule::Tokens(self.tolerance)
        } else {
            Rule::Lines
        }
    }

    fn style(&self) -> Style {
        if self.json {
            Style::Json
        } else if self.input.is_some() {
            Style::TextWithFlags
        } else {
            Style::TextWithPaths
        }
    }
}

/// Judges the cases into `results`. Returns why the run had to stop early, if it did.
fn judge_all(
    runners: &[Runner],
    judge: &Judge,
    cases: &[Case],
    results: &mut Results,
) -> Result<Option<Error>> {
    if let Some(checker) = &judge.checker
        && let Err(error) = checker.try_wrong_outputs(&runners[0], cases)
    {
        return Ok(Some(error));
    }

    // Cases run side by side in one folder, so the first WA or RE may be another case's doing.
    let mut needs_control = runners.len() > 1 && cases.len() > 1;

    let take = |runner: &Runner, case: &Case, mut judgement: Judgement<Judged>| {
        if needs_control
            && let Ok(first) = &judgement
            && matches!(first.record.verdict, Verdict::Wa | Verdict::Re)
            && !first.record.slow_at_first
        {
            needs_control = false;
            judgement = confirm(judge, runner, case, first);
        }

        match judgement {
            Ok(judged) => {
                if let Err(error) = results.add(case, judged) {
                    return Break(Err(error.into()));
                }
            }
            Err(NotJudged::ThisCase(error)) => results.add_error(&error),
            Err(NotJudged::AnyCase(error)) => return Break(Ok(error)),
        }
        Continue(())
    };
    Worklist::new(cases).in_order(runners, |runner, case| judge.run(runner, case), take).transpose()
}

/// Runs a failed case again, alone. That run counts, unless it is right.
fn confirm(judge: &Judge, runner: &Runner, case: &Case, first: &Judged) -> Judgement<Judged> {
    let second = runner.alone(|| judge.run(runner, case))?;
    if second.record.verdict == Verdict::Ac {
        return Err(NotJudged::AnyCase(report::passed_only_alone(case, first)));
    }
    Ok(second)
}
