//! Reads a layout that is told in prose, a sentence at a time: "The first line contains…", "Each
//! of the next m lines contains…".

use super::declarations::{Declared, Reader};
use super::model::{Line, Node, Repeat, Role, Span, Value};
use super::openings::{Opening, opening};
use super::{endings, kinds};
use crate::math::{Chain, Expr, Name, Op};
use crate::pattern::pattern;
use crate::sentence::{Sentence, Source};

#[derive(Default)]
struct Prose {
    nodes: Vec<Node>,
    /// The repeat that later sentences may still add to.
    open: Option<Repeat>,
    /// The sentence that opened it.
    opened_by: usize,
    /// Whether the open repeat holds several lines for each item.
    is_block: bool,
    cases: Option<Name>,
    known: Vec<Name>,
}

/// `listed` are the kinds of query that the whole statement lists, for an input that refers to
/// them.
pub fn read(sentences: &[Sentence], listed: &[Line]) -> Option<Vec<Node>> {
    let input = || sentences.iter().enumerate().filter(|(_, it)| it.source == Source::Input);
    let has_cases =
        input().any(|(_, it)| pattern!(r"\btest ?cases?\b|number of {test}\b").is_match(&it.shape));
    let mut prose = Prose::default();
    for (number, sentence) in input() {
        prose.sentence(sentence, number, listed);
        if let ([Node::Line(first)], None) = (&prose.nodes[..], &prose.cases)
            && let [count @ Value { span: None, is_text: false, .. }] = &first.values[..]
            && (has_cases && count.name.base.eq_ignore_ascii_case("t")
                || pattern!(r"(?:number|amount) of (?:\w+ )?{test}\b").is_match(&sentence.shape))
        {
            prose.cases = Some(count.name.clone());
        }
    }
    prose.close(listed);
    let Prose { mut nodes, cases, .. } = prose;
    if let Some(count) = cases.filter(|_| nodes.len() > 1) {
        let body = nodes.split_off(1);
        nodes.push(Node::repeat(Role::Cases, Span::counted(Expr::Name(count)), body));
    }
    (!nodes.is_empty()).then_some(nodes)
}

impl Prose {
    fn sentence(&mut self, sentence: &Sentence, number: usize, listed: &[Line]) {
        let aside = pattern!(
            r"^ (?:\( )?(?:it is (?:also )?guaranteed|if|note|please|additional|you (?:may|can)|",
            r"(?:in|for) hacks|the (?:sum|total)|all|no|there (?:is|are) (?:no|at))\b",
        );
        let mut forms = kinds::in_sentence(sentence, number);
        forms.extend(kinds::after_condition(sentence, number, &self.known));
        // In `written as "x y"`, the first word is a name if the sentence speaks of it.
        let form = kinds::quoted_form(sentence);
        let chained = sentence.chains().flat_map(Chain::terms).cloned();
        let spoken = chained.chain(sentence.terms(&sentence.shape)).collect::<Vec<_>>();
        let is_spoken =
            |value: &Value| spoken.iter().flat_map(Expr::names).any(|it| value.is_called(it));
        if form.as_ref().is_some_and(|values| is_spoken(&values[0])) {
            forms.clear();
        }
        if !forms.is_empty() && self.add_kinds(forms)
            || aside.is_match(&sentence.shape)
            || endings::is_about_closing(sentence)
        {
            return;
        }
        let (mut opening, content) = opening(sentence);
        if let Opening::Lines(count) = &opening
            && self.cases.as_ref().is_some_and(|cases| count.names().any(|name| name == cases))
        {
            opening = Opening::Line { is_of_item: false };
        }
        let is_again = |open: &Repeat| opening == Opening::Lines(open.span.last.clone());
        if self.open.as_ref().is_some_and(is_again)
            && pattern!(r"\bof (?:the|these|those) {amount} lines").is_match(&sentence.shape)
        {
            opening = Opening::Same;
        }
        let is_waiting = self.open.as_ref().is_some_and(|open| open.body.is_empty());
        let starts_line = opening != Opening::Same || is_waiting;
        let mut declared = Reader { sentence, known: &self.known, starts_line }.read(&content);
        if let Some(values) = form {
            declared = Declared { values, count: None };
        }
        // "The third line contains the pattern." says only that something is there.
        if declared.values.is_empty()
            && pattern!(
                r"^ (?:the )?(?:{ordinal}|only|single) (?:input )?line ",
                r"(?:of (?:\w+ ){1,3})?contains\b",
            )
            .is_match(&sentence.shape)
        {
            declared.values.push(Value::default());
        }
        let is_alike =
            pattern!(r"\b(?:same|similar) (?:format|form|way|manner)\b").is_match(&sentence.shape);
        if is_alike && sentence.chains().next().is_none() && self.repeat_last(&opening, listed) {
            return;
        }
        let is_empty = declared.values.is_empty();
        match opening {
            // This only says how many lines each item has.
            Opening::Lines(count) if is_empty && count.constant().is_some() && is_waiting => {
                self.is_block = true
            }
            Opening::Lines(count) => {
                self.close(listed);
                let span = Span::counted(count);
                self.open = Some(Repeat { role: Role::Items, span, body: Vec::new() });
                self.opened_by = number;
                self.add(declared, number);
            }
            Opening::Line { .. } if is_empty => {}
            Opening::Line { is_of_item } => {
                let is_first = pattern!(r"\bfirst\b").is_match(&sentence.shape);
                let is_counted =
                    self.open.as_ref().is_some_and(|open| open.span.last.constant().is_none());
                self.is_block |= is_waiting && is_counted && (is_of_item || is_first);
                let is_about_item = is_waiting
                    && is_counted
                    && pattern!("^ (?:each|every) ").is_match(&sentence.shape);
                if !self.is_block && !is_about_item {
                    self.close(listed);
                }
                self.add(declared, number);
            }
            Opening::Same => self.elaborate(declared, sentence, number, listed),
        }
    }

