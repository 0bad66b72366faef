//! Infers a first description from example inputs.
