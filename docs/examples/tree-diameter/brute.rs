fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let n = next();
    let mut distance = vec![vec![n; n]; n];
    (0..n).for_each(|vertex| distance[vertex][vertex] = 0);
    for _ in 1..n {
        let (u, v) = (next() - 1, next() - 1);
        (distance[u][v], distance[v][u]) = (1, 1);
    }
    for via in 0..n {
        for u in 0..n {
            for v in 0..n {
                distance[u][v] = distance[u][v].min(distance[u][via] + distance[via][v]);
            }
        }
    }
    println!("{}", distance.iter().flatten().max().unwrap());
}
