//! A failure in full: the input, the reason, the output and a picture.

use itertools::Itertools;
use verifier::Mistake;
use verifier::diff::{self, Side};
use verifier::text::{count, window};

use super::{BOLD, FAINT, GREEN, RED, badge, paint};
use crate::jury::{Evidence, Outcome, Verdict};
use crate::problem::Problem;

const WIDTH: usize = 110;
const INPUT_LINES: usize = 20;
const OUTPUT_LINES: usize = 5;
const ERROR_LINES: usize = 12;
pub(super) const COMPILER_LINES: usize = 40;
const LABEL_WIDTH: usize = 10;

/// Paragraphs with a blank line between them.
#[derive(Default)]
pub struct Page(Vec<String>);

impl Page {
    /// The lines stand in a column beside the label. Nothing is added if there are none.
    pub fn add(&mut self, label: &str, lines: impl IntoIterator<Item = String>) {
        self.add_rows(
            lines
                .into_iter()
                .enumerate()
                .map(|(index, line)| (if index == 0 { label } else { "" }, line)),
        );
    }

    pub fn add_rows<'a>(&mut self, rows: impl IntoIterator<Item = (&'a str, String)>) {
        let row = |(label, line): (&str, String)| match label {
            "" => format!("{:LABEL_WIDTH$}{line}", "").trim_end().to_owned(),
            _ => paint(FAINT, format_args!("{label:LABEL_WIDTH$}")) + &line,
        };
        self.0.extend(Some(rows.into_iter().map(row).join("\n")).filter(|text| !text.is_empty()));
    }

    pub fn text(&self) -> String {
        self.0.join("\n\n")
    }
}

pub fn explain(problem: &Problem, subject: &str, outcome: &Outcome) -> Page {
    let heading = format!("{}  {}  {subject}", badge(outcome.verdict), paint(BOLD, &problem.name));
    let mut page = Page(vec![heading]);
    let nothing = Evidence::default();
    let evidence = outcome.evidence.as_deref().unwrap_or(&nothing);
    let (verifier, case) =
        (problem.config.verifier, evidence.mistake.as_ref().and_then(|mistake| mistake.case));
    if let Some(input) = &evidence.input {
        let start =
            verifier.zip(case).and_then(|(verifier, case)| verifier.first_line(input, case));
        let first = start.or(evidence.input_line.map(|line| line.saturating_sub(2))).unwrap_or(1);
        page.add("input", excerpt(input.as_bytes(), first, INPUT_LINES));
    }
    page.add("reason", [paint(BOLD, &outcome.message)]);
    add_outputs(&mut page, problem, evidence);
    let error_lines = if evidence.input.is_none() { COMPILER_LINES } else { ERROR_LINES };
    let label = if outcome.verdict == Verdict::CompileError { "compiler" } else { "stderr" };
    page.add(label, both_ends(evidence.errors.trim_ascii(), error_lines));
    if let (Some(verifier), Some(input), Some(output)) =
        (verifier, &evidence.input, &evidence.output)
    {
        // A program that died has printed nothing worth drawing, so show what it should have done.
        let answer = evidence.mistake.is_none().then(|| verifier.answer(input).ok()).flatten();
        let drawn = answer.as_ref().map_or(output.as_slice(), String::as_bytes);
        if let Ok(Some(picture)) = verifier.draw(input, drawn, case.unwrap_or(1)) {
            page.add(if answer.is_some() { "right" } else { "picture" }, picture.to_terminal());
        }
    }
    page
}

fn add_outputs(page: &mut Page, problem: &Problem, evidence: &Evidence) {
    let Some(output) = &evidence.output else { return };
    let expected = match (problem.config.verifier, &evidence.input) {
        (Some(verifier), Some(input)) => {
            verifier.is_exact().then(|| verifier.answer(input).ok()).flatten()
        }
        _ => evidence.expected.clone(),
    };
    match (&evidence.mistake, expected) {
        (Some(mistake), Some(expected)) => page.add("diff", difference(mistake, &expected, output)),
        (Some(mistake), None) => {
            page.add("output", excerpt(output, mistake.line.saturating_sub(2), OUTPUT_LINES))
        }
        (None, expected) => {
            page.add("output", excerpt(output, 1, OUTPUT_LINES));
            let answer = expected.filter(|_| problem.config.verifier.is_none());
            page.add(
                "answer",
                answer.iter().flat_map(|text| excerpt(text.as_bytes(), 1, OUTPUT_LINES)),
            );
        }
    }
}

fn difference(mistake: &Mistake, expected: &str, output: &[u8]) -> Vec<String> {
    let lines = diff::around(mistake, expected.as_bytes(), output);
    let digits = lines.iter().map(|line| line.number.to_string().len()).max().unwrap_or(0);
    let rows = lines.iter().map(|diff::Line { side, number, text }| match side {
        Side::Both => format!("  {number:digits$} {text}"),
        Side::Expected => paint(GREEN, format_args!("- {number:digits$} {text}")),
        Side::Output => paint(RED, format_args!("+ {number:digits$} {text}")),
    });
    rows.chain([paint(FAINT, "- expected, + output, · space, ↵ line break")]).collect()
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

fn gap(lines: usize) -> Option<String> {
    (lines > 0).then(|| paint(FAINT, format_args!("… {}", count(lines, "line"))))
}

/// All of a short text, or else `most` lines from line `first`.
fn excerpt(text: &[u8], first: usize, most: usize) -> Vec<String> {
    let total = lines(text).count();
    if total == 0 {
        return vec![paint(FAINT, "(nothing)")];
    }
    let skipped = first.saturating_sub(1).min(total.saturating_sub(most));
    let shown = lines(text).skip(skipped).take(most).map(|line| window(line, 0, WIDTH));
    gap(skipped).into_iter().chain(shown).chain(gap(total.saturating_sub(skipped + most))).collect()
}

pub(super) fn both_ends(text: &[u8], most: usize) -> Vec<String> {
    let mut shown =
        lines(text).map(|line| window(line, 0, 2 * WIDTH).replace("\\t", "    ")).collect_vec();
    if shown.len() > most + 1 {
        shown.splice(most / 2..shown.len() - most / 2, [paint(FAINT, "…")]);
    }
    shown
}
