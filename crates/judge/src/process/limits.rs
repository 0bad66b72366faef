//! What a program may use, and what it did use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory.
    pub memory_kb: u64,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: u64,
}

impl Limits {
    /// A program may overrun a little, so that a near miss can be told from a hopeless one.
    pub(super) fn is_far_over(self, cpu: Duration) -> bool {
        cpu > self.time.mul_f64(1.15)
    }

    pub(super) fn calls_for_stop(self, usage: Usage) -> bool {
        let deadline = self.time.mul_f64(1.5) + Duration::from_millis(300);
        self.is_far_over(usage.cpu) || usage.wall > deadline || usage.memory_kb > self.memory_kb
    }
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            memory_kb: self.memory_kb.max(other.memory_kb),
        }
    }
}
