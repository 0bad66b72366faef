fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, q) = (next(), next());
    let mut a: Vec<usize> = (0..n).map(|_| next()).collect();
    for _ in 0..q {
        match (next(), next(), next()) {
            (1, index, amount) => a[index - 1] += amount,
            (_, l, r) => println!("{}", a[l - 1..r].iter().sum::<usize>()),
        }
    }
}
