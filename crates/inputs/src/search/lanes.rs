//! The lanes of a search, and the plan of each input in them.

use itertools::Itertools;

use crate::generation::{
    COLLIDING_SHAPES, COMMON_SHAPES, Dice, EXTREMES, Extent, HIGH_VALUES, MANY_CASES, MAXIMAL,
    MINIMAL, NEAR_ZERO_SHAPES, PERIODIC, Plan, RANDOM, Shape, TINY,
};

const ANY: u64 = u64::MAX;
/// The lanes before [`Lane::Slowest`], which borrows its plans.
const PLANNED_LANES: u64 = Lane::Slowest as u64;
/// Small values make equal ones likely, and are all that some brutes can manage.
const TINY_VALUES: [u64; 4] = [2, 3, 5, 10];
const SMALL_VALUES: [u64; 6] = [3, 5, 10, 10, 30, 100];
const LARGE_VALUES: [u64; 6] = [1000, 100_000, ANY, ANY, ANY, ANY];
const MID_SIZED_VALUES: [u64; 8] = [2, 10, 100, 1000, ANY, ANY, ANY, ANY];
/// The cap on values grows by this factor with each input, since a large value can slow a brute.
const VALUE_GROWTH: u64 = 100;
/// The longest that an exponential brute can be expected to manage.
pub(super) const SMALL_SIZE: u64 = 12;
const MID_SIZE: u64 = 200;
/// Deep enough to overflow a default recursion limit, and still quick for a quadratic brute.
const LARGE_MID_SIZE: u64 = 3000;
/// The sizes on the way to the bounds. The first steps are short, so that an exponential brute
/// times out on one alone.
const GROWING_SIZES: [u64; 9] = [9, 12, 16, 22, 32, 200, 1000, 5000, 30_000];
/// How many mixes of least and greatest values are tried at the bounds.
const EXTREME_MIXES: usize = 4;
/// Values that a person can check by hand.
pub(super) const READABLE_VALUES: u64 = 10;
/// Smaller inputs are left to the tiny lane.
const LEAST_SMALL_SIZE: u64 = 3;
/// The first few inputs of a lane are not edited, so that a plain mistake shows on a plain input.
const PLAIN_INPUTS: u64 = 3;

/// One input in this many has one of the problem's own shapes. Most mistakes need none.
const EDGE_SHAPE_RARITY: usize = 4;
/// One mid-sized input in this many may reach `LARGE_MID_SIZE`, which costs far more to run.
const LARGE_MID_SIZE_RARITY: usize = 8;
/// One in this many is about as long as a constant in the program, to overrun a fixed array.
const THRESHOLD_RARITY: usize = 6;
/// One in this many has every value and length large, which makes sums and answers greatest.
const HIGH_VALUES_RARITY: usize = 8;
/// With a tolerance, one in this many of the larger inputs aims for an answer near zero.
const NEAR_ZERO_RARITY: usize = 4;
/// After the first pass at the bounds, one input in this many repeats a shape with another seed.
const REPEATED_SHAPE_RARITY: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    /// Up to 4 items, with values near zero: the corner cases.
    Tiny,
    /// Up to 12 items, with values that often repeat.
    Small,
    /// Few items, with values of any size: overflow, precision and the program's own constants.
    LargeValues,
    /// Tens to thousands of items: huge answers, too small an infinity, deep recursion.
    MidSized,
    /// Edits of the stored cases, and of inputs whose answers were of a new kind.
    Mutated,
    /// Ever larger inputs, then each shape at the bounds: time, memory and the sizes of arrays.
    Bounds,
    /// Edits of the input that has taken longest so far: a climb towards a time-out.
    Slowest,
}

impl Lane {
    pub const ALL: [Self; 7] = [
        Self::Tiny,
        Self::Small,
        Self::LargeValues,
        Self::MidSized,
        Self::Mutated,
        Self::Bounds,
        Self::Slowest,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tiny => "tiny",
            Self::Small => "small",
            Self::LargeValues => "large-values",
            Self::MidSized => "mid-sized",
            Self::Mutated => "mutated",
            Self::Bounds => "bounds",
            Self::Slowest => "slowest",
        }
    }

    /// The more values an input can have, the less likely chance alone gives it any structure.
    pub(super) fn is_edited(self, index: u64, dice: &mut Dice) -> bool {
        index >= PLAIN_INPUTS
            && match self {
                Self::Tiny => dice.one_in(4),
                Self::Small | Self::MidSized => dice.one_in(2),
                Self::LargeValues => !dice.one_in(4),
                Self::Mutated => true,
                Self::Bounds | Self::Slowest => false,
            }
    }
}

