//! BeanShell source to tokens.

use std::ops::Range;

use super::Value;
use crate::base::message::{Message, ToMessage, message};

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    /// Bytes of the script.
    pub span: Range<usize>,
    pub cause: Message,
}

impl ToMessage for SyntaxError {
    fn to_message(&self) -> Message {
        self.cause.clone()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    Constant(Value),
    /// `${name}`, which stands for a value.
    Hole(&'a str),
    Symbol(&'static str),
    End,
}

/// Longest first. `>>` is left as two tokens, because it also closes type arguments.
const SYMBOLS: &[&str] = &[
    "...", "<<=", "&&", "||", "==", "!=", "<=", ">=", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<",
    "(", ")", "{", "}", "[", "]", ";", ",", ".", "=", "<", ">", "!", "~", "?", ":", "+", "-", "*", "/", "%", "&", "|",
    "^",
];

/// BeanShell's spellings for operators that are awkward in XML.
const WORD_OPERATORS: &[(&str, &str)] = &[
    ("@gteq", ">="),
    ("@lteq", "<="),
    ("@gt", ">"),
    ("@lt", "<"),
    ("@and", "&&"),
    ("@or", "||"),
    ("@bitwise_and", "&"),
    ("@bitwise_or", "|"),
    ("@left_shift", "<<"),
    // No shift is evaluated, so they need not be told apart.
    ("@right_shift", "<<"),
    ("@right_unsigned_shift", "<<"),
];

#[derive(Default)]
pub struct Scan<'a> {
    pub tokens: Vec<(Token<'a>, Range<usize>)>,
    pub line_comments: Vec<Range<usize>>,
}

pub fn scan(source: &str) -> Result<Scan<'_>, SyntaxError> {
    const MAX_KILOBYTES: usize = 100;
    if source.len() > MAX_KILOBYTES * 1000 {
        return Err(SyntaxError { span: 0..0, cause: message!("script-too-long", most = MAX_KILOBYTES) });
    }
    let (mut tokens, mut line_comments) = (Vec::new(), Vec::new());
    let mut at = 0;
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        let error = |length: usize, cause: Message| SyntaxError { span: at..at + length, cause };
        let length = if first.is_ascii_whitespace() || first == '\u{a0}' {
            first.len_utf8()
        } else if rest.starts_with("//") || rest.starts_with("#!") {
            let length = rest.find(['\n', '\r']).unwrap_or(rest.len());
            line_comments.push(at..at + length);
            length
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").ok_or_else(|| error(2, message!("script-open-comment")))? + 4
        } else {
            let (token, length) = token(rest, first).map_err(|cause| error(first.len_utf8(), cause))?;
            tokens.push((token, at..at + length));
            length
        };
        at += length;
    }
    let end = tokens.last().map_or(0..0, |(_, span)| span.clone());
    tokens.push((Token::End, end));
    Ok(Scan { tokens, line_comments })
}

fn token(rest: &str, first: char) -> Result<(Token<'_>, usize), Message> {
    if let Some(end) = rest.strip_prefix("${").and_then(|name| name.find('}')) {
        return Ok((Token::Hole(&rest[2..end + 2]), end + 3));
    }
    if first.is_ascii_digit() || (first == '.' && rest[1..].starts_with(|c: char| c.is_ascii_digit())) {
        return number(rest);
    }
    if first == '"' || first == '\'' {
        return quoted(rest, first);
    }
    if first.is_alphabetic() || first == '_' || first == '$' || rest.starts_with("\\u") {
        let ends_word =
            |&(at, c): &(usize, char)| !c.is_alphanumeric() && c != '_' && c != '$' && !rest[at..].starts_with("\\u");
        let length = rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at);
        let token = match &rest[..length] {
            "true" => Token::Constant(Value::Bool(true)),
            "false" => Token::Constant(Value::Bool(false)),
            "null" => Token::Constant(Value::Null),
            word => Token::Word(word),
        };
        return Ok((token, length));
    }
    let plain = SYMBOLS.iter().map(|symbol| (*symbol, *symbol));
    match plain.chain(WORD_OPERATORS.iter().copied()).find(|(spelling, _)| rest.starts_with(spelling)) {
        Some((spelling, symbol)) => Ok((Token::Symbol(symbol), spelling.len())),
        None if first.is_ascii() => Err(message!("script-stray-sign", first = first)),
        None => Err(message!("script-wide-sign", first = first)),
    }
}

