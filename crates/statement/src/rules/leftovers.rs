//! Decides from the words that were not understood whether a sentence must be quoted, and whether
//! the rules taken from it can be trusted.
//!
//! A needless comment costs a glance, and a lost constraint costs a false alarm. So a sentence
//! counts as understood only if all that is left of it is known to be harmless.

use super::clause::{Clause, place};
use super::rule::Rule;
use crate::math::{Expr, Op};
use crate::pattern::pattern;
use crate::sentence::Source;

/// Whether the words add nothing to a promise.
pub fn is_filler(words: &str) -> bool {
    let filler = pattern!(
        r"^(?:V\d+|[-,.:;()—]|a|an|the|it|its|is|are|be|will|that|which|and|of|in|for|on|to|with|as|all|each|every|any|both|",
        r"also|always|additionally|furthermore|moreover|besides|here|where|such|these|this|they|them|their|there|ith|",
        r"guaranteed?|additional|constraints?|assume|you|can|may|note|holds?|satisf\w+|following|conditions?|inclusive|",
        r"given|inputs?|data|values?|integers?|integral|numbers?|elements?|strings?|words?|characters?|letters?|symbols?|",
        r"arrays?|sequences?|pairs?|points|graphs?|edges|roads|undirected|grid|lines?|quer(?:y|ies)|tests?|cases?|",
        r"testcases?|sets?|file|over|across|among|within|per|single|one|consist\w*|contain\w*|composed|has|have|having|",
        r"does|do|only|either|english|latin|long|nonempty|respectively|itself)$",
    );
    words.split_whitespace().all(|word| filler.is_match(word))
}

/// Strikes out what is known to promise nothing.
pub fn skip_harmless(clause: &mut Clause) {
    clause.skip(pattern!(
        r"\b(?:numbered|indexed|enumerated|labell?ed)(?: [a-z]+){0,4}? (?:(?:from )?{amount} (?:to|through) {amount}|(?:starting )?(?:from|with) {amount})|",
        r"\b(?:separated|divided) (?:by|with) (?:exactly )?(?:a |one |single )*(?:white)?spaces?(?: characters?)?|",
        r"\bwithout (?:the |any )?(?:quotes|spaces)\b|\b(?:first and |one and )?only (?:input )?line\b|",
        r"\b(?:multiple|several|one or more) (?:independent )?{test}\b|\bthe only (?:integer|number|string)\b|",
        r"\bexactly (?:one|two|three) lines?\b|\bone per line\b",
    ));
    // Leave to do something is no constraint.
    let leave = pattern!(
        r"\b(?:(?:may|might|can|could) (?:also )?(?:be|have|contain|coincide|appear|exist|repeat|occur)|not (?:necessarily|guaranteed|have to))\b[^,;.()—]*",
    );
    clause.take(leave, |clause, found| {
        let is_limited = pattern!(r"[NQR]\d|\b(?:only|reached|most|more|no|letters|digits)\b").is_match(&found[0]);
        let is_denied = pattern!(r"\b(?:no|guaranteed that)\b").is_match(&clause.rest[..place(found).start]);
        (!is_limited && !is_denied).then(Vec::new)
    });
}

/// Whether the sentence is about scoring, hacks or a programming language.
pub fn is_beside_the_point(clause: &Clause) -> bool {
    clause.says(pattern!(r"\bhacks?\b|\bpoints will be\b|\bworth N\d+ points|\bspecifi(?:er|cator)\b"))
        || pattern!("%I64d|%lld").is_match(&clause.sentence.text)
}

/// The rest of the innermost brackets around a place, or of the sentence outside all brackets.
fn surroundings(clause: &Clause, at: usize) -> (String, bool) {
    let brackets = pattern!(r"\([^()]*\)");
    match brackets.find_iter(&clause.rest).find(|found| found.range().contains(&at)) {
        Some(found) => (found.as_str().into(), true),
        None => (brackets.replace_all(&clause.rest, "").into(), false),
    }
}

