//! The languages that we speak, and their Fluent files.

use std::sync::{LazyLock, Mutex, PoisonError};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Id, Message, ToMessage};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-CN")]
    Chinese,
}

/// What `tr!` can take the language from.
pub trait HasLanguage {
    fn language(&self) -> Language;
}

impl HasLanguage for Language {
    fn language(&self) -> Language {
        *self
    }
}

impl Language {
    pub const ALL: [Language; 2] = [Language::English, Language::Chinese];

    /// The nearest to the user's locale.
    pub fn of_system() -> Language {
        // Scripts ask for English with LC_ALL=C, which gettext lets win over LANGUAGE.
        let is_plain = std::env::var("LC_ALL").is_ok_and(|locale| locale.starts_with('C') || locale == "POSIX");
        sys_locale::get_locale().filter(|_| !is_plain).map_or(Language::English, |locale| Language::of_locale(&locale))
    }

    /// The nearest to a locale such as `zh_TW.UTF-8`.
    pub fn of_locale(locale: &str) -> Language {
        if locale.starts_with("zh") { Language::Chinese } else { Language::English }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Chinese => "zh-CN",
        }
    }

    pub fn words(self, message: &(impl ToMessage + ?Sized)) -> String {
        self.format(&message.to_message())
    }

    /// What follows from a message and what to do, if its first line does not say all.
    pub fn detail(self, message: &Message) -> Option<String> {
        let Message::Entry(Id(id), args) = message else { return None };
        self.entry(id, Some("detail"), args)
    }

    /// A message without arguments. Each is put into words once, since a frame asks for hundreds.
    pub fn label(self, id: Id) -> &'static str {
        static KNOWN: LazyLock<Mutex<FxHashMap<(Language, Id), &str>>> = LazyLock::new(Mutex::default);
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry((self, id)).or_insert_with(|| self.format(&Message::Entry(id, Vec::new())).leak())
    }

    /// Of a text whose English stands in the code: a rule's explanation, or the help of a command.
    pub fn translation(self, id: &str, attribute: Option<&str>) -> Option<String> {
        self.entry(id, attribute, &[])
    }

    fn format(self, message: &Message) -> String {
        match message {
            Message::Text(text) => text.clone(),
            Message::Entry(Id(id), args) => self.entry(id, None, args).unwrap_or_else(|| (*id).to_owned()),
            Message::Joined(parts) => parts.iter().map(|part| self.format(part)).collect(),
            Message::Cut(whole, length) => super::cut(&self.format(whole), *length),
        }
    }

    fn entry(self, id: &str, attribute: Option<&str>, args: &[(&str, Message)]) -> Option<String> {
        let bundle = self.bundle();
        let entry = bundle.get_message(id)?;
        let pattern = match attribute {
            Some(name) => entry.get_attribute(name)?.value(),
            None => entry.value()?,
        };
        let words: Vec<String> = args.iter().map(|(_, value)| self.format(value)).collect();
        let args: FluentArgs<'_> = (args.iter().zip(&words))
            .map(|((name, _), value)| {
                (*name, if *name == "count" { FluentValue::try_number(value) } else { value.into() })
            })
            .collect();
        let mut errors = Vec::new();
        let words = bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        Some(words)
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| Language::English.load());
        static CHINESE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| Language::Chinese.load());
        match self {
            Language::English => &ENGLISH,
            Language::Chinese => &CHINESE,
        }
    }

    /// The first has every [`Id`].
    pub(super) fn files(self) -> &'static [&'static str] {
        match self {
            Language::English => &[include_str!("../../../assets/locales/en/stepweave.ftl")],
            Language::Chinese => &[
                include_str!("../../../assets/locales/zh-CN/stepweave.ftl"),
                include_str!("../../../assets/locales/zh-CN/rules.ftl"),
                include_str!("../../../assets/locales/zh-CN/help.ftl"),
            ],
        }
    }

    fn load(self) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(vec![self.tag().parse().expect("a language tag")]);
        bundle.set_use_isolating(false);
        for file in self.files() {
            let resource = FluentResource::try_new((*file).to_owned()).expect("the bundled messages parse");
            bundle.add_resource(resource).expect("the bundled messages have distinct ids");
        }
        bundle
    }
}
