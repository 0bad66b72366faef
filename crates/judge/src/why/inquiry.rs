//! What every part of a diagnosis works with: the programs, the time, and the workers.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use inputs::search::SearchOptions;
use itertools::Itertools;
use parking_lot::Mutex;
use runner::{Runner, interrupt};

use crate::event::{Event, Sink};
use crate::jury::Jury;
use crate::outcome::Suspect;
use crate::program::Program;

const BAR_WIDTH: usize = 20;

pub struct Inquiry<'a> {
    pub jury: &'a Jury<'a>,
    pub solution: &'a Program,
    pub options: SearchOptions,
    pub may_run_warm: bool,
    pub started: Instant,
    pub time: Duration,
    pub events: &'a dyn Sink,
    /// How long the last edited program took to build.
    pub build_time: Mutex<Duration>,
}

impl Inquiry<'_> {
    pub fn deadline(&self) -> Instant {
        self.started + self.time
    }

    /// There is none after Ctrl-C.
    pub fn time_left(&self) -> Duration {
        let left = self.deadline().saturating_duration_since(Instant::now());
        if interrupt::is_requested() { Duration::ZERO } else { left }
    }

    /// A compiler is not stopped halfway, so a build is only started if it can end in time.
    pub fn build<T>(&self, build: impl FnOnce() -> T) -> Option<T> {
        let started = (self.time_left() > *self.build_time.lock()).then(Instant::now)?;
        let built = build();
        *self.build_time.lock() = started.elapsed();
        Some(built)
    }

    pub fn show(&self, work: &str) {
        let done = self.started.elapsed().div_duration_f64(self.time).min(1.0);
        let filled = (done * BAR_WIDTH as f64) as usize;
        let text = format!("[{}{}] {work}", "#".repeat(filled), "-".repeat(BAR_WIDTH - filled));
        self.tell(&Event::Progress(&text));
    }

    pub fn tell(&self, event: &Event) {
        // Whatever keeps this from being shown will stop the report too.
        let _ = self.events.emit(self.jury.problem, event);
    }

    pub fn with_runner<T>(&self, work: impl FnOnce(&mut Runner) -> T) -> T {
        let mut runner = Runner::new().reusing(&self.jury.launchers);
        runner.set_warm(self.may_run_warm);
        runner.set_deadline(Some(self.deadline()));
        work(&mut runner)
    }

    /// Does the first of `count` jobs on every core, for as long as `time` allows. The results are
    /// in the order of the jobs.
    pub fn in_parallel<T: Send>(
        &self,
        count: usize,
        time: Duration,
        job: impl Fn(&mut Runner, usize) -> Option<T> + Sync,
    ) -> Vec<T> {
        let (next, end) = (AtomicUsize::new(0), Instant::now() + time);
        let has_time = || Instant::now() < end && !self.time_left().is_zero();
        let results = rayon::broadcast(|_| {
            self.with_runner(|runner| {
                let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let indexes = indexes.take_while(|&index| index < count && has_time());
                indexes.filter_map(|index| Some((index, job(runner, index)?))).collect_vec()
            })
        });
        results.into_iter().kmerge_by(|a, b| a.0 < b.0).map(|(_, result)| result).collect()
    }

    /// A line of the solution's own file.
    pub fn suspect(&self, line: usize, reason: String) -> Suspect {
        Suspect {
            file: self.jury.problem.solution_file().unwrap_or_default(),
            line,
            reason,
            edit: None,
        }
    }
}
