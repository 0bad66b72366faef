//! Which inputs to try, and in what order.

use itertools::Itertools;

use super::{
    COMMON_SHAPES, Dice, EXTREMES, MANY_CASES, MAXIMAL, MINIMAL, Plan, RANDOM, Shape, TINY,
};

/// A stress run begins with this many tiny inputs, before it climbs to the bounds.
const TINY_RUNS: u64 = 12;
/// Small values make equal ones likely, and are all that some brute forces can manage.
const SMALL_VALUES: u64 = 10;

pub struct Schedule {
    seed: u64,
    largest: u64,
    max_size: u64,
    edge_shapes: Vec<Shape>,
    /// Ever larger inputs, then every shape at the bounds. Their seeds are set when they are used.
    climb: Vec<Plan>,
}

impl Schedule {
    pub fn new(shapes: &[Shape], largest: u64, max_size: Option<u64>, seed: u64) -> Self {
        let max_size = max_size.unwrap_or(u64::MAX);
        let largest = largest.min(max_size);
        let is_edge = |shape: &Shape| !COMMON_SHAPES.contains(shape) && *shape != MANY_CASES;
        let edge_shapes = shapes.iter().copied().filter(is_edge).collect_vec();
        // Steps are short at first, so that an exponential brute force fails on one alone.
        let rungs = [6, 9, 12, 16, 22, 32, 64, 200, 1000, 5000, 30_000].into_iter();
        let rungs =
            rungs.filter(|&size| size < largest).map(|size| Plan { size, ..Plan::new(MAXIMAL, 0) });
        let many = shapes.contains(&MANY_CASES).then_some(MANY_CASES);
        let bounds = [MAXIMAL]
            .into_iter()
            .chain(many)
            .chain(edge_shapes.iter().copied())
            .chain([EXTREMES; 6]);
        let climb = rungs.chain(bounds.map(|shape| Plan::new(shape, 0))).collect();
        Self { seed, largest: largest.max(1), max_size, edge_shapes, climb }
    }

    /// The plan of a stress run. It depends on the seed and the index alone, not on any thread.
    pub fn plan(&self, index: u64) -> Plan {
        self.capped(self.uncapped_plan(index))
    }

    fn capped(&self, plan: Plan) -> Plan {
        Plan { size: plan.size.min(self.max_size), ..plan }
    }

    fn uncapped_plan(&self, index: u64) -> Plan {
        let dice = &mut Dice::stream(self.seed, index);
        let seed = dice.seed();
        if index == 0 {
            return Plan { size: 1, values: SMALL_VALUES, ..Plan::new(MINIMAL, seed) };
        }
        if index < TINY_RUNS {
            let values = if index < TINY_RUNS / 2 { SMALL_VALUES } else { u64::MAX };
            return Plan { values, ..Plan::new(TINY, seed).up_to(2 + index / 4) };
        }
        if let Some(plan) = self.climbing(index) {
            return Plan { seed, ..plan };
        }
        let shape = match self.edge_shapes.is_empty() || dice.one_in(2) {
            true => RANDOM,
            false => dice.pick(&self.edge_shapes),
        };
        let size = match dice.below(32) {
            // Until the climb is over, nothing larger may jump the queue.
            _ if self.is_opening(index) => dice.between(4, 6),
            0 if self.largest <= 1000 || dice.one_in(16) => self.largest.into(),
            // Below these bounds an oracle may be exponential; above them, inputs are long.
            30.. if (30..=1000).contains(&self.largest) => self.largest.into(),
            0..4 => 1 + dice.magnitude(self.largest.min(2000).into()),
            4..18 => dice.between(5, 12),
            _ => dice.between(2, 5),
        };
        let values = dice.pick(&[3, SMALL_VALUES, 100, u64::MAX, u64::MAX, u64::MAX, u64::MAX]);
        Plan { values, ..Plan::new(shape, seed).up_to(self.largest.min(size as u64)) }
    }

    /// Every other run of the opening is a step of the climb.
    fn climbing(&self, index: u64) -> Option<Plan> {
        let turn = usize::try_from(index.checked_sub(TINY_RUNS)?).ok()?;
        self.climb.get(turn / 2).copied().filter(|_| turn % 2 == 0)
    }

    /// Whether some bound is still to be reached at this run.
    pub fn is_opening(&self, index: u64) -> bool {
        index < TINY_RUNS + 2 * self.climb.len() as u64
    }

    /// A fixed set that covers every shape, small and at the bounds, smallest first.
    pub fn test_set(&self) -> Vec<Plan> {
        let small_shapes = || [RANDOM].into_iter().chain(self.edge_shapes.iter().copied());
        let varied =
            [3, 5, 8].into_iter().flat_map(|size| small_shapes().map(move |shape| (shape, size)));
        let varied = varied.map(|(shape, size)| Plan::new(shape, 0).up_to(size));
        let exact = (1..=self.largest.min(12)).map(|size| Plan { size, ..Plan::new(MAXIMAL, 0) });
        let plans = [self.plan(0)]
            .into_iter()
            .chain([Plan { values: SMALL_VALUES, ..Plan::new(TINY, 0) }; 6])
            .chain([Plan::new(TINY, 0); 6])
            .chain(varied)
            .chain(exact)
            .chain([Plan::new(RANDOM, 0).up_to(12); 12])
            .chain(
                self.climb.iter().copied().filter(|plan| plan.shape != MAXIMAL || plan.size > 12),
            )
            .chain([Plan::new(RANDOM, 0); 6]);
        plans.zip(self.seed..).map(|(plan, seed)| self.capped(Plan { seed, ..plan })).collect()
    }
}
