//! Rewrites LaTeX and typographic signs as plain text with one spelling for each sign.
//!
//! `$1 \le a_{i} \le \frac{n}{2}$` becomes `1 ≤ a_i ≤ n/2`. Comments quote this text, so it must
//! stay easy to read.

use std::iter::Peekable;
use std::str::Chars;

use itertools::Itertools;
use regex_lite::Captures;

use crate::pattern::{group, pattern, rewrite};

const MOST_DEPTH: usize = 32;

/// Text between backticks is kept as it is, unless it holds a formula.
pub fn plain(line: &str) -> String {
    let part = |(place, part): (usize, &str)| match place % 2 {
        1 if part.matches('$').count() < 2 => part.to_owned(),
        _ => {
            let part = pattern!(r"\$\$+|\\[()\[\]]").replace_all(part, "$$");
            // Markdown may escape the mark of a subscript.
            let part = pattern!(r"([A-Za-z])\\_([\w{])").replace_all(&part, "${1}_$2");
            let mut reader = Reader { rest: part.chars().peekable(), is_math: false };
            with_plain_numbers(&with_plain_signs(&reader.text(0)))
        }
    };
    line.split('`').enumerate().map(part).join("`").split_whitespace().join(" ")
}

struct Reader<'a> {
    rest: Peekable<Chars<'a>>,
    is_math: bool,
}

impl Reader<'_> {
    /// Reads to the end of the group that is open, or of the text.
    fn text(&mut self, depth: usize) -> String {
        let mut text = String::new();
        while let Some(next) = self.rest.next() {
            match next {
                '$' => self.is_math = !self.is_math,
                '\\' if depth < MOST_DEPTH => text += &self.command(depth + 1),
                '_' | '^' if self.is_math || self.rest.peek() == Some(&'{') => {
                    text.truncate(text.trim_end().len());
                    text.push(next);
                    text += &self.script(depth + 1);
                }
                '{' if self.is_math && depth < MOST_DEPTH => text += &self.text(depth + 1),
                '}' if depth > 0 => break,
                '~' if self.is_math => text.push(' '),
                _ => text.push(next),
            }
        }
        text
    }

    /// A subscript or a superscript keeps its braces only if it needs them.
    fn script(&mut self, depth: usize) -> String {
        let script = with_plain_signs(&self.argument(depth)).replace(char::is_whitespace, "");
        let is_simple = script.chars().count() == 1 || script.parse::<u32>().is_ok();
        let would_run_on = self.rest.peek().is_some_and(|next| next.is_alphanumeric());
        if is_simple && !would_run_on { script } else { format!("{{{script}}}") }
    }

    fn argument(&mut self, depth: usize) -> String {
        while self.rest.next_if(|next| next.is_whitespace()).is_some() {}
        match self.rest.next().filter(|_| depth < MOST_DEPTH) {
            Some('{') => self.text(depth),
            Some('\\') => self.command(depth + 1),
            other => other.into_iter().collect(),
        }
    }

    fn command(&mut self, depth: usize) -> String {
        let name: String = self.rest.peeking_take_while(char::is_ascii_alphabetic).collect();
        match name.as_str() {
            "" => match self.rest.next() {
                Some(',' | ';' | ':' | ' ' | '\\') => " ".into(),
                Some('!') | None => String::new(),
                Some(escaped) => escaped.into(),
            },
            "frac" | "dfrac" | "tfrac" => {
                let [above, below] = [(); 2].map(|()| bracketed(&self.argument(depth)));
                format!("{above}/{below}")
            }
            "texttt" | "mathtt" => format!("`{}`", self.argument(depth)),
            "color" | "textcolor" | "hspace" | "phantom" => {
                self.argument(depth);
                " ".into()
            }
            "text" | "textrm" | "textit" | "textbf" | "mathrm" | "mathit" | "mathbf" | "mathsf"
            | "operatorname" | "mathop" | "bm" | "boldsymbol" => self.argument(depth),
            name => sign(name).into(),
        }
    }
}

