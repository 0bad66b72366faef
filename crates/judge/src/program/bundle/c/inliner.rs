//! Copies a source, and each of the user's headers where the preprocessor read it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::conditions::Conditions;
use super::includes::{HeaderName, Visit};
use super::search::{Header, Search};
use crate::files;
use crate::program::bundle::brevity::Brevity;
use crate::program::bundle::result::StandIn;
use rewrite::lexer::{self, Dialect};

pub struct Inliner<'a> {
    search: &'a Search<'a>,
    conditions: Conditions<'a>,
    pub stand_ins: BTreeMap<String, StandIn>,
    inlined: BTreeSet<PathBuf>,
    brevity: Brevity,
    /// Set if the only file that the source includes is itself. The judge can do that too.
    includes_only_itself: bool,
}

/// A part of a file: a whole directive, from its `#` to its last token, or the text between two.
struct Piece<'a> {
    text: &'a [u8],
    /// Empty unless it is a directive. They follow the `#`.
    words: Vec<&'a [u8]>,
}

impl<'a> Inliner<'a> {
    pub fn new(search: &'a Search<'a>, conditions: Conditions<'a>) -> Self {
        let (stand_ins, inlined) = Default::default();
        let brevity = Brevity::AsWritten;
        Self { search, conditions, stand_ins, inlined, brevity, includes_only_itself: false }
    }

    pub fn write(&mut self, source: &Path, visit: &Visit, brevity: Brevity) -> Result<Vec<u8>> {
        self.brevity = brevity;
        self.inlined.clear();
        let mut text = self.copy(source, visit, 0)?;
        if self.inlined.len() == 1 {
            self.includes_only_itself = true;
            text = self.copy(source, visit, 0)?;
        }
        Ok(text)
    }

    /// `level` counts the files around this one.
    fn copy(&mut self, file: &Path, visit: &Visit, level: usize) -> Result<Vec<u8>> {
        self.inlined.insert(file.canonicalize()?);
        let original = files::read_source(file)?;
        let mut includes = visit.includes.iter().peekable();
        let mut text = Vec::new();
        let mut line = 1;
        for piece in pieces(&original) {
            let first_line = line;
            line += piece.text.iter().filter(|&&byte| byte == b'\n').count();
            match piece.words[..] {
                [b"include" | b"include_next" | b"import", ..] => {
                    let include = includes.next_if(|it| (first_line..=line).contains(&it.line));
                    let header = include.map(|it| self.find(&it.name, file, it.visit.as_ref()));
                    match (include, header) {
                        (Some(include), Some(Header::Own(header))) => {
                            text.extend(self.header(&header, include.visit.as_ref(), level + 1)?);
                        }
                        // No header comes before the system's any more.
                        _ if piece.words[0] == b"include_next" && level > 0 => {
                            let directive = String::from_utf8_lossy(piece.text);
                            text.extend(directive.replacen("_next", "", 1).bytes());
                        }
                        _ => text.extend(piece.text),
                    }
                }
                [b"pragma", b"once"] if level > 0 => {}
                [b"if" | b"elif" | b"define", ..] => {
                    let answer = |name: &HeaderName| match self.search.find(name, file, None) {
                        Header::Own(_) | Header::Provided(..) => Some(true),
                        Header::Missing => Some(false),
                        Header::System => None,
                    };
                    text.extend(self.conditions.settled(piece.text, level, answer));
                }
                [b"line", number, ..] | [number, ..] => {
                    // The preprocessor gives the next line this number.
                    let number = String::from_utf8_lossy(number).parse::<usize>();
                    line = number.map_or(line, |number| number.saturating_sub(1));
                    text.extend(piece.text);
                }
                [] => text.extend(piece.text),
            }
        }
        let is_terse =
            self.brevity >= if level > 0 { Brevity::TerseLibrary } else { Brevity::Terse };
        Ok(if is_terse { lexer::tersely(&text, Dialect::C) } else { text })
    }

    fn find(&mut self, name: &HeaderName, includer: &Path, visit: Option<&Visit>) -> Header {
        let header = self.search.find(name, includer, visit);
        if let Header::Provided(library, copy) = &header {
            // A header that was put in once must not be read again from the judge's library.
            let path = copy.with_file_name(String::from_utf8_lossy(&name.text).as_ref());
            if path.canonicalize().is_ok_and(|path| self.inlined.contains(&path)) {
                return Header::Own(path);
            }
            self.stand_ins.insert(library.clone(), StandIn::Copy(copy.clone()));
        }
        header
    }

    /// What takes the place of a line that includes one of the user's headers.
    fn header(&mut self, header: &Path, visit: Option<&Visit>, level: usize) -> Result<Vec<u8>> {
        if self.includes_only_itself {
            return Ok(b"#include __FILE__".into());
        }
        let is_new = !self.inlined.contains(&header.canonicalize()?);
        let Some(visit) = visit.filter(|visit| is_new || visit.has_effect) else {
            return Ok(Vec::new());
        };
        let mut text = self.copy(header, visit, level)?;
        // A comment may follow the directive, and must not join the header's last line.
        text.extend((!text.ends_with(b"\n")).then_some(b'\n'));
        Ok(text)
    }
}

fn pieces(text: &[u8]) -> Vec<Piece<'_>> {
    let tokens = lexer::tokens(text, Dialect::C);
    let lines =
        tokens.chunk_by(|one, next| !lexer::ends_line(&text[one.end..next.start], Dialect::C));
    let mut pieces = Vec::new();
    let mut copied = 0;
    for line in lines.filter(|line| text[line[0].start] == b'#') {
        let (start, end) = (line[0].start, line[line.len() - 1].end);
        let words = line[1..].iter().map(|token| &text[token.clone()]).collect_vec();
        pieces.push(Piece { text: &text[copied..start], words: Vec::new() });
        pieces.push(Piece { text: &text[start..end], words });
        copied = end;
    }
    pieces.push(Piece { text: &text[copied..], words: Vec::new() });
    pieces
}
