//! Decides which lane runs next.
//!
//! The lanes take turns in a fixed round. A repeatable search keeps to it. Any other skips the
//! turns of a lane that has had more than its share of the time, so a slow lane holds up no other.

use std::time::{Duration, Instant};

use inputs::search::Lane;

/// Of the time, once some lane is slow. Until then, [`ROUND`] alone decides.
/// Mutation and mid-sized inputs find the most, and the bounds need the most time for one input.
fn share(lane: Lane) -> u32 {
    match lane {
        Lane::Tiny | Lane::Slowest => 1,
        Lane::Small | Lane::LargeValues => 2,
        Lane::MidSized | Lane::Bounds => 3,
        Lane::Mutated => 4,
    }
}

/// The share of the bounds during their first pass, where each input has a shape not yet tried.
const FIRST_PASS_SHARE: u32 = 9;

/// Cheap lanes come first, since most mistakes show on them.
const ROUND: [Lane; 13] = {
    use Lane::*;
    [
        Tiny,
        Small,
        LargeValues,
        Mutated,
        Bounds,
        Small,
        MidSized,
        Mutated,
        Bounds,
        LargeValues,
        MidSized,
        Mutated,
        Slowest,
    ]
};
/// After its first pass, the lane of the bounds takes one in this many of its turns, unless it has
/// time to spare: a maximal input can cost as much as a thousand others.
const BOUNDS_RARITY: u64 = 8;
/// Most mistakes show on the first few small inputs, so the bounds wait for this many rounds.
const QUICK_ROUNDS: u64 = 2;
/// A lane may be this far ahead for each unit of its share. While all are quick, no turn is skipped.
const LEEWAY: Duration = Duration::from_millis(25);

#[derive(Debug, Clone, Copy)]
pub struct Turn {
    /// Among the turns of all lanes, from 0.
    pub number: u64,
    pub lane: Lane,
    /// Among those of its own lane.
    pub index: u64,
    pub started: Instant,
}

#[derive(Clone, Copy, Default)]
struct Account {
    turns: u64,
    time: Duration,
}

pub struct Turns {
    lanes: Vec<Lane>,
    /// By lane.
    accounts: [Account; Lane::ALL.len()],
    running: Vec<Turn>,
    taken: u64,
    /// How far the rounds have got, with the skipped turns.
    place: u64,
    first_pass: u64,
    is_repeatable: bool,
    /// Whether [`Lane::Slowest`] has an input to start from.
    pub can_climb: bool,
}

impl Turns {
    pub fn new(lanes: Vec<Lane>, first_pass: u64, is_repeatable: bool) -> Self {
        let accounts = Default::default();
        Self {
            lanes,
            accounts,
            running: Vec::new(),
            taken: 0,
            place: 0,
            first_pass,
            is_repeatable,
            can_climb: false,
        }
    }

    pub fn taken(&self) -> u64 {
        self.taken
    }

    /// How many shapes and sizes of the first pass at the bounds have not been started.
    pub fn bounds_left(&self) -> u64 {
        self.first_pass.saturating_sub(self.accounts[Lane::Bounds as usize].turns)
    }

    pub fn next(&mut self) -> Turn {
        let open = |lane: &Lane| self.is_open(*lane);
        let least = self.lanes.iter().copied().filter(open).map(|lane| self.load(lane)).min();
        let most = least.unwrap_or_default() + LEEWAY;
        let is_due: Vec<bool> = Lane::ALL
            .map(|lane| {
                self.lanes.contains(&lane)
                    && (lane != Lane::Slowest || self.can_climb)
                    && (self.is_repeatable || open(&lane) && self.load(lane) <= most)
            })
            .into();
        loop {
            let round = self.place / ROUND.len() as u64;
            let lane = ROUND[self.place as usize % ROUND.len()];
            self.place += 1;
            let is_rare = self.bounds_left() == 0 && !round.is_multiple_of(BOUNDS_RARITY);
            let rests = lane == Lane::Bounds && (round < QUICK_ROUNDS || is_rare);
            if is_due[lane as usize] && !rests {
                return self.start(lane);
            }
        }
    }

    pub fn start(&mut self, lane: Lane) -> Turn {
        let account = &mut self.accounts[lane as usize];
        let turn = Turn { number: self.taken, lane, index: account.turns, started: Instant::now() };
        account.turns += 1;
        self.taken += 1;
        self.running.push(turn);
        turn
    }

    pub fn finish(&mut self, turn: Turn) {
        self.accounts[turn.lane as usize].time += turn.started.elapsed();
        self.running.retain(|other| other.number != turn.number);
    }

    pub fn running(&self) -> &[Turn] {
        &self.running
    }

    /// Nobody knows beforehand how long an input at the bounds takes, so those get at most half of
    /// the workers.
    fn is_open(&self, lane: Lane) -> bool {
        let at_bounds = self.running.iter().filter(|turn| turn.lane == Lane::Bounds).count();
        match lane {
            Lane::Bounds => at_bounds < rayon::current_num_threads().div_ceil(2),
            Lane::Slowest => self.can_climb,
            _ => true,
        }
    }

    /// The time that a lane has had, for each unit of its share.
    fn load(&self, lane: Lane) -> Duration {
        let running = self.running.iter().filter(|turn| turn.lane == lane);
        let running: Duration = running.map(|turn| turn.started.elapsed()).sum();
        let is_first_pass = lane == Lane::Bounds && self.bounds_left() > 0;
        let share = if is_first_pass { FIRST_PASS_SHARE } else { share(lane) };
        (self.accounts[lane as usize].time + running) / share
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lanes_after_a_slow_run(is_repeatable: bool) -> Vec<Lane> {
        let mut turns = Turns::new(Lane::ALL.into(), 100, is_repeatable);
        turns.accounts[Lane::MidSized as usize].time = Duration::from_secs(1000);
        turns.can_climb = true;
        turns.place = QUICK_ROUNDS * ROUND.len() as u64;
        let mut take = || {
            let turn = turns.next();
            turns.running.clear();
            turn.lane
        };
        (0..ROUND.len()).map(|_| take()).collect()
    }

    #[test]
    fn a_slow_lane_loses_its_turns_unless_the_search_is_repeatable() {
        assert!(!lanes_after_a_slow_run(false).contains(&Lane::MidSized));
        assert_eq!(lanes_after_a_slow_run(true), ROUND);
    }
}
