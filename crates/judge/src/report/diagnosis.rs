//! The lines that a failure seems to come from, for a person.

use inputs::text::window;

use super::page::{WIDTH, source_line};
use crate::console::{FAINT, GREEN, paint};
use crate::files::shown;
use crate::outcome::{Diagnosis, Suspect};

const WEAK: &str = "The evidence is weak. These lines are only places to start reading:";
const LEADS: &str = "An edit is a lead, not a fix: see why it helps before you make it.";

pub fn texts(Diagnosis { suspects, is_weak, notes }: &Diagnosis) -> Vec<String> {
    let heading = (*is_weak && !suspects.is_empty()).then(|| format!("{WEAK}\n"));
    let caution = suspects.iter().any(|it| it.edit.is_some()).then(|| paint(FAINT, LEADS));
    heading
        .into_iter()
        .chain(suspects.iter().map(paragraph))
        .chain(notes.iter().cloned())
        .chain(caution)
        .collect()
}

fn paragraph(Suspect { file, line, reason, edit }: &Suspect) -> String {
    let place = source_line(file, *line..=*line);
    // The rest stands under the text of the line.
    let margin = " ".repeat(format!("{}:{line}    ", shown(file)).chars().count());
    let edit = edit.as_deref().map(str::trim).filter(|text| !text.is_empty());
    let edit = edit.map(|text| {
        format!("{margin}{}\n", paint(GREEN, window(text.replace('\t', " ").as_bytes(), 0, WIDTH)))
    });
    format!("{place}\n{margin}{reason}\n{}", edit.unwrap_or_default())
}
