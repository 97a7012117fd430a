use quick_xml::events::Event;
use skrifa::{FontRef, MetadataProvider};

use super::drawing::Drawing;
use super::element::Element;
use super::fonts::Weight;
use super::graph::Graph;
use super::*;
use crate::base::geometry::Point;
use crate::base::message::Language::English;
use crate::base::table::Table;
use crate::diagram::palette::{LIGHT, Rgb};
use crate::diagram::{Diagram, PinTarget, Positions, View};
use crate::notation::{Design, Notation};
use crate::testing::{fixture, workflow_from};

const HOSTILE: &str = "<script>x</script> \"R&D\" ]]> --> \\N\r\n\u{0}\u{1b}\u{ffff}\\";

fn diagram_of(name: &str) -> Diagram {
    fixture(name).workflow().nodes_and_wires(English).placed(&Positions::default()).routed(None)
}

fn leave_request() -> Diagram {
    diagram_of("traces/chinese-leave-request.xml")
}

/// With this for every piece of text.
fn with_text(words: &str) -> Diagram {
    let mut diagram = leave_request();
    for node in &mut diagram.nodes {
        [node.name, node.title, node.tag] = [words; 3].map(str::to_owned);
        node.footer.fill(words.to_owned());
        for row in &mut node.rows {
            [row.name, row.label, row.flags] = [words; 3].map(str::to_owned);
        }
    }
    diagram
}

/// With its last node moved away.
fn stretched(x: i32, y: i32) -> Diagram {
    let mut diagram = leave_request();
    diagram.nodes.last_mut().unwrap().move_to(Point::new(x, y));
    diagram.routed(None)
}

fn review(title: &str, tables: &[Table]) -> Review {
    Review::new(title, &title.into(), tables, English)
}

fn chart(diagram: &Diagram) -> String {
    mermaid(Picture::of(diagram)).0
}

fn count(bytes: &[u8], wanted: &str) -> usize {
    bytes.windows(wanted.len()).filter(|window| *window == wanted.as_bytes()).count()
}

#[test]
fn svg_keeps_markup_as_text() {
    let picture = svg(Picture::of(&with_text(HOSTILE)), HOSTILE);
    let mut reader = quick_xml::Reader::from_str(&picture);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                assert!(["svg", "title", "style", "rect", "path", "text"].contains(&tag.name().as_ref()), "{tag:?}")
            }
            Event::Eof => break,
            _ => {}
        }
    }
    assert!(picture.contains(r">&lt;script&gt;x&lt;/script&gt; &quot;R&amp;D&quot; ]]&gt; --&gt; \N     \</text>"));
    assert!(!picture.contains(['\0', '\u{1b}', '\u{ffff}']));
}

#[test]
fn an_embedded_font_has_the_letters_in_use_and_no_others() {
    // The bold font lacks the second letter.
    let drawing = Drawing::of(&with_text("请喆"));
    let letters = Weight::ALL.map(|weight| {
        let file = fonts::subset(weight, drawing.labels().flat_map(fonts::glyphs)).unwrap();
        assert!(file.len() < 10_000);
        let charmap = FontRef::new(&file).unwrap().charmap();
        charmap.mappings().filter_map(|(code, _)| char::from_u32(code)).collect::<String>()
    });
    assert_eq!(letters, ["喆请", "请"]);
}

#[test]
fn letters_that_no_bundled_font_has_are_reported() {
    assert_eq!(Picture::of(&with_text("请喆 a\n한")).missing_letters().into_iter().collect::<String>(), "한");
}

#[test]
fn both_weights_have_the_letters_of_europe() {
    let letters = "ąćęłńśźżŁ čďěňřšťůžľĺŕ őűŐ ăâșțȘ ğıİş āēģīķļņūėįų ħġċ đ ŵŷ œŒ þðẞ Έίήώϊΰ їєґіўЂљњћџѓќ €₴";
    for weight in Weight::ALL {
        let charmap = FontRef::new(weight.file()).unwrap().charmap();
        assert_eq!(String::from_iter(letters.chars().filter(|letter| charmap.map(*letter).is_none())), "");
    }
    let drawing = Drawing::of(&with_text("łřőΈї"));
    assert!(drawing.labels().flat_map(fonts::glyphs).all(|glyph| glyph.letter == ' ' || glyph.outline().is_some()));
}

