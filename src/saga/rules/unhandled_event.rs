use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "unhandled-event",
    severity: Severity::Error,
    finds: "With no duplicate, a message that the saga itself caused, a live timer included, arrives in a state that does not accept it.",
    why: "MassTransit throws “The … event is not handled during the … state”, and the message goes to the error queue.",
    repair: "Handle the event in the state that the saga is in when it arrives, or stop causing it. Ignore it only if it really means nothing there.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let (mut reported, mut counterexamples) = (BTreeSet::new(), Vec::from_iter(context.counterexamples));
    counterexamples.sort_by_key(|it| (!it.is_sure, it.run.len()));
    let findings = counterexamples.into_iter().filter_map(|counterexample| match counterexample.fault {
        // One cause can fault in each state that follows, and only the first is reported.
        Fault::Unhandled { state, event, cause } if reported.insert((event, cause)) => {
            Some(report(context, counterexample, (state, event), cause))
        }
        Fault::Endless { event } => {
            let message = message!("endless-event", event = context.event(event));
            Some(RULE.shown_by(counterexample, context.event_key(event), message))
        }
        _ => None,
    });
    findings.collect()
}

/// `cause` is the activity that led to the message.
fn report(
    context @ RuleContext { saga, program, .. }: &RuleContext<'_>,
    counterexample: &Counterexample,
    (state, event): (StateIndex, EventIndex),
    cause: Option<Key>,
) -> Finding {
    let machine = saga.display_name();
    let message =
        message!("unhandled-event", event = context.event(event), state = context.state(state), machine = machine);
    let mut finding =
        context.in_cells(RULE.shown_by(counterexample, context.event_key(event), message), &[(state, event)]);
    if let Some(Part::Activity(_, activity)) = cause.and_then(|cause| saga.part(cause)) {
        finding = Finding { key: program.states[state].key, ..finding.pointing_at(activity.key) };
        let is_answered = saga.sent_by(&activity.does).is_some_and(|it| program.answers.contains_key(it));
        if matches!(activity.does, ActivityKind::Publish(_)) && !is_answered {
            finding = finding.with_fix(message!("fix-do-not-publish"), context.delete_activity(activity.key));
        }
    }
    let wanted = (event, cause);
    let cells = context.counterexamples.iter().filter_map(|it| match it.fault {
        Fault::Unhandled { state, event, cause } if (event, cause) == wanted => Some((state, event)),
        _ => None,
    });
    finding.with_fix(message!("fix-ignore-there"), context.set_cells(cells, Cell::Logged))
}
