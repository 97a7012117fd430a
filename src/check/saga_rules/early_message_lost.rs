use super::prelude::*;

pub static RULE: Rule = Rule { name: "early-message-lost", severity: Severity::Note, check: Check::Saga(check) };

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
