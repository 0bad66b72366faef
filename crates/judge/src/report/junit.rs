//! JUnit XML: a suite for each problem, a test for each case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::failure;
use crate::jury::{Outcome, Verdict};
use crate::problem::Problem;
use crate::saving::ReportKind;

const XML: ReportKind = ReportKind { mark: "<testsuites name=\"judge\"", extension: "xml" };

pub struct Junit {
    path: PathBuf,
    suites: BTreeMap<String, TestSuite>,
}

impl Junit {
    pub fn new(path: &Path) -> Result<Self> {
        XML.ensure_replaceable(path)?;
        Ok(Self { path: path.into(), suites: BTreeMap::new() })
    }

    pub fn add(&mut self, problem: &Problem, case: &str, outcome: &Outcome) {
        let mut status = status_of(outcome, &outcome.verdict.to_string());
        if outcome.verdict.is_failure() {
            let explained = failure::describe(problem, case, outcome).text();
            status.set_description(anstream::adapter::strip_str(&explained).to_string());
        }
        self.add_test(problem, case, outcome, status);
    }

    /// A test that stands for many cases. `kind` takes the place of the verdict's name.
    pub fn add_summary(&mut self, problem: &Problem, name: &str, outcome: &Outcome, kind: &str) {
        self.add_test(problem, name, outcome, status_of(outcome, kind));
    }

    fn add_test(
        &mut self,
        problem: &Problem,
        case: &str,
        outcome: &Outcome,
        status: TestCaseStatus,
    ) {
        let problem = problem.name.as_str();
        let mut test = TestCase::new(case, status);
        test.set_classname(problem).time = outcome.usage.map(|usage| usage.cpu);
        self.suites
            .entry(problem.into())
            .or_insert_with(|| TestSuite::new(problem))
            .add_test_case(test);
    }

    pub fn write(self) -> Result<()> {
        let mut report = Report::new("judge");
        XML.write(&self.path, &report.add_test_suites(self.suites.into_values()).to_string()?)
    }
}

fn status_of(outcome: &Outcome, kind: &str) -> TestCaseStatus {
    let mut status = match outcome.verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        Verdict::Unchecked => TestCaseStatus::skipped(),
        Verdict::Fail => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    status.set_type(kind).set_message(&outcome.message);
    status
}
