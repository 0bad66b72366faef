//! Mistaken: an update stops one short of the last node.

fn add(tree: &mut [usize], mut index: usize, amount: usize) {
    while index < tree.len() - 1 {
        tree[index] += amount;
        index += index & index.wrapping_neg();
    }
}

fn prefix(tree: &[usize], end: usize) -> usize {
    if end == 0 { 0 } else { tree[end] + prefix(tree, end & (end - 1)) }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, q) = (next(), next());
    let mut tree = vec![0; n + 1];
    (1..=n).for_each(|index| add(&mut tree, index, next()));
    for _ in 0..q {
        match (next(), next(), next()) {
            (1, index, amount) => add(&mut tree, index, amount),
            (_, l, r) => println!("{}", prefix(&tree, r) - prefix(&tree, l - 1)),
        }
    }
}
