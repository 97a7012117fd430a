//! The tracks on which wires change their height between two layers.

use std::cmp::Reverse;

use crate::base::geometry::Point;
use crate::diagram::TRACK;

/// Wires at heights nearer than this look like one.
const TOO_CLOSE: i32 = 7;

/// Wires that share a track, because they all leave one vertex or all reach one.
#[derive(Default)]
pub struct Net {
    /// The heights at which they enter the channel, and those at which they leave it.
    pub entries: Vec<i32>,
    pub exits: Vec<i32>,
    /// Along the flow, of a label that stands on the track.
    pub label_length: i32,
}

/// Where a net crosses the channel, from the channel's beginning.
#[derive(Clone, Copy, Default)]
pub struct Track {
    pub at: i32,
    /// Two nets that swap heights cannot both turn first. One then goes on at another height, to a second track.
    second: Option<Point>,
}

impl Net {
    fn span(&self) -> (i32, i32) {
        let heights = self.entries.iter().chain(&self.exits).copied();
        (heights.clone().min().unwrap_or(0), heights.max().unwrap_or(0))
    }

    /// Of two nets that go the same way, the one that is further on turns first, so that they nest.
    fn precedence(&self) -> impl Ord + use<> {
        let (entry, exit) = (self.entries[0], self.exits[0]);
        let way = (exit - entry).signum();
        (way, Reverse(way * entry), Reverse(way * exit))
    }
}

impl Track {
    /// The corners of one of its wires.
    pub fn corners(self, entry: i32, exit: i32) -> Vec<Point> {
        match self.second {
            None => vec![Point::new(self.at, entry), Point::new(self.at, exit)],
            Some(second) => {
                vec![Point::new(self.at, entry), Point::new(self.at, second.y), second, Point::new(second.x, exit)]
            }
        }
    }
}

/// A track for each net, and the length that they take together. `passing` are the heights of the straight wires.
pub fn tracks(nets: &[Net], passing: &[i32]) -> (Vec<Track>, i32) {
    // A net must turn before any other that leaves the channel at a height where it enters.
    let mut exits: Vec<(i32, usize)> =
        nets.iter().enumerate().flat_map(|(index, net)| net.exits.iter().map(move |exit| (*exit, index))).collect();
    exits.sort_unstable();
    let (mut later, mut waiting) = (vec![Vec::new(); nets.len()], vec![0; nets.len()]);
    for (index, net) in nets.iter().enumerate() {
        for entry in &net.entries {
            let near = &exits[exits.partition_point(|(exit, _)| *exit <= entry - TOO_CLOSE)..];
            for &(_, other) in near.iter().take_while(|(exit, _)| *exit < entry + TOO_CLOSE) {
                if other != index {
                    later[index].push(other);
                    waiting[other] += 1;
                }
            }
        }
    }

    let mut pending: Vec<usize> = (0..nets.len()).collect();
    pending.sort_by_key(|net| nets[*net].precedence());
    let (mut tracks, mut taken, mut halfway) = (vec![Track::default(); nets.len()], Taken::default(), Vec::new());
    while !pending.is_empty() {
        let ready = pending.iter().position(|net| waiting[*net] == 0);
        let index = pending.remove(ready.unwrap_or(0));
        let mut span = nets[index].span();
        if ready.is_none() {
            let ends = nets.iter().flat_map(|net| net.entries.iter().chain(&net.exits));
            let used = ends.chain(passing).copied().chain(halfway.iter().map(|(_, height, _)| *height));
            let height = free_height(span.0.midpoint(span.1), used.collect());
            span = (span.0.min(height), span.1.max(height));
            halfway.push((index, height, span));
        }
        tracks[index].at = taken.take(span, nets[index].label_length);
        for &other in &later[index] {
            waiting[other] -= 1;
        }
    }
    for (index, height, span) in halfway {
        tracks[index].second = Some(Point::new(taken.take(span, 0), height));
    }
    (tracks, taken.0.iter().map(|(_, end)| *end).max().unwrap_or(0))
}

/// The spans of the tracks so far, each with where it ends along the flow.
#[derive(Default)]
struct Taken(Vec<((i32, i32), i32)>);

impl Taken {
    /// The middle of a new track, after all those that it would touch.
    fn take(&mut self, (low, high): (i32, i32), label_length: i32) -> i32 {
        let touched = self.0.iter().filter(|(other, _)| other.0 < high + TRACK && low - TRACK < other.1);
        let (start, length) = (touched.map(|(_, end)| *end).max().unwrap_or(0), TRACK + label_length);
        self.0.push(((low, high), start + length));
        start + length / 2
    }
}

/// The first height from `wanted` on that is clear of all those `used`.
fn free_height(wanted: i32, mut used: Vec<i32>) -> i32 {
    used.sort_unstable();
    used.into_iter()
        .fold(wanted, |height, other| if (other - height).abs() < TOO_CLOSE { other + TOO_CLOSE } else { height })
}
