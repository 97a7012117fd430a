//! The C# files that belong with a state machine's.

use std::path::Path;

use super::{Kind, files};

use crate::formats::csharp::File;

/// A file that lies loose in a large folder must not make us read the whole disk.
const MAX_ENTRIES: usize = 100_000;
const LOOSE_DEPTH: usize = 3;

/// The file itself, then the others of the nearest folder with a `.sln`, or else with a `.csproj`, or else its own.
pub fn files_around(path: &Path, bytes: &[u8]) -> Vec<File> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let with = |extensions: &[&str]| {
        let is_marker = |entry: std::fs::DirEntry| {
            entry.path().extension().is_some_and(|it| extensions.iter().any(|wanted| it.eq_ignore_ascii_case(wanted)))
        };
        whole.ancestors().skip(1).find(|folder| folder.read_dir().is_ok_and(|entries| entries.flatten().any(is_marker)))
    };
    let (root, depth) = with(&["sln", "slnx"])
        .or_else(|| with(&["csproj"]))
        .map_or((whole.parent().unwrap_or(&whole), LOOSE_DEPTH), |root| (root, usize::MAX));
    let paths = files::all_in(root, depth)
        .take(MAX_ENTRIES)
        .flatten()
        .filter(|other| Kind::of(other) == Kind::CSharp && *other != whole);
    let others = paths.filter_map(|path| {
        Some(File { text: encoding_rs::UTF_8.decode(&files::read(&path).ok()?).0.into_owned(), path })
    });
    let mut all = vec![File { path: path.to_owned(), text: text.into_owned() }];
    all.extend(others);
    all
}
