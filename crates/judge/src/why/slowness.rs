//! Where the time of a time-out goes, and how it grows with the input.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use indicatif::HumanCount;
use inputs::notation::Description;
use inputs::{Format, draft, shrink};
use itertools::Itertools;
use rewrite::{Board, Trace};

use super::inquiry::Inquiry;
use crate::outcome::{Diagnosis, Verdict};
use crate::problem::case::Case;
use crate::program::Traced;

const WATCHED_TIME: Duration = Duration::from_millis(1500);
const LOOK_INTERVAL: Duration = Duration::from_millis(1);
/// A line with less of the time, in percent, is not worth a look.
const LEAST_SHARE: usize = 10;
/// A shorter time says more about the machine than about the program.
const MEASURABLE: Duration = Duration::from_millis(10);
/// With a time this long, the growth is plain enough.
const AMPLE: Duration = Duration::from_millis(400);
const SHOWN_SIZES: usize = 3;

pub fn diagnose(inquiry: &Inquiry, traced: &Traced, case: &Case) -> Diagnosis {
    inquiry.show("watching where the time goes");
    let (looks, trace) = watch(inquiry, traced, case);
    let line_of = |statement: usize| traced.listing.line_of(statement);
    let shares = looks.iter().map(|&statement| line_of(statement)).counts().into_iter();
    let shares = shares.map(|(line, count)| (100 * count / looks.len(), line));
    let busiest = shares.filter(|&(share, _)| share >= LEAST_SHARE).sorted().rev();
    let suspects = busiest.take(Diagnosis::MOST_SUSPECTS).map(|(share, line)| {
        let counts =
            trace.counts.iter().enumerate().filter(|&(statement, _)| line_of(statement) == line);
        let often = match counts.map(|(_, &count)| count).max().unwrap_or(0) {
            1 => "in a single run of it".into(),
            count => {
                format!("and it had run at least {} times when it was stopped", HumanCount(count))
            }
        };
        inquiry.suspect(line, format!("About {share}% of the time goes here, {often}."))
    });
    let suspects = suspects.collect_vec();
    inquiry.show("timing smaller inputs");
    let spread =
        suspects.is_empty().then(|| "No line was seen to take much of the time.".to_owned());
    Diagnosis {
        is_weak: suspects.is_empty(),
        suspects,
        notes: spread.into_iter().chain(growth(inquiry, case)).collect(),
    }
}

/// The statement that was running at each look, and the trace at the end.
fn watch(inquiry: &Inquiry, traced: &Traced, case: &Case) -> (Vec<usize>, Trace) {
    let build = traced.executable.with_board(Board { edit: None, most_steps: u64::MAX });
    let build =
        build.with_time(WATCHED_TIME.max(build.launch.limits.time.min(inquiry.time_left() / 4)));
    let has_ended = &AtomicBool::new(false);
    inquiry.with_runner(|runner| {
        let Some(board) = build.open_board(runner) else { return Default::default() };
        thread::scope(|scope| {
            let watcher = scope.spawn(|| {
                let mut looks = Vec::new();
                while !has_ended.load(Relaxed) {
                    thread::sleep(LOOK_INTERVAL);
                    let trace = board.trace();
                    looks.extend(trace.ran(trace.current).then_some(trace.current));
                }
                looks
            });
            inquiry.jury.trace(runner, &build, case);
            has_ended.store(true, Relaxed);
            (watcher.join().unwrap_or_default(), board.trace())
        })
    })
}

/// Times the solution on ever larger parts of the input.
fn growth(inquiry: &Inquiry, case: &Case) -> Option<String> {
    let problem = inquiry.jury.problem;
    let inferred =
        problem.format().is_none().then(|| draft::infer_for_shrinking(&[&case.input]).ok());
    let inferred = inferred.flatten().and_then(|draft| Description::parse(draft.text(), 1).ok());
    let format = problem.format().or(inferred.as_ref().map(|it| it as &dyn Format))?;
    let (parts, are_lengths) = shrink::halves(format, &case.input);
    let measure = if are_lengths { "length of the longest list" } else { "largest value" };
    let mut times: Vec<(u64, Duration)> = Vec::new();
    let mut stopped_at = None;
    for part in parts.iter().rev().take_while(|_| !inquiry.time_left().is_zero()) {
        let solution = inquiry.solution.judged();
        let solution = solution.with_time(solution.launch.limits.time.min(inquiry.time_left()));
        let part_case = Case::saved(&part.text, None);
        let outcome =
            inquiry.with_runner(|runner| inquiry.jury.time(runner, &solution, &part_case)).ok()?;
        if outcome.verdict == Verdict::TimeLimit {
            stopped_at = Some(part.size);
            break;
        }
        times.extend(
            outcome
                .usage
                .filter(|_| !outcome.verdict.is_failure())
                .map(|usage| (part.size, usage.cpu)),
        );
        if measurable(&times).len() > 1 && times.last().is_some_and(|&(_, time)| time > AMPLE) {
            break;
        }
    }
    match (&measurable(&times)[..], times.last(), stopped_at) {
        (all @ [.., smaller, larger], ..) => {
            let shown = all.iter().tail(SHOWN_SIZES).map(|(size, time)| format!("{:.2} s at {}", time.as_secs_f64(), HumanCount(*size)));
            let power = larger.1.div_duration_f64(smaller.1).ln() / (larger.0 as f64 / smaller.0 as f64).ln();
            Some(format!("The time grows about as the {measure} to the power {power:.1}: {}.", { shown }.join(", ")))
        }
        (_, Some((size, time)), Some(stopped)) => Some(format!(
            "It takes {:.2} s when the {measure} is {}, and does not end in time at {}: the time grows very steeply, or a loop never ends.",
            time.as_secs_f64(),
            HumanCount(*size),
            HumanCount(stopped)
        )),
        (_, None, Some(_)) => Some("It does not end in time on the smallest part of this input either, so a loop may never end.".into()),
        _ => None,
    }
}

/// The times that stand out from the program's fixed cost, less that cost.
fn measurable(times: &[(u64, Duration)]) -> Vec<(u64, Duration)> {
    let fixed = times.iter().map(|&(_, time)| time).min().unwrap_or_default();
    let own = times.iter().map(|&(size, time)| (size, time - fixed));
    own.filter(|&(_, time)| time > MEASURABLE.max(fixed / 2)).collect()
}
