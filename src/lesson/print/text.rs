//! Tasks and failures for the terminal, with their boards drawn in letters.

use super::sketch::{Region, Sketch};
use crate::lesson::{Failure, Picture};
use crate::mode::Manifest;
use crate::tr;

/// Boards stand side by side while they fit into this many columns.
const MAX_WIDTH: usize = 96;
const GAP: usize = 4;

/// Markdown reads well as it is, once its blocks are indented, and images and bold signs are gone.
pub fn markdown_as_text(markdown: &str) -> String {
    let (mut lines, mut is_in_block) = (Vec::new(), false);
    for line in super::markdown::without_media(markdown).trim().lines() {
        let line = line.replace(char::is_control, " ");
        if line.trim_start().starts_with("```") {
            is_in_block = !is_in_block;
        } else if is_in_block {
            lines.push(format!("    {line}"));
        } else {
            // Every second piece is code, in which `**` is a power.
            let plain = |(at, piece): (usize, &str)| match at % 2 {
                0 => piece.replace("**", ""),
                _ => piece.to_owned(),
            };
            lines.push(line.split('`').enumerate().map(plain).collect::<Vec<_>>().join("`"));
        }
    }
    lines.join("\n")
}

/// What was set up, what was expected and what happened.
pub fn failure_as_text(failure: &Failure, manifest: &Manifest, coloured: bool) -> String {
    let mut lines = match &failure.problem {
        None => failure.lines(),
        Some(problem) => {
            let error = crate::base::render(problem, coloured).trim_end().to_owned();
            failure.given_lines().chain([error]).chain(failure.hint_line()).collect()
        }
    };
    if let Some(call) = &failure.call {
        lines.extend([String::new(), call.heading()]);
        lines.extend(call.given_lines().iter().map(|line| format!("  {line}")));
        lines.extend(call.outcome.iter().cloned());
    }
    if !failure.pictures.is_empty() {
        lines.push(String::new());
        lines.extend(boards(&failure.pictures, manifest));
    }
    lines.join("\n")
}

fn boards(pictures: &[Picture], manifest: &Manifest) -> Vec<String> {
    let sketches: Vec<Sketch> =
        pictures.iter().map(|it| Sketch::of_picture(it, manifest)).collect();
    let mut lines = Vec::new();
    let mut row: Vec<Vec<String>> = Vec::new();
    // From the right, so that expected and actual stay beside each other.
    for (picture, sketch) in pictures.iter().zip(&sketches).rev() {
        let block = block(&picture.role.label(), sketch, &sketch.frame_among(&sketches));
        let taken: usize = row.iter().map(|block| width(block) + GAP).sum();
        if !row.is_empty() && taken + width(&block) > MAX_WIDTH {
            lines.splice(..0, side_by_side(&std::mem::take(&mut row)));
            lines.insert(0, String::new());
        }
        row.insert(0, block);
    }
    lines.splice(..0, side_by_side(&row));
    let mut legend: Vec<String> = super::sketch::legend(&sketches).collect();
    if sketches.iter().any(|it| it.things.keys().any(|place| it.cells.contains_key(place))) {
        legend.push(tr!("small letter = on a cell that is not empty"));
    }
    if sketches.iter().any(|sketch| !sketch.highlights.is_empty()) {
        legend.push(tr!("* = look here"));
    }
    lines.extend((!legend.is_empty()).then(|| legend.join(", ")));
    lines
}

/// A title, the x of every fifth column, and the rows with their y.
fn block(title: &str, sketch: &Sketch, frame: &Region) -> Vec<String> {
    let mut ruler = String::from("  x ");
    for (index, x) in frame.columns.clone().enumerate() {
        let start = 4 + 2 * index;
        if index == 0 || x % 5 == 0 && ruler.len() < start {
            ruler = format!("{ruler:start$}{x}");
        }
    }
    let row = |y| {
        let cells: String = frame.columns.clone().flat_map(|x| cell(sketch, (x, y))).collect();
        format!("{y:>3} {cells}")
    };
    [title.to_owned(), ruler].into_iter().chain(frame.rows.clone().map(row)).collect()
}

fn cell(sketch: &Sketch, place: (i64, i64)) -> [char; 2] {
    let letter = match (sketch.things.get(&place), sketch.cells.get(&place)) {
        (Some(thing), Some(_)) => thing.to_ascii_lowercase(),
        (Some(thing), None) => *thing,
        (None, Some(ink)) => ink.letter,
        (None, None) => '.',
    };
    [letter, if sketch.highlights.contains(&place) { '*' } else { ' ' }]
}

fn width(block: &[String]) -> usize {
    block.iter().map(|line| line.chars().count()).max().unwrap_or(0)
}

fn side_by_side(blocks: &[Vec<String>]) -> Vec<String> {
    let line = |index| {
        let padded = |block: &Vec<String>| {
            let text = block.get(index).map_or("", String::as_str);
            format!("{text:0$}", width(block) + GAP)
        };
        blocks.iter().map(padded).collect::<String>().trim_end().to_owned()
    };
    (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}
