//! Remembers which values are used up, so that distinct ones are found without guessing.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::notation::expr::Id;
use crate::notation::model::Key;

/// Sets of numbers, told apart by a tag. A run of taken numbers is skipped in nearly constant time.
#[derive(Default)]
pub struct Taken {
    /// For each taken number: a lower and a higher place to look.
    skips: HashMap<(u64, i128), [i128; 2]>,
}

impl Taken {
    pub fn take(&mut self, tag: u64, number: i128) {
        self.skips.entry((tag, number)).or_insert([number - 1, number + 1]);
    }

    /// The first free number from `start` on, going up if `step` is 1 and down if it is -1.
    pub fn first_free(&mut self, tag: u64, start: i128, step: i128) -> i128 {
        let way = usize::from(step > 0);
        let mut place = start;
        while let Some(next) = self.skips.get(&(tag, place)).map(|skips| skips[way]) {
            let further = self.skips.get(&(tag, next)).map_or(next, |skips| skips[way]);
            self.skips.entry((tag, place)).and_modify(|skips| skips[way] = further);
            place = further;
        }
        place
    }
}

/// Keeps the items of a repeat distinct.
///
/// The choices of an item are a path down a tree: x, then y. A finished item takes its last step,
/// so no later item has that y under that x. An x under which no y is left is a dead end, and is
/// then taken itself. So the last of 9 points in a 3×3 square is found within three tries.
pub struct Trail<'a> {
    pub key: &'a Key,
    taken: Taken,
    pub path: Path,
}

/// The choices of the current item so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Path {
    /// A hash of them all. Two paths that share one only lose some values.
    tag: u64,
    /// The last of them, with the tag before it.
    last: Option<(u64, i128)>,
}

impl<'a> Trail<'a> {
    pub fn new(key: &'a Key) -> Self {
        Self { key, taken: Taken::default(), path: Path::default() }
    }

    pub fn first_free(&mut self, start: i128, step: i128) -> i128 {
        self.taken.first_free(self.path.tag, start, step)
    }

    pub fn advance(&mut self, id: Id, choice: i128) {
        let tag = FixedState::default().hash_one((self.path.tag, id, choice));
        self.path = Path { tag, last: Some((self.path.tag, choice)) };
    }

    pub fn end_item(&mut self) {
        self.retreat_to(Path::default());
    }

    /// Takes the last step since `start`, and tells whether there was one.
    pub fn retreat_to(&mut self, start: Path) -> bool {
        let last = self.path.last.filter(|_| self.path != start);
        self.path = start;
        last.inspect(|&(tag, choice)| self.taken.take(tag, choice)).is_some()
    }
}
