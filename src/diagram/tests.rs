use super::*;
use crate::document::Document;
use crate::testing::{all_workflow_files, fixture, key_of};

fn assert_tidy(diagram: &Diagram, what: &str) {
    for (index, node) in diagram.nodes.iter().enumerate() {
        assert!(
            diagram.nodes[..index].iter().all(|other| !other.rect.overlaps(node.rect)),
            "{what}: {} overlaps",
            node.id
        );
    }
    for edge in &diagram.edges {
        let source = &diagram.nodes[edge.from];
        assert_eq!(edge.points[0], source.pin_point(&source.pins[edge.pin]));
        assert!(diagram.nodes[edge.to].rect.grown(1).overlaps(Rect::at(edge.points[edge.points.len() - 1], 0, 0)));
        for ends in edge.points.windows(2) {
            assert!(ends[0].x == ends[1].x || ends[0].y == ends[1].y, "{what}: a slanted wire");
            assert!(
                diagram.nodes.iter().all(|node| !node.rect.overlaps(Rect::spanning(ends[0], ends[1]))),
                "{what}: a wire from {} crosses a node",
                source.id
            );
        }
    }
}

#[test]
fn every_file_lays_out_from_the_left_with_wires_clear_of_nodes() {
    for path in all_workflow_files() {
        let diagram = Document::open(&path).unwrap().diagram(None);
        assert_tidy(&diagram, &path.display().to_string());
        assert!(diagram.nodes[1..].iter().all(|node| node.rect.left > diagram.nodes[0].rect.right));
    }
}

#[test]
fn a_new_node_finds_room_and_moves_nothing() {
    let source = fixture("traces/split-join-article.xml");
    let mut known = Diagram::of_workflow(source.workflow()).placed(&Positions::default()).positions();
    known.remove(&key_of(source.workflow(), "step", 32));
    let diagram = Diagram::of_workflow(source.workflow()).placed(&known).routed(None);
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
    document.adopt_designer_layout().unwrap();
    let diagram = document.diagram(None);
    let [lower, upper] = [31, 32].map(|id| diagram.node_showing(key_of(document.workflow(), "step", id)).unwrap().rect);
    assert!(upper.left == lower.left && upper.bottom < lower.top);
    assert!(!document.is_modified());
}

#[test]
fn long_names_are_shortened_to_fit() {
    let fitted = text::fit(&"很长的名字".repeat(9), text::TITLE, 100);
    assert!(fitted.ends_with('…') && (85..=100).contains(&text::width(&fitted, text::TITLE)));
}
