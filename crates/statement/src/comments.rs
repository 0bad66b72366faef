//! The comments by which a description owns up to what it does not check.

use inputs::text::window;

const UNCHECKED: &str = "# unchecked: ";
const GUESSED: &str = "# guessed: ";
const SENTENCE_BYTES: usize = 400;
/// A description may have 8,192 bytes, and its comments count.
const ALL_BYTES: usize = 5000;

/// The statement's words must not end the TOML string that the description goes into.
fn comment(marker: &str, text: &str, width: usize) -> String {
    format!("{marker}{}", window(text.as_bytes(), 0, width).replace("''", "\""))
}

/// If there are very many sentences, each is cut shorter, and the last ones are only counted.
pub fn unchecked(sentences: &[&str]) -> Vec<String> {
    let width = (ALL_BYTES / sentences.len().max(1)).clamp(80, SENTENCE_BYTES);
    let mut bytes = 0;
    let comments = sentences.iter().map(|sentence| comment(UNCHECKED, sentence, width));
    let mut comments: Vec<String> = comments
        .take_while(|comment| {
            bytes += comment.len();
            bytes <= ALL_BYTES
        })
        .collect();
    let left = sentences.len() - comments.len();
    comments.extend(
        (left > 0).then(|| format!("{UNCHECKED}and {left} more of the statement's sentences")),
    );
    comments
}

pub fn guessed(guesses: &[String]) -> Option<String> {
    (!guesses.is_empty()).then(|| comment(GUESSED, &guesses.join("; "), 2 * SENTENCE_BYTES))
}

/// The comments of a description that say what it may get wrong, without their `#`. An input that
/// the description accepts may still break one of them.
pub fn caveats(description: &str) -> Vec<String> {
    let lines = description.lines().map(str::trim);
    let caveats = lines.filter(|line| line.starts_with(UNCHECKED) || line.starts_with(GUESSED));
    caveats.map(|line| line.trim_start_matches(['#', ' ']).to_owned()).collect()
}
