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
    // One cause can fault in each state that follows, and only the first is reported.
    let cells_of = |wanted| {
        context.counterexamples.iter().filter_map(move |it| match it.fault {
            Fault::Unhandled { state, event, cause } if (event, cause) == wanted => Some((state, event)),
            _ => None,
        })
    };
    let report = |counterexample: &Counterexample| match counterexample.fault {
        Fault::Unhandled { state, event, cause } if reported.insert((event, cause)) => {
            let (state_name, event_name) = (context.state(state), context.event(event));
            let message = message!(
                "unhandled-event",
                event = event_name,
                state = state_name,
                machine = context.saga.display_name()
            );
            let finding = RULE.shown_by(counterexample, context.event_key(event), message);
            let mut finding = context.in_cells(finding, &[(state, event)]);
            if let Some(Part::Activity(_, activity)) = cause.and_then(|cause| context.saga.part(cause)) {
                finding = Finding { key: context.program.states[state].key, ..finding.pointing_at(activity.key) };
                if matches!(activity.does, ActivityKind::Publish(_))
                    && !context.saga.sent_by(&activity.does).is_some_and(|it| context.program.answers.contains_key(it))
                {
                    finding = finding.with_fix(message!("fix-do-not-publish"), context.delete_activity(activity.key));
                }
            }
            Some(
                finding
                    .with_fix(message!("fix-ignore-there"), context.set_cells(cells_of((event, cause)), Cell::Logged)),
            )
        }
        Fault::Endless { event } => Some(RULE.shown_by(
            counterexample,
            context.event_key(event),
            message!("endless-event", event = context.event(event)),
        )),
        _ => None,
    };
    counterexamples.into_iter().filter_map(report).collect()
}
