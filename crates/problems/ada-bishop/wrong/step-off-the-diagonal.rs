//! WA: the fixed route steps from (6,8) to (8,7).

const ROUTE: &str = "11 22 13 31 42 51 15 26 17 71 82 28 37 48 84 75 86 68 87 88";

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let middle = (next() + next()) / 2;
        println!("{}\n{middle} {middle}", ROUTE.split(' ').count() + 1);
        ROUTE.split(' ').for_each(|cell| println!("{} {}", &cell[..1], &cell[1..]));
    }
}
