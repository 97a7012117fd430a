//! The file's own encoding, in and out.

use std::fmt::Write;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use quick_xml::Reader;
use quick_xml::encoding::{DetectedEncoding, detect_encoding};
use quick_xml::events::Event;
use rustc_hash::FxHashSet;

use super::grammar;
use super::java_labels::web_label;
use super::tree::{Node, Tree};
use crate::base::message::message;
use crate::formats::ReadError;

#[derive(Clone, Debug)]
pub struct Charset {
    encoding: &'static Encoding,
    has_bom: bool,
    /// As declared, in lower case, but with a name that only Java has replaced by the usual one.
    label: String,
    /// Characters that the file had as bytes, and so can have whatever its label says.
    present: FxHashSet<char>,
}

impl Charset {
    pub fn decode(bytes: &[u8]) -> Result<(String, Charset), ReadError> {
        let has_bom = Encoding::for_bom(bytes).is_some();
        // As XML specifies, the first bytes tell UTF-16, and the declaration tells the encodings that extend ASCII.
        let encoding = match detect_encoding(bytes) {
            Some(DetectedEncoding::Utf16LeLike) => UTF_16LE,
            Some(DetectedEncoding::Utf16BeLike) => UTF_16BE,
            _ if has_bom => UTF_8,
            _ => Charset::declared_in(&String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]))?.encoding,
        };
        let (text, encoding, is_damaged) = encoding.decode(bytes);
        if is_damaged {
            let cause = message!("xml-wrong-encoding", encoding = encoding.name());
            return Err(ReadError::at(&text, text.find('\u{fffd}').unwrap_or(0), cause));
        }
        let present = if holds_all(encoding) { FxHashSet::default() } else { text.chars().collect() };
        let charset = Charset { encoding, has_bom, label: label(&text), present };
        Ok((text.into_owned(), charset))
    }

    pub fn declared_in(text: &str) -> Result<Charset, ReadError> {
        let label = label(text);
        let encoding = Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| ReadError::at(text, 0, message!("xml-unknown-encoding", label = label)))?;
        Ok(Charset { encoding: encoding.output_encoding(), has_bom: false, label, present: FxHashSet::default() })
    }

    /// Follows the declaration if it was changed by hand.
    pub fn after_edit(&self, text: &str) -> Result<Charset, ReadError> {
        if label(text) == self.label { Ok(self.clone()) } else { Charset::declared_in(text) }
    }

    /// As when a program writes UTF-8 but declares UTF-16.
    pub fn is_mislabelled(&self) -> bool {
        self.encoding == UTF_8 && self.label.starts_with("utf-16")
    }

    /// Makes the declaration say what the bytes are.
    pub(super) fn corrected(&self, tree: &mut Tree) -> Charset {
        let declaration = tree.prolog.first_mut().filter(|first| first.is_declaration() && self.is_mislabelled());
        let Some(declaration) = declaration else { return self.clone() };
        *declaration = Node::Markup(grammar::DECLARATION.into());
        Charset { label: "utf-8".into(), ..self.clone() }
    }

    pub fn name(&self) -> String {
        if holds_all(self.encoding) { self.encoding.name().to_owned() } else { self.label.to_uppercase() }
    }

    pub(super) fn encode(&self, tree: &Tree) -> Vec<u8> {
        let mut text = String::from(if self.has_bom { "\u{feff}" } else { "" });
        tree.each_piece(&mut |piece, is_cdata| {
            if holds_all(self.encoding) || piece.is_ascii() {
                return text.push_str(piece);
            }
            for letter in piece.chars() {
                _ = match (self.has(letter), is_cdata) {
                    (true, _) => write!(text, "{letter}"),
                    (false, true) => write!(text, "]]>&#{};<![CDATA[", letter as u32),
                    (false, false) => write!(text, "&#{};", letter as u32),
                };
            }
        });
        if self.encoding == UTF_16LE || self.encoding == UTF_16BE {
            let to_bytes = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return text.encode_utf16().flat_map(to_bytes).collect();
        }
        self.encoding.encode(&text).0.into_owned()
    }

    /// encoding_rs widens some labels as browsers do. The engine's Java does not, and would misread the extra characters.
    fn has(&self, letter: char) -> bool {
        let mut buffer = [0; 4];
        let text = &*letter.encode_utf8(&mut buffer);
        let (bytes, _, is_lacking) = self.encoding.encode(text);
        let is_within_label = match self.label.as_str() {
            "us-ascii" | "ascii" => letter.is_ascii(),
            "iso-8859-1" | "iso8859-1" | "latin1" => letter <= '\u{ff}',
            "gb2312" => {
                letter.is_ascii()
                    || matches!(*bytes, [0xb0..=0xf7 | 0xa3, 0xa1..=0xfe] | [0xa1, 0xa1..=0xa3 | 0xab..=0xfe])
            }
            "gbk" => letter != '€',
            _ => true,
        };
        let reads_back = !is_lacking && self.encoding.decode_without_bom_handling(&bytes).0 == text;
        reads_back && (is_within_label || self.present.contains(&letter))
    }
}

/// Whether it has every character, as UTF-8 and UTF-16 do.
fn holds_all(encoding: &'static Encoding) -> bool {
    encoding.output_encoding() == UTF_8
}

fn label(text: &str) -> String {
    let declared = text.find("<?xml").and_then(|start| match Reader::from_str(&text[start..]).read_event() {
        Ok(Event::Decl(it)) if !text[..start].contains("<workflow") => Some(it.encoding()?.ok()?.trim().to_lowercase()),
        _ => None,
    });
    declared.map_or_else(|| "utf-8".into(), |label| web_label(&label))
}
