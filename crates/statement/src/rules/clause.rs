//! A sentence while it is being read.
//!
//! Each phrase that is understood is struck out of the sentence's shape. What is left at the end
//! shows whether the sentence says more than the rules that were taken from it.

use std::ops::Range;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use super::rule::Rule;
use crate::layout::{Layout, Slot};
use crate::math::{Expr, Name, generic};
use crate::pattern::pattern;
use crate::sentence::{Sentence, Source};

/// What holds for every sentence of a statement.
pub struct Context<'a> {
    pub layout: &'a Layout,
    pub sentences: &'a [Sentence],
    /// The names that are in no line, and stand for the length of a string, each with its string.
    pub length_names: Vec<(Name, Name)>,
    pub is_directed: bool,
    /// The sentences whose bounds are those of subtasks. The last of several is left out.
    pub subtasks: Range<usize>,
}

pub struct Clause<'a> {
    pub context: &'a Context<'a>,
    pub layout: &'a Layout,
    pub sentence: &'a Sentence,
    pub number: usize,
    /// The shape, with spaces where phrases were struck out.
    pub rest: String,
    /// Each with the place of its phrase in the shape.
    pub rules: Vec<(Rule, usize)>,
    /// The kinds of query that the sentence is about, counted from 1. Empty means all of them.
    pub kinds: Vec<usize>,
    /// Set when the rules only come near what the sentence says.
    pub is_inexact: bool,
}

pub fn place(found: &Captures) -> Range<usize> {
    found.get(0).map_or(0..0, |whole| whole.range())
}

impl<'a> Clause<'a> {
    pub fn new(context: &'a Context, sentence: &'a Sentence, number: usize) -> Self {
        let (rest, layout) = (sentence.shape.clone(), context.layout);
        let (rules, kinds) = (Vec::new(), Vec::new());
        Self { context, layout, sentence, number, rest, rules, kinds, is_inexact: false }
    }

    /// Strikes out each match that `read` understands, and keeps the rules that it gives.
    pub fn take(
        &mut self,
        phrase: &Regex,
        mut read: impl FnMut(&mut Self, &Captures) -> Option<Vec<Rule>>,
    ) {
        for found in phrase.captures_iter(&self.rest.clone()) {
            if let Some(rules) = read(self, &found) {
                self.strike(place(&found), rules);
            }
        }
    }

    pub fn strike(&mut self, at: Range<usize>, rules: Vec<Rule>) {
        self.rules.extend(rules.into_iter().map(|rule| (rule, at.start)));
        self.rest.replace_range(at.clone(), &" ".repeat(at.len()));
    }

    /// Strikes out words that promise nothing.
    pub fn skip(&mut self, phrase: &Regex) {
        self.take(phrase, |_, _| Some(Vec::new()));
    }

    pub fn says(&self, phrase: &Regex) -> bool {
        phrase.is_match(&self.sentence.shape)
    }

    pub fn declares(&self) -> bool {
        self.layout.slots.iter().any(|slot| slot.sentence == Some(self.number))
    }

    /// The rules that make a formula hold, one for each line that it is about.
    pub fn holds(&self, formula: &Expr) -> Option<Vec<Rule>> {
        let mut rules = Vec::new();
        for instance in self.layout.instances(&self.with_lengths(formula)) {
            let bound = self.layout.line_starts().filter_map(|slot| {
                let test = self.layout.at_line(slot).bind(&instance)?;
                let is_about_line = test.ids().any(|id| slot.line.contains(&id));
                is_about_line.then_some((slot, test))
            });
            let meant = self.meant(bound.collect());
            (!meant.is_empty()).then_some(())?;
            rules.extend(meant.into_iter().map(|(_, test)| Rule::Holds(test)));
        }
        Some(rules)
    }

    pub fn all_hold(&self, formulas: &[Expr]) -> Option<Vec<Rule>> {
        Some(formulas.iter().map(|it| self.holds(it)).collect::<Option<Vec<_>>>()?.concat())
    }

    /// The rules for a formula about one value, which `formula` makes from the value's name.
    pub fn holds_of(&self, slot: &Slot, formula: impl Fn(Expr) -> Expr) -> Option<Rule> {
        let formula = self.with_lengths(&formula(Expr::Name(slot.value.name.clone())));
        self.layout.at_value(slot).bind(&formula).map(Rule::Holds)
    }

    fn with_lengths(&self, formula: &Expr) -> Expr {
        formula.replaced(&|part| {
            let (_, text) =
                self.context.length_names.iter().find(|it| Some(&it.0) == part.as_name())?;
            Some(Expr::Name(text.clone()).length())
        })
    }

