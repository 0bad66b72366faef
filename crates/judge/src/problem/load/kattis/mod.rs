//! A package in the Kattis format, legacy or 2025-09, as the ICPC, DOMjudge and BAPCtools use it.

mod data;
mod entries;
mod generators;
mod groups;
mod metadata;
mod submissions;
mod yaml;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use verifier::comparison::Comparison;

use self::data::DataFolder;
use self::entries::{entries, program, programs};
use self::metadata::Metadata;
use super::contents::Contents;
use crate::problem::cases::{Place, name_of};
use crate::problem::listing::{Listed, Listing};
use crate::problem::rules::{Claim, InputValidator, Rules, ValidatorTest};
use crate::problem::{Checking, SETTINGS_FILE, case_names};
use crate::program::{Declared, ProgramName, SourceRules};
use crate::role::Role;
use crate::settings::Layer;

pub(super) const FILE: &str = metadata::FILE;
const VALID_STATUS: i32 = 42;

pub(super) fn is_package(root: &Path) -> bool {
    let has = |name: &str| root.join(name).exists();
    // Other tools have a problem.yaml too, and old packages may lack one.
    let keeps_cases_elsewhere = !has(data::FOLDER) && case_names::FOLDERS.into_iter().any(has);
    (has(metadata::FILE) || has(metadata::DOMJUDGE_FILE)) && !keeps_cases_elsewhere
        || has("data/secret") && has("submissions/accepted") && !has(SETTINGS_FILE)
}

pub(super) fn load(root: &Path) -> Result<Contents> {
    let mut rules = Rules::default();
    rules.notes.extend(entries::note_on_ignored(root));
    let mut sources =
        SourceRules { root: root.into(), has_plain_names: true, ..SourceRules::default() };
    let metadata = Metadata::read(&sources, &mut rules)?;
    let settings = metadata.limits(&mut sources, &mut rules)?;
    sources.constants = metadata.constants()?;
    sources.include = Some(root.join("include")).filter(|folder| folder.is_dir());
    sources.has_default_include = !metadata.is_legacy;

    let data = DataFolder::read(&sources)?;
    let flags = metadata.yaml.get("validator_flags").words()?;
    let inputs = data.cases();
    let listed = inputs.iter().map(|(input, folder)| data::listed(&sources, input, folder, &flags));
    let listed: Vec<Listed> = listed.try_collect()?;
    // Groups usually go from the narrowest constraints to the widest.
    let widest = inputs.last().map_or(&data, |(_, folder)| folder);
    rules.usual_setup = Some(Arc::new(data::setup(&widest.settings, &flags)?));
    rules.unsupported.extend(unsupported(&sources, &data)?);
    if !metadata.is_legacy {
        rules.validator_tests = validator_tests(&sources, &data, &flags)?;
    }
    if metadata.is_scoring {
        rules.scoring = Some(groups::of(&data, &metadata)?);
    }
    for folder in ["input_validators", "input_format_validators"] {
        let programs = programs(root, Path::new(folder))?.into_iter();
        let validators =
            programs.map(|program| InputValidator { program, valid_status: VALID_STATUS });
        rules.input_validators.extend(validators);
    }

    let mut validators = output_validators(root, &metadata, &mut rules)?;
    for helper in rules.input_validators.iter().map(|it| &it.program).chain(&validators) {
        sources.declared.insert(root.join(&helper.text), Declared::default());
    }
    let mut programs = BTreeMap::new();
    let checking = if validators.is_empty() {
        rules.unsupported.extend(listed.iter().find_map(|case| {
            let why = Comparison::of_kattis_flags(&case.setup.checker_arguments).err()?;
            Some(format!("{why} (for {})", name_of(&case.input)))
        }));
        Checking::KattisDefault
    } else if metadata.is_interactive {
        programs.insert(Role::Interactor, validators.remove(0));
        Checking::KattisInteractor
    } else {
        Checking::Kattis(validators)
    };
    let submissions = submissions::read(&mut sources, &metadata)?;
    rules.sources = Some(sources.into());
    Ok(Contents {
        stated: Some(Layer::new(settings, metadata::FILE, Some(root.into()))),
        programs,
        checking: Some(checking),
        rules,
        submissions,
        ..Contents::new(Place::Listed(Arc::new(Listing::new(root, listed, None))))
    })
}

fn output_validators(
    root: &Path,
    metadata: &Metadata,
    rules: &mut Rules,
) -> Result<Vec<ProgramName>> {
    let mut validators = programs(root, Path::new("output_validators"))?;
    let single = Path::new("output_validator");
    match &entries(root, single)?[..] {
        [] => {}
        [nested] if root.join(nested).is_dir() => validators = vec![program(root, nested)],
        _ => validators = vec![program(root, single)],
    }
    if metadata.is_legacy && !metadata.is_custom && !validators.is_empty() {
        let why = "its output validator is not used, as problem.yaml lacks `validation: custom`";
        rules.notes.push(why.into());
        validators.clear();
    }
    if metadata.is_custom && validators.is_empty() {
        rules.unsupported.push("it needs an output validator, and has none".into());
    }
    if (metadata.is_interactive || metadata.is_multi_pass) && validators.len() > 1 {
        let why = "it is interactive or multi-pass, and has several output validators";
        rules.unsupported.push(why.into());
    }
    Ok(validators)
}

fn validator_tests(
    sources: &SourceRules,
    data: &DataFolder,
    flags: &[String],
) -> Result<Vec<ValidatorTest>> {
    let mut tests = Vec::new();
    for claim in Claim::ALL {
        // Drafts of the format name these folders in the plural.
        for name in [claim.name().to_owned(), format!("{}s", claim.name())] {
            for (input, folder) in data.read_other(sources, &name)?.cases() {
                let Listed { input, setup, .. } = data::listed(sources, input, folder, flags)?;
                tests.push(ValidatorTest { input: program(&sources.root, &input), setup, claim });
            }
        }
    }
    Ok(tests)
}

fn unsupported(sources: &SourceRules, data: &DataFolder) -> Result<Vec<String>> {
    let root = &sources.root;
    let obstacles = [
        (
            !entries(root, Path::new("static_validator"))?.is_empty()
                || data.mentions("static_validation_score"),
            "a static validator is not supported",
        ),
        (has_custom_grader(data)?, "a custom grader (`grading: custom`) is not supported"),
        (
            generators::has_cases_to_make(sources, data),
            "some secret cases are still to be made from generators/generators.yaml: run `bt generate`",
        ),
    ];
    Ok(obstacles.into_iter().filter(|(applies, _)| *applies).map(|(_, why)| why.into()).collect())
}

fn has_custom_grader(folder: &DataFolder) -> Result<bool> {
    let mut is_custom = folder.settings[0].get("grading").text()?.as_deref() == Some("custom");
    for inner in folder.folders() {
        is_custom |= has_custom_grader(inner)?;
    }
    Ok(is_custom)
}
