//! One Java file: its package, its imports and the types at its top.

use std::ops::Range;

use rewrite::lexer::{self, Dialect};

const DECLARES_TYPE: [&str; 4] = ["class", "interface", "enum", "record"];

pub struct Unit {
    pub text: String,
    pub tokens: Vec<Range<usize>>,
    /// Empty if it has none.
    pub package: String,
    pub imports: Vec<Import>,
    pub types: Vec<Type>,
}

pub struct Import {
    pub is_static: bool,
    /// Such as `java.util.*`.
    pub path: String,
}

pub struct Type {
    pub name: String,
    /// With its annotations and modifiers.
    pub tokens: Range<usize>,
    /// The token `class`, or the like.
    pub keyword: usize,
    /// The token `public`.
    pub public: Option<usize>,
}

impl Unit {
    pub fn parse(text: String) -> Self {
        let tokens = lexer::tokens(text.as_bytes(), Dialect::Java);
        let mut unit =
            Self { text, tokens, package: String::new(), imports: Vec::new(), types: Vec::new() };
        let (mut start, mut depth) = (0, 0);
        let mut outermost = Vec::new();
        for index in 0..unit.tokens.len() {
            depth += i32::from(matches!(unit.at(index), "{" | "("));
            depth -= i32::from(matches!(unit.at(index), "}" | ")"));
            outermost.extend((depth == 0).then_some(index));
            if depth == 0 && matches!(unit.at(index), ";" | "}") {
                unit.declare(start..index + 1, &std::mem::take(&mut outermost));
                start = index + 1;
            }
        }
        unit
    }

    fn declare(&mut self, tokens: Range<usize>, outermost: &[usize]) {
        let Range { start, end } = tokens;
        let path_from = |first: usize| (first..end - 1).map(|index| self.at(index)).collect();
        let find =
            |words: &[&str]| outermost.iter().copied().find(|&it| words.contains(&self.at(it)));
        if self.at(start) == "package" {
            self.package = path_from(start + 1);
        } else if self.at(start) == "import" {
            // `import module java.base;` needs its space.
            let is_module = self.at(start + 1) == "module" && self.at(start + 2) != ".";
            let is_static = self.at(start + 1) == "static";
            let path: String = path_from(start + 1 + usize::from(is_static || is_module));
            let path = if is_module { format!("module {path}") } else { path };
            self.imports.push(Import { is_static, path });
        } else if let Some(keyword) = find(&DECLARES_TYPE) {
            let (name, public) = (self.at(keyword + 1).into(), find(&["public"]));
            self.types.push(Type { name, tokens, keyword, public });
        }
    }

    /// Empty past the end.
    pub fn at(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.clone()])
    }

    pub fn before(&self, index: usize) -> &str {
        index.checked_sub(1).map_or("", |index| self.at(index))
    }

    /// The spaces and comments before a token.
    pub fn gap_before(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |previous| self.tokens[previous].end);
        &self.text[start..self.tokens[index].start]
    }

    pub fn full_name(&self, name: &str) -> String {
        if self.package.is_empty() { name.into() } else { format!("{}.{name}", self.package) }
    }

    /// True after `List<Edge>`, but not after `a < b && c >`.
    fn follows_type_arguments(&self, index: usize) -> bool {
        let is_in_type = |&index: &usize| {
            self.at(index).bytes().all(|byte| lexer::is_in_word(byte) || b"<>,.?[]".contains(&byte))
        };
        let mut depth = 0;
        let opening = (0..index).rev().take_while(is_in_type).find(|&index| {
            depth += i32::from(self.at(index) == ">") - i32::from(self.at(index) == "<");
            depth <= 0
        });
        self.before(index) == ">"
            && opening.is_some_and(|it| self.before(it).starts_with(char::is_uppercase))
    }

    /// Whether the name at a token is that of a variable, a method or a type being declared.
    pub fn declares(&self, index: usize) -> bool {
        let previous = self.before(index);
        let starts_expression = ["return", "new", "else", "case", "throw", "assert", "do", "yield"];
        let is_word = previous.bytes().next().is_some_and(lexer::is_in_word);
        let is_array = previous == "]" && self.before(index - 1) == "[";
        is_array
            || self.follows_type_arguments(index)
            || is_word && !starts_expression.contains(&previous) && previous != "instanceof"
    }
}
