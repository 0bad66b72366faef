//! The programs that speak for the jury. Whatever goes wrong with one is FAIL, with its name.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use verifier::text::window;

use super::{Outcome, Ruling, Verdict};
use crate::files;
use crate::problem::{Problem, Role};
use crate::process::{Ending, Limits, Run, Runner};
use crate::program::{CompileError, Compilers, Program};

const LEAST_TIME: Duration = Duration::from_secs(5);
const LEAST_MEMORY_KB: u64 = 2 << 20;
/// These runtimes exit with 1 when they crash, which testlib's convention would read as WA.
const CRASH_REPORTS: [&str; 5] = [
    "Traceback (most recent call last)",
    "SyntaxError: ",
    "IndentationError: ",
    "TabError: ",
    "Exception in thread \"main\"",
];

pub struct Helper {
    role: Role,
    program: Program,
    pub limits: Limits,
}

impl Helper {
    pub fn build(problem: &Problem, role: Role) -> Result<Option<Self>> {
        let Some(spec) = problem.programs.get(&role) else { return Ok(None) };
        let Limits { time, memory_kb } = problem.config.limits;
        let limits =
            Limits { time: LEAST_TIME.max(2 * time), memory_kb: LEAST_MEMORY_KB.max(memory_kb) };
        let compilers = Compilers { checked: false, ..problem.compilers.clone() };
        match spec
            .build(&compilers, limits.memory_kb)
            .map_err(anyhow::Error::downcast::<CompileError>)
        {
            Ok(program) => Ok(Some(Self { role, program, limits })),
            Err(Ok(error)) => bail!(Ruling::fail(format!("the {role} {error}"), error.log)),
            Err(Err(error)) => Err(error.context(format!("the {role} of {}", problem.name))),
        }
    }

    pub fn name(&self) -> String {
        format!("the {} {}", self.role, self.program.name)
    }

    pub fn output_name(&self) -> String {
        format!("the output of {}", self.name())
    }

    pub fn fault(&self, run: Run) -> Ruling {
        Ruling::fail(format!("{} {}", self.name(), run.describe()), run.errors)
    }

    pub fn text(&self, output: &[u8]) -> Result<String, Ruling> {
        files::decode(output, Path::new(&self.output_name()))
            .map_err(|error| Ruling::fail(error.to_string(), Vec::new()))
    }

    pub fn run(&self, runner: &mut Runner, input: &str, limits: Limits) -> Result<Run> {
        runner.feed(input.as_bytes())?.run(&self.program, &[], limits)
    }

    pub fn validate(&self, runner: &mut Runner, input: &str) -> Result<()> {
        let run = self.run(runner, input, self.limits)?;
        match run.ending {
            Ending::Exited(0) => Ok(()),
            Ending::Exited(_) => {
                let why = said(&run).unwrap_or_else(|| format!("it {}", run.describe()));
                bail!(Ruling::fail(format!("{} rejects the input: {why}", self.name()), run.errors))
            }
            _ => bail!(self.fault(run)),
        }
    }

    pub fn generate(&self, runner: &mut Runner, seed: u64, size: u64) -> Result<String> {
        let arguments = [seed, size].map(|number| OsString::from(number.to_string()));
        let run = runner.feed(b"")?.run(&self.program, &arguments, self.limits)?;
        if !run.succeeded() {
            let message =
                format!("{}, given seed {seed} and size {size}, {}", self.name(), run.describe());
            bail!(Ruling::fail(message, run.errors));
        }
        Ok(self.text(&run.output)?)
    }

    /// Calls a testlib checker on an input, an output and an answer.
    pub fn check(&self, runner: &mut Runner, texts: [&[u8]; 3]) -> Result<Outcome> {
        let files = ["input", "output", "answer"].into_iter().zip(texts);
        let paths = files.map(|(name, text)| Ok(runner.lend_file(name, text)?.into()));
        let paths = paths.collect::<Result<Vec<OsString>>>()?;
        let run = runner.feed(b"")?.run(&self.program, &paths, self.limits)?;
        let crashed = CRASH_REPORTS.iter().any(|report| run.complains_of(report));
        let verdict = match run.ending {
            Ending::Exited(0) => Verdict::Accepted,
            Ending::Exited(1) if !crashed => Verdict::WrongAnswer,
            // Python also exits with 2 when its script is missing.
            Ending::Exited(2) if !run.complains_of("can't open file") => Verdict::Presentation,
            _ => bail!(self.fault(run)),
        };
        let unexplained = || {
            if verdict.is_failure() {
                format!("{} rejects the output", self.name())
            } else {
                String::new()
            }
        };
        Ok(Outcome::new(verdict, said(&run).unwrap_or_else(unexplained)))
    }
}

/// The last thing that a helper said, on standard error or else on standard output.
fn said(run: &Run) -> Option<String> {
    let text = [&run.errors, &run.output]
        .into_iter()
        .map(|text| text.trim_ascii())
        .find(|text| !text.is_empty())?;
    let lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).collect();
    let said = if lines.len() <= 3 { lines.join(&b"; "[..]) } else { lines.last()?.to_vec() };
    Some(window(&said, 0, 300))
}
