//! Indenting code without changing the content of its strings.

use std::ops::Range;

pub fn indented(code: &str) -> String {
    each_line(code, |line| if line.is_empty() { String::new() } else { format!("    {line}") })
}

pub fn dedented(code: &str, indent: &str) -> String {
    // A raw string loses the indentation of its last line, so all of its lines must move alike.
    let has_raw_string = code.contains("\"\"\"");
    each_line(&code.replace("\r\n", "\n"), |line| {
        line.strip_prefix(indent).unwrap_or(if has_raw_string { line } else { line.trim_start() }).to_owned()
    })
}

/// Whether its lines can be joined.
pub fn has_only_plain_strings(code: &str) -> bool {
    verbatim_strings(code).is_empty() && !code.contains("\"\"\"")
}

/// Changes the lines that do not begin inside a `@"…"` string.
fn each_line(code: &str, change: impl Fn(&str) -> String) -> String {
    let (verbatim, mut start) = (verbatim_strings(code), 0);
    let lines = code.split('\n').map(|line| {
        let is_inside = verbatim.iter().any(|range| range.start < start && start < range.end);
        start += line.len() + 1;
        if is_inside { line.to_owned() } else { change(line) }
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn verbatim_strings(code: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut from) = (Vec::new(), 0);
    while let Some(at) = code[from..].find(['@', '"']).map(|found| from + found) {
        let rest = &code[at..];
        let Some(opening) = ["@\"", "@$\"", "\""].into_iter().find(|opening| rest.starts_with(opening)) else {
            from = at + 1;
            continue;
        };
        from = at + opening.len();
        if opening == "\"" {
            // An ordinary string, such as "@", opens no verbatim one.
            from += code[from..].find(['"', '\n']).map_or(0, |end| end + 1);
            continue;
        }
        while let Some(quote) = code[from..].find('"') {
            from += quote + 1;
            if !code[from..].starts_with('"') {
                break;
            }
            from += 1;
        }
        ranges.push(at..from);
    }
    ranges
}
