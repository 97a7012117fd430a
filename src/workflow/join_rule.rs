//! "Wait for all, any, or n of m" as a join's conditions, and back.
//!
//! A script tests the status of each branch's last step. The engine lets it see the records of earlier rounds too, so a
//! join that waits for all also has a negated StatusCondition for each earlier step of its block.

use rustc_hash::FxHashMap;

use super::builtin::{Builtin, Scope};
use super::{Call, Combine, Condition, Dialect, Group, Join, Target, Workflow};
use crate::script::{self, Expr, Op, Script, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quorum {
    All,
    Any,
    AtLeast(usize),
}

/// A branch has arrived when its step has one of the statuses.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Branch {
    pub step: i32,
    pub statuses: Vec<String>,
}

/// A current step with this status.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OpenStep {
    pub step: i32,
    pub status: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JoinRule {
    pub quorum: Quorum,
    pub branches: Vec<Branch>,
    /// While any of these is there, the join does not fire. Sorted, and empty unless the quorum is `All`.
    pub held_by: Vec<OpenStep>,
}

/// With fewer than two branches the code alone would not tell all from any.
const ANY_MARK: &str = "/* any branch */ ";

impl JoinRule {
    pub fn needed(&self) -> usize {
        match self.quorum {
            Quorum::All => self.branches.len(),
            Quorum::Any => self.branches.len().min(1),
            Quorum::AtLeast(count) => count,
        }
    }

    /// `None` if the conditions are anything but a count of branches and the open steps that hold the join.
    pub fn of(join: &Join, dialect: Dialect) -> Option<JoinRule> {
        let group = join.conditions.as_ref()?;
        let (mut rules, mut held_by) = (Vec::new(), Vec::new());
        for member in &group.members {
            match member {
                Condition::Test(call) if call.negate => held_by.push(OpenStep::tested_by(call)?),
                Condition::Test(call) => rules.push(JoinRule::parse(call.script()?)?),
                Condition::Group(_) => return None,
            }
        }
        held_by.sort();
        let quorum = if dialect.combine(group) == Combine::And { Quorum::All } else { Quorum::Any };
        let rule = JoinRule::combined(quorum, rules)?;
        (held_by.is_empty() || [quorum, rule.quorum] == [Quorum::All; 2]).then_some(JoinRule { held_by, ..rule })
    }

    fn combined(quorum: Quorum, mut rules: Vec<JoinRule>) -> Option<JoinRule> {
        if rules.len() <= 1 {
            return rules.pop();
        }
        let is_flat =
            rules.iter().all(|rule| rule.quorum == quorum || (rule.branches.len() == 1 && rule.needed() == 1));
        let is_empty = rules.iter().any(|rule| rule.branches.is_empty());
        (is_flat && !is_empty)
            .then(|| JoinRule::checked(quorum, rules.into_iter().flat_map(|rule| rule.branches).collect()))?
    }

    pub fn parse(source: &str) -> Option<JoinRule> {
        let script = Script::parse(source).ok().filter(|_| !script::template::has_holes(source))?;
        let plain = if source.contains(ANY_MARK) { Quorum::Any } else { Quorum::All };
        let expr = script.sole_expr()?;
        let (quorum, terms) = match expr {
            Expr::Constant(Value::Bool(true)) => (plain, Vec::new()),
            Expr::Chain(sum, bound) if bound[0].0 == Op::GreaterOrEqual && bound.len() == 1 => {
                let count = usize::try_from(bound[0].1.as_constant()?.as_integer()?).ok()?;
                let summands =
                    sum.split_on(Op::Add).into_iter().filter(|term| term.as_constant() != Some(&Value::Int(0)));
                (Quorum::AtLeast(count), summands.map(counted).collect::<Option<_>>()?)
            }
            _ if branch(expr).is_some() => (plain, vec![expr]),
            Expr::Chain(_, rest) if rest[0].0 == Op::Or => (Quorum::Any, expr.split_on(Op::Or)),
            _ => (Quorum::All, expr.split_on(Op::And)),
        };
        JoinRule::checked(quorum, terms.into_iter().map(branch).collect::<Option<_>>()?)
    }

    fn checked(quorum: Quorum, mut branches: Vec<Branch>) -> Option<JoinRule> {
        branches.sort();
        let are_distinct = branches.windows(2).all(|pair| pair[0].step != pair[1].step);
        are_distinct.then_some(JoinRule { quorum, branches, held_by: Vec::new() })
    }

    pub fn script(&self) -> String {
        let tests = self.branches.iter().map(|branch| {
            let test =
                |status: &String| format!("{}.equals(jn.getStep({}).getStatus())", script::quote(status), branch.step);
            let tests = branch.statuses.iter().map(test).collect::<Vec<_>>().join(" || ");
            if branch.statuses.len() > 1 { format!("({tests})") } else { tests }
        });
        let joined = |terms: Vec<String>, between: &str, none: &str| {
            if terms.is_empty() { none.to_owned() } else { terms.join(between) }
        };
        match self.quorum {
            Quorum::All => joined(tests.collect(), " && ", "true"),
            Quorum::Any => format!("{ANY_MARK}{}", joined(tests.collect(), " || ", "true")),
            Quorum::AtLeast(count) => {
                format!("{} >= {count}", joined(tests.map(|test| format!("({test} ? 1 : 0)")).collect(), " + ", "0"))
            }
        }
    }

