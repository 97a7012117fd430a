use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "unhandled-event",
    severity: Severity::Error,
    finds: "With no duplicate, a message that the saga itself caused, a live timer included, arrives in a state that does not accept it.",
    why: "MassTransit throws “The … event is not handled during the … state”, and the message goes to the error queue.",
    mend: "Handle the event in the state that the saga is in when it arrives, or stop causing it. Ignore it only if it really means nothing there.",
    check: Check::Saga(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let (mut reported, mut sightings) = (BTreeSet::new(), Vec::from_iter(subject.sightings));
    sightings.sort_by_key(|it| (!it.is_sure, it.run.len()));
    // One cause can fault in each state that follows, and the first says it all.
    let cells_of = |wanted| {
        subject.sightings.iter().filter_map(move |it| match it.fault {
            Fault::Unhandled { state, event, cause } if (event, cause) == wanted => Some((state, event)),
            _ => None,
        })
    };
    let report = |sighting: &Sighting| match sighting.fault {
        Fault::Unhandled { state, event, cause } if reported.insert((event, cause)) => {
            let (state_name, event_name) = (subject.state(state), subject.event(event));
            let message = message!(
                "unhandled-event",
                event = event_name,
                state = state_name,
                machine = subject.saga.display_name()
            );
            let mut finding = subject.shown(&RULE, sighting, subject.program.events[event].key, message);
            if let Some(Part::Activity(_, activity)) = cause.and_then(|cause| subject.saga.part(cause)) {
                finding = Finding { key: subject.program.states[state].key, ..finding.pointing_at(activity.key) };
                if matches!(activity.does, Does::Publish(_))
                    && !subject.saga.sent_by(&activity.does).is_some_and(|it| subject.program.answers.contains_key(it))
                {
                    finding = finding.with_fix(message!("fix-do-not-publish"), subject.removal(activity.key));
                }
            }
            Some(
                finding.with_fix(message!("fix-ignore-there"), subject.setting(cells_of((event, cause)), Cell::Logged)),
            )
        }
        Fault::Endless { event } => Some(subject.shown(
            &RULE,
            sighting,
            subject.program.events[event].key,
            message!("endless-event", event = subject.event(event)),
        )),
        _ => None,
    };
    sightings.into_iter().filter_map(report).collect()
}
