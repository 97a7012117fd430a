//! The meanings of names while the constructor is followed. A parameter or a local stands for the code that was passed.

use std::rc::Rc;

use super::*;
use crate::script::csharp::find_word;

#[derive(Clone, Default)]
pub struct Scope<'a>(Option<Rc<(&'a str, Bound<'a>, Scope<'a>)>>);

#[derive(Clone)]
pub enum Bound<'a> {
    Code(Term<'a>),
    /// A `List` that set-up code fills, or the arguments for `params`, by its place among the reader's.
    List(usize),
    /// The context of an activity, to be written under this name.
    Context(&'a str),
    /// Something else that is written under a name of ours.
    Named(&'static str),
    /// A type parameter that the compiler infers to be the message of the handler.
    Received,
    /// The start of a branch's or a hook's chain.
    Binder,
    /// A variable that hides any outer meaning of its name.
    Local,
    /// The method being followed, under no name.
    Inside(Syntax<'a>),
}

/// These declare a name too, but no member or local function.
const NOT_MEMBERS: [&str; 5] =
    ["constructor_declaration", "local_declaration_statement", "using_directive", "using_statement", "for_statement"];

pub const CONTEXT: Bound<'static> = Bound::Context("context");
pub const SAGA: Bound<'static> = Bound::Named("saga");
pub const CONFIGURATOR: Bound<'static> = Bound::Named("e");

/// Another name for a variable of the user's that would hide one of ours, or be taken for it.
pub fn in_place_of_root(name: &str) -> Option<&'static str> {
    let roots = [("context", "ownContext"), ("saga", "ownSaga"), ("message", "ownMessage")];
    roots.into_iter().find(|(root, _)| *root == name).map(|(_, other)| other)
}

/// Code, with the scope of the names in it.
#[derive(Clone)]
pub struct Term<'a> {
    pub syntax: Syntax<'a>,
    pub scope: Scope<'a>,
}

/// A call, as `receiver.name<types>(arguments)`. `this` is no receiver.
#[derive(Clone)]
pub struct Call<'a> {
    pub whole: Term<'a>,
    pub receiver: Option<Term<'a>>,
    /// The name with its type arguments.
    pub method: Syntax<'a>,
    pub arguments: Vec<Term<'a>>,
}

