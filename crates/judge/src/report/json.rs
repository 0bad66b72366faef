//! JSON Lines.

use anyhow::Result;
use serde::Serialize;

use crate::console;
use crate::jury::Outcome;
use crate::problem::scoring::Score;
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
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_multiplier: Option<f64>,
}

pub fn print(line: &impl Serialize) -> Result<()> {
    console::print_raw(serde_json::to_string(line)? + "\n")
}

pub fn print_case(problem: &str, case: &str, outcome: &Outcome) -> Result<()> {
    let (score, score_multiplier) = match outcome.score {
        Some(Score::Points(points)) => (Some(points), None),
        Some(Score::Share(share)) => (None, Some(share)),
        None => (None, None),
    };
    print(&CaseLine {
        score,
        score_multiplier,
        problem,
        case,
        verdict: outcome.verdict.to_string(),
        message: &outcome.message,
        time_ms: outcome.usage.map(|usage| milliseconds(usage.cpu)),
        memory_kb: outcome.usage.map(|usage| usage.memory_kb),
    })
}
