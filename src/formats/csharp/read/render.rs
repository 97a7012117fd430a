//! Code as text that stands by itself: with arguments in place of parameters, and v8's names in place of v7's.

use super::*;
use crate::formats::csharp::indentation::{dedented, has_only_plain_strings};
use crate::script::csharp::Expr;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// For the model to evaluate: with `saga` and `message`, and with helpers and constants inlined.
    Expression,
    Code,
    /// In a type that is carried whole, whose own members are there already.
    Declaration,
}

impl<'a> Reader<'a> {
    pub(super) fn expression(&mut self, term: &Term<'a>) -> String {
        let text = self.render(&term.followed(), Style::Expression);
        if has_only_plain_strings(&text) && !text.contains("//") {
            text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
        } else {
            text
        }
    }

    /// Without the indentation of its first line.
    pub(super) fn code(&mut self, term: &Term<'a>, style: Style) -> String {
        dedented(&self.render(term, style), term.syntax.indent())
    }

    /// One call of a chain, without its receiver.
    pub(super) fn call_code(&mut self, call: &Call<'a>) -> String {
        const WITH_CONTEXT: [&str; 7] = ["Then", "Publish", "Send", "Respond", "Schedule", "Request", "Produce"];
        let takes_context = WITH_CONTEXT.iter().any(|name| call.name().starts_with(name));
        self.carry_extension(call);
        let arguments = call.whole.syntax.named_arguments().into_iter().enumerate().map(|(place, (label, value))| {
            let value = call.whole.at(value);
            let is_function = takes_context || (place == 0 && call.name().starts_with("If"));
            let text = if is_function { self.function_code(&value) } else { self.render(&value, Style::Code) };
            label.map_or(String::new(), |label| format!("{label}: ")) + &text
        });
        let arguments = arguments.collect::<Vec<_>>().join(", ");
        let method = self.render(&call.whole.at(call.method), Style::Declaration);
        dedented(&format!("{method}({arguments})"), call.method.indent())
    }

    /// A lambda that takes the context, with that called `context`.
    fn function_code(&mut self, term: &Term<'a>) -> String {
        let term = term.followed();
        match (&parameters(term.syntax)[..], term.syntax.field("body")) {
            ([only], Some(body)) if term.syntax.kind() == "lambda_expression" => {
                let inner = self.render(&term.scope.with(only.name(), CONTEXT).term(body), Style::Code);
                let is_own_line = body.kind() == "block" && inner.contains('\n');
                let gap = if is_own_line { format!("\n{}", body.indent()) } else { " ".into() };
                format!("{}context =>{gap}{inner}", if term.syntax.has("async") { "async " } else { "" })
            }
            _ => self.render(&term, Style::Code),
        }
    }

    fn render(&mut self, term: &Term<'a>, style: Style) -> String {
        let text =
            self.deeper(|reader| Some(reader.substitute(term, style).unwrap_or_else(|| reader.rebuild(term, style))));
        let text = text.unwrap_or_else(|| term.syntax.text().to_owned());
        // A long text that is put in again and again must run out of steps before it fills the memory.
        self.steps.update(|steps| steps + text.len() / 1024);
        text
    }

