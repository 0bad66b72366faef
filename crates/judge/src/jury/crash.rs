//! Recognises what runtimes print when a program crashes.
//!
//! Many of them then exit with 1 or 2, which testlib's convention would read as WA or PE.

use std::ffi::OsString;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

static REPORTS: LazyLock<Regex> = LazyLock::new(|| {
    let reports = r#"(?mx)
          ^Traceback\ \(most\ recent\ call\ last\)              # Python
        | ^(Syntax|Indentation|Tab)Error:
        | :\ can't\ open\ file\ '
        | ^Exception\ in\ thread\ "                             # the JVM
        | ^Error:\ (Could\ not\ find|Unable\ to\ access)
        | ^Error\ occurred\ during\ initialization\ of\ VM
        | ^Node\.js\ v\d | ^\s+at\ .*:\d+:\d+\)?$               # JavaScript
        | ^goroutine\ \d+\ \[                                   # Go
        | ^thread\ '.*\ panicked\ at                            # Rust
        | :\d+:in\ [`'] | ^stack\ traceback:                    # Ruby and Lua
        | ^==\d+==ERROR: | :\d+:\d+:\ runtime\ error:           # sanitizers
        | :\ (No\ such\ file\ or\ directory|Permission\ denied|command\ not\ found)$
        | ^g?awk:\ .*(line|error)
    "#;
    Regex::new(reports).expect("the pattern is valid")
});

/// A checker's own reason can look like these, so they count only if they name its script or its
/// shell: `check.sh: 3: Syntax error`, or Perl's `Illegal division by zero at check.pl line 3.`
static NAMED_REPORTS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let shell = r"(?m)^([^:\n]+)(: -c)?: ?(line )?\d+: ";
    let perl = r"(?m)^.* at (.+?) line \d+(, <\w*> (line|chunk) \d+)?\.$";
    [shell, perl].map(|pattern| Regex::new(pattern).expect("the patterns are valid"))
});

/// `command` is what was run.
pub fn is_report(errors: &[u8], command: &[OsString]) -> bool {
    let errors = String::from_utf8_lossy(errors);
    let is_own_name = |name: &str| {
        command.iter().any(|word| Path::new(word).file_name() == Path::new(name).file_name())
    };
    let mut named = NAMED_REPORTS.iter().flat_map(|pattern| pattern.captures_iter(&errors));
    REPORTS.is_match(&errors) || named.any(|report| is_own_name(&report[1]))
}

/// An assertion is the usual way for a validator to refuse an input.
pub fn is_failed_assertion(errors: &[u8]) -> bool {
    String::from_utf8_lossy(errors).to_lowercase().contains("assertion")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_crash(errors: &str) -> bool {
        is_report(errors.as_bytes(), &["/bin/sh".into(), "my check.sh".into()])
    }

    #[test]
    fn reports_of_runtimes_are_crashes() {
        assert!(is_crash("my check.sh: 2: Syntax error: \"fi\" unexpected\n"));
        assert!(is_crash("my check.sh: line 2: x: unbound variable\n"));
        assert!(is_crash("/bin/sh: 0: cannot open my check.sh: No such file\n"));
        assert!(is_crash(
            "TypeError: x is not a function\n    at Object.<anonymous> (/c.js:1:7)\n"
        ));
        assert!(is_crash("panic: runtime error\n\ngoroutine 1 [running]:\n"));
        assert!(is_crash("Illegal division by zero at my check.sh line 3, <F> line 1.\n"));
        assert!(is_crash("cat: answer: No such file or directory\n"));
    }

    #[test]
    fn reasons_for_a_verdict_are_not() {
        assert!(!is_crash("wrong answer: line 3: expected 1, found 2\n"));
        assert!(!is_crash("mismatch at output line 3.\n"));
        assert!(!is_crash("case: 3: the error is too large\n"));
        assert!(!is_crash("cmp: EOF on /tmp/output which is empty\n"));
    }
}
