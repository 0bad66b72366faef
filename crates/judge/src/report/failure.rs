//! A failure in full: its line, the input, the reason, the output and a picture.

use inputs::text::window;
use verifier::Mistake;
use verifier::diff::{self, Side};

use super::badge::badge;
use super::page::{Page, WIDTH, both_ends, excerpt, source_line};
use super::{caveats, dialogue, pictures};
use crate::console::{BOLD, FAINT, GREEN, RED, paint};
use crate::failures;
use crate::files::shown;
use crate::outcome::{Outcome, Verdict};
use crate::problem::Problem;
use crate::problem::case::Answer;
use crate::program::Crash;

const INPUT_LINES: usize = 20;
const OUTPUT_LINES: usize = 5;
const ERROR_LINES: usize = 12;
pub(super) const COMPILER_LINES: usize = 40;

/// For a person. A dialogue is saved too, since only its end is shown.
pub fn explain(problem: &Problem, subject: &str, outcome: &Outcome) -> Page {
    let mut page = describe(problem, subject, outcome);
    let transcript = outcome.evidence.dialogue.as_deref();
    let saved = transcript
        .filter(|it| !it.is_empty())
        .and_then(|it| failures::save_dialogue(&problem.name, it));
    page.add("in full", saved.map(|path| shown(&path)));
    page
}

/// The same, and nothing is saved.
pub fn describe(problem: &Problem, subject: &str, outcome: &Outcome) -> Page {
    let heading = format!("{}  {}  {subject}", badge(outcome.verdict), paint(BOLD, &problem.name));
    let mut page = Page::new(heading);
    let evidence = &outcome.evidence;
    page.add("line", evidence.crash.iter().flat_map(place_of));
    let verifier = problem.verifier;
    let case = evidence.mistake.as_ref().and_then(|mistake| mistake.case);
    if let Some(input) = outcome.input() {
        let start =
            verifier.zip(case).and_then(|(verifier, case)| verifier.first_line(input, case));
        let first = start.or(evidence.input_line.map(|line| line.saturating_sub(2))).unwrap_or(1);
        page.add("input", excerpt(input.as_bytes(), first, INPUT_LINES));
    }
    if let Some(input) = &evidence.pass_input {
        page.add("then", excerpt(input.as_bytes(), 1, INPUT_LINES));
    }
    page.add(
        "dialogue",
        evidence.dialogue.iter().flat_map(|transcript| dialogue::ending(transcript)),
    );
    page.add("reason", [paint(BOLD, &outcome.message)]);
    add_outputs(&mut page, problem, outcome);
    let error_lines = if outcome.input().is_none() { COMPILER_LINES } else { ERROR_LINES };
    let label = if outcome.verdict == Verdict::CompileError { "compiler" } else { "stderr" };
    page.add(label, both_ends(evidence.errors.trim_ascii(), error_lines));
    if let Some((label, picture)) = pictures::of_failure(problem, outcome) {
        page.add(label, picture.to_terminal().into_iter().skip_while(String::is_empty));
    }
    page.add("legal?", caveats::of_input(problem, outcome));
    page
}

/// The user's own file and line with its text, and the cause below them.
fn place_of(crash: &Crash) -> Vec<String> {
    let Some(frame) = crash.place() else { return Vec::new() };
    vec![
        source_line(&frame.file, frame.line..=frame.line),
        paint(RED, window(crash.cause.as_bytes(), 0, 2 * WIDTH)),
    ]
}

/// The one right output, if that is known.
pub(super) fn expected(problem: &Problem, outcome: &Outcome) -> Option<String> {
    match problem.verifier.zip(outcome.input()) {
        Some((verifier, input)) => {
            verifier.is_exact().then(|| verifier.answer(input).ok()).flatten()
        }
        None => outcome.answer().map(Answer::tidy),
    }
}

fn add_outputs(page: &mut Page, problem: &Problem, outcome: &Outcome) {
    let Some(output) = &outcome.evidence.output else { return };
    match (&outcome.evidence.mistake, expected(problem, outcome)) {
        (Some(mistake), Some(expected)) => page.add("diff", difference(mistake, &expected, output)),
        (Some(mistake), None) => {
            page.add("output", excerpt(output, mistake.line.saturating_sub(2), OUTPUT_LINES))
        }
        (None, expected) => {
            page.add("output", excerpt(output, 1, OUTPUT_LINES));
            let answer = expected.filter(|_| problem.verifier.is_none());
            page.add(
                "answer",
                answer.iter().flat_map(|text| excerpt(text.as_bytes(), 1, OUTPUT_LINES)),
            );
        }
    }
}

pub(super) fn difference(mistake: &Mistake, expected: &str, output: &[u8]) -> Vec<String> {
    let lines = diff::around(mistake, expected.as_bytes(), output);
    let digits = lines.iter().map(|line| line.number.to_string().len()).max().unwrap_or(0);
    let rows = lines.iter().map(|diff::Line { side, number, text }| match side {
        Side::Both => format!("  {number:digits$} {text}"),
        Side::Expected => paint(GREEN, format_args!("- {number:digits$} {text}")),
        Side::Output => paint(RED, format_args!("+ {number:digits$} {text}")),
    });
    rows.chain([paint(FAINT, "- expected, + output, · space, ↵ line break")]).collect()
}