impl<'a> Scope<'a> {
    pub fn with(&self, name: &'a str, bound: Bound<'a>) -> Scope<'a> {
        Scope(Some(Rc::new((name, bound, self.clone()))))
    }

    fn entries(&self) -> impl Iterator<Item = &(&'a str, Bound<'a>, Scope<'a>)> {
        std::iter::successors(self.0.as_deref(), |(.., outer)| outer.0.as_deref())
    }

    pub fn get(&self, name: &str) -> Option<&Bound<'a>> {
        self.entries().find(|(known, ..)| *known == name).map(|(_, bound, _)| bound)
    }

    /// The parameters and locals, with the code that each stands for.
    pub fn values(&self) -> Vec<(&'a str, Term<'a>)> {
        let value = |name| if let Bound::Code(term) = self.get(name)? { Some((name, term.clone())) } else { None };
        self.entries().filter_map(|(name, ..)| value(*name)).collect()
    }

    pub fn has_configurator(&self) -> bool {
        self.entries().any(|(_, bound, _)| matches!(bound, Bound::Named("e")))
    }

    /// Whether the context is written as `context` though the code calls it something else.
    pub fn renames_context(&self) -> bool {
        self.entries().any(|(name, bound, _)| *name != "context" && matches!(bound, Bound::Context("context")))
    }

    /// With other names for those of these variables that have the name of a root.
    pub fn clear_of_roots(&self, variables: Vec<Syntax<'a>>) -> Scope<'a> {
        let renamed = variables.into_iter().filter_map(|it| Some((it.name(), in_place_of_root(it.name())?)));
        renamed.fold(self.clone(), |scope, (name, other)| scope.with(name, Bound::Named(other)))
    }

    pub fn term(&self, syntax: Syntax<'a>) -> Term<'a> {
        Term { syntax, scope: self.clone() }
    }

    /// With the variables of a declaration.
    pub fn declaring(&self, statement: Syntax<'a>) -> Scope<'a> {
        declarators(statement).into_iter().fold(self.clone(), |scope, it| {
            scope.with(it.name(), initial_value(it).map_or(Bound::Local, |value| Bound::Code(scope.term(value))))
        })
    }

    /// With the new value that a statement gives to a local variable.
    pub fn assigning(&self, statement: Syntax<'a>) -> Option<Scope<'a>> {
        let assignment = statement.child("assignment_expression").filter(|it| it.has("="))?;
        let name = assignment.field("left").filter(|name| self.term(*name).bound().is_some())?;
        Some(self.with(name.name(), Bound::Code(self.term(assignment.field("right")?))))
    }
}

impl<'a> Term<'a> {
    pub fn at(&self, syntax: Syntax<'a>) -> Term<'a> {
        self.scope.term(syntax)
    }

    pub fn field(&self, name: &str) -> Option<Term<'a>> {
        Some(self.at(self.syntax.field(name)?))
    }

    pub fn children(&self) -> Vec<Term<'a>> {
        self.syntax.children().into_iter().map(|child| self.at(child)).collect()
    }

    /// Through parentheses, parameters and locals to the code that gives the value.
    pub fn followed(&self) -> Term<'a> {
        let mut term = self.at(self.syntax.bare());
        while let Some(Bound::Code(meant)) = term.bound() {
            term = meant.at(meant.syntax.bare());
        }
        term
    }

    pub fn bound(&self) -> Option<&Bound<'a>> {
        self.scope.get(self.syntax.name()).filter(|_| self.syntax.kind() == "identifier")
    }

    /// The `X` in `X` or `this.X`.
    pub fn own_name(&self) -> Option<&'a str> {
        let is_own = match self.syntax.field("expression") {
            Some(on) => self.syntax.kind() == "member_access_expression" && matches!(on.kind(), "this" | "base"),
            None => matches!(self.syntax.kind(), "identifier" | "generic_name") && self.bound().is_none(),
        };
        is_own.then(|| self.syntax.name())
    }

    pub fn call(&self) -> Option<Call<'a>> {
        if self.syntax.kind() == "conditional_access_expression" {
            let call =
                self.at(self.syntax.last()?).call().filter(|it| it.method.kind() == "member_binding_expression")?;
            return Some(Call { receiver: self.field("condition"), method: call.method.field("name")?, ..call });
        }
        let function = self.field("function").filter(|_| self.syntax.kind() == "invocation_expression")?;
        let (receiver, method) = match function.syntax.kind() {
            "member_access_expression" => {
                (function.field("expression").filter(|_| function.own_name().is_none()), function.syntax.field("name")?)
            }
            _ => (None, function.syntax),
        };
        let arguments = self.syntax.arguments().into_iter().map(|it| self.at(it)).collect();
        Some(Call { whole: self.clone(), receiver, method, arguments })
    }

    /// The statements of a body. An expression is its only one.
    pub fn statements(&self) -> Vec<Syntax<'a>> {
        match self.syntax.kind() {
            "block" | "arrow_expression_clause" => self.syntax.children(),
            _ => vec![self.syntax],
        }
    }

    /// The statements that run when a choice holds, and when it does not, each followed by `rest`.
    pub fn branches(&self, rest: &[Syntax<'a>]) -> [Vec<Syntax<'a>>; 2] {
        let statements = |name| self.field(name).map(|it| it.statements()).unwrap_or_default();
        ["consequence", "alternative"].map(|name| [&statements(name), rest].concat())
    }

    /// The value of a body that only sets locals and then returns.
    pub fn returned(&self) -> Option<Term<'a>> {
        self.returned_after(|_| false)
    }

    /// Likewise, passing over the other statements for which `skips` holds.
    pub fn returned_after(&self, mut skips: impl FnMut(Term<'a>) -> bool) -> Option<Term<'a>> {
        let (statements, mut scope) = (self.statements(), self.scope.clone());
        let (last, before) = statements.split_last()?;
        for statement in before {
            scope = match scope.assigning(*statement) {
                Some(changed) => changed,
                None if statement.kind() == "local_declaration_statement" && !statement.has("using") => {
                    scope.declaring(*statement)
                }
                None => skips(scope.term(*statement)).then_some(scope)?,
            };
        }
        match last.kind() {
            "return_statement" => Some(scope.term(last.first()?)),
            kind => (!kind.ends_with("statement") && kind != "block").then(|| scope.term(*last)),
        }
    }
}

impl<'a> Call<'a> {
    pub fn name(&self) -> &'a str {
        self.method.name()
    }

    pub fn type_argument(&self) -> Option<Term<'a>> {
        self.method.type_arguments().first().map(|it| self.whole.at(*it))
    }
}

