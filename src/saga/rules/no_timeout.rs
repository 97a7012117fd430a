use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "no-timeout",
    severity: Severity::Note,
    finds: "A state waits for a reply with no timer running, or a request has its timeout turned off.",
    why: "If the other service never answers, the instance waits for ever.",
    repair: "Start a timer on the way in, and handle it.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let of_requests = context.saga.requests().filter(|request| !request.has_timeout()).map(|request| {
        let mut edits = vec![Edit::SetStatement(Statement::Request(Request { timeout: None, ..request.clone() }))];
        let expiry = format!("{}.TimeoutExpired", request.name);
        if context.saga.handlers().all(|it| it.event != expiry) {
            let log = ActivityKind::Log(format!("{} timed out", request.name));
            edits.push(Edit::Add(Statement::When(Handler::new(ANY, &expiry, [log]))));
        }
        RULE.at(request.key, message!("no-request-timeout", name = request.name))
            .with_fix(message!("fix-timeout"), Edit::All(edits))
    });
    let mut reported = BTreeSet::new();
    let report = |counterexample: &Counterexample| match &counterexample.fault {
        Fault::Waits { state, command, is_guess } if reported.insert(*state) => {
            let message = message!("no-timeout", state = context.state(*state), command = command, guessed = is_guess);
            let finding = RULE.shown_by(counterexample, context.program.states[*state].key, message);
            let edit = Edit::AddTimeout { state: context.state(*state).to_owned() };
            Some(finding.with_fix(message!("fix-timeout"), edit))
        }
        _ => None,
    };
    of_requests.chain(context.counterexamples.iter().filter_map(report)).collect()
}
