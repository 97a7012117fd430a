//! Something to tell the user, as data. Only a front end turns it into words.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// An entry of `assets/locales/en.ftl`.
    pub id: &'static str,
    pub args: Vec<(&'static str, String)>,
}

/// `message!("id", name = value, …)`, for values that can be displayed.
macro_rules! message {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::message::Message { id: $id, args: vec![$((stringify!($name), $crate::message::clipped(&$value.to_string()))),*] }
    };
}
pub(crate) use message;

const LONGEST_ARG: usize = 200;

pub fn clipped(text: &str) -> String {
    text.char_indices().nth(LONGEST_ARG).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// Such as "1 error" or "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let resource = FluentResource::try_new(include_str!("../assets/locales/en.ftl").to_owned())
        .expect("the bundled messages parse");
    let mut bundle = FluentBundle::new_concurrent(vec!["en".parse().expect("a language tag")]);
    bundle.set_use_isolating(false);
    bundle.add_resource(resource).expect("the bundled messages have distinct ids");
    bundle
});

impl Message {
    pub fn title(&self) -> String {
        self.words(None).unwrap_or_else(|| self.id.to_owned())
    }

    /// What follows from it and what to do, if the title does not say all.
    pub fn detail(&self) -> Option<String> {
        self.words(Some("detail"))
    }

    fn words(&self, attribute: Option<&str>) -> Option<String> {
        let entry = ENGLISH.get_message(self.id);
        debug_assert!(entry.is_some(), "no message {}", self.id);
        let pattern = match attribute {
            Some(name) => entry?.get_attribute(name)?.value(),
            None => entry?.value()?,
        };
        let args: FluentArgs<'_> = self.args.iter().map(|(name, value)| (*name, value.as_str())).collect();
        let mut errors = Vec::new();
        let words = ENGLISH.format_pattern(pattern, Some(&args), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{}: {errors:?}", self.id);
        Some(words)
    }
}
