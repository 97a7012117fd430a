//! Fields and roles, in a document that has no step yet.

use super::*;
use crate::workflow::approval::{Edit, Field, FieldKind, Who};

impl Window {
    fn with_no_step() -> Window {
        let mut window = Window::for_approvals();
        window.click("New workflow");
        window
    }

    /// The press and the release arrive in one frame, as from a touchpad.
    #[track_caller]
    fn touch(&mut self, name: &str) -> &mut Window {
        let (pos, button, modifiers) = (self.place(name), PointerButton::Primary, Modifiers::NONE);
        let buttons = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        self.0.input_mut().events.extend([Event::PointerMoved(pos)].into_iter().chain(buttons));
        self.settle()
    }

    fn fields(&self) -> Vec<Field> {
        self.workflow().approvals().fields.clone()
    }
}

#[test]
fn a_tap_after_typing_does_what_a_slow_click_does() {
    let mut window = Window::with_no_step();
    window.click("Add field").type_value("Amount").touch("number");
    assert!(window.shows("Delete") && !window.shows("Edit Amount"));
    window
        .click("Add field")
        .type_value("Category")
        .touch("choice")
        .type_value("Hardware, Software")
        .touch("Add field");
    window.type_value("Reason").touch("Edit Amount");
    assert!(window.shows("Edit Reason") && !window.shows("Edit Amount"));
    let fields = Vec::from_iter(window.fields().into_iter().map(|field| (field.kind, field.choices.len())));
    assert_eq!(fields, [(FieldKind::Number, 0), (FieldKind::Choice, 2), (FieldKind::Text, 0)]);

    window.click("Done").click("Add role").type_value("Legal").touch("Add role").type_value("Finance").touch("Done");
    for group in ["Legal", "Finance"] {
        assert!(window.workflow().approvals().role_index(&Who::Group(group.into())).is_some());
        assert!(window.shows(&format!("Edit {group}")));
    }
}

#[test]
fn a_new_design_has_no_problems_before_its_first_step() {
    let mut window = Window::with_no_step();
    let is_quiet = |window: &mut Window| window.editor().findings().is_empty() && window.editor().view.is_folded;
    assert!(is_quiet(window.click("Add field").type_value("Amount").click("Done")));
    assert!(is_quiet(window.click("Add role").type_value("Legal").click("Done")));
    assert!(is_quiet(window.click("Withdraw")));
    assert!(!window.shows("No problems found"));
    window.click("Insert after Start").click("Approval step").key(Key::Enter);
    assert!(!window.editor().is_fresh_page());
}

#[test]
fn a_choice_with_a_comma_survives_an_edit_of_the_list() {
    let mut window = Window::with_no_step();
    let field = window.workflow().approvals().new_field("Category", FieldKind::Choice);
    assert!(window.editor_mut().edit(Edit::AddField(Field { choices: vec!["Travel, domestic".into()], ..field })));
    window.settle().click("Edit Category").click("Choices").key(Key::End).type_value(", Meals").key(Key::Enter);
    assert_eq!(window.fields()[0].choices, ["Travel, domestic", "Meals"]);
}

#[test]
fn the_view_switch_stays_under_the_pointer() {
    let mut window = Window::with_no_step();
    let place = window.place("Overview");
    assert!(!window.click("Detail").editor().is_overview());
    assert_eq!(window.place("Overview"), place);
}
