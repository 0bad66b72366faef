//! Turns the rows of `languages`, and the commands of `compile`, into languages that can be built.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use inputs::text::{quote, suggestion};
use itertools::Itertools;
use runner::units;
use toml::Spanned;

use super::keys::{LanguageSettings, Settings};
use super::layer::Layer;
use super::layers::Layers;
use super::tools;
use crate::program::{CommandTemplate, Language, Languages, runtime_names};

/// Several times what `testlib.h` takes with sanitizers on a slow machine.
const USUAL_BUILD_TIME: Duration = Duration::from_secs(30);

impl Layers {
    pub fn languages(&self) -> Result<Languages> {
        let names = self.0.iter().flat_map(|layer| {
            layer.settings.languages.keys().map(move |name| (name, layer.place(name)))
        });
        let rows = names.unique_by(|(name, _)| name.get_ref());
        let languages: Vec<Language> =
            rows.map(|(name, place)| Row { layers: self, name }.language(&place)).try_collect()?;
        for layer in &self.0 {
            ensure_known(layer, &languages)?;
        }
        Ok(Languages(languages.into()))
    }

    /// The language with this name, or else that of new solutions.
    pub fn language_or_usual(&self, flag: Option<&str>) -> Result<Language> {
        let languages = self.languages()?.0;
        let name = flag.or(self.get(|keys| Some(keys.language.as_ref()?.get_ref().as_str())));
        find_language(&languages, name.context("the defaults name no language")?).cloned()
    }
}

fn find_language<'a>(languages: &'a [Language], name: &str) -> Result<&'a Language> {
    languages.iter().find(|language| language.is_called(name)).with_context(|| {
        let known = languages.iter().map(|language| language.name.as_str());
        format!("unknown language {}; {}", quote(name), suggestion(name, "languages", known))
    })
}

fn ensure_known(layer: &Layer, languages: &[Language]) -> Result<()> {
    let Settings { compile, flags, language, .. } = &layer.settings;
    let names = compile.keys().map(|name| ("compile", name));
    let names = names.chain(flags.keys().map(|name| ("flags", name)));
    for (key, name) in names.chain(language.iter().map(|name| ("language", name))) {
        find_language(languages, name.get_ref())
            .with_context(|| format!("{}: {key}", layer.place(name)))?;
    }
    Ok(())
}

/// One language's keys, through all the layers.
struct Row<'a> {
    layers: &'a Layers,
    name: &'a Spanned<String>,
}

impl<'a> Row<'a> {
    fn language(&self, place: &str) -> Result<Language> {
        let build_time = self.layers.number(
            "build-time-limit",
            |keys| self.of(keys)?.build_time_limit.as_ref(),
            units::from_seconds,
        )?;
        let mut language = Language {
            name: self.name.get_ref().clone(),
            title: self.get(|row| &row.title).unwrap_or_else(|| self.name.get_ref().clone()),
            aliases: self.get(|row| &row.aliases).unwrap_or_default(),
            extensions: self.get(|row| &row.extensions).unwrap_or_default(),
            family: self.get(|row| &row.family).unwrap_or_default(),
            runtime: self.runtime()?,
            tool: Vec::new(),
            tool_folder: None,
            version: self.words(|row| &row.version)?,
            locate: self.words(|row| &row.locate)?,
            standards: self.get(|row| &row.standards).unwrap_or_default(),
            usual_standards: Vec::new(),
            helper_flags: self.helper_flags(),
            optional_flags: self.words(|row| &row.optional_flags)?,
            standard_probe: self.words(|row| &row.standard_probe)?,
            judge_flags: self.words(|row| &row.judge_flags)?,
            checked_flags: self.words(|row| &row.checked_flags)?,
            // Without any of its own, a language is inspected with its `checked-flags`.
            inspection_flags: self
                .templates(|row| &row.inspection_flags)?
                .unwrap_or_else(|| vec![CommandTemplate::new(vec!["{checked-flags}".into()])]),
            debug_flags: self.words(|row| &row.debug_flags)?,
            debuggers: self.templates(|row| &row.debuggers)?.unwrap_or_default(),
            fill_flags: CommandTemplate::new(self.words(|row| &row.fill_flags)?),
            build: CommandTemplate::new(self.words(|row| &row.build)?),
            build_time_limit: build_time.unwrap_or(USUAL_BUILD_TIME),
            run_flags: CommandTemplate::new(self.words(|row| &row.run_flags)?),
            run: CommandTemplate::new(self.words(|row| &row.run)?),
            helper_run: CommandTemplate::new(self.words(|row| &row.helper_run)?),
            run_arguments: self.words(|row| &row.run_arguments)?,
            variables: self.get(|row| &row.environment).unwrap_or_default(),
            stack_limit_kb: self
                .get(|row| &row.stack_limit)
                .map_or(u64::MAX, |megabytes| u64::from(megabytes.get()) * 1024),
            extra_memory_kb: u64::from(self.get(|row| &row.extra_memory).unwrap_or(0)) * 1024,
            hints: self.get(|row| &row.hints).unwrap_or_default(),
            precompiled: self.get(|row| &row.precompiled).filter(|header| !header.is_empty()),
            library: self.layers.library()?,
            library_variables: self.get(|row| &row.library_variables).unwrap_or_default(),
            is_isolated: false,
            provides: self.get(|row| &row.provides).unwrap_or_default(),
            crates: self.get(|row| &row.crates).unwrap_or_default(),
        };
        self.set_tool(&mut language)?;
        self.layers.add_flags(&mut language)?;
        ensure!(
            !language.extensions.is_empty() && !language.run.is_empty(),
            "{place}: the language {} is new, so it needs `extensions` and `run`",
            quote(&language.name)
        );
        ensure!(
            !language.tool.is_empty()
                || !(language.build.uses("tool") || language.run.uses("tool")),
            "{place}: {{tool}} stands for `compile.{}`, which is not set",
            language.name
        );
        Ok(language)
    }

