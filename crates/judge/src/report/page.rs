//! Lays out labelled paragraphs, and cuts long texts down to fit in them.

use std::ops::RangeInclusive;
use std::path::Path;

use inputs::text::{count, window};
use itertools::Itertools;

use crate::console::{BOLD, FAINT, paint};
use crate::files::{self, shown};

pub const WIDTH: usize = 110;
const LABEL_WIDTH: usize = 10;

/// Paragraphs with a blank line between them.
pub struct Page(Vec<String>);

impl Page {
    pub fn new(heading: String) -> Self {
        Self(vec![heading])
    }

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

/// Such as `main.py:6-8    if a > b:`, with the text of the first line.
pub fn source_line(file: &Path, lines: RangeInclusive<usize>) -> String {
    let (first, last) = lines.into_inner();
    let end = if last > first { format!("-{last}") } else { String::new() };
    let text = window(files::line_of(file, first).unwrap_or_default().as_bytes(), 0, WIDTH);
    format!("{}    {text}", paint(BOLD, format_args!("{}:{first}{end}", shown(file))))
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

fn gap(lines: usize) -> Option<String> {
    (lines > 0).then(|| paint(FAINT, format_args!("… {}", count(lines, "line"))))
}

/// All of a short text, or else `most` lines from line `first`.
pub fn excerpt(text: &[u8], first: usize, most: usize) -> Vec<String> {
    let total = lines(text).count();
    if total == 0 {
        return vec![paint(FAINT, "(nothing)")];
    }
    let skipped = first.saturating_sub(1).min(total.saturating_sub(most));
    let shown = lines(text).skip(skipped).take(most).map(|line| window(line, 0, WIDTH));
    gap(skipped).into_iter().chain(shown).chain(gap(total.saturating_sub(skipped + most))).collect()
}

pub fn both_ends(text: &[u8], most: usize) -> Vec<String> {
    let mut shown =
        lines(text).map(|line| window(line, 0, 2 * WIDTH).replace("\\t", "    ")).collect_vec();
    if shown.len() > most + 1 {
        shown.splice(most / 2..shown.len() - most / 2, [paint(FAINT, "…")]);
    }
    shown
}
