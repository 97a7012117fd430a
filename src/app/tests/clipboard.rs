//! Copying, cutting, pasting and duplicating.

use eframe::egui::OutputCommand;

use super::*;

impl Window {
    /// Returns the text that reaches the clipboard.
    fn copy_by(&mut self, event: Event) -> String {
        self.0.event(event);
        self.0.step();
        let copied =
            |it: &OutputCommand| if let OutputCommand::CopyText(text) = it { Some(text.clone()) } else { None };
        let text = self.0.output().platform_output.commands.iter().find_map(copied).unwrap();
        self.settle();
        text
    }

    fn paste(&mut self, text: &str) -> &mut Window {
        self.0.event(Event::Paste(text.into()));
        self.settle()
    }
}

#[test]
fn a_parallel_block_is_pasted_into_another_document_with_fresh_ids() {
    let mut window = Window::with(&fixture_path("traces/split-join-article.xml"));
    let copied = window.keys(Modifiers::COMMAND, Key::A).copy_by(Event::Copy);
    window.keys(Modifiers::COMMAND, Key::N).key(Key::Tab).type_all(&["Draft", "Last"]).once(|it| it.paste(&copied));
    assert_eq!((window.workspace().editors.len(), window.selected().len()), (2, 8));
    assert_eq!(window.workflow().steps.iter().map(|step| step.id).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert!(window.text().contains("jn.getStep(5)") && !window.text().contains("jn.getStep(31)"));
    window.select("Last").key(Key::C).type_all(&["step1"]).type_all(&["Go on"]);
    assert!(window.shows("Every run explored") && !window.shows("error: "));
}

#[test]
fn a_cut_reconnects_the_path_and_a_duplicate_overlaps_nothing() {
    for mut window in Window::of_both_kinds() {
        let mut cut = String::new();
        window.select("Review").once(|it| {
            cut = it.copy_by(Event::Cut);
            it
        });
        assert_eq!(window.targets("Draft"), ["Sign"]);
        assert_eq!(window.once(|it| it.paste(&cut)).selected(), ["Review"]);

        window.select("Draft").keys(Modifiers::COMMAND, Key::ArrowRight).once(|it| it.keys(Modifiers::COMMAND, Key::D));
        let diagram = &window.editor().diagram;
        assert_eq!((diagram.nodes.len(), diagram.edges.len()), (7, 4));
        assert!(diagram.nodes.iter().all(|node| diagram.nodes_in(node.rect).count() == 1));
        assert!(diagram.nodes.iter().all(|node| diagram.nodes.iter().filter(|it| it.id == node.id).count() == 1));
    }
}
