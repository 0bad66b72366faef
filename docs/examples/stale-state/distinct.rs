//! Mistaken: `seen` is not cleared between cases.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut seen = std::collections::HashSet::new();
    for _ in 0..next() {
        println!("{}", (0..next()).filter(|_| seen.insert(next())).count());
    }
}
