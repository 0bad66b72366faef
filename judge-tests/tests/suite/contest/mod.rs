//! What a contestant uses before being stuck.

mod bundling;
mod crates;
mod folders;
mod own_settings;
mod rebuilding;
mod running;

const ATCODER: &str = "url = 'https://atcoder.jp/contests/abc1/tasks/abc1_a'";
const CODEFORCES: &str = "url = 'https://codeforces.com/contest/1/problem/A'";
