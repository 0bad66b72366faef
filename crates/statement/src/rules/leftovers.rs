//! Decides from the words that were not understood whether a sentence must be quoted, and whether
//! the rules taken from it can be trusted.
//!
//! A needless comment costs a glance, and a lost constraint costs a false alarm. So a sentence
//! counts as understood only if all that is left of it is known to be harmless.

use itertools::Itertools;
use regex_lite::Captures;

use super::clause::{Clause, place};
use super::rule::Rule;
use super::vocabulary::{alarming, is_filler, is_nearly_filler, is_of_layout};
use crate::layout::is_about_closing;
use crate::math::{Expr, Op};
use crate::pattern::pattern;
use crate::sentence::Source;

/// Strikes out what is known to promise nothing.
pub fn skip_harmless(clause: &mut Clause) {
    clause.skip(pattern!(
        r"\b(?:numbered|indexed|enumerated|labell?ed)(?: [a-z]+){0,4}? ",
        r"(?:(?:from )?{amount} (?:to|through) {amount}|(?:starting )?(?:from|with) {amount}|E\d+)",
    ));
    // These tell of the layout, which is known by now.
    clause.skip(pattern!(
        r"\b(?:separated|divided) (?:by|with) (?:exactly )?(?:a |one |single )*(?:white)?spaces?",
        r"(?: characters?)?|\bwithout (?:the |any )?(?:quotes|spaces)\b|\bone per line\b|",
        r"\b(?:first and |one and )?only (?:input )?line\b|\( and only \)|",
        r"\b(?:exactly|only) (?:one|two|three) (?:input )?lines?\b|",
        r"\b(?:multiple|several|one or more) (?:independent )?{test}\b|",
        r"\bthe only (?:integer|number|string)\b|\bin (?:an |the )?(?:arbitrary|any) order\b|",
        r"\b(?:from|on) (?:the )?standard input\b",
    ));
    // These explain, though some of their words would otherwise raise an alarm.
    clause.skip(pattern!(
        r"\bin other words\b|\bno limit on\b|\bnumber of (?:distinct|different)\b|\( = N\d+ \)|",
        r"\b(?:length|size|number of \w+) (?:of|in) (?:the |a |each |given )*permutations?\b|",
        r"\bbinary (?:search |indexed )?(?:tree|search|heap|operat)\w*|",
        r"\bE\d+ (?:— )?(?:is|denotes|represents|means) the length of (?:the )?(?:string )?V\d+",
    ));
    // "The graph may have loops" allows something, and so is no constraint.
    let leave = pattern!(
        r"\b(?:(?:may|might|can|could) (?:also )?(?:be|have|contain|coincide|appear|exist|",
        r"repeat|occur)|not (?:necessarily|guaranteed|have to))\b[^,;.()—]*",
    );
    clause.take(leave, |clause, found| {
        let is_limited = pattern!(r"[NQR]\d|\b(?:only|reached|most|more|no|letters|digits)\b")
            .is_match(&found[0]);
        let is_denied =
            pattern!(r"\b(?:no|guaranteed that)\b").is_match(&clause.rest[..place(found).start]);
        (!is_limited && !is_denied).then(Vec::new)
    });
}

/// Whether the sentence is about scoring, hacks, a programming language, or a known closing line.
pub fn is_beside_the_point(clause: &Clause) -> bool {
    clause.says(pattern!(
        r"\bhacks?\b|\bpoints will be\b|\bworth N\d+ points|\bspecifi(?:er|cator)\b|",
        r"\b(?:irreducible|rational|reduced) fraction\b",
    )) || pattern!("%I64d|%lld").is_match(&clause.sentence.text)
        || is_about_closing(clause.sentence)
            && clause.layout.slots[0].repeats.iter().any(|it| it.span.is_open())
}

/// The words that bear on the phrase at a place, and whether it is in brackets. They are those in
/// the same brackets, or outside all brackets, up to a comma that starts a new thought.
fn surroundings(clause: &Clause, at: usize) -> (String, bool) {
    let brackets = pattern!(r"\([^()]*\)");
    let enclosing = brackets.find_iter(&clause.rest).find(|found| found.range().contains(&at));
    let range = enclosing.map_or(0..clause.rest.len(), |found| found.start() + 1..found.end() - 1);
    let before = brackets.replace_all(&clause.rest[range.start..at], "");
    let after = brackets.replace_all(&clause.rest[at..range.end], "");
    let goes_on = |part: &&str| pattern!(r"^ *(?:or|if|unless|except|when|for)\b").is_match(part);
    let mut parts = after.split([',', ';']);
    let after = parts.next().into_iter().chain(parts.filter(goes_on)).join(" ");
    ([&*before, &*after].concat(), enclosing.is_some())
}

pub fn trusted<'a>(clause: &'a Clause) -> impl Iterator<Item = &'a Rule> {
    let rules = clause.rules.iter().filter(|(rule, at)| is_trusted(clause, rule, *at));
    rules.map(|(rule, _)| rule)
}