/// What the user, the judge and the program under test add to a search.
#[derive(Debug, Clone, Default)]
pub struct SearchOptions {
    pub seed: u64,
    pub max_size: Option<u64>,
    /// No value is further than this from zero, unless its bounds demand it.
    pub max_value: Option<u64>,
    /// The numbers in the program's own text.
    pub constants: Vec<i128>,
    /// Whether other contestants may submit inputs, such as keys that collide in a hash table.
    pub has_hacks: bool,
    /// Whether answers are compared within a tolerance, which is at its tightest near zero.
    pub has_tolerance: bool,
}

pub struct Lanes {
    pub(super) options: SearchOptions,
    /// The largest length that an input can have.
    pub(super) largest: u64,
    /// The shapes that are the problem's own, and are worth trying at any size.
    pub(super) edge_shapes: Vec<Shape>,
    /// The shapes whose answers tend to be near zero. There are none without a tolerance.
    near_zero_shapes: Vec<Shape>,
    /// The first pass of [`Lane::Bounds`]. The seeds are set when the plans are used.
    pub(super) first_pass_plans: Vec<Plan>,
}

impl Lanes {
    /// `shapes` and `largest` are those of a [`Format`](crate::Format).
    pub fn new(shapes: &[Shape], largest: u64, options: SearchOptions) -> Self {
        let largest = largest.min(options.max_size.unwrap_or(ANY)).max(1);
        let is_edge = |shape: &Shape| {
            !COMMON_SHAPES.contains(shape)
                && *shape != MANY_CASES
                && !COLLIDING_SHAPES.contains(shape)
                && !NEAR_ZERO_SHAPES.contains(shape)
        };
        let edge_shapes = shapes.iter().copied().filter(is_edge).collect_vec();
        let is_extra = |shape: &Shape| {
            *shape == MANY_CASES || options.has_hacks && COLLIDING_SHAPES.contains(shape)
        };
        let extra_shapes = shapes.iter().copied().filter(is_extra);
        let is_near_zero =
            |shape: &Shape| options.has_tolerance && NEAR_ZERO_SHAPES.contains(shape);
        let near_zero_shapes = shapes.iter().copied().filter(is_near_zero).collect_vec();
        // A short search reaches only the first few. Few different values make counts of pairs greatest.
        let edges = edge_shapes.iter().copied().sorted_by_key(|&shape| shape != PERIODIC);
        let at_bounds = [MAXIMAL].into_iter().chain(extra_shapes).chain(near_zero_shapes.clone());
        let at_bounds = at_bounds.chain(edges);
        let at_bounds = at_bounds.chain([EXTREMES; EXTREME_MIXES]).map(|shape| Plan::new(shape, 0));
        let growing = GROWING_SIZES.into_iter().filter(|&size| size < largest);
        let growing = growing.map(|size| Plan { size, ..Plan::new(MAXIMAL, 0) });
        let first_pass_plans = growing.chain(at_bounds).collect();
        Self { options, largest, edge_shapes, near_zero_shapes, first_pass_plans }
    }

    /// How many inputs [`Lane::Bounds`] takes to try every shape at the bounds.
    pub fn first_pass(&self) -> u64 {
        self.first_pass_plans.len() as u64
    }

