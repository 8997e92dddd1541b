//! What a check found, as data. `report` puts it into words.

use std::time::Duration;

use capture_the_queen::position::Position;

use crate::check::advice::mistake::{self, Mistake};
use crate::check::advice::pattern::Pattern;
use crate::check::advice::{self, Advice, TableRow};
use crate::check::run::{Answered, Failure, POSITIONS, Prints, Run, expected};
use crate::judging::Verdict;

/// A longer answer is cut.
const MAX_ANSWER_CHARACTERS: usize = 200;

pub enum Finding {
    RightOnAll,
    /// The one position of `--at` is right.
    RightAt {
        position: Position,
        answer: String,
        prints: Prints,
    },
    DoesNotBuild {
        message: String,
        line: Option<usize>,
    },
    /// Each position got an answer, as far as the check went, and some of them are wrong.
    WrongAnswers {
        tally: Tally,
        mistake: Option<&'static Mistake>,
        first: FirstWrong,
        /// How long all positions would take, if the check stopped early for that reason.
        time_needed: Option<Duration>,
    },
    /// The check ended at a position that fails alone.
    FailsAt {
        tally: Tally,
        culprit: Culprit,
    },
    /// A position fails at each try after those before it, but not alone.
    FailsAfterOthers {
        tally: Tally,
        failure: Failure,
        position: Position,
        prints: Prints,
    },
    /// It fails, and no position is to blame.
    FailsAnyway {
        tally: Tally,
        failure: Failure,
        when: Circumstance,
        prints: Prints,
    },
    /// The output does not have a line for each position. `prints` are those of the whole run.
    WrongLines {
        tally: Tally,
        lines: LineFault,
        culprit: Option<Culprit>,
        prints: Prints,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub checked: usize,
    pub failed: usize,
}

impl Tally {
    pub const NOTHING: Self = Self { checked: 0, failed: 0 };
}

/// The first wrong answer of a run, after its position has been tried alone.
pub enum FirstWrong {
    WrongAlone {
        culprit: Box<Culprit>,
        table: Vec<TableRow>,
    },
    /// So the solution keeps state between calls.
    RightAlone(Position),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Circumstance {
    WhileLoading,
    /// The loading stopped early, and the first call needed the code below that place.
    LoadingWasCutShort,
    WithNoPosition,
    AfterEveryAnswer,
    OnlyWithManyPositions,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineFault {
    TooFew(usize),
    TooMany(usize),
    /// The total is right, but some positions get no line and others several.
    Uneven,
}

/// A position that fails alone, and how it does.
pub struct Culprit {
    pub position: Position,
    pub got: Got,
    pub failure: Option<Failure>,
    pub reads_unset_local: bool,
    /// A wrong answer gets advice, and a crash or a hang does not.
    pub advice: Option<Advice>,
    pub prints: Prints,
}

pub enum Got {
    Nothing,
    Number(i64),
    /// What a whole program printed.
    Output(String),
    /// What a method returned, as its language shows it.
    Value(String),
}

impl Got {
    fn of(alone: &Run) -> Self {
        if alone.failure.is_some() || alone.text.is_empty() {
            return Self::Nothing;
        }

        let text: String = alone.text.chars().take(MAX_ANSWER_CHARACTERS).collect();
        match text.parse::<i64>() {
            // `+1` and `01` parse too.
            Ok(number) if number.to_string() == text => Self::Number(number),
            _ if alone.is_output => Self::Output(text),
            _ => Self::Value(text),
        }
    }
}

impl Culprit {
    /// For a position that is blamed for a wrong answer.
    pub fn with_advice(position: Position, alone: Run, pattern: &Pattern) -> Self {
        let advice = Some(advice::on(position, &alone, pattern));
        Self { advice, ..Self::without_advice(position, alone) }
    }

    fn without_advice(position: Position, alone: Run) -> Self {
        Self {
            position,
            got: Got::of(&alone),
            failure: alone.failure,
            reads_unset_local: alone.reads_unset_local,
            advice: None,
            prints: alone.prints,
        }
    }
}

impl Finding {
    /// For a check that ends with this run of one position. `others` has that position as checked,
    /// but not yet as failed.
    pub fn of_position(position: Position, alone: Run, others: Tally) -> Self {
        if alone.is_right(&[expected(position)]) {
            return Self::RightAt { position, answer: alone.text, prints: alone.prints };
        }

        if alone.never_loaded
            && let Some(failure) = alone.failure
        {
            let when = Circumstance::WhileLoading;
            return Self::FailsAnyway {
                tally: Tally::NOTHING,
                failure,
                when,
                prints: alone.prints,
            };
        }

        let culprit = if alone.failure.is_some() {
            Culprit::without_advice(position, alone)
        } else {
            Culprit::with_advice(position, alone, &Pattern::default())
        };
        Self::FailsAt { tally: Tally { failed: others.failed + 1, ..others }, culprit }
    }

    /// `culprit` is a wrong position that is wrong alone too, with that run.
    pub fn of_wrong_answers(
        answered: &Answered,
        culprit: Option<(Position, Run)>,
        time_needed: Option<Duration>,
    ) -> Self {
        let Answered { answers, wrong, .. } = answered;
        let tally = Tally { checked: answers.len(), failed: wrong.len() };

        let first = match culprit {
            Some((position, alone)) => {
                let pattern = Pattern::new(answered);
                let table = advice::table(&pattern, answered, position);
                let culprit = Box::new(Culprit::with_advice(position, alone, &pattern));
                FirstWrong::WrongAlone { culprit, table }
            }
            None => FirstWrong::RightAlone(wrong[0].0),
        };
        Self::WrongAnswers { tally, mistake: mistake::behind(answers), first, time_needed }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::RightOnAll | Self::RightAt { .. } => Verdict::Ac,
            Self::DoesNotBuild { .. } => Verdict::Ce,
            Self::WrongAnswers { .. } | Self::WrongLines { .. } => Verdict::Wa,
            Self::FailsAt { culprit, .. } => match &culprit.failure {
                Some(failure) => failure.verdict,
                None => Verdict::Wa,
            },
            Self::FailsAfterOthers { failure, .. } | Self::FailsAnyway { failure, .. } => {
                failure.verdict
            }
        }
    }

    pub fn tally(&self) -> Tally {
        match self {
            Self::RightOnAll => Tally { checked: POSITIONS.len(), failed: 0 },
            Self::RightAt { .. } => Tally { checked: 1, failed: 0 },
            Self::DoesNotBuild { .. } => Tally::NOTHING,
            Self::WrongAnswers { tally, .. }
            | Self::FailsAt { tally, .. }
            | Self::FailsAfterOthers { tally, .. }
            | Self::FailsAnyway { tally, .. }
            | Self::WrongLines { tally, .. } => *tally,
        }
    }

    pub fn culprit(&self) -> Option<&Culprit> {
        match self {
            Self::WrongAnswers { first: FirstWrong::WrongAlone { culprit, .. }, .. } => {
                Some(culprit)
            }
            Self::FailsAt { culprit, .. } => Some(culprit),
            Self::WrongLines { culprit, .. } => culprit.as_ref(),
            _ => None,
        }
    }

    /// The position that failed among the others but not alone, if the solution keeps state.
    pub fn victim_of_state(&self) -> Option<Position> {
        match self {
            Self::WrongAnswers { first: FirstWrong::RightAlone(position), .. }
            | Self::FailsAfterOthers { position, .. } => Some(*position),
            _ => None,
        }
    }

    pub fn mistake(&self) -> Option<&'static Mistake> {
        match self {
            Self::WrongAnswers { mistake, .. } => *mistake,
            _ => None,
        }
    }

    /// Those of the run that the report shows.
    pub fn prints(&self) -> Option<&Prints> {
        if let Some(culprit) = self.culprit() {
            return Some(&culprit.prints);
        }

        match self {
            Self::RightAt { prints, .. }
            | Self::FailsAfterOthers { prints, .. }
            | Self::FailsAnyway { prints, .. }
            | Self::WrongLines { prints, .. } => Some(prints),
            _ => None,
        }
    }
}
