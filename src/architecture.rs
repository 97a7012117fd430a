//! Holds the code to the structure that `docs/architecture.md` describes.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;

/// Each may use those in earlier lines, but not its neighbour in the same line.
const ROOMS: &[&[&str]] = &[
    &["base"],
    &["script"],
    &["solver"],
    &["machine"],
    &["diagram"],
    &["notation"],
    &["workflow", "saga"],
    &["convert"],
    &["formats"],
    &["kinds"],
    &["project"],
    &["editor"],
    &["cli", "app"],
];

/// The modules that may know which kind a document is.
const KIND_AWARE: &[&str] =
    &["workflow", "saga", "convert", "formats", "kinds", "app::workflow", "app::saga", "app::kinds"];

/// A source file without its tests and comments.
struct Module {
    path: Vec<String>,
    code: String,
}

static MODULES: LazyLock<Vec<Module>> = LazyLock::new(Module::read_all);

impl Module {
    fn read_all() -> Vec<Module> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut modules = Vec::new();
        for file in walkdir::WalkDir::new(&root).into_iter().flatten() {
            let name = file.path().strip_prefix(&root).unwrap().with_extension("");
            let path: Vec<String> = name.iter().filter(|it| *it != "mod").map(|it| it.display().to_string()).collect();
            let is_test = path.iter().any(|it| ["tests", "testing", "fuzzing", "architecture"].contains(&it.as_str()));
            let is_entry = path.first().is_some_and(|it| ["lib", "main", "bin"].contains(&it.as_str()));
            if file.path().extension().is_some_and(|it| it == "rs") && !is_test && !is_entry {
                let text = std::fs::read_to_string(file.path()).unwrap();
                let lines = text.lines().take_while(|line| *line != "mod tests {");
                let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
                modules.push(Module { path, code });
            }
        }
        modules
    }

    fn name(&self) -> String {
        self.path.join("::")
    }

    fn is_in(&self, parents: &[&str]) -> bool {
        parents.iter().any(|parent| format!("{}::", self.name()).starts_with(&format!("{parent}::")))
    }

    /// Each path that starts with `crate` or `super`, from the root of the crate.
    fn imports(&self) -> Vec<Vec<String>> {
        let starts = self.code.match_indices("crate::").chain(self.code.match_indices("super::"));
        let mut paths = Vec::new();
        for (start, _) in starts.filter(|(start, _)| !self.code[..*start].ends_with("super::")) {
            read_use_tree(&mut &self.code[start..], self.path.clone(), &mut paths);
        }
        paths.retain(|path| !path.is_empty());
        paths
    }
}

/// Reads `a::{b, c::d}` off the front of `text`.
fn read_use_tree(text: &mut &str, mut path: Vec<String>, paths: &mut Vec<Vec<String>>) {
    loop {
        if let Some(rest) = text.strip_prefix('{') {
            *text = rest.trim_start();
            while !text.starts_with('}') {
                read_use_tree(text, path.clone(), paths);
                *text = text[text.find([',', '}']).unwrap()..].trim_start_matches(',').trim_start();
            }
            *text = &text[1..];
            return;
        }
        let (name, rest) = text.split_at(text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap());
        match name {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" | "" => {}
            name => path.push(name.to_owned()),
        }
        *text = rest.strip_prefix("::").unwrap_or(rest);
        if !rest.starts_with("::") {
            return paths.push(path);
        }
    }
}

#[track_caller]
fn assert_none(faults: impl Iterator<Item = String>) {
    assert_eq!(faults.collect::<BTreeSet<_>>(), BTreeSet::new());
}

fn mentions(words: &[&str], allowed_in: &[&str]) -> impl Iterator<Item = String> {
    let others = MODULES.iter().filter(|module| !module.is_in(allowed_in));
    others.filter_map(|it| Some(format!("{} has {}", it.name(), words.iter().find(|word| it.code.contains(*word))?)))
}

