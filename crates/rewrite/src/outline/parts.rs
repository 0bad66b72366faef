//! What an outline is made of.

use crate::code::{Code, Tokens};

/// Functions whose names start so are a template's input and output, and not the solution.
const PLUMBING: [&str; 9] =
    ["next", "hasnext", "read", "scan", "skip", "print", "write", "flush", "fill"];
/// Real programs nest far less deeply, and the readers call themselves for each level.
pub const DEEPEST: usize = 200;

#[derive(Default)]
pub struct Outline {
    /// In the order of the text. Each can have a probe before it.
    pub statements: Vec<Statement>,
    /// Those that can be replaced never overlap.
    pub slots: Vec<Slot>,
    pub variables: Vec<Variable>,
}

pub struct Statement {
    pub start: usize,
    /// Set if it is a body without braces, and so needs some around it and its probe.
    pub bare_end: Option<usize>,
    /// In Python: the indentation that it would have on a line of its own.
    pub indentation: String,
    pub function: Function,
}

/// The default is the program's top level.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Function {
    start: usize,
    pub is_plumbing: bool,
}

/// A part of the text in which edits are made.
pub struct Slot {
    pub tokens: Tokens,
    pub form: Form,
    /// The statement that starts just before it runs. `None` outside any function.
    pub statement: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A simple statement, without its semicolon.
    Statement,
    /// The first token of any statement, before which another can be put.
    Start,
    Condition,
    Value,
    /// The compiler needs its value, so a running program cannot choose among edits of it.
    Constant,
    /// The word that starts a compound statement. The same holds for it.
    Keyword,
    /// The type in a declaration. The same holds for it.
    Type,
}

pub struct Variable {
    pub name: usize,
    /// Its type as it is written, with its array brackets. It is empty if that is not known.
    pub kind: String,
    pub scope: Tokens,
}

impl Function {
    pub fn new(start: usize, name: &str) -> Self {
        let name = name.to_lowercase();
        Self { start, is_plumbing: PLUMBING.iter().any(|prefix| name.starts_with(prefix)) }
    }
}

impl Outline {
    /// Returns the statement's number.
    pub fn add_statement(&mut self, start: usize, function: Function) -> usize {
        let indentation = String::new();
        self.statements.push(Statement { start, bare_end: None, indentation, function });
        self.add_slot(start..start + 1, Form::Start, Some(self.statements.len() - 1));
        self.statements.len() - 1
    }

    pub fn add_slot(&mut self, tokens: Tokens, form: Form, statement: Option<usize>) {
        self.slots.extend((!tokens.is_empty()).then_some(Slot { tokens, form, statement }));
    }

    /// The innermost variable that a name stands for. Of several assignments, the first counts.
    pub fn variable_at(&self, code: &Code, name: usize) -> Option<&Variable> {
        let fits =
            |it: &&Variable| it.scope.contains(&name) && code.word(it.name) == code.word(name);
        self.variables.iter().filter(fits).min_by_key(|variable| variable.scope.len())
    }

    pub fn add_variable(&mut self, name: usize, kind: &str, scope: Tokens) {
        self.variables.push(Variable { name, kind: kind.into(), scope });
    }
}
