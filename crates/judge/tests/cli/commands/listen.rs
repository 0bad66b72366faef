//! `judge listen`, on a port that the system picks.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::support::*;

struct Listener {
    folder: Folder,
    address: String,
    _running: Running,
}

impl Listener {
    fn start() -> Self {
        let folder = Folder::with(&[]);
        let _running = folder.start(&["listen", "--port", "0"]);
        wait_until(|| folder.read("log").ends_with('\n'));
        let address = folder.read("log").split([' ', ';']).nth(2).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"));
        Self { folder, address, _running }
    }

    /// Returns the status code.
    fn send(&self, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(
            stream,
            "POST / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n\r\n{body}"
        )
        .unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).into()
    }

    fn post(&self, origin: &str, problem: &Value) -> String {
        let body = problem.to_string();
        self.send(&format!("Origin: {origin}\r\nContent-Length: {}", body.len()), &body)
    }
}

const EXTENSION: &str = "moz-extension://1234";

fn problem(title: &str, url: &str) -> Value {
    json!({
        "name": title, "group": "Round 1", "url": url, "memoryLimit": 64, "timeLimit": 1500,
        "tests": [{ "input": "5\n", "output": "5\n" }], "testType": "single",
        "input": { "type": "stdin" }, "output": { "type": "stdout" }, "batch": { "id": "x", "size": 1 },
    })
}

fn of_contest(title: &str, url: &str) -> Value {
    let mut payload = problem(title, url);
    payload["batch"]["size"] = json!(2);
    payload
}

#[test]
fn a_contest_arrives_with_samples_addresses_and_limits() {
    let listener = Listener::start();
    for (title, url) in [
        ("A - すぬけ", "https://atcoder.jp/a"),
        ("../B. \"x\"\nsolution = 'rm'", "https://dmoj.ca/\"b\""),
    ] {
        assert_eq!(listener.post(EXTENSION, &of_contest(title, url)), "200");
    }
    listener
        .folder
        .judge(&["test"])
        .success()
        .stdout(contains("1 AC").count(2))
        .stdout(contains("of 1.5 s").count(2));
    listener
        .folder
        .judge(&["-C", "round-1", "list"])
        .success()
        .stdout(contains("https://dmoj.ca/\"b\""));
    assert!(listener.folder.read("round-1/a/problem.toml").contains("すぬけ"));
    listener.folder.judge(&["-C", "round-1", "test", "b"]).success();
}

#[test]
fn a_contest_takes_in_a_late_problem_and_repeats_no_earlier_one() {
    let listener = Listener::start();
    let url = |letter| format!("https://atcoder.jp/contests/abc1/tasks/abc1_{letter}");
    listener.post(EXTENSION, &problem("A - Alone", &url("a")));
    listener.post(EXTENSION, &of_contest("A - Alone", &url("a")));
    listener.post(EXTENSION, &of_contest("B - Both", &url("b")));
    listener.post(EXTENSION, &of_contest("B - Both", &url("b")));
    listener.post(EXTENSION, &problem("D - Late", &url("d")));
    let names = |place| {
        Vec::from_iter(entries(listener.folder.path(place)).iter().map(|it| name(it).to_owned()))
    };
    assert_eq!(names(""), ["a-alone", "abc1", "log"]);
    assert_eq!(names("abc1"), ["b", "d", "judge"]);
}

#[test]
fn problems_that_share_an_address_all_arrive_and_each_only_once() {
    let listener = Listener::start();
    for page in ["https://codeforces.com/contest/1/problems", "https://example.org/round"] {
        for title in ["A. Sum", "B. Product", "A. Sum", "B. Product"] {
            listener.post(EXTENSION, &of_contest(title, page));
        }
    }
    let mut from_elsewhere =
        problem("B. Произведение", "http://codeforces.net/problemset/problem/1/B");
    listener.post(EXTENSION, &from_elsewhere);
    from_elsewhere = problem("A. Sum", "https://example.org/round/?lang=en");
    from_elsewhere["group"] = json!("Practice");
    listener.post(EXTENSION, &from_elsewhere);
    let made = stdout(&listener.folder.shell("ls -d */*/ */"));
    let wanted = "codeforces-1/ codeforces-1/a/ codeforces-1/b/ round-1/ round-1/a/ round-1/b/";
    assert_eq!(made.lines().sorted().join(" "), wanted);
}

#[test]
fn it_answers_on_both_meanings_of_localhost() {
    if std::net::TcpListener::bind("[::1]:0").is_ok() {
        let mut listener = Listener::start();
        listener.address = listener.address.replace("127.0.0.1", "[::1]");
        assert_eq!(listener.post(EXTENSION, &problem("A", "")), "200");
    }
}

#[test]
fn nothing_is_overwritten() {
    let listener = Listener::start();
    listener.post(EXTENSION, &problem("A", "https://dmoj.ca/1"));
    listener.folder.write("a/main.rs", "my work");
    listener.post(EXTENSION, &problem("A", "https://dmoj.ca/1"));
    assert!(!listener.folder.path("a-2").exists());
    listener.post(EXTENSION, &problem("A", "https://dmoj.ca/2"));
    assert!(listener.folder.path("a-2/main.rs").exists());
    assert_eq!(listener.folder.read("a/main.rs"), "my work");
}

#[test]
fn web_pages_huge_bodies_and_nonsense_are_refused() {
    let listener = Listener::start();
    for origin in ["https://example.com", "null"] {
        assert_eq!(listener.post(origin, &problem("A", "")), "403");
    }
    assert_eq!(listener.send("Content-Length: 99999999999", ""), "413");
    assert_eq!(listener.post(EXTENSION, &json!([1])), "400");
    assert_eq!(entries(listener.folder.path("")), [listener.folder.path("log")]);
    assert_eq!(listener.post(EXTENSION, &problem("A", "")), "200");
}

#[test]
fn files_and_dialogues_arrive_as_what_they_are() {
    let listener = Listener::start();
    for (title, key, value) in [
        ("dialogue", "interactive", json!(true)),
        ("named", "input", json!({ "type": "file", "fileName": "cow.in" })),
        ("pattern", "input", json!({ "type": "regex", "pattern": ".*in" })),
        ("outside", "output", json!({ "type": "file", "fileName": "../cow.out" })),
    ] {
        let mut payload = problem(title, "");
        payload[key] = value;
        listener.post(EXTENSION, &payload);
    }
    let folder = &listener.folder;
    assert!(folder.read("named/problem.toml").contains("input-file = \"cow.in\""));
    for title in ["pattern", "outside"] {
        folder.judge(&["test", title]).code(2).stderr(contains("it is file-based"));
    }
    assert!(entries(folder.path("dialogue/cases")).is_empty());
    assert!(folder.path("dialogue/interactor.py").exists());
}
