//! What a source does before it includes the header.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::files;

/// How many headers of the user's may lie between the source and the header.
const DEEPEST: usize = 8;

/// Blanks and comments, and then the name and the rest of a directive.
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    let directive = r"\A(?:\s+|//(?:[^\n]*[^\\\s])?[ \t\r]*\n|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/)*#[ \t]*(\w+)[ \t]*([^\r\n]*)";
    Regex::new(directive).expect("the pattern is valid")
});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// Nothing takes effect before the header.
    HeaderFirst,
    /// Macros and conditions come first, and the compiler must decide whether they matter.
    MacrosFirst,
}

impl Opening {
    /// `None` if a compiled header would be of no use.
    pub fn of(source: &Path, header: &str, library: &[PathBuf]) -> Option<Self> {
        let mut file = source.to_path_buf();
        for depth in 0..DEEPEST {
            let text = files::decode_lossily(&files::read_regular(&file).ok()?);
            let all = directives(&text);
            let at = all.iter().position(|(name, _)| *name == "include")?;
            let written = all[at].1;
            let name = written.get(1..)?.split(['>', '"']).next()?;
            let beside = file.parent().filter(|_| written.starts_with('"'));
            let is_plain = is_only_a_guard(&all[..at]);
            if is_plain && name == header && !beside.is_some_and(|it| it.join(name).exists()) {
                return Some(Self::HeaderFirst);
            }
            let mut folders = beside.into_iter().chain(library.iter().map(PathBuf::as_path));
            match folders.find(|folder| folder.join(name).is_file()) {
                Some(folder) if is_plain => file = folder.join(name),
                _ => return (depth == 0 && may_reach(&all, header)).then_some(Self::MacrosFirst),
            }
        }
        None
    }
}

/// Those before the first token.
fn directives(mut text: &str) -> Vec<(&str, &str)> {
    let mut all = Vec::new();
    while let Some(found) = DIRECTIVE.captures(text) {
        let (whole, [name, rest]) = found.extract();
        all.push((name, rest.trim()));
        text = &text[whole.len()..];
    }
    all
}

fn is_only_a_guard(directives: &[(&str, &str)]) -> bool {
    // No standard header looks at a macro with such a name.
    let is_guard = |name: &str| {
        let endings = ["_H", "_HPP", "_INCLUDED"];
        !name.starts_with('_')
            && endings.iter().any(|end| name.trim_end_matches('_').ends_with(end))
    };
    match directives {
        [] | [("pragma", "once")] => true,
        [("ifndef", name), ("define", defined)] => {
            is_guard(name) && defined.split_whitespace().next() == Some(name)
        }
        _ => false,
    }
}

/// A pragma is a token, and the compiler takes no compiled header after one, or after another
/// header. But either may stand in a branch that is not taken.
fn may_reach(directives: &[(&str, &str)], header: &str) -> bool {
    let Some(at) = directives.iter().position(|(_, rest)| rest.contains(header)) else {
        return false;
    };
    let mut certain = directives[..at].iter().take_while(|(name, _)| !name.starts_with("if"));
    certain.all(|(name, _)| matches!(*name, "define" | "undef"))
}

#[cfg(test)]
mod tests {
    use super::Opening::{HeaderFirst, MacrosFirst};
    use super::*;

    #[test]
    fn the_header_is_forced_only_where_nothing_comes_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let save = |name: &str, text: &str| {
            std::fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name)
        };
        save("plain.h", "#ifndef PLAIN_H\n#define PLAIN_H 1\n#include <all.h>");
        save("quiet.h", "#ifndef NDEBUG\n#define NDEBUG\n#include <all.h>");
        for (before, expected) in [
            ("\u{feff}// a\r\n//\n/** b * c\n **/\n", Some(HeaderFirst)),
            ("#include \"plain.h\"\n", Some(HeaderFirst)),
            ("#include \"quiet.h\"\n", None),
            ("#define int long long\n", Some(MacrosFirst)),
            ("#ifndef LOCAL\n#pragma GCC optimize(3)\n#endif\n", Some(MacrosFirst)),
            ("#pragma GCC optimize(3)\n", None),
            ("#include <cstdio>\n", None),
            ("int a;\n", None),
            ("// a comment that goes on \\\n", None),
            ("/* a */ int a; /* b */\n", None),
        ] {
            let source = save("main.cpp", &format!("{before}#include<all.h>\n"));
            assert_eq!(Opening::of(&source, "all.h", &[]), expected, "{before}");
        }
    }
}
