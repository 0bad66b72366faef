use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use assert_cmd::assert::{Assert, OutputAssertExt};
use itertools::Itertools;
use serde_json::Value;
use tempfile::TempDir;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// `cargo test` builds only the binaries of packages with tests of their own, so ask for the rest.
pub fn binary(name: &str) -> &'static str {
    static BINARIES: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let arguments = [
            "build",
            "--workspace",
            "--bins",
            "--tests",
            "--message-format=json-render-diagnostics",
        ];
        let built =
            Command::new(env!("CARGO")).args(arguments).current_dir(root()).output().unwrap();
        let programs = json_lines(&built.assert().success())
            .into_iter()
            .filter(|line| line["profile"]["test"] == false);
        programs
            .filter_map(|line| {
                Some((line["target"]["name"].as_str()?.into(), line["executable"].as_str()?.into()))
            })
            .collect()
    });
    BINARIES.get(name).unwrap_or_else(|| panic!("no binary is named {name}"))
}

/// Every entry of a folder of the checkout, in order.
pub fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let listing = fs::read_dir(root().join(folder)).into_iter().flatten();
    listing.map(|entry| entry.unwrap().path()).sorted().collect()
}

pub fn problem_crates() -> Vec<PathBuf> {
    entries("crates/problems").into_iter().filter(|folder| folder.is_dir()).collect()
}

pub fn name(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

pub fn in_checkout(path: &str) -> String {
    root().join(path).to_str().unwrap().into()
}

/// Whether the tools are installed. If not, says so past the test runner's capture.
pub fn has(tools: &[&str]) -> bool {
    let missing = tools.iter().filter(|tool| which::which(tool).is_err()).join(", ");
    if !missing.is_empty() {
        assert!(std::env::var_os("JUDGE_TESTS_NO_SKIP").is_none(), "{missing} must be installed");
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        let _ = writeln!(std::io::stderr(), "skipped {test}: it needs {missing}");
    }
    missing.is_empty()
}

pub fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

pub fn json_lines(run: &Assert) -> Vec<Value> {
    stdout(run).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn last_json(run: &Assert) -> Value {
    json_lines(run).pop().unwrap_or_else(|| panic!("no JSON in {:?}", run.get_output()))
}

#[track_caller]
pub fn assert_says(line: &Value, verdict: &str, words: &str) {
    let message = line["message"].as_str().unwrap_or_default();
    assert!(
        line["verdict"] == verdict && message.contains(words),
        "wanted {verdict} and {words:?}: {line}"
    );
}

/// Waits for something that another process does. The deadline only keeps a failure from hanging.
#[track_caller]
pub fn wait_until(is_so: impl Fn() -> bool) {
    let happened = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        is_so()
    });
    assert!(happened, "it never happened");
}

/// Whether the process whose id is in the file `pid` is still there.
pub fn is_alive(folder: &Folder) -> bool {
    let id: u32 = folder.read("pid").trim().parse().unwrap();
    Command::new("sh").args(["-c", &format!("kill -0 {id}")]).output().unwrap().status.success()
}

/// A `judge` that runs while the test goes on. It does not outlive the test.
pub struct Running(pub Child);

impl Running {
    /// Presses Ctrl-C, and returns the exit status.
    pub fn interrupt(&mut self) -> Option<i32> {
        self.signal("INT")
    }

    pub fn signal(&mut self, name: &str) -> Option<i32> {
        let kill = format!("kill -{name} {}", self.0.id());
        Command::new("sh").args(["-c", &kill]).assert().success();
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A user's folder, outside the checkout, with a temporary folder of its own.
pub struct Folder {
    home: TempDir,
    temporary: TempDir,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self { home: TempDir::new().unwrap(), temporary: TempDir::new().unwrap() };
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// With one case, whose input is a blank line and whose answer is 1.
    pub fn answering_1(files: &[(&str, &str)]) -> Self {
        Self::with(&[files, &[("cases/1.in", "\n"), ("cases/1.out", "1\n")]].concat())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn leftovers(&self) -> Vec<PathBuf> {
        entries(self.temporary.path())
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut judge = Command::new(binary("judge"));
        judge.args(arguments).current_dir(self.home.path()).env("TMPDIR", self.temporary.path());
        judge.env("JUDGE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        judge.env("XDG_CONFIG_HOME", root().join("judge-tests/tests/configuration"));
        judge.env_remove("JUDGE_WORKSPACE").env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        judge
    }

    pub fn judge(&self, arguments: &[&str]) -> Assert {
        self.command(arguments).assert()
    }

    /// The last line of a run with `--json`.
    pub fn verdict(&self, arguments: &[&str]) -> Value {
        last_json(&self.judge(&[arguments, &["--json"]].concat()))
    }

    /// Runs a shell line in which `judge` is the command under test.
    pub fn shell(&self, line: &str) -> Assert {
        let judge = self.command(&[]);
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!("judge() {{ \"$0\" \"$@\"; }}; {line}"), binary("judge")]);
        shell.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell.current_dir(self.home.path()).assert()
    }

    /// Both of its streams go to the file `log`.
    pub fn start(&self, arguments: &[&str]) -> Running {
        let log = fs::File::create(self.path("log")).unwrap();
        Running(
            self.command(arguments)
                .stdin(Stdio::null())
                .stdout(log.try_clone().unwrap())
                .stderr(log)
                .spawn()
                .unwrap(),
        )
    }
}