    /// Its own text, with each child rendered.
    fn rebuild(&mut self, term: &Term<'a>, style: Style) -> String {
        let (syntax, start) = (term.syntax, term.syntax.range().start);
        let mut scope = parameters(syntax).into_iter().fold(term.scope.clone(), |scope, parameter| {
            let kind = parameter.field("type").map_or("", Syntax::name);
            if kind.starts_with("Behavior") || kind.ends_with("EventContext") {
                return scope.with(parameter.name(), Bound::Context(parameter.name()));
            }
            with_local(scope, parameter, style)
        });
        if let Some(call) = term.call() {
            self.carry_extension(&call);
        }
        let (mut text, mut copied) = (String::new(), 0);
        let is_variable = matches!(syntax.kind(), "parameter" | "variable_declarator");
        let is_renamed = is_variable && matches!(scope.get(syntax.name()), Some(Bound::Named(_)));
        for child in syntax.children().into_iter().filter(|child| is_renamed || !is_label(*child, syntax)) {
            if child.kind() == "local_declaration_statement" {
                scope = declarators(child).into_iter().fold(scope, |scope, it| with_local(scope, it, style));
            }
            let is_member_name = syntax.field("name") == Some(child) && !is_renamed;
            let inner = scope.term(child);
            let rendered = if is_member_name { self.rebuild(&inner, style) } else { self.render(&inner, style) };
            text += &syntax.text()[copied..child.range().start - start];
            // `new { amount }` takes its member's name from the variable.
            let is_shorthand = syntax.kind() == "anonymous_object_creation_expression" && child.kind() == "identifier";
            if is_shorthand && rendered != child.text() && !text.trim_end().ends_with('=') {
                text += &format!("{} = ", child.text());
            }
            text += &rendered;
            copied = child.range().end - start;
        }
        text + &syntax.text()[copied..]
    }

    fn substitute(&mut self, term: &Term<'a>, style: Style) -> Option<String> {
        let syntax = term.syntax;
        match term.bound().or(term.scope.get(syntax.name()).filter(|_| syntax.kind() == "implicit_parameter")) {
            Some(Bound::Code(meant)) => return Some(self.operand(&meant.followed(), style)),
            Some(Bound::Context(name) | Bound::Named(name)) => return Some((*name).to_owned()),
            Some(Bound::Received) => return self.received.clone().map(|message| self.render(&message, style)),
            Some(Bound::List(_)) => {
                let items: Vec<_> = self.items(term)?.iter().map(|it| self.render(it, style)).collect();
                return Some(format!("new[] {{ {} }}", items.join(", ")));
            }
            Some(_) => return None,
            None => {}
        }
        let owner = term.field("expression").filter(|_| syntax.kind() == "member_access_expression");
        if let Some(Bound::Context(context)) = owner.and_then(|it| it.followed().bound().cloned()) {
            let (short, long) = match syntax.name() {
                "Saga" | "Instance" => ("saga", "Saga"),
                "Message" | "Data" => ("message", "Message"),
                _ => return None,
            };
            self.obsolete = self.obsolete.or((syntax.name() != long).then_some(syntax));
            let is_short = style == Style::Expression && context == "context";
            return Some(if is_short { short.into() } else { format!("{context}.{long}") });
        }
        let is_name =
            matches!(syntax.kind(), "identifier" | "generic_name" | "member_access_expression" | "qualified_name");
        if style == Style::Expression && (is_name || syntax.kind() == "invocation_expression") {
            let unfolded = self.unfolded(term).filter(|(member, value)| match member.kind() {
                "field_declaration" => {
                    matches!(Expr::of(value.syntax), Expr::Constant(_)) || value.syntax.text().starts_with("TimeSpan.")
                }
                _ if member.has("async") || member.field("type_parameters").is_some() => false,
                _ => !value.syntax.kind().starts_with("implicit"),
            });
            if let Some((member, value)) = unfolded {
                self.absorbed.insert(member);
                // `const decimal Parts = 100` must not bring about a division of whole numbers.
                let kind = member.child("variable_declaration").and_then(|it| it.field("type")).map(Syntax::text);
                let suffix = match kind.filter(|_| value.syntax.text().bytes().all(|byte| byte.is_ascii_digit())) {
                    Some("decimal") => ".0m",
                    Some("double") => ".0",
                    Some("float") => ".0f",
                    _ => "",
                };
                return Some(self.operand(&value.followed(), style) + suffix);
            }
        }
        if let Some(call) = term.call().filter(|_| term.field("function").is_some_and(|it| it.bound().is_some()))
            && let Some((_, body)) = self.entered(&call)
        {
            // A lambda that was passed cannot be called where it is written, so its body stands there.
            let is_alone =
                syntax.parent().is_some_and(|it| matches!(it.kind(), "expression_statement" | "lambda_expression"));
            let value = body.returned().unwrap_or(body);
            return Some(if is_alone { self.render(&value, style) } else { self.operand(&value, style) });
        }
        let own_name = term.own_name().filter(|_| !stands_for_type(syntax));
        let members = own_name.map(|name| self.members_named(syntax, name)).unwrap_or_default();
        if members.iter().any(|member| !is_type(*member)) && style != Style::Declaration {
            let is_hidden = in_place_of_root(syntax.text()).is_some() && members.iter().all(|it| !it.has("static"));
            self.needed.extend(members);
            return is_hidden.then(|| format!("this.{}", syntax.text()));
        }
        let is_type_name = is_name && members.iter().all(|member| is_type(*member));
        let declaration = is_type_name.then(|| self.project.resolve(syntax))?.first().copied()?;
        Some(self.type_name(term, declaration, style))
    }

