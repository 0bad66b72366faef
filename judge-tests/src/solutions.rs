//! Each submitted `main.rs`, mounted whole as a module.

use std::error::Error;

/// Reads an input and appends the output.
pub type Solution = fn(&[u8], &mut Vec<u8>) -> Result<(), Box<dyn Error>>;

macro_rules! mount {
    ($($module:ident = $path:literal;)*) => {$(
        #[expect(dead_code, reason = "`main` is for the judge")]
        #[clippy::msrv = "1.75"]
        #[path = $path]
        mod $module;

        pub fn $module(input: &[u8], output: &mut Vec<u8>) -> Result<(), Box<dyn Error>> {
            $module::run(input, output)
        }
    )*};
}

mount! {
    ada_bishop = "../../crates/problems/ada-bishop/src/main.rs";
    artillery_battery = "../../crates/problems/artillery-battery/src/main.rs";
    different_task = "../../crates/problems/different-task/src/main.rs";
    hanoi_shortest = "../../crates/problems/hanoi-shortest/src/main.rs";
    kings_tour = "../../crates/problems/kings-tour/src/main.rs";
    minesweeper = "../../crates/problems/minesweeper/src/main.rs";
    tower_of_hanoi = "../../crates/problems/tower-of-hanoi/src/main.rs";
}
