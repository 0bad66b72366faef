//! A command with placeholders, such as `{tool} {source} -o {build}/main`.

use std::ffi::{OsStr, OsString};

/// It is split into words before it is filled in, so a path stays one word whatever it holds.
#[derive(Debug, Clone, Default)]
pub struct CommandTemplate(Vec<String>);

/// What the placeholders stand for.
#[derive(Default)]
pub struct Placeholders<'a> {
    /// Each of these is a whole word of the template, and becomes any number of words.
    pub lists: Vec<(&'a str, &'a [OsString])>,
    /// These may stand anywhere in a word.
    pub texts: Vec<(&'a str, &'a OsStr)>,
}

impl CommandTemplate {
    pub fn new(words: Vec<String>) -> Self {
        Self(words)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn first_word(&self) -> &str {
        self.0.first().map_or("", String::as_str)
    }

    pub fn uses(&self, name: &str) -> bool {
        self.0.iter().any(|word| word.contains(&format!("{{{name}}}")))
    }

    pub fn fill(&self, values: &Placeholders) -> Vec<OsString> {
        let mut words = Vec::new();
        for word in &self.0 {
            match values.lists.iter().find(|(name, _)| after(word, name) == Some("")) {
                Some((_, list)) => words.extend_from_slice(list),
                None => words.push(fill_word(word, values)),
            }
        }
        words
    }
}

/// What follows the placeholder, if `text` starts with it.
fn after<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.strip_prefix('{')?.strip_prefix(name)?.strip_prefix('}')
}

/// Braces around anything but a known name stay as they are.
fn fill_word(mut rest: &str, values: &Placeholders) -> OsString {
    let mut word = OsString::new();
    while let Some(first) = rest.chars().next() {
        let known = values.texts.iter().find_map(|(name, text)| Some((*text, after(rest, name)?)));
        let (plain, later) = rest.split_at(first.len_utf8());
        let (text, later) = known.unwrap_or((plain.as_ref(), later));
        word.push(text);
        rest = later;
    }
    word
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_filled_in_again() {
        let template =
            CommandTemplate::new(["{tool}", "{source}:{build}", "{x}"].map(String::from).into());
        let tool = ["g++".into(), "-O2".into()];
        let values = Placeholders {
            lists: vec![("tool", &tool)],
            texts: vec![("source", "a {build}".as_ref()), ("build", "b".as_ref())],
        };
        assert_eq!(template.fill(&values), ["g++", "-O2", "a {build}:b", "{x}"]);
    }
}
