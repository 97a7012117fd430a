//! Writing exports, and copying the picture.

use std::path::{Path, PathBuf};

use eframe::egui::ColorImage;

use super::App;
use super::dialogs::Dialog;
use super::filing::{FileDialogPurpose, Origin, name_of};
use crate::base::message::{counted, tr};
use crate::formats::picture;
use crate::machine::search::Options;
use crate::project::{Format, Package, files};

impl App {
    /// Asks before it replaces somebody's work.
    pub(super) fn export(&mut self, purpose: FileDialogPurpose, format: Format, path: PathBuf, origin: Origin) {
        let Some(editor) = self.editor() else { return };
        let (document, runs, target) = (editor.document.clone(), editor.scenario_store.runs().to_vec(), path.clone());
        let is_solution = format == Format::Csharp && files::is_folder(&path);
        let previewed = self.previewed.clone().filter(|_| !is_solution);
        let make = move |options: Options<'_>| {
            let package = match previewed {
                Some(export) => export.package(format, &target),
                None => document.export_to(format, &target, &runs, options).map_err(|it| it.title())?,
            };
            let edited: Vec<PathBuf> = package.edited_files().into_iter().map(Path::to_owned).collect();
            Ok::<_, String>((package, edited))
        };
        self.in_background(tr!(ui, "exporting", name = name_of(&path)), make, move |app, made| {
            let written = made.and_then(|(package, edited)| {
                if edited.is_empty() {
                    return app.write_export(&package, &path);
                }
                app.dialogs.insert(0, Dialog::ReplaceEdited { package, path, edited });
                Ok(())
            });
            if let Err(complaint) = written {
                app.give_up(purpose, origin, complaint);
            }
        });
    }

    pub(super) fn write_export(&mut self, package: &Package, path: &Path) -> Result<(), String> {
        package.write().map_err(|error| error.to_string())?;
        self.say(match package.files.len() {
            1 => tr!(ui, "exported-to", path = path.display()),
            count => tr!(ui, "exported-files-to", files = counted(count, "file"), path = path.display()),
        });
        Ok(())
    }

    pub(super) fn copy_picture(&mut self) {
        let Some(diagram) = self.editor().map(|editor| editor.diagram.clone()) else { return };
        let paint = move || {
            picture::pixels(&diagram).map(|it| ColorImage::from_rgba_unmultiplied([it.width, it.height], &it.rgba))
        };
        self.in_background(
            tr!(ui, "making-the-picture").into(),
            move |_| paint(),
            |app, painted| match painted {
                Ok(image) => {
                    app.context.copy_image(image);
                    app.say(tr!(ui, "copied-to-the-clipboard"));
                }
                Err(error) => app.say(tr!(ui, "not-copied", error = error)),
            },
        );
    }
}
