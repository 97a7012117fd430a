//! What we tell the user. It travels as data, and a front end puts it into words with a [`Language`].

mod language;
#[cfg(test)]
mod tests;

use std::fmt::Display;

pub use language::{HasLanguage, Language};

/// Of a name or a script that a finding or a loss quotes, in characters.
const MAX_ARG_LENGTH: usize = 200;

/// Text in no language yet. It has no `Display`, so that nothing can word it by accident.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Message {
    /// The same in every language: the user's own text, code or a number.
    Text(String),
    Entry(Id, Vec<(&'static str, Message)>),
    /// One after the other.
    Joined(Vec<Message>),
    /// Ends in an ellipsis after so many characters.
    Cut(Box<Message>, usize),
}

/// Names an entry of `assets/locales/*/stepweave.ftl`. It cannot be read back, so no logic can depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(&'static str);

/// Stands in the place of the loader for `fl!`, which fails the build if the id does not exist.
pub struct Ids;

impl Ids {
    pub const fn get(self, id: &'static str) -> Id {
        Id(id)
    }
}

/// `id!("…")`, for a message that is chosen in one place and given its arguments in another.
macro_rules! id {
    ($id:literal) => {
        i18n_embed_fl::fl!($crate::base::message::Ids, $id)
    };
}
pub(crate) use id;

/// `message!("id", name = value, …)`. The id is a literal or an [`Id`], and plurals go by a value named `count`.
macro_rules! message {
    ($id:literal $($args:tt)*) => {
        $crate::base::message::message!($crate::base::message::id!($id) $($args)*)
    };
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::base::message::Message::Entry($id, vec![$((stringify!($name), {
            #[allow(unused_imports, reason = "the caller may have the trait in scope")]
            use $crate::base::message::ToMessage as _;
            $value.to_message()
        })),*])
    };
}
pub(crate) use message;

/// The words at once, for front ends: `tr!(ui, "id")` is a `&'static str`, and `tr!(ui, "id", name = value, …)` a
/// `String`. The first argument is anything that [has a language](HasLanguage).
macro_rules! tr {
    ($owner:expr, $id:literal $(,)?) => {{
        #[allow(unused_imports, reason = "the caller may have the trait in scope")]
        use $crate::base::message::HasLanguage as _;
        $owner.language().label($crate::base::message::id!($id))
    }};
    ($owner:expr, $id:literal $(, $name:ident = $value:expr)+ $(,)?) => {{
        #[allow(unused_imports, reason = "the caller may have the trait in scope")]
        use $crate::base::message::{HasLanguage as _, ToMessage as _};
        let args = vec![$((stringify!($name), $value.to_message())),+];
        $owner.language().words(&$crate::base::message::Message::Entry($crate::base::message::id!($id), args))
    }};
}
pub(crate) use tr;

/// Typed errors implement this in place of `Display`.
pub trait ToMessage {
    fn to_message(&self) -> Message;
}

impl<T: Display + ?Sized> ToMessage for T {
    fn to_message(&self) -> Message {
        Message::Text(self.to_string())
    }
}

impl ToMessage for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }
}

impl Message {
    /// The parts with `separator` between them.
    pub fn join<T: Into<Message>>(parts: impl IntoIterator<Item = T>, separator: impl Into<Message>) -> Message {
        let (separator, mut all) = (separator.into(), Vec::new());
        for part in parts {
            if !all.is_empty() {
                all.push(separator.clone());
            }
            all.push(part.into());
        }
        Message::Joined(all)
    }

    pub fn cut(self, length: usize) -> Message {
        Message::Cut(Box::new(self), length)
    }

    /// For a message that quotes the user's file, where a name or a script can have any length.
    pub fn with_cut_arguments(self) -> Message {
        let Message::Entry(id, args) = self else { return self };
        Message::Entry(id, args.into_iter().map(|(name, value)| (name, value.cut(MAX_ARG_LENGTH))).collect())
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Message::Text(text) => text.is_empty(),
            Message::Entry(..) => false,
            Message::Joined(parts) => parts.iter().all(Message::is_empty),
            Message::Cut(whole, _) => whole.is_empty(),
        }
    }

    /// The names, numbers and code in it, which say what it is about in no language.
    pub fn texts(&self) -> Vec<&str> {
        match self {
            Message::Text(text) => vec![text],
            Message::Entry(_, args) => args.iter().flat_map(|(_, value)| value.texts()).collect(),
            Message::Joined(parts) => parts.iter().flat_map(Message::texts).collect(),
            Message::Cut(whole, _) => whole.texts(),
        }
    }

    #[cfg(test)]
    pub fn english(&self) -> String {
        Language::English.words(self)
    }

    /// Empty unless it is an entry.
    #[cfg(test)]
    pub fn id(&self) -> &'static str {
        if let Message::Entry(Id(id), _) = self { id } else { "" }
    }
}

impl Default for Message {
    fn default() -> Message {
        Message::Text(String::new())
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Message {
        Message::Text(text.into())
    }
}

impl<T: Into<Message>> std::ops::Add<T> for Message {
    type Output = Message;

    fn add(self, next: T) -> Message {
        let mut parts = if let Message::Joined(parts) = self { parts } else { vec![self] };
        parts.push(next.into());
        Message::Joined(parts)
    }
}

/// As long as an argument may be.
pub fn clipped(text: &str) -> String {
    cut(text, MAX_ARG_LENGTH)
}

fn cut(text: &str, length: usize) -> String {
    text.char_indices().nth(length).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Such as "1 error" or "2 errors".
pub fn counted(count: usize, noun: &str) -> Message {
    message!("counted", count = count, noun = noun)
}

/// A name that programs see, such as `step` or `error`, as a word for people.
pub fn word(name: &str) -> Message {
    message!("kind", kind = name)
}
