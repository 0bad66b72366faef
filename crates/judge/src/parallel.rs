//! Runs numbered jobs on every worker, and hands over their results in order, so that the number
//! of threads changes nothing.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use parking_lot::Mutex;

use crate::interrupt;
use crate::process::Runner;

pub enum Step<T> {
    Next(T),
    /// No later job matters: those that have started are cancelled.
    Last(T),
    /// This job does not exist, and nor does any later one.
    End,
}

pub fn in_order<T: Send>(
    job: impl Fn(&mut Runner, u64) -> Result<Step<T>> + Sync,
    consume: impl FnMut(T) + Send,
) -> Result<()> {
    let (next, end) = (AtomicU64::new(0), AtomicU64::new(u64::MAX));
    let queue = Mutex::new(Queue { turn: 0, waiting: BTreeMap::new(), consume, error: None });
    rayon::broadcast(|context| {
        let current = Cell::new(0);
        let is_unwanted = || current.get() >= end.load(Relaxed);
        let runner = &mut Runner::among(context.num_threads(), &is_unwanted);
        loop {
            current.set(next.fetch_add(1, Relaxed));
            if is_unwanted() || interrupt::is_requested() {
                return;
            }
            let step = job(runner, current.get());
            if !matches!(step, Ok(Step::Next(_))) {
                end.fetch_min(current.get() + 1, Relaxed);
            }
            queue.lock().add(current.get(), step);
        }
    });
    interrupt::check()?;
    queue.into_inner().error.map_or(Ok(()), Err)
}

struct Queue<T, F> {
    turn: u64,
    waiting: BTreeMap<u64, Result<Step<T>>>,
    consume: F,
    error: Option<anyhow::Error>,
}

impl<T, F: FnMut(T)> Queue<T, F> {
    fn add(&mut self, index: u64, step: Result<Step<T>>) {
        self.waiting.insert(index, step);
        // Only `Next` passes the turn on, so nothing after the end is ever consumed.
        while let Some(step) = self.waiting.remove(&self.turn) {
            self.turn += u64::from(matches!(step, Ok(Step::Next(_))));
            match step {
                Ok(Step::Next(result) | Step::Last(result)) => (self.consume)(result),
                Ok(Step::End) => {}
                Err(error) => self.error = Some(error),
            }
        }
    }
}
