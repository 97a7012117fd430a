//! The system's file dialog, shown without stopping the window.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use eframe::egui::Context;
use rfd::{AsyncFileDialog, FileHandle};

use super::filing::FileDialogPurpose;
use crate::base::message::tr;

/// Where no dialog can open, rfd answers as if the user had cancelled, only sooner than anybody could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

pub struct Picker {
    is_native: bool,
    pending: Option<(FileDialogPurpose, Receiver<Picked>)>,
}

pub enum Picked {
    Path(PathBuf),
    Cancelled,
    NoDialog,
}

impl Picker {
    pub fn native() -> Picker {
        Picker { is_native: true, pending: None }
    }

    #[cfg(test)]
    pub fn absent() -> Picker {
        Picker { is_native: false, pending: None }
    }

    pub fn is_open(&self) -> bool {
        self.pending.is_some()
    }

    pub fn open(&mut self, context: &Context, purpose: FileDialogPurpose, suggestion: &Path) {
        let (sender, receiver) = mpsc::channel();
        self.pending = Some((purpose, receiver));
        if !self.is_native {
            return drop(sender.send(Picked::NoDialog));
        }
        let started = Instant::now();
        let choice: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match purpose {
            FileDialogPurpose::Open | FileDialogPurpose::Compare => Box::pin(
                AsyncFileDialog::new()
                    .set_directory(suggestion)
                    .add_filter(tr!(ui, "workflows-and-sagas"), &["xml", "XML", "json", "cs"])
                    .add_filter(tr!(ui, "all-files"), &["*"])
                    .pick_file(),
            ),
            FileDialogPurpose::ExportSolution => {
                Box::pin(AsyncFileDialog::new().set_directory(suggestion.parent().unwrap_or(suggestion)).pick_folder())
            }
            _ => {
                let dialog = AsyncFileDialog::new().set_directory(suggestion.parent().unwrap_or(suggestion));
                Box::pin(dialog.set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy()).save_file())
            }
        };
        let context = context.clone();
        std::thread::spawn(move || {
            _ = sender.send(match pollster::block_on(choice) {
                Some(file) => Picked::Path(file.path().to_owned()),
                None if started.elapsed() < QUICKEST_CANCEL => Picked::NoDialog,
                None => Picked::Cancelled,
            });
            context.request_repaint();
        });
    }

    pub fn poll(&mut self) -> Option<(FileDialogPurpose, Picked)> {
        let picked = match self.pending.as_ref()?.1.try_recv() {
            Err(mpsc::TryRecvError::Empty) => return None,
            received => received.unwrap_or(Picked::NoDialog),
        };
        Some((self.pending.take()?.0, picked))
    }
}
