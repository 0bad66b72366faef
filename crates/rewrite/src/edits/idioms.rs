//! What the edits need to know about each language.

use crate::lexer::Dialect;

pub struct Idioms {
    /// In each group, any word may have been written for any other.
    pub confusions: &'static [&'static str],
    pub truths: [&'static str; 2],
    /// A statement that does nothing.
    pub nothing: &'static str,
    /// A number beyond any answer, to which another can still be added.
    pub huge: &'static str,
    /// The exponent that gives such a number after `1 <<`.
    pub huge_shift: &'static str,
    /// Makes the number `{}` as wide as the widest integer. Empty if no edit of one place can.
    pub widened: &'static str,
    /// Each narrow type, with a wider one.
    pub wider_types: &'static [(&'static str, &'static str)],
    /// The statements that sort the list `{}`, for its different types.
    pub sorts: &'static [&'static str],
    /// What goes before `max`, `min` and `abs`.
    pub maths: &'static str,
}

/// These differ only in whether an end is included.
pub const BOUNDARIES: [&str; 7] = [
    "< <=",
    "> >=",
    "lower_bound upper_bound",
    "bisect_left bisect_right",
    "floorKey lowerKey",
    "ceilingKey higherKey",
    ".. ..=",
];
/// In every language.
pub const OPERATORS: [&str; 12] = [
    "< >", "<= >=", "== !=", "== <=", "== >=", "+ - *", "/ % *", "& | ^", "<< >>", "= += -=",
    "+= *=", "++ --",
];
pub const WORDS: [&str; 8] = [
    "min max",
    "floor ceil",
    "break continue",
    "if while",
    "&& ||",
    "true false",
    "any all",
    "first last",
];

impl Idioms {
    pub fn of(dialect: Dialect) -> Self {
        match dialect {
            Dialect::C => Self {
                confusions: &[
                    "and or",
                    "front back",
                    "pop_front pop_back",
                    "push_front push_back",
                    "first second",
                    "chmin chmax",
                    "min_element max_element",
                ],
                truths: ["true", "false"],
                nothing: "",
                huge: "2000000000000000000",
                huge_shift: "61",
                widened: "(long long){}",
                wider_types: &[
                    ("int", "long long"),
                    ("float", "double"),
                    ("double", "long double"),
                ],
                sorts: &["sort({}.begin(), {}.end());"],
                maths: "",
            },
            Dialect::Java => Self {
                confusions: &[
                    "pollFirst pollLast",
                    "addFirst addLast",
                    "MIN_VALUE MAX_VALUE",
                    "Integer Long",
                ],
                truths: ["true", "false"],
                nothing: "",
                huge: "2000000000000000000L",
                huge_shift: "61",
                widened: "(long) {}",
                wider_types: &[("int", "long"), ("float", "double")],
                sorts: &["java.util.Arrays.sort({});", "java.util.Collections.sort({});"],
                maths: "Math.",
            },
            Dialect::Python => Self {
                confusions: &[
                    "and or",
                    "True False",
                    "pop popleft",
                    "append appendleft",
                    "/ //",
                    "// %",
                    "elif if",
                ],
                truths: ["True", "False"],
                nothing: "pass",
                huge: "10**30",
                huge_shift: "100",
                widened: "",
                wider_types: &[],
                sorts: &["{}.sort()"],
                maths: "",
            },
            Dialect::Rust => Self {
                confusions: &["pop_front pop_back", "push_front push_back", "MIN MAX"],
                truths: ["true", "false"],
                nothing: "()",
                huge: "2_000_000_000_000_000_000",
                huge_shift: "61",
                widened: "",
                wider_types: &[],
                sorts: &["{}.sort();"],
                maths: "std::cmp::",
            },
        }
    }
}
