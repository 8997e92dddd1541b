//! Work spread over the runners, with results taken in order.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::Result;
use indicatif::ProgressBar;

use super::Runner;
use crate::console;

const MAX_JOBS: u16 = 256;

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

/// Calls `work` on the items in parallel, and `take` on the results in the items' order, until
/// `take` says `false` or either fails.
pub fn in_order<I: Sync, R: Send>(
    runners: &[Runner],
    items: &[I],
    work: impl Fn(&Runner, &I) -> Result<R> + Sync,
    mut take: impl FnMut(R, &ProgressBar) -> Result<bool> + Send,
) -> Result<()> {
    let (started, taken) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let shared = Mutex::new((BTreeMap::new(), &mut take, Ok(true)));
    let serve = |runner: &Runner, bar: &ProgressBar| {
        loop {
            let index = started.fetch_add(1, Relaxed);
            let Some(item) = items.get(index) else { return };
            let result = work(runner, item);
            let (waiting, take, going) = &mut *shared.lock().expect("no worker panics");
            if result.is_err() {
                started.store(items.len(), Relaxed);
            }
            waiting.insert(index, result);
            while let Ok(true) = going
                && let Some(result) = waiting.remove(&taken.load(Relaxed))
            {
                *going = result.and_then(|result| take(result, bar));
                taken.fetch_add(1, Relaxed);
            }
            if !matches!(going, Ok(true)) {
                return;
            }
        }
    };
    let done = || started.load(Relaxed).saturating_sub(runners.len());
    console::with_progress(items.len(), done, |bar| {
        thread::scope(|scope| {
            for runner in runners {
                scope.spawn(|| serve(runner, bar));
            }
        });
    });
    shared.into_inner().expect("no worker panics").2.map(drop)
}
