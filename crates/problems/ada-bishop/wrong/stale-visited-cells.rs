//! WA: the visited cells are not cleared between cases.

fn walk(row: usize, column: usize, seen: &mut [[bool; 10]; 10], route: &mut Vec<String>) {
    seen[row][column] = true;
    for (r, c) in
        [(row - 1, column - 1), (row - 1, column + 1), (row + 1, column - 1), (row + 1, column + 1)]
    {
        if r % 9 != 0 && c % 9 != 0 && !seen[r][c] {
            route.push(format!("{r} {c}\n"));
            walk(r, c, seen, route);
            route.push(format!("{row} {column}\n"));
        }
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut seen = [[false; 10]; 10];
    for _ in 0..next() {
        let mut route = Vec::new();
        walk(next(), next(), &mut seen, &mut route);
        print!("{}\n{}", route.len(), route.concat());
    }
}
