// Exits with 0 for AC, or with 1 for WA and the reason on standard error.
use std::{env, fs, process::exit};

const IS_FILLED_IN: bool = false;

fn main() {
    if !IS_FILLED_IN {
        eprintln!("the checker is not filled in yet");
        exit(3);
    }
    let read = |index| fs::read(env::args().nth(index).unwrap()).unwrap();
    let [_input, output, answer] = [1, 2, 3].map(|i| String::from_utf8_lossy(&read(i)).to_string());
    if !output.split_whitespace().eq(answer.split_whitespace()) {
        eprintln!("expected {:?}, but found {:?}", answer.trim(), output.trim());
        exit(1);
    }
}