    /// Where several lines use a name, prose means the one that it has spoken of last, and a list
    /// of constraints means them all.
    fn meant<T>(&self, mut candidates: Vec<(&'a Slot, T)>) -> Vec<(&'a Slot, T)> {
        candidates.retain(|(slot, _)| {
            self.kinds.is_empty() || slot.kind.is_none_or(|it| self.kinds.contains(&it))
        });
        let told = candidates.iter().filter_map(|(slot, _)| slot.sentence);
        let latest = told.filter(|&number| number <= self.number).max();
        if self.sentence.source == Source::Input && latest.is_some() {
            let is_about_kinds = latest != Some(self.number)
                && candidates
                    .iter()
                    .any(|(slot, _)| slot.sentence == latest && slot.kind.is_some());
            // A kind of query that gives no bounds of its own shares those of the others.
            let shares = |slot: &Slot| {
                is_about_kinds
                    || slot
                        .sentence
                        .is_some_and(|it| self.context.sentences[it].chains().next().is_none())
            };
            candidates
                .retain(|(slot, _)| slot.sentence == latest || slot.kind.is_some() && shares(slot));
        }
        candidates
    }

    /// The values that a term names in full. `a_1` is only a part of `a`, and so names none.
    pub fn named(&self, term: &Expr) -> Vec<&'a Slot> {
        match term {
            Expr::List(items) => items.iter().flat_map(|item| self.named(item)).collect(),
            Expr::Run(first, _) => self.named(&generic(first)),
            Expr::Name(name) => {
                let is_index = |letter: char| {
                    "ijk,".contains(letter)
                        || letter.is_ascii_lowercase()
                            && !self.layout.has(&Name::plain(&letter.to_string()))
                };
                let is_own = self.layout.slots.iter().any(|slot| slot.value.name == *name);
                let is_general = name.subscript.is_empty()
                    || name.subscript.contains('…')
                    || !is_own && name.subscript.chars().all(is_index);
                let has_namesake =
                    self.layout.slots.iter().any(|it| it.value.name == Name::plain(&name.base));
                let is_meant = |slot: &&Slot| {
                    let is_of_family = !has_namesake || slot.value.name.subscript.is_empty();
                    slot.value.name.base == name.base
                        && (is_general && is_of_family || slot.value.is_called(name))
                };
                let slots = self.layout.slots.iter().filter(is_meant).map(|slot| (slot, ()));
                self.meant(slots.collect()).into_iter().map(|(slot, ())| slot).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn all_named(&self, tags: &str) -> Vec<&'a Slot> {
        let terms = self.sentence.terms(tags);
        terms.iter().flat_map(|term| self.named(term)).unique_by(|slot| slot.value.id).collect()
    }

    /// The values that the phrase at `at` speaks of, among those that it could.
    pub fn subjects(&self, at: Range<usize>, suits: impl Fn(&Slot) -> bool) -> Vec<&'a Slot> {
        let shape = &self.sentence.shape;
        let suited =
            |tags: &str| self.all_named(tags).into_iter().filter(|it| suits(it)).collect_vec();
        let runs = || pattern!("{names}").find_iter(shape);
        // An adjective stands before its noun: "distinct integers a_i".
        let is_adjective = |gap: &str| {
            pattern!(r"^(?: (?:[a-z]+|:)){0,4} ?$").is_match(gap) && !gap.contains(" of length")
        };
        let after = || runs().filter(|run| run.start() >= at.end);
        let next = after().take(1).filter(|run| is_adjective(&shape[at.end..run.start()]));
        let before = runs().filter(|run| run.start() < at.start).collect_vec();
        let mut nearest =
            next.chain(before.into_iter().rev()).chain(after()).map(|run| suited(run.as_str()));
        // A sentence about one element, such as "S_1 is `U`", says nothing of the others.
        let is_about_element = |term: &Expr| {
            term.as_name().is_some_and(|name| self.layout.has(name) && self.named(term).is_empty())
        };
        match nearest.find(|slots| !slots.is_empty()) {
            Some(slots) => slots,
            None if !self.declares() && self.sentence.terms(shape).iter().any(is_about_element) => {
                Vec::new()
            }
            None => self.implied(suits),
        }
    }

    /// What "it" or "each number" means.
    pub fn implied(&self, suits: impl Fn(&Slot) -> bool) -> Vec<&'a Slot> {
        let is_told = |slot: &Slot| {
            slot.sentence <= Some(self.number) || self.sentence.source != Source::Input
        };
        let suited = self.layout.slots.iter().filter(|slot| suits(slot) && is_told(slot));
        let is_about_all = self.says(pattern!(
            r"\b(?:both|all|each|every|the) (?:\w+ ){0,2}(?:strings|words|names)\b|",
            r"\b(?:each|every) (?:string|word|line|of the lines)\b",
        ));
        match self.sentence.source {
            Source::Input if is_about_all && !self.declares() => suited.collect(),
            Source::Input => self
                .meant(suited.map(|slot| (slot, ())).collect())
                .into_iter()
                .map(|it| it.0)
                .collect(),
            _ => Some(suited.collect_vec())
                .filter(|slots| slots.iter().map(|it| &it.line).all_equal())
                .unwrap_or_default(),
        }
    }
}

/// One rule for each subject, if there is any and each has one.
pub fn for_each(
    subjects: &[&Slot],
    rules: impl FnMut(&&Slot) -> Option<Vec<Rule>>,
) -> Option<Vec<Rule>> {
    let rules = subjects.iter().map(rules).collect::<Option<Vec<_>>>()?;
    (!subjects.is_empty()).then(|| rules.concat())
}
