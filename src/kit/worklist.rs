//! Works on a list in parallel, takes the results in the list's order, and shows the progress.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::process::Runner;
use crate::progress::{self, Bar};

pub struct Worklist<'a, Item> {
    items: &'a [Item],
    /// How many results have been taken.
    taken: AtomicUsize,
    bar: Bar,
}

/// The results that wait for their turn, and what takes them.
struct Inbox<Output, Take, Stop> {
    waiting: BTreeMap<usize, Output>,
    take: Take,
    stop: Option<Stop>,
}

impl<'a, Item: Sync> Worklist<'a, Item> {
    pub fn new(items: &'a [Item]) -> Self {
        Self { items, taken: 0.into(), bar: Bar::start(items.len()) }
    }

    pub fn taken(&self) -> usize {
        self.taken.load(Relaxed)
    }

    /// Calls `work` on the items in parallel, and `take` on each item and its result in order.
    /// If `take` breaks, no more work starts, and its value is returned. Another call then goes on
    /// from the next item. Each of the two gets a runner that is free.
    pub fn in_order<Output: Send, Stop: Send>(
        &self,
        runners: &[Runner],
        work: impl Fn(&Runner, &Item) -> Output + Sync,
        take: impl FnMut(&Runner, &Item, Output) -> ControlFlow<Stop> + Send,
    ) -> Option<Stop> {
        let next = AtomicUsize::new(self.taken());
        let inbox = Mutex::new(Inbox { waiting: BTreeMap::new(), take, stop: None });

        let serve = |runner: &Runner| {
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(item) = self.items.get(index) else { return };
                let output = work(runner, item);

                let mut inbox = inbox.lock().expect("no worker panics");
                inbox.waiting.insert(index, output);
                self.take_those_due(runner, &mut inbox);
                if inbox.stop.is_some() {
                    return;
                }
            }
        };

        progress::with_line(
            || self.bar.at(self.taken()),
            || {
                thread::scope(|scope| {
                    for runner in runners {
                        scope.spawn(|| serve(runner));
                    }
                });
            },
        );
        inbox.into_inner().expect("no worker panics").stop
    }

    fn take_those_due<Output, Stop>(
        &self,
        runner: &Runner,
        inbox: &mut Inbox<Output, impl FnMut(&Runner, &Item, Output) -> ControlFlow<Stop>, Stop>,
    ) {
        while inbox.stop.is_none()
            && let Some(output) = inbox.waiting.remove(&self.taken())
        {
            let item = &self.items[self.taken.fetch_add(1, Relaxed)];
            inbox.stop = (inbox.take)(runner, item, output).break_value();
        }
    }
}
