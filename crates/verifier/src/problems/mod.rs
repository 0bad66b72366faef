//! The built-in problems, one module each.

mod ada_bishop;
mod artillery_battery;
mod hanoi;
mod kings_tour;
mod minesweeper;
mod tower_of_hanoi;

use std::marker::PhantomData;

use crate::Verifier;
use crate::framing::Framed;

static VERIFIERS: [&dyn Verifier; 7] = [
    &Framed::<ada_bishop::AdaBishop>(PhantomData),
    &Framed::<artillery_battery::ArtilleryBattery>(PhantomData),
    &Framed::<hanoi::DifferentTask>(PhantomData),
    &Framed::<hanoi::HanoiShortest>(PhantomData),
    &Framed::<kings_tour::KingsTour>(PhantomData),
    &Framed::<minesweeper::Minesweeper>(PhantomData),
    &Framed::<tower_of_hanoi::TowerOfHanoi>(PhantomData),
];

pub fn all() -> &'static [&'static dyn Verifier] {
    &VERIFIERS
}

pub fn find(name: &str) -> Option<&'static dyn Verifier> {
    VERIFIERS.into_iter().find(|verifier| verifier.name() == name)
}

/// A square as statements write it.
fn at<T: std::fmt::Display>((row, column): (T, T)) -> String {
    format!("({row},{column})")
}
