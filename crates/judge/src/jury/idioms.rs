//! Knows the lines that a checked build objects to, and that right programs are full of.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::program::{Crash, Frame};

/// The least odd factor that is taken for a hash's. Smaller ones are common in plain arithmetic.
const LEAST_HASH_FACTOR: u64 = 31;

static MIXING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\^.*(<<|>>)|(<<|>>).*\^|hash|seed|rand|rng|\*=?\s*base\b|\bbase\s*\*|0x[\da-f]{8}",
    )
});
static FACTOR: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\*=?\s*(\d[\d_']*)|\b(\d[\d_']*)\w*\s*\*"));
static ADDRESSES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\(\s*&(\w+)\[[^\]]*\]\s*,\s*&(\w+)\["));
static UNSIGNED_SUM: LazyLock<Regex> = LazyLock::new(|| pattern(r"\+[^;]*>>>"));
static INDEX: LazyLock<Regex> = LazyLock::new(|| pattern(r"^index (\d+) of .* of (\d+)$"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the tests try each pattern")
}

fn line_of(crash: &Crash) -> String {
    crash.place().and_then(Frame::text).unwrap_or_default()
}

/// Whether a wrap looks like a step of a hash or of a random number.
pub fn is_hashing(wrap: &Crash) -> bool {
    mixes_bits(&line_of(wrap))
}

/// Whether a wrap is undone at once, as in Java's `lo + hi >>> 1`.
pub fn is_unsigned_midpoint(wrap: &Crash) -> bool {
    wrap.cause.contains(" + ") && UNSIGNED_SUM.is_match(&line_of(wrap))
}

/// Whether a bad index is only the end of a range, as in `sort(&a[0], &a[n])`. Nothing is read there.
pub fn is_end_of_range(crash: &Crash) -> bool {
    let has_twins =
        |pattern: &Regex, text: &str| pattern.captures(text).is_some_and(|it| it[1] == it[2]);
    has_twins(&INDEX, &crash.cause) && has_twins(&ADDRESSES, &line_of(crash))
}

/// Arithmetic under a modulus never means to wrap.
fn mixes_bits(line: &str) -> bool {
    let factors = FACTOR.captures_iter(line).filter_map(|found| {
        let digits = found.get(1).or(found.get(2))?.as_str().chars().filter(char::is_ascii_digit);
        digits.collect::<String>().parse::<u64>().ok()
    });
    let mut factors = factors.filter(|factor| factor % 2 == 1 && *factor >= LEAST_HASH_FACTOR);
    !line.contains('%') && (MIXING.is_match(line) || factors.next().is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_and_random_numbers_are_told_from_arithmetic() {
        for line in [
            "h = h*131 + s.nextInt();",
            "h = 1_000_003u64 * h + x;",
            "seed ^= seed << 17;",
            "x = (x ^ (x >> 30)) * K;",
            "x += 0x9e3779b97f4a7c15;",
            "p[i] = p[i - 1] * BASE;",
        ] {
            assert!(mixes_bits(line), "{line}");
        }
        for line in [
            "sum += a[i] * b[i];",
            "h = (h * 131 + c) % MOD;",
            "n = n * 10 + digit;",
            "x = x * 3 + 1;",
            "mask = 1 << n;",
            "total = a1 * 1000000000;",
        ] {
            assert!(!mixes_bits(line), "{line}");
        }
    }
}
