//! The file through which a probed program is steered and traced.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use rewrite::{Board, Trace};
use runner::{RunError, Runner};

#[derive(Clone, Copy)]
pub struct Probes {
    pub statements: usize,
    pub board: Board,
}

pub struct OpenBoard {
    file: File,
    length: usize,
}

impl Probes {
    /// Clears the board for the runner's next run.
    pub fn lay_out(self, runner: &mut Runner) -> Result<OpenBoard, RunError> {
        let (path, bytes) =
            (runner.scratch()?.join(Board::FILE), self.board.to_bytes(self.statements));
        let write = || {
            // It is never cut short, since a warm JVM may still have it mapped.
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            file.write_all_at(&bytes, 0)?;
            Ok(OpenBoard { file, length: bytes.len() })
        };
        write().map_err(|error: io::Error| {
            RunError::Broken(format!("cannot write a temporary file: {error}"))
        })
    }
}

impl OpenBoard {
    /// What has run so far. That is nothing if the program has damaged the file.
    pub fn trace(&self) -> Trace {
        let mut bytes = vec![0; self.length];
        self.file
            .read_exact_at(&mut bytes, 0)
            .map_or_else(|_| Trace::default(), |()| Trace::from_board(&bytes))
    }
}
