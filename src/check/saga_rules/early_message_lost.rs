use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "early-message-lost",
    severity: Severity::Note,
    finds: "A non-starting event, not known to be a reply, overtakes the start and is dropped without a trace.",
    why: "By default a message with no instance is consumed: it reaches neither the error queue nor the skipped queue.",
    mend: "Redeliver it, or let it fault. If it only ever answers a command, say so on the command.",
    check: Check::Saga(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::EarlyLost { event } = sighting.fault else { return None };
        let key = subject.program.events[event].key;
        let edit = subject.correlating(key, |it| it.on_missing = Missing::Redeliver { attempts: 5, seconds: 2 });
        Some(
            subject
                .shown(&RULE, sighting, key, message!("early-message-lost", event = subject.event(event)))
                .with_fix(message!("fix-redeliver"), edit),
        )
    };
    subject.sightings.iter().filter_map(report).collect()
}
