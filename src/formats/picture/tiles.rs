//! A drawing cut up for A4 pages, between the nodes where there is a way through.

use std::collections::BTreeMap;

use super::PictureError;
use super::drawing::Drawing;
use super::element::Element;
use crate::diagram::Diagram;

/// In points, as are the margins. The footer stands in the bottom one.
pub const A4: [f32; 2] = [595.28, 841.89];
pub const MARGIN: f32 = 34.0;
/// Points to a unit: as large as on a screen.
pub const FULL_SCALE: f32 = 0.75;
/// Captions are then six points high.
const MIN_SCALE: f32 = 0.5;
const MAX_PAGES: usize = 5_000;
/// Between a node and a cut, which leaves it its pins and arrowheads.
const CLEARANCE: i32 = 12;

pub struct Tiling {
    /// Width and height, in points.
    pub paper: [f32; 2],
    pub scale: f32,
    /// For each axis, with both ends of the drawing.
    cuts: [Vec<f32>; 2],
}

pub struct Tile<'a> {
    /// Its row's letter and its column's number, as on a map: `B3`.
    pub name: String,
    /// Left and right, top and bottom.
    pub extent: [(f32, f32); 2],
    pub elements: Vec<&'a Element>,
}

/// On as few pages as can be read, and then as large as those allow.
pub fn tiling(diagram: &Diagram, drawing: &Drawing) -> Result<Tiling, PictureError> {
    const SCALES: u8 = 10;
    let (blocked, size) = (blocked_stretches(diagram, drawing), drawing.size());
    let scales = (0..=SCALES).map(|step| FULL_SCALE - (FULL_SCALE - MIN_SCALE) * f32::from(step) / f32::from(SCALES));
    let turned = [A4[1], A4[0]];
    let papers = if size[0] > size[1] { [turned, A4] } else { [A4, turned] };
    let tilings = scales.flat_map(|scale| papers.map(|paper| (scale, paper))).map(|(scale, paper)| {
        let cuts = [0, 1].map(|axis| cuts(size[axis], (paper[axis] - 2.0 * MARGIN) / scale, &blocked[axis]));
        Tiling { paper, scale, cuts }
    });
    let best = tilings.filter(|tiling| tiling.pages() <= MAX_PAGES).min_by_key(Tiling::pages);
    best.ok_or(PictureError::TooManyPages { limit: MAX_PAGES })
}

/// Where to cut the drawing into pieces no wider than `room`, with both of its ends.
pub fn cuts_across(diagram: &Diagram, drawing: &Drawing, room: f32) -> Vec<f32> {
    cuts(drawing.size()[0], room, &blocked_stretches(diagram, drawing)[0])
}

/// For each axis, the stretches in which a cut would go through a node or the words on a wire, in order and apart from each other.
fn blocked_stretches(diagram: &Diagram, drawing: &Drawing) -> [Vec<(f32, f32)>; 2] {
    let origin = drawing.frame.corner();
    // A frame can be wider than a page, and may be cut between its cards.
    let nodes = diagram.nodes.iter().filter(|node| !node.is_frame()).map(|node| node.bounds().grown(CLEARANCE));
    let shown_wires = diagram.edges.iter().filter(|edge| !edge.is_on_demand);
    let all: Vec<_> = nodes.chain(shown_wires.filter_map(|edge| Some(edge.label.as_ref()?.rect))).collect();
    let boxes = || all.iter();
    let across = boxes().map(|rect| (rect.left - origin.x, rect.right - origin.x)).collect();
    let down = boxes().map(|rect| (rect.top - origin.y, rect.bottom - origin.y)).collect();
    [across, down].map(|mut stretches: Vec<(i32, i32)>| {
        stretches.sort_unstable();
        let mut merged: Vec<(f32, f32)> = Vec::new();
        for (from, to) in stretches.into_iter().map(|(from, to)| (from as f32, to as f32)) {
            match merged.last_mut() {
                Some(last) if from < last.1 => last.1 = last.1.max(to),
                _ => merged.push((from, to)),
            }
        }
        merged
    })
}

fn cuts(length: f32, room: f32, blocked: &[(f32, f32)]) -> Vec<f32> {
    let next = |last: &f32| {
        let farthest = last + room;
        let in_the_way = blocked.get(blocked.partition_point(|(_, to)| *to <= farthest));
        // Sparing a node is not worth more than half a page.
        let earlier = in_the_way.map(|(from, _)| *from).filter(|from| (last + room / 2.0..farthest).contains(from));
        (*last < length).then(|| if farthest >= length { length } else { earlier.unwrap_or(farthest) })
    };
    std::iter::successors(Some(0.0), next).take(MAX_PAGES + 2).collect()
}

impl Tiling {
    fn pages(&self) -> usize {
        (self.cuts[0].len() - 1) * (self.cuts[1].len() - 1)
    }

    /// Row by row, without the blank ones.
    pub fn tiles<'a>(&self, drawing: &'a Drawing) -> Vec<Tile<'a>> {
        let mut filled: BTreeMap<(usize, usize), Vec<&Element>> = BTreeMap::new();
        for element in &drawing.elements {
            let extent = element.extent();
            let [columns, rows] = [0, 1].map(|axis| {
                let inner = &self.cuts[axis][1..self.cuts[axis].len() - 1];
                let index = |place: f32| inner.partition_point(|cut| *cut < place);
                index(extent[axis].0)..=index(extent[axis].1)
            });
            for cell in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
                filled.entry(cell).or_default().push(element);
            }
        }
        if filled.is_empty() {
            // A PDF needs a page.
            filled.insert((0, 0), Vec::new());
        }
        let [across, down] = &self.cuts;
        let tile = |((row, column), elements): ((usize, usize), _)| Tile {
            name: format!("{}{}", letters(row), column + 1),
            extent: [(across[column], across[column + 1]), (down[row], down[row + 1])],
            elements,
        };
        filled.into_iter().map(tile).collect()
    }
}

/// A to Z, then AA.
fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", letters(index / 26 - 1)) }
}
