//! The oracle for few disks: breadth-first search over all arrangements.

use std::collections::VecDeque;

use super::task::Task;

/// The disks on each peg, one bit a disk.
type Arrangement = [usize; 3];

fn arrange(pegs: &[usize]) -> Arrangement {
    let mut arrangement = [0; 3];
    pegs.iter().enumerate().for_each(|(disk, &peg)| arrangement[peg] |= 1 << disk);
    arrangement
}

pub(super) fn moves(task: &Task, once: bool) -> u64 {
    let disks = task.start.len();
    let start = arrange(&task.start);
    let goal = arrange(&task.goal);
    let largest = task.largest_misplaced().unwrap_or(0);
    // Moving once means moving straight to its goal, from where it can then go nowhere.
    let is_allowed = |disk: usize, to: usize| {
        !once || disk < largest || disk == largest && to == task.goal[disk]
    };
    let mut seen = vec![false; 1 << (2 * disks)];
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((arrangement, moves)) = queue.pop_front() {
        if arrangement == goal {
            return moves;
        }
        let top = arrangement.map(|peg| peg.trailing_zeros() as usize);
        for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            if top[from] < top[to] && is_allowed(top[from], to) {
                let mut next = arrangement;
                next[from] ^= 1 << top[from];
                next[to] ^= 1 << top[from];
                if !std::mem::replace(&mut seen[next[0] << disks | next[1]], true) {
                    queue.push_back((next, moves + 1));
                }
            }
        }
    }
    unreachable!("every arrangement can be reached from every other")
}