pub fn parameters(function: Syntax<'_>) -> Vec<Syntax<'_>> {
    match function.field("parameters") {
        Some(only) if only.kind() == "implicit_parameter" => vec![only],
        list => list.into_iter().flat_map(Syntax::children).filter(|it| it.kind() == "parameter").collect(),
    }
}

fn type_parameters<'a>(method: Syntax<'a>) -> impl Iterator<Item = &'a str> {
    method.field("type_parameters").into_iter().flat_map(Syntax::children).map(Syntax::name)
}

/// The name of the `params` parameter, which is not among [`parameters`].
fn variadic(method: Syntax<'_>) -> Option<&str> {
    method.field("parameters").filter(|list| list.has("params")).map(Syntax::name)
}

fn is_reassigned(field: Syntax<'_>, name: &str) -> bool {
    let constructors =
        field.parent().into_iter().flat_map(Syntax::children).filter(|it| it.kind() == "constructor_declaration");
    let assignments = constructors.flat_map(Syntax::descendants).filter(|it| it.kind() == "assignment_expression");
    assignments.filter_map(|it| it.field("left")).any(|left| left.text().trim_start_matches("this.") == name)
}

fn body(function: Syntax<'_>) -> Option<Syntax<'_>> {
    function.field("body").or(function.child("block"))
}

impl<'a> Reader<'a> {
    /// The local functions and members that `name` can mean at a place, nearest first.
    pub(super) fn members_named(&self, at: Syntax<'a>, name: &str) -> Vec<Syntax<'a>> {
        let blocks = at.ancestors().filter(|it| it.kind() == "block");
        let owners = at.ancestors().filter(|it| is_type(*it));
        let types = owners.flat_map(|owner| if self.is_machine(owner) { self.classes() } else { vec![owner] });
        let found =
            blocks.chain(types.filter_map(|it| it.field("body"))).flat_map(|it| self.project.declared_in(it, name));
        found.filter(|it| !NOT_MEMBERS.contains(&it.kind())).collect()
    }

    pub(super) fn is_machine(&self, declaration: Syntax<'a>) -> bool {
        self.machine.iter().any(|part| part.syntax == declaration)
    }

    /// The members that `X`, `this.X` or `Type.X` can mean.
    pub(super) fn members_meant(&self, term: &Term<'a>) -> Vec<Syntax<'a>> {
        if let Some(name) = term.own_name() {
            return self.members_named(term.syntax, name);
        }
        let owner =
            term.field("expression").filter(|it| it.bound().is_none() && it.syntax.kind() != "invocation_expression");
        let all = owner.into_iter().flat_map(|owner| self.project.resolve(owner.syntax)).flat_map(members);
        all.filter(|member| declarators(*member).iter().any(|it| it.name() == term.syntax.name())).collect()
    }

    /// The scope in which a member's own code stands.
    fn scope_of(&self, member: Syntax<'a>, caller: &Scope<'a>) -> Option<Scope<'a>> {
        let method = |bound: &Bound<'a>| if let Bound::Inside(it) = bound { Some(*it) } else { None };
        let followed: Vec<_> = caller.entries().filter_map(|(_, bound, _)| method(bound)).collect();
        (!followed.contains(&member) && self.step()).then_some(())?;
        if member.kind() == "local_function_statement" {
            return Some(caller.with("", Bound::Inside(member)));
        }
        let owner = self.machine.iter().find(|part| member.ancestors().any(|outer| outer == part.syntax));
        let outer = owner.map(|part| part.scope.clone()).unwrap_or_default();
        Some(followed.into_iter().chain([member]).fold(outer, |scope, it| scope.with("", Bound::Inside(it))))
    }

    /// The method of the project that a call means, and its body with the arguments in place.
    pub(super) fn entered(&self, call: &Call<'a>) -> Option<(Syntax<'a>, Term<'a>)> {
        let mut given: Vec<_> =
            call.whole.syntax.named_arguments().into_iter().map(|(name, value)| (name, call.whole.at(value))).collect();
        let function = call.whole.field("function")?;
        let lambda = Some(function.followed()).filter(|it| it.syntax.kind() == "lambda_expression" && self.step());
        if let Some(lambda) = lambda {
            let passed = parameters(lambda.syntax).into_iter().zip(given);
            let scope =
                passed.fold(lambda.scope, |scope, (name, (_, value))| scope.with(name.name(), Bound::Code(value)));
            return Some((lambda.syntax, scope.term(body(lambda.syntax)?)));
        }
        let mut methods = self.members_meant(&function);
        if methods.is_empty() {
            methods = self.project.extension_methods(call.name());
            given.insert(0, (None, call.receiver.clone().or_else(|| function.field("expression"))?));
        }
        let fits = |method: &Syntax<'a>| {
            let wanted = parameters(*method);
            let most = if variadic(*method).is_some() { usize::MAX } else { wanted.len() };
            (wanted.iter().filter(|it| initial_value(**it).is_none()).count()..=most).contains(&given.len())
        };
        let method = self.overload(methods.into_iter().filter(fits))?;
        let outer = self.scope_of(method, &call.whole.scope)?;
        let types = type_parameters(method).zip(call.method.type_arguments());
        let mut scope =
            types.fold(outer.clone(), |scope, (name, given)| scope.with(name, Bound::Code(call.whole.at(given))));
        for (place, parameter) in parameters(method).into_iter().enumerate() {
            let by_name = given.iter().find(|(name, _)| *name == Some(parameter.name()));
            let passed = by_name.or(given.get(place).filter(|(name, _)| name.is_none()));
            let value =
                passed.map(|(_, value)| value.clone()).or_else(|| Some(outer.term(initial_value(parameter)?)))?;
            scope = scope.with(parameter.name(), Bound::Code(value));
        }
        if let Some(name) = variadic(method) {
            let rest = given.into_iter().skip(parameters(method).len()).map(|(_, value)| value);
            scope = scope.with(name, self.new_list(rest.collect()));
        }
        let (scope, body) = (self.inferred(method, scope), body(method)?);
        // Code that names a type parameter cannot leave its method without knowing the type.
        let is_free = |name| scope.get(name).is_none() && find_word(body.text(), name).next().is_some();
        (!type_parameters(method).any(is_free)).then(|| (method, scope.term(body)))
    }

    /// `scope`, which has a method's arguments, with the type parameters that follow from them.
    fn inferred(&self, method: Syntax<'a>, scope: Scope<'a>) -> Scope<'a> {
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

    /// Of methods with one name, the one that takes the handler's message, or else the first.
    fn overload(&self, methods: impl Iterator<Item = Syntax<'a>>) -> Option<Syntax<'a>> {
        let received = self.received.as_ref().map_or("", |message| message.syntax.name());
        let takes_it = |method: &Syntax<'a>| {
            let mut types = parameters(*method).into_iter().filter_map(|it| it.field("type"));
            types.any(|kind| find_word(kind.text(), received).next().is_some())
        };
        methods.filter(|it| body(*it).is_some()).min_by_key(|method| !takes_it(method))
    }

    /// The value of a helper method, a computed property or a read-only field, with that member.
    pub(super) fn unfolded(&self, term: &Term<'a>) -> Option<(Syntax<'a>, Term<'a>)> {
        if let Some(call) = term.call() {
            return self.entered(&call).and_then(|(method, body)| Some((method, body.returned()?)));
        }
        let member = *self.members_meant(term).first()?;
        let declared = declarators(member).into_iter().find(|it| it.name() == term.syntax.name())?;
        let value = match member.child("arrow_expression_clause") {
            Some(arrow) if member.kind() == "property_declaration" => arrow.first(),
            _ => initial_value(declared)
                .filter(|_| member.has("const") || (member.has("readonly") && !is_reassigned(member, declared.name()))),
        };
        Some((member, self.scope_of(member, &term.scope)?.term(value?)))
    }

    /// Likewise, for a member whose work the model then does.
    fn absorbed_value(&mut self, term: &Term<'a>) -> Option<Term<'a>> {
        let (member, value) = self.unfolded(term)?;
        self.absorbed.insert(member);
        Some(value)
    }

    /// The body of a lambda or of a method given by name, with its parameters standing for `given`.
    pub(super) fn applied(&mut self, function: &Term<'a>, given: &[Bound<'a>]) -> Option<Term<'a>> {
        let function = function.followed();
        let is_lambda = matches!(function.syntax.kind(), "lambda_expression" | "anonymous_method_expression");
        let fits = |method: &Syntax<'a>| parameters(*method).len() == given.len();
        let (declared, scope) = if is_lambda {
            (function.syntax, function.scope.clone())
        } else if let Some(method) = self.overload(self.members_meant(&function).into_iter().filter(fits)) {
            self.absorbed.insert(method);
            (method, self.inferred(method, self.scope_of(method, &function.scope)?))
        } else {
            let value = self.absorbed_value(&function)?;
            return self.deeper(|reader| reader.applied(&value, given));
        };
        let named = Some(parameters(declared)).filter(|named| named.len() == given.len())?;
        let scope = named.into_iter().zip(given).fold(scope, |scope, (name, it)| scope.with(name.name(), it.clone()));
        Some(scope.term(body(declared)?))
    }

    pub(super) fn new_list(&self, items: Vec<Term<'a>>) -> Bound<'a> {
        let mut lists = self.lists.borrow_mut();
        lists.push(items);
        Bound::List(lists.len() - 1)
    }

    /// The items of an array or a list that is written out.
    pub(super) fn items(&mut self, term: &Term<'a>) -> Option<Vec<Term<'a>>> {
        let term = term.followed();
        if let Some(Bound::List(list)) = term.bound() {
            return Some(self.lists.borrow()[*list].clone());
        } else if let Some((method, body)) = term.call().and_then(|call| self.entered(&call))
            && body.statements().iter().all(|it| it.kind() == "yield_statement" && it.has("return"))
        {
            self.absorbed.insert(method);
            return body.statements().into_iter().map(|it| Some(body.at(it.first()?))).collect();
        }
        let listed = match term.syntax.kind() {
            "collection_expression" => {
                term.children().into_iter().map(|it| Some(it.at(it.syntax.first()?.first()?))).collect()
            }
            "initializer_expression" => Some(term.children()),
            kind if kind.ends_with("creation_expression") => {
                term.syntax.child("initializer_expression").map(|list| term.at(list).children())
            }
            _ => None,
        };
        listed.or_else(|| {
            let inner = match term.call().filter(|call| matches!(call.name(), "ToArray" | "ToList")) {
                Some(call) => call.receiver?,
                None => self.absorbed_value(&term)?,
            };
            self.deeper(|reader| reader.items(&inner))
        })
    }
}
