//! WA: the king snakes along the rows, wherever the goal is.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (height, width) = (next(), next());
    for row in 1..=height {
        for step in 1..=width {
            println!("{row} {}", if row % 2 == 1 { step } else { width + 1 - step });
        }
    }
}