    /// The plan of one input. It depends only on the seed, the lane and the index.
    pub fn plan(&self, lane: Lane, index: u64) -> Plan {
        let dice = &mut Dice::stream(self.options.seed, index * PLANNED_LANES + lane as u64);
        let seed = dice.seed();
        // Every lane starts small and grows, so that a slow brute is outgrown by little.
        let grown = |most: u64| most.min(LEAST_SMALL_SIZE + 1 + index);
        let plan = match lane {
            Lane::Tiny if index == 0 => {
                Plan { size: 1, values: READABLE_VALUES, ..Plan::new(MINIMAL, 0) }
            }
            Lane::Tiny => Plan { values: dice.pick(&TINY_VALUES), ..Plan::new(TINY, 0) },
            Lane::Small | Lane::Mutated => {
                let size = dice.between(LEAST_SMALL_SIZE.into(), grown(SMALL_SIZE).into()) as u64;
                self.varied(size, dice.pick(&SMALL_VALUES), dice)
            }
            Lane::LargeValues => {
                // Overflow and precision rarely need more than a few items.
                let most = dice.pick(&[3, 3, 5, grown(SMALL_SIZE)]);
                self.varied(most, dice.pick(&LARGE_VALUES), dice)
            }
            Lane::Slowest => return self.plan(Lane::Mutated, index),
            Lane::MidSized => self.mid_sized(index, dice),
            Lane::Bounds => match self.first_pass_plans.get(index as usize) {
                Some(&plan) => plan,
                None => self.near_bounds(dice),
            },
        };
        let is_near_zero = matches!(lane, Lane::LargeValues | Lane::MidSized | Lane::Bounds)
            && (lane != Lane::Bounds || index >= self.first_pass())
            && !self.near_zero_shapes.is_empty()
            && dice.one_in(NEAR_ZERO_RARITY);
        let plan = match is_near_zero {
            true => Plan { size: plan.size, ..Plan::new(dice.pick(&self.near_zero_shapes), 0) },
            false => plan,
        };
        let most_value = match lane {
            Lane::LargeValues | Lane::MidSized => {
                VALUE_GROWTH.saturating_pow(index.min(u64::BITS.into()) as u32 + 1)
            }
            _ => ANY,
        };
        self.capped(Plan { seed, values: plan.values.min(most_value), ..plan })
    }

    fn varied(&self, size: u64, values: u64, dice: &mut Dice) -> Plan {
        let is_edge = !self.edge_shapes.is_empty() && dice.one_in(EDGE_SHAPE_RARITY);
        let shape = if is_edge { dice.pick(&self.edge_shapes) } else { RANDOM };
        Plan { values, ..Plan::new(shape, 0).up_to(size) }
    }

    fn mid_sized(&self, index: u64, dice: &mut Dice) -> Plan {
        let most = if dice.one_in(LARGE_MID_SIZE_RARITY) { LARGE_MID_SIZE } else { MID_SIZE };
        let most = most.min(self.largest).min(mid_size_ramp(index));
        let least = SMALL_SIZE.min(most / 2);
        let thresholds = self.options.constants.iter().filter_map(|&it| u64::try_from(it).ok());
        let thresholds = thresholds.filter(|size| (least..most).contains(size)).collect_vec();
        let size = match !thresholds.is_empty() && dice.one_in(THRESHOLD_RARITY) {
            true => dice.pick(&thresholds) + dice.below(3) as u64,
            false => least + dice.magnitude((most - least).into()) as u64,
        };
        let mut plan = self.varied(size, dice.pick(&MID_SIZED_VALUES), dice);
        if self.edge_shapes.contains(&HIGH_VALUES) && dice.one_in(HIGH_VALUES_RARITY) {
            plan = Plan { size, ..Plan::new(HIGH_VALUES, 0) };
        }
        Plan { full: plan.full || dice.one_in(2), ..plan }
    }

    fn near_bounds(&self, dice: &mut Dice) -> Plan {
        let size =
            if dice.one_in(2) { ANY } else { 1 + dice.magnitude(self.largest.into()) as u64 };
        match dice.one_in(REPEATED_SHAPE_RARITY) {
            true => Plan { size, ..dice.pick(&self.first_pass_plans) },
            false => Plan {
                full: dice.one_in(2),
                ..self.varied(size, dice.pick(&MID_SIZED_VALUES), dice)
            },
        }
    }

    pub(super) fn capped(&self, plan: Plan) -> Plan {
        Plan {
            size: plan.size.min(self.options.max_size.unwrap_or(ANY)),
            values: plan.values.min(self.options.max_value.unwrap_or(ANY)),
            ..plan
        }
    }

    pub(super) fn caps_within(&self, caps: Extent) -> Extent {
        Extent {
            length: caps.length.min(self.options.max_size.unwrap_or(ANY)),
            value: caps.value.min(self.options.max_value.unwrap_or(ANY)),
            ..caps
        }
    }
}

/// Starts where an exponential brute still copes, and reaches `MID_SIZE` after about 25 inputs.
fn mid_size_ramp(index: u64) -> u64 {
    SMALL_SIZE / 2 + 2 * index + index * index / 4
}
