//! Chooses the inputs that a search tries, so that it meets a mistake early.
//!
//! Mistakes live in different places, so the search has several [`Lane`]s. Each is an endless
//! sequence of inputs that follows from the seed alone. Whoever runs them shares out the time.
//!
//! Random values rarely have the structure that a mistake needs. So most inputs are also edited:
//! `edits` changes the record of an input's choices, and the generator turns the record into text
//! again. An edited input is therefore as legal as any other.

mod capped;
mod constants;
mod editable;
mod edits;
mod lanes;
mod literals;
mod parents;
mod special_values;
mod test_set;

use self::capped::Capped;
pub use self::constants::constants_in;
use self::editable::EditableRecord;
pub use self::lanes::{Lane, Lanes, SearchOptions};
pub use self::parents::{Feature, Parents};
use crate::attempts::{self, Generated};
use crate::format::Format;
use crate::generation::{Dice, Extent, Plan, Unsatisfiable};
use crate::recording::Recording;

/// Editing a longer input costs more than it is likely to find, unless it is already slow.
const LONGEST_EDITED_BYTES: usize = 20_000;
/// An edit may be illegal, change nothing or outgrow the caps. It is then tried again.
const EDIT_ATTEMPTS: usize = 6;

/// One input of a lane.
#[derive(Clone, Copy)]
pub struct InputRequest<'a> {
    pub lane: Lane,
    /// Its place in the lane, from 0.
    pub index: u64,
    /// How large it may be, beyond the limits of the [`SearchOptions`].
    pub caps: Extent,
    /// The input to start from, for [`Lane::Mutated`] and [`Lane::Slowest`].
    pub parent: Option<&'a str>,
}

impl Lanes {
    /// Makes one input of a lane. An edited input cannot be made again from its plan.
    pub fn input(
        &self,
        format: &dyn Format,
        request: InputRequest,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Generated, Unsatisfiable> {
        let format = &Capped { format, max_value: self.options.max_value };
        let plan = self.plan(request.lane, request.index).within(request.caps);
        let dice = &mut Dice::stream(plan.seed, request.lane as u64 + 1);
        let caps = self.caps_within(request.caps);
        let mutated =
            request.parent.and_then(|parent| self.edited(format, parent, plan, caps, dice));
        if let Some(mutated) = mutated {
            return Ok(mutated);
        }
        let made = attempts::generate_until(format, plan, should_stop)?;
        let is_edited = request.lane.is_edited(request.index, dice);
        // Edits keep to what the lane is for: they add no length and no magnitude that it excludes.
        let caps = Extent { length: plan.size.min(caps.length), value: plan.values, ..caps };
        let is_edited = is_edited && made.text.len() <= LONGEST_EDITED_BYTES;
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
        let original = EditableRecord::of(format, text, caps.value)?;
        (0..EDIT_ATTEMPTS).find_map(|_| {
            let mut record = original.clone();
            edits::apply_some(&mut record, dice, &self.options.constants);
            let Recording { text: edited, extent, .. } = record.finish(format)?;
            let fits =
                extent.is_within(caps) && edited.len() <= 2 * text.len().max(LONGEST_EDITED_BYTES);
            (fits && edited != text).then_some(Generated { text: edited, extent, plan })
        })
    }
}
