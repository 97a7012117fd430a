//! Keys that come faster than the frames.

use super::*;

impl Window {
    /// Hands the window all these keys before its next frame. A key that is no letter stands in angle brackets.
    pub(super) fn burst(&mut self, keys: &str) -> &mut Window {
        self.0.input_mut().events.extend(keystrokes(keys).into_iter().flatten());
        self
    }
}

/// The events of each key, as the system sends them.
fn keystrokes(mut keys: &str) -> Vec<Vec<Event>> {
    let mut strokes = Vec::new();
    while let Some(letter) = keys.chars().next() {
        let (name, rest) = if letter == '<' { keys[1..].split_once('>').unwrap() } else { keys.split_at(1) };
        let (prefix, name) = name.rsplit_once('+').unwrap_or(("", name));
        let shift = prefix.contains("Shift") || letter.is_uppercase();
        let modifiers = Modifiers { command: prefix.contains("Ctrl"), shift, ..Modifiers::NONE };
        let key = |pressed| {
            Some(Event::Key { key: Key::from_name(name)?, physical_key: None, pressed, repeat: false, modifiers })
        };
        let text = (letter != '<').then(|| Event::Text(name.into()));
        strokes.push([key(true), text, key(false)].into_iter().flatten().collect());
        keys = rest;
    }
    strokes
}

/// Types the keys at three paces: all in one frame, one in each frame, and each after the window has come to rest.
#[track_caller]
fn at_any_pace(start: fn() -> Window, keys: &str, holds: impl Fn(&Window) -> bool) {
    let [mut at_once, mut by_frame, mut slowly] = [(); 3].map(|()| start());
    at_once.burst(keys).settle();
    for stroke in keystrokes(keys) {
        by_frame.0.input_mut().events.extend(stroke.clone());
        by_frame.0.step();
        slowly.0.input_mut().events.extend(stroke);
        slowly.settle();
    }
    by_frame.settle();
    for (pace, window) in [("slowly", &slowly), ("at once", &at_once), ("by frame", &by_frame)] {
        assert!(holds(window), "{keys}, {pace}: {}", window.text());
        assert_eq!(window.text(), slowly.text(), "{keys}, {pace}");
    }
}

fn two_steps() -> Window {
    Window::with_steps(&["Draft", "Review"])
}

fn names(window: &Window) -> Vec<String> {
    window.workflow().steps.iter().map(|step| step.name.clone()).collect()
}

#[test]
fn what_is_typed_into_the_palette_never_reaches_the_canvas() {
    at_any_pace(two_steps, "<Ctrl+K>show the scenarios<Enter>", |window| {
        window.editor().view.tab == Tab::Scenarios && names(window) == ["Draft", "Review"]
    });
    at_any_pace(two_steps, "<Ctrl+K>pass<Escape><Ctrl+F>draft<Enter><F2>First<Enter>", |window| {
        names(window) == ["First", "Review"]
    });
}

#[test]
fn a_name_follows_the_key_that_asks_for_it() {
    at_any_pace(two_steps, "sSign<Tab>Pay<Enter>oann<Enter><F2>Paid<Backspace>d<Enter>", |window| {
        names(window) == ["Draft", "Review", "Sign", "Paid"] && window.text().contains("owner=\"ann\"")
    });
    at_any_pace(two_steps, "<Enter>Lost<Escape>pLaw<Tab>Tax<Escape><Ctrl+Z>", |window| names(window).len() == 2);
}

#[test]
fn a_chooser_and_the_inspector_take_the_keys_after_their_own() {
    at_any_pace(two_steps, "Bdra<Enter>", |window| window.targets("Review") == ["Draft"]);
    at_any_pace(two_steps, "<F6><Ctrl+A>Read<Tab><Ctrl+A>9<Enter>", |window| {
        window.workflow().step(9).is_some_and(|step| step.name == "Read")
    });
}

#[test]
fn a_dialog_takes_the_keys_after_its_own_and_none_after_it_has_closed() {
    let saga = || Window::with_states(&["Draft"]);
    at_any_pace(saga, "sShip<Tab>Gone<Tab>Away<Enter><F2>Sent<Enter>", |window| {
        window.targets("Draft") == ["Sent"] && window.text().contains("\"Gone\"")
    });
    at_any_pace(two_steps, "<F1><Escape><Ctrl+W><Escape>sEnd<Enter>", |window| names(window).last().unwrap() == "End");
}

#[test]
fn keys_wait_for_a_file_to_be_chosen_opened_and_exported() {
    let (folder, path) = copy_of("traces/split-join-article.xml");
    let (ascii, export) = (folder.path().join("a.xml"), folder.path().join("b.xml"));
    fs::rename(path, &ascii).unwrap();
    let open = format!("<Ctrl+O><Ctrl+A>{}<Enter>", ascii.display());
    let keys = format!("{open}<Ctrl+F>step 1<Enter><F2>Typed<Enter><Ctrl+E><Enter><Ctrl+A>{}<Enter>", export.display());
    Window::new().with_slow_work(|window| window.burst(&keys).until(|it| it.shows("Opening a.xml")).0.run_steps(20));
    assert!(fs::read_to_string(export).unwrap().contains("name=\"Typed\""));
}

#[test]
fn keys_for_a_file_that_does_not_open_are_dropped() {
    let mut window = two_steps();
    window.burst("<Ctrl+L><Ctrl+A>/no/such.xml<Enter><Escape><Delete>").settle();
    assert!(window.shows("cannot read") && names(&window) == ["Draft", "Review"]);
}

#[test]
fn text_for_a_field_that_has_the_focus_arrives_in_one_frame() {
    let mut window = two_steps();
    window.key(Key::F6).burst(" and then some more").0.step();
    assert!(names(&window)[1].contains(" and then some more"), "{:?}", names(&window));
}

#[test]
fn each_shortcut_gives_its_own_command_and_no_other() {
    // The canvas takes Tab itself.
    for command in Command::all().filter(|command| *command != Command::Append) {
        for shortcut in command.shortcuts().iter().map(|it| commands::parse(it)) {
            let (context, key, modifiers) = (Context::default(), shortcut.logical_key, shortcut.modifiers);
            let event = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
            context.input_mut(|input| input.events.push(event));
            assert_eq!(commands::pressed(&context, false), [command]);
        }
    }
}