    /// Makes these the join's only conditions, keeping those that it has already as they are written.
    pub fn write_to(&self, join: &mut Join) {
        let group = join.conditions.get_or_insert_with(|| Group::of(Call::of_script("")));
        let mut old: Vec<Call> = group.tests().into_iter().cloned().collect();
        let mut take = |is_wanted: &dyn Fn(&Call) -> bool| Some(old.remove(old.iter().position(is_wanted)?));
        let mut count = take(&|call| call.script().is_some() && !call.negate).unwrap_or_else(|| Call::of_script(""));
        let count_alone = JoinRule { held_by: Vec::new(), ..self.clone() };
        if count.script().and_then(JoinRule::parse) != Some(count_alone) {
            count.set_arg("script", &self.script());
        }
        group.members = vec![Condition::Test(count)];
        for open in &self.held_by {
            let known = take(&|call| call.negate && OpenStep::tested_by(call).as_ref() == Some(open));
            group.members.push(Condition::Test(known.unwrap_or_else(|| open.negated_test())));
        }
        if !self.held_by.is_empty() {
            group.combine = Some(Combine::And);
        }
    }
}

impl OpenStep {
    /// Leaves out `negate`.
    fn tested_by(call: &Call) -> Option<OpenStep> {
        let status = call.arg("status").filter(|status| !script::template::has_holes(status))?;
        let Scope::Step(step) = Scope::parse(call.arg("stepId")) else { return None };
        (Builtin::of(call)? == Builtin::Status).then(|| OpenStep { step, status: status.to_owned() })
    }

    fn negated_test(&self) -> Call {
        let test = Builtin::Status.call().with("stepId", &self.step.to_string()).with("status", &self.status);
        Call { negate: true, ..test }
    }
}

/// The test in `(test ? 1 : 0)`.
fn counted(term: &Expr) -> Option<&Expr> {
    let Expr::Choice(parts) = term else { return None };
    (parts[1..] == [Expr::Constant(Value::Int(1)), Expr::Constant(Value::Int(0))]).then_some(&parts[0])
}

fn branch(term: &Expr) -> Option<Branch> {
    let is_null_safe = |test: &Expr| test.as_call().is_some_and(|(on, ..)| on.as_text().is_some());
    let tests = term.split_on(Op::Or).into_iter().map(|test| status_test(test).filter(|_| is_null_safe(test)));
    let tests: Vec<(i32, &str)> = tests.collect::<Option<_>>()?;
    let mut statuses: Vec<String> = tests.iter().map(|(_, status)| (*status).to_owned()).collect();
    statuses.sort();
    tests.iter().all(|(step, _)| *step == tests[0].0).then(|| Branch { step: tests[0].0, statuses })
}

/// The step and status in `"status".equals(jn.getStep(step).getStatus())`, either way round.
pub fn status_test(expr: &Expr) -> Option<(i32, &str)> {
    let (left, "equals", [right]) = expr.as_call()? else { return None };
    let (status, read) = left.as_text().zip(Some(right)).or(right.as_text().zip(Some(left)))?;
    let (record, "getStatus", []) = read.as_call()? else { return None };
    Some((joined_step(record)?, status))
}

/// The step in `jn.getStep(step)`.
pub fn joined_step(expr: &Expr) -> Option<i32> {
    let (on, method, [id]) = expr.as_call()? else { return None };
    let (("jn", "getStep") | ("joinSteps", "get")) = (on.as_name()?, method) else { return None };
    id.as_constant()?.as_integer()?.try_into().ok()
}

/// For each join id, the branches that the wires bring to it.
pub fn wired_branches(workflow: &Workflow) -> FxHashMap<i32, Vec<Branch>> {
    let mut wired: FxHashMap<i32, Vec<Branch>> = FxHashMap::default();
    for step in &workflow.steps {
        for outcome in workflow.actions_of(step).flat_map(|action| action.outcomes()) {
            let Some(Target::Join(join)) = outcome.target() else { continue };
            let (branches, status) = (wired.entry(join).or_default(), workflow.dialect.old_status(outcome).to_owned());
            match branches.last_mut().filter(|branch| branch.step == step.id) {
                Some(last) if let Err(at) = last.statuses.binary_search(&status) => last.statuses.insert(at, status),
                Some(_) => {}
                None => branches.push(Branch { step: step.id, statuses: vec![status] }),
            }
        }
    }
    for branches in wired.values_mut() {
        branches.sort();
    }
    wired
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_reads_back_from_its_script() {
        let branch =
            |step, statuses: &[&str]| Branch { step, statuses: statuses.iter().map(ToString::to_string).collect() };
        let branches = [branch(2, &["Approved", "同意"]), branch(3, &["Finished"]), branch(4, &["Finished"])];
        for quorum in [Quorum::All, Quorum::Any, Quorum::AtLeast(2)] {
            for count in 0..=branches.len() {
                let rule = JoinRule { quorum, branches: branches[..count].to_vec(), held_by: Vec::new() };
                assert_eq!(JoinRule::parse(&rule.script()).as_ref(), Some(&rule), "{}", rule.script());
            }
        }
    }

    #[test]
    fn a_test_that_fails_on_a_missing_branch_is_not_a_plain_rule() {
        assert_eq!(JoinRule::parse("jn.getStep(2).getStatus().equals(\"Finished\")"), None);
    }
}
