//! Divides a statement at its headings.

use crate::pattern::{group, pattern};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Part {
    Legend,
    Constraints,
    Input,
    Output,
    Sample,
    /// Notes, scores, the samples' answers, and whatever else says nothing about legal inputs.
    Other,
}

/// The text of each part, still in Markdown.
#[derive(Debug, Default)]
pub struct Sections {
    pub legend: String,
    pub constraints: String,
    pub input: String,
    pub output: String,
    pub other: String,
    pub samples: Vec<String>,
}

pub fn divide(text: &str) -> Sections {
    // These only look like headings: Codeforces's streams, and the columns of a table of subtasks.
    let labels = pattern!(
        r"(?im)^(?:in|out)put\s*(?:standard (?:in|out)put|std(?:in|out)|\w+\.txt)$|",
        r"^[ *]*(?:points|score)[\s*]+(?:constraints|limits)[ *]*$",
    );
    let mut divider = Divider::default();
    labels.replace_all(text, "").lines().for_each(|line| divider.line(line));
    let mut sections = divider.sections;
    sections.samples.retain(|sample| !sample.trim().is_empty());
    if sections.input.trim().is_empty()
        && pattern!("(?i)first (input )?line").is_match(&sections.legend)
    {
        sections.input = std::mem::take(&mut sections.legend);
    }
    sections
}

#[derive(Default)]
struct Divider {
    sections: Sections,
    part: Option<Part>,
    is_fenced: bool,
    /// After this, a heading "Input" starts a sample.
    has_reached_examples: bool,
    /// Kattis puts a sample and its answer in one table. Only a fence tells where the first ends.
    needs_fence: bool,
}

impl Divider {
    fn line(&mut self, line: &str) {
        if let Some(label) = line.trim().strip_prefix("```") {
            self.is_fenced = !self.is_fenced;
            match self.part {
                _ if label.starts_with("input") => self.enter(Part::Sample),
                _ if label.starts_with("output") => self.enter(Part::Other),
                Some(Part::Sample) if !self.is_fenced => self.enter(Part::Other),
                Some(Part::Sample) => self.sections.samples.last_mut().map_or((), String::clear),
                _ => self.add("```"),
            }
        } else if let Some(part) = self.heading(line) {
            self.enter(part);
        } else {
            self.add(line);
        }
    }

    fn heading(&mut self, line: &str) -> Option<Part> {
        const LONGEST: usize = 60;
        if self.is_fenced || line.len() > LONGEST {
            return None;
        }
        let title = line.trim_matches(|c: char| c.is_whitespace() || "#*:".contains(c));
        let title = title.to_lowercase();
        let known = pattern!(
            r"^(?:(?:(sample|example) )?(input|output)s?(?: format| specification| data)?",
            r"(?: ?#?\d+)?(\s+sample output.*)?|(constraints?|limits)|((?:examples?|samples?)",
            r"(?: tests?)?(?: \d+)?)|(problem statement|description)|notes?|scoring|subtasks?|",
            r"partial (?:scores?|points?)|interaction)(?:\s*copy)*$",
        );
        let found = known.captures(&title)?;
        self.has_reached_examples |= found.get(1).or(found.get(5)).is_some();
        self.needs_fence = found.get(3).is_some();
        Some(match (group(&found, 2), self.has_reached_examples) {
            ("input", true) => Part::Sample,
            ("input", false) => Part::Input,
            ("output", false) => Part::Output,
            _ if found.get(4).is_some() => Part::Constraints,
            _ if found.get(6).is_some()
                || self.sections.input.is_empty() && title.starts_with("note") =>
            {
                Part::Legend
            }
            _ => Part::Other,
        })
    }

    fn enter(&mut self, part: Part) {
        self.part = Some(part);
        match part {
            Part::Sample => self.sections.samples.push(String::new()),
            // Some pages give the section twice.
            Part::Input => self.sections.input.clear(),
            _ => {}
        }
    }

    fn add(&mut self, line: &str) {
        let Sections { legend, constraints, input, output, other, samples } = &mut self.sections;
        let text = match (self.part.unwrap_or(Part::Legend), samples.last_mut()) {
            (Part::Legend, _) => legend,
            (Part::Constraints, _) => constraints,
            (Part::Input, _) => input,
            (Part::Output, _) => output,
            (Part::Other, _) if !self.is_fenced => other,
            (Part::Sample, Some(sample)) if self.is_fenced || !self.needs_fence => {
                // The button beside a sample is copied with it.
                if sample.is_empty() && matches!(line.trim(), "" | "Copy") {
                    return;
                }
                sample
            }
            _ => return,
        };
        text.extend([line, "\n"]);
    }
}