/// A rule is not trusted if words near it may turn it round, or limit it to some inputs.
fn is_trusted(clause: &Clause, rule: &Rule, at: usize) -> bool {
    let (around, is_bracketed) = surroundings(clause, at);
    let is_conditional =
        pattern!(r"^ (?:if|when|otherwise)\b|\b(?:if|when) R\d").is_match(&clause.rest[..at]);
    let hedge = pattern!(
        r"\b(?:if|unless|when|except|or|otherwise|not|no|neither|nor|exists?|some|at least|",
        r"at most|exactly (?:one|two|N\d+)|for each (?:row|column)|type|kind|in (?:this|such|",
        r"that) case)\b|\bfor \w+ V\d+ (?:such that|with)|⇒",
    );
    let is_plain_bound = |test: &Expr| match test {
        Expr::Binary(Op::Less | Op::AtMost, left, right) => {
            left.constant().or(right.constant()).is_some()
                || clause.sentence.chains().all(|it| it.groups[0][0].constant().is_some())
        }
        _ => false,
    };
    match rule {
        Rule::OneOf(..) if clause.sentence.source == Source::Input => {
            !pattern!(r"\b(?:not|no|except) +$").is_match(&clause.rest[..at])
        }
        Rule::OneOf(..) if is_conditional => false,
        Rule::OneOf(..) => {
            !pattern!(r"\b(?:not|no|except|first|last|initial|ends?|begins?|starts?)\b")
                .is_match(&around)
        }
        _ if is_conditional && !(is_bracketed && clause.declares()) => false,
        _ if clause.context.subtasks.contains(&clause.number) && !clause.declares() => false,
        _ if rule.is_about_length()
            && !hedge.is_match(&clause.rest[..at])
            && !pattern!(r"\b(?:or|if)\b").is_match(&around) =>
        {
            true
        }
        // What follows a dash explains a value, and does not limit what came before.
        _ if clause.declares()
            && !is_bracketed
            && !clause.rest[..at].contains('—')
            && !clause.sentence.shape[at..].starts_with('R') =>
        {
            !hedge.is_match(&clause.rest[..at])
        }
        _ if hedge.is_match(&around) => false,
        Rule::Holds(test) => {
            is_bracketed || rule.is_about_length() || is_plain_bound(test) || is_filler(&around)
        }
        Rule::Graph { .. } => true,
        _ => {
            is_bracketed
                || clause.declares()
                || around.split_whitespace().filter(|word| !is_filler(word)).count() < 3
        }
    }
}

/// Whether the sentence may promise more than was taken from it.
pub fn says_more(clause: &Clause) -> bool {
    let has_alphabet = clause.rules.iter().any(|(rule, _)| matches!(rule, Rule::OneOf(..)));
    let rest = match has_alphabet {
        true => pattern!(r"\b(?:or|only|either)\b").replace_all(&clause.rest, ""),
        false => (&clause.rest).into(),
    };
    let is_promise = clause.sentence.source != Source::Input
        || clause.says(pattern!(r"\b(?:guarantee\w*|constraints?|assume)\b"));
    match is_promise && !clause.declares() {
        true => promise_says_more(clause, &rest),
        false => prose_says_more(clause, &rest),
    }
}

/// Every word of a constraint counts.
fn promise_says_more(clause: &Clause, rest: &str) -> bool {
    // What is distinct, or forms a tree, is often called by a noun from the story.
    let takes_noun = |rule: &Rule| matches!(rule, Rule::Distinct(_) | Rule::Graph { .. });
    let rest = match clause.rules.iter().any(|(rule, _)| takes_noun(rule)) {
        true => pattern!(r"\b[a-z]{3,}s\b").replace(rest, ""),
        false => rest.into(),
    };
    let is_untouched = clause.rest == clause.sentence.shape;
    let needs_no_rule = clause.says(pattern!(r"\b(?:integers?|integral)\b|: $"));
    !is_filler(&rest) || is_untouched && !needs_no_rule
}

/// Prose about the input gives the layout, or explains what a value means. Anything else is quoted,
/// and so are those two if they have an alarming word, or a number or an adjective that is unread.
fn prose_says_more(clause: &Clause, rest: &str) -> bool {
    // An equation after "if" tells what a value means.
    let condition = pattern!(r"\b(?:if|when|where) R\d+|R\d+ (?:means|denotes|if)\b");
    let rest = condition.replace_all(rest, |found: &Captures| {
        let chain = found[0].split(' ').find_map(|tag| clause.sentence.chain(tag));
        if chain.is_some_and(|it| it.signs == [Op::Equal]) { "if" } else { &found[0] }.to_owned()
    });
    let explains = pattern!(
        r"^ (?:if|value|otherwise)\b|—|\b(?:mean\w*|denot\w+|where|represent\w*|indicat\w+|",
        r"stands|describ\w+|correspond\w*|(?:is|are) the|if)\b",
    );
    let meaning = explains.find(&rest).map_or(rest.len(), |it| it.start());
    let (telling, meaning) = rest.split_at(meaning);
    let counted = pattern!(
        r"(?:\bexactly )?{amount} +((?:[a-z]+ +){0,3}?)",
        r"(?:lines?|rows|{test}|integers?|numbers?|strings|queries|types|forms)\b",
    );
    let has_adjective = counted.captures_iter(telling).any(|found| !is_of_layout(&found[1]));
    let telling = counted.replace_all(telling, "$1 lines");
    let is_harmless = clause.declares()
        || !pattern!(r"\b[NE]\d").is_match(&telling)
            && (is_of_layout(&telling)
                || !meaning.is_empty()
                || clause.rest != clause.sentence.shape
                    && (clause.rules.is_empty() || is_nearly_filler(&telling))
                || pattern!(r"\b(?:lines?|descriptions?|formats?|follow\w*)\b").is_match(&telling));
    // Where the meaning of a value is explained, "not" and the like are part of the story.
    let meaning =
        pattern!(r"\b(?:not|only|exactly|is no|has no|such that)\b").replace_all(meaning, "");
    let has_stray_number = pattern!(r"\(  +[NE]\d").is_match(&rest);
    alarming().is_match(&[&*telling, &*meaning].concat())
        || has_stray_number
        || has_adjective
        || !is_harmless
}
