//! Mistaken: the longest path need not pass through the root.

fn height(next_to: &[Vec<usize>], vertex: usize, parent: usize) -> usize {
    let children = next_to[vertex].iter().filter(|&&child| child != parent);
    1 + children.map(|&child| height(next_to, child, vertex)).max().unwrap_or(0)
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let n = next();
    let mut next_to = vec![Vec::new(); n + 1];
    for _ in 1..n {
        let (u, v) = (next(), next());
        next_to[u].push(v);
        next_to[v].push(u);
    }
    let mut heights: Vec<usize> =
        next_to[1].iter().map(|&child| height(&next_to, child, 1)).collect();
    heights.sort();
    println!("{}", heights.iter().rev().take(2).sum::<usize>());
}
