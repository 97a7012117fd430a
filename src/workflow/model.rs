//! What a workflow definition says. Half-drawn and invalid designs are values like any other.

use std::sync::Arc;

use super::index::Index;
use crate::base::annotation::Annotations;
use crate::base::key::Key;

pub const UNDERWAY: &str = "Underway";
pub const QUEUED: &str = "Queued";
pub const FINISHED: &str = "Finished";

/// The `step` of a result that stays in the acting step.
pub const SAME_STEP: i32 = -1;

/// The larger parts are shared, so that a copy is cheap and an unchanged part is known by its address.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Workflow {
    pub dialect: Dialect,
    pub meta: Vec<Pair>,
    pub registers: Vec<Call>,
    pub triggers: Vec<Trigger>,
    pub global_conditions: Option<Group>,
    pub initial_actions: Vec<Arc<Action>>,
    pub global_actions: Vec<Arc<Action>>,
    pub common_actions: Vec<Arc<Action>>,
    pub steps: Vec<Arc<Step>>,
    pub splits: Vec<Arc<Split>>,
    pub joins: Vec<Arc<Join>>,
    pub annotations: Arc<Annotations>,
    pub index: Index,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Classic,
    /// The OSWf fork, which has other names and defaults.
    Oswf,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub key: Key,
    pub id: i32,
    pub name: String,
    pub meta: Vec<Pair>,
    pub pre_functions: Vec<Call>,
    pub permissions: Vec<Permission>,
    pub common_actions: Vec<CommonUse>,
    pub actions: Vec<Arc<Action>>,
    pub post_functions: Vec<Call>,
}

/// Where an action is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Initial,
    Global,
    Common,
    Step(Key),
}

/// A step's reference to a common action.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CommonUse {
    pub key: Key,
    /// `None` if the file gives no number, in which case the engine drops the reference.
    pub id: Option<i32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Action {
    pub key: Key,
    pub id: i32,
    pub name: String,
    pub view: Option<String>,
    pub auto: bool,
    pub finish: bool,
    pub meta: Vec<Pair>,
    pub restriction: Option<Group>,
    pub validators: Vec<Call>,
    pub pre_functions: Vec<Call>,
    pub conditional: Vec<Outcome>,
    pub otherwise: Option<Outcome>,
    pub post_functions: Vec<Call>,
}

