//! Restores what a formula loses when it is copied from a browser.
//!
//! KaTeX leaves each subscript and superscript on a line of its own. MathJax runs them into the
//! text, so that 10⁵ arrives as `105` and aᵢ as `ai`, and may give each formula twice.
//! A script that takes a page's text gets each of KaTeX's formulas three times.

use std::ops::Range;

use itertools::Itertools;
use regex_lite::{Captures, Match};

use super::latex;
use crate::pattern::{group, pattern, rewrite};

/// Replaces the italic letters of mathematics, thin spaces, and raised or lowered digits.
pub fn with_plain_letters(text: &str) -> String {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
    const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₙₘₖ";
    let position = |letters: &str, letter| letters.chars().position(|known| known == letter);
    let plain = |letter: char| match u32::from(letter) {
        italic @ 0x1d434..=0x1d44d => Some(char::from(b'A' + (italic - 0x1d434) as u8)),
        italic @ 0x1d44e..=0x1d467 => Some(char::from(b'a' + (italic - 0x1d44e) as u8)),
        0x210e => Some('h'),
        0xa0 | 0x2000..=0x200a | 0x202f => Some(' '),
        _ => "0123456789ijnmk".chars().nth(position(LOWERED, letter)?),
    };
    let raise = |found: &Captures| {
        let digit = |letter| "0123456789-".chars().nth(position(RAISED, letter)?);
        format!("^{{{}}}", found[0].chars().filter_map(digit).collect::<String>())
    };
    let text = pattern!("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+").replace_all(text, raise);
    let text = pattern!("[₀₁₂₃₄₅₆₇₈₉ᵢⱼₙₘₖ]+").replace_all(&text, "_{$0}");
    text.chars().map(|letter| plain(letter).unwrap_or(letter)).collect()
}

/// What copying has done to a text. It is judged from the whole, as one section may not show it.
pub struct Damage {
    /// How many times each formula is given.
    copies: usize,
    /// AtCoder's copies start a line before each formula.
    breaks_before_formulas: bool,
}

impl Damage {
    /// Text with markup for its formulas is no copy.
    pub fn of(text: &str) -> Option<Self> {
        let markup = pattern!(r"\$[A-Za-z]\$|\$[^$\n]*[\\^_][^$\n]*\$|<(?:sup|sub|var|span)\b");
        (!markup.is_match(text)).then_some(())?;
        // The search is slow, and the first bounds are enough to tell.
        let start = text.find('≤').map_or(text.len(), |at| at.saturating_sub(1000));
        let plain: String = text[text.floor_char_boundary(start)..].chars().take(10_000).collect();
        let plain = with_plain_letters(&plain);
        let compares = |formula: &(Range<usize>, &str)| plain[formula.0.clone()].contains('≤');
        let copies =
            [3, 2].into_iter().find(|&copies| repeats(&plain, copies).iter().any(compares));
        let breaks = pattern!(r"\b(?:a|of|the|given|integers?|is|and|Score ?:) \n[A-Z0-9]");
        Some(Self { copies: copies.unwrap_or(1), breaks_before_formulas: breaks.is_match(text) })
    }

    /// Adds to `notes` how each doubtful number was read.
    pub fn mend(&self, section: &str, notes: &mut Vec<String>) -> String {
        let mut text = section.to_owned();
        for (whole, source) in repeats(section, self.copies).into_iter().rev() {
            let mark = if self.copies == 3 { "$" } else { "" };
            text.replace_range(whole, &[mark, source, mark].concat());
        }
        let scripts = [
            // A fraction loses its bar.
            (pattern!(r"(\w[⋅·]?\(\w[−+]1\))2\b"), "$1/2"),
            (pattern!(r"([≤<=]) \n(.*\S)\n(.*\S)\n[\u{200b}\t]?\n "), "$1($3)/($2)"),
            (pattern!(r"∑ \n(.*\S)\n(.*\S)\n[\u{200b}\t]?\n "), "∑_{$1}^{$2}"),
            (pattern!(r"(\S) \n(.*\S)\n[\u{200b}\t]?\n "), "${1}_{$2}"),
            (pattern!(r"(\S) \n([^\s\u{200b}]{1,12})\n "), "${1}^{$2}"),
            (pattern!(r"\n\u{e020}\n="), "≠"),
        ];
        // A script may have one of its own.
        let text = rewrite(&rewrite(&text, &scripts), &scripts);
        let text = match self.breaks_before_formulas {
            true => pattern!(r"([ (])\n+").replace_all(&text, "$1"),
            false => pattern!(r"\n( [^\s*•>#-]|[),;]|\.\s|-th)").replace_all(&text, "$1"),
        };
        // The font was all that marked the symbols in "consists of # and .".
        let symbols =
            pattern!(r"\b(consist\w* of|either|one of|is) ((?:\S,? )+)(and|or) (\S)([.,]?\s)");
        let text = symbols.replace_all(&text, |found: &Captures| {
            let listed = pattern!(r"(\S)(,? )").replace_all(&found[2], "`$1`$2");
            format!("{} {listed}{} `{}`{}", &found[1], &found[3], &found[4], &found[5])
        });
        let indexed =
            pattern!(r"\b([A-Za-z])(?:(i, ?\d)(,)|(i(?:, ?)?j|i[12]|[ij](?: ?[-−+] ?1)?)\b)");
        let last_of_run = pattern!(
            r"((?:…|⋯|\.\.\.) *[,<≤+]? *[A-Za-z])((?:i, ?)?\d?[A-Za-z](?: ?[-−+] ?\d)?)\b"
        );
        let text = rewrite(&text, &[(indexed, "${1}_{$2$4}$3"), (last_of_run, "${1}_{$2}")]);
        if pattern!(r"\d\^").is_match(&text) { text } else { with_powers(&text, notes) }
    }
}

