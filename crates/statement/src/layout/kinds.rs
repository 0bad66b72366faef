//! Finds the kinds of query that prose lists: `1 l r x` — add x to a range.

use itertools::Itertools;

use super::declarations::Reader;
use super::model::{Line, Value};
use crate::math::{Expr, Kind, Name, Op, tokens};
use crate::pattern::{group, groups, pattern};
use crate::sentence::Sentence;

/// The forms that a sentence starts with or quotes. `number` is the sentence's own.
pub fn in_sentence(sentence: &Sentence, number: usize) -> Vec<Line> {
    let leading = pattern!(
        r#"^(?:(?:Type|Query|Operation) \d[.:] *)?(?:["`]+([^\s"`]+)|(\d|[-+?!*=]))["`]*"#,
        r#"((?: +`?[A-Za-z]{1,5}(?:_\w|_\{[^}]*\}|\d)?`?)*?) *["`]* *(?:[(—:,.;]|- |$|"#,
        r"(?:corresponds|means|denotes|describes)\b)",
    );
    let quoted =
        pattern!(r#"["`] ?(\d|[-+?!*=]|[A-Za-z]+)`?((?: +[A-Za-z]{1,3}(?:_\w|\d)?)+) ?["`]"#);
    let line = |keyword: String, names: &str| {
        Some(Line { keyword: Some(keyword), values: values(names)?, sentence: Some(number) })
    };
    let text = &sentence.text;
    let leading = leading.captures(text).and_then(|it| line(groups(&it, &[1, 2]), &it[3]));
    let quoted = quoted.captures_iter(text).filter_map(|it| line(it[1].into(), &it[2]));
    leading.into_iter().chain(quoted).unique_by(|line| line.keyword.clone()).collect()
}

/// The values of `in the form "c l r"`.
pub fn quoted_form(sentence: &Sentence) -> Option<Vec<Value>> {
    let found = pattern!(r"\b(?:form|format|as|like) (?:: )?(Q\d+)").captures(&sentence.shape)?;
    let Expr::Quoted(names) = sentence.term(&found[1])? else { return None };
    values(&names).filter(|values| values.len() > 1)
}

/// Fails unless the text is only names.
fn values(names: &str) -> Option<Vec<Value>> {
    let value = |kind| if let Kind::Name(name) = kind { Some(Value::named(&name)) } else { None };
    let words = names.split([' ', '`']).flat_map(|name| tokens(name, &|_| true));
    let is_english = pattern!(r"\b(?:the|and|or|if|in|is|for|to|means)\b").is_match(names);
    words.map(|token| value(token.kind)).collect::<Option<_>>().filter(|_| !is_english)
}

/// "If t = 1, then two integers l and r follow."
pub fn after_condition(sentence: &Sentence, number: usize, known: &[Name]) -> Option<Line> {
    let condition = pattern!(
        r"^ (?:and )?if (?:(R\d+)|[a-z ]*(?:type|V\d+) (?:is |= )?(N\d+))[^,]*,",
        r"(.*\b(?:follow|contain)\w*.*)",
    );
    let found = condition.captures(&sentence.shape)?;
    let equated = sentence.chain(group(&found, 1)).filter(|chain| chain.signs == [Op::Equal]);
    let keyword =
        equated.map(|chain| chain.groups[1][0].clone()).or(sentence.term(group(&found, 2)))?;
    let values = Reader { sentence, known, starts_line: true }.read(&found[3]).values;
    let are_named = !values.is_empty() && values.iter().all(|value| !value.name.base.is_empty());
    let keyword = Some(keyword.constant()?.to_string());
    are_named.then_some(Line { keyword, values, sentence: Some(number) })
}

/// The first form for each keyword.
pub fn in_statement(sentences: &[Sentence]) -> Vec<Line> {
    let forms = sentences.iter().enumerate().flat_map(|(number, it)| in_sentence(it, number));
    forms.unique_by(|line| line.keyword.clone()).collect()
}
