use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "blanket-ignore",
    severity: Severity::Warning,
    finds: "Every unhandled event is ignored unconditionally.",
    why: "A message that comes out of order, which may be a real fault upstream, is lost like a harmless duplicate.",
    repair: "Let unhandled events fault, and ignore each duplicate in just the states where it is harmless.",
};

pub fn check(RuleContext { saga, .. }: &RuleContext<'_>) -> Vec<Finding> {
    if saga.unhandled.ignored_if.as_deref().map(str::trim) != Some("true") {
        return Vec::new();
    }
    let edit = Edit::SetSettings(Box::new(Saga { unhandled: Unhandled::default(), ..(*saga).clone() }));
    let finding = RULE.at(Key::DOCUMENT, message!("blanket-ignore")).pointing_at(Key::ANYWHERE);
    vec![finding.with_fix(message!("fix-let-fault"), edit)]
}
