//! Finds the values that one sentence puts on a line: "two integers n and m", "n integers a_i".

use itertools::Itertools;

use super::model::{Span, Value};
use crate::math::{Expr, Name};
use crate::pattern::{group, pattern};
use crate::sentence::Sentence;

#[derive(Debug, Default)]
pub struct Declared {
    pub values: Vec<Value>,
    /// How often the values repeat, as in "n pairs x_i, y_i".
    pub count: Option<Expr>,
}

pub struct Reader<'a> {
    pub sentence: &'a Sentence,
    /// The values that earlier sentences have declared.
    pub known: &'a [Name],
    /// Whether the sentence surely starts a line, so that it may use a name again.
    pub starts_line: bool,
}

/// "n distinct integers", or "a string".
struct Noun {
    count: Option<Expr>,
    word: String,
}

impl Noun {
    fn is_text(&self) -> bool {
        pattern!("^(?:string|word|character|letter|symbol|name)").is_match(&self.word)
    }

    fn is_character(&self) -> bool {
        pattern!("^(?:character|letter|symbol|digit)").is_match(&self.word)
    }

    fn is_list(&self) -> bool {
        pattern!("^(?:array|sequence|permutation|list)").is_match(&self.word)
    }

    fn many(&self) -> Option<&Expr> {
        self.count.as_ref().filter(|count| count.constant() != Some(1))
    }
}

impl Reader<'_> {
    /// `content` is the sentence's shape, without the words that say which line is meant.
    pub fn read(&self, content: &str) -> Declared {
        let content = pattern!(r"\( [^()]*\) ").replace_all(content, "");
        let content = pattern!(r"\bsingle\b").replace_all(&content, "one");
        let landmark = pattern!(
            r"(?:({amount}) (?:(?:[a-z]+|,) ){0,4}?)?\b((?:integer|number|string|word|character|letter|",
            r"symbol|digit|value|element|pair|coordinate|array|sequence|permutation|list|real|name)s?)",
            r"\b(?: (?:numbers?|values?|coordinates)\b)?|({names})|",
            r"(—| - |\b(?:where|which|that|denot\w+|represent\w+|describing|meaning|indicating)\b)",
        );
        let mut declared = Declared::default();
        let mut noun: Option<Noun> = None;
        let mut last_noun: Option<Noun> = None;
        let mut is_explaining = false;
        let (mut at, mut noun_end) = (0, 0);
        while let Some(found) = landmark.captures_at(&content, at) {
            let whole = found.get(0).expect("a match has group 0");
            let before = &content[at..whole.start()];
            at = whole.end();
            if found.get(4).is_some() {
                is_explaining |= noun.is_some() || !declared.values.is_empty();
            } else if found.get(2).is_some() {
                let count = self.sentence.term(group(&found, 1));
                if count.as_ref().is_some_and(|count| !self.is_count(count)) {
                    // It is a name, and the noun only explains it.
                    at = whole.start() + found[1].len();
                    self.add_names(&found[1], noun.take().as_ref(), before, is_explaining, &mut declared);
                    continue;
                }
                let next = Noun { count, word: found[2].into() };
                is_explaining &= !pattern!(r"\b(?:followed by|then)\b").is_match(before);
                if !is_explaining && !extends(&mut declared, last_noun.as_ref(), &next, before) {
                    noun = Some(merged(noun, next));
                }
                noun_end = at;
            } else {
                let is_length = pattern!(r"\b(?:length|size)(?: is| exactly)? $").is_match(before);
                let is_named = pattern!("^ (?:[:,—] )?$").is_match(&content[noun_end..whole.start()]);
                let introduction = if is_named && !is_explaining { " : " } else { before };
                if is_length && let Some(length) = self.sentence.term(&found[3]).filter(|it| self.is_count(it)) {
                    sized(length, &mut noun, last_noun.as_ref(), &mut declared);
                } else if self.add_names(&found[3], noun.as_ref(), introduction, is_explaining, &mut declared) {
                    last_noun = noun.take();
                }
            }
        }
        if let Some(noun) = noun.filter(|noun| declared.values.is_empty() || noun.many().is_some()) {
            self.add_unnamed(&noun, &mut declared);
        }
        declared
    }

    fn is_known(&self, name: &Name) -> bool {
        self.known.contains(&Value::named(name).name) || self.known.contains(&Name::plain(&name.base))
    }

    /// A count uses only what is known, or what this very sentence declares before it.
    fn is_count(&self, term: &Expr) -> bool {
        let is_repeated = |name: &Name| {
            let terms = self.sentence.terms(&self.sentence.shape);
            terms.iter().filter(|term| term.as_name() == Some(name)).count() > 1
        };
        !matches!(term, Expr::Run(..))
            && term.as_name().is_none_or(|name| self.is_known(name) || is_repeated(name) && !is_index(name))
    }

    /// The names that the sentence gives bounds for, and that are not yet known.
    fn bounded(&self) -> Vec<Name> {
        let names = self.sentence.chains().flat_map(|chain| chain.terms()).flat_map(Expr::names);
        let names = names.filter(|name| !self.is_known(name) && !is_index(name));
        names.map(|name| Value::named(name).name).unique_by(|name| name.base.clone()).collect()
    }

    /// Returns whether the names declare anything.
    fn add_names(&self, tags: &str, noun: Option<&Noun>, before: &str, is_explaining: bool, declared: &mut Declared) -> bool {
        let terms = self.sentence.terms(tags).into_iter();
        let terms = terms.flat_map(|term| if let Expr::List(items) = term { items } else { vec![term] });
        let is_first = declared.values.is_empty();
        let is_introduced = !is_explaining
            && (before == " : " && (is_first || noun.is_some_and(|noun| !noun.is_list()))
                || is_first && pattern!(r"\b(?:contain\w*|consists? of|with|has|given|follows?|form|format|by|:) $").is_match(before));
        let bounded = self.bounded();
        let mut values = Vec::new();
        for value in terms.filter_map(|term| value(&term)) {
            let is_here = declared.values.iter().chain(&values).any(|it: &Value| {
                it.name == value.name || it.span.is_some() && it.name.base == value.name.base
            });
            let is_new = !self.is_known(&value.name) && !is_index(&value.name);
            let is_bounded = bounded.iter().any(|name| name.base == value.name.base);
            let is_wanted = is_introduced && (is_new || is_first && self.starts_line)
                || is_new && (is_bounded || is_first && noun.is_some());
            if is_wanted && !is_here {
                values.push(Value { is_text: noun.is_some_and(Noun::is_text), ..value });
            }
        }
        let is_added = !values.is_empty();
        add(values, noun, declared);
        is_added
    }

    /// "n integers (1 ≤ a_i ≤ 9)" names its values only in their bounds, if at all.
    fn add_unnamed(&self, noun: &Noun, declared: &mut Declared) {
        let is_declared = |name: &Name| declared.values.iter().any(|it| it.name.base == name.base);
        let mut names = self.bounded().into_iter().filter(|name| !is_declared(name)).collect_vec();
        if names.is_empty() {
            names.push(Name::default());
        }
        let value = |name| Value { name, is_text: noun.is_text(), ..Value::default() };
        add(names.into_iter().map(value).collect(), Some(noun), declared);
    }
}

