//! Work spread over the runners, with results taken in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::runner::Runner;

/// Results that wait for their turn.
struct Queue<R, Take, Stop> {
    waiting: BTreeMap<usize, R>,
    next: usize,
    take: Take,
    stop: Option<Stop>,
}

/// Calls `work` on the items in parallel, and `take` on the results in the items' order.
/// If `take` breaks, no more work starts, and its value is returned.
pub fn in_order<'a, I: Sync, R: Send, Stop: Send>(
    runners: &[Runner],
    items: &'a [I],
    work: impl Fn(&Runner, &'a I) -> R + Sync,
    take: impl FnMut(R) -> ControlFlow<Stop> + Send,
) -> Option<Stop> {
    let started = AtomicUsize::new(0);
    let queue = Mutex::new(Queue { waiting: BTreeMap::new(), next: 0, take, stop: None });
    let serve = |runner: &Runner| {
        loop {
            let index = started.fetch_add(1, Relaxed);
            let Some(item) = items.get(index) else { return };
            let result = work(runner, item);
            let queue = &mut *queue.lock().expect("no worker panics");
            queue.waiting.insert(index, result);
            while queue.stop.is_none()
                && let Some(result) = queue.waiting.remove(&queue.next)
            {
                queue.stop = (queue.take)(result).break_value();
                queue.next += 1;
            }
            if queue.stop.is_some() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for runner in runners {
            scope.spawn(|| serve(runner));
        }
    });
    queue.into_inner().expect("no worker panics").stop
}