#[test]
fn sheets_hold_every_letter_inside_the_margins_and_repeat_the_head() {
    let script = "    statement();\n".repeat(150) + &"x".repeat(2_000);
    let rows = (0..200)
        .map(|number| [format!("row{number}").into(), "".into(), "几个字 a few words ".repeat(number % 9).into()]);
    let rows = rows.chain([["last".into(), "".into(), script.into()]]);
    let table = Table::new("Heading".into(), ["First", "Unused", "Third"].map(Message::from), rows);
    let sheets = sheets::of(&review("", &[table]));
    let mut all = String::new();
    for sheet in &sheets {
        let room = sheet.paper.map(|side| (side - 2.0 * tiles::MARGIN) / tiles::FULL_SCALE);
        let labels = sheet
            .elements
            .iter()
            .filter_map(|it| if let Element::Label(label) = it { Some((it, label)) } else { None });
        let mut texts = Vec::new();
        for (element, label) in labels {
            assert!(element.extent().iter().zip(room).all(|((_, end), room)| *end <= room), "{}", label.text);
            texts.push(label.text.as_str());
        }
        assert!(texts.contains(&"First") && !texts.contains(&"Unused"));
        all += &texts.concat();
    }
    assert!(sheets.len() > 5);
    assert_eq!(["row", "    statement();", "x"].map(|text| all.matches(text).count()), [200, 150, 2_000]);
    assert_eq!(all.matches('几').count(), (0..200).map(|number| number % 9).sum::<usize>());
}

#[test]
fn html_keeps_markup_as_text_and_cells_keep_their_lines() {
    let table =
        Table { note: HOSTILE.into(), ..Table::new(HOSTILE.into(), [HOSTILE.into()], [[HOSTILE.into()]].into_iter()) };
    let empty = Table { heading: "Findings".into(), ..Table::default() };
    let page = html(Picture::of(&with_text(HOSTILE)), &review(HOSTILE, &[table, empty]));
    for forbidden in ["<script", "-->", "]]>", "\"R&", "\0", "src=", "Findings"] {
        assert!(!page.contains(forbidden), "{forbidden}");
    }
    assert!(page.contains("--&gt; \\N\n   \\</td>"));
    assert_eq!(page.matches("href=").count(), page.matches("href=\"#").count());
    assert_eq!(page.matches("url(").count(), page.matches("url(data:").count());
}

