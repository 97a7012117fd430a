use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "unread-code",
    severity: Severity::Note,
    finds: "C# that may set up the machine but could not be interpreted, or that was left out of the import.",
    why: "The simulator and the checker do not see what it does.",
    repair: "Write it with the usual calls, or check it by other means. Set-up code is exported again as it stands.",
};

pub fn check(RuleContext { saga, diagnostics, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let unread = saga.setups().filter(|it| it.unread);
    let unread = unread.map(|it| RULE.at(it.key, message!("code-unread", code = describe::excerpt(&it.code))));
    let left_out = diagnostics.iter().filter(|it| it.topic == Topic::UnreadCode).map(|it| RULE.reporting(it));
    unread.chain(left_out).collect()
}
