//! The sink for a person.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use inputs::text::{count, window};
use itertools::Itertools;
use parking_lot::Mutex;

use super::{diagnosis, findings, stress, suite, table};
use crate::console::{self, YELLOW, paint, warn};
use crate::event::{Event, Sink};
use crate::files::shown;
use crate::problem::Problem;
use crate::program::BuildLog;

const WARNING_LINES: usize = 40;
const WARNING_WIDTH: usize = 220;

/// Where the results go. Notes and warnings always go to standard error.
#[derive(Clone, Copy, Default)]
pub enum Results {
    #[default]
    Output,
    Errors,
    Nowhere,
}

#[derive(Default)]
pub struct Terminal {
    pub results: Results,
    pub is_verbose: bool,
    flags: Vec<String>,
    /// Each is shown once.
    notes: Mutex<BTreeSet<String>>,
    /// For each problem that was tested: its row of the table, and a remark to follow that.
    tested: Mutex<Vec<(Vec<String>, Option<String>)>>,
}

impl Terminal {
    pub fn new(flags: Vec<String>, results: Results, is_verbose: bool) -> Self {
        Self { flags, results, is_verbose, ..Self::default() }
    }

    pub fn finish(&self) -> Result<()> {
        let (rows, remarks): (Vec<_>, Vec<_>) = self.tested.lock().drain(..).unzip();
        self.show(|| {
            let table = (!rows.is_empty()).then(|| table::table(&suite::HEADINGS, rows));
            table.into_iter().chain(remarks.into_iter().flatten()).collect()
        })
    }

    /// Making a text may save a file that it names, so none is made that would not be shown.
    fn show(&self, texts: impl FnOnce() -> Vec<String>) -> Result<()> {
        match self.results {
            Results::Output => return texts().into_iter().try_for_each(console::print),
            Results::Errors => texts().into_iter().for_each(console::note),
            Results::Nowhere => {}
        }
        Ok(())
    }

    fn note(&self, problem: &Problem, text: &str) {
        let line = format!("{} {}: {text}", paint(YELLOW.bold(), "note:"), problem.name);
        if self.notes.lock().insert(line.clone()) {
            console::note(line);
        }
    }
}

impl Sink for Terminal {
    fn emit(&self, problem: &Problem, event: &Event) -> Result<()> {
        match *event {
            Event::Progress(text) => console::show_progress(format!("{}: {text}", problem.name)),
            Event::Interim(text) => console::note(format_args!("{}: {text}", problem.name)),
            Event::Note(text) => self.note(problem, text),
            Event::Built(BuildLog { warnings, .. }) => {
                warnings.iter().for_each(|(source, log)| print_warnings(source, log));
            }
            Event::Judged(case, _) => {
                case.outcome.caution.iter().for_each(|caution| self.note(problem, caution));
                if self.is_verbose && !case.is_generated {
                    self.show(|| suite::streams(problem, case))?;
                }
            }
            Event::Tested(summary) => {
                self.show(|| suite::details(problem, summary, &self.flags))?;
                summary.scoring_fault(problem).into_iter().for_each(warn);
                self.tested.lock().push(suite::row(problem, summary));
            }
            Event::Searched(result) => {
                self.show(|| vec![stress::text(problem, result, &self.flags, true)])?
            }
            Event::Diagnosed(result, diagnosis) => self.show(|| {
                [
                    vec![stress::text(problem, result, &self.flags, false)],
                    diagnosis::texts(diagnosis),
                ]
                .concat()
            })?,
            Event::Verified(all) => self.show(|| findings::texts(problem, all, &self.flags))?,
        }
        Ok(())
    }
}

fn print_warnings(source: &Path, log: &[u8]) {
    let lines = log.trim_ascii().split(|&byte| byte == b'\n').collect_vec();
    let kept = lines.iter().take(WARNING_LINES);
    let kept = kept.map(|line| window(line, 0, WARNING_WIDTH).replace("\\t", "    "));
    let rest = lines.len().checked_sub(WARNING_LINES).filter(|&rest| rest > 0);
    let said = kept.chain(rest.map(|rest| format!("… {}", count(rest, "line")))).join("\n  ");
    warn(format!("{} builds, but its compiler says:\n  {said}", shown(source)));
}
