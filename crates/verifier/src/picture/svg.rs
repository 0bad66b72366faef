//! Draws a picture as SVG, uncropped.

use itertools::Itertools;
use svg::Document;
use svg::node::element::{Group, Polyline, Rectangle, Text};

use super::{Board, Panel, Pegs, Picture, Square, Tone};

const CELL: usize = 40;
const MARGIN: usize = 16;
const LINE: usize = 22;
/// An upper estimate for the 13-pixel font, used to make room for sentences.
const CHARACTER: usize = 8;
const PEG_WIDTH: usize = 150;
const DISK_HEIGHT: usize = 17;
const INK: &str = "#1f2933";
const FAINT: &str = "#7b8794";
const ALARM: &str = "#c81e1e";

struct Drawing {
    group: Group,
    width: usize,
    height: usize,
}

impl Picture {
    pub fn to_svg(&self) -> String {
        let (mut page, mut right, mut bottom) = (Group::new(), MARGIN, 0);
        for panel in &self.panels {
            let (title, drawing) = match panel {
                Panel::Board(board) => (&board.title, draw_board(board)),
                Panel::Pegs(pegs) => (&pegs.title, draw_pegs(pegs)),
            };
            let top = MARGIN + LINE;
            page = page.add(sentence(title, right, top - 8).set("font-weight", "bold"));
            page = page.add(drawing.group.set("transform", format!("translate({right} {top})")));
            right += drawing.width.max(title.len() * CHARACTER) + MARGIN;
            bottom = bottom.max(top + drawing.height);
        }
        for note in &self.notes {
            bottom += LINE;
            right = right.max(2 * MARGIN + note.chars().count() * CHARACTER * 7 / 8);
            page = page.add(sentence(note, MARGIN, bottom));
        }
        let size = (right, bottom + MARGIN);
        let document = Document::new()
            .set("class", super::SVG_CLASS)
            .set("width", size.0)
            .set("height", size.1)
            .set("viewBox", (0, 0, size.0, size.1));
        let document = document.set("font-family", "sans-serif").set("font-size", 13);
        format!("{}\n", document.add(rectangle((0, 0), size, "#ffffff")).add(page))
    }
}

fn sentence(text: &str, x: usize, y: usize) -> Text {
    Text::new(text).set("x", x).set("y", y).set("fill", INK)
}

fn label(text: &str, (x, y): (usize, usize), colour: &str) -> Text {
    sentence(text, x, y + 5).set("text-anchor", "middle").set("fill", colour)
}

fn rectangle((x, y): (usize, usize), (width, height): (usize, usize), fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
        .set("fill", fill)
}

fn tile(corner: (usize, usize), size: (usize, usize), tone: Tone) -> Rectangle {
    let (fill, stroke, stroke_width) = match tone {
        Tone::Plain => ("#ffffff", "#cbd2d9", 1),
        Tone::Faint => ("#f0f2f5", "#cbd2d9", 1),
        Tone::Visited => ("#d5f0dc", "#a9c9b2", 1),
        Tone::Piece => ("#bfe0fa", "#8db8da", 1),
        Tone::Marked => ("#fde0e0", ALARM, 3),
    };
    rectangle(corner, size, fill).set("stroke", stroke).set("stroke-width", stroke_width)
}

fn draw_board(board: &Board) -> Drawing {
    let centre = |(row, column): Square| (column * CELL + CELL / 4, row * CELL);
    let squares = || (1..=board.rows).cartesian_product(1..=board.columns);
    let mut group = Group::new();
    for square in squares().sorted_by_key(|&square| board.cell(square).1 == Tone::Marked) {
        let (x, y) = centre(square);
        group = group.add(tile((x - CELL / 2, y - CELL / 2), (CELL, CELL), board.cell(square).1));
    }
    if board.route.len() > 1 {
        let points = board
            .route
            .iter()
            .map(|&square| centre(square))
            .map(|(x, y)| format!("{x},{y}"))
            .join(" ");
        let line =
            Polyline::new().set("points", points).set("fill", "none").set("stroke", "#2680c2");
        group = group
            .add(line.set("stroke-width", 3).set("stroke-linejoin", "round").set("opacity", 0.35));
    }
    for square in squares().filter(|&square| !board.cell(square).0.trim().is_empty()) {
        group = group.add(label(board.cell(square).0, centre(square), INK));
    }
    for row in 1..=board.rows {
        group = group.add(label(&row.to_string(), centre((row, 0)), FAINT));
    }
    for column in 1..=board.columns {
        group = group.add(label(&column.to_string(), (centre((0, column)).0, CELL / 5), FAINT));
    }
    Drawing { group, width: (board.columns + 1) * CELL, height: board.rows * CELL + CELL * 3 / 4 }
}

fn draw_pegs(pegs: &Pegs) -> Drawing {
    let floor = (pegs.disks() + 1) * DISK_HEIGHT;
    let mut group = Group::new().add(rectangle((0, floor), (3 * PEG_WIDTH, 4), FAINT));
    for (stack, peg) in pegs.stacks.iter().zip(1..) {
        let middle = peg * PEG_WIDTH - PEG_WIDTH / 2;
        let (name, tone) = pegs.label(peg);
        group = group.add(rectangle((middle - 2, 0), (4, floor), FAINT));
        group = group.add(label(
            &name,
            (middle, floor + 16),
            if tone == Tone::Marked { ALARM } else { FAINT },
        ));
        for (&disk, level) in stack.iter().zip(1..) {
            let (arm, top) =
                (14 + (PEG_WIDTH / 2 - 20) * disk / pegs.disks(), floor - level * DISK_HEIGHT);
            group = group.add(
                tile((middle - arm, top), (2 * arm, DISK_HEIGHT), pegs.tone(disk)).set("rx", 6),
            );
            group = group.add(label(&disk.to_string(), (middle, top + DISK_HEIGHT / 2), INK));
        }
    }
    Drawing { group, width: 3 * PEG_WIDTH, height: floor + 28 }
}
