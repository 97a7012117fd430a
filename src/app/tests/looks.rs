//! The main screens as pictures. `UPDATE_SNAPSHOTS=1` writes them anew.

use super::*;
use crate::app::settings::Theme;
use crate::app::start_page::SAMPLES;
use crate::base::message::tr;

#[test]
fn the_main_screens_look_as_they_did_in_both_themes_and_languages() {
    let mut results = egui_kittest::SnapshotResults::new();
    for (theme, shade) in [(Theme::Light, "light"), (Theme::Dark, "dark")] {
        for language in [Language::English, Language::Chinese] {
            let mut window = Window::in_home(&Home { language, ..Home::default() });
            window.0.set_size(egui::vec2(1280.0, 720.0));
            window.0.state_mut().perform(Command::UseTheme(theme));
            let mut shoot = |window: &mut Window, screen: &str| {
                window.0.event(Event::PointerGone);
                window.settle().0.run_steps(60);
                results.add(window.0.try_snapshot(format!("{screen}-{shade}-{}", language.tag())));
            };
            let open = |window: &mut Window, file| {
                window.0.state_mut().open_sample(SAMPLES.iter().find(|sample| sample.file == file).unwrap());
                window.settle();
            };
            shoot(&mut window, "start");

            open(&mut window, "leave-request.xml");
            let action = window.workflow().steps[1].actions[0].key;
            window.0.state_mut().editors[0].selection = vec![action];
            shoot(&mut window, "design");

            let run: Vec<_> = window.editor().scenario_store.runs()[0].plain_events().take(2).cloned().collect();
            window.0.state_mut().editors[0].simulate().play(&run, None);
            window.0.state_mut().editors[0].simulate().rewind_to(2);
            shoot(&mut window, "simulate");

            open(&mut window, "order-mistaken.saga.json");
            assert!(window.shows(tr!(ui, "show-the-run")));
            shoot(&mut window, "saga");
        }
    }
    results.unwrap();
}