/// The formulas that are given several times in a row, each with its best copy. Of three, the
/// middle one is LaTeX. Of two, the second may have each sign on a line of its own.
fn repeats(text: &str, copies: usize) -> Vec<(Range<usize>, &str)> {
    const LONGEST: usize = 120;
    let drawn = |token: Match| {
        let sign = token.as_str().strip_prefix('\\').map_or(token.as_str(), latex::sign);
        let sign = latex::plain_letter(sign.chars().exactly_one().ok()?);
        let is_syntax = sign.is_whitespace() || "_^{}\u{200b}\u{2061}".contains(sign);
        (!is_syntax && token.as_str() != r"\,").then(|| (sign, token.range()))
    };
    // `\min` and `\max` are drawn as their letters.
    let tokens = pattern!(r"\\(?:mid|math|[a-ln-z])[a-z]*|\\,|[^\\]").find_iter(text);
    let (signs, places): (Vec<_>, Vec<_>) = tokens.filter_map(drawn).unzip();
    let is_within_word = |at: usize| {
        text[..at].ends_with(char::is_alphanumeric) && text[at..].starts_with(char::is_alphanumeric)
    };
    let (mut found, mut at) = (Vec::new(), 0);
    while copies > 1 && at < signs.len() {
        let formula = |length: usize| {
            let mut chunks = signs.get(at..at + copies * length)?.chunks(length);
            (signs[at] == signs[at + length]).then_some(())?;
            let [start, second] = [at, at + length].map(|at| places[at].start);
            let [first_end, end] = [1, copies].map(|count| places[at + count * length - 1].end);
            let best = match copies {
                3 => first_end..places[at + 2 * length].start,
                _ => start..first_end,
            };
            let is_glued = copies == 3 || !text[first_end..second].contains(' ');
            let ends_word = !is_within_word(end) || text[end..].starts_with("th");
            (is_glued && ends_word && chunks.all_equal())
                .then(|| (length, (start..end, &text[best])))
        };
        let may_start = !is_within_word(places[at].start) && signs[at] != '.';
        let (length, formula) =
            (1..if may_start { LONGEST } else { 0 }).rev().find_map(formula).unzip();
        at += length.map_or(1, |length| copies * length);
        found.extend(formula);
    }
    found
}

/// Nobody writes a bound of 105 or 1018, so those are powers of ten. Of the powers of two, only
/// the usual ones are taken: 240 is as likely to be itself as 2⁴⁰, and is only noted.
fn with_powers(text: &str, notes: &mut Vec<String>) -> String {
    let doubtful = pattern!(r"[≤<] ?2([A-Za-z])\b").captures_iter(text);
    notes.extend(doubtful.map(|it| format!("2{0} was read as 2·{0}, but may be 2^{0}", &it[1])));
    let power = pattern!(
        r"((?:[≤<≥>=⋅·×−-]|(?:min|max) ?\((?:[^≤<\n]{0,30}?,)?|",
        r"exceeds?|exceeding|most|than|and|to|between) *)",
        r"(?:(10)([2-9]|1[0-8]|[1-9]00+| ?[−-] ?\d\d?)|(2)([1-5]\d|6[0-4]))\b([, ]000)?",
    );
    let raise = |found: &Captures| {
        let [base, exponent] = [2, 3].map(|at| [group(found, at), group(found, at + 2)].concat());
        let exponent = exponent.replace(' ', "");
        let is_usual = base == "10"
            || found[1].starts_with('<')
            || pattern!("^(?:3[0-2]|6.)$").is_match(&exponent);
        let is_plain =
            found.get(6).is_some() || !is_usual && matches!(&*exponent, "50" | "55" | "56");
        let how = if is_usual { "as" } else { "as it stands, but may be" };
        notes.extend(
            (!is_plain).then(|| format!("{base}{exponent} was read {how} {base}^{exponent}")),
        );
        if is_usual && !is_plain {
            format!("{}{base}^{{{exponent}}}", &found[1])
        } else {
            found[0].to_owned()
        }
    };
    power.replace_all(text, raise).into()
}
