//! The one place that registers the kinds of document.
