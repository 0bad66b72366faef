//! `judge show`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use verifier::picture::SVG_CLASS;
use verifier::text::count;

use super::flags::Flags;
use crate::jury::Outcome;
use crate::report::badge;
use crate::saving::ReportKind;
use crate::{console, files};

const SVG: ReportKind = ReportKind { mark: SVG_CLASS, extension: "svg" };

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name or folder (not needed inside it), an input file, and perhaps an output file
    #[arg(value_name = "ARGUMENT", num_args = 1..=3, required = true)]
    paths: Vec<PathBuf>,
    /// Draw this case of the input [default: the first that is wrong, or else the first]
    #[arg(long, value_name = "N")]
    case: Option<usize>,
    /// Write the picture to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let first = &arguments.paths[0];
    let names_problem = arguments.paths.len() == 3 || !first.exists() || first.is_dir();
    let (name, paths) = arguments.paths.split_at(names_problem.into());
    let problem = Flags::default()
        .problem(name.first().map(|name| name.to_string_lossy()).as_deref(), false)?;
    let Some(verifier) = problem.verifier else {
        bail!("{} has no pictures: only the built-in problems do", problem.name)
    };
    let path = paths.first().context("name the input file to draw")?;
    let input = files::tidy(&files::read_text(path)?);
    let cases =
        verifier.validate(&input).with_context(|| format!("{} is illegal", files::shown(path)))?;
    let output = match paths.get(1) {
        Some(path) => files::read_output(path)?,
        None => verifier.answer(&input)?.into_bytes(),
    };
    let mistake = verifier.check(&input, &output)?;
    let first_wrong = mistake.as_ref().map(|mistake| mistake.case.unwrap_or(cases));
    let case = arguments.case.or(first_wrong).unwrap_or(1);
    let no_such_case = || {
        format!("there is no case {case}: {} holds {}", files::shown(path), count(cases, "case"))
    };
    ensure!(case <= cases, no_such_case());
    let picture = verifier.draw(&input, &output, case)?.with_context(no_such_case)?;
    match &arguments.svg {
        Some(file) => SVG.write(file, &picture.to_svg())?,
        None => console::print(picture.to_terminal().join("\n"))?,
    }
    if cases > 1 && arguments.case.is_none() && mistake.is_none() {
        console::print(format_args!("\nThis is case 1 of {cases}; --case N draws another."))?;
    }
    if let Some(outcome) = mistake.map(Outcome::of_mistake) {
        console::print(format_args!("\n{}  {}", badge(outcome.verdict), outcome.message))?;
    }
    Ok(0)
}
