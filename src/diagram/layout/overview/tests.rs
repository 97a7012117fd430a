use proptest::collection::vec;
use proptest::prelude::*;

use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::Language::English;
use crate::diagram::tests::pairs;
use crate::diagram::{Content, Diagram, Edge, Heading, Label, Pin, PinTarget, Tone, View};
use crate::project::Document;
use crate::testing::{all_workflow_files, seeded};

/// A source, a target and the words on the wire. Words that begin with `?` make it show on demand.
type Wire = (usize, usize, &'static str);

/// A letter for each node: the `S`tart, a `C`ard, a `F`rame, a `m`ember of the frame before it, an `E`nd or a `L`ist.
fn sized(nodes: &str, wires: &[Wire]) -> Diagram {
    let node = |(index, letter): (usize, char)| {
        let mut content = Content::new(Key::fresh(), format!("node:{index}"), "Step".into());
        for &(_, to, words) in wires.iter().filter(|wire| wire.0 == index) {
            let label = (!words.is_empty()).then(|| Label::new(words.into(), Tone::Neutral));
            let pin = Pin::new(Key::fresh(), None, PinTarget::Node(to));
            content.pins.push(Pin { label, is_on_demand: words.starts_with('?'), ..pin });
        }
        let mut node = match letter {
            'S' => content.start(),
            'F' => content.frame(),
            'E' => content.end(Tone::Neutral),
            'L' => content.list(),
            _ => content.card(Heading::default()),
        };
        node.frame = nodes[..index].rfind('F').filter(|_| letter == 'm');
        node
    };
    Diagram::overview(nodes.chars().enumerate().map(node).collect())
}

fn chain(cards: usize, more: &[Wire]) -> Diagram {
    let wires: Vec<Wire> = (0..=cards).map(|from| (from, from + 1, "")).chain(more.iter().copied()).collect();
    sized(&format!("S{}E", "C".repeat(cards)), &wires)
}

fn edge(diagram: &Diagram, from: usize, to: usize) -> &Edge {
    diagram.edges.iter().find(|edge| (edge.from, edge.to) == (from, to)).unwrap()
}

fn crossings(diagram: &Diagram) -> usize {
    pairs(diagram, Rect::overlaps).filter(|(a, b)| a.from != b.from && a.to != b.to).count()
}

fn assert_tidy(diagram: &Diagram, case: &str) {
    let outer = |node: usize| diagram.nodes[node].frame.unwrap_or(node);
    for (index, node) in diagram.nodes.iter().enumerate() {
        for (other, earlier) in diagram.nodes[..index].iter().enumerate() {
            let is_inside = earlier.rect.union(node.rect) == earlier.rect;
            let is_right = if node.frame == Some(other) { is_inside } else { !earlier.rect.overlaps(node.rect) };
            assert!(is_right, "{case}: {} and {}", earlier.id, node.id);
        }
    }
    for edge in &diagram.edges {
        let name = format!("{case}: {} to {}", diagram.nodes[edge.from].id, diagram.nodes[edge.to].id);
        for (node, point) in [(edge.from, edge.points[0]), (edge.to, edge.points[edge.points.len() - 1])] {
            let touches = |node: usize| diagram.nodes[node].rect.grown(1).contains(point);
            assert!(touches(node) || touches(outer(node)), "{name} is loose");
        }
        for segment in edge.segments() {
            assert!((segment.width() == 0) != (segment.height() == 0), "{name} is slanted");
            assert!(diagram.nodes_in(segment).all(|node| node.is_frame()), "{name} crosses a node");
        }
        let Some(label) = edge.label.as_ref().filter(|_| !edge.is_on_demand && outer(edge.from) != outer(edge.to))
        else {
            continue;
        };
        assert!(edge.passes(Rect::at(label.rect.center(), 0, 0).grown(2)), "{name} misses its label");
        assert!(diagram.nodes_in(label.rect).next().is_none(), "{name} has its label on a node");
        for other in diagram.edges.iter().filter(|other| !other.is_on_demand) {
            let is_alike = other.to == edge.to
                && other.label.as_ref().is_some_and(|it| it.text == label.text && it.lines == label.lines);
            assert!(is_alike || !other.passes(label.rect), "{name} has {other:?} through its label");
        }
    }
    let lie_together = |a: Rect, b: Rect| (a.height() == 0) == (b.height() == 0) && a.grown(1).overlaps(b);
    for (a, b) in pairs(diagram, lie_together).filter(|(a, b)| !a.is_on_demand && !b.is_on_demand) {
        assert!(outer(a.from) == outer(b.from) || outer(a.to) == outer(b.to), "{case}: {a:?} lies on {b:?}");
    }
}

#[test]
fn every_file_has_its_wires_and_labels_clear_of_each_other() {
    for path in all_workflow_files() {
        assert_tidy(&Document::open(&path).unwrap().diagram(View::Overview, English), &path.display().to_string());
    }
}

#[test]
fn a_purchase_runs_straight_down_with_its_shortcuts_and_send_backs_beside_it() {
    let main =
        [(0, 2, ""), (2, 3, ""), (3, 4, "Amount over 5,000"), (4, 8, "Amount over 50,000"), (8, 9, ""), (9, 10, "")];
    let others = [(3, 9, "otherwise"), (4, 9, "otherwise"), (3, 2, "?Send back"), (8, 2, "?Send back")];
    let diagram = sized("SLCCFmmmCCE", &[&main[..], &others].concat()).laid_out(None);
    assert_tidy(&diagram, "the purchase");
    assert!(diagram.flow.is_downward && diagram.flow.wrap.is_none());
    assert!(main.iter().all(|(from, to, _)| edge(&diagram, *from, *to).points.len() == 2));
    assert_eq!(crossings(&diagram), 0);
    let [list, request, order] = [1, 2, 9].map(|node| diagram.nodes[node].rect);
    assert_eq!(edge(&diagram, 3, 9).points.last(), Some(&Point::new(order.right, order.center().y)));
    assert_eq!(edge(&diagram, 3, 2).points.last(), Some(&Point::new(request.left, request.center().y)));
    assert!(
        request.left - edge(&diagram, 3, 2).extent.left < 70
            && edge(&diagram, 8, 2).extent.left < diagram.nodes[4].rect.left
    );
    assert!(list.top == request.top && list.left > request.right);
}

#[test]
fn a_wide_fan_runs_left_to_right() {
    let wires: Vec<Wire> =
        [(0, 1, "")].into_iter().chain((2..9).flat_map(|card| [(1, card, ""), (card, 9, "")])).collect();
    let diagram = sized("SCCCCCCCCE", &wires).laid_out(None);
    assert_tidy(&diagram, "the fan");
    assert!(!diagram.flow.is_downward && crossings(&diagram) == 0);
}

#[test]
fn a_long_chain_wraps_and_its_wires_go_round_without_crossing() {
    let diagram = chain(36, &[(2, 37, "Reject"), (35, 1, "Send back")]).laid_out(None);
    assert_tidy(&diagram, "the chain");
    assert!(diagram.extent.width() < 2000 && diagram.extent.height() < 1270, "{:?}", diagram.extent);
    assert_eq!(crossings(&diagram), 0);
}

#[test]
fn a_step_added_at_the_end_moves_no_wire_before_it() {
    for cards in [3, 22] {
        let before = chain(cards, &[]).laid_out(None);
        let after = chain(cards + 1, &[]).laid_out(Some(&before));
        assert_eq!(before.flow, after.flow);
        assert!(before.edges[..cards].iter().zip(&after.edges).all(|(old, new)| old.points == new.points));
    }
}

#[test]
fn shortcuts_that_overlap_take_opposite_sides() {
    assert_eq!(crossings(&chain(4, &[(1, 3, "small"), (2, 4, "urgent")]).laid_out(None)), 0);
}

#[test]
fn members_in_turn_are_joined_inside_their_frame() {
    let diagram = sized("SFmmmE", &[(0, 1, ""), (2, 3, ""), (3, 4, ""), (4, 2, "?Again"), (1, 5, "")]).laid_out(None);
    assert_tidy(&diagram, "in turn");
    assert!([(2, 3), (3, 4)].iter().all(|(from, to)| edge(&diagram, *from, *to).points.len() == 2));
}

#[test]
fn the_labels_of_a_loop_stand_beside_it_and_apart() {
    let diagram = chain(1, &[(1, 1, "Remind"), (1, 1, "Add a comment")]).laid_out(None);
    let labels: Vec<Rect> = diagram.edges.iter().filter_map(|edge| Some(edge.label.as_ref()?.rect)).collect();
    assert!(!labels[0].overlaps(labels[1]) && labels[0].left == labels[1].left);
    assert!(labels[0].left > edge(&diagram, 1, 1).extent.right);
}

#[test]
fn wires_that_differ_only_under_their_names_stay_apart() {
    let mut diagram = chain(2, &[(1, 2, "Next"), (1, 2, "Next")]);
    diagram.edges[2].label.as_mut().unwrap().lines.push(("otherwise".into(), Tone::Neutral));
    assert_tidy(&diagram.laid_out(None), "two results");
}

#[test]
fn a_shortcut_on_the_outside_of_a_band_leaves_it_at_once() {
    let diagram = chain(20, &[(2, 21, "Reject")]).laid_out(None);
    assert_tidy(&diagram, "the chain");
    let after_label = diagram.nodes[4].rect.corner();
    let turn = edge(&diagram, 2, 21).points[3];
    assert!(turn.x > after_label.x && turn.y < after_label.y, "{turn:?} {:?}", diagram.flow);
}

fn any_wires() -> impl Strategy<Value = (usize, Vec<Wire>)> {
    let words = || prop::sample::select(&["", "", "Yes", "Amount over 5,000", "?Send back"][..]);
    (2..24_usize).prop_flat_map(move |cards| (Just(cards), vec((1..=cards, 1..=cards, words()), 0..2 * cards)))
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_graph_lays_out_tidily((cards, mut wires) in any_wires(), is_chain: bool) {
        if !is_chain {
            wires.push((0, 1, ""));
        }
        let diagram = if is_chain { chain(cards, &wires) } else { sized(&format!("S{}", "C".repeat(cards)), &wires) };
        assert_tidy(&diagram.laid_out(None), "random");
    }
}
