//! Draws a picture with characters. Marks are square brackets, so none depends on colour.

use std::ops::RangeInclusive;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::{Board, Panel, Pegs, Picture, Tone};

const BOARD_SPAN: usize = 12;
const STACK_HEIGHT: usize = 9;
const DISK_ARM: usize = 6;
const PAGE_WIDTH: usize = 96;
const GUTTER: usize = 4;

type Line = Vec<(String, Tone)>;

impl Picture {
    /// Lines with ANSI colours, for a stream that strips them where they are not wanted.
    pub fn to_terminal(&self) -> Vec<String> {
        let panels = self.panels.iter().map(|panel| match panel {
            Panel::Board(board) => board_lines(board),
            Panel::Pegs(pegs) => peg_lines(pegs),
        });
        let page = panels.reduce(join).unwrap_or_default();
        page.iter().map(paint).chain([String::new()]).chain(self.notes.iter().cloned()).collect()
    }
}

fn width(line: &Line) -> usize {
    line.iter().map(|(text, _)| text.chars().count()).sum()
}

/// Side by side where that fits, and otherwise one above the other.
fn join(mut left: Vec<Line>, right: Vec<Line>) -> Vec<Line> {
    let widest = |lines: &[Line]| lines.iter().map(width).max().unwrap_or(0);
    let column = widest(&left) + GUTTER;
    if column + widest(&right) > PAGE_WIDTH {
        return left.into_iter().chain([Line::new()]).chain(right).collect();
    }
    left.resize(left.len().max(right.len()), Line::new());
    for (line, more) in left.iter_mut().zip(right) {
        line.push((" ".repeat(column - width(line)), Tone::Plain));
        line.extend(more);
    }
    left
}

fn paint(line: &Line) -> String {
    let last = line.iter().rposition(|(text, _)| !text.trim().is_empty()).unwrap_or(0);
    let spans = line.iter().take(last + 1).enumerate().map(|(index, (text, tone))| {
        let style = match tone {
            Tone::Plain => Style::new(),
            Tone::Faint => Style::new().dimmed(),
            Tone::Visited => AnsiColor::Green.on_default(),
            Tone::Piece => AnsiColor::Cyan.on_default().bold(),
            Tone::Marked => AnsiColor::Red.on_default().bold(),
        };
        format!("{style}{}{style:#}", if index == last { text.trim_end() } else { text })
    });
    spans.collect()
}

fn span_around(focus: usize, total: usize) -> RangeInclusive<usize> {
    let first = focus.saturating_sub(BOARD_SPAN / 2).min(total.saturating_sub(BOARD_SPAN)) + 1;
    first..=total.min(first + BOARD_SPAN - 1)
}

fn board_lines(board: &Board) -> Vec<Line> {
    let focus = board.marks.first().or(board.route.last()).copied().unwrap_or((1, 1));
    let (rows, columns) = (span_around(focus.0, board.rows), span_around(focus.1, board.columns));
    let shown = rows.clone().cartesian_product(columns.clone());
    let cell_width = shown.map(|square| board.cell(square).0.len()).max().unwrap_or(1);
    let cell_width = cell_width.max(columns.end().to_string().len());
    let margin = rows.end().to_string().len();

    let mut title = board.title.clone();
    if board.rows.max(board.columns) > BOARD_SPAN {
        title += &format!(" (part of {}×{})", board.rows, board.columns);
    }
    let header = columns.clone().map(|column| format!(" {column:>cell_width$} ")).join("");
    let mut lines =
        vec![vec![(title, Tone::Plain)], vec![(format!("{:margin$} {header}", ""), Tone::Faint)]];
    lines.extend(rows.map(|row| {
        let cells = columns.clone().map(|column| match board.cell((row, column)) {
            (text, Tone::Marked) => {
                (format!("{:>1$}", format!("[{text}]"), cell_width + 2), Tone::Marked)
            }
            (text, tone) => (format!(" {text:>cell_width$} "), tone),
        });
        [(format!("{row:>margin$} "), Tone::Faint)].into_iter().chain(cells).collect()
    }));
    lines
}

fn peg_lines(pegs: &Pegs) -> Vec<Line> {
    let disks = pegs.disks();
    let longest_arm = disks.clamp(3, DISK_ARM);
    let column = 2 * longest_arm + disks.to_string().len() + 3;
    let draw_disk = |disk: usize| {
        let arm =
            "=".repeat(if disks <= DISK_ARM { disk } else { (disk * DISK_ARM).div_ceil(disks) });
        match pegs.tone(disk) {
            Tone::Marked => (format!("[{arm}{disk}{arm}]"), Tone::Marked),
            tone => (format!("{arm}{disk}{arm}"), tone),
        }
    };
    let stacks = pegs.stacks.each_ref().map(|stack| {
        // A tall stack keeps its ends and its marked disks, and counts the rest.
        let is_shown = |&(level, disk): &(usize, &usize)| {
            stack.len() <= STACK_HEIGHT
                || level < 2
                || level + 3 >= stack.len()
                || pegs.marked_disks.contains(disk)
        };
        let mut levels = Line::new();
        for (shown, run) in &stack.iter().enumerate().chunk_by(is_shown) {
            match shown {
                true => levels.extend(run.map(|(_, &disk)| draw_disk(disk))),
                false => levels.push((format!("{} more", run.count()), Tone::Faint)),
            }
        }
        levels
    });
    let centred = |(text, tone): (String, Tone)| (format!("{text:^column$}"), tone);
    let height = stacks.iter().map(Vec::len).max().unwrap_or(0).max(disks.min(STACK_HEIGHT));
    let levels = (0..=height).rev().map(|level| {
        stacks
            .iter()
            .map(|stack| stack.get(level).cloned().unwrap_or(("|".into(), Tone::Faint)))
            .map(centred)
            .collect()
    });
    let labels = (1..=3).map(|peg| centred(pegs.label(peg))).collect();
    [vec![(pegs.title.clone(), Tone::Plain)]].into_iter().chain(levels).chain([labels]).collect()
}
