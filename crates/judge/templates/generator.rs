// Prints one input. It should grow with the size, which runs from 1 to 100.
use std::collections::hash_map::DefaultHasher;
use std::hash::Hasher;

fn main() {
    let [seed, size] = [1, 2].map(|i| std::env::args().nth(i).unwrap().parse::<i64>().unwrap());
    let mut random = DefaultHasher::new();
    let mut between = |low: i64, high: i64| {
        random.write_i64(seed);
        low + (random.finish() % (high - low + 1) as u64) as i64
    };

    let n = between(1, size);
    let values: Vec<String> = (0..n).map(|_| between(1, size).to_string()).collect();
    println!("{n}\n{}", values.join(" "));
}
