//! Standard output and standard error.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Result, bail};

use crate::document::files;

pub fn print(text: impl AsRef<str>) -> Result<()> {
    print_bytes(printable(text.as_ref()).as_bytes())
}

/// A reader that has gone, as `head` does, is no error.
pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => bail!("cannot write to standard output: {error}"),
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
        match letter {
            '\n' | '\t' => plain.push(letter),
            '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => {
                plain += &format!("\\u{:04x}", letter as u32)
            }
            _ => plain.push(letter),
        }
    }
    plain
}

/// Writes to `output`, or to standard output without one, but never over `input`.
pub fn deliver(text: &str, output: Option<&Path>, input: &Path) -> Result<()> {
    match output {
        Some(path) if files::is_same_file(path, input) => {
            bail!("{} is the input; write to another file", path.display())
        }
        Some(path) => Ok(files::write(path, text.as_bytes())?),
        None => print(text),
    }
}
