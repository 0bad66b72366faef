//! Draws any input that has a description.
