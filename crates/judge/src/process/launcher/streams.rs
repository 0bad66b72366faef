//! The files that stand for the programs' streams. Unlike pipes, they never fill up and block.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use std::process::Stdio;

use crate::process::os;
use crate::process::protocol::{ERROR_FILES, INPUT_FILE, OUTPUT_FILE};
use crate::process::run::Wiring;

/// They stay open between runs: ext4 writes a truncated file to disk when it is closed.
pub struct Streams {
    input: File,
    output: File,
    errors: Vec<File>,
}

/// The three streams of one program.
pub struct Ends {
    pub input: Stdio,
    pub output: Stdio,
    pub errors: Stdio,
}

impl Streams {
    pub fn create(scratch: &Path) -> io::Result<Self> {
        File::create(scratch.join(INPUT_FILE))?;
        let errors = ERROR_FILES.iter().map(|name| File::create(scratch.join(name)));
        Ok(Self {
            input: File::open(scratch.join(INPUT_FILE))?,
            output: File::create(scratch.join(OUTPUT_FILE))?,
            errors: errors.collect::<io::Result<_>>()?,
        })
    }

    pub fn reset(&self) -> io::Result<()> {
        for mut written in self.errors.iter().chain([&self.output]) {
            if written.metadata()?.len() > 0 {
                written.set_len(0)?;
            }
            written.rewind()?;
        }
        (&self.input).rewind()
    }

    pub fn ends(&self, program: usize, wiring: Wiring) -> io::Result<Ends> {
        let output = match wiring {
            Wiring::Batch => self.output.try_clone()?.into(),
            Wiring::Timed => Stdio::null(),
        };
        let errors = self.errors[program].try_clone()?.into();
        Ok(Ends { input: self.input.try_clone()?.into(), output, errors })
    }

    pub fn output_bytes(&self) -> io::Result<u64> {
        Ok(self.output.metadata()?.len())
    }

    pub fn error_bytes(&self, program: usize) -> io::Result<u64> {
        Ok(self.errors[program].metadata()?.len())
    }

    /// How many more bytes the files have room for.
    pub fn room(&self) -> io::Result<u64> {
        os::free_bytes(&self.output)
    }
}
