//! The words that are known to be harmless, and those that suggest a promise.

use itertools::Itertools;
use regex_lite::Regex;

use crate::pattern::pattern;

/// Whether the words add nothing to a promise.
pub fn is_filler(words: &str) -> bool {
    let filler = pattern!(
        r"^(?:V\d+|[-,.:;()—]|a|an|the|it|its|is|are|be|will|that|which|and|of|in|for|on|to|",
        r"with|as|all|each|every|any|both|also|always|additionally|furthermore|moreover|besides|",
        r"similarly|so|here|where|such|these|this|they|them|their|there|ith|guaranteed?|",
        r"additional|constraints?|assume|you|can|may|note|holds?|satisf\w+|following|",
        r"conditions?|inclusive|given|inputs?|data|values?|integers?|integral|numbers?|",
        r"elements?|strings?|words?|characters?|letters?|symbols?|arrays?|sequences?|pairs?|",
        r"points|graphs?|edges|roads|undirected|grid|lines?|quer(?:y|ies)|tests?|cases?|",
        r"testcases?|sets?|file|over|across|among|within|per|single|one|consist\w*|contain\w*|",
        r"composed|has|have|having|does|do|only|either|real|from|coordinates|english|latin|long|",
        r"nonempty|respectively|itself)$",
    );
    words.split_whitespace().all(|word| filler.is_match(word))
}

/// Whether the words say no more than where values stand.
pub fn is_of_layout(words: &str) -> bool {
    let layout = pattern!(
        r"\b(?:{ordinal}|next|then|subsequent|more|other|further|space|separated?|follows?|two|",
        r"three|four|five|six|format|descriptions?|described|by|empty|blank|whole|or)\b",
    );
    is_filler(&layout.replace_all(words, ""))
}

/// As [`is_filler`], but one word may be a noun from the story, such as "roads".
pub fn is_nearly_filler(words: &str) -> bool {
    let is_noun = |word: &str| pattern!("^[a-z]{3,}$").is_match(word) && !alarming().is_match(word);
    words
        .split_whitespace()
        .filter(|word| !is_filler(word))
        .at_most_one()
        .is_ok_and(|it| it.is_none_or(is_noun))
}

/// Words that seldom stand in a sentence unless it promises something.
pub fn alarming() -> &'static Regex {
    pattern!(
        r"R\d|[≤<≥>≠=∈]|\b(?:guarantee\w*|assume|distinct|different|unique|pairwise|sorted|",
        r"(?:non)?(?:in|de)creasing|(?:non)?(?:a|de)scending|chronological|even|odd|prime|",
        r"divisible|multiple of|power of (?:two|N\d+)|permutation|exceed\w*|at least|at most|",
        r"up to|(?:less|more|greater) than|between [NE]\d+|from [NE]\d+ to|no|not|never|none|",
        r"neither|exactly|only|always|must|nonzero|negative|real|decimal|leading|valid|correct|",
        r"regular|forest|cactus|balanced|convex|clockwise|counterclockwise|coincide|random\w*|",
        r"either|except|spaces|possibly|unread|will also|coprime|palindrom\w+|such that|twice|",
        r"once|sum of all)\b|\[ formula",
    )
}
