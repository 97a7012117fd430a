//! The machine's properties, and the statements of its constructor.

use rustc_hash::FxHashSet;

use super::chain::{Chain, Head};
use super::*;
use crate::formats::csharp::HOOKS;
use crate::saga::activity::with_fresh_keys;
use crate::saga::*;

/// The names by which code can set up the machine.
const SETUP_WORDS: &str = "During DuringAny Initially When Event State SubState Schedule Request CompositeEvent \
    InstanceState Finally SetCompleted SetCompletedWhenFinalized OnUnhandledEvent WhenEnter WhenLeave BeforeEnter \
    AfterLeave WhenEnterAny WhenLeaveAny BeforeEnterAny AfterLeaveAny EventActivities EventActivityBinder";

#[derive(Clone)]
pub struct Property<'a> {
    pub key: Key,
    pub name: &'a str,
    /// `State`, `Event`, `Schedule` or `Request`.
    pub kind: String,
    pub types: Vec<Term<'a>>,
    pub member: Syntax<'a>,
    pub is_declared: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn run_constructor(&mut self) {
        self.out.saga.carried.imported = true;
        self.out.saga.description = self.machine.first().map(|part| part.syntax.summary()).unwrap_or_default();
        self.read_instance();
        for part in self.machine.clone().iter().rev() {
            for member in members(part.syntax) {
                self.find_property(member, &part.scope);
            }
        }
        let mut constructors: Vec<Term<'a>> = Vec::new();
        for part in self.machine.clone() {
            let is_constructor = |it: &Syntax<'_>| it.kind() == "constructor_declaration" && !it.has("static");
            for found in members(part.syntax).into_iter().filter(is_constructor) {
                let constructor = part.scope.clear_of_roots(parameters(found)).term(found);
                match constructors.iter_mut().find(|known| known.syntax.name() == found.name()) {
                    Some(known) if known.syntax.text().len() < found.text().len() => *known = constructor,
                    Some(_) => {}
                    None => constructors.push(constructor),
                }
            }
        }
        for index in 1..constructors.len() {
            let derived = constructors[index - 1].clone();
            let passed = derived.syntax.child("constructor_initializer").map(Syntax::arguments).unwrap_or_default();
            let base = &mut constructors[index];
            for (parameter, value) in parameters(base.syntax).into_iter().zip(passed) {
                base.scope = base.scope.with(parameter.name(), Bound::Code(derived.at(value)));
            }
        }
        if let Some(own) = constructors.first() {
            let declared = parameters(own.syntax).into_iter().map(|it| self.code(&own.at(it), Style::Declaration));
            self.out.saga.carried.parameters = declared.collect();
        }
        for constructor in constructors.iter().rev() {
            self.absorbed.insert(constructor.syntax);
            if let Some(body) = constructor.field("body") {
                self.run_body(&body, true);
            }
        }
        self.finish_instance();
        self.apply_topology();
    }

    fn find_property(&mut self, member: Syntax<'a>, scope: &Scope<'a>) {
        let written = member.field("type").or_else(|| member.child("variable_declaration")?.field("type"));
        let Some(written) = written.filter(|_| member.child("arrow_expression_clause").is_none()) else { return };
        let kind = self.project.simple_name(written);
        if !["State", "Event", "Schedule", "Request"].contains(&kind.as_str()) {
            return;
        }
        for declared in declarators(member) {
            if kind == "State" && [INITIAL, FINAL].contains(&declared.name()) {
                self.absorbed.insert(member);
                continue;
            }
            let key = self.key_at(declared.field("name").unwrap_or(declared));
            if let Some(attribute) = member.child("attribute_list") {
                let message = message!("code-attribute", code = attribute.text(), name = declared.name());
                self.report_dropped(key, attribute, message);
            }
            let types = written.type_arguments().into_iter().map(|it| scope.term(it)).collect();
            let name = declared.name();
            self.properties.push(Property { key, name, kind: kind.clone(), types, member, is_declared: false });
            let is_public = member.kind() == "property_declaration" && member.has("public") && !member.has("static");
            if is_public && ["State", "Event"].contains(&kind.as_str()) {
                self.declare(self.properties.len() - 1);
            }
        }
    }

    fn declare(&mut self, index: usize) -> Property<'a> {
        let property = self.properties[index].clone();
        let (key, name) = (property.key, property.name.to_owned());
        self.absorbed.insert(property.member);
        match property.kind.as_str() {
            _ if std::mem::replace(&mut self.properties[index].is_declared, true) => {}
            "State" => {
                self.hide_from_earlier(&name);
                let description = property.member.summary();
                self.out.saga.states.push(State { key, name, description, ..State::default() });
            }
            "Event" => {
                let message = property.types.first().map(|kind| self.message_type(kind));
                self.out.saga.events.push(Event { key, name, message, ..Event::default() });
            }
            _ => {}
        }
        property
    }

    /// A state that is made or remade now gets nothing from the statements before.
    fn hide_from_earlier(&mut self, state: &str) {
        self.out.saga.behaviour.retain_mut(|statement| {
            let is_for_any = statement.is_for_any_state();
            let Some((_, during, except)) = statement.binding_mut() else {
                return !matches!(statement, Statement::Hook(hook) if hook.state == state);
            };
            if is_for_any {
                except.push(state.to_owned());
            }
            during.retain(|name| name != state);
            !during.is_empty()
        });
    }

    /// The property in `() => X`, which that declares.
    pub(super) fn declared_by(&mut self, selector: &Term<'a>, kind: &str) -> Option<Property<'a>> {
        let name = self.applied(selector, &[])?.followed().own_name()?;
        self.properties.iter().position(|it| it.name == name && it.kind == kind).map(|index| self.declare(index))
    }

    /// The name of the state, event, timer or request that code uses, such as `Paid` or `Check.Pending`.
    pub(super) fn used(&mut self, term: &Term<'a>, kind: &str) -> Option<String> {
        let term = term.followed();
        let Some(name) = term.own_name() else {
            let (owner, part) = (term.field("expression")?, term.syntax.name());
            let owner_kind = match (kind, part) {
                ("State", "Pending")
                | ("Event", "Completed" | "Completed2" | "Completed3" | "Faulted" | "TimeoutExpired") => "Request",
                ("Event", "Received" | "AnyReceived") => "Schedule",
                _ => return self.used_through(&term, kind),
            };
            return Some(format!("{}.{part}", self.used(&owner, owner_kind)?));
        };
        let Some(index) = self.properties.iter().position(|it| it.name == name && it.kind == kind) else {
            let is_built_in = kind == "State" && [INITIAL, FINAL].contains(&name);
            return if is_built_in { Some(name.to_owned()) } else { self.used_through(&term, kind) };
        };
        if !self.properties[index].is_declared && !self.out.saga.has_unread_setup() {
            let message = message!("start-up-null", name = name, kind = kind);
            self.report(self.properties[index].key, term.syntax, Topic::Uninitialised(name.to_owned()), message);
        }
        Some(self.declare(index).name.to_owned())
    }

    fn used_through(&mut self, term: &Term<'a>, kind: &str) -> Option<String> {
        let (_, value) = self.unfolded(term)?;
        self.deeper(|reader| reader.used(&value, kind))
    }

    /// One name, or a list of them.
    pub(super) fn all_used(&mut self, term: &Term<'a>, kind: &str) -> Option<Vec<String>> {
        self.used(term, kind).map(|name| vec![name]).or_else(|| {
            let items = self.items(term)?;
            let lists = items.iter().map(|item| self.deeper(|reader| reader.all_used(item, kind)));
            Some(lists.collect::<Option<Vec<_>>>()?.concat())
        })
    }

    /// The constructor keeps its plain locals, while a helper's are put in where they are used.
    fn run_body(&mut self, body: &Term<'a>, is_constructor: bool) {
        let (mut scope, mut locals) = (body.scope.clone(), Vec::new());
        for statement in body.statements() {
            let term = scope.term(statement);
            let assigned = statement.child("assignment_expression").and_then(|it| it.field("left"));
            let is_setup = || self.touches_machine(statement) || statement.find("lambda_expression").is_some();
            let is_reassignment = assigned.is_some_and(|it| locals.contains(&it.text()));
            match statement.kind() {
                "local_declaration_statement" if !is_constructor || is_setup() => {
                    scope = scope.declaring(statement);
                    for local in declarators(statement) {
                        locals.push(local.name());
                        if let Some(list) = initial_value(local).filter(|_| statement.text().contains("List<"))
                            && let Some(items) = self.first_items(&term.at(list))
                        {
                            scope = scope.with(local.name(), self.new_list(items));
                        }
                    }
                }
                _ if is_reassignment && let Some(changed) = scope.assigning(statement) => scope = changed,
                "local_function_statement" | "empty_statement" => {}
                "return_statement" if statement.first().is_none_or(|it| matches!(it.kind(), "this" | "identifier")) => {
                }
                _ if self.deeper(|reader| reader.run_statement(&term)).is_some() => {}
                kind => {
                    if kind == "local_declaration_statement" {
                        scope = scope.clear_of_roots(declarators(statement));
                    }
                    let code = self.code(&scope.term(statement), Style::Code);
                    let code = if kind.ends_with("expression") { code + ";" } else { code };
                    self.carry_statement(statement, code, self.touches_machine(statement));
                }
            }
        }
    }

    /// The items that a new list starts with.
    fn first_items(&mut self, list: &Term<'a>) -> Option<Vec<Term<'a>>> {
        let is_empty = list.syntax.kind().ends_with("object_creation_expression") && list.syntax.arguments().is_empty();
        self.items(list).or(is_empty.then(Vec::new))
    }

    pub(super) fn carry_statement(&mut self, at: Syntax<'a>, code: String, unread: bool) {
        let key = self.key_at(at);
        self.out.saga.behaviour.push(Statement::Code(Setup { key, code, unread }));
    }

    pub(super) fn touches_machine(&self, code: Syntax<'a>) -> bool {
        code.descendants().any(|it| match it.kind() {
            "this" => it.parent().is_some_and(|outer| {
                outer.kind() == "argument" || outer.parent().is_some_and(|call| call.kind() == "invocation_expression")
            }),
            "identifier" => {
                SETUP_WORDS.split(' ').any(|word| word == it.name())
                    || self.properties.iter().any(|property| property.name == it.name())
                    || self.any_sets_up(self.members_named(it, it.name()))
            }
            _ => false,
        })
    }

    /// Whether one of these members, or of those that they call, has set-up code.
    fn any_sets_up(&self, mut members: Vec<Syntax<'a>>) -> bool {
        let mut seen = FxHashSet::default();
        while let Some(member) = members.pop().filter(|_| self.step()) {
            if !seen.insert(member) {
                continue;
            } else if SETUP_WORDS.split(' ').any(|word| member.text().contains(&format!("{word}("))) {
                return true;
            }
            let calls = member.descendants().filter_map(|it| Scope::default().term(it).call());
            let own_calls = calls.filter(|it| it.receiver.is_none());
            members.extend(own_calls.flat_map(|it| self.members_named(it.method, it.name())));
        }
        false
    }

    fn run_statement(&mut self, statement: &Term<'a>) -> Option<()> {
        match statement.syntax.kind() {
            "block" => self.run_body(statement, false),
            "expression_statement" => self.run_statement(&statement.at(statement.syntax.first()?))?,
            "try_statement" if self.touches_machine(statement.syntax) => {
                self.run_body(&statement.field("body")?, false);
                for clause in statement.syntax.children().into_iter().skip(1) {
                    self.report_dropped(Key::DOCUMENT, clause, message!("code-catch"));
                }
            }
            "foreach_statement" => {
                let (name, body) = (statement.syntax.field("left")?.name(), statement.syntax.field("body")?);
                for item in self.items(&statement.field("right")?)? {
                    self.run_body(&statement.scope.with(name, Bound::Code(item)).term(body), false);
                }
            }
            _ => {
                let call = statement.followed().call()?;
                if let ("Add", [item], Some(Bound::List(list))) =
                    (call.name(), &call.arguments[..], call.receiver.as_ref().and_then(Term::bound))
                {
                    self.lists.get_mut()[*list].push(item.clone());
                    return Some(());
                }
                let is_on_machine = call.receiver.as_ref().is_none_or(|it| it.followed().syntax.kind() == "this");
                if !is_on_machine || self.run_call(&call).is_none() {
                    let (method, body) = self.entered(&call)?;
                    (self.touches_machine(method) && !returns_early(body.syntax)).then_some(())?;
                    self.absorbed.insert(method);
                    self.run_body(&body, false);
                }
            }
        }
        Some(())
    }

    fn run_call(&mut self, call: &Call<'a>) -> Option<()> {
        let arguments = &call.arguments[..];
        let moment = |name: &str| match name.trim_end_matches("Any") {
            "Finally" => Some(Moment::Enter),
            name => HOOKS.into_iter().find(|(_, call)| *call == name).map(|(moment, _)| moment),
        };
        match (call.name(), arguments) {
            ("Initially", binders) => self.bind(call, &[INITIAL.into()], binders),
            ("DuringAny", binders) => self.bind(call, &[ANY.into()], binders),
            ("During", _) => {
                let lists: Vec<Vec<String>> = arguments.iter().map_while(|it| self.all_used(it, "State")).collect();
                (!lists.is_empty()).then(|| self.bind(call, &lists.concat(), &arguments[lists.len()..]))?;
            }
            ("State", [selector]) => _ = self.declared_by(selector, "State")?,
            ("SubState", [selector, parent]) => {
                let (parent, child) = (self.used(parent, "State")?, self.declared_by(selector, "State")?);
                let before = self.out.saga.behaviour.clone();
                self.hide_from_earlier(child.name);
                if before != self.out.saga.behaviour {
                    self.report_dropped(child.key, call.method, message!("code-lost-by-substate", name = child.name));
                }
                self.out.saga.states.iter_mut().find(|state| state.key == child.key)?.parent = Some(parent);
            }
            (name, [state @ .., branch]) if let Some(on) = moment(name) => {
                let state = match state.first() {
                    Some(state) => self.used(state, "State")?,
                    None => if name == "Finally" { FINAL } else { ANY }.to_owned(),
                };
                let (activities, key) = (self.branch(branch)?, self.key_at(call.method));
                self.out.saga.behaviour.push(Statement::Hook(Hook { key, on, state, activities }));
            }
            _ => self.configure(call)?,
        }
        Some(())
    }

    fn bind(&mut self, call: &Call<'a>, during: &[String], binders: &[Term<'a>]) {
        for binder in binders {
            if let Some(chain) = self.chain(binder).filter(|chain| can_run(chain, during)) {
                self.add_chain(chain, during);
            } else if let Some(items) = self.items(binder) {
                self.descend(|reader| reader.bind(call, during, &items));
            } else {
                let takes_states = call.name() == "During";
                let states = if takes_states { format!("new[] {{ {} }}, ", during.join(", ")) } else { String::new() };
                let code = format!("{}({states}{});", call.name(), self.code(binder, Style::Code));
                let is_unread = self.chain(binder).is_none();
                self.carry_statement(binder.syntax, code, is_unread);
            }
        }
    }

    fn add_chain(&mut self, Chain { head, at, filter, mut activities }: Chain<'a>, during: &[String]) {
        let (key, during, except) = (self.key_at(at), during.to_vec(), Vec::new());
        self.out.saga.behaviour.push(match head {
            Head::When(event) => Statement::When(Handler { key, event, during, except, filter, activities }),
            Head::Ignore(event) => Statement::Ignore(Ignore { key, event, during, except, filter }),
            Head::Hook(state, on) => {
                if let Some(condition) = filter {
                    let then = with_fresh_keys(&activities);
                    activities = vec![ActivityKind::If { condition, then, otherwise: Vec::new() }.into()];
                }
                Statement::Hook(Hook { key, on, state, activities })
            }
            Head::Branch => return,
        });
    }
}

/// A state's hook that is bound in some other state never runs.
fn can_run(chain: &Chain<'_>, during: &[String]) -> bool {
    match &chain.head {
        Head::Hook(state, _) => during.iter().any(|name| name == state || name == ANY),
        head => !matches!(head, Head::Branch),
    }
}

/// In the constructor, such a `return` would skip all the set-up that follows.
fn returns_early(body: Syntax<'_>) -> bool {
    let is_function = |it: &Syntax<'_>| {
        matches!(it.kind(), "lambda_expression" | "anonymous_method_expression" | "local_function_statement")
    };
    let is_own = |it: &Syntax<'_>| !it.ancestors().take_while(|outer| *outer != body).any(|outer| is_function(&outer));
    body.descendants().filter(|it| it.kind() == "return_statement" && body.last() != Some(*it)).any(|it| is_own(&it))
}
