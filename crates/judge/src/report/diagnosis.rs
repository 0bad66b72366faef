//! The lines that a failure seems to come from, for a person.

use inputs::text::window;
use itertools::Itertools;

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
    let edited =
        edit.iter().flat_map(|text| text.lines()).map(str::trim).filter(|line| !line.is_empty());
    let edited =
        edited.map(|line| paint(GREEN, window(line.replace('\t', " ").as_bytes(), 0, WIDTH)));
    [place, reason.clone()].into_iter().chain(edited).join(&format!("\n{margin}")) + "\n"
}
