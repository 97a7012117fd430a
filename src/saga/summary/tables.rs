//! A saga's tables, for a reviewer.

use crate::base::message::{Message, message};
use crate::base::table::Table;
use crate::saga::{Activity, ActivityKind, Correlation, Saga, Statement, describe};

pub fn of(saga: &Saga) -> Vec<Table> {
    vec![states(saga), behaviour(saga), timeouts(saga), composites(saga), events(saga), messages(saga), data(saga)]
}

fn states(saga: &Saga) -> Table {
    let rows = (saga.states.iter())
        .map(|it| [&it.name, it.parent.as_deref().unwrap_or_default(), &it.description].map(Message::from));
    Table::new(message!("states-heading"), [message!("state"), message!("part-of"), message!("description")], rows)
}

fn behaviour(saga: &Saga) -> Table {
    let rows = saga.behaviour.iter().filter_map(|statement| {
        let (name, mut lines) = (describe::statement(statement), Vec::new());
        match statement {
            Statement::Composite(_) | Statement::Schedule(_) | Statement::Request(_) => return None,
            Statement::Code(setup) => lines.push(Message::from(&setup.code)),
            _ => add_lines(statement.activities(), "", &mut lines),
        }
        Some([name, statement.filter().map(Message::from).unwrap_or_default(), Message::join(lines, "\n")])
    });
    Table::new(message!("behaviour"), [message!("statement"), message!("only-if"), message!("activities")], rows)
}

/// A line for each activity, with those of a branch indented under it.
fn add_lines(activities: &[Activity], indent: &str, lines: &mut Vec<Message>) {
    for Activity { does, .. } in activities {
        lines.push(Message::from(indent) + with_details(does));
        for (number, branch) in does.branches().into_iter().enumerate().filter(|(_, branch)| !branch.is_empty()) {
            if number > 0 {
                lines.push(Message::from(indent) + message!("card-otherwise"));
            }
            add_lines(branch, &format!("{indent}    "), lines);
        }
    }
}

/// With the values of what it sends or throws, but not its branches.
pub fn with_details(does: &ActivityKind) -> Message {
    let mut details: Vec<String> = match does {
        ActivityKind::Throw { text, bases, .. } => text.iter().chain(bases).cloned().collect(),
        ActivityKind::Send(outgoing) => Vec::from_iter(outgoing.to.clone()),
        _ => Vec::new(),
    };
    if let Some(outgoing) = does.outgoing() {
        details.extend(outgoing.values.iter().map(|(name, value)| format!("{name} = {value}")));
    }
    let details = if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
    describe::activity_in_full(does) + details
}

fn timeouts(saga: &Saga) -> Table {
    let rows = saga.behaviour.iter().filter_map(|statement| {
        let (message, answers, wait) = match statement {
            Statement::Schedule(it) => (&it.message, &[][..], &it.delay),
            Statement::Request(it) => (&it.message, &it.responses[..], &it.timeout),
            _ => return None,
        };
        let wait = wait.as_ref().map_or_else(|| message!("page-default-timeout"), Message::from);
        Some([describe::statement(statement), wait, message.into(), Message::join(answers, ", ")])
    });
    let columns = [message!("name"), message!("page-waits"), message!("message"), message!("answered-by")];
    Table::new(message!("page-timeouts"), columns, rows)
}

fn composites(saga: &Saga) -> Table {
    let rows = saga.behaviour.iter().filter_map(|statement| match statement {
        Statement::Composite(it) => Some([Message::from(&it.name), Message::join(&it.parts, ", ")]),
        _ => None,
    });
    Table::new(message!("page-composites"), [message!("event"), message!("page-raised-after")], rows)
}

fn events(saga: &Saga) -> Table {
    let rows = saga.events.iter().map(|event| {
        let Correlation { by_id, by_query, .. } = &event.correlation;
        let (message, correlation) = (event.message.as_deref(), by_id.as_deref().or(by_query.as_deref()));
        [&event.name, message.unwrap_or_default(), correlation.unwrap_or_default()].map(Message::from)
    });
    Table::new(message!("events"), [message!("event"), message!("message"), message!("page-finds-instance")], rows)
}

fn messages(saga: &Saga) -> Table {
    let rows = saga.messages.iter().map(|it| {
        let fields = it.fields.iter().map(|field| format!("{} {}", field.kind, field.name));
        [Message::from(&it.name), Message::join(fields, ", "), Message::join(&it.answered_by, ", ")]
    });
    Table::new(message!("messages"), [message!("message"), message!("fields"), message!("answered-by")], rows)
}

fn data(saga: &Saga) -> Table {
    let rows = (saga.instance.data.iter())
        .map(|it| [&it.name, &it.kind, it.initial.as_deref().unwrap_or_default()].map(Message::from));
    Table::new(message!("data"), [message!("field"), message!("type"), message!("page-initial-value")], rows)
}