fn number(rest: &str) -> Result<(Token<'_>, usize), Message> {
    let is_hex = rest.starts_with("0x") || rest.starts_with("0X");
    let mut previous = ' ';
    let length = rest
        .find(|c: char| {
            let signs_exponent = !is_hex && matches!(previous, 'e' | 'E') && matches!(c, '+' | '-');
            previous = c;
            !(c.is_ascii_alphanumeric() || c == '.' || signs_exponent)
        })
        .unwrap_or(rest.len());
    let text = &rest[..length];
    let bad = || message!("script-bad-number", text = format!("{text:.40}"));
    let value = if let Some(digits) = text.strip_suffix(['l', 'L']) {
        // BeanShell reads every long as decimal.
        Value::Long(digits.parse().map_err(|_| bad())?)
    } else if is_hex || text.bytes().all(|byte| byte.is_ascii_digit()) {
        let (digits, radix) =
            if is_hex { (&text[2..], 16) } else { (text, if text.starts_with('0') { 8 } else { 10 }) };
        let number = i64::from_str_radix(digits, radix).map_err(|_| bad())?;
        let too_large = |_| message!("script-large-number", text = text, long = format!("{number}L"));
        Value::Int(number.try_into().map_err(too_large)?)
    } else {
        Value::Double(text.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(text).parse().map_err(|_| bad())?)
    };
    Ok((Token::Constant(value), length))
}

fn quoted(rest: &str, quote: char) -> Result<(Token<'_>, usize), Message> {
    let mut units: Vec<u16> = Vec::new();
    let mut letters = rest[1..].chars();
    loop {
        match letters.next() {
            None | Some('\n' | '\r') => return Err(message!("script-open-text", quote = quote)),
            Some('\\') => units.push(escape(&mut letters)?),
            Some(letter) if letter == quote => break,
            Some(letter) => units.extend(letter.encode_utf16(&mut [0; 2]).iter()),
        }
    }
    let text = String::from_utf16_lossy(&units);
    let value = match (quote, text.chars().next()) {
        ('"', _) => Value::Literal(text.into()),
        (_, Some(letter)) if units.len() == 1 || text.starts_with("${") => Value::Char(letter),
        _ => return Err(message!("script-long-character")),
    };
    Ok((Token::Constant(value), rest.len() - letters.as_str().len()))
}

fn escape(letters: &mut std::str::Chars<'_>) -> Result<u16, Message> {
    let rest = letters.as_str();
    let octal = rest.bytes().take(3).take_while(|digit| (b'0'..=b'7').contains(digit)).count();
    let (unit, length) = match rest.chars().next().unwrap_or(' ') {
        'n' => (Some(10), 1),
        't' => (Some(9), 1),
        'r' => (Some(13), 1),
        'b' => (Some(8), 1),
        'f' => (Some(12), 1),
        letter @ ('\\' | '"' | '\'') => (Some(letter as u16), 1),
        'u' => {
            let start = rest.len() - rest.trim_start_matches('u').len();
            let unit = rest.get(start..start + 4).and_then(|digits| u16::from_str_radix(digits, 16).ok());
            // These are replaced before the literal is read, and so end it.
            (unit.filter(|unit| !matches!(unit, 0x0a | 0x0d | 0x22)), start + 4)
        }
        _ => (u16::from_str_radix(&rest[..octal], 8).ok(), octal),
    };
    let unit = unit.ok_or_else(|| message!("script-bad-escape"))?;
    *letters = rest[length..].chars();
    Ok(unit)
}

/// A script without its spacing, its comments and its last `;`.
pub fn fingerprint(source: &str) -> String {
    let Ok(Scan { mut tokens, .. }) = scan(source) else { return source.trim().to_owned() };
    while tokens.pop_if(|(token, _)| matches!(token, Token::End | Token::Symbol(";"))).is_some() {}
    let spelling = |(token, span): &(Token<'_>, Range<usize>)| match token {
        Token::Constant(_) => format!("{token:?} "),
        _ => format!("{} ", &source[span.clone()]),
    };
    tokens.iter().map(spelling).collect()
}
