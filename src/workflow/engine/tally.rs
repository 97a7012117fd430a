//! A join's conditions as a count of branches, which the search can reason about.

use super::{CallIndex, Code, Guard, Program, StepIndex, Symbol};
use crate::workflow::builtin::Builtin;
use crate::workflow::join_rule::{JoinRule, Quorum};

#[derive(Debug)]
pub struct Tally {
    pub needed: usize,
    /// Only steps that feed the join: no other is ever in its set.
    pub branches: Vec<(StepIndex, Vec<Symbol>)>,
    /// It does not fire while one of these steps is current with this status.
    pub blockers: Vec<(StepIndex, Symbol)>,
}

impl Tally {
    /// Whether enough of the branches pass the test.
    pub fn is_met_by(&self, counts: impl Fn(&(StepIndex, Vec<Symbol>)) -> bool) -> bool {
        self.branches.iter().filter(|branch| counts(branch)).count() >= self.needed
    }

    /// The step and the status of a StatusCondition that names both.
    pub fn blocker(program: &Program, call: CallIndex) -> Option<(StepIndex, Symbol)> {
        let code = &program.calls[call].code;
        let Code::Builtin { kind: Builtin::Status, step: Some(step), subject: Some(status) } = code else {
            return None;
        };
        Some((program.step_named_by(step).filter(|_| status.template.is_none())?, status.literal))
    }

    /// `None` if the conditions are anything else.
    pub fn of(program: &Program, guard: &Guard, feeders: &[StepIndex]) -> Option<Tally> {
        let (quorum, members) = match guard {
            Guard::Any(members) if members.len() > 1 => (Quorum::Any, members.iter().collect()),
            _ => (Quorum::All, guard.conjuncts()),
        };
        let (mut rules, mut blockers) = (Vec::new(), Vec::new());
        for member in members {
            let Guard::Test { call, negate } = member else { return None };
            match (&program.calls[*call].code, negate) {
                (Code::Script { source, .. }, false) => rules.push(JoinRule::parse(source)?),
                (_, true) if quorum == Quorum::All => blockers.push(Tally::blocker(program, *call)?),
                _ => return None,
            }
        }
        let rule = if rules.len() == 1 { rules.pop()? } else { merged(rules, quorum)? };
        let branches = rule.branches.iter().filter_map(|branch| {
            let step = *program.step_by_id.get(&branch.step).filter(|step| feeders.contains(step))?;
            Some((step, branch.statuses.iter().map(|status| program.symbols.intern(status)).collect()))
        });
        // A status that is computed can be one that only the application knows.
        let is_computed = || program.outcomes.iter().any(|outcome| outcome.status.template.is_some());
        let is_count = blockers.is_empty() || (rule.quorum == Quorum::All && !is_computed());
        is_count.then(|| Tally { needed: rule.needed(), branches: branches.collect(), blockers })
    }
}

fn merged(rules: Vec<JoinRule>, quorum: Quorum) -> Option<JoinRule> {
    let fits = |rule: &JoinRule| {
        !rule.branches.is_empty() && (rule.quorum == quorum || (rule.branches.len() == 1 && rule.needed() == 1))
    };
    let mut rules = rules.into_iter().map(|rule| Some(rule).filter(fits));
    let mut all = rules.next()??;
    for rule in rules {
        all.branches.extend(rule?.branches);
    }
    all.quorum = quorum;
    all.branches.sort();
    all.branches.windows(2).all(|pair| pair[0].step != pair[1].step).then_some(all)
}
