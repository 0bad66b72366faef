//! The ways to build a program, and the flags that each adds.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use runner::Runner;

use super::cache::{Cache, Digest};
use super::error::BuildError;
use super::language::{Family, Language};
use super::template::{CommandTemplate, Placeholders};
use super::tool::Tool;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Variant {
    /// As the online judge builds it.
    #[default]
    Plain,
    /// Under `--checked`: with sanitizers or overflow checks, and fast enough for every case.
    Checked,
    /// With every check that explains a mistake. It is quick to build, and only for small cases.
    Inspected,
    /// Plain, but uninitialised variables hold zero.
    Zeroed,
    /// Plain, but they hold a pattern of bits.
    Patterned,
    /// For a debugger: unoptimised, and with the names of its variables.
    Debugged,
}

impl Variant {
    pub(super) const COUNT: usize = 6;

    /// The groups of flags that it adds to a language's tool.
    pub(super) fn flags(self, language: &Language) -> Vec<Vec<OsString>> {
        let checked = language.checked_flags.iter().map(OsString::from).collect_vec();
        let fill = if self == Self::Zeroed { "zero" } else { "pattern" };
        let values = Placeholders {
            lists: vec![("checked-flags", &checked)],
            texts: vec![("fill", fill.as_ref())],
        };
        let filled = |template: &CommandTemplate| template.fill(&values);
        let mut groups = match self {
            Self::Plain => Vec::new(),
            Self::Checked => vec![checked.clone()],
            Self::Inspected => language.inspection_flags.iter().map(filled).collect(),
            Self::Debugged => vec![language.debug_flags.iter().map(OsString::from).collect()],
            Self::Zeroed | Self::Patterned => vec![filled(&language.fill_flags)],
        };
        groups.retain(|group| !group.is_empty());
        groups
    }

    /// Makes the C library fill new memory as the compiler fills variables.
    pub(super) fn environment(self) -> Option<(OsString, OsString)> {
        // The library fills with the complement of this byte.
        let byte = match self {
            Self::Zeroed => "255",
            Self::Patterned => "1",
            _ => return None,
        };
        Some(("MALLOC_PERTURB_".into(), byte.into()))
    }
}

/// Whether a C compiler can build an empty program with these flags, which then runs. A sanitizer's
/// library is often not installed, or does not suit the kernel.
pub(super) fn works(
    flags: &[OsString],
    tool: &Tool,
    source: &Path,
    runner: &mut Runner,
) -> Result<bool, BuildError> {
    if tool.language.family != Family::C {
        return Ok(true);
    }
    let cache = Cache::open()?;
    let compiler = Path::new(&tool.words[0]).metadata().and_then(|file| file.modified()).ok();
    let key = Digest::default().add(format!("{:?}", (&tool.words, flags, compiler))).finish();
    if cache.notes(key).is_some() {
        return Ok(true);
    }
    let staging = cache.staging()?;
    let program = staging.path().join("probe");
    let empty = program.with_extension(source.extension().unwrap_or_default());
    fs::write(&empty, "int main() { return 0; }\n")?;
    let arguments = [flags, &[empty.into(), "-o".into(), program.clone().into()]].concat();
    let works = tool.run_with(&arguments, runner)?.succeeded()
        && program.is_file()
        && tool.run(vec![program.into()], None, runner)?.succeeded();
    // Only a success is remembered, since what is missing may be installed tomorrow.
    if works {
        cache.write_notes(key, "the flags work")?;
    }
    Ok(works)
}