    /// Enums and the instance move to the saga's namespace, so a name keeps its own only to tell two types apart.
    fn type_name(&mut self, term: &Term<'a>, declaration: Syntax<'a>, style: Style) -> String {
        if self.instance.contains(&declaration) {
            return self.instance_type.syntax.name().to_owned();
        }
        let owners: Vec<_> = declaration.ancestors().filter(|it| is_type(*it) && !self.is_machine(*it)).collect();
        self.needed.extend([&declaration].into_iter().chain(owners.last()));
        let same_named =
            self.modelled.iter().find(|(_, name)| name == declaration.name()).map(|(it, _)| full_name(*it));
        let is_plain = owners.is_empty() && term.syntax.type_arguments().is_empty();
        if is_plain && same_named.is_some_and(|it| it != full_name(declaration)) {
            return full_name(declaration);
        }
        let own = term.field("name").unwrap_or(term.clone());
        owners.iter().fold(self.rebuild(&own, style), |name, owner| format!("{}.{name}", owner.name()))
    }

    fn operand(&mut self, term: &Term<'a>, style: Style) -> String {
        const LOOSE: [&str; 8] = ["binary", "conditional_e", "is_", "as_", "cast", "await", "switch", "assignment"];
        let text = self.render(term, style);
        if LOOSE.iter().any(|kind| term.syntax.kind().starts_with(kind)) { format!("({text})") } else { text }
    }

    fn carry_extension(&mut self, call: &Call<'a>) {
        let methods = call.receiver.iter().flat_map(|_| self.project.extension_methods(call.name()));
        let owners: Vec<_> = methods.filter_map(|method| method.ancestors().find(|it| is_type(*it))).collect();
        self.needed.extend(owners);
    }
}

/// A name that is being declared or that labels something, and so refers to nothing in scope.
fn is_label(child: Syntax<'_>, parent: Syntax<'_>) -> bool {
    let is_followed_by =
        |signs: [&str; 2]| parent.tokens().windows(2).any(|pair| pair[0] == child && signs.contains(&pair[1].text()));
    let is_in_initializer = || parent.parent().is_some_and(|it| it.kind() == "initializer_expression");
    match parent.kind() {
        _ if child.kind() != "identifier" => false,
        _ if parent.field("name") == Some(child) => true,
        "anonymous_object_creation_expression" | "subpattern" | "with_initializer" => is_followed_by(["=", ":"]),
        "assignment_expression" => is_in_initializer() && parent.field("left") == Some(child),
        kind => kind == "generic_name",
    }
}

/// Where only a type can stand, so that a member of the same name does not count.
fn stands_for_type(name: Syntax<'_>) -> bool {
    name.parent().is_some_and(|parent| {
        matches!(parent.kind(), "type_argument_list" | "base_list" | "qualified_name")
            || [parent.field("type"), parent.field("returns")].contains(&Some(name))
    })
}

fn with_local<'a>(scope: Scope<'a>, variable: Syntax<'a>, style: Style) -> Scope<'a> {
    let would_hide = style == Style::Expression || (variable.name() == "context" && scope.renames_context());
    let other = in_place_of_root(variable.name()).filter(|_| would_hide);
    scope.with(variable.name(), other.map_or(Bound::Local, Bound::Named))
}
