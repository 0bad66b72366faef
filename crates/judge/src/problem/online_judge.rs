//! What the online judges accept.

pub struct OnlineJudge {
    pub name: &'static str,
    domain: &'static str,
    pub source_limit: Option<usize>,
    pub takes_rust: bool,
}

const fn judge(name: &'static str, domain: &'static str, source_limit: usize) -> OnlineJudge {
    OnlineJudge { name, domain, source_limit: Some(source_limit), takes_rust: true }
}

/// Limits are in bytes. Where a judge's unit is unclear, this is the stricter reading.
const KNOWN: [OnlineJudge; 6] = [
    judge("AtCoder", "atcoder.jp", 512_000),
    judge("CodeChef", "codechef.com", 50_000),
    judge("Codeforces", "codeforces.com", 64_000),
    judge("CSES", "cses.fi", 128_000),
    judge("DMOJ", "dmoj.ca", 65_536),
    OnlineJudge { name: "UVa", domain: "onlinejudge.org", source_limit: None, takes_rust: false },
];

pub fn host(url: &str) -> &str {
    let address = url.split_once("://").map_or(url, |(_, rest)| rest);
    address.split(['/', ':', '?', '#']).next().unwrap_or_default()
}

pub fn at(url: &str) -> Option<&'static OnlineJudge> {
    let is_served = |subdomain: &str| subdomain.is_empty() || subdomain.ends_with('.');
    KNOWN.iter().find(|judge| host(url).strip_suffix(judge.domain).is_some_and(is_served))
}