fn is_index(name: &Name) -> bool {
    name.subscript.is_empty() && matches!(&*name.base, "i" | "j")
}

fn value(term: &Expr) -> Option<Value> {
    match term {
        Expr::Run(first, last) => {
            let (first, last) = (first.as_name()?, last.as_name()?);
            Some(Value::list(&first.base, Span::between(&first.subscript, &last.subscript)?))
        }
        _ => term.as_name().map(Value::named),
    }
}

/// In "a string of n characters", the later noun has the count. In "a string of digits", the
/// earlier one says more.
fn merged(earlier: Option<Noun>, later: Noun) -> Noun {
    match earlier {
        Some(earlier) if later.many().is_none() && (earlier.many().is_some() || earlier.is_text()) => earlier,
        Some(earlier) if earlier.word.starts_with("pair") && earlier.many().is_some() => earlier,
        _ => later,
    }
}

/// Handles "an array a of n integers" and "a string s of n letters", where the second noun says more
/// about a value that is already declared.
fn extends(declared: &mut Declared, earlier: Option<&Noun>, noun: &Noun, before: &str) -> bool {
    let Some(last) = declared.values.last_mut() else { return false };
    if earlier.is_some_and(Noun::is_list) && last.span.is_none() && !before.contains(" and ") {
        last.span = noun.many().cloned().map(Span::counted);
        last.is_text = noun.is_character();
        return true;
    }
    !pattern!(r"\b(?:and|then|followed by|follows?)\b|^ , $").is_match(before)
        || last.is_text && noun.is_character()
}

/// Handles "of length n". A string's length is left to the rules.
fn sized(length: Expr, noun: &mut Option<Noun>, earlier: Option<&Noun>, declared: &mut Declared) {
    match (noun, declared.values.last_mut()) {
        (Some(noun), _) if noun.is_list() => noun.count = Some(length),
        (None, Some(last)) if earlier.is_some_and(Noun::is_list) => {
            last.span.get_or_insert(Span::counted(length));
        }
        _ => {}
    }
}

fn add(mut values: Vec<Value>, noun: Option<&Noun>, declared: &mut Declared) {
    let count = noun.and_then(Noun::many);
    let count = count.filter(|count| count.constant() != Some(values.len() as i128));
    match (&mut values[..], count) {
        ([value], Some(count)) if value.span.is_none() => {
            *value = Value::list(&value.name.base, Span::counted(count.clone()));
            value.is_text = noun.is_some_and(Noun::is_character);
        }
        ([value], Some(_)) => value.is_text = noun.is_some_and(Noun::is_character),
        ([first, _, ..], Some(count)) if count.constant().is_none() && first.span.is_none() => {
            declared.count = Some(count.clone());
        }
        _ => {}
    }
    declared.values.extend(values);
}
