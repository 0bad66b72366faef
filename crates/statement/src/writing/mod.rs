//! Writes the description, with as many of the rules as the notation and the samples allow.

mod bounds;
mod conditions;
mod domains;
mod edges;
mod lines;
mod steps;

use inputs::Format;
use inputs::generation::{Plan, RANDOM};
use inputs::notation::Description;
use inputs::text::{escape, quote};
use itertools::Itertools;

pub use self::lines::Written;
use crate::layout::Layout;
use crate::math::Expr;
use crate::rules::{Finding, Rule};

/// The length up to which a description is asked for an input, to see that it can make one.
const TRIAL_SIZE: u64 = 30;

pub struct Outcome<'a> {
    pub written: Written,
    /// The rules that had to be left out.
    pub dropped: Vec<&'a Finding>,
}

/// Fails, with the reason, if not even the bare layout accepts the samples.
pub fn write<'a>(
    layout: &Layout,
    findings: &'a [Finding],
    samples: &[&str],
) -> Result<Outcome<'a>, String> {
    let attempt = |kept: &[&Finding]| {
        let rules = findings.iter().filter(|it| kept.iter().any(|kept| std::ptr::eq(*it, *kept)));
        lines::write(layout, &rules.map(|it| &it.rule).collect_vec())
            .filter(|it| check(it, samples).is_ok())
    };
    let (stated, guesses): (Vec<_>, Vec<_>) = findings.iter().partition(|it| it.sentence.is_some());
    let mut waiting = turns(&stated);
    // Usually all the rules work together, or all but one.
    let all_but = |left_out: usize| {
        let kept = waiting.iter().enumerate().filter(|(at, _)| *at != left_out);
        let kept = kept.flat_map(|(_, turn)| turn).copied().collect_vec();
        Some((attempt(&kept)?, kept))
    };
    let start =
        (0..=waiting.len()).rev().find_map(all_but).or_else(|| Some((attempt(&[])?, Vec::new())));
    let (mut written, mut kept) = start.ok_or_else(|| misfit(layout, &stated, samples))?;
    waiting.retain(|turn| !kept.iter().any(|it| std::ptr::eq(*it, turn[0])));
    waiting.extend(guesses.into_iter().map(|guess| vec![guess]));
    // A rule may need one that comes after it, so those that fail get a second try.
    for _ in 0..2 {
        waiting.retain(|turn| match attempt(&[&kept[..], turn].concat()) {
            Some(better) => {
                written = better;
                kept.extend(turn);
                false
            }
            None => true,
        });
    }
    Ok(Outcome { written, dropped: waiting.concat() })
}

/// The order in which rules are tried. The parts of an alphabet go together, since each alone would
/// reject the samples.
///
/// Caps come first, since they make room for large bounds. Bounds go from the last value to the
/// first: if they are too large together, it is then the number of test cases that gives way.
fn turns<'a>(findings: &[&'a Finding]) -> Vec<Vec<&'a Finding>> {
    let rank = |rule: &Rule| match rule {
        Rule::Holds(test)
            if test.parts().iter().any(|it| matches!(it, Expr::Call("sum" | "total", _))) =>
        {
            0
        }
        Rule::OneOf(..) => 1,
        Rule::Holds(_) => 2,
        _ => 3,
    };
    let ordered = findings
        .iter()
        .copied()
        .sorted_by_key(|it| (rank(&it.rule), std::cmp::Reverse(it.rule.subject())))
        .collect_vec();
    let are_one_alphabet = |a: &&Finding, b: &&Finding| match (&a.rule, &b.rule) {
        (Rule::OneOf(one, _), Rule::OneOf(other, _)) => one == other,
        _ => false,
    };
    ordered.chunk_by(are_one_alphabet).map(<[_]>::to_vec).collect()
}

fn check(written: &Written, samples: &[&str]) -> Result<(), String> {
    let description =
        Description::parse(&written.lines.join("\n"), 1).map_err(|error| error.to_string())?;
    for sample in samples {
        description.validate(sample).map_err(|violation| {
            format!("in the input that starts {}, {violation}", quote(sample.trim_start()))
        })?;
    }
    let made = inputs::generate(&description, Plan::new(RANDOM, 1).up_to(TRIAL_SIZE));
    made.map(drop).map_err(|error| error.to_string())
}

/// Shows the description as it was read, since mending it may be quicker than starting afresh.
fn misfit(layout: &Layout, findings: &[&Finding], samples: &[&str]) -> String {
    let rules = findings.iter().map(|it| &it.rule).collect_vec();
    let Some(written) = lines::write(layout, &rules).or_else(|| lines::write(layout, &[])) else {
        return "a length in it is none of its values".into();
    };
    let reason = check(&written, samples).err().unwrap_or_else(|| "it does not work".into());
    let lines =
        written.lines.iter().flat_map(|text| text.lines()).map(|line| escape(line.as_bytes()));
    format!("{reason}\nIt was read as:\n    {}", lines.format("\n    "))
}