#[test]
fn dot_keeps_quotes_backslashes_and_entities_as_text() {
    let graph = dot(Picture::of(&with_text(HOSTILE)), HOSTILE);
    assert!(graph.contains(r#"n1 [label="<script>x</script> \"R&amp;D\" ]]> --> \\N     \\"]"#), "{graph}");
}

#[test]
fn mermaid_keeps_its_own_syntax_as_text() {
    let cases = [
        (HOSTILE, "#60;script#62;x#60;/script#62; #34;R#38;D#34; #93;#93;#62; --#62; #92;N     #92;"),
        ("%%{init}%% `a` $$b$$", "#37;#37;#123;init#125;#37;#37; #96;a#96; #36;#36;b#36;#36;"),
        ("12. direction TB", "12#46; direction#32;TB"),
        ("请假 (3.5 days)", "请假 (3.5 days)"),
        ("", " "),
    ];
    for (name, spelled) in cases {
        assert_eq!(chart(&with_text(name)).lines().nth(2).unwrap(), format!("    n1(\"{spelled}\")"));
    }
}

#[test]
fn each_transition_is_one_edge_named_after_its_row() {
    let mut diagram = diagram_of("traces/conditional-order.xml");
    let edge = diagram.edges.iter().find(|edge| diagram.nodes[edge.from].rows.get(1).is_some_and(|row| row.is_detail));
    let edge = edge.unwrap().clone();
    let rows = &mut diagram.nodes[edge.from].rows;
    (rows[0].name, rows[1].name) = ("Approve".into(), "if large".into());
    let (graph, chart) = (dot(Picture::of(&diagram), "a"), chart(&diagram));
    assert!(graph.contains(&format!("n{} -> n{} [label=\"Approve (if large)\"", edge.from, edge.to)), "{graph}");
    assert!(chart.contains(&format!("n{} -->|\"Approve (if large)\"| n{}\n", edge.from, edge.to)), "{chart}");
    assert_eq!(graph.matches(" -> n").count(), diagram.edges.len());
    assert_eq!(chart.matches("->").count(), diagram.edges.len());
}

/// With these global actions, and these actions in its first step.
fn two_steps(view: View, global: &str, actions: &str) -> Diagram {
    let text = format!(
        r#"<workflow><initial-actions>{}</initial-actions><global-actions>{global}</global-actions>
        <steps><step id="1" name="Draft"><actions>{}{actions}</actions></step><step id="2" name="Filed"/></steps></workflow>"#,
        action(1, "Go", "", 1),
        action(11, "Submit", "", 2),
    );
    Design::from(workflow_from(&text)).diagram(view, English).laid_out(None)
}

fn action(id: usize, name: &str, attributes: &str, step: i32) -> String {
    let result = format!(r#"<unconditional-result old-status="Done" status="Open" step="{step}"/>"#);
    format!(r#"<action id="{id}" name="{name}" {attributes}><results>{result}</results></action>"#)
}

/// Each as "Draft -Submit-> Filed".
fn transitions(diagram: &Diagram) -> Vec<String> {
    let Graph { vertices, transitions, .. } = Graph::of(Picture::of(diagram));
    let name = |index: usize| &vertices[index].lines[0];
    transitions.iter().map(|it| format!("{} -{}-> {}", name(it.from), it.lines.join("+"), name(it.to))).collect()
}

#[test]
fn an_ending_action_leads_to_an_end_a_staying_one_is_a_loop_and_a_missing_target_is_named() {
    let own = [
        action(12, "Withdraw", r#"finish="true""#, 1),
        action(13, "Edit", "", -1),
        action(14, "Comment", "", 1),
        action(15, "Escalate", "", 9),
    ];
    for (view, anywhere) in [(View::Detail, "Any step"), (View::Overview, "At any step")] {
        let found = transitions(&two_steps(view, &action(91, "Add a note", "", -1), &own.concat()));
        let note = format!("{anywhere} -Add a note-> {anywhere}");
        for wanted in ["Draft -Withdraw-> End", "Draft -Edit+Comment-> Draft", "Draft -Escalate-> step 9?", &note] {
            assert!(found.iter().any(|it| it == wanted), "{view:?} lacks {wanted}: {found:?}");
        }
        assert_eq!(found.len(), 6, "{found:?}");
    }
}

#[test]
fn mermaid_says_when_a_chart_is_beyond_its_limits() {
    let limits = |edges: usize, name: &str| {
        let actions: String = (2..edges).map(|id| action(100 + id, name, "", 2)).collect();
        let design = two_steps(View::Detail, "", &actions);
        mermaid(Picture::of(&design)).1.iter().map(Message::id).collect::<Vec<_>>()
    };
    assert_eq!(limits(500, "a"), [""; 0]);
    assert_eq!(limits(501, "a"), ["loss-mermaid-edges"]);
    assert_eq!(limits(70, &"<".repeat(190)), ["loss-mermaid-length"]);
}

#[test]
fn pixels_show_the_canvas_the_start_and_chinese_letters() {
    let diagram = leave_request();
    let (frame, picture) = (Drawing::of(&diagram).frame, pixels(Picture::of(&diagram)).unwrap());
    assert_eq!([picture.width, picture.height], [frame.width(), frame.height()].map(|side| 2 * side as usize));
    let colour = |Point { x, y }| {
        let at = 8 * ((y - frame.top) as usize * picture.width + (x - frame.left) as usize);
        Rgb(picture.rgba[at], picture.rgba[at + 1], picture.rgba[at + 2])
    };
    assert_eq!(colour(frame.corner()), LIGHT.canvas);
    assert_eq!(colour(diagram.nodes[0].rect.center()), LIGHT.accent);
    let card = diagram.nodes[1].rect;
    assert!((card.left..card.center().x).any(|x| colour(Point::new(x, card.top + 17)) == LIGHT.text));
    assert!(png(Picture::of(&diagram)).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_long_bitmap_is_folded_and_a_huge_one_refused() {
    let folded = pixels(Picture::of(&stretched(90_000, 0))).unwrap();
    assert!(folded.width <= 16_000 && folded.height > folded.width / 2);
    let Rgb(red, green, blue) = LIGHT.text;
    let last_strip = &folded.rgba[folded.rgba.len() / 10 * 9..];
    assert!(last_strip.chunks(4).any(|pixel| pixel == [red, green, blue, 255]));
    assert!(matches!(png(Picture::of(&stretched(40_000, 40_000))), Err(PictureError::TooManyPixels { .. })));
}

#[test]
fn the_picture_has_room_for_the_name_of_a_missing_target() {
    let mut diagram = leave_request();
    diagram.nodes[1].pins[0].target = PinTarget::Missing("far away ".repeat(99));
    let drawing = Drawing::of(&diagram);
    assert!(drawing.elements.iter().all(|element| element.extent()[0].1 < drawing.size()[0]));
}

#[test]
fn pdf_is_small_repeatable_and_maps_its_glyphs_to_text() {
    for write in [pdf, pdf_on_a4] {
        let file = write(Picture::of(&with_text(&format!("请喆한{HOSTILE}"))), &review(HOSTILE, &[])).unwrap();
        assert!(file.starts_with(b"%PDF") && file.len() < 100_000);
        assert_eq!(count(&file, "/ToUnicode"), 2);
        let plain = || write(Picture::of(&leave_request()), &review("a", &[]));
        assert_eq!(plain(), plain());
    }
}

#[test]
fn a4_pages_show_each_label_once_and_whole() {
    let diagram = stretched(4_000, 2_500);
    let drawing = Drawing::of(&diagram);
    let tiles = tiles::tiling(&diagram, &drawing).unwrap().tiles(&drawing);
    assert!(tiles.len() > 1);
    let labels = tiles.iter().flat_map(|tile| &tile.elements).filter(|element| matches!(element, Element::Label(_)));
    assert_eq!(labels.count(), drawing.labels().count());
}

#[test]
fn nodes_at_the_ends_of_the_plane_fit_one_page_but_not_a4() {
    let diagram = stretched(50_000_000, -50_000_000);
    assert!(pdf(Picture::of(&diagram), &Review::default()).is_ok());
    assert!(matches!(pdf_on_a4(Picture::of(&diagram), &Review::default()), Err(PictureError::TooManyPages { .. })));
}

#[test]
fn an_empty_diagram_gives_an_empty_picture() {
    let nothing = Diagram::default();
    assert!(!svg(Picture::of(&nothing), "").contains("<path"));
    assert!(
        png(Picture::of(&nothing)).is_ok()
            && pdf(Picture::of(&nothing), &Review::default()).is_ok()
            && pdf_on_a4(Picture::of(&nothing), &Review::default()).is_ok()
    );
}

#[test]
fn a_graph_tells_what_a_saga_waits_for_from_what_it_sends() {
    let diagram = crate::testing::sample_saga("trip").overview(English);
    let lines: Vec<String> = Graph::of(Picture::of(&diagram)).transitions.into_iter().flat_map(|it| it.lines).collect();
    for line in [
        "AllBooked (waits for FlightBooked, HotelBooked, CarBooked; sends TripConfirmed)",
        "FlightBooked (sends CancelFlight)",
    ] {
        assert!(lines.iter().any(|it| it == line), "{lines:?}");
    }
}