    fn templates(
        &self,
        key: fn(&LanguageSettings) -> &Option<Vec<Spanned<String>>>,
    ) -> Result<Option<Vec<CommandTemplate>>> {
        let found = self.layers.find(|keys| key(self.of(keys)?).as_ref());
        found
            .map(|(all, layer)| {
                all.iter().map(|it| split(it, layer).map(CommandTemplate::new)).collect()
            })
            .transpose()
    }

    fn runtime(&self) -> Result<Option<String>> {
        let named = self.layers.find(|keys| self.of(keys)?.runtime.as_ref());
        let Some((key, layer)) = named else { return Ok(None) };
        let name = key.get_ref();
        ensure!(
            runtime_names().any(|known| known == name),
            "{}: unknown runtime {}; {}",
            layer.place(key),
            quote(name),
            suggestion(name, "runtimes", runtime_names())
        );
        Ok(Some(name.clone()))
    }

    /// The default `judge-flags` that a profile has left out. A user's own choice holds for all.
    fn helper_flags(&self) -> Vec<String> {
        let words = |keys| tools::split(self.of(keys)?.judge_flags.as_ref()?.get_ref());
        let mut usual = words(self.layers.defaults()).unwrap_or_default();
        if let Some((decided, layer)) = self.layers.find(words) {
            usual.retain(|flag| layer.folder.is_none() && !decided.contains(flag));
        }
        usual
    }

    fn set_tool(&self, language: &mut Language) -> Result<()> {
        let tool = self
            .layers
            .find(|keys| keys.compile.iter().rfind(|(name, _)| language.is_called(name.get_ref())));
        let Some(((name, command), layer)) = tool else { return Ok(()) };
        let words = tools::split(command).filter(|words| !words.is_empty());
        language.tool = words.with_context(|| {
            format!("{}: {command:?} is no compiler command", layer.place(name))
        })?;
        language.tool_folder = layer.folder.clone();

        // The default standard, such as `-std=gnu++20`, is added only to the default compiler: a
        // user's own command is taken as written. A standard that a higher layer sets is always added.
        let usual = self.of(self.layers.defaults()).and_then(|row| row.standards.clone());
        if layer.folder.is_none() {
            language.usual_standards = usual.unwrap_or_default();
        } else if self.layers.0[1..]
            .iter()
            .all(|layer| self.of(&layer.settings).is_none_or(|row| row.standards.is_none()))
        {
            language.standards.clear();
        }
        Ok(())
    }

    fn of(&self, keys: &'a Settings) -> Option<&'a LanguageSettings> {
        keys.languages.get(self.name)
    }

    fn get<T: Clone + 'a>(&self, key: fn(&LanguageSettings) -> &Option<T>) -> Option<T> {
        self.layers.get(|keys| key(self.of(keys)?).clone())
    }

    /// A command or some flags, split as a shell would.
    fn words(&self, key: fn(&LanguageSettings) -> &Option<Spanned<String>>) -> Result<Vec<String>> {
        let found = self.layers.find(|keys| key(self.of(keys)?).as_ref());
        found.map_or(Ok(Vec::new()), |(line, layer)| split(line, layer))
    }
}

fn split(line: &Spanned<String>, layer: &Layer) -> Result<Vec<String>> {
    tools::split(line.get_ref())
        .with_context(|| format!("{}: a quote is never closed", layer.place(line)))
}
