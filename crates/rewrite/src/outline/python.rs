//! The outline of Python.

use itertools::Itertools;

use super::parts::{Form, Function, Outline};
use crate::code::{Code, Tokens};

const HEADERS: &str = "if elif else while for try except finally with def class async";
const UNEDITED: &str = "import from global nonlocal pass del raise assert";

/// A compound statement whose body is being read.
#[derive(Clone, Default)]
struct Block {
    indentation: usize,
    function: Function,
    /// The tokens of that function.
    scope: Tokens,
    /// Numba compiles the function, and cannot compile a probe.
    is_compiled: bool,
    is_match: bool,
    /// The statement that an `elif` here would belong to.
    last_statement: Option<usize>,
}

struct Reader<'a> {
    code: &'a Code,
    outline: Outline,
    lines: Vec<Tokens>,
}

pub fn outline(code: &Code) -> Outline {
    let starts = code.level(code.program.clone()).filter(|&at| code.starts_line(at));
    let lines = starts.chain([code.program.end]).tuple_windows().map(|(start, end)| start..end);
    let mut reader = Reader { code, outline: Outline::default(), lines: lines.collect() };
    let top = Block { scope: code.program.clone(), ..Block::default() };
    let mut blocks: Vec<Block> = Vec::new();
    // These must stay first, and so must a docstring before them.
    let future = reader.lines.iter().rposition(|line| code.word(line.start + 1) == "__future__");
    for index in future.map_or(0, |last| last + 1)..reader.lines.len() {
        let indentation = reader.indentation(index).len();
        let closed = blocks.iter().position(|block| block.indentation >= indentation);
        let sibling = closed.and_then(|first| blocks.drain(first..).next());
        let around = blocks.last().unwrap_or(&top).clone();
        blocks.extend(reader.line(index, around, sibling.and_then(|it| it.last_statement)));
    }
    reader.outline
}

impl<'a> Reader<'a> {
    fn indentation(&self, index: usize) -> &'a str {
        let offset = self.code.offset(self.lines[index].start);
        &self.code.text[self.code.line_span(self.code.line_at(offset)).start..offset]
    }

    /// Returns the block that the line opens, if any.
    fn line(&mut self, index: usize, around: Block, sibling: Option<usize>) -> Option<Block> {
        let (code, line) = (self.code, self.lines[index].clone());
        let indentation = self.indentation(index);
        let is_match = code.word(line.start) == "match" && code.before(line.end) == ":";
        let is_header = code.is_one_of(line.start, HEADERS) || is_match || around.is_match;
        let Some(colon) = code.find(line.clone(), ":").filter(|_| is_header) else {
            if code.word(line.start) != "@" {
                self.simple_statements(line, indentation, &around);
            }
            return None;
        };
        let mut block = Block { indentation: indentation.len(), is_match, ..around.clone() };
        block.last_statement = match code.word(line.start) {
            "if" | "while" | "for" => self.statement(line.start, indentation, &around),
            "elif" => sibling,
            "def" => {
                self.enter_function(index, &mut block);
                None
            }
            _ => None,
        };
        if let Some(number) = block.last_statement {
            self.header(line.start..colon, number, &block);
        }
        self.simple_statements(colon + 1..line.end, &format!("{indentation} "), &block);
        Some(block)
    }

    fn enter_function(&mut self, index: usize, block: &mut Block) {
        let (code, start) = (self.code, self.lines[index].start);
        let next = (index + 1..self.lines.len())
            .find(|&it| self.indentation(it).len() <= block.indentation);
        block.scope = start..next.map_or(code.program.end, |next| self.lines[next].start);
        block.function = Function::new(start + 1, code.word(start + 1));
        let decorators =
            self.lines[..index].iter().rev().take_while(|it| code.word(it.start) == "@");
        block.is_compiled |= decorators.cloned().any(|line| code.holds(line, "jit njit export"));
        for parameter in code.split(code.inside(start + 2), ",") {
            self.bind(parameter.start..parameter.start + 1, &block.scope);
        }
    }

    fn header(&mut self, tokens: Tokens, number: usize, block: &Block) {
        let keyword = tokens.start;
        match self.code.find(tokens.clone(), "in").filter(|_| self.code.word(keyword) == "for") {
            Some(word) => {
                self.bind(keyword + 1..word, &block.scope);
                self.outline.add_slot(word + 1..tokens.end, Form::Value, Some(number));
            }
            None => {
                self.outline.add_slot(keyword..keyword + 1, Form::Keyword, Some(number));
                self.outline.add_slot(keyword + 1..tokens.end, Form::Condition, Some(number));
            }
        }
        self.bind_in_comprehensions(tokens);
    }

    fn statement(&mut self, start: usize, indentation: &str, block: &Block) -> Option<usize> {
        let number =
            (!block.is_compiled).then(|| self.outline.add_statement(start, block.function))?;
        self.outline.statements[number].indentation = indentation.into();
        Some(number)
    }

    fn simple_statements(&mut self, tokens: Tokens, indentation: &str, block: &Block) {
        let code = self.code;
        for tokens in code.split(tokens, ";").into_iter().filter(|it| !it.is_empty()) {
            let Some(number) = self.statement(tokens.start, indentation, block) else { return };
            let parts = code.split(tokens.clone(), "=");
            for targets in &parts[..parts.len() - 1] {
                let end = code.find(targets.clone(), ":").unwrap_or(targets.end);
                self.bind(targets.start..end, &block.scope);
            }
            self.bind_in_comprehensions(tokens.clone());
            if !code.is_one_of(tokens.start, UNEDITED) {
                self.outline.add_slot(tokens, Form::Statement, Some(number));
            }
        }
    }

    /// Adds the plain names among the targets of an assignment.
    fn bind(&mut self, targets: Tokens, scope: &Tokens) {
        let code = self.code;
        let mut at = targets.start;
        while at < targets.end {
            let is_whole = at + 1 == targets.end || code.is_one_of(at + 1, ", ) ]");
            if code.is_name(at)
                && is_whole
                && code.before(at) != "."
                && !code.is_one_of(at, "self _")
            {
                self.outline.add_variable(at, "", scope.clone());
            }
            let is_index =
                code.word(at) == "[" && at > targets.start && !code.is_one_of(at - 1, ", (");
            at = if is_index { code.after(at) } else { at + 1 };
        }
    }

    fn bind_in_comprehensions(&mut self, tokens: Tokens) {
        let code = self.code;
        for group in tokens.filter(|&at| code.partner(at) > at).map(|open| code.inside(open)) {
            for word in code.level(group.clone()).filter(|&at| code.word(at) == "for") {
                self.bind(word + 1..code.find(word..group.end, "in").unwrap_or(word), &group);
            }
        }
    }
}
