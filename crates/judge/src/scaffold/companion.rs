//! The problems that the Competitive Companion browser extension sends.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use verifier::text::{count, escape};

use super::{Made, Sample, Site, Statement, names};
use crate::files::{self, shown};
use crate::problem::load::Location;
use crate::settings::Kind;
use crate::units;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Payload {
    name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// In megabytes.
    memory_limit: Option<f64>,
    /// In milliseconds.
    time_limit: Option<f64>,
    #[serde(default)]
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Stream {
    r#type: String,
}

pub fn parse(body: &[u8]) -> Result<Statement> {
    let payload: Payload = serde_json::from_slice(body)
        .map_err(|error| anyhow!("this is no problem from the extension: {error}"))?;
    let mut streams = payload.input.iter().chain(&payload.output);
    let kind = match payload.interactive {
        Some(true) => Kind::Interactive,
        _ if streams.any(|stream| !matches!(stream.r#type.as_str(), "stdin" | "stdout")) => {
            Kind::FileBased
        }
        _ => Kind::Standard,
    };
    Ok(Statement {
        title: Some(payload.name),
        url: payload.url.filter(|url| !url.is_empty()),
        // A page whose limits could not be read still has its samples.
        seconds: payload
            .time_limit
            .map(|ms| ms / 1000.0)
            .filter(|&seconds| units::from_seconds(seconds).is_ok()),
        megabytes: payload
            .memory_limit
            .filter(|&megabytes| units::from_megabytes(megabytes).is_ok()),
        samples: payload.tests,
        kind,
    })
}

/// Makes the problem under a free name, unless it is here already. Returns what to tell the user.
pub fn receive(site: &Site, statement: &Statement) -> Result<String> {
    let title = statement.title.as_deref().unwrap_or_default();
    let (name, title) = (site.name_for(&names::slug(title)), escape(title.as_bytes()));
    let mut names =
        (1..1000).map(|copy| if copy == 1 { name.clone() } else { format!("{name}-{copy}") });
    loop {
        match site.make(&names.next().context("every name for it is taken")?, statement)? {
            Made::Taken(folder) if holds(&folder, statement) => {
                return Ok(format!("{title}: already in {}, which stays as it is", shown(&folder)));
            }
            Made::Taken(_) => {}
            Made::New(folder) => {
                let notice =
                    statement.kind.obstacle().map(|why| format!("; {why}")).unwrap_or_default();
                let samples = count(statement.samples.len(), "sample");
                return Ok(format!("{title}: made {} with {samples}{notice}", shown(&folder)));
            }
        }
    }
}

/// The same address is the same problem. Without one, only an untouched copy is known to be.
fn holds(folder: &Path, statement: &Statement) -> bool {
    match &statement.url {
        Some(url) => Location::Folder(folder.into())
            .load(None)
            .is_ok_and(|old| old.settings.url() == Some(url)),
        None => statement
            .files()
            .iter()
            .all(|(name, text)| files::read_text(&folder.join(name)).is_ok_and(|old| old == *text)),
    }
}
