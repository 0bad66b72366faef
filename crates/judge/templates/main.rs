use std::io::{self, BufWriter, Write};
use std::str::{FromStr, SplitAsciiWhitespace};

fn solve(input: &mut Input, output: &mut impl Write) -> io::Result<()> {
    let n: usize = input.next();
    writeln!(output, "{n}")
}

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut output = BufWriter::new(io::stdout().lock());
    solve(&mut Input(text.split_ascii_whitespace()), &mut output)?;
    output.flush()
}

struct Input<'a>(SplitAsciiWhitespace<'a>);

impl Input<'_> {
    #[track_caller]
    fn next<T: FromStr>(&mut self) -> T {
        let token = self.0.next().expect("the input ends too soon");
        token.parse().ok().expect("the next token is of another type")
    }
}
