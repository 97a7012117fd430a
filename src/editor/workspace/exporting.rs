//! Choosing a format, writing the export, and copying the picture.

use super::*;
use crate::diagram::View;
use crate::project::{EarlierVersion, Presentation};

/// The export is made as soon as a format is chosen, so that the dialog can list what it leaves out.
pub struct ExportDialog {
    pub choice: ExportChoice,
    /// With the choice that it is for.
    preview: Option<(ExportChoice, Preview)>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct ExportChoice {
    pub format: Format,
    pub view: View,
    /// Whether to mark the changes, if the document is being compared with another version.
    pub marks_changes: bool,
}

pub enum Preview {
    Making(Job<Result<Export, Message>>),
    Made(Export),
    Refused(Message),
}

impl ExportDialog {
    pub(super) fn is_ready(&self) -> bool {
        matches!(self.preview, Some((_, Preview::Made(_) | Preview::Refused(_))))
    }

    /// For the present choice. Starts to make it, if that has not been done.
    pub fn preview(&mut self, editor: &mut Editor) -> &Preview {
        let choice = self.choice;
        self.preview.take_if(|(made_for, _)| *made_for != choice);
        let timeout = if self.preview.is_none() { JOB_TIMEOUT } else { Duration::ZERO };
        let (_, preview) = self.preview.get_or_insert_with(|| {
            editor.last_export = Some(choice.format);
            let (document, presentation) =
                (editor.document.clone(), editor.presentation(choice.view, choice.marks_changes));
            let job = editor.runner.spawn(move |options| document.export(choice.format, &presentation, options));
            (choice, Preview::Making(job))
        });
        if let Preview::Making(job) = preview
            && let Some(made) = job.wait(timeout)
        {
            let made = made.unwrap_or_else(|_| Err(message!("job-crashed")));
            *preview = made.map_or_else(Preview::Refused, Preview::Made);
        }
        preview
    }
}

impl Editor {
    fn presentation(&self, view: View, marks_changes: bool) -> Presentation {
        let comparison = self.comparison.as_ref().filter(|_| marks_changes);
        let earlier = comparison.map(|it| EarlierVersion { name: it.name.clone(), design: it.old.clone() });
        Presentation { language: self.language, view, earlier }
    }
}

impl Workspace {
    pub(in crate::editor) fn ask_for_format(&mut self) {
        if let Some(editor) = self.editor() {
            let format = editor.last_export.unwrap_or(editor.document.kind().default_export);
            let choice = ExportChoice { format, view: editor.shown_view(), marks_changes: true };
            self.dialogs.push(Dialog::Export(ExportDialog { choice, preview: None }));
        }
    }

    /// Asks where to put an export that has been made already.
    pub fn save_export(&mut self, export: Export, format: Format) {
        self.previewed = Some(export);
        self.ask_for_path(PathPurpose::Export(format), AskBy::SystemDialog);
    }

    pub fn copy_export(&mut self, export: &Export) {
        self.put_on_clipboard(WindowRequest::CopyText(String::from_utf8_lossy(&export.bytes).into_owned()));
    }

    fn put_on_clipboard(&mut self, request: WindowRequest) {
        self.requests.push(request);
        self.notify(message!("copied"));
    }

    /// Asks before it replaces somebody's work.
    pub(super) fn export(&mut self, purpose: PathPurpose, format: Format, path: PathBuf, origin: PathOrigin) {
        let Some(editor) = self.editor() else { return };
        let (document, scenarios) = (editor.document.clone(), editor.scenario_store.runs().to_vec());
        let (target, presentation) = (path.clone(), editor.presentation(editor.shown_view(), true));
        let is_solution = format == Format::Csharp && files::is_folder(&path);
        let previewed = self.previewed.clone().filter(|_| !is_solution);
        let make = move |options: Options<'_>| {
            let package = match previewed {
                Some(export) => Package::of_export(export, format, &target),
                None => document.export_to(format, &target, &scenarios, &presentation, options)?,
            };
            let edited: Vec<PathBuf> = package.edited_files().into_iter().map(Path::to_owned).collect();
            Ok((package, edited))
        };
        self.run_blocking(message!("exporting", name = files::name(&path)), make, move |workspace, made| {
            let written = made.and_then(|(package, edited)| {
                if edited.is_empty() {
                    return workspace.write_export(&package, &path);
                }
                workspace.dialogs.insert(0, Dialog::ReplaceEdited { package, path, edited });
                Ok(())
            });
            if let Err(error) = written {
                workspace.reject_path(purpose, origin, error);
            }
        });
    }

    /// For when the user has agreed to replace edited files.
    pub fn export_anyway(&mut self, package: &Package, path: &Path) {
        if let Err(error) = self.write_export(package, path) {
            self.show_error(id!("write-incomplete"), error);
        }
    }

    fn write_export(&mut self, package: &Package, path: &Path) -> Result<(), Message> {
        package.write().map_err(|error| error.to_message())?;
        self.notify(match package.files.len() {
            1 => message!("exported-to", path = path.display()),
            count => message!("exported-files-to", files = counted(count, "file"), path = path.display()),
        });
        Ok(())
    }

    pub(in crate::editor) fn copy_picture(&mut self) {
        let Some(editor) = self.editor() else { return };
        let (diagram, language) = (editor.diagram.clone(), editor.language);
        let marks = editor.comparison.as_ref().map(|comparison| comparison.marks.clone());
        let paint = move |_: Options<'_>| {
            picture::pixels(picture::Picture { diagram: &diagram, marks: marks.as_ref(), language })
        };
        self.run_blocking(message!("progress-picture"), paint, |workspace, painted| match painted {
            Ok(pixels) => workspace.put_on_clipboard(WindowRequest::CopyPicture(pixels)),
            Err(error) => workspace.notify(message!("not-copied", error = error)),
        });
    }
}
