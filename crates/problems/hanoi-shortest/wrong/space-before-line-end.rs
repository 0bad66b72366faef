//! PE: every case after the first ends in a space.

fn gather(pegs: &[usize], target: usize) -> u64 {
    match pegs.split_last() {
        None => 0,
        Some((&peg, smaller)) if peg == target => gather(smaller, target),
        Some((&peg, smaller)) => gather(smaller, 6 - peg - target) + (1 << smaller.len()),
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for case in 1.. {
        let disks = next();
        if disks == 0 {
            break;
        }
        let [start, goal] = [(); 2].map(|()| (0..disks).map(|_| next()).collect::<Vec<usize>>());
        let moves = (0..disks).rfind(|&disk| start[disk] != goal[disk]).map_or(0, |largest| {
            let (from, to) = (start[largest], goal[largest]);
            let (start, goal) = (&start[..largest], &goal[..largest]);
            let once = gather(start, 6 - from - to) + 1 + gather(goal, 6 - from - to);
            once.min(gather(start, to) + (1 << largest) + 1 + gather(goal, from))
        });
        println!("Case {case}: {moves}{}", if case > 1 { " " } else { "" });
    }
}