#[test]
fn imports_are_read_through_groups_and_parents() {
    let code = "use super::super::{self as app, a::{B, c::D}, e::*};\nfn f() { crate::g::h::<u8>() }".to_owned();
    let imports = Module { path: ["app", "x", "y"].map(String::from).into(), code }.imports();
    let names: Vec<String> = imports.iter().map(|path| path.join("::")).collect();
    assert_eq!(names, ["g::h", "app", "app::a::B", "app::a::c::D", "app::e"]);
}

#[test]
fn each_room_uses_only_those_before_it() {
    let level = |room: &str| ROOMS.iter().position(|it| it.contains(&room)).unwrap_or_else(|| panic!("{room}"));
    assert_none(MODULES.iter().flat_map(|module| {
        let room = &module.path[0];
        let used = module.imports().into_iter().filter(move |it| it[0] != *room && level(&it[0]) >= level(room));
        used.map(|path| format!("{} uses {}", module.name(), path.join("::")))
    }));
}

#[test]
fn only_a_kinds_own_code_and_the_registers_know_the_kind() {
    assert_none(MODULES.iter().filter(|module| !module.is_in(KIND_AWARE)).flat_map(|module| {
        let is_of_a_kind = |path: &Vec<String>| path.iter().take(2).any(|it| it == "workflow" || it == "saga");
        module.imports().into_iter().filter(is_of_a_kind).map(|it| format!("{} uses {}", module.name(), it.join("::")))
    }));
}

#[test]
fn both_kinds_have_the_same_rooms() {
    for room in
        ["model", "index", "edit", "engine", "simulation", "explore", "rules", "diagram", "gestures", "notation"]
    {
        for kind in ["workflow", "saga"] {
            assert!(MODULES.iter().any(|module| module.path == [kind, room]), "{kind}::{room}");
        }
    }
}

#[test]
fn the_window_the_disk_and_words_stay_in_their_rooms() {
    assert_none(mentions(&["egui", "eframe"], &["app"]));
    assert_none(mentions(&["std::fs", "fs::read", "fs::write", "File::open", "walkdir"], &["project"]));
    assert_none(mentions(&["Language::of_system"], &["cli", "app"]));
    assert_none(mentions(&["thread_local!"], &[]));
}

#[test]
fn the_window_has_no_ring_of_imports() {
    let modules: Vec<&Module> = MODULES.iter().filter(|it| it.is_in(&["app"]) && it.path.len() > 1).collect();
    let parts = Vec::from_iter(modules.iter().map(|module| module.path[1].as_str()).collect::<BTreeSet<_>>());
    let index = |part: &str| parts.binary_search(&part).ok().map(|index| index as u32);
    let mut edges = Vec::new();
    for module in &modules {
        for path in module.imports().iter().filter(|path| path[0] == "app") {
            // `app/mod.rs` imports every part, so importing one of its own items would close a ring.
            let used = path.get(1).and_then(|part| index(part));
            assert!(used.is_some() || module.is_in(&["app::headless"]), "{} uses {}", module.name(), path.join("::"));
            edges.extend(index(&module.path[1]).zip(used));
        }
    }
    let rings = tarjan_scc(&DiGraph::<(), ()>::from_edges(edges)).into_iter().filter(|ring| ring.len() > 1);
    assert_none(rings.map(|ring| ring.iter().map(|node| parts[node.index()]).collect::<Vec<_>>().join(", ")));
}

#[test]
fn the_architecture_page_names_files_that_exist() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let paths = page.split('`').skip(1).step_by(2).filter(|it| it.ends_with(".rs") || it.ends_with('/'));
    let exists = |path: &str| root.join(path).exists() || root.join("src").join(path).exists();
    let of_both_kinds = |path: &str| ["workflow", "saga"].iter().all(|kind| exists(&path.replace("KIND", kind)));
    assert_none(paths.filter(|path| !of_both_kinds(path)).map(str::to_owned));
}
