//! What a submission scored in each group of a scoring problem.

use serde::Serialize;

use super::{badge, table};
use crate::problem::scoring::Grade;

#[derive(Serialize)]
pub struct GradeField<'a> {
    group: &'a str,
    verdict: String,
    score: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<f64>,
}

/// The last of the grades is that of the whole problem.
pub fn table(grades: &[Grade]) -> String {
    let row = |(index, grade): (usize, &Grade)| {
        let cases = format!("{} of {}", grade.accepted_cases, grade.cases);
        match index + 1 == grades.len() {
            true => vec!["total".into(), String::new(), cases, score(grade)],
            false => vec![grade.group.clone(), badge(grade.verdict), cases, score(grade)],
        }
    };
    let rows = grades.iter().enumerate().map(row).collect();
    table::table(&["group", "verdict", "cases passed", "score"], rows)
}

pub fn score(grade: &Grade) -> String {
    let rounded = |score: f64| (score * 1e4).round() / 1e4;
    match grade.best {
        Some(best) => format!("{} of {}", rounded(grade.score), rounded(best)),
        None => rounded(grade.score).to_string(),
    }
}

pub fn fields(grades: &[Grade]) -> Vec<GradeField<'_>> {
    let fields = grades.iter().map(|grade| GradeField {
        group: &grade.group,
        verdict: grade.verdict.to_string(),
        score: grade.score,
        best: grade.best,
    });
    fields.collect()
}
