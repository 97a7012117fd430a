//! The languages that we speak, and their Fluent files.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-CN")]
    Chinese,
}

thread_local! {
    /// The command line never sets it, so what pipelines read does not depend on the machine.
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
}

macro_rules! files {
    ($tag:literal) => {
        [
            include_str!(concat!("../../../assets/locales/", $tag, "/findings.ftl")),
            include_str!(concat!("../../../assets/locales/", $tag, "/design.ftl")),
            include_str!(concat!("../../../assets/locales/", $tag, "/window.ftl")),
            include_str!(concat!("../../../assets/locales/", $tag, "/canvas.ftl")),
            include_str!(concat!("../../../assets/locales/", $tag, "/reading.ftl")),
            include_str!(concat!("../../../assets/locales/", $tag, "/scripts.ftl")),
            include_str!(concat!("../../../assets/locales/", $tag, "/xml.ftl")),
            include_str!(concat!("../../../assets/locales/", $tag, "/conversion.ftl")),
            include_str!(concat!("../../../assets/locales/", $tag, "/saga-findings.ftl")),
        ]
    };
}

impl Language {
    pub fn current() -> Language {
        CURRENT.get()
    }

    /// For this thread.
    pub fn make_current(self) {
        CURRENT.set(self);
    }

    pub fn during<R>(self, work: impl FnOnce() -> R) -> R {
        let (usual, result) = (CURRENT.replace(self), work());
        usual.make_current();
        result
    }

    /// The nearest to a system locale such as `zh_TW.UTF-8`.
    pub fn of_locale(locale: &str) -> Language {
        if locale.starts_with("zh") { Language::Chinese } else { Language::English }
    }

    pub(super) fn files(self) -> [&'static str; 9] {
        match self {
            Language::English => files!("en"),
            Language::Chinese => files!("zh-CN"),
        }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Chinese => "zh-CN",
        }
    }

    fn load(self) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(vec![self.tag().parse().expect("a language tag")]);
        bundle.set_use_isolating(false);
        // A rule's explanation in English stands in the rule's own file.
        let rules = (self == Language::Chinese).then_some(include_str!("../../../assets/locales/zh-CN/rules.ftl"));
        for file in self.files().into_iter().chain(rules) {
            let resource = FluentResource::try_new(file.to_owned()).expect("the bundled messages parse");
            bundle.add_resource(resource).expect("the bundled messages have distinct ids");
        }
        bundle
    }

    /// Each is put into words once, since a frame asks for hundreds.
    pub fn label(self, id: &'static str) -> &'static str {
        static KNOWN: Mutex<BTreeMap<(Language, &str), &str>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let words = || self.words(id, &[], None).map_or(id, |words| words.leak());
        known.entry((self, id)).or_insert_with(words)
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| Language::English.load());
        static CHINESE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| Language::Chinese.load());
        match self {
            Language::English => &ENGLISH,
            Language::Chinese => &CHINESE,
        }
    }

    /// Of a text whose English is not in the Fluent files.
    pub fn translation(self, id: &str, attribute: Option<&str>) -> Option<String> {
        self.bundle().has_message(id).then(|| self.words(id, &[], attribute))?
    }

    pub(super) fn words(self, id: &str, args: &[(&str, String)], attribute: Option<&str>) -> Option<String> {
        let bundle = self.bundle();
        let entry = bundle.get_message(id);
        debug_assert!(entry.is_some(), "no message {id}");
        let pattern = match attribute {
            Some(name) => entry?.get_attribute(name)?.value(),
            None => entry?.value()?,
        };
        let args: FluentArgs<'_> = (args.iter())
            .map(|(name, value)| (*name, if *name == "count" { FluentValue::try_number(value) } else { value.into() }))
            .collect();
        let mut errors = Vec::new();
        let words = bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        Some(words)
    }
}