/// A result, conditional or not.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub key: Key,
    pub conditions: Option<Group>,
    pub old_status: Option<String>,
    pub status: Option<String>,
    pub owner: Option<String>,
    pub step: Option<i32>,
    pub split: Option<i32>,
    pub join: Option<i32>,
    pub due_date: Option<String>,
    pub id: Option<String>,
    pub display_name: Option<String>,
    pub validators: Vec<Call>,
    pub pre_functions: Vec<Call>,
    pub post_functions: Vec<Call>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Target {
    Step(i32),
    Split(i32),
    Join(i32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Split {
    pub key: Key,
    pub id: i32,
    pub branches: Vec<Outcome>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Join {
    pub key: Key,
    pub id: i32,
    pub conditions: Option<Group>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub key: Key,
    /// `None` if the file leaves it to the dialect.
    pub combine: Option<Combine>,
    pub members: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    And,
    Or,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Group(Group),
    Test(Call),
}

/// A condition, function, validator or register: code that the engine finds by `kind` and `args`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    pub key: Key,
    pub kind: String,
    pub args: Vec<Pair>,
    pub name: Option<String>,
    pub id: Option<String>,
    /// Conditions only.
    pub negate: bool,
    /// Registers only.
    pub variable: Option<String>,
}

/// A `meta` or an `arg`. The value is not trimmed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pair {
    pub key: Key,
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Permission {
    pub key: Key,
    pub name: String,
    pub id: Option<String>,
    pub restriction: Option<Group>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trigger {
    pub key: Key,
    pub id: i32,
    pub function: Option<Call>,
}

impl Step {
    /// The meta that holds the description: Jira's own where the step has that.
    pub fn description_meta(&self) -> &'static str {
        Pair::find(&self.meta, "jira.description").map_or("description", |_| "jira.description")
    }

    pub fn description(&self) -> &str {
        Pair::find(&self.meta, self.description_meta()).unwrap_or_default()
    }

    pub fn has_actions(&self) -> bool {
        !self.actions.is_empty() || self.common_actions.iter().any(|used| used.id.is_some())
    }
}

impl Action {
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.conditional.iter().chain(&self.otherwise)
    }

    pub fn outcomes_mut(&mut self) -> impl Iterator<Item = &mut Outcome> {
        self.conditional.iter_mut().chain(&mut self.otherwise)
    }
}

impl Outcome {
    /// A split wins over a join, and a join over a step. Zero counts as no split or join.
    pub fn target(&self) -> Option<Target> {
        let gateway = |id: Option<i32>| id.filter(|id| *id != 0);
        gateway(self.split).map(Target::Split).or(gateway(self.join).map(Target::Join)).or(self.step.map(Target::Step))
    }

    pub fn set_target(&mut self, target: Option<Target>) {
        (self.step, self.split, self.join) = match target {
            Some(Target::Step(id)) => (Some(id), None, None),
            Some(Target::Split(id)) => (None, Some(id), None),
            Some(Target::Join(id)) => (None, None, Some(id)),
            None => (None, None, None),
        };
    }

    pub fn leads_to_gateway(&self) -> bool {
        matches!(self.target(), Some(Target::Split(_) | Target::Join(_)))
    }
}

impl Dialect {
    pub fn combine(self, group: &Group) -> Combine {
        group.combine.unwrap_or(if self == Dialect::Oswf { Combine::And } else { Combine::Or })
    }

    pub fn status(self, outcome: &Outcome) -> &str {
        outcome.status.as_deref().unwrap_or(if self == Dialect::Oswf { "Pending" } else { "" })
    }

    pub fn old_status(self, outcome: &Outcome) -> &str {
        outcome.old_status.as_deref().unwrap_or(if self == Dialect::Oswf { FINISHED } else { "" })
    }
}

impl Group {
    pub fn of(call: Call) -> Group {
        Group { key: Key::fresh(), combine: Some(Combine::And), members: vec![Condition::Test(call)] }
    }

    /// Every condition in the group and in those inside it.
    pub fn tests(&self) -> Vec<&Call> {
        let inside = self.members.iter().map(|member| match member {
            Condition::Test(call) => vec![call],
            Condition::Group(group) => group.tests(),
        });
        inside.flatten().collect()
    }

    pub fn tests_mut(&mut self) -> Vec<&mut Call> {
        let inside = self.members.iter_mut().map(|member| match member {
            Condition::Test(call) => vec![call],
            Condition::Group(group) => group.tests_mut(),
        });
        inside.flatten().collect()
    }
}

impl Call {
    pub fn of_class(class: &str) -> Call {
        Call { kind: "class".into(), ..Call::default() }.with("class.name", class)
    }

    pub fn of_script(script: &str) -> Call {
        Call { kind: "beanshell".into(), ..Call::default() }.with("script", script)
    }

    pub fn with(mut self, name: &str, value: &str) -> Call {
        self.set_arg(name, value);
        self
    }

    pub fn with_fresh_keys(&self) -> Call {
        let args = self.args.iter().map(|arg| Pair::new(&arg.name, &arg.value)).collect();
        Call { key: Key::fresh(), args, ..self.clone() }
    }

    pub fn arg(&self, name: &str) -> Option<&str> {
        Pair::find(&self.args, name)
    }

    pub fn set_arg(&mut self, name: &str, value: &str) {
        Pair::set(&mut self.args, name, value);
    }

    /// Jira's older exports and OSWf say `classname`.
    pub fn class(&self) -> Option<&str> {
        self.arg("class.name").or(self.arg("classname")).map(str::trim)
    }

    pub fn script(&self) -> Option<&str> {
        self.arg("script").filter(|_| self.kind == "beanshell")
    }
}

impl Pair {
    pub fn new(name: &str, value: &str) -> Pair {
        Pair { key: Key::fresh(), name: name.to_owned(), value: value.to_owned() }
    }

    /// With a repeated name the last one wins.
    pub fn find<'a>(pairs: &'a [Pair], name: &str) -> Option<&'a str> {
        pairs.iter().rfind(|pair| pair.name == name).map(|pair| pair.value.as_str())
    }

    pub fn set(pairs: &mut Vec<Pair>, name: &str, value: &str) {
        match pairs.iter_mut().rfind(|pair| pair.name == name) {
            Some(pair) => value.clone_into(&mut pair.value),
            None => pairs.push(Pair::new(name, value)),
        }
    }
}
