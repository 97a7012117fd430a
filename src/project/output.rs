//! The one rule for every output: it may replace an earlier output of its kind, but never somebody's work.

use std::path::{Path, PathBuf};

use super::files::{self, attributes};
use super::{FileError, refuse_newer};
use crate::formats::stamp::{self, Slot};
use crate::formats::{Export, Format, Loss, junit, scenario_json};

/// The extended attribute that holds the checksum of a design as a command wrote it.
const CHECKSUM_ATTRIBUTE: &str = "user.stepweave.output";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    Export(Format),
    /// A design as `fix` or `layout` writes it.
    Design,
    /// The caller has merged them with the scenarios that the file held.
    Scenarios,
    Junit,
}

/// How an earlier output is told from somebody's work.
enum Mark {
    Stamp(Slot, &'static str),
    /// For designs, whose bytes must be just those that saving writes. The text names the kind of output.
    Attribute(&'static str),
    /// A test of the file's content alone.
    Content(fn(&[u8]) -> bool),
}

impl OutputKind {
    fn mark(self) -> Mark {
        let format = match self {
            OutputKind::Export(format) => format,
            OutputKind::Design => return Mark::Attribute("design"),
            OutputKind::Scenarios => return Mark::Content(scenario_json::has_runs),
            OutputKind::Junit => return Mark::Content(junit::is_report),
        };
        let slot = match format {
            Format::Saga => return Mark::Attribute("export"),
            // The writer of C# stamps each file itself.
            Format::Csharp => return Mark::Content(|old| stamp::is_untouched(&String::from_utf8_lossy(old))),
            Format::Xml | Format::Svg | Format::Html => Slot::Comment("<!-- ", " -->"),
            Format::Mermaid => Slot::Comment("%% ", ""),
            Format::Dot => Slot::Comment("// ", ""),
            Format::Png => Slot::Png,
            Format::Pdf | Format::PdfA4 => Slot::Pdf,
        };
        Mark::Stamp(slot, format.extension())
    }
}

/// Files to write, and what was left out of them.
pub struct Package {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub losses: Vec<Loss>,
    kind: OutputKind,
}

impl Package {
    pub fn new(kind: OutputKind, mut files: Vec<(PathBuf, Vec<u8>)>, losses: Vec<Loss>) -> Package {
        if let Mark::Stamp(slot, format) = kind.mark() {
            for (_, bytes) in files.iter_mut().filter(|(path, _)| !files::is_device(path)) {
                *bytes = slot.stamped(format, bytes);
            }
        }
        Package { files, losses, kind }
    }

    /// As one file at `path`.
    pub fn of_export(export: Export, format: Format, path: &Path) -> Package {
        Package::new(OutputKind::Export(format), vec![(path.to_owned(), export.bytes)], export.losses)
    }

    /// The files that writing would replace and that are somebody's work. Only the user can allow that.
    pub fn edited_files(&self) -> Vec<&Path> {
        let is_work = |path: &Path, new: &[u8]| {
            path.is_file() && !files::read(path).is_ok_and(|old| self.may_replace(path, &old, new))
        };
        self.files.iter().filter(|(path, new)| is_work(path, new)).map(|(path, _)| path.as_path()).collect()
    }

    fn may_replace(&self, path: &Path, old: &[u8], new: &[u8]) -> bool {
        if old.trim_ascii().is_empty() || old == new {
            return true;
        }
        match self.kind.mark() {
            Mark::Stamp(slot, format) => slot.is_untouched(format, old) || slot.is_same(old, new),
            Mark::Attribute(kind) => attributes::get(path, CHECKSUM_ATTRIBUTE) == Some(checksum(kind, old)),
            Mark::Content(is_output) => is_output(old),
        }
    }

    /// Replaces whatever is there, so the caller asks about [`Package::edited_files`] first.
    pub fn write(&self) -> Result<(), FileError> {
        self.files.iter().try_for_each(|(path, _)| refuse_newer(path))?;
        if self.files.len() > 1 {
            self.files.iter().try_for_each(|(path, _)| files::create_folder_of(path))?;
        }
        files::write_all(self.files.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice())))?;
        if let Mark::Attribute(kind) = self.kind.mark() {
            for (path, bytes) in self.files.iter().filter(|(path, _)| path.is_file()) {
                // Without the attribute the file counts as somebody's work, which is the safe side.
                _ = attributes::set(path, CHECKSUM_ATTRIBUTE, &checksum(kind, bytes));
            }
        }
        Ok(())
    }
}

fn checksum(kind: &str, bytes: &[u8]) -> Vec<u8> {
    format!("{kind} {:08x}", crc32fast::hash(bytes)).into_bytes()
}
