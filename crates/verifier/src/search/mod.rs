//! Which inputs a search tries.
//!
//! Mistakes live in different places, so the search has several [`Lane`]s. Each is an endless
//! sequence of inputs that follows from the seed alone. Whoever runs them shares out the time.
//!
//! Random values rarely have the structure that a mistake needs. So most inputs are also edited:
//! `edits` changes the record of an input's choices, and the generator turns the record into text
//! again. An edited input is therefore as legal as any other.

mod capped;
mod constants;
mod edits;
mod lanes;
mod parents;
mod sketch;
mod telling;

use self::capped::Capped;
pub use self::constants::constants_in;
pub use self::lanes::{Lane, Lanes, Scope};
pub use self::parents::Parents;
use self::sketch::Sketch;
use crate::format::{Format, Unsatisfiable};
use crate::random::{self, Dice, Extent, Generated, Plan};

/// Editing a longer input costs more than it is likely to find.
const LONGEST_EDITED_BYTES: usize = 20_000;
/// An edit may be illegal, change nothing or outgrow the caps. It is then tried again.
const EDIT_ATTEMPTS: usize = 6;

/// One input of a lane.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub lane: Lane,
    /// Its place in the lane, from 0.
    pub index: u64,
    /// How large it may be, beyond the limits of the [`Scope`].
    pub caps: Extent,
    /// The input to start from, for [`Lane::Mutated`].
    pub parent: Option<&'a str>,
}

impl Lanes {
    /// The input's plan tells its shape, but an edited input cannot be made again from it.
    pub fn input(
        &self,
        format: &dyn Format,
        order: Order,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Generated, Unsatisfiable> {
        let format = &Capped { format, max_value: self.scope.max_value };
        let plan = self.plan(order.lane, order.index).within(order.caps);
        let dice = &mut Dice::stream(plan.seed, order.lane as u64 + 1);
        let caps = self.caps_within(order.caps);
        let mutated = order.parent.and_then(|parent| self.edited(format, parent, plan, caps, dice));
        if let Some(mutated) = mutated {
            return Ok(mutated);
        }
        let made = random::generate_until(format, plan, should_stop)?;
        let is_edited = order.lane.is_edited(order.index, dice);
        // Edits keep to what the lane is for: they add no length and no magnitude that it excludes.
        let caps = Extent { length: plan.size.min(caps.length), value: plan.values, ..caps };
        let edited = is_edited.then(|| self.edited(format, &made.text, made.plan, caps, dice));
        Ok(edited.flatten().unwrap_or(made))
    }

    fn edited(
        &self,
        format: &dyn Format,
        text: &str,
        plan: Plan,
        caps: Extent,
        dice: &mut Dice,
    ) -> Option<Generated> {
        if text.len() > LONGEST_EDITED_BYTES {
            return None;
        }
        let original = Sketch::of(format, text, caps.value)?;
        (0..EDIT_ATTEMPTS).find_map(|_| {
            let mut sketch = original.clone();
            edits::apply_some(&mut sketch, dice, &self.scope.constants);
            let (edited, extent) = sketch.finish(format)?;
            let fits = extent.max(caps) == caps && edited.len() <= 2 * LONGEST_EDITED_BYTES;
            (fits && edited != text).then_some(Generated { text: edited, extent, plan })
        })
    }
}
