//! The tests of `inputs`, through its public interface. They share one binary, which links once.

mod capped_sums;
mod constants;
mod drafts;
mod every_form;
mod named_values;
mod notation_messages;
mod notation_promises;
mod notation_properties;
mod notation_rules;
mod planted_mistakes;
mod search_lanes;
mod shapes;
mod shrinking_large_inputs;
mod shrinking_to_the_least;
mod support;
