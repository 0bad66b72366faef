//! WA: the number of moves is kept in a signed 16-bit integer.

fn carry(disks: usize, from: usize, to: usize, moves: &mut String) {
    if disks > 0 {
        carry(disks - 1, from, 6 - from - to, moves);
        *moves += &format!("{from} {to}\n");
        carry(disks - 1, 6 - from - to, to, moves);
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (disks, mut moves) = (next(), String::new());
    carry(disks, 1, 3, &mut moves);
    print!("{}\n{moves}", moves.lines().count() as i16);
}
