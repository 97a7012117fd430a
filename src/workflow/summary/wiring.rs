//! The tables for whoever wires the process: every result, function and setting.

use super::Wording;
use crate::base::message::{Message, message, one_line, word};
use crate::base::table::Table;
use crate::workflow::approval::is_declaration;
use crate::workflow::builtin::Builtin;
use crate::workflow::{Call, Group, Home, Outcome, Pair, Part, SAME_STEP, Site, Target, describe};

pub fn tables(wording: &Wording<'_>) -> [Table; 3] {
    [results(wording), functions(wording), settings(wording)]
}

/// Where a result takes the case.
pub fn destination(wording: &Wording<'_>, site: Site<'_>, outcome: &Outcome) -> Message {
    match outcome.target() {
        _ if site.finishes() => message!("target-end"),
        None => message!("nowhere"),
        Some(Target::Step(SAME_STEP)) => message!("page-stays"),
        Some(target) => wording.target_name(target).unwrap_or_else(|| describe::target(target)),
    }
}

pub fn condition(wording: &Wording<'_>, outcome: &Outcome) -> Message {
    wording.rule(outcome).unwrap_or_else(|| group(wording, outcome.conditions.as_ref()))
}

fn group(wording: &Wording<'_>, group: Option<&Group>) -> Message {
    group.map(|group| wording.group(group)).unwrap_or_default()
}

/// With its id, by which conditions, the engine's log and the XML know it.
fn identified(wording: &Wording<'_>, part: Part<'_>) -> Message {
    let (kind, id) = part.identity();
    let number = if matches!(part, Part::Step(_) | Part::Action(..)) {
        id.to_string().into()
    } else {
        describe::numbered(kind, id)
    };
    match wording.own_name(part) {
        Some(name) => message!("name-with-id", name = name, id = number),
        None => describe::part(part),
    }
}

/// The node that a part belongs to, and its action if it has one.
fn place(wording: &Wording<'_>, part: Part<'_>) -> [Message; 2] {
    match part {
        Part::Step(_) | Part::Split(_) | Part::Join(_) => [identified(wording, part), Message::default()],
        Part::Outcome(site, _) => place(wording, site.part()),
        Part::Action(home, _) => {
            let holder = match home {
                Home::Initial => message!("card-start"),
                Home::Global => message!("card-any-step"),
                Home::Common => message!("page-common-action"),
                Home::Step(key) => wording.workflow.part(key).map(|step| identified(wording, step)).unwrap_or_default(),
            };
            [holder, identified(wording, part)]
        }
    }
}

/// Each part followed by those inside it, with the start first.
fn in_reading_order<'a>(wording: &Wording<'a>) -> impl Iterator<Item = Part<'a>> {
    let shared = wording.workflow.actions().take_while(|(home, _)| !matches!(home, Home::Step(_)));
    shared.map(|(home, action)| Part::Action(home, action)).chain(wording.workflow.nodes()).flat_map(Part::with_inner)
}

fn results(wording: &Wording<'_>) -> Table {
    let mut rows = Vec::new();
    let mut last_site = None;
    for part in in_reading_order(wording) {
        let Part::Outcome(site, outcome) = part else { continue };
        let is_first = last_site.replace(site.part().key()) != Some(site.part().key());
        let available_if = match site {
            Site::Action(_, action) if is_first => group(wording, action.restriction.as_ref()),
            Site::Join(join) => group(wording, join.conditions.as_ref()),
            Site::Action(..) | Site::Split(_) => Message::default(),
        };
        let chosen_if = match site {
            Site::Action(..) if !is_first && outcome.conditions.is_none() => message!("card-otherwise"),
            _ => condition(wording, outcome),
        };
        let [holder, mut action] = place(wording, part);
        if matches!(site, Site::Action(_, action) if action.auto) {
            action = action + "\n" + message!("page-automatic");
        }
        rows.push([holder, action, available_if, chosen_if, destination(wording, site, outcome), attributes(outcome)]);
    }
    let columns = [
        message!("page-leaves"),
        message!("action"),
        message!("available-if"),
        message!("chosen-if"),
        message!("leads-to"),
        message!("page-sets"),
    ];
    Table::new(message!("actions-and-results"), columns, rows.into_iter())
}

fn attributes(outcome: &Outcome) -> Message {
    let text = |value: &Option<String>| value.as_deref().filter(|it| !it.trim().is_empty()).map(Message::from);
    let attributes = [
        ("old-status", text(&outcome.old_status)),
        ("status", text(&outcome.status)),
        ("owner", text(&outcome.owner)),
        ("due-date", Wording::fixed_due(outcome).or_else(|| text(&outcome.due_date))),
    ];
    Message::join(attributes.into_iter().filter_map(|(name, value)| Some(word(name) + ": " + value?)), "\n")
}

