//! MLE: the table of states is 50 times as large as it needs to be.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let tiles: Vec<u8> = text.bytes().filter(u8::is_ascii_graphic).collect();
    let enemies: Vec<usize> = (0..90).filter(|&tile| tiles[tile] == b'E').collect();
    let mut bits = [0usize; 90];
    enemies.iter().enumerate().for_each(|(enemy, &tile)| bits[tile] = 1 << enemy);
    let cannon = tiles.iter().position(|&tile| tile == b'C').unwrap();
    let mut seen = vec![u64::MAX; 576 << enemies.len()];
    let (mut queue, mut best) = (VecDeque::from([(0usize, cannon as i32, 0)]), (0, 0));
    while let Some((taken, tile, moves)) = queue.pop_front() {
        if taken.count_ones() > best.0 {
            best = (taken.count_ones(), moves);
        }
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let (mut row, mut column, mut met) = (tile / 9 + down, tile % 9 + right, 0);
            while (0..10).contains(&row) && (0..9).contains(&column) && met < 2 {
                let (to, piece) = (row * 9 + column, bits[(row * 9 + column) as usize] & !taken);
                met += usize::from(piece != 0);
                let after = taken | piece;
                if met != 1 && std::mem::replace(&mut seen[after * 576 + to as usize], 0) != 0 {
                    queue.push_back((after, to, moves + 1));
                }
                (row, column) = (row + down, column + right);
            }
        }
    }
    println!("{} {}", best.0, best.1);
}
