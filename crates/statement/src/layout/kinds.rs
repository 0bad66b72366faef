//! Finds the kinds of query that prose lists: `1 l r x` — add x to a range.

use itertools::Itertools;

use super::model::{Line, Value};
use crate::math::{Kind, tokens};
use crate::pattern::{group, pattern};
use crate::sentence::Sentence;

/// The forms that a sentence starts with or quotes. `number` is the sentence's own.
pub fn in_sentence(sentence: &Sentence, number: usize) -> Vec<Line> {
    let leading = pattern!(
        r#"^(?:(?:Type|Query|Operation) \d[.:] *)?(?:["`]+([^\s"`]+)|(\d|[-+?!*=]))["`]*"#,
        r#"((?: +`?[A-Za-z]{1,5}(?:_\w|_\{[^}]*\}|\d)?`?)*?) *["`]* *(?:[(—:,.;]|- |$)"#,
    );
    let quoted = pattern!(r#"["`] ?(\d|[-+?!*=]|[A-Za-z]+)`?((?: +[A-Za-z]{1,3}(?:_\w|\d)?)+) ?["`]"#);
    let line = |keyword: String, names: &str| {
        let value = |kind| if let Kind::Name(name) = kind { Some(Value::named(&name)) } else { None };
        let values = names.split([' ', '`']).flat_map(|name| tokens(name, &|_| true));
        let values = values.map(|token| value(token.kind)).collect::<Option<Vec<_>>>()?;
        let is_english = pattern!(r"\b(?:the|and|or|if|is|for|to|means)\b").is_match(names);
        (!is_english).then_some(Line { keyword: Some(keyword), values, sentence: Some(number) })
    };
    let text = &sentence.text;
    let leading = leading.captures(text).and_then(|it| line([group(&it, 1), group(&it, 2)].concat(), &it[3]));
    let quoted = quoted.captures_iter(text).filter_map(|it| line(it[1].into(), &it[2]));
    leading.into_iter().chain(quoted).collect()
}

/// The first form for each keyword.
pub fn in_statement(sentences: &[Sentence]) -> Vec<Line> {
    let forms = sentences.iter().enumerate().flat_map(|(number, it)| in_sentence(it, number));
    forms.unique_by(|line| line.keyword.clone()).collect()
}
