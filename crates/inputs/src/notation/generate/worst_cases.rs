//! The shapes that make a slow program slow: a sort that degrades, a tree that does not balance,
//! a loop over each range, a hash table whose keys collide.

use itertools::Itertools;

use super::split_shapes::{self, MIDDLING};
use crate::generation::{COLLIDING_SHAPES, Dice, NEAR_ZERO_SHAPES, PERIODIC, Plan, Shape};
use crate::notation::expr::{Id, Span};
use crate::notation::model::Model;
use crate::notation::variable::{Purpose, Spelling, Variable};

/// The values rise evenly through their whole range.
pub const RISING: Shape = "rising";
pub const FALLING: Shape = "falling";
/// The values are 1, 2, …, n.
pub const IN_ORDER: Shape = "in-order";
/// The n greatest values, one after another.
const CONSECUTIVE: Shape = "consecutive";
const ALL_DISTINCT: Shape = "all-distinct";
/// Each pair of ends spans nearly everything.
const WIDE_RANGES: Shape = "wide-ranges";
const COLLIDING_IN_CPP: Shape = COLLIDING_SHAPES[0];
const COLLIDING_IN_PYTHON: Shape = COLLIDING_SHAPES[1];

/// Steps of a large prime reach every value of a range before any comes again.
const STRIDE: i128 = 2_654_435_761;
/// Collisions need many keys, and room for them.
const LEAST_COLLIDING: i128 = 10_000;
/// The numbers of buckets that `unordered_map` has in turn, in libstdc++ since GCC 10.
const BUCKET_COUNTS: [i128; 9] =
    [1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061];

/// The shapes that would change something about these inputs.
pub fn shapes(model: &Model) -> Vec<Shape> {
    let variables = &model.variables[..];
    let lists = || variables.iter().filter(|it| it.purpose == Purpose::Value && it.most_values > 2);
    let is_number = |it: &Variable| {
        it.purpose == Purpose::Value && it.spelling == Spelling::Number && it.members.is_none()
    };
    let numbers = || lists().filter(|it| is_number(it));
    let can_collide =
        |it: &Variable| it.most_values.min(it.span.1) >= LEAST_COLLIDING && it.decimals == 0;
    let groups: [(bool, &[Shape]); 6] = [
        (numbers().next().is_some(), &[RISING, FALLING, IN_ORDER, CONSECUTIVE, ALL_DISTINCT]),
        (lists().next().is_some(), &[PERIODIC]),
        ((0..variables.len()).any(|id| shares_room(variables, id)), &[MIDDLING]),
        ((0..variables.len()).any(|id| is_second_end(variables, id)), &[WIDE_RANGES]),
        (numbers().any(can_collide), &COLLIDING_SHAPES),
        (variables.iter().any(is_number), &NEAR_ZERO_SHAPES),
    ];
    let useful = groups.into_iter().filter(|(applies, _)| *applies);
    useful
        .flat_map(|(_, shapes)| shapes)
        .copied()
        .chain(split_shapes::shapes(model))
        .unique()
        .collect()
}

/// The value for item `done` of `all`, if the shape has one in mind.
pub fn value(
    plan: Plan,
    variables: &[Variable],
    id: Id,
    (done, all): (i128, i128),
    (low, high): Span,
    dice: &mut Dice,
) -> Option<i128> {
    let width = high - low + 1;
    // The share `done / (all - 1)` of the range, worked out so that no product overflows.
    let risen = || (width - 1) / (all - 1) * done + (width - 1) % (all - 1) * done / (all - 1);
    let value = match plan.shape {
        _ if all < 2 => return None,
        RISING => low + risen(),
        FALLING => high - risen(),
        IN_ORDER => low + (1.clamp(low, high) - low + done) % width,
        CONSECUTIVE => high - (all - 1 - done) % width,
        ALL_DISTINCT => low + (done + id as i128) * STRIDE % width,
        PERIODIC => {
            // Such as "ababab" or "aabaab".
            let period = 2 + (plan.seed % 4) as i128;
            low + i128::from(done % period == period - 1).min(width - 1)
        }
        // The ends differ a little from query to query, so that no cache of answers helps.
        WIDE_RANGES if is_second_end(variables, id) => high - dice.between(0, width / 100),
        WIDE_RANGES if is_second_end(variables, id + 1) => low + dice.between(0, width / 100),
        COLLIDING_IN_CPP => colliding_in_cpp(done, all, high)?,
        COLLIDING_IN_PYTHON => colliding_in_python(done, all, high)?,
        _ => return None,
    };
    Some(value.clamp(low, high))
}

/// A length, if the shape has one in mind. Those under a cap on a sum are left to `splits`.
pub fn length(shape: Shape, variables: &[Variable], id: Id) -> Option<i128> {
    let is_free = |it: &Variable| it.purpose == Purpose::Length && it.caps.is_empty();
    let variable = Some(&variables[id]).filter(|it| shape == MIDDLING && is_free(it))?;
    let is_held_back = variable.is_repeated
        || variables[id..]
            .iter()
            .any(|later| is_free(later) && later.high.mentions().contains(&id));
    is_held_back.then(|| variable.span.1.max(1).isqrt())
}

/// Whether the variable is a length that competes with other lengths for the size of the input.
fn shares_room(variables: &[Variable], id: Id) -> bool {
    let variable = &variables[id];
    variable.purpose == Purpose::Length && (variable.is_repeated || variable.has_dependent_bound())
}

/// Whether it is the `r` of a repeated `l, r`.
fn is_second_end(variables: &[Variable], id: Id) -> bool {
    let is_end =
        |it: &Variable| it.is_repeated && it.purpose == Purpose::Value && it.members.is_none();
    match id.checked_sub(1).and_then(|first| variables.get(first..=id)) {
        Some([first, second]) => {
            is_end(first)
                && is_end(second)
                && first.line == second.line
                && (first.span.1 - second.span.1).abs() <= 1
                && !is_second_end(variables, id - 1)
        }
        _ => false,
    }
}

/// First enough keys to grow the table to a known number of buckets, then multiples of that number,
/// which all land in one bucket.
fn colliding_in_cpp(done: i128, all: i128, high: i128) -> Option<i128> {
    let plans = BUCKET_COUNTS.windows(2).map(|sizes| {
        let fillers = sizes[0] + 1;
        let chain = (high / sizes[1]).min(sizes[1] - fillers).min(all - fillers);
        (chain.max(0) * (all - fillers), fillers, chain, sizes[1])
    });
    let (_, fillers, chain, buckets) = plans.max().filter(|(steps, ..)| *steps > 0)?;
    Some(if done < fillers { done + 1 } else { ((done - fillers) % chain + 1) * buckets })
}

/// A `dict` looks for the key 1 in the slots 1, 6, 31, …, each five times the last plus one. The
/// first keys take those very slots, so each 1 that follows walks past all of them.
fn colliding_in_python(done: i128, all: i128, high: i128) -> Option<i128> {
    // A table of this many slots is in use from a third full to two thirds full.
    let slots = 1 << (high - 1).min(3 * all / 2).checked_ilog2()?;
    let fillers = slots / 3 + 2;
    Some(match done {
        0 => slots + 1,
        _ if done < fillers => i128::from(5u64.wrapping_pow(done as u32 + 1) / 4) % slots,
        _ => 1,
    })
}
