//! The tests of `statement`, through its public interface. All the statements are made up.

mod blocks;
mod constraints;
mod formats;
mod honesty;
mod prose;

/// The description of a statement that has this section "Input", and this sample.
#[track_caller]
fn describe(input: &str, sample: &str) -> String {
    let statement = format!("## Input\n{input}\n## Output\nPrint it.");
    match statement::read(&statement, &[sample]) {
        Ok(reading) => reading.description.trim_end().to_owned(),
        Err(error) => panic!("{error}"),
    }
}

/// The same for a statement with a list of constraints and a block, as AtCoder's have.
#[track_caller]
fn describe_block(constraints: &[&str], block: &str, sample: &str) -> String {
    let constraints: String = constraints.iter().map(|text| format!("- {text}\n")).collect();
    let input = "The input is given in the following format:";
    describe(&format!("{input}\n```\n{block}\n```\n## Constraints\n{constraints}"), sample)
}
