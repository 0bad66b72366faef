//! Hands an input's values to a helper that is one function of a case.

use std::path::PathBuf;

use inputs::notation::Description;
use inputs::notation::named::{NamedCases, Value};
use runner::Runner;
use serde_json::json;

use crate::outcome::Halt;
use crate::program::Executable;

/// The argument that follows testlib's three: a JSON file. A whole program gets none.
pub fn argument(
    helper: &Executable,
    description: Option<&Description>,
    runner: &mut Runner,
    input: &str,
) -> Result<Option<PathBuf>, Halt> {
    if !helper.is_function {
        return Ok(None);
    }
    let named = description.map(|description| description.cases(input)).transpose();
    let named = named.map_err(|violation| Halt::illegal("the input is illegal", violation))?;
    let NamedCases { names, cases, is_counted, closing } = named.unwrap_or_default();
    let mut file = json!({ "names": names, "is_counted": is_counted, "closing": closing });
    file["cases"] = cases.into_iter().map(Value::List).map(to_json).collect();
    Ok(Some(runner.write_scratch_file("values", file.to_string().as_bytes())?))
}

fn to_json(value: Value) -> serde_json::Value {
    match value {
        // The notation's integers all fit in 64 bits, with a sign or without.
        Value::Integer(number) => serde_json::Number::from_i128(number).into(),
        Value::Decimal(number) => number.into(),
        Value::Text(text) => text.into(),
        Value::List(values) => values.into_iter().map(to_json).collect(),
        Value::Missing => serde_json::Value::Null,
    }
}
