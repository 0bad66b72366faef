//! JUnit XML: a suite for each problem, a test for each case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::files;
use crate::jury::{Outcome, Verdict};

const MARK: &str = "<testsuites name=\"judge\"";

pub struct Junit {
    path: PathBuf,
    suites: BTreeMap<String, TestSuite>,
}

impl Junit {
    pub fn new(path: &Path) -> Result<Self> {
        files::ensure_replaceable(path, MARK)?;
        Ok(Self { path: path.into(), suites: BTreeMap::new() })
    }

    pub fn add(&mut self, problem: &str, case: &str, outcome: &Outcome) {
        let mut status = match outcome.verdict {
            Verdict::Accepted => TestCaseStatus::success(),
            Verdict::Unchecked => TestCaseStatus::skipped(),
            Verdict::Fail => TestCaseStatus::non_success(NonSuccessKind::Error),
            _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        status.set_type(outcome.verdict.to_string()).set_message(&outcome.message);
        let mut test = TestCase::new(case, status);
        test.set_classname(problem).time = outcome.usage.map(|usage| usage.cpu);
        self.suites
            .entry(problem.into())
            .or_insert_with(|| TestSuite::new(problem))
            .add_test_case(test);
    }

    pub fn write(self) -> Result<()> {
        let mut report = Report::new("judge");
        files::write_report(
            &self.path,
            MARK,
            &report.add_test_suites(self.suites.into_values()).to_string()?,
        )
    }
}
