//! Finds the values that the names in a formula mean, at one place in the layout.

use itertools::Itertools;

use super::model::{Span, fixed_part};
use super::slots::{Layout, Slot};
use crate::math::{Expr, Name, Op, expression, generic};

#[derive(Clone)]
pub struct Scope<'a> {
    layout: &'a Layout,
    /// A value at this place.
    at: usize,
    /// Only the values before this one are known here.
    end: usize,
    /// The statement's letter for the position in each dimension.
    letters: Vec<Option<String>>,
}

impl Layout {
    /// Where the whole of a value's line is known.
    pub fn at_line(&self, slot: &Slot) -> Scope<'_> {
        Scope { layout: self, at: slot.value.id, end: slot.line.end, letters: Vec::new() }
    }

    /// The same, but where a value has no name, the empty name means this one.
    pub fn at_value(&self, slot: &Slot) -> Scope<'_> {
        let scope = self.at_line(slot);
        if slot.value.name.base.is_empty() {
            Scope { end: slot.value.id + 1, ..scope }
        } else {
            scope
        }
    }

    /// Binds the span of an array, or of a repeat that starts with the value `id`.
    pub fn span_at(&self, span: &Span, id: usize) -> Option<Span> {
        let scope = Scope { layout: self, at: id, end: id, letters: Vec::new() };
        // The last row of `A_{N,K_N}` shows the length of every row.
        let each = |end: &Expr| {
            let is_row = end.names().all(|name| scope.find(name).is_some_and(Slot::is_list));
            scope.bind(end).filter(|_| !is_row).or_else(|| scope.bind(&generic(end)))
        };
        Some(Span { first: each(&span.first)?, last: each(&span.last)? })
    }

    pub fn has(&self, name: &Name) -> bool {
        self.slots.iter().any(|slot| slot.value.name.base == name.base)
    }

    /// A rule for `x_i` is one for `x_1` and one for `x_2`, where those are separate values.
    pub fn instances(&self, formula: &Expr) -> Vec<Expr> {
        let members = |name: &Name| {
            let family =
                self.slots.iter().map(|slot| &slot.value.name).filter(|it| it.base == name.base);
            let subscripts = family.map(|it| it.subscript.clone()).collect_vec();
            let is_general =
                fixed_part(&name.subscript).is_empty() && !subscripts.contains(&String::new());
            if is_general { subscripts } else { Vec::new() }
        };
        let subscripts = formula.names().flat_map(members).unique().collect_vec();
        let instances = subscripts.iter().map(|subscript| {
            formula.replaced(&|part| {
                let name = part.as_name().filter(|name| !members(name).is_empty())?;
                Some(Expr::Name(Name { subscript: subscript.clone(), ..name.clone() }))
            })
        });
        if subscripts.is_empty() { vec![formula.clone()] } else { instances.collect() }
    }
}

