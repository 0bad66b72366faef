//! The file that a probed program shares with whoever runs it. Since the program writes to it as it
//! goes, a trace survives a crash, and can be watched from outside.
//!
//! It is a row of 64-bit words, in the machine's own byte order: the number of the edit to make (0
//! for none), the most steps to take, the statement that is running, and then each one's count.

const WORD: usize = size_of::<u64>();
const HEADER_WORDS: usize = 3;
/// On a small input, each further round of a loop may be a step towards a rare answer.
const EXACT_COUNTS: u64 = 8;

/// What a run is told. It exits with a failure when it has taken all its steps.
#[derive(Clone, Copy)]
pub struct Board {
    /// Its number in the selection that the program was built with.
    pub edit: Option<usize>,
    /// Each statement that runs is a step.
    pub most_steps: u64,
}

/// How often each statement ran, in the order of the text. Rust's counts are rounded down to powers
/// of two.
#[derive(Debug, Clone, Default)]
pub struct Trace {
    pub counts: Vec<u64>,
    /// The statement that ran last.
    pub current: usize,
}

impl Board {
    /// Its name in the folder above the program's own.
    pub const FILE: &str = "board";

    pub fn to_bytes(self, statements: usize) -> Vec<u8> {
        let edit = self.edit.map_or(0, |edit| edit as u64 + 1);
        let mut bytes = [edit, self.most_steps.min(i64::MAX as u64)].map(u64::to_ne_bytes).concat();
        bytes.resize((HEADER_WORDS + statements) * WORD, 0);
        bytes
    }
}

impl Trace {
    pub fn from_board(bytes: &[u8]) -> Self {
        let words = bytes.as_chunks::<WORD>().0.iter().map(|&word| u64::from_ne_bytes(word));
        let mut words = words.skip(HEADER_WORDS - 1);
        Self { current: words.next().unwrap_or_default() as usize, counts: words.collect() }
    }

    pub fn steps(&self) -> u64 {
        self.counts.iter().fold(0, |sum, &count| sum.saturating_add(count))
    }

    pub fn ran(&self, statement: usize) -> bool {
        self.counts.get(statement).is_some_and(|&count| count > 0)
    }

    /// Each statement that ran, with about how often. Large counts differ only if one is twice the other.
    pub fn features(&self) -> impl Iterator<Item = (usize, u32)> {
        let rounded = |count: u64| {
            if count <= EXACT_COUNTS { count as u32 } else { count.ilog2() + EXACT_COUNTS as u32 }
        };
        let counts = self.counts.iter().enumerate().filter(|(_, count)| **count > 0);
        counts.map(move |(statement, &count)| (statement, rounded(count)))
    }
}
