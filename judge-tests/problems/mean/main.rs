//! Mistaken: three decimal places are too few.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<f64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{:.3}", numbers[1..].iter().sum::<f64>() / numbers[0]);
}
