//! What `test` and `check` both take on the command line: limits and jobs.

use std::thread;

use crate::process;

const DEFAULT_SECONDS: f64 = 2.0;
const DEFAULT_MEMORY_MIB: f64 = 1024.0;
const DEFAULT_OUTPUT_MIB: f64 = 64.0;
const MIN_STACK_MIB: f64 = 8.0;
/// Endless recursion fills this in about a second, so it ends as RE before it can be TLE.
const MAX_STACK_MIB: f64 = 512.0;
const MAX_JOBS: u16 = 256;

#[derive(Clone, Copy, clap::Args)]
pub struct Limits {
    /// Wall-clock time for one case or position
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_SECONDS, value_parser = positive)]
    time_limit: f64,
    /// Resident memory of the program and its children together
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MEMORY_MIB, value_parser = positive)]
    memory_limit: f64,
    /// What the program may print on stdout
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_OUTPUT_MIB, value_parser = positive)]
    output_limit: f64,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or("expected a number above 0, such as 2 or 0.5")
}

impl Limits {
    /// The stack is large, as on contest judges.
    pub fn for_job(self) -> process::Limits {
        process::Limits {
            seconds: self.time_limit,
            memory_mib: self.memory_limit,
            output_mib: self.output_limit,
            stack_mib: self.memory_limit.clamp(MIN_STACK_MIB, MAX_STACK_MIB) as u64,
        }
    }

    /// The flags that give these limits, each after a space.
    pub fn to_flags(self) -> String {
        let flags = [
            ("time", self.time_limit, DEFAULT_SECONDS),
            ("memory", self.memory_limit, DEFAULT_MEMORY_MIB),
            ("output", self.output_limit, DEFAULT_OUTPUT_MIB),
        ];
        let changed = flags.into_iter().filter(|(_, value, default)| value != default);
        changed.map(|(name, value, _)| format!(" --{name}-limit {value}")).collect()
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct Jobs {
    /// How many programs run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_JOBS)))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        self.jobs.map_or_else(|| cores().min(MAX_JOBS.into()), usize::from)
    }
}