    /// Handles a sentence that names no line. It may fill a repeat, name values that had no name,
    /// or go on with "then".
    fn elaborate(
        &mut self,
        declared: Declared,
        sentence: &Sentence,
        number: usize,
        listed: &[Line],
    ) {
        let is_named = declared.values.iter().any(|value| !value.name.base.is_empty());
        let has_verb = pattern!(
            r"\b(?:contain\w*|consist\w*|follow\w*|given|described|has|written|represented)\b"
        )
        .is_match(&sentence.shape);
        let goes_on = pattern!(
            r"^ (?:then|next|after|finally|it is followed|this is followed|",
            r"the (?:next|following))\b",
        )
        .is_match(&sentence.shape);
        let is_of_case = self.cases.is_some() && self.nodes.len() == 1 && self.open.is_none();
        let is_first = self.known.is_empty() && self.open.is_none();
        let nodes = self.open.as_mut().map_or(&mut self.nodes, |open| &mut open.body);
        match nodes.last_mut() {
            _ if declared.values.is_empty() => {}
            None if is_first && !is_named => {}
            None => self.add(declared, number),
            Some(Node::Line(line))
                if is_named && line.values.iter().all(|it| it.name.base.is_empty()) =>
            {
                match (&mut line.values[..], &declared.values[..]) {
                    ([old], [new]) if new.span.is_none() => old.name = new.name.clone(),
                    _ if has_verb => line.values = declared.values,
                    _ => return,
                }
                line.sentence = Some(number);
                self.known.extend(line.values.iter().map(|value| value.name.clone()));
            }
            Some(_)
                if goes_on
                    || is_named
                        && has_verb
                        && (is_of_case || sentence.chains().any(|it| it.signs != [Op::Equal])) =>
            {
                if !self.is_block && declared.values.iter().all(|value| !self.uses_item(value)) {
                    self.close(listed);
                }
                self.add(declared, number);
            }
            Some(_) => {}
        }
    }

    /// Handles "the next m lines have the same format". The copy keeps the sentence of its
    /// original, and so gets the same rules.
    fn repeat_last(&mut self, opening: &Opening, listed: &[Line]) -> bool {
        if *opening != Opening::Same {
            self.close(listed);
        }
        let lines = match (opening, self.nodes.last()) {
            (Opening::Lines(count), Some(Node::Repeat(last))) => {
                let span = Span::counted(count.clone());
                self.nodes.push(Node::Repeat(Repeat { span, ..last.clone() }));
                return true;
            }
            (Opening::Lines(Expr::Number(count @ 1..=4)), _) => *count as usize,
            (Opening::Line { .. }, Some(Node::Line(_))) => 1,
            _ => 0,
        };
        self.nodes.extend_from_within(self.nodes.len().saturating_sub(lines)..);
        lines > 0
    }

    /// Whether a value's length is given within the open repeat.
    fn uses_item(&self, value: &Value) -> bool {
        let inside = self.open.iter().flat_map(|open| &open.body).flat_map(Node::values);
        let mut lengths = inside.map(|it| &it.name.base);
        lengths.any(|base| {
            value.span.iter().flat_map(|span| span.last.names()).any(|it| it.base == *base)
        })
    }

    fn add(&mut self, Declared { mut values, count }: Declared, number: usize) {
        if values.is_empty() {
            return;
        }
        // Within a repeat, the `x` of `a_x` is an index like `i`.
        if let ([value], Some(_)) = (&mut values[..], &self.open) {
            value.name.subscript.retain(|letter| letter.is_ascii_digit());
        }
        self.known.extend(values.iter().map(|value| value.name.clone()));
        let line = Node::line(values, Some(number));
        match (&mut self.open, count) {
            (Some(open), _) => open.body.push(line),
            (None, Some(count)) => {
                self.nodes.push(Node::repeat(Role::Items, Span::counted(count), vec![line]))
            }
            (None, None) => self.nodes.push(line),
        }
    }

    /// Returns whether there is a repeat for them. They replace a line that was only a summary.
    fn add_kinds(&mut self, forms: Vec<Line>) -> bool {
        let Some(open) = &mut self.open else { return false };
        let is_bare = forms.iter().all(|form| form.values.is_empty());
        let is_summary = |line: &Line| line.values.len() == 1 && !line.values[0].is_text;
        match &mut open.body[..] {
            [Node::Kinds(lines)] => {
                let is_new = |form: &Line| lines.iter().all(|line| line.keyword != form.keyword);
                let new: Vec<Line> = forms.into_iter().filter(is_new).collect();
                lines.extend(new);
            }
            [] => open.body = vec![Node::Kinds(forms)],
            [Node::Line(line)] if !is_bare || is_summary(line) => {
                open.body = vec![Node::Kinds(forms)]
            }
            _ => return false,
        }
        true
    }

    fn close(&mut self, listed: &[Line]) {
        self.is_block = false;
        let Some(mut repeat) = self.open.take() else { return };
        if repeat.body.is_empty() {
            repeat.body.push(match listed {
                _ if repeat.span.last.constant().is_some() => return,
                [_, _, ..] => Node::Kinds(listed.to_vec()),
                _ => Node::line(vec![Value::default()], Some(self.opened_by)),
            });
        }
        self.nodes.push(Node::Repeat(repeat));
    }
}
