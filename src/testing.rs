//! What the unit tests share.

use std::path::{Path, PathBuf};

use crate::design::Design;
use crate::document::files;
use crate::formats::xml::Source;
use crate::key::Key;
use crate::workflow::Workflow;

pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn fixture(name: &str) -> Source {
    Source::from_bytes(&std::fs::read(fixture_path(name)).unwrap()).unwrap()
}

/// The samples and fixtures, and the files of any folder that `STEPWEAVE_CORPUS` names.
pub fn all_workflow_files() -> Vec<PathBuf> {
    let own = [fixture_path(""), Path::new(env!("CARGO_MANIFEST_DIR")).join("samples")];
    let folders: Vec<PathBuf> =
        own.into_iter().chain(std::env::var_os("STEPWEAVE_CORPUS").map(PathBuf::from)).collect();
    folders.iter().flat_map(|folder| files::ending_in(folder, 2, &[".xml"])).map(Result::unwrap).collect()
}

pub fn design_of(source: &Source) -> Design {
    Design::Workflow(source.workflow().clone())
}

pub fn key_of(workflow: &Workflow, space: &str, id: i32) -> Key {
    workflow.parts().find(|part| part.identity() == (space, id)).unwrap().key()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Default::default()
    }
}
