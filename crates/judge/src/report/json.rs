//! JSON Lines.

use anyhow::Result;
use serde::Serialize;

use crate::console;
use crate::jury::Outcome;
use crate::units::milliseconds;

#[derive(Serialize)]
struct CaseLine<'a> {
    problem: &'a str,
    case: &'a str,
    verdict: String,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    memory_kb: Option<u64>,
}

#[derive(Serialize)]
pub struct StressLine<'a> {
    pub problem: &'a str,
    pub verdict: String,
    pub seed: u64,
    pub runs: u64,
    pub cases: u64,
    pub unchecked_runs: u64,
    pub seconds: f64,
    #[serde(flatten)]
    pub failure: Option<StressFailure<'a>>,
}

#[derive(Serialize)]
pub struct StressFailure<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<&'a str>,
    pub message: &'a str,
    pub flaky: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<String>,
}

impl<'a> StressFailure<'a> {
    pub fn of(outcome: &'a Outcome) -> Self {
        Self {
            input: outcome.input(),
            message: &outcome.message,
            flaky: false,
            output: None,
            saved: None,
        }
    }
}

pub fn print(line: &impl Serialize) -> Result<()> {
    console::print_raw(serde_json::to_string(line)? + "\n")
}

pub fn print_case(problem: &str, case: &str, outcome: &Outcome) -> Result<()> {
    print(&CaseLine {
        problem,
        case,
        verdict: outcome.verdict.to_string(),
        message: &outcome.message,
        time_ms: outcome.usage.map(|usage| milliseconds(usage.cpu)),
        memory_kb: outcome.usage.map(|usage| usage.memory_kb),
    })
}
