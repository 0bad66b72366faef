//! One case: where the disks stand, and where they must go.

/// The peg (from 0) of each disk, smallest disk first.
pub struct Task {
    pub start: Vec<usize>,
    pub goal: Vec<usize>,
}

impl Task {
    pub fn largest_misplaced(&self) -> Option<usize> {
        (0..self.start.len()).rfind(|&disk| self.start[disk] != self.goal[disk])
    }
}