fn bracketed(text: &str) -> String {
    let text = text.trim();
    if text.chars().all(char::is_alphanumeric) { text.into() } else { format!("({text})") }
}

pub fn sign(command: &str) -> &str {
    match command {
        "le" | "leq" | "leqq" | "leqslant" => "≤",
        "ge" | "geq" | "geqq" | "geqslant" => "≥",
        "lt" => "<",
        "gt" => ">",
        "ne" | "neq" => "≠",
        "not" => "¬",
        "in" => "∈",
        "times" | "cdot" | "ast" => "·",
        "dots" | "ldots" | "cdots" | "vdots" | "ddots" | "dotsc" | "dotsb" => "…",
        "sum" | "Sigma" => "∑",
        "lbrace" => "{",
        "rbrace" => "}",
        "vert" | "lvert" | "rvert" | "mid" => "|",
        "lfloor" => "⌊",
        "rfloor" => "⌋",
        "lceil" => "⌈",
        "rceil" => "⌉",
        "Rightarrow" | "implies" | "rightarrow" | "to" => "⇒",
        "ell" => "l",
        "quad" | "qquad" | "enspace" | "space" => " ",
        "hat" | "left" | "right" | "big" | "bigl" | "bigr" | "Big" | "displaystyle"
        | "textstyle" | "limits" | "rm" | "it" | "bf" | "tt" => "",
        other => other,
    }
}

pub fn plain_letter(letter: char) -> char {
    match letter {
        '≦' | '⩽' => '≤',
        '≧' | '⩾' => '≥',
        '×' | '⋅' | '∙' | '∗' => '·',
        '−' | '‐' | '‑' => '-',
        '–' => '—',
        '⋯' | '⋮' => '…',
        '∣' => '|',
        '“' | '”' | '«' | '»' => '"',
        '‘' | '’' => '\'',
        // These are the full-width forms of ASCII.
        '！'..='～' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
}

fn with_plain_signs(text: &str) -> String {
    rewrite(
        &text.chars().map(plain_letter).collect::<String>(),
        &[
            (
                pattern!(r"\b([A-Za-z])(?:\[([\w+ -]{1,9})\]|_(\w))\[([\w+ -]{1,9})\]"),
                "${1}_{$2$3,$4}",
            ),
            (pattern!(r"\b([A-Za-z])\[([\w+ -]{1,9})\]"), "${1}_{$2}"),
            (pattern!(r"\b([a-z])\(([ijkn]|\d)\)"), "${1}_$2"),
            (pattern!(r", *≤"), " ≤"),
            (pattern!(r"\b([A-Za-z])—1\b"), "$1-1"),
            (pattern!(r"\blength-"), "length "),
            (pattern!("<="), "≤"),
            (pattern!(">="), "≥"),
            (pattern!("!=|¬ *="), "≠"),
            (pattern!(r"\.{2,}|\. \. \.|···"), "…"),
            (pattern!(r"\*\*|\u{200b}"), ""),
        ],
    )
}

/// Joins `200 000` and `200,000`, but not the `100,100` of `n≤100,100≤m` or of `{100,100}`.
fn with_plain_numbers(text: &str) -> String {
    let grouped = pattern!(r"([≤<] *|[_^])?\b(\d+(?:(?:,| +)\d{3})+)\b( *[≤<])?");
    let join = |found: &Captures| {
        let [before, digits, after] = [1, 2, 3].map(|at| group(found, at));
        let is_bound = !before.is_empty() && after.is_empty();
        let is_one_number = (is_bound || digits.contains(",0") || digits.contains(" 0"))
            && !matches!(before, "_" | "^");
        match is_one_number {
            true => format!("{before}{}{after}", digits.replace([',', ' '], "")),
            false => found[0].to_owned(),
        }
    };
    grouped.replace_all(text, join).into()
}
