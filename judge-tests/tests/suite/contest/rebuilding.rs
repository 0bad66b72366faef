//! The compiled header, and the size of the cache. A small header stands in for `bits/stdc++.h`.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::*;

/// With `-H`, the compiler marks a compiled header that it takes with `!`.
const SETTINGS: &str = "languages.cpp.precompiled = 'all.h'\nlibrary = 'near'\nflags.cpp = '-H'";
const HEADER: &str = "#ifndef ALL_H\n#define ALL_H\n#include <stdio.h>\n#include <n.h>\n#endif";
const NUMBER: &str = "#ifndef N\n#define N 1\n#endif\ninline int n() { return N; }";

fn run(folder: &Folder, opening: &str) -> Assert {
    folder.write("main.cpp", format!("{opening}\nint main() {{ printf(\"%d\", n()); }}"));
    folder
        .command(&["run"])
        .env("CPLUS_INCLUDE_PATH", folder.path("far"))
        .env("JUDGE_CACHE", folder.path("cache"))
        .assert()
}

fn compiled_header(folder: &Folder) -> Option<PathBuf> {
    let files = entries(folder.path("cache")).into_iter().map(|entry| entry.join("all.h.gch"));
    files.into_iter().find(|file| file.exists())
}

/// Waits until the header is there, and its job has let go of its lock.
fn wait_for_header(folder: &Folder) {
    wait_until(|| compiled_header(folder).is_some());
    File::open(folder.path("cache/.precompiling")).unwrap().lock().unwrap();
}

fn with_compiled_header() -> Folder {
    let files = [("judge.toml", SETTINGS), ("far/all.h", HEADER), ("far/n.h", NUMBER)];
    let folder =
        Folder::with(&[&files[..], &[("near/own.h", "#pragma once\n#include <all.h>")]].concat());
    run(&folder, "#include <all.h> // first").success().stderr(contains(".gch").not());
    wait_for_header(&folder);
    folder
}

#[test]
fn the_header_is_taken_only_where_it_changes_nothing() {
    if has(&["g++"]) {
        let folder = with_compiled_header();
        let is_taken = || predicate::str::is_match(r"! .*all\.h\.gch").unwrap();
        for opening in ["#include <all.h>", "#include \"own.h\"", "#define OTHER\n#include <all.h>"]
        {
            run(&folder, opening).success().stdout("1").stderr(is_taken());
        }
        run(&folder, "#define N 2\n#include <all.h>").success().stdout("2");
        for opening in [
            "#define inline )\n#include <all.h>",
            "#pragma GCC poison N\n#include <all.h>",
            "#if 0\n#include <all.h>\n#endif",
        ] {
            run(&folder, opening).code(1).stderr(contains("does not compile"));
        }
    }
}

#[test]
fn a_header_that_is_stale_hidden_or_damaged_is_made_again() {
    if has(&["g++"]) {
        let folder = with_compiled_header();
        for (file, number) in [("far/n.h", "2"), ("near/n.h", "3")] {
            folder.write(file, NUMBER.replace('1', number));
            run(&folder, "#include <all.h>").success().stdout(number);
            wait_for_header(&folder);
        }
        fs::write(compiled_header(&folder).unwrap(), "cut short").unwrap();
        run(&folder, "#include <all.h> // again").success().stdout("3");
        wait_for_header(&folder);
    }
}

#[test]
fn what_was_used_longest_ago_leaves_a_full_cache() {
    let row = "[languages.big]\nextensions = ['big']\nrun = 'echo 1'\nbuild = 'dd if=/dev/zero of={build}/main bs=1000000 count=1'";
    let folder = Folder::answering_1(&[("problem.toml", row), ("cache/notes.txt", "my own")]);
    let builds = || {
        let entries = entries(folder.path("cache")).into_iter();
        entries.filter(|entry| entry.join("main").exists()).collect::<Vec<_>>()
    };
    for version in 0..5 {
        folder.write("main.big", version.to_string());
        let mut test = folder.command(&["test"]);
        test.env("JUDGE_CACHE", folder.path("cache")).env("JUDGE_CACHE_MB", "3").assert().success();
        let yesterday = SystemTime::now() - Duration::from_secs(24 * 60 * 60);
        for entry in builds() {
            File::open(entry.join(".seal")).unwrap().set_modified(yesterday).unwrap();
        }
    }
    assert_eq!(builds().len(), 2);
    assert_eq!(folder.read("cache/notes.txt"), "my own");
}

#[test]
fn a_build_that_starts_at_the_instant_of_a_save_is_made_once() {
    if has(&["gcc"]) {
        let logged = "case \"$*\" in *-o*) echo >> builds;; esac; gcc \"$@\"";
        let folder =
            Folder::answering_1(&[("problem.toml", "compile.c = 'sh cc.sh'"), ("cc.sh", logged)]);
        for save in 1..=3 {
            let source = format!("int puts(const char*); int main() {{ puts(\"1\"); }} // {save}");
            folder.write("main.c", source);
            folder.command(&["test"]).env("JUDGE_CACHE", folder.path("cache")).assert().success();
            assert_eq!(folder.read("builds").len(), save);
        }
    }
}
