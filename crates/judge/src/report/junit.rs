//! JUnit XML: a suite for each problem, a test for each case.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::failure;
use crate::jury::{Outcome, Verdict};
use crate::problem::Problem;
use crate::saving::ReportKind;

const XML: ReportKind = ReportKind { mark: "<testsuites name=\"judge\"", extension: "xml" };

pub struct Junit {
    path: PathBuf,
    suites: BTreeMap<String, Vec<Test>>,
}

struct Test {
    name: String,
    time: Option<Duration>,
    /// The element that says why it did not pass.
    result: Option<&'static str>,
    kind: String,
    message: String,
    details: String,
}

impl Junit {
    pub fn new(path: &Path) -> Result<Self> {
        XML.ensure_replaceable(path)?;
        Ok(Self { path: path.into(), suites: BTreeMap::new() })
    }

    pub fn add(&mut self, problem: &Problem, case: &str, outcome: &Outcome) {
        let mut test = Test::new(case, outcome, &outcome.verdict.to_string());
        if outcome.verdict.is_failure() {
            test.details = xml_text(&failure::describe(problem, case, outcome).text());
        }
        self.suites.entry(problem.name.clone()).or_default().push(test);
    }

    /// A test that stands for many cases. `kind` takes the place of the verdict's name.
    pub fn add_summary(&mut self, problem: &Problem, name: &str, outcome: &Outcome, kind: &str) {
        self.suites.entry(problem.name.clone()).or_default().push(Test::new(name, outcome, kind));
    }

    pub fn write(self) -> Result<()> {
        let mut xml = Writer::new_with_indent(Vec::new(), b' ', 4);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let all = Vec::from_iter(self.suites.values().flatten());
        write_group(&mut xml, "testsuites", "judge", &all, |xml| {
            self.suites.iter().try_for_each(|(problem, tests)| {
                write_group(xml, "testsuite", problem, &Vec::from_iter(tests), |xml| {
                    tests.iter().try_for_each(|test| test.write(xml, problem))
                })
            })
        })?;
        XML.write(&self.path, &(String::from_utf8(xml.into_inner())? + "\n"))
    }
}

fn write_group(
    xml: &mut Writer<Vec<u8>>,
    tag: &str,
    name: &str,
    tests: &[&Test],
    write_members: impl FnOnce(&mut Writer<Vec<u8>>) -> io::Result<()>,
) -> io::Result<()> {
    let count =
        |result| tests.iter().filter(|test| test.result == Some(result)).count().to_string();
    let element = xml.create_element(tag).with_attributes([
        ("name", name),
        ("tests", &tests.len().to_string()),
        ("skipped", &count("skipped")),
        ("failures", &count("failure")),
        ("errors", &count("error")),
    ]);
    element.write_inner_content(write_members).map(drop)
}

impl Test {
    fn new(name: &str, outcome: &Outcome, kind: &str) -> Self {
        Self {
            name: xml_text(name),
            time: outcome.usage.map(|usage| usage.cpu),
            result: match outcome.verdict {
                Verdict::Accepted => None,
                Verdict::Unchecked => Some("skipped"),
                Verdict::Fail => Some("error"),
                _ => Some("failure"),
            },
            kind: kind.into(),
            message: xml_text(&outcome.message),
            details: String::new(),
        }
    }

    fn write(&self, xml: &mut Writer<Vec<u8>>, problem: &str) -> io::Result<()> {
        let time = self.time.map(|time| format!("{:.3}", time.as_secs_f64()));
        let element = xml
            .create_element("testcase")
            .with_attributes([("name", self.name.as_str()), ("classname", problem)])
            .with_attributes(time.as_deref().map(|time| ("time", time)));
        let Some(result) = self.result else { return element.write_empty().map(drop) };
        let written = element.write_inner_content(|xml| {
            let attributes = [("message", self.message.as_str()), ("type", &self.kind)];
            let reason = xml.create_element(result).with_attributes(attributes);
            reason.write_text_content(BytesText::new(&self.details)).map(drop)
        });
        written.map(drop)
    }
}

/// XML has no way to write most control characters, so colours must go.
fn xml_text(text: &str) -> String {
    let plain = anstream::adapter::strip_str(text).to_string();
    plain.replace(|c: char| c.is_control() && !c.is_whitespace() || c == '\x0b' || c == '\x0c', "")
}
