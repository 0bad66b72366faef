//! Infers a description from the inputs at hand, for a problem that has none.

use anyhow::Result;
use inputs::draft::{self, Draft, NoDraft};
use inputs::generation::{self, Plan};
use runner::{Runner, interrupt};

use crate::jury::{Generator, Jury};
use crate::outcome::Halt;
use crate::problem::cases::Cases;

/// The sizes that a generator program is asked for. Small outputs show the least bounds and which
/// rules are accidents; large ones show the greatest bounds. They alternate, since a slow generator
/// is asked for only the first few.
const SIZES: [u64; 12] = [1, 100, 2, 30, 3, 12, 1, 8, 2, 6, 4, 5];
const OUTPUTS: usize = 96;
/// No more examples are gathered once they hold this much. Stored cases may fill only half of it,
/// to leave room for the generator.
const MOST_BYTES: usize = 16 << 20;

/// The stored inputs, and many outputs of the generator program if there is one. A stored input that
/// cannot be read is an error, since a draft would silently know nothing of it.
pub fn examples(jury: &Jury, runner: &mut Runner) -> Result<Vec<String>> {
    let cases = jury.problem.cases.list()?;
    gather((0..cases.count()).map(|index| cases.input(index)), jury, runner)
}

/// Like [`examples`], but it makes do with those that can be read. If the runner is cancelled, the
/// generator's are those made so far.
pub fn readable_examples(jury: &Jury, runner: &mut Runner) -> Result<Vec<String>> {
    let cases = jury.problem.cases.list();
    let stored = cases.iter().flat_map(Cases::readable);
    gather(stored.map(|case| Ok(case.input)), jury, runner)
}

fn gather(
    mut stored: impl Iterator<Item = Result<String>>,
    jury: &Jury,
    runner: &mut Runner,
) -> Result<Vec<String>> {
    let mut examples = Vec::new();
    let mut bytes = 0;
    while let Some(input) = stored.next().filter(|_| bytes < MOST_BYTES / 2).transpose()? {
        bytes += input.len();
        examples.push(input);
    }
    if matches!(jury.generator, Some(Generator::Program(_))) {
        for (size, seed) in SIZES.into_iter().cycle().zip(1..).take(OUTPUTS) {
            let made = match jury.generate(runner, Plan::new(generation::RANDOM, seed).up_to(size))
            {
                Err(Halt::Cancelled) if !interrupt::is_requested() => break,
                made => made?,
            };
            bytes += made.as_ref().map_or(0, |made| made.text.len());
            examples.extend(made.map(|made| made.text));
            if bytes > MOST_BYTES {
                break;
            }
        }
    }
    Ok(examples)
}

pub fn draft(examples: &[String]) -> Result<Draft, NoDraft> {
    draft::infer(&Vec::from_iter(examples.iter().map(String::as_str)))
}
