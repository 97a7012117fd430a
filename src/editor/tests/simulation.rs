//! The simulator's session, for every kind of document alike.

use std::time::Duration;

use super::*;
use crate::base::message::Language;
use crate::kinds;
use crate::machine::{Event, Readiness};
use crate::testing::sample_path;

fn first_scenario(bench: &mut Bench) -> Vec<Event> {
    bench.editor().scenario_store.runs()[0].plain_events().cloned().collect()
}

/// Lets the clock run until playback stops.
fn play_on(bench: &mut Bench) {
    while bench.editor().simulate().is_playing() {
        bench.0.runner.set_time(bench.0.runner.now() + Duration::from_secs(1));
        bench.frame();
    }
}

#[test]
fn an_open_event_can_be_taken_undone_and_saved_as_a_scenario_that_passes() {
    for sample in kinds::samples() {
        let mut bench = Bench::open(&sample_path(sample.file));
        let machine = bench.editor().document.design().machine();
        let session = bench.editor().simulate();
        let ready = session.overlay().buttons.into_values().find(|open| open.readiness == Readiness::Ready);
        session.take(ready.expect(sample.file).id);
        let (past, all) = session.position();
        assert!(past > 0 && past == all && !session.overlay().current.is_empty(), "{}", sample.file);
        session.back();
        assert_eq!(session.position(), (0, all));
        session.forward();
        let scenario = session.scenario(None, Language::English);
        assert_eq!((scenario.events.len(), scenario.verdict(&*machine, &mut Default::default())), (1, None));
    }
}

#[test]
fn playback_pauses_at_a_breakpoint_and_shows_the_fault_only_at_the_end() {
    for sample in ["mortgage.xml", "trip.saga.json"] {
        let mut bench = Bench::open(&sample_path(sample));
        let events = first_scenario(&mut bench);
        let session = bench.editor().simulate();
        session.play(&events, Some("It is stuck".into()));
        assert_eq!(session.position().0, 0);
        play_on(&mut bench);
        let session = bench.editor().simulate();
        assert_eq!(session.controls().notice, Some("It is stuck".into()));

        session.go_to(1);
        session.controls().breakpoints = session.overlay().current.into_keys().collect();
        session.play(&events, Some("It is stuck".into()));
        play_on(&mut bench);
        let session = bench.editor().simulate();
        assert_eq!((session.position().0, session.controls().notice.take()), (1, None), "{sample}");
    }
}
