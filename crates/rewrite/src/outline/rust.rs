//! The outline of Rust.

use super::parts::{DEEPEST, Form, Function, Outline};
use crate::code::{Code, Tokens};

const ITEMS: &str = "fn struct enum impl trait mod use const static type pub macro_rules #";
const BLOCK_LIKE: &str = "if while for loop match unsafe {";

struct Reader<'a> {
    code: &'a Code,
    outline: Outline,
    function: Function,
    depth: usize,
}

pub fn outline(code: &Code) -> Outline {
    let mut reader =
        Reader { code, outline: Outline::default(), function: Function::default(), depth: 0 };
    reader.block(code.program.clone(), false);
    reader.outline
}

impl Reader<'_> {
    fn block(&mut self, tokens: Tokens, is_in_function: bool) {
        let mut at = tokens.start;
        self.depth += 1;
        while at < tokens.end && self.depth < DEEPEST {
            at = match is_in_function && !self.code.is_one_of(at, ITEMS) {
                true => self.statement(at..tokens.end),
                false => self.item(at..tokens.end, &tokens),
            };
        }
        self.depth -= 1;
    }

    /// Reads the first item of what is left of a block, and returns its end.
    fn item(&mut self, rest: Tokens, scope: &Tokens) -> usize {
        let code = self.code;
        let Some(end) = code.find(rest.clone(), "; {") else { return rest.end };
        let find = |words: &str| code.find(rest.start..end, words);
        match (find("fn"), find("const static"), find("=")) {
            (Some(word), None, _) if code.word(end) == "{" => {
                let inner = Function::new(end, code.word(word + 1));
                let outer = std::mem::replace(&mut self.function, inner);
                let parameters = find("(").map(|open| code.split(code.inside(open), ","));
                parameters.into_iter().flatten().for_each(|it| self.bind(it, code.inside(end)));
                self.block(code.inside(end), true);
                self.function = outer;
            }
            (None, Some(word), Some(equals)) => {
                self.bind(word + 1..equals, scope.clone());
                self.outline.add_slot(equals + 1..end, Form::Constant, None);
            }
            (None, ..) if find("impl trait mod").is_some() => self.block(code.inside(end), false),
            _ => {}
        }
        code.after(end)
    }

    /// Adds the names of a pattern, which a type may follow.
    fn bind(&mut self, pattern: Tokens, scope: Tokens) {
        let code = self.code;
        let end = code.find(pattern.clone(), ":").unwrap_or(pattern.end);
        for name in (pattern.start..end).filter(|&at| code.is_name(at)) {
            if !code.is_one_of(name, "mut ref self _") && !code.is_one_of(name + 1, "( :: {") {
                self.outline.add_variable(name, "", scope.clone());
            }
        }
    }

    fn statement(&mut self, rest: Tokens) -> usize {
        let (code, start) = (self.code, rest.start);
        if code.word(start) == ";" {
            return start + 1;
        }
        let number = self.outline.add_statement(start, self.function);
        let first = if code.word(start).starts_with('\'') { start + 2 } else { start };
        let is_braced_macro = code.word(start + 1) == "!" && code.word(start + 2) == "{";
        let ends_with_block = code.is_one_of(first, BLOCK_LIKE) || is_braced_macro;
        let is_last = |at: usize| match code.word(at) {
            "{" => ends_with_block && !code.is_one_of(code.after(at), "else . ? ="),
            word => word == ";",
        };
        let end =
            code.level(rest.clone()).find(|&at| is_last(at)).map_or(rest.end, |at| code.after(at));
        let mut tokens = start..if code.before(end) == ";" { end - 1 } else { end };
        let mut form = Form::Statement;
        if code.word(start) == "let" {
            let equals = code.find(tokens.clone(), "=").unwrap_or(tokens.end);
            self.bind(start + 1..equals, end..rest.end);
            (tokens.start, form) = (equals + 1, Form::Value);
        }
        if code.word(start) == "input" && code.word(start + 1) == "!" {
            let fields = code.split(code.inside(start + 2), ",");
            fields.into_iter().for_each(|field| self.bind(field, end..rest.end));
        } else if code.holds(tokens.clone(), "{") {
            self.compound(tokens, number);
        } else if code.word(tokens.start) != "move" && !code.is_one_of(tokens.start, "| || &") {
            self.outline.add_slot(tokens, form, Some(number));
        }
        end
    }

    /// Reads an expression that has blocks in it.
    fn compound(&mut self, tokens: Tokens, statement: usize) {
        let code = self.code;
        let mut at = tokens.start;
        while at < tokens.end {
            let is_header = code.is_one_of(at, "if while for");
            // The `if` of a guard in a `match` has no block.
            let open = is_header.then(|| code.find(at..tokens.end, "{ =>")).flatten();
            let open = open.filter(|&open| code.word(open) == "{");
            let is_block = at == tokens.start || code.is_one_of(at - 1, "else loop unsafe => | ||");
            let Some(open) = open.or((code.word(at) == "{" && is_block).then_some(at)) else {
                at += 1;
                continue;
            };
            let header = at + 1..open;
            match (code.word(at), code.find(header.clone(), "in let")) {
                ("for", Some(word)) => {
                    self.bind(at + 1..word, code.inside(open));
                    for bound in code.split(word + 1..open, ".. ..=") {
                        self.add_plain_slot(bound, Form::Value, statement);
                    }
                }
                (_, Some(_)) => {}
                (_, None) => self.add_plain_slot(header, Form::Condition, statement),
            }
            self.block(code.inside(open), true);
            at = code.after(open);
        }
    }

    fn add_plain_slot(&mut self, tokens: Tokens, form: Form, statement: usize) {
        if !self.code.holds(tokens.clone(), "{ |") {
            self.outline.add_slot(tokens, form, Some(statement));
        }
    }
}
