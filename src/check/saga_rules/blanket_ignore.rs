use super::prelude::*;

pub static RULE: Rule = Rule { name: "blanket-ignore", severity: Severity::Warning, check: Check::Saga(check) };

fn check(Subject { saga, .. }: &Subject<'_>) -> Vec<Finding> {
    let edit = || Edit::SetSettings(Box::new(Saga { unhandled: Unhandled::default(), ..(*saga).clone() }));
    let is_blanket = saga.unhandled.ignored_if.as_deref().map(str::trim) == Some("true");
    Vec::from_iter(is_blanket.then(|| {
        RULE.at(Key::DOCUMENT, message!("blanket-ignore"))
            .pointing_at(Key::ANYWHERE)
            .with_fix(message!("fix-let-fault"), edit())
    }))
}
