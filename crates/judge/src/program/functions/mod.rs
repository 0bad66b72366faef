//! A checker or an interactor that is one Python function for one case.
//!
//! `host.py` makes a program of it that follows testlib's convention, so the jury needs no second
//! protocol. It takes one more argument: a file with the input's values under their names.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use regex_lite::Regex;

use super::cache::{Cache, Digest};
use super::language::{Family, Language};
use crate::files;
use crate::role::Role;

const HOST: &str = include_str!("host.py");
const HOST_FILE: &str = "judge_host.py";

static COMMENT_OR_STRING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    Regex::new(pattern).expect("it is valid")
});

/// The function that the host is to call, unless the source is a whole program.
pub(super) fn name_in(file: &Path, language: &Language, role: Role) -> Option<&'static str> {
    let name = match role {
        Role::Checker if language.family == Family::Python => "check",
        Role::Interactor if language.family == Family::Python => "interact",
        _ => return None,
    };
    is_function(&files::decode_lossily(&files::read_regular(file).ok()?), name).then_some(name)
}

/// A whole program reads its arguments, or hands its function to something that does. A function
/// that takes `out` under another name counts too: run as a program, it would accept everything.
fn is_function(source: &str, name: &str) -> bool {
    let code = COMMENT_OR_STRING.replace_all(source, "''");
    let has = |pattern: String| Regex::new(&pattern).is_ok_and(|it| it.is_match(&code));
    let is_program = format!(
        r"(?m)\b(argv|argparse)\b|^@.*\ndef {name}\b|^([\w.]+ *= *)?([\w.]+\(.*)?\b{name}\b *[(),]|^if __name__.*(\n\s.*)*\b{name}\b"
    );
    has(format!(r"(?m)^def ({name} *\(|\w+ *\([^)]*\bout\b)")) && !has(is_program)
}

/// The host's file, in the cache.
pub(super) fn host() -> Result<PathBuf> {
    let write = |folder: &Path| Ok(fs::write(folder.join(HOST_FILE), HOST)?);
    Ok(Cache::open()?.find_or_make(Digest::default().add(HOST).finish(), write)?.join(HOST_FILE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_is_told_from_a_program_that_has_one() {
        let function = "def check(n, out):\n    assert out.int() == n\n";
        let rests =
            ["", "# no argv\n", "'''check(argv)'''\n", "sieve()\n", "if __name__ == '':\n  pass\n"];
        for rest in rests {
            assert!(is_function(&format!("{function}{rest}"), "check"), "{rest}");
        }
        assert!(is_function("def checker(\r\n  n,\r\n  out):\r\n  pass", "check"));
        let uses = [
            "import sys\nx = sys.argv",
            "check(1, 2)",
            "lib.run(check)",
            "status = check(1, 2)",
            "if __name__ == '__main__':\n    exit(check(1, 2))",
        ];
        for rest in uses {
            assert!(!is_function(&format!("{function}{rest}"), "check"), "{rest}");
        }
        assert!(!is_function(&format!("@lib.main\n{function}"), "check"));
        assert!(!is_function("print('ok')", "check"));
    }
}
