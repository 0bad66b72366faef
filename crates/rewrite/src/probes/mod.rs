//! Writes a copy of a program with a probe before each statement, and with many edits in it at once.
//! Compiling costs far more than running, so the [`Board`] chooses the edit when the copy starts.

mod spelling;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use itertools::Itertools;

use self::spelling::Spelling;
use crate::board::Board;
use crate::edits::Edit;
use crate::lexer::Dialect;
use crate::listing::Listing;
use crate::outline::{Form, Slot};

/// What to put in the copy.
#[derive(Clone, Default)]
pub struct Selection {
    /// By the number that a board will call them.
    pub edits: BTreeMap<usize, Edit>,
    /// The statements that get no probe.
    pub unprobed: BTreeSet<usize>,
}

pub struct Probed {
    pub text: String,
    /// Where each part starts in the text. It lasts until the next one.
    parts: Vec<(usize, Part)>,
}

#[derive(Clone, Copy)]
enum Part {
    Support,
    Statement(usize),
    Edit(usize),
}

/// What goes in the place of some bytes of the source.
struct Change {
    bytes: Range<usize>,
    pieces: Vec<(Option<Part>, String)>,
}

struct Writer<'a> {
    listing: &'a Listing,
    spelling: Spelling,
}

impl Selection {
    /// None of the edits may need a build of its own.
    pub fn with_edits(&self, edits: Vec<Edit>) -> Self {
        // The edits of one slot get neighbouring numbers.
        let edits = edits.into_iter().sorted_by_key(|edit| edit.slot).enumerate().collect();
        Self { edits, unprobed: self.unprobed.clone() }
    }
}

impl Probed {
    pub fn new(listing: &Listing, selection: &Selection) -> Self {
        let source = &listing.code.text;
        let writer = Writer { listing, spelling: Spelling::of(listing.code.dialect) };
        let mut probed = Self { text: String::new(), parts: Vec::new() };
        if listing.code.dialect == Dialect::Rust {
            // Only errors may name lines in the compiler's log.
            probed.text += "#![allow(warnings)] ";
        }
        let mut copied = 0;
        for Change { bytes, pieces } in writer.changes(selection) {
            probed.text += &source[copied..bytes.start];
            for (part, text) in pieces {
                // A part starts after the line break that leads up to it.
                probed.parts.extend(part.map(|part| (probed.text.len() + 1, part)));
                probed.text += &text;
            }
            copied = bytes.end;
        }
        probed.text += &source[copied..];
        if listing.code.dialect == Dialect::C {
            // A bundler leaves these, and they would make errors name other files. The length stays.
            probed.text = probed.text.replace("\n#line ", "\n//ine ");
            if probed.text.starts_with("#line ") {
                probed.text.replace_range(..2, "//");
            }
        }
        probed
    }

    /// Takes out of the selection whatever the compiler has rejected, given the lines that its errors
    /// name. Tells whether anything was taken out.
    pub fn blame(&self, lines: &[usize], listing: &Listing, selection: &mut Selection) -> bool {
        let ends = self.text.match_indices('\n').map(|(at, _)| at).collect_vec();
        let part_of = |&line: &usize| {
            let end = *ends.get(line.checked_sub(1)?)?;
            Some(self.parts[..self.parts.partition_point(|(start, _)| *start <= end)].last()?.1)
        };
        let (mut edits, mut statements) = (BTreeSet::new(), BTreeSet::new());
        for part in lines.iter().filter_map(part_of) {
            match part {
                Part::Edit(number) => edits.insert(number),
                Part::Statement(number) => statements.insert(number),
                Part::Support => false,
            };
        }
        // An error in an edit may also mention the user's own lines, which are then not at fault.
        let before = selection.edits.len();
        selection.edits.retain(|number, edit| match edits.is_empty() {
            true => listing.statement_of(edit).is_none_or(|it| !statements.contains(&it)),
            false => !edits.contains(number),
        });
        match selection.edits.len() {
            after if after < before => true,
            0 => {
                let is_news = !statements.is_subset(&selection.unprobed);
                selection.unprobed.extend(statements);
                is_news
            }
            // An edit has broken a line far from its own. The less likely half is given up.
            after => {
                let likeliest = selection.edits.iter().map(|(&number, edit)| (edit.kind, number));
                let kept: BTreeSet<_> = likeliest.sorted().take(after / 2).map(|it| it.1).collect();
                selection.edits.retain(|number, _| kept.contains(number));
                true
            }
        }
    }
}

