//! Help, flags, completions, colour, and mistakes on the command line.

use crate::support::*;

#[test]
fn every_command_has_an_example_and_completes() {
    let folder = Folder::with(&[]);
    let help = stdout(&folder.judge(&["--help"]).success());
    let commands = help
        .lines()
        .skip_while(|line| !line.is_empty())
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let (commands, script) = (
        commands.filter(|command| *command != "help").collect_vec(),
        stdout(&folder.judge(&["completions", "bash"])),
    );
    assert!(commands.contains(&"stress"));
    for command in commands {
        folder.judge(&[command, "--help"]).success().stdout(contains("Example:"));
        assert!(script.contains(command));
    }
}

#[test]
fn the_help_fits_on_one_screen_and_starts_with_the_everyday_commands() {
    let help = stdout(&Folder::with(&[]).judge(&["--help"]).success());
    assert!(help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80), "{help}");
    let place = |command| help.find(&format!("\n  {command} ")).unwrap();
    assert!(["test", "run", "stress", "source", "bench"].map(place).is_sorted());
}

#[test]
fn the_help_of_each_command_lists_its_flags() {
    let helpers = "--brute --generator --validator --checker --compile";
    let judging = format!("--solution --time-limit --memory-limit --checked {helpers}");
    for (command, flags) in [
        ("test", format!("--cases --max-size --shard --json --junit --watch --jobs {judging}")),
        ("stress", format!("--seed --runs --time --max-size --keep --json --jobs {judging}")),
        ("check", format!("--answer --json {helpers}")),
        ("gen", format!("--seed --shape --size --pack --shapes {helpers}")),
        ("show", "--case --svg".into()),
        ("bench", format!("--against --cases --runs {judging}")),
        ("new", "--lang".into()),
        ("listen", "--port --lang".into()),
        ("source", "--solution --copy".into()),
        ("list", "--help".into()),
        ("completions", "--help".into()),
    ] {
        let help = stdout(&Folder::with(&[]).judge(&[command, "--help"]).success());
        for flag in flags.split(' ') {
            assert!(help.split_whitespace().any(|word| word == flag), "{command} lacks {flag}");
        }
    }
}

#[test]
fn wrong_usage_has_status_2() {
    for flags in
        [["--shard", "3/2"], ["--jobs", "0"], ["--time-limit", "nan"], ["--memory-limit", "0"]]
    {
        Folder::with(&[])
            .judge(&["test", "kings-tour", "-s", "cat", flags[0], flags[1]])
            .code(2)
            .stderr(contains(flags[0]));
    }
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let folder = Folder::with(&TOUR);
    let command = || folder.command(&["check", "kings-tour", "in", "wrong"]);
    command().assert().stdout(contains('\x1b').not());
    command().env("CLICOLOR_FORCE", "1").assert().stdout(contains('\x1b'));
    command()
        .env("CLICOLOR_FORCE", "1")
        .env("NO_COLOR", "1")
        .assert()
        .stdout(contains('\x1b').not());
}