fn functions(wording: &Wording<'_>) -> Table {
    let (workflow, mut rows) = (wording.workflow, Vec::new());
    let mut add = |[holder, action]: [Message; 2], moment: Message, calls: &[Call]| {
        rows.extend(calls.iter().map(|call| [holder.clone(), action.clone(), moment.clone(), in_full(call)]));
    };
    let whole = || [message!("workflow"), Message::default()];
    add(whole(), message!("page-on-every-call"), &workflow.registers);
    for trigger in &workflow.triggers {
        add(whole(), message!("page-on-trigger", id = trigger.id), trigger.function.as_slice());
    }
    for part in in_reading_order(wording).filter(|part| part.functions().next().is_some()) {
        let [holder, mut action] = place(wording, part);
        let (validators, pre_functions, post_functions) = match part {
            Part::Step(it) => (&[][..], &it.pre_functions, &it.post_functions),
            Part::Action(_, it) => (&it.validators[..], &it.pre_functions, &it.post_functions),
            Part::Outcome(site, it) => {
                action = action + " → " + destination(wording, site, it);
                (&it.validators[..], &it.pre_functions, &it.post_functions)
            }
            Part::Split(_) | Part::Join(_) => continue,
        };
        let (before, after) = match part {
            Part::Step(_) => (message!("page-on-entering"), message!("page-on-leaving")),
            _ => (message!("page-before-result"), message!("page-after-result")),
        };
        add([holder.clone(), action.clone()], message!("page-validates"), validators);
        add([holder.clone(), action.clone()], before, pre_functions);
        add([holder, action], after, post_functions);
    }
    let columns = [message!("step"), message!("action"), message!("page-runs"), message!("function")];
    Table::new(message!("page-functions"), columns, rows.into_iter())
}

/// A script with its lines, or a class with a line for each argument.
fn in_full(call: &Call) -> Message {
    if Builtin::of(call).is_some() {
        return Wording::call(call);
    }
    let head = match call.arg("script") {
        Some(script) => unescaped(&unindented(script)),
        None => call.class().or(call.name.as_deref()).unwrap_or(&call.kind).to_owned(),
    };
    let others = call.args.iter().filter(|arg| !matches!(arg.name.as_str(), "script" | "class.name" | "classname"));
    let args: String = others.map(|arg| format!("\n    {} = {}", arg.name, one_line(&arg.value))).collect();
    Wording::in_use(call, (head + &args).into())
}

/// Without the indentation that the lines owe to the XML around them.
fn unindented(script: &str) -> String {
    let script = script.replace('\t', "    ");
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    // The first line stands right after the tag.
    let shared = script.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let lines: Vec<&str> = script.lines().map(|line| line[shared.min(indent(line))..].trim_end()).collect();
    lines.join("\n").trim().to_owned()
}

/// With the letters that a script must spell as `\u8bf7`.
fn unescaped(script: &str) -> String {
    let (mut text, mut rest) = (String::new(), script);
    while let Some((before, after)) = rest.split_once('\\') {
        let digits = after.strip_prefix('u').and_then(|it| it.get(..4));
        let letter = digits.and_then(|it| char::from_u32(u32::from_str_radix(it, 16).ok()?));
        let (letters, length) = match letter.filter(|letter| !letter.is_ascii()) {
            Some(letter) => (letter.to_string(), "u8bf7".len()),
            None if after.starts_with('\\') => (r"\\".to_owned(), 1),
            None => (r"\".to_owned(), 0),
        };
        text.extend([before, &letters]);
        rest = &after[length..];
    }
    text + rest
}

/// All that no other table has.
fn settings(wording: &Wording<'_>) -> Table {
    let (workflow, mut rows) = (wording.workflow, Vec::new());
    let meta = |pair: &Pair| (word("meta") + format!(" {}", pair.name), Message::from(one_line(&pair.value)));
    let mut add = |[holder, action]: [Message; 2], settings: Vec<(Message, Message)>| {
        rows.extend(settings.into_iter().map(|(name, value)| [holder.clone(), action.clone(), name, value]));
    };
    let conditions =
        workflow.global_conditions.iter().map(|it| (message!("page-global-conditions"), wording.group(it)));
    let own = workflow.meta.iter().filter(|pair| !is_declaration(pair)).map(meta);
    add([message!("workflow"), Message::default()], conditions.chain(own).collect());
    for part in in_reading_order(wording) {
        let settings: Vec<_> = match part {
            Part::Step(step) => {
                let is_shown =
                    |pair: &Pair| pair.name == step.description_meta() || pair.name.starts_with("stepweave.");
                let common = step.common_actions.iter().filter_map(|used| workflow.common_action(used));
                let common = common
                    .map(|it| (message!("page-common-action"), identified(wording, Part::Action(Home::Common, it))));
                let permissions = (step.permissions.iter())
                    .map(|it| (word("permission") + format!(" {}", it.name), group(wording, it.restriction.as_ref())));
                common.chain(permissions).chain(step.meta.iter().filter(|pair| !is_shown(pair)).map(meta)).collect()
            }
            Part::Action(_, action) => {
                let view = action.view.iter().map(|view| (word("view"), Message::from(view)));
                view.chain(action.meta.iter().map(meta)).filter(|(_, value)| !value.is_empty()).collect()
            }
            Part::Outcome(..) | Part::Split(_) | Part::Join(_) => continue,
        };
        add(place(wording, part), settings);
    }
    let columns = [message!("step"), message!("action"), message!("page-setting"), message!("value")];
    Table::new(message!("page-other-settings"), columns, rows.into_iter())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_keeps_its_own_indentation_and_shows_its_letters() {
        let script = "\n      if (a)\n        say(\"\\u8bf7 \\\\u8bf7 \\u0022 \\n \\u8\");\n    ";
        assert_eq!(unescaped(&unindented(script)), "if (a)\n  say(\"请 \\\\u8bf7 \\u0022 \\n \\u8\");");
    }
}
