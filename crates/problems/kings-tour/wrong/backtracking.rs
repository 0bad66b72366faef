//! TLE: a search through all paths is exponential.

type Cell = (usize, usize);

fn extend(path: &mut Vec<Cell>, size: Cell, goal: Cell) -> bool {
    let (row, column) = path[path.len() - 1];
    if (row, column) == goal {
        return path.len() == size.0 * size.1;
    }
    for next in (row - 1..=row + 1).flat_map(|r| (column - 1..=column + 1).map(move |c| (r, c))) {
        if (1..=size.0).contains(&next.0) && (1..=size.1).contains(&next.1) && !path.contains(&next)
        {
            path.push(next);
            if extend(path, size, goal) {
                return true;
            }
            path.pop();
        }
    }
    false
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut path = vec![(1, 1)];
    extend(&mut path, (next(), next()), (next(), next()));
    path.iter().for_each(|(row, column)| println!("{row} {column}"));
}