impl Writer<'_> {
    /// In the order of the source.
    fn changes(&self, selection: &Selection) -> Vec<Change> {
        let Listing { code, outline } = self.listing;
        let mut changes = vec![self.support()];
        let probed = || {
            outline.statements.iter().enumerate().filter(|(it, _)| !selection.unprobed.contains(it))
        };
        // One body may end just where the next statement starts.
        for (_, statement) in probed() {
            let end = statement.bare_end.map(|end| code.span(&(statement.start..end)).end);
            changes.extend(end.map(|end| Change::insertion(end, None, " }".into())));
        }
        for (number, statement) in probed() {
            let probe = self.spelling.probe.replace("{n}", &number.to_string());
            let brace = if statement.bare_end.is_some() { "{ " } else { "" };
            let text = format!("\n{0}{brace}{probe}\n{0}", statement.indentation);
            let at = code.offset(statement.start);
            changes.push(Change::insertion(at, Some(Part::Statement(number)), text));
        }
        for (slot, edits) in selection.edits.iter().into_group_map_by(|(_, edit)| edit.slot) {
            let slot = &outline.slots[slot];
            let statement = slot.statement.filter(|it| !selection.unprobed.contains(it));
            changes.extend(statement.map(|statement| self.choice(slot, statement, &edits)));
        }
        changes.sort_by_key(|change| (change.bytes.start, change.bytes.end));
        // Slots overlap only where the text has been misread.
        changes.dedup_by(|later, earlier| later.bytes.start < earlier.bytes.end);
        changes
    }

    fn support(&self) -> Change {
        let Listing { code, outline } = self.listing;
        let size = Board { edit: None, most_steps: 0 }.to_bytes(outline.statements.len()).len();
        let text = format!("\n{}", self.spelling.support.replace("BOARD_BYTES", &size.to_string()));
        // In C it goes after the headers, so that a compiled one is still of use.
        let at = match code.dialect {
            Dialect::Python => {
                outline.statements.first().map(|it| code.offset(self.top_level_before(it.start)))
            }
            Dialect::C => Some(code.opening_end),
            Dialect::Java | Dialect::Rust => None,
        };
        Change::insertion(at.unwrap_or(code.text.len()), Some(Part::Support), text)
    }

    /// The start of the unindented Python statement that holds a token, with its decorators.
    fn top_level_before(&self, token: usize) -> usize {
        let code = &self.listing.code;
        let is_top =
            |&at: &usize| code.text[..code.offset(at)].ends_with('\n') || code.offset(at) == 0;
        let tops = code.level(0..token + 1).filter(|&at| code.starts_line(at)).filter(is_top);
        let is_continued = |&(before, at): &(usize, usize)| {
            code.word(before) == "@" || code.is_one_of(at, "elif else except finally")
        };
        let starts = tops.tuple_windows().filter(|pair| !is_continued(pair));
        starts.last().map_or(0, |(_, at)| at)
    }

    /// Statements to add before one.
    fn additions(&self, at: usize, statement: usize, edits: &[(&usize, &Edit)]) -> Change {
        let line_start = format!("\n{}", self.listing.outline.statements[statement].indentation);
        let pieces = edits.iter().map(|&(&number, edit)| {
            let test = format!("{} == {}", self.spelling.edit, number + 1);
            let added =
                self.spelling.addition.replace("{test}", &test).replace("{code}", edit.new.trim());
            (Some(Part::Edit(number)), format!("{line_start}{added}"))
        });
        let rest = (Some(Part::Statement(statement)), line_start.clone());
        Change { bytes: at..at, pieces: pieces.chain([rest]).collect() }
    }

    fn choice(&self, slot: &Slot, statement: usize, edits: &[(&usize, &Edit)]) -> Change {
        let Listing { code, outline } = self.listing;
        let (choice, variable) = (self.spelling.choice(slot.form), self.spelling.edit);
        let mut bytes = code.span(&slot.tokens);
        if slot.form == Form::Start {
            return self.additions(bytes.start, statement, edits);
        }
        let original = &code.text[bytes.clone()];
        let fill = |form: &str, test: &str, code: &str| {
            form.replace("{test}", test).replace("{code}", code)
        };
        let line_start = format!("\n{}", outline.statements[statement].indentation);
        // The original comes first, so that it costs little, however many edits it has.
        let (first, last) = (edits[0].0 + 1, edits[edits.len() - 1].0 + 1);
        let or = if code.dialect == Dialect::Python { "or" } else { "||" };
        let is_elsewhere = format!("{variable} < {first} {or} {variable} > {last}");
        let mut pieces = vec![(None, fill(choice.first, &is_elsewhere, original))];
        for (index, (&number, edit)) in edits.iter().copied().enumerate() {
            let form = if index + 1 < edits.len() { choice.next } else { choice.last };
            let test = format!("{variable} == {}", number + 1);
            let edited = edit.apply_within(&code.text, bytes.clone());
            pieces
                .push((Some(Part::Edit(number)), line_start.clone() + &fill(form, &test, &edited)));
        }
        if code.dialect != Dialect::Python {
            pieces.push((Some(Part::Statement(statement)), "\n".into()));
        }
        if slot.form == Form::Statement && matches!(code.dialect, Dialect::C | Dialect::Java) {
            // Java rejects an empty statement after a `return`.
            bytes.end = code.offset(slot.tokens.end) + 1;
        }
        Change { bytes, pieces }
    }
}

impl Change {
    fn insertion(at: usize, part: Option<Part>, text: String) -> Self {
        Self { bytes: at..at, pieces: vec![(part, text)] }
    }
}
