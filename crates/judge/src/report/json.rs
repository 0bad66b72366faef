//! The sink for other programs: JSON Lines that carry whatever the terminal shows.

use std::path::Path;

use anstream::adapter::strip_str;
use anyhow::Result;
use itertools::Itertools;
use runner::Usage;
use runner::units::milliseconds;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{failure, pictures};
use crate::event::{Event, Sink};
use crate::outcome::{Diagnosis, Finding, Judged, Outcome, SearchEnd, SearchResult};
use crate::problem::Problem;
use crate::problem::scoring::{Grade, Score};
use crate::program::Crash;
use crate::{console, files};

/// A longer text is cut, since a hundred failing cases may each hold megabytes.
const MOST_TEXT_BYTES: usize = 64 << 10;

pub struct Json {
    /// Whether a stored case that passes has its texts too.
    pub is_verbose: bool,
}

/// An object that keeps the order of its fields, and leaves out those that have no value.
#[derive(Default)]
struct Line(Vec<(&'static str, Value)>);

impl Sink for Json {
    fn emit(&self, problem: &Problem, event: &Event) -> Result<()> {
        let start = || Line::default().with("problem", &*problem.name);
        match *event {
            Event::Judged(case, grades) => {
                let mut line = start().with_case(case).with_grades("total_score", grades);
                if case.outcome.verdict.is_failure() || self.is_verbose && !case.is_generated {
                    line = line.with_evidence(problem, &case.outcome, MOST_TEXT_BYTES);
                }
                line.print()
            }
            Event::Searched(result) => start().with_search(problem, result).print(),
            Event::Diagnosed(result, diagnosis) => {
                start().with_search(problem, result).with_diagnosis(diagnosis).print()
            }
            Event::Verified(findings) => {
                findings.iter().try_for_each(|it| start().with_finding(it).print())
            }
            _ => Ok(()),
        }
    }
}

impl Line {
    fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.0.extend(Some((name, value.into())).filter(|(_, value)| !value.is_null()));
        self
    }

    fn print(&self) -> Result<()> {
        console::print_raw(serde_json::to_string(self)? + "\n")
    }

    fn with_case(self, Judged { name, outcome, path, .. }: &Judged) -> Self {
        let line = self
            .with("case", &**name)
            .with("verdict", outcome.verdict.to_string())
            .with("message", &*outcome.message)
            .with_usage(outcome.usage)
            .with("caution", outcome.caution)
            .with("file", path.as_deref().filter(|_| outcome.verdict.is_failure()).map(text_of));
        match outcome.score {
            Some(Score::Points(points)) => line.with("score", points),
            Some(Score::Share(share)) => line.with("score_multiplier", share),
            None => line,
        }
    }

    fn with_search(self, problem: &Problem, result: &SearchResult) -> Self {
        let SearchResult { seed, tally, end, .. } = result;
        let marked = problem.marked_lines().iter().map(|line| line.number).collect_vec();
        let never_run = tally.never_run.iter().map(|lines| json!([lines.start(), lines.end()]));
        let line = self
            .with("verdict", result.verdict().to_string())
            .with("seed", *seed)
            .with("runs", tally.runs)
            .with("cases", tally.cases)
            .with("unchecked_runs", tally.unchecked_runs)
            .with("dropped", result.dropped())
            .with("lines_to_complete", Some(marked).filter(|lines| !lines.is_empty()))
            .with("seconds", tally.time.as_secs_f64())
            .with("never_run", Some(Vec::from_iter(never_run)).filter(|all| !all.is_empty()));
        let Some(outcome) = result.outcome().filter(|it| it.verdict.is_failure()) else {
            return line;
        };
        let line =
            line.with("message", &*outcome.message).with_evidence(problem, outcome, usize::MAX);
        let SearchEnd::Shrunk(shrunk) = end else { return line.with("flaky", false) };
        line.with("flaky", shrunk.is_flaky)
            .with("saved", shrunk.saved.as_deref().map(text_of))
            .with("original", shrunk.saved_original.as_deref().map(text_of))
    }

    fn with_diagnosis(self, Diagnosis { suspects, is_weak, notes }: &Diagnosis) -> Self {
        let suspects = suspects.iter().map(|suspect| {
            let line = Line::default()
                .with("file", text_of(&suspect.file))
                .with("line", suspect.line)
                .with("text", files::line_of(&suspect.file, suspect.line))
                .with("reason", &*suspect.reason)
                .with("edit", suspect.edit.as_deref());
            json!(line)
        });
        self.with("suspects", Value::from_iter(suspects))
            .with("weak", *is_weak)
            .with("notes", notes.clone())
    }

    fn with_finding(self, finding: &Finding) -> Self {
        let cases = finding.verdicts.iter().map(|(verdict, &cases)| (verdict.to_string(), cases));
        self.with("submission", finding.program.shown())
            .with("declared", &*finding.label)
            .with("status", json!(finding.status))
            .with("message", &*finding.reason)
            .with("verdict", finding.verdict.map(|verdict| verdict.to_string()))
            .with("cases", Value::from_iter(cases))
            .with_usage(finding.worst)
            .with_grades("score", &finding.grades)
    }

    fn with_usage(self, usage: Option<Usage>) -> Self {
        self.with("time_ms", usage.map(|usage| milliseconds(usage.cpu)))
            .with("memory_kb", usage.map(|usage| usage.memory_kb))
    }

    /// The last grade is that of the whole problem, and `total` names its field.
    fn with_grades(self, total: &'static str, grades: &[Grade]) -> Self {
        let Some((whole, groups)) = grades.split_last() else { return self };
        let groups = groups.iter().map(|grade| {
            let line = Line::default()
                .with("group", &*grade.group)
                .with("verdict", grade.verdict.to_string())
                .with("score", grade.score)
                .with("best", grade.best)
                .with("cases", grade.cases)
                .with("accepted_cases", grade.accepted_cases);
            json!(line)
        });
        self.with(total, whole.score)
            .with("groups", Some(groups.collect_vec()).filter(|all| !all.is_empty()))
    }

    fn with_evidence(
        mut self,
        problem: &Problem,
        outcome: &Outcome,
        most_input_bytes: usize,
    ) -> Self {
        let evidence = &outcome.evidence;
        let expected = failure::expected(problem, outcome);
        let texts = [
            ("input", outcome.input().map(str::as_bytes)),
            ("pass_input", evidence.pass_input.as_deref().map(str::as_bytes)),
            ("output", evidence.output.as_deref()),
            ("expected", expected.as_deref().map(str::as_bytes)),
            ("stderr", Some(&evidence.errors[..]).filter(|errors| !errors.is_empty())),
            ("dialogue", evidence.dialogue.as_deref()),
        ];
        let mut cut = Vec::new();
        for (name, text) in texts.into_iter().filter_map(|(name, text)| Some((name, text?))) {
            let most = if name == "input" { most_input_bytes } else { MOST_TEXT_BYTES };
            cut.extend((text.len() > most).then_some(name));
            self = self.with(name, String::from_utf8_lossy(&text[..text.len().min(most)]));
        }
        let plain = |lines: Vec<String>| strip_str(&lines.join("\n")).to_string();
        let difference = evidence.mistake.as_ref().zip(expected);
        let difference =
            difference.map(|(at, text)| failure::difference(at, &text, outcome.output()));
        self.with("cut", Some(cut).filter(|cut| !cut.is_empty()))
            .with("expected_from", outcome.answer().map(|answer| answer.source.to_string()))
            .with("diff", difference.map(plain))
            .with("crash", evidence.crash.as_ref().map(crash_fields))
            .with(
                "picture",
                pictures::of_failure(problem, outcome).map(|(_, it)| plain(it.to_terminal())),
            )
    }
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

fn crash_fields(crash: &Crash) -> Value {
    let text = crash.place().and_then(|frame| frame.text());
    let frames = crash.frames.iter().map(|frame| {
        json!({ "file": text_of(&frame.file), "line": frame.line, "function": frame.function, "own": frame.is_own })
    });
    json!({ "kind": crash.kind, "cause": crash.cause, "text": text, "frames": frames.collect_vec() })
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
