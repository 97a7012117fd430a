//! A document in a format for another program.

use super::Document;
use crate::check::{Finding, Severity, check};
use crate::convert;
use crate::formats::saga_json;
use crate::formats::xml::{Export, Source};
use crate::message::{Message, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// MyWF XML that OSWorkflow 2.8 loads
    Xml,
    /// A saga spec, in which steps are states and actions are events
    Saga,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Format::Xml => "xml",
            Format::Saga => "saga.json",
        }
    }
}

impl Document {
    /// The file's name without its extension.
    pub fn stem(&self) -> Option<String> {
        Some(self.path()?.file_stem()?.to_string_lossy().into_owned())
    }

    /// Fails with the reason why the format cannot hold this document.
    pub fn export(&self, format: Format) -> Result<Export, Message> {
        match format {
            Format::Xml => {
                // A dialect can allow what 2.8 does not, so it is the output that is checked.
                let mut export = self.source().export();
                let known = check(self.workflow(), &self.source().flaws()).findings;
                let found = Source::from_text(&export.text)
                    .map(|written| check(written.workflow(), &written.flaws()).findings)
                    .unwrap_or_default();
                let is_new = |new: &Finding| {
                    new.severity == Severity::Error
                        && !known.iter().any(|old| old.severity == Severity::Error && old.message == new.message)
                };
                export.losses.extend(
                    found
                        .into_iter()
                        .filter(is_new)
                        .map(|finding| message!("loss-refused", finding = finding.message.title())),
                );
                Ok(export)
            }
            Format::Saga => {
                let (saga, losses) = convert::to_saga(self.workflow(), self.stem().as_deref().unwrap_or("workflow"))?;
                Ok(Export { text: saga_json::write(&saga), losses })
            }
        }
    }
}
