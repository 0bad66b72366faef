//! Restores what a formula loses when it is copied from a browser.
//!
//! KaTeX leaves each subscript and superscript on a line of its own. MathJax runs them into the
//! text, so that 10⁵ arrives as `105` and aᵢ as `ai`, and some versions give each formula twice.

use regex_lite::Captures;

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

/// Whether the text has no markup for formulas, as is so of a copy.
pub fn is_copy(text: &str) -> bool {
    !pattern!(r"\$[^$\n]+\$|\\le|<(?:sup|sub|var|span)\b|\d\^").is_match(text)
}

/// Adds to `notes` how each doubtful number was read.
pub fn restore(text: &str, notes: &mut Vec<String>) -> String {
    let text = rewrite(
        text,
        &[
            (pattern!("(\\S) \n([^\n]+)\n\u{200b}\n "), "${1}_{$2}"),
            (pattern!(r"(\S) \n([^\n ]{1,12})\n "), "${1}^{$2}"),
        ],
    );
    let has_powers = pattern!(r"\d\^").is_match(&text);
    let text = with_subscripts(&without_doubles(&text));
    if has_powers { text } else { with_powers(&text, notes) }
}

fn half(word: &str) -> Option<&str> {
    let (first, second) = word.split_at_checked(word.len() / 2)?;
    (first == second && !first.is_empty()).then_some(first)
}

fn without_doubles(text: &str) -> String {
    let word = pattern!(r"(\(?)(\S+?)([).,;:]*(?:-th)?(?:\s|$))");
    let is_doubled = |found: Captures| half(&found[2]).is_some_and(|half| half.contains('≤'));
    if !word.captures_iter(text).any(is_doubled) {
        return text.into();
    }
    let halve = |found: &Captures| {
        format!("{}{}{}", &found[1], half(&found[2]).unwrap_or(&found[2]), &found[3])
    };
    word.replace_all(text, halve).into()
}

fn with_subscripts(text: &str) -> String {
    rewrite(
        text,
        &[
            (pattern!(r"\b([A-Za-z])(i, ?j)\b"), "${1}_{$2}"),
            (pattern!(r"\b([A-Za-z])(i, ?\d),"), "${1}_{$2},"),
            (pattern!(r"\b([A-Za-z])(ij|[ij](?: ?[-−+] ?1)?)\b"), "${1}_{$2}"),
            (
                pattern!(
                    r"((?:…|⋯|\.\.\.) *[,<≤+]? *[A-Za-z])((?:i, ?)?\d?[A-Za-z](?: ?[-−+] ?\d)?)\b"
                ),
                "${1}_{$2}",
            ),
        ],
    )
}

/// Nobody writes a bound of 105 or 1018, so those are powers of ten. Of the powers of two, only
/// the usual ones are taken: 240 is as likely to be itself as 2⁴⁰, and is only noted.
fn with_powers(text: &str, notes: &mut Vec<String>) -> String {
    let power = pattern!(
        r"((?:[≤<≥>=⋅·×−-]|exceeds?|exceeding|most|than|and|to|between) *)",
        r"(?:(10)([3-9]|1[0-8]|[1-9]00+| ?[−-] ?\d\d?)|(2)([1-5]\d|6[0-4]))\b([, ]000)?",
    );
    let raise = |found: &Captures| {
        let [base, exponent] = [2, 3].map(|at| [group(found, at), group(found, at + 2)].concat());
        let exponent = exponent.replace(' ', "");
        let is_usual = base == "10"
            || found[1].starts_with('<')
            || pattern!("^(?:3[0-2]|6.)$").is_match(&exponent);
        let is_plain =
            found.get(6).is_some() || !is_usual && matches!(&*exponent, "50" | "55" | "56");
        let note = match is_usual {
            true => format!("{base}{exponent} was read as {base}^{exponent}"),
            false => {
                format!("{base}{exponent} was read as it stands, but may be {base}^{exponent}")
            }
        };
        if !is_plain && !notes.contains(&note) {
            notes.push(note);
        }
        if is_usual && !is_plain {
            format!("{}{base}^{{{exponent}}}", &found[1])
        } else {
            found[0].to_owned()
        }
    };
    power.replace_all(text, raise).into()
}
