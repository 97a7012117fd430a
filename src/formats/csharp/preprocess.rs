//! The code that the compiler sees when no symbol is defined.

use crate::script::csharp::{Expr, evaluate, find_word};

const DIRECTIVES: &str = "if elif else endif define undef region endregion pragma nullable warning error line";

#[derive(Default)]
pub struct Preprocessed {
    /// With directives and the lines that `#if` leaves out blanked, so that every offset stays.
    pub visible: String,
    /// Where code was left out.
    pub left_out: Vec<usize>,
    /// Each `#if`, and where it stands.
    pub conditions: Vec<(usize, String)>,
}

pub fn preprocess(text: &str) -> Preprocessed {
    let mut code = Preprocessed { visible: String::with_capacity(text.len()), ..Preprocessed::default() };
    let Preprocessed { visible, left_out, conditions } = &mut code;
    // For each open `#if`: whether this branch is taken, and whether any has been.
    let (mut open, mut defined): (Vec<(bool, bool)>, Vec<&str>) = Default::default();
    let mut is_recorded = false;
    for line in text.split_inclusive(['\n', '\r']) {
        let directive = line.trim().strip_prefix('#').map(|rest| rest.split("//").next().unwrap_or(rest).trim());
        // Any other line that starts so is inside a string or a comment.
        let directive = directive.filter(|it| DIRECTIVES.split(' ').any(|word| find_word(it, word).next() == Some(0)));
        let is_active = open.iter().all(|(is_taken, _)| *is_taken);
        if let Some(directive) = directive {
            let (word, rest) =
                directive.split_at(directive.find(|it: char| !it.is_alphabetic()).unwrap_or(directive.len()));
            let is_defined = |path: &[&str]| Some(defined.contains(&path[0]).into());
            let holds = || evaluate(&Expr::lenient(rest.trim()), &is_defined) == Some(true.into());
            match (word, open.last_mut()) {
                ("if", _) => {
                    conditions.push((visible.len(), format!("#{directive}")));
                    open.push((holds(), holds()));
                }
                ("elif" | "else", Some((is_taken, has_taken))) => {
                    *is_taken = !*has_taken && (word == "else" || holds());
                    *has_taken |= *is_taken;
                }
                ("endif", _) => _ = open.pop(),
                ("define", _) if is_active => defined.push(rest.trim()),
                ("undef", _) if is_active => defined.retain(|symbol| *symbol != rest.trim()),
                _ => {}
            }
            is_recorded = false;
        } else if is_active {
            visible.push_str(line);
            continue;
        } else if !line.trim().is_empty() && !std::mem::replace(&mut is_recorded, true) {
            left_out.push(visible.len() + line.len() - line.trim_start().len());
        }
        visible.extend(line.bytes().map(|byte| if matches!(byte, b'\n' | b'\r') { byte as char } else { ' ' }));
    }
    // The grammar ends a comment only at a line feed.
    if !visible.contains('\n') {
        *visible = visible.replace('\r', "\n");
    }
    code
}
