fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let a: Vec<usize> = (0..next()).map(|_| next()).collect();
        println!("{}", (0..a.len()).filter(|&i| !a[..i].contains(&a[i])).count());
    }
}
