//! Says what a set of cases lacks, and which files it has passed over, so that nothing is skipped
//! in silence.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::archive::{self, is_archive};
use super::case_names::{answer_paths, is_half_a_case, is_program, may_be_input};
use super::cases::Cases;
use super::loose_cases::Scope;
use crate::files::shown;

/// A note names no more files.
const MOST_NAMED: usize = 8;

impl Cases {
    /// Says which file a case without an answer lacks.
    pub fn why_unanswered(&self, index: usize) -> Option<String> {
        let Some(input) = self.on_disk(index) else {
            return self
                .kept
                .as_ref()
                .map(|kept| format!("it has no answer in {}", shown(&kept.file)));
        };
        let [name, answer] = [&input, &input.with_extension("out")].map(|it| self.shown(it));
        self.false_answer(&input).or(Some(format!("{name} has no answer in {answer}")))
    }

    /// Names what looks like a case, or half of one, and is not run.
    pub fn note_on_passed_over(&self) -> Option<String> {
        let all = Some(self.passed_over()).filter(|all| !all.is_empty())?;
        let mut names = all.iter().take(MOST_NAMED).map(|path| self.shown(path)).join(", ");
        if all.len() > MOST_NAMED {
            names += &format!(" and {} more", all.len() - MOST_NAMED);
        }
        let many = all.iter().find(|path| path.is_dir() || is_archive(path));
        let advice = many
            .map(|many| format!("`judge test --cases {}` runs what it holds", self.shown(many)))
            .or_else(|| {
                all.iter().filter(|it| may_be_input(it)).find_map(|it| self.false_answer(it))
            })
            .unwrap_or_else(|| {
                format!("a case is a pair such as {0}.in and {0}.out", self.example())
            });
        Some(format!("not run: {names}; {advice}"))
    }

    fn passed_over(&self) -> Vec<PathBuf> {
        let inputs = (0..self.count()).filter_map(|index| self.on_disk(index)).collect_vec();
        // What a folder of cases holds is named file by file.
        let searched = self.others.iter().filter_map(|file| file.parent());
        let used = inputs.iter().map(PathBuf::as_path).chain(searched);
        let used: HashSet<&Path> = used.flat_map(Path::ancestors).collect();
        let names: HashSet<_> = inputs.iter().map(|input| input.file_name()).collect();
        // A zip file that has been unpacked is no news.
        let holds_more = |zip: &Path| {
            let mut inner = archive::names_in(zip).into_iter();
            inner.any(|name| may_be_input(&name) && !names.contains(&name.file_name()))
        };
        let others = self.others.iter().filter(|it| is_half_a_case(it) || is_archive(it)).cloned();
        let loose = self.loose.iter().flat_map(|it| it.lookalikes(|path| used.contains(path)));
        let found = others.chain(loose);
        let found = found.filter(|it| !used.contains(&**it) && (!is_archive(it) || holds_more(it)));
        found.sorted().dedup().collect()
    }

    /// Explains a file that is named like the answer to an input, and is not taken for it.
    fn false_answer(&self, input: &Path) -> Option<String> {
        let file =
            answer_paths(input).find(|file| file.is_file() && self.answer_file(input).is_none())?;
        let what =
            if is_program(&file) { "a compiled program" } else { "the solution's own output" };
        let place = self.shown(&input.with_extension("ans"));
        Some(format!("{} is {what}, so the answer belongs in {place}", self.shown(&file)))
    }

    /// The name of a case that would be found, without its extension.
    fn example(&self) -> String {
        let Some(loose) = &self.loose else { return "1".into() };
        match (loose.scope, &loose.source) {
            (Scope::Mention, Some(source)) => shown(&source.with_extension("")) + "1",
            (Scope::Run, _) => shown(&loose.folder.join("1")),
            _ => "1".into(),
        }
    }

    fn shown(&self, file: &Path) -> String {
        shown(&self.lasting(file))
    }
}
