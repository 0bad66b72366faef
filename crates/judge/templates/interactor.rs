// Plays the judge: what it prints goes to the solution, and it reads the solution's lines.
// It exits with 0 for AC, or with 1 for WA and the reason on standard error.
use std::{env, fs, io, process::exit};

const IS_FILLED_IN: bool = false;

fn main() {
    if !IS_FILLED_IN {
        eprintln!("the interactor is not filled in yet");
        exit(3);
    }
    // The case, such as cases/1.in.
    let secret = fs::read_to_string(env::args().nth(1).unwrap()).unwrap();
    println!("{}", secret.trim());
    let reply = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    if reply.trim() != format!("! {}", secret.trim()) {
        eprintln!("expected ! {}, but got {reply:?}", secret.trim());
        exit(1);
    }
}
