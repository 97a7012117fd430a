//! `NAME.saga.json`.

use serde::Serialize;

use crate::saga::Saga;

#[derive(Serialize)]
struct Spec<'a> {
    version: u32,
    #[serde(flatten)]
    saga: &'a Saga,
}

pub fn write(saga: &Saga) -> String {
    serde_json::to_string_pretty(&Spec { version: 1, saga }).expect("a saga has only text keys") + "\n"
}
