//! Interactive and file-based problems.
