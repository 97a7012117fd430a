//! The system's file dialog, shown without stopping the window.

use std::path::Path;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};

use rfd::{AsyncFileDialog, FileHandle};

use crate::base::message::tr;
use crate::editor::workspace::{PathPurpose, Picked};
use crate::editor::{Job, Workspace};
use crate::kinds;

/// The default is that of a system with no file dialog.
#[derive(Default)]
pub struct Picker {
    is_native: bool,
    job: Option<Job<Picked>>,
}

impl Picker {
    pub fn native() -> Picker {
        if log::set_logger(&FailureLog).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        Picker { is_native: true, job: None }
    }

    pub fn open(&mut self, workspace: &Workspace, purpose: PathPurpose, suggestion: &Path) {
        let choice = self.is_native.then(|| choice(workspace, purpose, suggestion));
        self.job = Some(workspace.runner.spawn_urgent(|| match choice.map(pollster::block_on) {
            Some(Some(file)) => Picked::Path(file.path().to_owned()),
            Some(None) if !HAS_FAILED.swap(false, Ordering::Relaxed) => Picked::Cancelled,
            _ => Picked::Unavailable,
        }));
    }

    pub fn poll(&mut self) -> Option<Picked> {
        let picked = self.job.as_ref()?.poll()?;
        self.job = None;
        Some(picked.unwrap_or(Picked::Unavailable))
    }
}

type Choice = Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>>;

fn choice(workspace: &Workspace, purpose: PathPurpose, suggestion: &Path) -> Choice {
    let (dialog, folder) = (AsyncFileDialog::new(), suggestion.parent().unwrap_or(suggestion));
    match purpose {
        PathPurpose::Open | PathPurpose::Compare => {
            let language = workspace.language();
            // A filter minds the case on Linux.
            let extensions = kinds::file_types().flat_map(|it| [it.extension().into(), it.extension().to_uppercase()]);
            let dialog = dialog.add_filter(tr!(language, "workflows-and-sagas"), &extensions.collect::<Vec<_>>());
            Box::pin(dialog.add_filter(tr!(language, "all-files"), &["*"]).set_directory(suggestion).pick_file())
        }
        PathPurpose::ExportSolution => Box::pin(dialog.set_directory(folder).pick_folder()),
        PathPurpose::Save | PathPurpose::SaveAndClose | PathPurpose::Export(_) => {
            let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
            Box::pin(dialog.set_directory(folder).set_file_name(name).save_file())
        }
    }
}

/// When neither the desktop portal nor zenity can show a dialog, rfd answers as if the user had cancelled. Only its
/// log tells the two apart.
struct FailureLog;

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

impl log::Log for FailureLog {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        // Its submodule logs the failures of the portal, after which zenity is still tried.
        metadata.level() == log::Level::Error && metadata.target() == "rfd::backend::xdg_desktop_portal"
    }

    fn log(&self, record: &log::Record<'_>) {
        HAS_FAILED.fetch_or(self.enabled(record.metadata()), Ordering::Relaxed);
    }

    fn flush(&self) {}
}
