//! Splits numbered inputs over machines.

use std::str::FromStr;

/// Part I of N, written `I/N` with I from 1. It holds every N-th input, so parts cost about the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    part: u64,
    parts: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { part: 1, parts: 1 };

    pub fn holds(self, number: u64) -> bool {
        number % self.parts == self.part - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
        match numbers {
            Some((part, parts)) if (1..=parts).contains(&part) => Ok(Self { part, parts }),
            _ => Err("expected I/N with I from 1 to N, such as 2/4"),
        }
    }
}
