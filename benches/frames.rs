//! The cost of whole frames, run and tessellated with all panels open. `docs/performance.md` has the figures.
//!
//! Needs Python 3, which makes the workflows. An argument chooses the lines that contain it, such as `Overview` or `pan`.

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, vec2};
use stepweave::Headless;

const FRAMES: usize = 200;
const EDITS: usize = 15;

/// Gives the time of each frame that counts.
type Work = fn(&mut Headless, Pos2) -> Vec<Duration>;

/// With the most that it may cost on `flow 5000`, as a multiple of its cost on `flow 50`.
const WORK: [(&str, Work, f64); 9] = [
    ("panning at 100%", pan, 2.0),
    ("panning, zoomed to fit", pan_fitted, 10.0),
    ("dragging a step", drag, 10.0),
    ("moving a step", |window, _| edits(window, || vec![press(Modifiers::SHIFT, Key::ArrowDown)]).0, 10.0),
    ("renaming a step", |window, _| edits(window, rename).0, 10.0),
    ("inserting a step", |window, _| edits(window, insert).0, 10.0),
    ("deleting a step", |window, _| edits(window, || vec![press(Modifiers::NONE, Key::Delete)]).0, 10.0),
    ("undoing that", |window, _| edits(window, || vec![press(Modifiers::NONE, Key::Delete)]).1, 10.0),
    ("renaming beside the XML tab", rename_beside_source, 10.0),
];

/// The Overview arranges itself, so these are measured only in the Detail view.
const ARRANGING: [&str; 2] = ["dragging a step", "moving a step"];

fn main() -> Result<(), Box<dyn Error>> {
    let (scratch, only) = (tempfile::tempdir()?, std::env::args().skip(1).find(|it| !it.starts_with('-')));
    let mut paths = Vec::new();
    for steps in ["50", "5000"] {
        let generator = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/gen_workflow.py");
        let path = scratch.path().join(format!("flow-{steps}.xml"));
        std::fs::write(&path, Command::new("python3").args([generator, "flow", steps]).output()?.stdout)?;
        paths.push(path);
    }
    for (view, is_overview) in [("Detail", false), ("Overview", true)] {
        let mut windows: Vec<Headless> = paths.iter().map(|path| Headless::open(path, is_overview)).collect();
        let mut unit = None;
        for (name, work, limit) in WORK.into_iter().filter(|(name, ..)| !(is_overview && ARRANGING.contains(name))) {
            let name = format!("{view}: {name}");
            if only.as_ref().is_some_and(|it| !name.contains(it)) {
                continue;
            }
            let (small, large) = (median(&mut windows[0], work)?, median(&mut windows[1], work)?);
            let ratio = large / *unit.get_or_insert(small);
            let growth = large / small;
            println!(
                "{name:38} flow 50: {small:5.2} ms   flow 5000: {large:5.2} ms   {growth:4.1} times (limit {limit})   {ratio:4.1} pans"
            );
        }
    }
    Ok(())
}

/// In milliseconds.
fn median(window: &mut Headless, work: Work) -> Result<f64, Box<dyn Error>> {
    settle(window);
    let title = window.go_to_middle().ok_or("the workflow did not open")?;
    settle(window);
    let mut times = work(window, title);
    times.sort();
    Ok(times[times.len() / 2].as_secs_f64() * 1e3)
}

fn timed(window: &mut Headless, events: Vec<Event>) -> Duration {
    let started = Instant::now();
    window.frame(events);
    started.elapsed()
}

/// Runs frames at a screen's pace until the background is quiet, and gives the slowest.
fn settle(window: &mut Headless) -> Duration {
    let mut slowest = timed(window, Vec::new());
    while window.is_busy() {
        std::thread::sleep(Duration::from_millis(16));
        slowest = slowest.max(timed(window, Vec::new()));
    }
    slowest.max(timed(window, Vec::new()))
}

fn press(modifiers: Modifiers, key: Key) -> Vec<Event> {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).into()
}

fn pan(window: &mut Headless, title: Pos2) -> Vec<Duration> {
    let scroll = |frame: usize| Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(if (frame + FRAMES / 4) % FRAMES < FRAMES / 2 { -7.0 } else { 7.0 }, 0.0),
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
        source: MouseWheelSource::Trackpad,
    };
    (0..FRAMES).map(|frame| timed(window, vec![Event::PointerMoved(title), scroll(frame)])).collect()
}

fn pan_fitted(window: &mut Headless, title: Pos2) -> Vec<Duration> {
    window.frame(press(Modifiers::NONE, Key::F));
    pan(window, title)
}

fn drag(window: &mut Headless, title: Pos2) -> Vec<Duration> {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let button = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    let place = |frame: usize| title + eframe::egui::Vec2::angled(frame as f32 / 10.0) * (40.0 + frame as f32 / 2.0);
    let before = window.text();
    window.frame(vec![Event::PointerMoved(title)]);
    window.frame(vec![button(title, true)]);
    let times = (0..FRAMES).map(|frame| timed(window, vec![Event::PointerMoved(place(frame))])).collect();
    window.frame(vec![button(place(FRAMES), false), Event::PointerGone]);
    settle(window);
    assert!(window.text() != before, "nothing was dragged");
    // From here on the file holds a place for every node, which is the more costly case.
    times
}

fn rename() -> Vec<Vec<Event>> {
    let enter = press(Modifiers::NONE, Key::Enter);
    vec![enter.clone(), vec![Event::Text("Renamed".into())], enter]
}

fn insert() -> Vec<Vec<Event>> {
    vec![press(Modifiers::NONE, Key::Tab), Vec::new(), press(Modifiers::NONE, Key::Escape)]
}

fn rename_beside_source(window: &mut Headless, _: Pos2) -> Vec<Duration> {
    window.frame(press(Modifiers::COMMAND, Key::Num5));
    edits(window, rename).0
}

/// For each try, the slowest frame from the first key until the diagram and the findings are up to date; then the same
/// for its undo.
fn edits(window: &mut Headless, keys: fn() -> Vec<Vec<Event>>) -> (Vec<Duration>, Vec<Duration>) {
    let slowest = |window: &mut Headless, frames: Vec<Vec<Event>>| {
        let typed = frames.into_iter().map(|events| timed(window, events)).max().unwrap_or_default();
        typed.max(settle(window))
    };
    let before = window.text();
    let once = |_| {
        window.go_to_middle();
        settle(window);
        let edit = slowest(window, keys());
        assert!(window.text() != before, "nothing was edited");
        (edit, slowest(window, vec![press(Modifiers::COMMAND, Key::Z)]))
    };
    (0..EDITS).map(once).unzip()
}
