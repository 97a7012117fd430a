//! The small languages inside a design: BeanShell and `${…}` here, and C# in [`csharp`].
//!
//! [`Script::parse`] accepts all of the language, so that a syntax error is a real one. [`run`] evaluates
//! the part that workflows use; the rest yields [`Value::Unknown`]. Only a [`Host`] reaches outside.

mod ast;
mod classes;
pub mod csharp;
mod eval;
mod exceptions;
mod lexer;
mod library;
mod literals;
mod operation;
mod operators;
mod parser;
pub mod template;
#[cfg(test)]
mod tests;
mod value;

pub use ast::{Expr, Op, Script, Statement};
pub use eval::{Halt, Host, run};
pub use lexer::{SyntaxError, fingerprint};
pub use literals::{escape_non_ascii, garbled_comment, non_ascii_literal, quote, whole_literal};
pub use operation::Operation;
pub use value::{Object, Value};
