//! Standard output, standard error and output files.

use std::io::{ErrorKind, Write};
use std::path::Path;

use same_file::Handle;

use super::Result;
use crate::base::message::{Language, Message, message, tr};
use crate::formats::Loss;
use crate::project::{Package, files, refuse_newer};

pub fn print(text: impl AsRef<str>) -> Result<()> {
    print_bytes(printable(text.as_ref()).as_bytes())
}

/// A reader that has gone, as `head` does, is no error.
pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(message!("stdout-unwritable", cause = error).into()),
        _ => Ok(()),
    }
}

pub fn print_json(json: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string_pretty(json)? + "\n")
}

pub fn tell(message: &str) {
    _ = writeln!(std::io::stderr(), "{}", printable(message));
}

/// Spells out what a terminal would obey or XML refuse, in a way that also means the same inside a JSON string.
pub fn printable(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        if (letter.is_control() && !matches!(letter, '\n' | '\t')) || matches!(letter, '\u{fffe}' | '\u{ffff}') {
            plain += &format!("\\u{:04x}", letter as u32);
        } else {
            plain.push(letter);
        }
    }
    plain
}

/// The flag with which an output replaces somebody's work.
#[derive(clap::Args)]
pub struct Overwrite {
    /// Replace the output even if it is not an earlier output of this kind, or was edited since
    #[arg(long)]
    pub force: bool,
}

impl Overwrite {
    /// Fails if `package` would replace one of `inputs`, or somebody's work without `--force`.
    pub fn allow(&self, package: &Package, inputs: &[&Path]) -> Result<()> {
        for (path, _) in &package.files {
            if inputs.iter().any(|input| files::is_same_file(path, input)) {
                return Err(message!("output-is-input", path = path.display()).into());
            }
            refuse_newer(path)?;
        }
        if to_standard_output(package).is_some() {
            return Ok(());
        }
        let edited: Vec<_> = package.edited_files().iter().map(|path| path.display().to_string()).collect();
        if !edited.is_empty() && !self.force {
            let (count, paths) = (edited.len(), Message::join(edited, ", "));
            return Err(message!("output-was-edited", count = count, paths = paths).into());
        }
        Ok(())
    }

    pub fn write(&self, package: &Package, inputs: &[&Path]) -> Result<()> {
        self.allow(package, inputs)?;
        match to_standard_output(package) {
            Some(bytes) => print_bytes(bytes),
            None => Ok(package.write()?),
        }
    }
}

/// The bytes of an output such as /dev/stdout that the shell has redirected to a file, which must not be replaced.
fn to_standard_output(package: &Package) -> Option<&[u8]> {
    let [(path, bytes)] = &package.files[..] else { return None };
    (path.is_file() && Handle::from_path(path).ok()? == Handle::stdout().ok()?).then_some(bytes)
}

pub fn tell_losses(losses: &[Loss], language: Language) {
    for loss in losses {
        tell(&match loss {
            Loss::Renamed(what) => tr!(language, "renamed-line", what = what),
            Loss::Caveat(what) => tr!(language, "caveat-line", what = what),
            Loss::Dropped(what) => tr!(language, "dropped-line", what = what),
        });
    }
}
