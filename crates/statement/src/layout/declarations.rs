//! Finds the values that one sentence puts on a line: "two integers n and m", "n integers a_i".

use itertools::Itertools;

use super::model::{Span, Value};
use super::nouns::{Noun, merged};
use crate::math::{Expr, Name};
use crate::pattern::{group, pattern, rewrite};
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

/// What stands just before some names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Introduction {
    Noun,
    Verb,
    None,
}

impl Reader<'_> {
    /// `content` is the sentence's shape, without the words that say which line is meant.
    pub fn read(&self, content: &str) -> Declared {
        let content = rewrite(
            content,
            &[
                (
                    pattern!(
                        r"\( [^()]*\) |\b(?:between N\d+ and|from N\d+ to|or equal to) [NVE]\d+ "
                    ),
                    "",
                ),
                (pattern!(r"\bsingle\b"), "one"),
                (pattern!(r"{amount} (?:- )?digit (?:\w+ )?(integer|number)"), "$1"),
            ],
        );
        let landmark = pattern!(
            r"(?:({amount}) (?:(?:[a-z]+|,) ){0,4}?)?\b((?:integer|number|string|word|character|",
            r"letter|symbol|digit|bit|value|element|pair|coordinate|array|sequence|permutation|",
            r"list|real|name)s?)\b(?: (?:numbers?|values?|coordinates)\b)?|({names})|",
            r"(—| - |\b(?:where|which|that|denot\w+|represent\w+|describing|meaning|",
            r"indicating)\b)",
        );
        let mut declared = Declared::default();
        // The noun that waits for its names, and the one that got the last names.
        let (mut noun, mut last_noun): (Option<Noun>, Option<Noun>) = (None, None);
        let mut is_explaining = false;
        let (mut at, mut noun_end) = (0, None);
        while let Some(found) = landmark.captures_at(&content, at) {
            let start = found.get(0).map_or(at, |whole| whole.start());
            let before = &content[at..start];
            at = start + found[0].len();
            let count = self.sentence.term(group(&found, 1));
            // In "n, the number of rows", the name is no count.
            let is_name = count.as_ref().is_some_and(|count| !self.is_count(count, &declared));
            if found.get(4).is_some() {
                is_explaining |= noun.is_some() || !declared.values.is_empty();
            } else if found.get(2).is_some() && !is_name {
                let next = Noun::new(count, &found[2]);
                is_explaining &= !pattern!(r"\b(?:followed by|then|next)\b").is_match(before);
                if !is_explaining && !extends(&mut declared, last_noun.as_ref(), &next, before) {
                    noun = Some(merged(noun, next));
                }
                noun_end = Some(at);
            } else {
                let tags = group(&found, if is_name { 1 } else { 3 });
                at = start + tags.len();
                let is_length = pattern!(r"\b(?:length|size)(?: is| exactly)? $").is_match(before);
                let follows_noun = noun_end
                    .is_some_and(|end| pattern!("^ (?:[:,—] )?$").is_match(&content[end..start]));
                let introduction = match () {
                    () if is_explaining => Introduction::None,
                    () if follows_noun => Introduction::Noun,
                    () if pattern!(
                        r"\b(?:contain\w*|consists? of|with|has|given|follows?|form|format|by) ",
                        r"(?:: )?$",
                    )
                    .is_match(before) =>
                    {
                        Introduction::Verb
                    }
                    () => Introduction::None,
                };
                match self.sentence.term(tags) {
                    Some(length) if is_length && self.is_count(&length, &declared) => {
                        // A string's length is left to the rules.
                        if let Some(list) = noun.as_mut().filter(|it| it.is_list()) {
                            list.count = Some(length);
                        }
                    }
                    // In "a string of length n", the input does not have n.
                    _ if !follows_noun
                        && (is_length
                            || pattern!("(?:character|letter|bit)s$").is_match(&found[0]))
                        && noun.as_ref().map_or(
                            declared.values.last().is_some_and(|it| it.is_text),
                            Noun::is_text,
                        ) =>
                    {
                        declared.values.extend(noun.take().map(|_| self.new_string()));
                        is_explaining = true;
                    }
                    _ if self.add_names(tags, noun.as_ref(), introduction, &mut declared) => {
                        last_noun = noun.take()
                    }
                    _ => {}
                }
            }
        }
        // In "two integers: n, the size, and k, the limit", the count is of all the names.
        let all = Some(Span::counted(Expr::Number(declared.values.len() as i128)));
        if let [first, _, ..] = &mut declared.values[..]
            && first.span == all
        {
            first.span = None;
        }
        // "Descriptions of the arrays" only announces what later sentences tell.
        let is_summary =
            pattern!(r"\bdescriptions\b").is_match(&content) && self.bounded().is_empty();
        if let Some(noun) =
            noun.filter(|noun| declared.values.is_empty() && !is_summary || noun.count.is_some())
        {
            self.add_unnamed(&noun, &mut declared);
        }
        declared
    }

    fn new_string(&self) -> Value {
        let name = ["s", "w", "text"].map(Name::plain).into_iter().find(|it| !self.is_known(it));
        Value { name: name.unwrap_or_default(), is_text: true, ..Value::default() }
    }

    fn is_known(&self, name: &Name) -> bool {
        let is_known = |base: &str| self.known.contains(&Name::plain(base));
        // `nm` is a product.
        let is_product = name.base.len() == 2 && name.base.split_inclusive(|_| true).all(is_known);
        self.known.contains(&Value::named(name).name)
            || is_known(&name.base)
            || is_product && name.subscript.is_empty()
    }

    /// A count uses only what is known, or what this very sentence declares before it.
    fn is_count(&self, term: &Expr, declared: &Declared) -> bool {
        let is_number =
            |name: &Name| declared.values.iter().any(|it| it.is_called(name) && !it.is_text);
        !matches!(term, Expr::Run(..))
            && term.as_name().is_none_or(|name| self.is_known(name) || is_number(name))
    }

    /// Whether the name stands between two bounds in this sentence.
    fn bounds(&self, name: &Name) -> bool {
        let inner = self.sentence.chains().flat_map(|chain| &chain.groups[1..chain.signs.len()]);
        inner.flatten().flat_map(Expr::names).any(|it| it.base == name.base)
    }

    /// The names that the sentence gives bounds for, and that are not yet known.
    fn bounded(&self) -> Vec<Name> {
        let names = self.sentence.chains().flat_map(|chain| chain.terms()).flat_map(Expr::names);
        let names = names.filter(|name| !self.is_known(name) && !is_index(name));
        names.map(|name| Value::named(name).name).unique_by(|name| name.base.clone()).collect()
    }

    /// Returns whether the names declare anything.
    fn add_names(
        &self,
        tags: &str,
        noun: Option<&Noun>,
        introduction: Introduction,
        declared: &mut Declared,
    ) -> bool {
        let terms = self.sentence.terms(tags).into_iter();
        let terms =
            terms.flat_map(|term| if let Expr::List(items) = term { items } else { vec![term] });
        let is_first = declared.values.is_empty();
        let is_introduced = match introduction {
            Introduction::Noun => is_first || noun.is_some_and(|noun| !noun.is_list()),
            Introduction::Verb => is_first,
            Introduction::None => false,
        };
        let bounded = self.bounded();
        let listed = terms.filter_map(|term| value(&term)).collect_vec();
        // In "l, r, c (1 ≤ l ≤ r ≤ n)", a name without bounds stands with the others.
        let is_bounded = |value: &Value| bounded.iter().any(|name| name.base == value.name.base);
        let is_bounded = listed.iter().any(is_bounded);
        let mut values = Vec::new();
        for value in listed {
            // "The array a, given as a_1, …, a_n" is one value.
            if let Some(last) = declared.values.last_mut()
                && last.name.base == value.name.base
                && value.span.is_some()
            {
                (last.name, last.span) = (value.name, value.span);
                continue;
            }
            let is_here = declared.values.iter().chain(&values).any(|it: &Value| {
                it.name == value.name || it.span.is_some() && it.name.base == value.name.base
            });
            let is_new = !self.is_known(&value.name) && !is_index(&value.name);
            let is_wanted = is_introduced
                && (is_new
                    || is_first
                        && self.starts_line
                        && (introduction == Introduction::Noun || self.bounds(&value.name)))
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

/// Handles "an array a of n integers" and "a string s of n letters", where the second noun says
/// more about a value that is already declared.
fn extends(declared: &mut Declared, earlier: Option<&Noun>, noun: &Noun, before: &str) -> bool {
    let Some(last) = declared.values.last_mut() else { return false };
    if earlier.is_some_and(Noun::is_list) && last.span.is_none() && !before.contains(" and ") {
        last.span = noun.count.clone().map(Span::counted);
        last.is_text = noun.is_character();
        return true;
    }
    !pattern!(r"\b(?:and|then|next|followed by|follows?)\b|^ , $").is_match(before)
        || last.is_text && noun.is_character()
}

fn add(mut values: Vec<Value>, noun: Option<&Noun>, declared: &mut Declared) {
    let count = noun.and_then(|noun| noun.count.as_ref());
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
