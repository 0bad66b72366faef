//! When a search stops.

use std::time::Duration;

/// The usual search goes on for up to this many times its time, until every bound is reached.
const MOST_EXTENSION: u32 = 4;

#[derive(Debug, Clone, Copy)]
pub enum Budget {
    /// Whichever comes first.
    Given { runs: Option<u64>, time: Option<Duration> },
    /// This long, and longer if some shape has not been tried at the bounds by then.
    Usual(Duration),
}

impl Budget {
    pub fn runs(self) -> Option<u64> {
        match self {
            Self::Given { runs, .. } => runs,
            Self::Usual(_) => None,
        }
    }

    pub fn time(self) -> Option<Duration> {
        match self {
            Self::Given { time, .. } => time,
            Self::Usual(time) => Some(time),
        }
    }

    /// The longest that it can take.
    pub fn most_time(self) -> Option<Duration> {
        match self {
            Self::Given { time, .. } => time,
            Self::Usual(time) => Some(time * MOST_EXTENSION),
        }
    }

    /// Whether the result must not depend on the clock, or on the number of jobs.
    pub fn is_repeatable(self) -> bool {
        self.runs().is_some()
    }
}
