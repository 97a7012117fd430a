use super::*;
use crate::base::message::Language;
use crate::diagram::View;
use crate::diagram::navigation::{Cursor, Direction};
use crate::diagram::palette::LIGHT;
use crate::project::Document;
use crate::testing::{all_saga_files, all_workflow_files, sample_path};
use crate::workflow::Workflow;
use crate::workflow::approval::{Edit, Signing, is_internal};

/// Each text with its full wording, its size and its box.
struct Texts {
    zoom: f32,
    found: Vec<(String, f32, Rect)>,
}

impl Surface for Texts {
    fn paint(&mut self, mark: Mark<'_>) {
        let Mark::Text { at, anchor, text, full, face, .. } = mark else { return };
        let (width, height) = (text::width(text, face), face.size as i32);
        let left = match anchor {
            Anchor::Start => 0,
            Anchor::Middle => width / 2,
            Anchor::End => width,
        };
        self.found.push((full.to_owned(), face.size, Rect::at(at - Point::new(left, height / 2), width, height)));
    }

    fn zoom(&self) -> f32 {
        self.zoom
    }
}

fn texts(zoom: f32, diagram: &Diagram, paint: impl FnOnce(&Scene<'_>, &mut Texts)) -> Vec<(String, f32, Rect)> {
    let mut texts = Texts { zoom, found: Vec::new() };
    paint(&Scene { diagram, colours: &LIGHT, highlights: &Highlights::default() }, &mut texts);
    texts.found
}

/// Sized, but not placed.
fn all_diagrams(view: View, language: Language) -> impl Iterator<Item = (String, Diagram)> {
    let paths = all_workflow_files().into_iter().chain(all_saga_files());
    paths.filter_map(move |path| {
        Some((path.display().to_string(), Document::open(&path).ok()?.design().diagram(view, language)))
    })
}

fn purchase() -> Diagram {
    let design = Document::open(&sample_path("purchase.xml")).unwrap().design();
    design.diagram(View::Overview, Language::English).laid_out(None)
}

#[test]
fn no_overview_shows_a_status_an_expression_or_a_generated_name() {
    for (path, diagram) in all_diagrams(View::Overview, Language::English) {
        let painted = texts(1.0, &diagram, |scene, texts| {
            for node in diagram.flow_nodes() {
                scene.paint_details(node, texts);
            }
            for label in diagram.edges.iter().flat_map(|edge| &edge.label) {
                scene.paint_label(label, None, texts);
            }
        });
        let rows = diagram.nodes.iter().flat_map(|node| &node.rows).map(|row| row.name.clone());
        for text in painted.into_iter().map(|(text, ..)| text).chain(rows) {
            // A state may be called Queued by its author.
            let is_a_name = diagram.nodes.iter().any(|node| node.name == text);
            let is_technical = |word: &str| (word == "Queued" && !is_a_name) || word == "null" || is_internal(word);
            assert!(
                !text.contains("${") && !text.split(|it: char| !it.is_alphanumeric()).any(is_technical),
                "{path}: {text}"
            );
        }
    }
}

#[test]
fn text_is_large_enough_stays_on_its_card_and_covers_no_other() {
    let views = [(View::Overview, Language::Chinese), (View::Detail, Language::English)];
    for (path, diagram) in views.into_iter().flat_map(|(view, language)| all_diagrams(view, language)) {
        for node in diagram.nodes.iter().filter(|node| node.pins.iter().all(|pin| !pin.is_unconnected())) {
            let painted = texts(1.0, &diagram, |scene, texts| scene.paint_details(node, texts));
            for (place, (text, size, rect)) in painted.iter().enumerate() {
                assert!(*size >= MIN_TEXT_SIZE, "{path}: {text}");
                assert!(node.shape != Shape::Card || node.rect.union(*rect) == node.rect, "{path}: {text}");
                assert!(painted[..place].iter().all(|(.., other)| !other.overlaps(*rect)), "{path}: {text}");
            }
        }
    }
}

#[test]
fn a_name_grows_as_the_view_zooms_out() {
    let diagram = purchase();
    let request = diagram.nodes.iter().find(|node| node.name == "Request").unwrap();
    for zoom in [LEGIBLE_ZOOM, 0.65, 1.0] {
        let (_, size, _) = texts(zoom, &diagram, |scene, texts| scene.paint_details(request, texts))[0];
        assert!(size * zoom >= MIN_TEXT_SIZE, "{size} at {zoom}");
    }
}

#[test]
fn a_send_back_is_drawn_while_its_card_is_selected() {
    let diagram = purchase();
    let review = diagram.nodes.iter().position(|node| node.name == "Manager review").unwrap();
    let back = diagram.edges.iter().find(|edge| edge.from == review && edge.is_on_demand).unwrap();
    let mut highlights = Highlights::default();
    assert!(!Scene { diagram: &diagram, colours: &LIGHT, highlights: &highlights }.shows_wire(back));
    highlights.selection.insert(diagram.nodes[review].key);
    assert!(Scene { diagram: &diagram, colours: &LIGHT, highlights: &highlights }.shows_wire(back));
}

#[test]
fn the_arrow_keys_follow_the_overview_into_a_frame_and_out_of_it() {
    let diagram = purchase();
    let onward = if diagram.flow.is_downward { Direction::Down } else { Direction::Right };
    let (mut cursor, mut selection) = (Cursor::default(), vec![diagram.nodes[0].key]);
    let mut next = || cursor.advance(&diagram, &mut selection, onward, false, diagram.extent).unwrap().name.clone();
    let expected = ["Request", "Manager review", "Countersign", "Budget", "Final approval", "Place the order"];
    assert_eq!(expected.map(|_| next()), expected);
}

#[test]
fn a_long_condition_is_wrapped_inside_its_label() {
    let words = "Amount over 1,000,000 and Category is Hardware and Has receipts: no";
    let label = crate::diagram::Label::new(words.into(), Tone::Neutral);
    let painted = texts(1.0, &Diagram::default(), |scene, texts| scene.paint_label(&label, None, texts));
    assert_eq!(painted.len(), 2);
    assert!(painted[1].0.ends_with("receipts: no"));
    assert!(painted.iter().all(|(.., rect)| label.rect.union(*rect) == label.rect));
}

/// The wires that no later box has covered.
struct OpenWires(Vec<Vec<Point>>);

impl Surface for OpenWires {
    fn paint(&mut self, mark: Mark<'_>) {
        match mark {
            Mark::Wire { points, .. } => self.0.push(points.to_vec()),
            Mark::Box { rect, .. } => {
                self.0.retain(|wire| wire.iter().any(|point| rect.union(Rect::at(*point, 0, 0)) != rect));
            }
            _ => {}
        }
    }
}

#[test]
fn the_arrows_between_signers_in_turn_lie_on_their_frame() {
    let mut document = Document::open(&sample_path("purchase.xml")).unwrap();
    let block = document.design().downcast::<Workflow>().unwrap().approvals().countersigns[0].clone();
    let edit = Edit::SetSigning { countersign: block.key, signing: Signing { in_turn: true, ..block.signing } };
    assert!(document.change(&edit.into(), None, Language::English).is_ok());
    let diagram = document.design().diagram(View::Overview, Language::English).laid_out(None);
    let mut wires = OpenWires(Vec::new());
    Scene { diagram: &diagram, colours: &LIGHT, highlights: &Highlights::default() }.paint_all(&mut wires);
    for pair in block.signers.windows(2) {
        let joins = |edge: &&Edge| [edge.from, edge.to].map(|node| diagram.nodes[node].key) == pair;
        let arrow = diagram.edges.iter().find(joins).unwrap();
        assert!(wires.0.iter().any(|wire| wire[..] == arrow.points[..]));
    }
}
