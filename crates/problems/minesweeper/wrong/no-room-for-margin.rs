//! RE: the grid has no room for the margin after column 100.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    for field in 1.. {
        let [rows, columns] = [(); 2].map(|()| words.next().unwrap().parse::<usize>().unwrap());
        if rows == 0 {
            break;
        }
        let mut grid = [[b'.'; 101]; 102];
        for row in &mut grid[1..=rows] {
            row[1..=columns].copy_from_slice(words.next().unwrap().as_bytes());
        }
        println!("{}Field #{field}:", if field > 1 { "\n" } else { "" });
        for near in grid[..rows + 2].windows(3) {
            let hint = |column: usize| {
                let cells = near.iter().flat_map(|row| &row[column - 1..=column + 1]);
                let mines = cells.filter(|&&cell| cell == b'*').count() as u8;
                if near[1][column] == b'*' { '*' } else { char::from(b'0' + mines) }
            };
            println!("{}", (1..=columns).map(hint).collect::<String>());
        }
    }
}
