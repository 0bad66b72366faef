//! Compares an output with an expected text.

use itertools::Itertools;

use crate::Mistake;
use crate::output::Output;
use crate::text::{line_at, quote};

/// How much the whitespace matters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Tokens,
    /// The same tokens on each line; blank lines are ignored.
    Lines,
    Exact,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    pub ignore_case: bool,
    /// The absolute or relative error allowed where the expected token is not an integer.
    pub tolerance: Option<f64>,
}

impl Comparison {
    pub fn compare(&self, expected: &[u8], output: &[u8]) -> Option<Mistake> {
        if expected == output {
            return None;
        }
        let spacing = (self.layout == Layout::Exact).then(|| spacing_mistake(expected, output));
        spacing.flatten().or_else(|| self.compare_tokens(expected, output))
    }

    fn compare_tokens(&self, expected: &[u8], output: &[u8]) -> Option<Mistake> {
        let (mut wanted, mut given) = (Output::new(expected), Output::new(output));
        let mut misplaced = None;
        for index in 0usize.. {
            let (wants_break, has_break) = (wanted.is_at_line_end(), given.is_at_line_end());
            let Some(word) = wanted.token() else { break };
            let token = given.token();
            if !token.is_some_and(|token| self.matches(word, token)) {
                let mistake = given.unexpected(self.describe(word), token);
                return Some(Mistake { expected_line: wanted.line(), ..mistake });
            }
            if self.layout == Layout::Lines && index > 0 && wants_break != has_break {
                misplaced.get_or_insert_with(|| {
                    let place = if wants_break { "on a new line" } else { "on the line before" };
                    let mistake = Mistake::presentation(
                        given.line(),
                        format!("{} belongs {place}", quote(word)),
                    );
                    Mistake { expected_line: wanted.line(), ..mistake }
                });
            }
        }
        given.end().err().or(misplaced)
    }

    fn matches(&self, wanted: &[u8], given: &[u8]) -> bool {
        let lower = |token: &[u8]| str::from_utf8(token).ok().map(str::to_lowercase);
        wanted == given
            || self.ignore_case && lower(wanted).is_some_and(|wanted| Some(wanted) == lower(given))
            || self.tolerance.is_some_and(|tolerance| is_close(wanted, given, tolerance))
    }

    fn describe(&self, wanted: &[u8]) -> String {
        match self.tolerance {
            Some(_) if is_integer(wanted) => {
                format!("exactly {} (an integer has no tolerance)", quote(wanted))
            }
            Some(tolerance) if finite(wanted).is_some() => {
                format!("{} within {tolerance:e}", quote(wanted))
            }
            _ => quote(wanted),
        }
    }
}

fn is_close(wanted: &[u8], given: &[u8], tolerance: f64) -> bool {
    if is_integer(wanted) {
        // 2.000 is exactly 2, and -0.000 exactly 0, so they need no tolerance.
        let given = given.strip_prefix(b"-").filter(|_| wanted == b"0").unwrap_or(given);
        let fraction = given.strip_prefix(wanted).and_then(|rest| rest.strip_prefix(b"."));
        return fraction.is_some_and(|digits| digits.iter().all(|&digit| digit == b'0'));
    }
    finite(wanted).zip(finite(given)).is_some_and(|(wanted, given)| {
        // The epsilon keeps an error of exactly the tolerance from failing on rounding.
        (wanted - given).abs() <= (tolerance + f64::EPSILON) * wanted.abs().max(1.0)
    })
}

fn is_integer(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

fn finite(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Names the first difference between two texts that differ, if they do so in whitespace alone.
pub(crate) fn spacing_mistake(expected: &[u8], output: &[u8]) -> Option<Mistake> {
    let is_ink = |byte: &&u8| !byte.is_ascii_whitespace();
    if !expected.iter().filter(is_ink).eq(output.iter().filter(is_ink)) {
        return None;
    }
    let at = expected
        .iter()
        .zip_longest(output)
        .position(|pair| pair.both().is_none_or(|(a, b)| a != b))?;
    let starts_line = at == 0 || output[at - 1] == b'\n';
    let reason = match (expected.get(at), output.get(at)) {
        (_, Some(b'\r')) => "the line ends in a carriage return (CRLF)",
        (None, Some(b'\n')) => "there is an extra blank line after the last line",
        (_, Some(b'\n')) if starts_line => "there is an extra blank line",
        (Some(b'\n'), _) if starts_line => "a blank line is missing",
        (Some(b'\n'), None) => "the last line lacks its line break",
        (Some(b'\n'), _) if rest_of_line_is_blank(&output[at..]) => {
            "the line ends in extra whitespace"
        }
        (Some(b'\n'), _) => "a line break is missing",
        (_, Some(b'\n')) => "there is an extra line break",
        (_, Some(b'\t')) => "there is a tab where none belongs",
        (Some(b' '), _) => "a space is missing",
        (_, Some(b' ')) => "there is an extra space",
        _ => "the whitespace differs",
    };
    Some(Mistake::presentation(line_at(output, at), reason.into()))
}

fn rest_of_line_is_blank(rest: &[u8]) -> bool {
    rest.iter().take_while(|&&byte| byte != b'\n').all(u8::is_ascii_whitespace)
}
