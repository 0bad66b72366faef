//! What a contestant uses before being stuck.
