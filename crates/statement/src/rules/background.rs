//! What must be known of the whole statement before its sentences are read one by one, and what is
//! taken for granted after.

use itertools::Itertools;

use super::clause::{Clause, Context};
use super::rule::{Finding, Property, Rule};
use crate::layout::{Layout, Slot};
use crate::math::{Expr, Name, Op, expression};
use crate::pattern::{group, pattern};
use crate::sentence::{Sentence, Source};

/// A string of digits looks like a number in the samples, so only the words can tell.
pub fn mark_strings(layout: &mut Layout, sentences: &[Sentence]) {
    let phrase = pattern!(
        r"({names}) (?:is|are) (?:an? |all |both )?(?:[a-z]+ |, ){0,2}strings?\b|\bstrings? ",
        r"({names})|({names}) (?:consists?|is composed) (?:only )?of (?:Q|[a-z ]*(?:digits|",
        r"letters|characters))|\b(?:the lengths?|characters?) (?:of|in) ({names})",
    );
    let mut names = Vec::new();
    for sentence in sentences {
        for found in phrase.captures_iter(&sentence.shape) {
            let is_sure = sentence.source != Source::Legend || found.get(2).is_some();
            let terms = sentence.terms(&(1..5).map(|at| group(&found, at)).join(" "));
            names.extend(terms.iter().filter(|_| is_sure).flat_map(Expr::names).cloned());
        }
        // Nobody writes `1 ≤ |x|` of a number.
        for chain in sentence.chains().filter(|chain| chain.groups[0][0].constant() > Some(0)) {
            let sizes = chain.groups[1]
                .iter()
                .filter(|term| matches!(term, Expr::Call("abs", it) if it[0].as_name().is_some()));
            let is_text = |name: &&Name| matches!(&*name.base, "s" | "S" | "t" | "T");
            names.extend(sizes.flat_map(Expr::names).filter(is_text).cloned());
        }
    }
    let counts = layout
        .slots
        .iter()
        .flat_map(|slot| slot.repeats.iter().map(|it| &it.span).chain(&slot.value.span));
    let compared =
        sentences.iter().filter(|it| it.source != Source::Legend).flat_map(Sentence::chains);
    let long = compared.clone().filter_map(|chain| chain.long_number()?.0.as_name()).collect_vec();
    let compared = compared.filter(|chain| chain.signs.len() > 1).flat_map(|chain| chain.terms());
    let compared = compared.filter_map(Expr::as_name);
    let counts = counts
        .flat_map(|span| span.last.as_name())
        .chain(compared.filter(|name| !pattern!("^[sStT]$").is_match(&name.base)))
        .cloned()
        .collect_vec();
    for slot in &mut layout.slots {
        let is_named = names.iter().any(|name| {
            name.base == slot.value.name.base
                && name.subscript.is_empty() | slot.is_list() | slot.value.is_called(name)
        });
        let is_number = counts.iter().any(|name| slot.value.is_called(name));
        if slot.value.span.is_none() {
            let looks_like_numbers = slot.seen.iter().all(|word| word.parse::<i64>().is_ok());
            let is_long = long.iter().any(|name| slot.value.is_called(name));
            slot.is_word =
                is_long || (slot.is_word || is_named) && !(is_number && looks_like_numbers);
        }
    }
}

pub fn context<'a>(layout: &'a Layout, sentences: &'a [Sentence]) -> Context<'a> {
    let is_free = |name: &Name| {
        layout.slots.iter().all(|it| !it.value.name.base.eq_ignore_ascii_case(&name.base))
    };
    let length = pattern!(
        r"\b(?:length|string of size) (?:of )?(V\d+)|",
        r"(V\d+) (?:(?:is|be|denotes) the length|",
        r"(?:\( R\d+ \) )?(?:\w+ ){0,2}(?:character|letter|bit)s)\b",
    );
    let length_names = sentences.iter().enumerate().filter_map(|(number, sentence)| {
        let terms = length.find_iter(&sentence.shape).flat_map(|it| sentence.terms(it.as_str()));
        // So is the `n` of `s_1 s_2 … s_n`.
        let ends = sentence.terms(&sentence.shape).into_iter().filter_map(|term| match term {
            Expr::Run(_, last)
                if layout.slots.iter().any(|it| it.sentence == Some(number) && it.is_word) =>
            {
                expression(&last.as_name()?.subscript)
            }
            _ => None,
        });
        let name = terms.chain(ends).filter_map(|term| term.as_name().cloned()).find(is_free)?;
        let texts = layout.slots.iter().filter(|slot| slot.is_word);
        let text = texts.min_by_key(|slot| slot.sentence != Some(number))?;
        Some((name, text.value.name.clone()))
    });
    let length_names = length_names.unique_by(|(_, text)| text.base.clone()).collect();
    let directed =
        pattern!(r"\b(?:directed|oriented|one way|one directional|unidirectional|arcs)\b");
    let undirected = pattern!(r"\b(?:undirected|bidirectional|two way)\b");
    let mut told = sentences
        .iter()
        .filter(|it| directed.is_match(&it.shape) || undirected.is_match(&it.shape));
    let is_directed = told.next().is_some_and(|sentence| !undirected.is_match(&sentence.shape));
    let scores = pattern!(
        r"\b(?:get|getting|scoring) N\d+ points\b|\bsub(?:problem|task)|\bgroup of tests\b"
    );
    let scored = sentences.iter().positions(|it| scores.is_match(&it.shape)).minmax().into_option();
    let subtasks = scored.map_or(0..0, |(first, last)| {
        let section =
            sentences[first..].iter().take_while(|it| it.source == sentences[first].source);
        first..(first + section.count()).min(if last > first { last } else { usize::MAX })
    });
    Context { layout, sentences, length_names, is_directed, subtasks }
}

/// Rules that statements leave unsaid. Each is dropped without a word if it does not fit.
pub fn implied(context: &Context, sentences: &[Sentence], found: &[Finding]) -> Vec<Rule> {
    let mut rules = Vec::new();
    if sentences.iter().any(|sentence| {
        pattern!(r"\b(?:tree|connected|reach\w*|any other|path)\b").is_match(&sentence.shape)
    }) {
        rules.push(Rule::Graph { property: Property::Tree, is_directed: false });
    }
    let has_length = |slot: &Slot| {
        found.iter().any(|it| it.rule.is_about_length() && it.rule.subject() == Some(slot.value.id))
    };
    let slots = &context.layout.slots;
    for text in
        slots.iter().filter(|slot| slot.is_word && slot.value.span.is_none() && !has_length(slot))
    {
        // "n — the length of the string", and the string comes later.
        let lengths =
            text.seen.iter().map(|word| word.chars().count().to_string()).dedup().collect_vec();
        let mut numbers = slots[..text.value.id].iter().rev();
        let length = numbers.find_map(|number| {
            let at = number.sentence?;
            let is_length =
                pattern!(r"\b(?:lengths?|size|number of)\b").is_match(&sentences[at].shape);
            let is_equal = !lengths.is_empty() && number.seen.iter().dedup().eq(&lengths);
            let test =
                |name| Expr::length(name).with(Op::Equal, Expr::Name(number.value.name.clone()));
            Clause::new(context, &sentences[at], at)
                .holds_of(text, test)
                .filter(|_| is_length && is_equal)
        });
        rules.extend(length);
    }
    rules
}