/// A rule is not trusted if words near it may turn it round, or limit it to some inputs.
pub fn is_trusted(clause: &Clause, rule: &Rule, at: usize) -> bool {
    let (around, is_bracketed) = surroundings(clause, at);
    let is_conditional = pattern!(r"^ (?:if|when|otherwise)\b|\b(?:if|when) R\d").is_match(&clause.rest[..at]);
    let hedge = pattern!(r"\b(?:if|unless|when|except|or|otherwise|not|no|neither|nor|exists?|some|at least|at most|exactly|for each (?:row|column)|type|kind)\b|⇒");
    let is_plain_bound = |test: &Expr| match test {
        Expr::Binary(Op::Less | Op::AtMost, left, right) => {
            left.constant().or(right.constant()).is_some() || clause.sentence.chains().any(|it| it.groups.len() > 2)
        }
        _ => false,
    };
    match rule {
        Rule::OneOf(..) if clause.sentence.source == Source::Input => !pattern!(r"\b(?:not|no|except) +$").is_match(&clause.rest[..at]),
        Rule::OneOf(..) => !pattern!(r"\b(?:not|no|except|first|last|initial|ends?|begins?|starts?)\b").is_match(&around),
        _ if is_conditional => false,
        // What follows a dash explains a value, and does not limit what came before.
        _ if clause.declares() && !is_bracketed && !clause.rest[..at].contains('—') && !clause.sentence.shape[at..].starts_with('R') => {
            !hedge.is_match(&clause.rest[..at])
        }
        _ if hedge.is_match(&around) => false,
        Rule::Holds(test) => is_bracketed || is_plain_bound(test) || is_filler(&around),
        Rule::Graph { .. } => true,
        _ => is_bracketed || clause.declares() || around.split_whitespace().filter(|word| !is_filler(word)).count() < 3,
    }
}

/// Whether the sentence may promise more than was taken from it.
pub fn says_more(clause: &Clause) -> bool {
    let has_alphabet = clause.rules.iter().any(|(rule, _)| matches!(rule, Rule::OneOf(..)));
    let rest = match has_alphabet {
        true => pattern!(r"\b(?:or|only|either)\b").replace_all(&clause.rest, ""),
        false => (&clause.rest).into(),
    };
    let is_promise = clause.sentence.source != Source::Input || clause.says(pattern!(r"\b(?:guarantee\w*|constraints?|assume)\b"));
    if is_promise && !clause.declares() {
        let is_about_integers = clause.says(pattern!(r"\b(?:integers?|integral|following|guaranteed (?:that )?:)"));
        return !is_filler(&rest) || clause.rules.is_empty() && !is_about_integers && clause.rest == clause.sentence.shape;
    }
    // An equation after "if" tells what a value means.
    let rest = pattern!(r"\b(?:if|when|where) R\d+|R\d+ (?:means|denotes|if)\b").replace_all(&rest, |found: &regex_lite::Captures| {
        let chain = found[0].split(' ').find_map(|tag| clause.sentence.chain(tag));
        if chain.is_some_and(|it| it.signs == [Op::Equal]) { String::new() } else { found[0].to_owned() }
    });
    let alarming = pattern!(
        r"R\d|[≤<≥>≠=∈]|\b(?:guarantee\w*|assume|distinct|different|unique|pairwise|sorted|(?:non)?(?:in|de)creasing|(?:non)?(?:a|de)scending|",
        r"chronological|even|odd|prime|divisible|multiple of|power of|permutation|exceed\w*|at least|at most|(?:less|more|greater) than|",
        r"between [NE]\d+|from [NE]\d+ to|no|not|never|none|neither|exactly|only|always|must|nonzero|negative|real|decimal|leading|valid|correct|",
        r"regular|balanced|convex|clockwise|counterclockwise|coincide|random\w*|either|except|spaces|empty line|possibly|unread)\b",
    );
    let explains = pattern!(
        r"\b(?:mean\w*|denot\w+|describ\w+|descriptions?|represent\w*|correspond\w*|indicat\w+|follow\w*|respectively|stands|",
        r"(?:is|are) the|contains?|consists?|given|format|if|ith|lines?|{test})\b",
    );
    let is_harmless = clause.declares() || is_filler(&rest) || explains.is_match(&rest) || clause.rest != clause.sentence.shape && clause.rules.is_empty();
    alarming.is_match(&rest) || !is_harmless
}
