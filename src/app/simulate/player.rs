//! Playing a run by itself, a transition at a time.

use std::time::Duration;

use eframe::egui::Context;
use rustc_hash::FxHashSet;

use crate::base::key::Key;

const SECONDS_PER_STEP: f64 = 0.7;

#[derive(Default)]
pub struct Player {
    playing: Option<Playing>,
    pub breakpoints: FxHashSet<Key>,
    /// Why the last event did not go through, or what went wrong in the run that was played.
    pub setback: Option<String>,
    /// A node that the canvas should bring into view.
    pub to_reveal: Option<Key>,
    /// The history should scroll to the present.
    pub has_moved: bool,
}

struct Playing {
    /// When the next transition is due.
    next: Option<f64>,
    /// What to say at the end.
    finale: Option<String>,
}

impl Player {
    pub fn start(&mut self, finale: Option<String>) {
        self.playing = Some(Playing { next: None, finale });
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn calm(&mut self) {
        (self.playing, self.setback) = (None, None);
    }

    pub fn show(&mut self, node: Option<Key>) {
        (self.to_reveal, self.has_moved) = (node, true);
    }

    /// Whether the run should move on in this frame.
    pub fn is_due(&mut self, context: &Context) -> bool {
        let (now, Some(playing)) = (context.input(|input| input.time), &mut self.playing) else { return false };
        let next = playing.next.get_or_insert(now + SECONDS_PER_STEP / 2.0);
        let is_due = now >= *next;
        if is_due {
            *next = now + SECONDS_PER_STEP;
        }
        context.request_repaint_after(Duration::from_secs_f64(*next - now));
        is_due
    }

    /// Stops at the end of the run, or at a breakpoint.
    pub fn advanced(&mut self, (past, all): (usize, usize), is_at_breakpoint: bool) {
        if let Some(playing) = self.playing.take_if(|_| past == all || is_at_breakpoint) {
            self.setback = playing.finale.filter(|_| past == all);
        }
    }
}
