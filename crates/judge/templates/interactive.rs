fn read_line() -> String {
    std::io::stdin().lines().next().expect("the judge has left").unwrap()
}

fn main() {
    let n: usize = read_line().trim().parse().unwrap();
    // `println!` flushes each line, so the judge hears it.
    println!("! {n}");
}
