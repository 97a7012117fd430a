//! The conditions and functions that come with the engine.

use super::Call;

const PACKAGE: &str = "com.opensymphony.workflow.util.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Status,
    IsOwner,
    IsNotOwner,
    InGroup,
    Caller,
    MostRecentOwner,
}

/// The first name of each is the one that we write.
const CLASSES: [(&str, Builtin); 8] = [
    ("StatusCondition", Builtin::Status),
    ("AllowOwnerOnlyCondition", Builtin::IsOwner),
    ("IsUserOwnerCondition", Builtin::IsOwner),
    ("AllowOwnerOfStepCondition", Builtin::IsOwner),
    ("DenyOwnerCondition", Builtin::IsNotOwner),
    ("OSUserGroupCondition", Builtin::InGroup),
    ("Caller", Builtin::Caller),
    ("MostRecentOwner", Builtin::MostRecentOwner),
];

impl Builtin {
    /// By the full class name only: applications have classes with the same short names.
    pub fn of(call: &Call) -> Option<Builtin> {
        if matches!(call.kind.as_str(), "beanshell" | "bsf" | "jndi" | "local-ejb" | "remote-ejb") {
            return None;
        }
        let name = call.class()?.strip_prefix(PACKAGE)?;
        CLASSES.iter().find(|(class, _)| *class == name).map(|(_, builtin)| *builtin)
    }

    pub fn call(self) -> Call {
        let name = CLASSES.iter().find(|(_, builtin)| *builtin == self).map_or("", |(class, _)| class);
        Call::of_class(&format!("{PACKAGE}{name}"))
    }
}

/// Whether the call names no class, or has no script, so that the engine throws when it comes to it.
pub fn lacks_code(call: &Call) -> bool {
    match call.kind.as_str() {
        "class" => call.class().is_none_or(str::is_empty),
        "beanshell" => call.script().is_none(),
        _ => false,
    }
}

/// Whether a class that we cannot run is known to change no variable of the case.
pub fn leaves_case_alone(signature: &str) -> bool {
    let name = signature.strip_prefix(PACKAGE).and_then(|rest| rest.split('(').next());
    matches!(name, Some("SendEmail" | "ScheduleJob" | "UnscheduleJob" | "JMSMessage" | "LogRegister"))
}

/// Which current records a built-in condition looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    AnyStep,
    /// The step whose action is being considered.
    OwnStep,
    Step(i32),
}

impl Scope {
    /// The engine does not trim `stepId`, and reads whatever is not a number as any step.
    pub fn parse(step_id: Option<&str>) -> Scope {
        match step_id.map(|text| (text, text.parse())) {
            Some(("-1", _)) => Scope::OwnStep,
            Some((_, Ok(id))) if id != 0 => Scope::Step(id),
            _ => Scope::AnyStep,
        }
    }
}

/// The steps in the `stepId` of MostRecentOwner.
pub fn step_list(text: &str) -> Vec<i32> {
    text.split(',').filter_map(|id| id.trim().parse().ok()).collect()
}
