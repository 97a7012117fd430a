//! The type arguments that a call leaves to the compiler.

use super::Reader;
use super::scope::{Bound, Scope, parameters};
use crate::script::csharp::syntax::Syntax;

impl<'a> Reader<'a> {
    /// `scope`, which has a method's arguments, with the type parameters that follow from them.
    pub(super) fn inferred(&self, method: Syntax<'a>, scope: Scope<'a>) -> Scope<'a> {
        type_parameters(method).fold(scope, |scope, name| {
            match parameters(method).into_iter().find_map(|it| self.inferred_from(it, name, &scope)) {
                Some(meant) if scope.get(name).is_none() => scope.with(name, meant),
                _ => scope,
            }
        })
    }

    fn inferred_from(&self, parameter: Syntax<'a>, name: &str, scope: &Scope<'a>) -> Option<Bound<'a>> {
        let kind = parameter.field("type")?;
        let passed = || Some(scope.term(parameter.field("name")?).followed());
        let place = kind.type_arguments().iter().position(|it| it.text() == name);
        match (kind.name(), place) {
            ("BehaviorContext" | "EventActivityBinder" | "MassTransitStateMachine", Some(0)) => {
                Some(Bound::Code(self.instance_type.clone()))
            }
            ("BehaviorContext" | "EventActivityBinder", Some(1)) => Some(Bound::Received),
            ("Event" | "Schedule" | "Request", Some(place)) => {
                let passed = passed()?.own_name()?;
                self.properties.iter().find(|it| it.name == passed)?.types.get(place).cloned().map(Bound::Code)
            }
            _ if kind.text() == name => {
                passed().filter(|it| it.syntax.kind() == "object_creation_expression")?.field("type").map(Bound::Code)
            }
            _ => None,
        }
    }
}

pub fn type_parameters<'a>(method: Syntax<'a>) -> impl Iterator<Item = &'a str> {
    method.field("type_parameters").into_iter().flat_map(Syntax::children).map(Syntax::name)
}
