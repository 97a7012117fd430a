use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "blanket-ignore",
    severity: Severity::Warning,
    finds: "Every unhandled event is ignored unconditionally.",
    why: "A message that comes out of order, which may be a real fault upstream, is lost like a harmless duplicate.",
    repair: "Let unhandled events fault, and ignore each duplicate in just the states where it is harmless.",
    check: Check::Saga(check),
};

fn check(RuleContext { saga, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let edit = || Edit::SetSettings(Box::new(Saga { unhandled: Unhandled::default(), ..(*saga).clone() }));
    let is_blanket = saga.unhandled.ignored_if.as_deref().map(str::trim) == Some("true");
    Vec::from_iter(is_blanket.then(|| {
        RULE.at(Key::DOCUMENT, message!("blanket-ignore"))
            .pointing_at(Key::ANYWHERE)
            .with_fix(message!("fix-let-fault"), edit())
    }))
}
