//! Copying, cutting, pasting and duplicating.

use eframe::egui::OutputCommand;

use super::*;

impl Window {
    /// Gives what reaches the clipboard.
    fn clip(&mut self, event: Event) -> String {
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
    let copied = window.keys(Modifiers::COMMAND, Key::A).clip(Event::Copy);
    window.keys(Modifiers::COMMAND, Key::N).key(Key::Tab).type_all(&["Draft", "Last"]).once(|it| it.paste(&copied));
    assert_eq!((window.0.state().editors.len(), window.selected().len()), (2, 8));
    assert_eq!(window.workflow().steps.iter().map(|step| step.id).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert!(window.text().contains("jn.getStep(5)") && !window.text().contains("jn.getStep(31)"));
    window.select("Last").key(Key::C).type_all(&["step1"]).type_all(&["Go on"]);
    assert!(window.shows("Every run explored") && !window.shows("error: "));
}

#[test]
fn states_take_their_events_and_messages_along() {
    let mut window = Window::new();
    window.click("Order saga, mended").select("Created").keys(Modifiers::COMMAND, Key::ArrowRight);
    assert_eq!(window.selected(), ["Created", "Validated"]);
    let copied = window.clip(Event::Copy);
    window.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::N).once(|it| it.paste(&copied));
    assert_eq!(window.targets("Created"), ["Validated"]);
    let saga = window.editor().document.saga().unwrap();
    assert!(saga.handlers().all(|handler| saga.triggers().iter().any(|it| it.name == handler.event)));
    assert!(saga.message("TakePayment").is_some() && saga.message("OrderPlaced").is_none());

    window.keys(Modifiers::COMMAND, Key::N).paste(&copied);
    assert!(window.shows("cannot be pasted into each other") && !window.editor().has_unsaved_work());
}

#[test]
fn a_cut_heals_the_path_and_a_duplicate_stands_clear() {
    for mut window in Window::of_both_kinds() {
        let mut cut = String::new();
        window.select("Review").once(|it| {
            cut = it.clip(Event::Cut);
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
