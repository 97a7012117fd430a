use proptest::collection::vec;
use proptest::prelude::*;

use super::palette::LIGHT;
use super::scene::{Highlights, Mark, Scene, Surface};
use super::*;
use crate::base::message::Language::English;
use crate::formats::SourceText;
use crate::notation::Notation;
use crate::project::Document;
use crate::testing::{all_workflow_files, fixture, key_of, seeded, workflow_from};

/// Step 1 is the node after the start. Each step has an action for each of its targets.
fn steps_leading_to(targets: &[Vec<usize>]) -> Diagram {
    let action = |to: &usize| {
        format!(r#"<action id="1" name="Go"><results><unconditional-result step="{to}"/></results></action>"#)
    };
    let step = |(id, targets): (usize, &Vec<usize>)| {
        let actions: String = targets.iter().map(action).collect();
        format!(r#"<step id="{id}" name="Step"><actions>{actions}</actions></step>"#)
    };
    let steps: String = (1..).zip(targets).map(step).collect();
    let text = format!("<workflow><initial-actions>{}</initial-actions><steps>{steps}</steps></workflow>", action(&1));
    workflow_from(&text).nodes_and_wires(English)
}

fn laid_out(diagram: Diagram) -> Diagram {
    diagram.laid_out(None)
}

/// As a user might place it, with no wrap.
fn in_one_line(diagram: Diagram) -> Diagram {
    with_corners(diagram, (0..).map(|place| (220 * place, 0)))
}

fn with_corners(mut diagram: Diagram, corners: impl IntoIterator<Item = (i32, i32)>) -> Diagram {
    for (node, (x, y)) in diagram.nodes.iter_mut().zip(corners) {
        node.move_to(Point::new(x, y));
    }
    diagram.routed(None)
}

/// The pairs of edges that have segments of which `holds` is true.
pub(super) fn pairs(diagram: &Diagram, holds: fn(Rect, Rect) -> bool) -> impl Iterator<Item = (&Edge, &Edge)> {
    let all =
        diagram.edges.iter().enumerate().flat_map(|(index, a)| diagram.edges[..index].iter().map(move |b| (a, b)));
    all.filter(move |(a, b)| a.segments().any(|first| b.segments().any(|second| holds(first, second))))
}

fn assert_tidy(diagram: &Diagram, case: &str) {
    assert_clear_of_nodes(diagram, case);
    let lie_together = |a: Rect, b: Rect| (a.height() == 0) == (b.height() == 0) && a.grown(2).overlaps(b);
    for (a, b) in pairs(diagram, lie_together) {
        assert!(a.to == b.to && a.is_back == b.is_back, "{case}: {a:?} lies on {b:?}");
    }
}

fn assert_clear_of_nodes(diagram: &Diagram, case: &str) {
    for (index, node) in diagram.nodes.iter().enumerate() {
        let earlier = &diagram.nodes[..index];
        assert!(earlier.iter().all(|other| !other.rect.overlaps(node.rect)), "{case}: {} overlaps", node.id);
    }
    for edge in &diagram.edges {
        let source = &diagram.nodes[edge.from];
        assert_eq!(edge.points[0], source.pin_point(&source.pins[edge.pin]));
        assert!(diagram.nodes[edge.to].rect.grown(1).overlaps(Rect::at(edge.points[edge.points.len() - 1], 0, 0)));
        for segment in edge.segments() {
            assert!(segment.width() == 0 || segment.height() == 0, "{case}: a slanted wire");
            assert!(diagram.nodes_in(segment).next().is_none(), "{case}: a wire from {} crosses a node", source.id);
        }
    }
}

#[test]
fn every_file_lays_out_from_the_left_with_wires_clear_of_nodes() {
    for path in all_workflow_files() {
        let diagram = Document::open(&path).unwrap().stored_diagram(English);
        assert_tidy(&diagram, &path.display().to_string());
        // A wrapped band begins below the start.
        let start = diagram.nodes[0].rect;
        let follows = |rect: Rect| rect.left > start.right || (rect.left > start.left && rect.top > start.bottom);
        assert!(diagram.nodes[1..].iter().all(|node| follows(node.rect)), "{}", path.display());
    }
}

#[test]
fn the_same_file_gives_the_same_picture() {
    let [first, second] =
        ["traces/random-02.xml"; 2].map(|name| laid_out(fixture(name).workflow().nodes_and_wires(English)));
    assert!(first.nodes.iter().zip(&second.nodes).all(|(a, b)| a.rect == b.rect));
    assert!(first.edges.iter().zip(&second.edges).all(|(a, b)| a.points == b.points));
}

#[test]
fn the_longest_way_runs_straight_and_a_side_branch_level() {
    let diagram =
        laid_out(steps_leading_to(&[vec![2, 5], vec![3], vec![4, 2, 2, 2], vec![7], vec![6], vec![7], vec![]]));
    let top = |index: usize| diagram.nodes[index].rect.top;
    assert_eq!([2, 3, 4].map(top), [top(1); 3]);
    assert!(top(5) > top(1) && top(6) == top(5));
    for ends in [(0, 1), (1, 2), (2, 3), (3, 4), (4, 7), (5, 6)] {
        assert_eq!(diagram.edges.iter().find(|edge| (edge.from, edge.to) == ends).unwrap().points.len(), 2, "{ends:?}");
    }
}

fn chain(steps: usize) -> Vec<Vec<usize>> {
    (2..=steps).map(|next| vec![next]).chain([vec![]]).collect()
}

#[test]
fn a_long_chain_wraps_and_only_the_wires_between_bands_bend() {
    let diagram = laid_out(steps_leading_to(&chain(36)));
    assert_tidy(&diagram, "the chain");
    assert!(diagram.extent.width() <= 1500 && diagram.extent.height() <= 950, "{:?}", diagram.extent);
    for edge in &diagram.edges {
        assert_eq!(edge.points.len() > 2, diagram.nodes[edge.to].rect.left < diagram.nodes[edge.from].rect.left);
    }
    assert_eq!(pairs(&diagram, Rect::overlaps).count(), 0);
}

#[test]
fn a_chain_whose_every_step_leads_far_back_is_not_wrapped() {
    let targets: Vec<Vec<usize>> = (2..=150).map(|next| vec![next, 1]).chain([vec![]]).collect();
    assert_eq!(steps_leading_to(&targets).placed(&Positions::default()).flow, Flow::default());
}

#[test]
fn a_step_added_to_a_wrapped_chain_leaves_the_others_where_they_are() {
    let before = laid_out(steps_leading_to(&chain(20)));
    let after = steps_leading_to(&chain(21)).laid_out(Some(&before));
    assert!(before.nodes[..20].iter().zip(&after.nodes).all(|(old, new)| old.rect == new.rect));
}

#[test]
fn a_new_wire_and_a_moved_node_leave_the_other_wires_alone() {
    let mut targets = vec![vec![2, 4], vec![3, 1], vec![4, 1], vec![5, 2], vec![6, 1], vec![]];
    let before = laid_out(steps_leading_to(&targets));
    targets[4].push(3);
    let mut corners: Vec<Point> = before.nodes.iter().map(|node| node.rect.corner()).collect();
    corners[6].x += 90;
    let mut after = steps_leading_to(&targets);
    for (node, corner) in after.nodes.iter_mut().zip(corners) {
        node.move_to(corner);
    }
    let after = after.routed(Some(&before));
    assert_tidy(&after, "after the edit");
    assert!(before.edges.iter().zip(&after.edges).all(|(old, new)| old.from == 5 || old.points == new.points));
}

#[test]
fn a_wide_fan_has_no_crossings() {
    let mut targets = vec![(2..102).collect()];
    targets.extend(vec![vec![102]; 100].into_iter().chain([vec![]]));
    let diagram = laid_out(steps_leading_to(&targets));
    assert_tidy(&diagram, "the fan");
    assert_eq!(pairs(&diagram, Rect::overlaps).count(), 0);
}

#[test]
fn a_wide_fan_of_send_backs_stays_tidy() {
    let mut targets = vec![(2..102).collect()];
    targets.extend(vec![vec![1, 102]; 100].into_iter().chain([vec![]]));
    assert_tidy(&laid_out(steps_leading_to(&targets)), "the fan");
}

#[test]
fn long_wires_to_one_step_share_a_lane() {
    let targets: Vec<Vec<usize>> = (2..=60).map(|next| vec![next, 61]).chain([vec![61], vec![]]).collect();
    let diagram = in_one_line(steps_leading_to(&targets));
    assert_tidy(&diagram, "the chain");
    let mut lanes: Vec<i32> =
        diagram.edges.iter().flat_map(Edge::segments).filter(|it| it.width() > 500).map(|it| it.top).collect();
    lanes.dedup();
    assert_eq!(lanes.len(), 1);
}

#[test]
fn the_label_of_a_missing_target_is_clear_of_nodes_and_wires() {
    let diagram = laid_out(steps_leading_to(&[vec![1_000_000_000, 2], vec![]]));
    let (label, _) = diagram.nodes[1].missing_target_labels().next().unwrap();
    assert!(!diagram.edges.iter().flat_map(Edge::segments).chain([diagram.nodes[2].rect]).any(|it| it.overlaps(label)));
}

#[test]
fn a_wire_finds_its_way_into_a_box() {
    let mut targets = vec![vec![]; 6];
    targets[0] = vec![2];
    let mut diagram = steps_leading_to(&targets);
    // The only opening is at the top of the far side.
    let walls = [(400, -200, 30, 400), (430, -200, 400, 30), (430, 170, 400, 30), (800, -120, 30, 290)];
    for (wall, (x, y, width, height)) in diagram.nodes[3..].iter_mut().zip(walls) {
        wall.rect = Rect::at(Point::new(x, y), width, height);
    }
    assert_tidy(&with_corners(diagram, [(0, 0), (100, 0), (550, 0)]), "the box");
}

#[test]
fn nodes_in_a_heap_or_far_apart_still_get_their_wires() {
    for step in [0, 7, 16_000_000] {
        let diagram = steps_leading_to(&[vec![2, 3, 1], vec![3, 1], vec![1, 2]]);
        let diagram = with_corners(diagram, (0..).map(|place| (place * step, -place * step)));
        for edge in &diagram.edges {
            assert!(edge.points.len() >= 2 && edge.segments().all(|it| it.width() == 0 || it.height() == 0));
        }
    }
}

#[test]
fn moving_a_node_of_a_large_diagram_reroutes_only_the_wires_near_it() {
    let targets: Vec<_> = (1..150).map(|id| vec![id + 1, id + 2]).chain([vec![], vec![]]).collect();
    let before = in_one_line(steps_leading_to(&targets));
    let wires = before.edges.iter().filter(|edge| [20, 21].contains(&edge.from));
    let lane = wires.flat_map(Edge::segments).max_by_key(|it| it.top).unwrap();
    let mut after = before.clone();
    let in_the_way = Point::new(lane.center().x - 50, lane.top - 2);
    after.preview_move(&Positions::from_iter([(before.nodes[151].key, in_the_way)]));
    assert_tidy(&after, "the moved diagram");
    let changed = before.edges.iter().zip(&after.edges).filter(|(old, new)| old.points != new.points).count();
    assert!((2..=6).contains(&changed), "{changed}");

    after.preview_move(&before.positions());
    let bends = |diagram: &Diagram| diagram.edges.iter().map(|edge| edge.points.len()).sum::<usize>();
    assert_eq!(bends(&after), bends(&before));
}

#[test]
fn the_wires_of_a_very_large_diagram_stay_on_a_node_that_an_edit_moves() {
    let mut diagram = laid_out(steps_leading_to(&chain(2200)));
    let (node, shift) = (diagram.nodes[100].clone(), Point::new(4, 10));
    let ends = |diagram: &Diagram| [*diagram.edges[99].points.last().unwrap(), diagram.edges[100].points[0]];
    let before = ends(&diagram);
    diagram.preview_edit(&Positions::from_iter([(node.key, node.rect.corner() + shift)]));
    assert_eq!(ends(&diagram), before.map(|end| end + shift));
    assert!(diagram.edges.iter().flat_map(|it| it.points.array_windows()).all(|[a, b]| a.x == b.x || a.y == b.y));
}

#[test]
fn a_selection_is_laid_out_from_its_first_node_and_clear_of_the_rest() {
    let diagram = steps_leading_to(&[vec![2], vec![3], vec![4, 2], vec![5], vec![]]);
    let lay_out_middle = |last_corner| {
        let diagram = with_corners(diagram.clone(), [(0, 0), (100, 0), (400, 0), (0, 300), (300, 600), last_corner]);
        let moved = diagram.lay_out_selection(diagram.nodes[2..5].iter().map(|node| node.key).chain([Key::DOCUMENT]));
        assert_eq!(moved.len(), 3);
        let known = diagram.positions().into_iter().chain(moved).collect();
        let diagram = diagram.placed(&known).routed(None);
        assert_tidy(&diagram, "the selection");
        let is_in_line = |[a, b]: &[Node; 2]| a.rect.right < b.rect.left && a.rect.top == b.rect.top;
        assert!(diagram.nodes[2..5].array_windows().all(is_in_line));
        diagram.nodes[2].rect.corner()
    };
    assert_eq!(lay_out_middle((2000, 0)), Point::new(400, 0));
    assert_eq!(lay_out_middle((700, 0)), Point::new(400, HEADER_HEIGHT + 20));
    assert!(diagram.lay_out_selection([]).is_empty());
}

fn any_targets() -> impl Strategy<Value = Vec<Vec<usize>>> {
    (2..16_usize).prop_flat_map(|steps| vec(vec(1..=steps, 0..4), steps))
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_graph_lays_out_tidily_from_left_to_right(targets in any_targets()) {
        let diagram = laid_out(steps_leading_to(&targets));
        assert_tidy(&diagram, "laid out");
        for edge in diagram.edges.iter().filter(|edge| !edge.is_back) {
            let (from, to) = (diagram.nodes[edge.from].rect, diagram.nodes[edge.to].rect);
            prop_assert!(from.right < to.left || (diagram.flow != Flow::default() && from.bottom < to.top));
        }
    }

    #[test]
    fn wires_stay_apart_wherever_nodes_are_put_with_room_between(targets in any_targets(), cells in scattered(200, 160)) {
        assert_tidy(&with_corners(steps_leading_to(&targets), cells), "scattered");
    }

    #[test]
    fn wires_stay_clear_of_nodes_that_are_packed_tight(targets in any_targets(), cells in scattered(156, 119)) {
        assert_clear_of_nodes(&with_corners(steps_leading_to(&targets), cells), "packed");
    }
}

/// The cells of a grid in any order, with its rows out of line. The largest card of `any_targets` is 148 by 111.
fn scattered(width: i32, height: i32) -> impl Strategy<Value = Vec<(i32, i32)>> {
    let grid = move |shifts: Vec<i32>| {
        (0..16).map(|cell| (cell % 4 * width + shifts[cell as usize / 4], cell / 4 * height)).collect::<Vec<_>>()
    };
    vec(0..width, 4).prop_map(grid).prop_shuffle()
}

#[test]
fn a_new_node_finds_room_and_moves_nothing() {
    let source = fixture("traces/split-join-article.xml");
    let mut known = source.workflow().nodes_and_wires(English).placed(&Positions::default()).positions();
    known.remove(&key_of(source.workflow(), "step", 32));
    let diagram = source.workflow().nodes_and_wires(English).placed(&known).routed(None);
    assert_tidy(&diagram, "the article");
    assert!(known.iter().all(|(key, corner)| diagram.positions()[key] == *corner));
}

#[test]
fn the_swing_designers_positions_keep_their_arrangement() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.xml"), fixture("traces/split-join-article.xml").bytes()).unwrap();
    let cells = "<layout><cell id='31' type='StepCell' x='10.0' y='200'/><cell id='32' type='StepCell' x='10' y='140'/><cell id='5' type='StepCell' x='0' y='0'/></layout>";
    std::fs::write(folder.path().join("a.lyt"), cells).unwrap();
    let mut document = Document::open(&folder.path().join("a.xml")).unwrap();
    document.adopt_designer_layout(English).unwrap();
    let diagram = document.stored_diagram(English);
    let [lower, upper] =
        [31, 32].map(|id| diagram.node_showing(key_of(&document.as_workflow(), "step", id)).unwrap().rect);
    assert!(upper.left == lower.left && upper.bottom < lower.top);
    assert!(!document.is_modified());
}

#[test]
fn the_part_of_a_wire_under_the_pointer_is_found() {
    let mut diagram = with_corners(steps_leading_to(&[vec![2], vec![]]), [(0, 0), (100, 0), (600, 0)]);
    let bend = Point::new(400, 200);
    diagram.preview_bends(1, vec![bend]);
    let (pin, tip) = (diagram.edges[1].points[0], *diagram.edges[1].points.last().unwrap());
    let found =
        [bend, tip, pin + Point::new(9, 3), bend + Point::new(0, 30)].map(|at| diagram.wire_at(at, |it| it as i32));
    assert_eq!(found, [Some((1, WirePart::Bend(0))), Some((1, WirePart::Arrowhead)), Some((1, WirePart::Line)), None]);
}

#[test]
fn a_selected_wire_is_painted_on_top_of_the_others() {
    struct WireColours(Vec<palette::Rgb>);
    impl Surface for WireColours {
        fn paint(&mut self, mark: Mark<'_>) {
            if let Mark::Wire { pen, .. } = mark {
                self.0.push(pen.colour);
            }
        }
    }
    let diagram = laid_out(steps_leading_to(&[vec![2], vec![3], vec![]]));
    let [selection, errors] = [0, 1].map(|edge| [diagram.key_of(&diagram.edges[edge])].into_iter().collect());
    let (highlights, mut painted) =
        (Highlights { selection, errors, ..Highlights::default() }, WireColours(Vec::new()));
    Scene { diagram: &diagram, colours: &LIGHT, highlights: &highlights }.paint_all(&mut painted);
    assert_eq!(painted.0, [LIGHT.wire, LIGHT.error, LIGHT.accent]);
}

#[test]
fn long_names_are_shortened_to_fit() {
    let fitted = text::fit(&"很长的名字".repeat(9), text::TITLE, 100);
    assert!(fitted.ends_with('…') && (85..=100).contains(&text::width(&fitted, text::TITLE)));
}

#[test]
fn long_titles_keep_both_ends_and_long_texts_wrap() {
    let fitted = text::fit_both_ends("ConvertDocumentToContentLevel2", text::TITLE, 160);
    assert!(fitted.starts_with("Convert") && fitted.ends_with("Level2") && text::width(&fitted, text::TITLE) <= 160);
    let wrap = |words, max_lines| text::wrap(words, text::CAPTION, 62, max_lines);
    assert_eq!(wrap("one two three\n\nfour", 9), ["one two", "three", "", "four"]);
    assert_eq!(wrap("请先问法务，再交给财务处审核", 2), ["请先问法", "务，再交…"]);
}