impl<'a> Scope<'a> {
    /// The nearest value of that name.
    pub fn find(&self, name: &Name) -> Option<&'a Slot> {
        let slots = &self.layout.slots;
        let here = slots.get(self.at).map(|slot| &slot.line);
        let known = || {
            let is_visible = |slot: &&Slot| slot.kind.is_none() || Some(&slot.line) == here;
            slots[..self.end].iter().rev().filter(is_visible)
        };
        let fixed = fixed_part(&name.subscript);
        let with = |base: &str, subscript: &str| {
            known()
                .find(|slot| slot.value.name.base == base && slot.value.name.subscript == subscript)
        };
        // Statements sometimes write `n` for their `N`.
        let in_other_case = || {
            let is_same = |slot: &&Slot| slot.label.eq_ignore_ascii_case(&name.base);
            known().find(is_same).filter(|_| !self.layout.has(name))
        };
        with(&name.base, &fixed).or_else(|| with(&name.base, "")).or_else(in_other_case)
    }

    /// Replaces every name by a value or an index, or fails.
    pub fn bind(&self, formula: &Expr) -> Option<Expr> {
        let mut scope = self.clone();
        for name in formula.names() {
            let Some(slot) = self.find(name) else { continue };
            for (dimension, position) in self.positions(name, slot)?.iter().enumerate() {
                if let Some(letter) = self.letter(position.split_offset().0) {
                    scope.learn(letter, dimension)?;
                }
            }
        }
        scope.bound(formula)
    }

    /// Fails if a dimension has two letters, as in `a_i ≠ a_j`, since there is no one position
    /// then.
    fn learn(&mut self, letter: &str, dimension: usize) -> Option<()> {
        if self.letters.iter().flatten().any(|known| known == letter) {
            return Some(());
        }
        self.letters.resize(self.letters.len().max(dimension + 1), None);
        self.letters[dimension].replace(letter.into()).is_none().then_some(())
    }

    fn letter<'e>(&self, position: &'e Expr) -> Option<&'e str> {
        let name =
            position.as_name().filter(|name| name.subscript.is_empty() && name.base.len() == 1)?;
        (matches!(&*name.base, "i" | "j") || !self.layout.has(name)).then_some(&name.base)
    }

    /// The subscripts that pick out elements. `a_{ij}` has two.
    fn positions(&self, name: &Name, slot: &Slot) -> Option<Vec<Expr>> {
        let subscript = &name.subscript;
        let is_pair = subscript.len() == 2 && subscript.chars().all(|c| c.is_ascii_alphanumeric());
        match subscript.as_str() {
            _ if subscript.is_empty() || !slot.value.name.subscript.is_empty() => Some(Vec::new()),
            _ if is_pair && (slot.dimensions().len() == 2 || subscript == "ij") => {
                subscript.chars().map(|letter| expression(&letter.to_string())).collect()
            }
            _ => subscript.split(',').map(expression).collect(),
        }
    }

    fn bound(&self, formula: &Expr) -> Option<Expr> {
        match formula {
            Expr::Name(name) => self.name(name),
            Expr::Call("abs", items) if self.is_sequence(&items[0]) => self.length(&items[0]),
            Expr::Call("len", items) => self.length(&items[0]),
            Expr::Call(function @ ("sum" | "total" | "count" | "distinct"), items) => {
                // Within a sum, a value stands for all of its elements.
                let all =
                    |part: &Expr| Some(reference(&self.layout.slots[part.each()?], &[], true));
                let whole = |item: &Expr| Some(self.bound(item)?.replaced(&all));
                Some(Expr::Call(function, items.iter().map(whole).collect::<Option<_>>()?))
            }
            Expr::Run(first, _) => self.bound(&generic(first)),
            Expr::Dots => None,
            _ => formula.map(|part| self.bound(part)),
        }
    }

    /// `|s|` is a length, and `|a_i|` is not.
    fn is_sequence(&self, term: &Expr) -> bool {
        term.as_name().and_then(|name| Some((name, self.find(name)?))).is_some_and(
            |(name, slot)| slot.is_word || slot.value.span.is_some() && name.subscript.is_empty(),
        )
    }

    fn length(&self, term: &Expr) -> Option<Expr> {
        let slot = self.find(term.as_name()?)?;
        Some(Expr::Call("len", vec![reference(slot, &[], true)]))
    }

    fn index(&self, dimension: usize) -> Option<Expr> {
        self.layout.index_letter(dimension).map(Expr::Index)
    }

    fn name(&self, name: &Name) -> Option<Expr> {
        let is_letter = |known: &Option<String>| known.as_ref() == Some(&name.base);
        if let Some(dimension) = self.letters.iter().position(is_letter) {
            return self.index(dimension);
        }
        match self.find(name) {
            Some(slot) => self.element(name, slot),
            None if !name.subscript.is_empty() => None,
            None if name.base == "i" && self.layout.slots.get(self.at)?.is_list() => self.index(0),
            // `HW` is a product.
            None if matches!(name.base.len(), 2 | 3) && !self.layout.has(name) => {
                let factors =
                    name.base.chars().map(|letter| self.name(&Name::plain(&letter.to_string())));
                factors.reduce(|left, right| Some(left?.with(Op::Multiply, right?)))?
            }
            None => None,
        }
    }

    fn element(&self, name: &Name, slot: &Slot) -> Option<Expr> {
        let dimensions = slot.dimensions().len();
        let own =
            (0..dimensions).map(|dimension| self.index(dimension)).collect::<Option<Vec<_>>>()?;
        let written = self.positions(name, slot)?;
        let positions = written.iter().map(|it| self.bound(it)).collect::<Option<Vec<_>>>()?;
        let are_letters = positions.iter().all(|position| matches!(position, Expr::Index(_)));
        let is_character =
            slot.is_word && slot.value.span.is_none() && positions.len() > dimensions;
        let is_each =
            positions == own || are_letters && positions.len() != dimensions && !is_character;
        // The notation leaves out the position in a repeat that is still going on.
        let skipped = match slot.is_open_at(self.at) && !slot.is_grid() {
            true if is_each || positions.len() > slot.items().count() => slot.items().count(),
            _ => 0,
        };
        match is_each {
            true => Some(reference(slot, &own[skipped..], true)),
            false if dimensions == 0 && !is_character => None,
            false => Some(reference(slot, &positions[skipped..], false)),
        }
    }
}

fn reference(slot: &Slot, positions: &[Expr], is_each: bool) -> Expr {
    let subscripts = positions.iter().map(|position| format!("[{position}]")).join("");
    Expr::Value { id: slot.value.id, text: format!("{}{subscripts}", slot.label), is_each }
}
