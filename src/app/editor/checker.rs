//! Checking in the background, so that a frame never waits for it.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use eframe::egui::Context;

use crate::check::{self, Report};
use crate::formats::xml::Source;

#[derive(Default)]
pub struct Checker {
    /// The latest, which is of an earlier version while `is_busy`.
    pub report: Option<Report>,
    running: Option<Receiver<Report>>,
}

impl Checker {
    /// Takes the place of any check that is still running.
    pub fn request(&mut self, context: &Context, source: &Source) {
        let (sender, receiver) = mpsc::channel();
        self.running = Some(receiver);
        let (context, source) = (context.clone(), source.clone());
        std::thread::spawn(move || {
            _ = sender.send(check::check(source.workflow(), &source.flaws()));
            context.request_repaint();
        });
    }

    pub fn poll(&mut self) {
        match self.running.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => {}
            Some(received) => (self.report, self.running) = (received.ok(), None),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn is_behind(&self) -> bool {
        self.is_busy()
    }

    pub fn status(&self) -> String {
        if self.report.is_none() && !self.is_busy() { "The check failed" } else { "" }.to_owned()
    }
}
