//! Writes the description, with as many of the rules as the notation and the samples allow.

mod bounds;
mod conditions;
mod domains;
mod edges;
mod lines;

use inputs::Format;
use inputs::generation::{Plan, RANDOM};
use inputs::notation::Description;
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

/// Fails if not even the bare layout can be written and accepts the samples.
pub fn write<'a>(layout: &Layout, findings: &'a [Finding], samples: &[&str]) -> Option<Outcome<'a>> {
    let attempt = |kept: &[&Finding]| {
        let rules = findings.iter().filter(|it| kept.iter().any(|kept| std::ptr::eq(*it, *kept)));
        lines::write(layout, &rules.map(|it| &it.rule).collect_vec()).filter(|it| works(it, samples))
    };
    if let Some(written) = attempt(&findings.iter().collect_vec()) {
        return Some(Outcome { written, dropped: Vec::new() });
    }
    let mut written = attempt(&[])?;
    let mut kept = Vec::new();
    let mut waiting = steps(findings);
    // A rule may need one that comes after it, so those that fail get a second turn.
    for _ in 0..2 {
        waiting.retain(|step| match attempt(&[&kept[..], step].concat()) {
            Some(better) => {
                written = better;
                kept.extend(step);
                false
            }
            None => true,
        });
    }
    Some(Outcome { written, dropped: waiting.concat() })
}

/// The order in which rules are tried. The parts of an alphabet go together, since each alone would
/// reject the samples.
///
/// Caps come first, since they make room for large bounds. Bounds go from the last value to the
/// first: if they are too large together, it is then the number of test cases that gives way.
fn steps(findings: &[Finding]) -> Vec<Vec<&Finding>> {
    let rank = |rule: &Rule| match rule {
        Rule::Holds(test) if test.parts().iter().any(|it| matches!(it, Expr::Call("sum" | "total", _))) => 0,
        Rule::OneOf(..) => 1,
        Rule::Holds(_) => 2,
        _ => 3,
    };
    let ordered = findings.iter().sorted_by_key(|it| (rank(&it.rule), std::cmp::Reverse(it.rule.subject()))).collect_vec();
    let are_one_alphabet = |a: &&Finding, b: &&Finding| matches!((&a.rule, &b.rule), (Rule::OneOf(a, _), Rule::OneOf(b, _)) if a == b);
    ordered.chunk_by(are_one_alphabet).map(<[_]>::to_vec).collect()
}

fn works(written: &Written, samples: &[&str]) -> bool {
    Description::parse(&written.lines.join("\n"), 1).is_ok_and(|description| {
        samples.iter().all(|sample| description.validate(sample).is_ok())
            && inputs::generate(&description, Plan::new(RANDOM, 1).up_to(TRIAL_SIZE)).is_ok()
    })
}
