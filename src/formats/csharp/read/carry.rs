//! Keeping the code that was not interpreted, and the declarations that it needs in order to compile.

use super::*;
use crate::formats::push_new;
use crate::script::csharp::find_word;

/// Past this, carrying would bring the whole application along.
const MAX_TYPES: usize = 40;
const V7_NAMESPACES: [&str; 4] = ["Automatonymous", "GreenPipes", "MassTransit.Saga", "MassTransit.Definition"];

impl<'a> Reader<'a> {
    pub(super) fn carry_the_rest(&mut self, root: Syntax<'a>) {
        self.carry_interfaces();
        let own_members = self.machine.iter().flat_map(|part| members(part.syntax));
        let neighbours = root.descendants().filter(|it| is_type(*it) && !it.ancestors().any(is_type));
        self.needed.extend(own_members.chain(neighbours).filter(|it| !self.absorbed.contains(it)));
        let (mut done, mut next) = (Vec::new(), 0);
        while let Some(&wanted) = self.needed.get(next) {
            next += 1;
            if !done.contains(&wanted) {
                done.push(wanted);
                self.carry(wanted);
            }
        }
        let sources = self.classes().into_iter().chain(done).chain(self.modelled.iter().map(|(it, _)| *it));
        let mut usings: Vec<String> =
            sources.flat_map(|at| self.project.usings(at)).filter_map(|it| self.foreign_using(it)).collect();
        usings.sort();
        usings.dedup();
        self.out.saga.carried.usings = usings;
        self.report_left_out();
    }

    fn carry_interfaces(&mut self) {
        for part in self.machine.clone() {
            for base in project::bases(part.syntax).into_iter().filter(|it| it.name() != super::BASE) {
                if !self.project.resolve(base).into_iter().any(|it| self.is_machine(it)) {
                    let code = self.code(&part.at(base), Style::Declaration);
                    push_new(&mut self.out.saga.carried.interfaces, code);
                }
            }
        }
    }

    fn carry(&mut self, wanted: Syntax<'a>) {
        if wanted.kind() == "enum_declaration" {
            self.read_enum(wanted);
        }
        let is_generated = |name: &String| self.out.saga.message(name).is_none_or(|message| message.existing.is_none());
        let is_modelled = self.modelled.iter().any(|(known, name)| *known == wanted && is_generated(name));
        let is_declared = self.properties.iter().any(|it| it.member == wanted && it.is_declared);
        let lineage = self.classes();
        if is_modelled || is_declared || is_overridden(wanted, &lineage) || self.is_machine(wanted) {
            return;
        }
        let owner = wanted.ancestors().find(|it| is_type(*it));
        let is_in_constructor = wanted.ancestors().any(|it| it.kind() == "constructor_declaration");
        if wanted.kind() == "local_function_statement" && is_in_constructor {
            // It can read the constructor's variables.
            let code = self.code(&Scope::default().term(wanted), Style::Code);
            self.carry_statement(wanted, code, false);
        } else if !is_type(wanted) || owner.is_some_and(|owner| self.is_machine(owner)) {
            let part = self.machine.iter().find(|part| Some(part.syntax) == owner);
            let scope = part.map(|part| part.scope.clone()).unwrap_or_default();
            let code = self.code(&scope.term(wanted), if is_type(wanted) { Style::Declaration } else { Style::Code });
            // A method of an extension class is an ordinary one in the machine.
            self.out.saga.carried.members.push(without_override(wanted, &lineage, code.replacen("(this ", "(", 1)));
        } else if owner.is_none() && self.out.saga.carried.types.len() >= MAX_TYPES {
            self.report_dropped(Key::DOCUMENT, wanted, message!("code-not-carried", name = wanted.name()));
        } else if owner.is_none() {
            for part in self.project.parts_near(wanted, wanted.file) {
                let (mut code, namespace) = (made_public(part, self.declared_code(part)), project::namespace_of(part));
                if !namespace.is_empty() && namespace != self.out.saga.namespace {
                    code = format!("namespace {namespace};\n{code}");
                }
                push_new(&mut self.out.saga.carried.types, code);
            }
        }
    }

