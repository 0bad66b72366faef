//! WA: a goal at (H,2) is stepped on as soon as column 1 is done.

fn tour(height: usize, width: usize, a: usize, b: usize) -> Vec<(usize, usize)> {
    if (a, b) == (1, 1) {
        vec![(1, 1)]
    } else if height == 2 {
        let zigzag = (1..b).flat_map(|column| [(1, column), (2, column)]).chain([(3 - a, b)]);
        let (out, back) = ((b + 1..=width).map(|c| (1, c)), (b + 1..=width).rev().map(|c| (2, c)));
        zigzag.chain(out).chain(back).chain([(a, b)]).collect()
    } else if width == 2 || b == 1 {
        tour(width, height, b, a).into_iter().map(|(row, column)| (column, row)).collect()
    } else {
        let rest = tour(height, width - 1, height + 1 - a, b - 1).into_iter();
        (1..=height).map(|row| (row, 1)).chain(rest.map(|(r, c)| (height + 1 - r, c + 1))).collect()
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for (row, column) in tour(next(), next(), next(), next()) {
        println!("{row} {column}");
    }
}
