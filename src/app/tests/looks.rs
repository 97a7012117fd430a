//! The main screens as pictures. `UPDATE_SNAPSHOTS=1` writes them anew.

use eframe::egui::vec2;

use super::*;
use crate::base::message::{Language, tr};
use crate::project::settings::Theme;

#[test]
fn the_main_screens_look_as_they_did_in_both_themes_and_languages() {
    let mut results = egui_kittest::SnapshotResults::new();
    for (theme, shade) in [(Theme::Light, "light"), (Theme::Dark, "dark")] {
        for language in [Language::English, Language::Chinese] {
            let mut window = Window::in_home(&Home { language, ..Home::default() });
            window.0.set_size(vec2(1280.0, 720.0));
            window.workspace().perform(Command::UseTheme(theme));
            let mut snapshot = |window: &mut Window, screen: &str| {
                window.0.event(Event::PointerGone);
                window.settle().0.run_steps(60);
                results.add(window.0.try_snapshot(format!("{screen}-{shade}-{}", language.tag())));
            };
            let open = |window: &mut Window, file| {
                window.workspace().open_sample(crate::kinds::samples().find(|sample| sample.file == file).unwrap());
                window.settle();
            };
            snapshot(&mut window, "start");

            open(&mut window, "leave-request.xml");
            let action = window.workflow().steps[1].actions[0].key;
            window.editor_mut().selection = vec![action];
            snapshot(&mut window, "design");

            let run: Vec<_> = window.editor().scenario_store.runs()[0].plain_events().take(2).cloned().collect();
            window.editor_mut().simulate().play(&run, None);
            window.editor_mut().simulate().go_to(2);
            snapshot(&mut window, "simulate");

            open(&mut window, "order-mistaken.saga.json");
            assert!(window.shows(tr!(language, "show-the-run")));
            snapshot(&mut window, "saga");

            snapshot(window.overview(), "saga-overview");

            let leave = crate::kinds::templates().next().unwrap();
            window.workspace().open_template(leave);
            let step = window.workflow().steps[1].key;
            window.editor_mut().selection = vec![step];
            snapshot(&mut window, "overview");
        }
    }
    results.unwrap();
}
