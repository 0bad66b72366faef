//! The outline of C, C++ or Java.

use super::declarations;
use super::parts::{DEEPEST, Form, Function, Outline};
use crate::code::{Code, Tokens};
use crate::lexer::Dialect;

const TYPE_WORDS: &str = "class struct union enum interface record namespace";
/// Nothing may come before these, or be put in their place.
const UNTOUCHED: &str = "using typedef static_assert asm __asm__ template import package";

struct Reader<'a> {
    code: &'a Code,
    outline: Outline,
    function: Function,
    depth: usize,
}

pub fn outline(code: &Code) -> Outline {
    let mut reader =
        Reader { code, outline: Outline::default(), function: Function::default(), depth: 0 };
    reader.members(code.program.clone());
    for definition in &code.macros {
        let value = definition.start + 1..definition.end;
        if value.clone().any(|at| code.is_number(at)) && !value.clone().any(|at| code.is_name(at)) {
            reader.outline.add_variable(definition.start, "", code.program.clone());
            reader.outline.add_slot(value, Form::Constant, None);
        }
    }
    reader.outline
}

impl Reader<'_> {
    /// Reads the top level, or the body of a class.
    fn members(&mut self, tokens: Tokens) {
        let code = self.code;
        let mut start = tokens.start;
        if self.depth >= DEEPEST {
            return;
        }
        self.depth += 1;
        for at in code.level(tokens.clone()) {
            let header = start..at;
            match code.word(at) {
                ";" if code.is_one_of(start, UNTOUCHED) => {}
                ";" => {
                    _ = declarations::read(code, &mut self.outline, header, tokens.clone(), None)
                }
                ":" if code.is_one_of(at.wrapping_sub(1), "public private protected") => {}
                "{" if self.braced_member(header, at) => {}
                _ => continue,
            }
            start = code.after(at);
        }
        self.depth -= 1;
    }

    /// Tells whether the braces end the member, as the braces of an initial value do not.
    fn braced_member(&mut self, header: Tokens, open: usize) -> bool {
        let code = self.code;
        let parameters = code.level(header.clone()).find(|&at| {
            code.word(at) == "("
                && code.before(at) != "__attribute__"
                && code.before(at.wrapping_sub(1)) != "@"
        });
        let is_value =
            code.find(header.clone(), "=").is_some() && !code.holds(header.clone(), "operator");
        // As in the constructor `Point(): x{0} {}`.
        let is_initialiser = code.is_name(open.wrapping_sub(1))
            && code.is_one_of(open.wrapping_sub(2), ", :")
            && code.dialect == Dialect::C;
        let is_type = code.find(header.clone(), TYPE_WORDS).is_some();
        match parameters {
            _ if is_value => {
                self.bodies_within(open..code.after(open));
                return false;
            }
            Some(_) if is_initialiser => return false,
            Some(parameters)
                if code.find(header.clone(), "record").is_none_or(|at| at + 1 == parameters) =>
            {
                // The compiler itself may run these, and cannot run a probe.
                if code.find(header.clone(), "constexpr consteval").is_none() {
                    if code.before(parameters) != "main" {
                        self.outline.add_slot(header.start..parameters, Form::Type, None);
                    }
                    self.function(Some(parameters), open);
                }
            }
            _ if is_type => self.members(code.inside(open)),
            _ if code.dialect == Dialect::Java => self.function(None, open),
            _ => return false,
        }
        true
    }

    fn function(&mut self, parameters: Option<usize>, open: usize) {
        let code = self.code;
        let name = parameters.map_or("", |at| code.before(at));
        let mut function = Function::new(open, name);
        function.is_plumbing |= self.function.is_plumbing;
        let outer = std::mem::replace(&mut self.function, function);
        for parameter in parameters.iter().flat_map(|&at| code.split(code.inside(at), ",")) {
            declarations::read(code, &mut self.outline, parameter, code.inside(open), None);
        }
        self.block(code.inside(open));
        self.function = outer;
    }

    /// Reads the lambdas and anonymous classes of an expression.
    fn bodies_within(&mut self, tokens: Tokens) {
        let code = self.code;
        let mut at = tokens.start;
        while at < tokens.end {
            let is_body = code.word(at) == "{" && code.holds(code.inside(at), ";");
            let close = (at.saturating_sub(12)..at).rfind(|&at| code.word(at) == ")");
            match code.dialect {
                _ if !is_body => {}
                Dialect::Java if code.before(at) != "->" => self.members(code.inside(at)),
                _ => self.function(close.map(|close| code.partner(close)), at),
            }
            at = if is_body { code.after(at) } else { at + 1 };
        }
    }

    fn block(&mut self, tokens: Tokens) {
        let mut at = tokens.start;
        while at < tokens.end {
            at = self.statement(at..tokens.end);
        }
    }

    /// Reads the body of a loop or a branch, and returns its end.
    fn body(&mut self, rest: Tokens) -> usize {
        let number = self.outline.statements.len();
        let end = self.statement(rest.clone());
        if let Some(bare) = self.outline.statements.get_mut(number) {
            bare.bare_end = (bare.start == rest.start).then_some(end).or(bare.bare_end);
        }
        end
    }

    /// Reads the first statement of what is left of a block, and returns its end.
    fn statement(&mut self, rest: Tokens) -> usize {
        if rest.is_empty() || self.depth >= DEEPEST {
            return rest.end;
        }
        self.depth += 1;
        let end = self.labelled(rest.clone()).unwrap_or_else(|| self.probed(rest.clone()));
        self.depth -= 1;
        end.clamp(rest.start + 1, rest.end)
    }

    /// Reads whatever can have no probe before it.
    fn labelled(&mut self, rest: Tokens) -> Option<usize> {
        let (code, start) = (self.code, rest.start);
        let past =
            |words: &str| code.find(rest.clone(), words).map_or(rest.end, |at| code.after(at));
        Some(match code.word(start) {
            ";" => start + 1,
            "{" => {
                self.block(code.inside(start));
                code.after(start)
            }
            "case" | "default" if code.before(past(": ->")) == "->" => {
                self.body(past("->")..rest.end)
            }
            "case" | "default" => past(":"),
            "try" | "catch" | "finally" | "synchronized" => {
                self.statement(code.find(rest.clone(), "{")?..rest.end)
            }
            "this" | "super" if code.word(start + 1) == "(" => past(";"),
            _ if code.is_one_of(start, UNTOUCHED) => past(";"),
            _ if code.is_one_of(start, TYPE_WORDS) && code.before(past("; {")) == "}" => {
                let end = past(if code.dialect == Dialect::Java { "{" } else { ";" });
                self.members(start..end);
                end
            }
            // Java's label must stay on its loop.
            _ if code.is_name(start) && code.word(start + 1) == ":" => {
                let number = self.outline.statements.len();
                let end = self.statement(start + 2..rest.end);
                let labelled = self.outline.statements.get_mut(number);
                if let Some(labelled) = labelled.filter(|_| code.dialect == Dialect::Java) {
                    labelled.start =
                        if labelled.start == start + 2 { start } else { labelled.start };
                }
                end
            }
            _ => return None,
        })
    }

    fn probed(&mut self, rest: Tokens) -> usize {
        let (code, start) = (self.code, rest.start);
        let number = self.outline.add_statement(start, self.function);
        let open = start + 1 + usize::from(code.word(start + 1) == "constexpr");
        let after = code.after(open);
        let is_macro_loop = code.dialect == Dialect::C
            && code.is_name(start)
            && !code.is_one_of(start, "return throw delete")
            && code.word(open) == "("
            && (code.word(after) == "{" || code.is_name(after) && !code.is_one_of(after, "and or"));
        let first_variable = self.outline.variables.len();
        let end = match code.word(start) {
            "do" => {
                let open = self.body(start + 1..rest.end) + 1;
                self.condition(code.inside(open), number);
                code.after(open) + 1
            }
            "if" | "while" | "switch" => {
                if open == start + 1 && code.word(start) != "switch" {
                    self.condition(code.inside(open), number);
                }
                let end = self.body(after..rest.end);
                if code.word(start) == "if" && code.word(end) == "else" {
                    self.body(end + 1..rest.end)
                } else {
                    self.outline.add_slot(start..start + 1, Form::Keyword, Some(number));
                    end
                }
            }
            "for" => {
                self.loop_header(code.inside(open), rest.clone(), number);
                self.body(after..rest.end)
            }
            _ if is_macro_loop => {
                self.macro_arguments(open, rest.end, number);
                self.body(after..rest.end)
            }
            _ => return self.simple(rest, number),
        };
        for variable in &mut self.outline.variables[first_variable..] {
            variable.scope.end = variable.scope.end.min(end);
        }
        end
    }

    fn condition(&mut self, tokens: Tokens, statement: usize) {
        let code = self.code;
        // Java's compiler reasons about `while (true)`, and about what `instanceof` declares.
        let is_fixed =
            code.text_of(&tokens) == "true" || code.holds(tokens.clone(), "; { instanceof");
        let declares =
            declarations::type_end(code, &tokens).is_some_and(|name| code.word(name + 1) == "=");
        if !is_fixed && !declares {
            self.outline.add_slot(tokens, Form::Condition, Some(statement));
        }
    }

    fn loop_header(&mut self, tokens: Tokens, scope: Tokens, statement: usize) {
        let code = self.code;
        let parts = code.split(tokens, ";");
        let is_declaration =
            declarations::read(code, &mut self.outline, parts[0].clone(), scope, Some(statement));
        let [first, condition, step] = &parts[..] else { return };
        self.condition(condition.clone(), statement);
        let assignments = [step].into_iter().chain((!is_declaration).then_some(first));
        for assignment in assignments.flat_map(|part| code.split(part.clone(), ",")) {
            let value =
                code.find(assignment.clone(), "= += -= *= /=").map_or(assignment.end, |at| at + 1);
            self.outline.add_slot(value..assignment.end, Form::Value, Some(statement));
        }
    }

    /// In `rep(i, n)`, a name that is not known yet is being declared.
    fn macro_arguments(&mut self, open: usize, scope_end: usize, statement: usize) {
        let code = self.code;
        for (index, argument) in code.split(code.inside(open), ",").into_iter().enumerate() {
            let is_known = self.outline.variables.iter().any(|variable| {
                variable.scope.contains(&open)
                    && code.word(variable.name) == code.text_of(&argument)
            });
            let is_name = argument.len() == 1 && code.is_name(argument.start);
            if is_name && (index == 0 || !is_known) {
                self.outline.add_variable(argument.start, "", code.after(open)..scope_end);
            } else if !code.holds(argument.clone(), "{ :") {
                self.outline.add_slot(argument, Form::Value, Some(statement));
            }
        }
    }

    fn simple(&mut self, rest: Tokens, number: usize) -> usize {
        let code = self.code;
        let Some(end) = code.find(rest.clone(), ";") else { return rest.end };
        let tokens = rest.start..end;
        let name = code.word(rest.start);
        // Such as `INT(n, m);`, whose variables a block around it would hide.
        let may_declare = code.macros.iter().any(|definition| {
            code.word(definition.start) == name && code.holds(definition.clone(), ";")
        });
        if may_declare && code.word(rest.start + 1) == "(" {
            self.macro_arguments(rest.start + 1, rest.end, number);
        } else if !declarations::read(code, &mut self.outline, tokens.clone(), rest, Some(number))
            && !code.holds(tokens.clone(), ";")
        {
            self.outline.add_slot(tokens.clone(), Form::Statement, Some(number));
        }
        self.bodies_within(tokens);
        end + 1
    }
}
