//! WA: the route assumes a start at (1,1).

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        println!("{}", 7 * 4);
        for cross in 2..=8 {
            let arm = (cross - 1).min(8 - cross);
            println!("{cross} {cross}\n{} {}", cross - arm, cross + arm);
            println!("{} {}\n{cross} {cross}", cross + arm, cross - arm);
        }
    }
}
