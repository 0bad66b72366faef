//! `judge verify`.

use anyhow::{Result, bail};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Result<u8> {
    bail!("this command is not built yet")
}
