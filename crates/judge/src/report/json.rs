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
