//! Makes the folder of a new problem. It never touches one that exists.

pub mod companion;
mod names;

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use serde::Deserialize;
use verifier::text::escape;

use crate::files::shown;
use crate::problem::SETTINGS_FILE;
use crate::problem::catalog::{self, CRATES, PLAIN_FOLDERS};
use crate::saving;
use crate::settings::{Kind, Layers};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Template {
    #[default]
    #[value(alias = "rs")]
    Rust,
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "py")]
    Python,
}

/// What is known of a problem when it is made.
#[derive(Default)]
pub struct Statement {
    title: Option<String>,
    url: Option<String>,
    seconds: Option<f64>,
    megabytes: Option<f64>,
    samples: Vec<Sample>,
    kind: Kind,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

impl Statement {
    fn files(&self) -> Vec<(String, String)> {
        let samples = self.samples.iter().zip(1..).flat_map(|(sample, number)| {
            [("in", &sample.input), ("out", &sample.output)].map(|(extension, text)| {
                (format!("cases/sample-{number}.{extension}"), text.clone())
            })
        });
        samples.chain([(SETTINGS_FILE.into(), self.config())]).collect()
    }

    fn config(&self) -> String {
        let kind = match self.kind {
            Kind::Standard => None,
            Kind::Interactive => Some("interactive"),
            Kind::FileBased => Some("file-based"),
        };
        let usual = Layers::over_defaults([]).limits().expect("the defaults are valid");
        let lines = [
            self.title.as_ref().map(|title| format!("# {}", escape(title.as_bytes()))),
            self.url.as_deref().map(|url| format!("url = {}", toml::Value::from(url))),
            Some(format!("time-limit = {}", self.seconds.unwrap_or(usual.time.as_secs_f64()))),
            Some(format!(
                "memory-limit = {}",
                self.megabytes.unwrap_or(usual.memory_kb as f64 / 1024.0)
            )),
            kind.map(|kind| format!("kind = \"{kind}\"")),
        ];
        lines.into_iter().flatten().map(|line| line + "\n").collect::<String>()
            + include_str!("../../templates/hints.toml")
    }
}

/// Where new problems go, and in what form.
#[derive(Clone)]
pub struct Site {
    parent: PathBuf,
    /// A workspace's other folder of problems, whose names are taken too.
    sibling: Option<PathBuf>,
    template: Template,
}

pub enum Made {
    New(PathBuf),
    Taken(PathBuf),
}

impl Site {
    pub fn here(template: Template) -> Result<Self> {
        let here = std::env::current_dir()?;
        let Some(root) = catalog::workspace_around(&here) else {
            return Ok(Self { parent: here, sibling: None, template });
        };
        let (own, other) = if template == Template::Rust {
            (CRATES, PLAIN_FOLDERS)
        } else {
            (PLAIN_FOLDERS, CRATES)
        };
        Ok(Self { parent: root.join(own), sibling: Some(root.join(other)), template })
    }

    fn makes_crates(&self) -> bool {
        self.sibling.is_some() && self.template == Template::Rust
    }

    pub fn name_for(&self, typed: &str) -> String {
        if self.makes_crates() { names::for_crate(typed) } else { names::for_folder(typed) }
    }

    pub fn solution_file(&self) -> &'static str {
        match self.template {
            Template::Rust if self.makes_crates() => "src/main.rs",
            Template::Rust => "main.rs",
            Template::Cpp => "main.cpp",
            Template::Python => "main.py",
        }
    }

    pub fn make(&self, name: &str, statement: &Statement) -> Result<Made> {
        if let Some(twin) =
            self.sibling.as_ref().map(|sibling| sibling.join(name)).filter(|twin| twin.exists())
        {
            return Ok(Made::Taken(twin));
        }
        let folder = self.parent.join(name);
        match fs::create_dir_all(&self.parent).and_then(|()| fs::create_dir(&folder)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(Made::Taken(folder)),
            made => {
                let filled = made.and_then(|()| self.fill(&folder, name, statement));
                filled.with_context(|| format!("cannot make {}", shown(&folder)))?;
                Ok(Made::New(folder))
            }
        }
    }

    fn fill(&self, folder: &Path, name: &str, statement: &Statement) -> io::Result<()> {
        let solution = match self.template {
            Template::Rust => include_str!("../../templates/main.rs"),
            Template::Cpp => include_str!("../../templates/main.cpp"),
            Template::Python => include_str!("../../templates/main.py"),
        };
        let manifest = include_str!("../../templates/manifest.toml").replace("NAME", name);
        let mut all = vec![(self.solution_file().into(), solution.into())];
        all.extend(self.makes_crates().then(|| ("Cargo.toml".into(), manifest)));
        fs::create_dir(folder.join("cases"))?;
        for (file, text) in all.into_iter().chain(statement.files()) {
            let path = folder.join(file);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            saving::write_new(&path, text.as_bytes())?;
        }
        Ok(())
    }
}