    /// The text after `using`, unless the export has no need of it: it brings the project's own types along, and is for v8.
    fn foreign_using(&self, directive: Syntax<'a>) -> Option<String> {
        let target = directive.last()?;
        let (name, here) = (project::dotted(target), project::namespace_of(directive));
        let is_own = project::outwards(&here)
            .any(|outer| self.project.declares_namespace(format!("{outer}.{name}").trim_start_matches('.')));
        let is_old = V7_NAMESPACES.iter().any(|old| name == *old || name.starts_with(&format!("{old}.")));
        let is_usual = ["System", "System.Threading.Tasks", "MassTransit"].contains(&name.as_str());
        let written = directive.text().split_once("using")?.1.trim_end_matches(';').trim().replace("global::", "");
        match directive.has("=") || directive.has("static") {
            true if let Some(own) = self.project.resolve(target).first() => {
                let is_needed = directive.has("static") && self.needed.contains(own);
                is_needed.then(|| format!("static {}", project::full_name(*own)))
            }
            true => Some(written.replace("Automatonymous", "MassTransit")),
            false => (!is_own && !is_old && !is_usual).then_some(written),
        }
    }

    fn report_left_out(&mut self) {
        if let Some(at) = self.obsolete {
            self.report(Key::DOCUMENT, at, Topic::Obsolete, message!("obsolete-name", name = at.name()));
        }
        for part in self.classes() {
            let is_garbled = |it: &Syntax<'_>| it.text().contains(char::REPLACEMENT_CHARACTER);
            if is_garbled(&part)
                && let Some(at) = part.descendants().find(|it| is_garbled(it) && it.tokens().is_empty())
            {
                self.report_dropped(Key::DOCUMENT, at, message!("code-not-utf8"));
            }
            let left_out = &self.project.parsed(part.file).code.left_out;
            for offset in left_out.iter().filter(|offset| part.range().contains(offset)) {
                let at = Key::fresh();
                self.out.spans.insert(at, (part.file, *offset..*offset));
                let (topic, message) = (Topic::UnreadCode, message!("code-inactive"));
                self.out.diagnostics.push(SourceDiagnostic::new(Key::DOCUMENT, at, topic, FixKind::None, message));
            }
        }
    }
}

/// The generated types, which may name it, are public.
fn made_public(declaration: Syntax<'_>, mut code: String) -> String {
    let mut words = declaration.tokens().into_iter().filter(|it| it.kind() != "attribute_list").map(Syntax::text);
    let access = ["public", "internal", "file"].into_iter().find(|word| declaration.has(word));
    if let Some(at) = access.or(words.next()).and_then(|word| find_word(&code, word).next()) {
        code.replace_range(at..at + access.map_or(0, str::len), if access.is_some() { "public" } else { "public " });
    }
    code
}

/// The members with the same signature in the other classes of a lineage.
fn same_signature<'a>(member: Syntax<'a>, lineage: &[Syntax<'a>]) -> impl Iterator<Item = Syntax<'a>> {
    let signature = |it: Syntax<'a>| (it.kind(), it.name(), parameters(it).len());
    let others = lineage.iter().filter(move |class| !member.ancestors().any(|it| it.name() == class.name()));
    others.flat_map(|class| members(*class)).filter(move |it| signature(*it) == signature(member))
}

/// A class is exported as one with its bases. `lineage` starts with the most derived class.
pub fn is_overridden<'a>(member: Syntax<'a>, lineage: &[Syntax<'a>]) -> bool {
    let derived = lineage.iter().take_while(|class| !member.ancestors().any(|it| it == **class)).count();
    ["abstract", "virtual", "override"].iter().any(|word| member.has(word))
        && same_signature(member, &lineage[..derived]).any(|it| it.has("override"))
}

/// A member's code, without `override` if the member that it overrides is left out.
pub fn without_override<'a>(member: Syntax<'a>, lineage: &[Syntax<'a>], code: String) -> String {
    let overrides_own = member.has("override") && same_signature(member, lineage).any(|it| !it.has("override"));
    if overrides_own {
        code.replacen("sealed ", "", member.has("sealed").into()).replacen("override ", "", 1)
    } else {
        code
    }
}
