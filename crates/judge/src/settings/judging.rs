//! Turns the keys about limits, inputs and answers into what the jury works with.

use anyhow::{Context, Result, anyhow, bail};
use verifier::Verifier;
use verifier::comparison::{Comparison, Layout, Tolerance};
use verifier::notation::Description;
use verifier::text::{quote, suggestion};

use super::keys::{Compare, Settings};
use super::layers::Layers;
use crate::process::Limits;
use crate::units;

const USUAL_TOLERANCE: f64 = 1e-6;

impl Layers {
    pub fn limits(&self) -> Result<Limits> {
        let time =
            self.number("time-limit", |keys| keys.time_limit.as_ref(), units::from_seconds)?;
        let memory_kb =
            self.number("memory-limit", |keys| keys.memory_limit.as_ref(), units::from_megabytes)?;
        let limits = time.zip(memory_kb).map(|(time, memory_kb)| Limits { time, memory_kb });
        limits.context("the defaults set no limits")
    }

    pub fn description(&self) -> Result<Option<Description>> {
        let parsed = self.find(|keys| keys.input.as_ref()).map(|(input, layer)| {
            Description::parse(input.get_ref(), layer.first_line_of(input))
                .map_err(|error| anyhow!("{}, {error}", layer.origin))
        });
        parsed.transpose()
    }

    pub fn verifier(&self) -> Result<Option<&'static dyn Verifier>> {
        let Some((name, layer)) = self.find(|keys| keys.verifier.as_ref()) else { return Ok(None) };
        let place = layer.place(name);
        if layer.settings.compare.is_some() || any_tolerance(&layer.settings).is_some() {
            bail!(
                "{place}: a verifier reads output as its judge does; remove `compare` and `tolerance`"
            );
        }
        let found = verifier::find(name.get_ref()).with_context(|| {
            let known = verifier::all().iter().map(|known| known.name());
            let hint = suggestion(name.get_ref(), "verifiers", known);
            format!("{place}: unknown verifier {}; {hint}", quote(name.get_ref()))
        });
        found.map(Some)
    }

    pub fn comparison(&self) -> Result<Comparison> {
        let compare = self.get(|keys| keys.compare).unwrap_or(Compare::Tokens);
        let layout = match compare {
            Compare::Lines => Layout::Lines,
            Compare::Exact => Layout::Exact,
            Compare::Tokens | Compare::IgnoreCase | Compare::Float => Layout::Tokens,
        };
        if let (Layout::Exact, Some((tolerance, layer))) = (layout, self.find(any_tolerance)) {
            bail!("{}: an exact comparison can have no tolerance", layer.place(tolerance));
        }
        let usual = (compare == Compare::Float).then(|| Tolerance::either(USUAL_TOLERANCE));
        let tolerance = self.tolerance()?.or(usual);
        Ok(Comparison { layout, ignore_case: compare == Compare::IgnoreCase, tolerance })
    }

    /// `tolerance` stands for whichever of the other two is not set.
    fn tolerance(&self) -> Result<Option<Tolerance>> {
        let checked = |error: f64| match (0.0..=1.0).contains(&error) {
            true => Ok(error),
            false => Err("expected a number from 0 to 1, such as 1e-6".to_owned()),
        };
        let either = self.number("tolerance", |keys| keys.tolerance.as_ref(), checked)?;
        let absolute =
            self.number("absolute-tolerance", |keys| keys.absolute_tolerance.as_ref(), checked)?;
        let relative =
            self.number("relative-tolerance", |keys| keys.relative_tolerance.as_ref(), checked)?;
        Ok(either.or(absolute).or(relative).map(|_| Tolerance {
            absolute: absolute.or(either).unwrap_or(0.0),
            relative: relative.or(either).unwrap_or(0.0),
        }))
    }
}

fn any_tolerance(keys: &Settings) -> Option<&toml::Spanned<f64>> {
    [&keys.tolerance, &keys.absolute_tolerance, &keys.relative_tolerance]
        .into_iter()
        .flatten()
        .next()
}
