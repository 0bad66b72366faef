//! What the problems on boards share.

/// A square as statements write it.
pub fn at<T: std::fmt::Display>((row, column): (T, T)) -> String {
    format!("({row},{column})")
}
