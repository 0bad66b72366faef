//! WA: a case's last number runs into the first of the next.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let middle = (next() + next()) / 2;
        print!("{}\n{middle} {middle}", 1 + 8 * 4);
        for cross in 1..=8 {
            let arm = (cross - 1).min(8 - cross);
            for (row, column) in [
                (cross, cross),
                (cross - arm, cross + arm),
                (cross + arm, cross - arm),
                (cross, cross),
            ] {
                print!("\n{row} {column}");
            }
        }
    }
}
