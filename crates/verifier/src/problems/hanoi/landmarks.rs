//! The oracle for many disks: shortest paths between a few landmarks, assuming no route.
//!
//! The arrangements of k + 1 disks are three copies of those of k disks, one for each peg of the
//! new disk. That disk can move only when the others form a tower, so the copies touch only at
//! towers. It is enough, then, to know the distances among the three towers, the start and the
//! goal: Floyd–Warshall on the three copies gives the same distances one disk further.

use itertools::iproduct;

use super::task::Task;

/// Landmarks 0, 1 and 2 are the towers on those pegs.
const START: usize = 3;
const GOAL: usize = 4;
const LANDMARKS: usize = 5;
/// Three towers in each of three copies, the start and the goal.
const NODES: usize = 11;
const FAR: u64 = u64::MAX / 2;

pub(super) fn moves(task: &Task, once: bool) -> u64 {
    let Some(largest) = task.largest_misplaced() else { return 0 };
    let mut distance = [[0; LANDMARKS]; LANDMARKS];
    for disk in 0..if once { largest + 1 } else { task.start.len() } {
        let from = task.start[disk];
        let to = task.goal[disk];
        let node = |copy: usize, landmark: usize| match landmark {
            START => (copy == from).then_some(9),
            GOAL => (copy == to).then_some(10),
            tower => Some(3 * copy + tower),
        };
        let mut graph = [[FAR; NODES]; NODES];
        for (copy, a, b) in iproduct!(0..3, 0..LANDMARKS, 0..LANDMARKS) {
            if let (Some(i), Some(j)) = (node(copy, a), node(copy, b)) {
                graph[i][j] = distance[a][b];
            }
        }
        for (a, b) in iproduct!(0..3, 0..3).filter(|(a, b)| a != b) {
            if !(once && disk == largest) || (a, b) == (from, to) {
                graph[3 * a + (3 - a - b)][3 * b + (3 - a - b)] = 1;
            }
        }
        for via in 0..NODES {
            let onward = graph[via];
            for row in &mut graph {
                let to_via = row[via];
                row.iter_mut()
                    .zip(onward)
                    .for_each(|(best, rest)| *best = (to_via + rest).min(*best));
            }
        }
        let kept = [0, 4, 8, 9, 10];
        distance = kept.map(|i| kept.map(|j| graph[i][j]));
    }
    distance[START][GOAL]
}
