//! Pictures as data, drawn for a terminal or as SVG.

mod svg;
mod terminal;

/// Tells a picture from any other SVG file.
pub const SVG_CLASS: &str = "judge-picture";

/// Row and column, both from 1.
pub(crate) type Square = (usize, usize);

#[derive(Debug, Clone)]
pub struct Picture {
    pub(crate) panels: Vec<Panel>,
    /// The legend, and anything else that reads better as a sentence.
    pub(crate) notes: Vec<String>,
}

#[derive(Debug, Clone)]
pub(crate) enum Panel {
    Board(Board),
    Pegs(Pegs),
}

/// What a colour would say. The text of a cell always says it too.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    Faint,
    Visited,
    Piece,
    Marked,
}

#[derive(Debug, Clone)]
pub(crate) struct Board {
    pub title: String,
    pub rows: usize,
    pub columns: usize,
    cells: Vec<(String, Tone)>,
    /// A cropped board is centred on the first of these.
    pub marks: Vec<Square>,
    /// Drawn as a line in SVG; in a terminal the cells carry move numbers.
    pub route: Vec<Square>,
}

impl Board {
    pub fn new(
        title: &str,
        rows: usize,
        columns: usize,
        cell: impl Fn(Square) -> (String, Tone),
    ) -> Self {
        let cells = itertools::iproduct!(1..=rows, 1..=columns).map(cell).collect();
        Self { title: title.into(), rows, columns, cells, marks: Vec::new(), route: Vec::new() }
    }

    fn cell(&self, (row, column): Square) -> (&str, Tone) {
        let (text, tone) = &self.cells[(row - 1) * self.columns + column - 1];
        (text, if self.marks.contains(&(row, column)) { Tone::Marked } else { *tone })
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Pegs {
    pub title: String,
    /// The disks on each peg, from the bottom up. Disk 1 is the smallest.
    pub stacks: [Vec<usize>; 3],
    pub marked_disks: Vec<usize>,
    /// From 1.
    pub marked_peg: Option<usize>,
}

impl Pegs {
    fn disks(&self) -> usize {
        self.stacks.iter().map(Vec::len).sum()
    }

    fn tone(&self, disk: usize) -> Tone {
        if self.marked_disks.contains(&disk) { Tone::Marked } else { Tone::Visited }
    }

    fn label(&self, peg: usize) -> (String, Tone) {
        match self.marked_peg == Some(peg) {
            true => (format!("[peg {peg}]"), Tone::Marked),
            false => (format!("peg {peg}"), Tone::Faint),
        }
    }
}
