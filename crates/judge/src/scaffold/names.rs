//! Turns any title into a name that is safe for a folder and for a crate.

use itertools::Itertools;

const LONGEST: usize = 48;

/// Cargo refuses these as binaries, or the workspace has them already.
const RESERVED: [&str; 20] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "std",
    "core",
    "alloc",
    "test",
    "proc-macro",
    "self",
    "crate",
    "judge",
    "judge-tests",
    "inputs",
    "picture",
    "rewrite",
    "runner",
    "statement",
    "verifier",
    "sweep",
];

/// Lower-case ASCII words with hyphens between them.
pub fn slug(title: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu(title, " ").to_lowercase().replace('\'', "");
    let mut slug =
        ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).join("-");
    slug.truncate(LONGEST);
    if slug.is_empty() { "problem".into() } else { slug.trim_end_matches('-').into() }
}

/// A name that is safe already stays as it was typed.
pub fn for_folder(typed: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    let is_safe =
        typed.starts_with(|c: char| c.is_ascii_alphanumeric()) && typed.chars().all(is_plain);
    if is_safe && typed.len() <= LONGEST { typed.into() } else { slug(typed) }
}

pub fn for_crate(typed: &str) -> String {
    let name = for_folder(typed);
    let is_reserved = RESERVED.contains(&name.to_lowercase().replace('_', "-").as_str());
    if is_reserved || name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("problem-{name}")
    } else {
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_becomes_a_plain_name() {
        assert_eq!(slug("A. Ada's \"Bishop\" (Hard)"), "a-adas-bishop-hard");
        assert_eq!(slug("../../.ssh"), "ssh");
        assert_eq!(slug("B - すぬけ"), "b-sunuke");
        assert_eq!(slug("..."), "problem");
        assert_eq!(slug(&"x".repeat(999)).len(), LONGEST);
    }

    #[test]
    fn a_crate_avoids_what_cargo_refuses() {
        assert_eq!(
            ["1A", "deps", "Judge", "two_sum"].map(for_crate),
            ["problem-1A", "problem-deps", "problem-Judge", "two_sum"]
        );
    }
}
