//! Shared by the JSON formats: decoding, the version, and errors that name the place and the cause.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{ReadError, ReadErrorKind};
use crate::base::message::{Message, ToMessage, message};
use crate::base::spelling::unknown_key;

/// One step of the way to a value.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    Key(&'a str),
    Item(usize),
}

pub struct Json<'a> {
    text: &'a str,
    pub value: serde_json::Value,
}

/// UTF-8, unless a byte order mark says otherwise.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    match text.find('\u{fffd}').filter(|_| is_damaged) {
        Some(offset) => Err(ReadError::at(&text, offset, message!("file-not-utf8"))),
        None => Ok(text.into_owned()),
    }
}

/// `None` if it is not JSON.
pub fn value_of(bytes: &[u8]) -> Option<serde_json::Value> {
    serde_json::from_str(&decode(bytes).ok()?).ok()
}

impl<'a> Json<'a> {
    pub fn parse(text: &'a str, format: &str, newest: u64) -> Result<Json<'a>, ReadError> {
        if text.trim().is_empty() {
            return Err(ReadError::at(text, 0, message!("file-empty")));
        }
        let json = Json { text, value: serde_json::from_str(text).map_err(|error| read_error(text, &error))? };
        match json.value["version"].as_u64().filter(|version| *version > newest) {
            Some(version) => {
                let cause = message!("json-newer", format = format, version = version, newest = newest);
                Err(json.at_key("version", cause).of_kind(ReadErrorKind::Newer))
            }
            None => Ok(json),
        }
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, ReadError> {
        serde_json::from_str(self.text).map_err(|error| read_error(self.text, &error))
    }

    /// Reading would keep only the last value of a key that an object has twice.
    pub fn refuse_repeated_keys(&self) -> Result<(), ReadError> {
        // The text has been parsed, so braces and strings are all that need to be told apart.
        let (mut rest, mut open_objects) = (self.text, Vec::new());
        while let Some(at) = rest.find(['{', '}', '"']) {
            let token = &rest[at..];
            rest = &token[1..];
            if token.starts_with('{') {
                open_objects.push(BTreeSet::new());
            } else if token.starts_with('}') {
                open_objects.pop();
            } else {
                let mut strings = serde_json::Deserializer::from_str(token).into_iter::<String>();
                let Some(Ok(string)) = strings.next() else { break };
                rest = token[strings.byte_offset()..].trim_ascii_start();
                if rest.starts_with(':')
                    && let Some(key) = open_objects.last_mut().and_then(|keys| keys.replace(string))
                {
                    let before_colon = self.text.len() - rest.len() - 1;
                    return Err(ReadError::at(self.text, before_colon, message!("json-repeated-key", key = key)));
                }
            }
        }
        Ok(())
    }

    pub fn at_key(&self, key: &str, cause: impl ToMessage) -> ReadError {
        ReadError::at(self.text, self.text.find(&format!("\"{key}\"")).unwrap_or(0), cause)
    }

    /// At the key or the item that `path` leads to.
    pub fn at_path(&self, path: &[Step<'_>], cause: impl ToMessage) -> ReadError {
        let inner = |text: &'a str, step: &Step<'_>| -> Option<&'a str> {
            let value: &RawValue = match *step {
                Step::Key(key) => serde_json::from_str::<BTreeMap<String, &RawValue>>(text).ok()?.remove(key)?,
                Step::Item(place) => serde_json::from_str::<Vec<&RawValue>>(text).ok()?.get(place).copied()?,
            };
            Some(value.get())
        };
        let value = path.iter().try_fold(self.text, inner).unwrap_or(self.text);
        let start = value.as_ptr().addr() - self.text.as_ptr().addr();
        let key =
            if let Some(Step::Key(key)) = path.last() { self.text[..start].rfind(&format!("\"{key}\"")) } else { None };
        ReadError::at(self.text, key.unwrap_or(start), cause)
    }
}

/// `serde_json` gives the cause and the keys that it expected only as an English sentence, so that is taken apart here.
fn read_error(text: &str, error: &serde_json::Error) -> ReadError {
    const PLAIN_TERMS: [(&str, &str); 5] = [
        ("i32", "a whole number"),
        ("u32", "a whole number"),
        ("a map", "an object"),
        ("a sequence", "a list"),
        ("expected value", "expected JSON"),
    ];
    let sentence = error.to_string();
    let sentence = sentence.rsplit_once(" at line ").map_or(sentence.as_str(), |(cause, _)| cause);
    let quoted: Vec<&str> = sentence.split('`').skip(1).step_by(2).collect();
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = line_start + error.column().saturating_sub(1);
    let here = &text[text.floor_char_boundary(offset)..];
    let plain = || PLAIN_TERMS.iter().fold(sentence.to_owned(), |cause, (term, plain)| cause.replace(term, plain));
    let cause: Message = match quoted.split_first() {
        _ if error.is_syntax() && (here.starts_with("//") || here.starts_with("/*")) => message!("json-comment"),
        _ if error.is_syntax() && here.starts_with(['\'', '“', '”']) => message!("json-quotes"),
        _ if sentence.starts_with("recursion limit") => message!("json-too-deep"),
        Some((unknown, known)) if sentence.starts_with("unknown ") => unknown_key(unknown, known),
        Some((key, _)) if sentence.starts_with("missing field") => message!("json-missing-key", key = key),
        // An event's fields are read only once all of them are there.
        _ if sentence.starts_with("invalid") && here.starts_with('}') => message!("json-in-object", cause = plain()),
        _ => plain().into(),
    };
    ReadError::at(text, offset, cause)
}

/// Where the items of a list at the top level stand.
pub fn item_spans(text: &str, list: &str) -> Vec<Range<usize>> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
    let items: Vec<&RawValue> =
        fields.get(list).and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default();
    let start = |item: &RawValue| item.get().as_ptr().addr() - text.as_ptr().addr();
    items.into_iter().map(|item| start(item)..start(item) + item.get().len()).collect()
}
