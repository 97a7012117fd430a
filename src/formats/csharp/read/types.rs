//! The instance, the messages and the enums, from their declarations.

use super::carry::{is_overridden, without_override};
use super::*;
use crate::saga::engine::is_known_exception;
use crate::saga::types::CORRELATED;
use crate::saga::*;

impl<'a> Reader<'a> {
    pub(super) fn read_instance(&mut self) {
        let kind = self.instance_type.syntax;
        let mut parts = self.project.resolve(kind);
        let mut instance = Instance { name: kind.name().to_owned(), existing: parts.is_empty(), ..Instance::default() };
        // Members that it inherits from the project's own classes become its own.
        while let Some(part) = parts.pop().filter(|part| !self.instance.contains(part)) {
            self.instance.push(part);
            self.modelled.push((part, instance.name.clone()));
            for base in bases(part).into_iter().filter(|base| base.name() != "SagaStateMachineInstance") {
                let declared = self.project.resolve(base);
                let is_class = declared.first().is_some_and(|it| it.kind() != "interface_declaration");
                if is_class && base.type_arguments().is_empty() {
                    parts.extend(declared);
                } else {
                    instance.bases.push(self.declared_code(base));
                }
            }
        }
        let lineage = self.instance.clone();
        for &part in &lineage {
            let is_kept = |member: &Syntax<'a>| {
                let is_inherited = member.kind() != "constructor_declaration" || part.name() == instance.name;
                is_inherited && !is_overridden(*member, &lineage)
            };
            let (fields, others) = self.contents(part, members(part).into_iter().filter(is_kept).collect());
            let (id, fields): (Vec<_>, Vec<_>) = fields.into_iter().partition(|field| field.name == "CorrelationId");
            let of_class = (instance.name.clone(), self.attributes(part));
            let attributes = id.into_iter().map(|it| (it.name, it.attributes)).chain([of_class]);
            instance.attributes.extend(attributes.filter(|(_, code)| !code.is_empty()));
            instance.data.extend(fields);
            for member in others {
                instance.members.push(without_override(member, &lineage, self.declared_code(member)));
            }
        }
        self.out.saga.instance = instance;
    }

    pub(super) fn store_state_in(&mut self, field: &str, listed: Vec<String>) {
        let instance = &mut self.out.saga.instance;
        let Field { kind, attributes, .. } =
            instance.data.extract_if(.., |it| it.name == field).next().unwrap_or_default();
        if !attributes.is_empty() {
            instance.attributes.insert(field.to_owned(), attributes);
        }
        instance.storage = match kind.as_str() {
            kind if is_state_type(kind) => Storage::State,
            _ if kind == "int" || !listed.is_empty() => Storage::Number(listed),
            _ => Storage::Name,
        };
        field.clone_into(&mut instance.state_field);
    }

    /// With no call of `InstanceState`, the instance must have just one property of the type `State`.
    pub(super) fn finish_instance(&mut self) {
        let saga = &self.out.saga;
        let of_state = saga.instance.data.iter().filter(|it| is_state_type(&it.kind));
        let of_state: Vec<String> = of_state.map(|it| it.name.clone()).collect();
        match &of_state[..] {
            _ if !saga.instance.state_field.is_empty() => {}
            [only] => self.store_state_in(only, Vec::new()),
            _ => {
                let is_known_in_full = !saga.instance.existing && !saga.has_unread_setup();
                if is_known_in_full && saga.instance.bases.iter().all(|base| base.starts_with('I')) {
                    let at = self.instance[0].field("name").unwrap_or(self.instance[0]);
                    let message = message!("start-up-no-storage", name = saga.instance.name);
                    self.report(Key::DOCUMENT, at, Topic::Rejected, message);
                }
                self.store_state_in("CurrentState", Vec::new());
            }
        }
    }

    pub(super) fn declared_code(&mut self, syntax: Syntax<'a>) -> String {
        self.code(&Scope::default().term(syntax), Style::Declaration)
    }

    /// The properties that are plain enough to be fields of the model, and the other members.
    fn contents(&mut self, part: Syntax<'a>, members: Vec<Syntax<'a>>) -> (Vec<Field>, Vec<Syntax<'a>>) {
        let positional = part.child("parameter_list").map(Syntax::children).unwrap_or_default();
        let (mut fields, mut others) = (Vec::from_iter(positional.iter().filter_map(|it| self.field(*it))), vec![]);
        for member in members {
            let accessors = member.field("accessors").map(Syntax::children).unwrap_or_default();
            let is_public = member.has("public") || part.kind() == "interface_declaration";
            let is_plain = member.kind() == "property_declaration"
                && is_public
                && !member.has("static")
                && member.child("explicit_interface_specifier").is_none();
            let is_automatic = positional.is_empty() && accessors.iter().all(|it| it.field("body").is_none());
            if is_plain && (is_automatic || accessors.is_empty()) {
                fields.extend(self.field(member));
            } else {
                others.push(member);
            }
        }
        (fields, others)
    }

    fn field(&mut self, declared: Syntax<'a>) -> Option<Field> {
        let written = declared.field("type")?;
        if let Some(declaration) = self.project.resolve(written).first().filter(|it| it.kind() == "enum_declaration") {
            self.read_enum(*declaration);
        }
        let initial = initial_value(declared)
            .filter(|it| declared.kind() == "parameter" || !["null", "default"].contains(&it.bare().text()));
        let computed = declared.child("arrow_expression_clause").and_then(Syntax::first);
        Some(Field {
            name: declared.name().to_owned(),
            kind: self.declared_code(written),
            initial: initial.map(|it| self.declared_code(it)),
            computed: computed.map(|it| self.declared_code(it)),
            attributes: self.attributes(declared),
        })
    }

    fn attributes(&mut self, declared: Syntax<'a>) -> String {
        let lists = declared.children().into_iter().filter(|it| it.kind() == "attribute_list");
        lists.map(|it| self.declared_code(it)).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn read_enum(&mut self, declaration: Syntax<'a>) {
        let is_plain = declaration.child("attribute_list").is_none()
            && declaration.child("base_list").is_none()
            && !declaration.ancestors().any(|it| is_type(it) && !self.is_machine(it));
        if is_plain && self.out.saga.enums.iter().all(|known| known.name != declaration.name()) {
            let members = members(declaration).into_iter().map(|it| {
                it.field("value").map_or(it.name().to_owned(), |value| format!("{} = {}", it.name(), value.text()))
            });
            self.out.saga.enums.push(Enum { name: declaration.name().to_owned(), members: members.collect() });
            self.modelled.push((declaration, declaration.name().to_owned()));
        }
    }

    /// The name in the model of a message type, which is added if it is new.
    pub(super) fn message_type(&mut self, kind: &Term<'a>) -> String {
        let kind = kind.followed();
        if let ("Fault", [inner]) = (kind.syntax.name(), &kind.syntax.type_arguments()[..]) {
            return format!("Fault<{}>", self.inner_message_type(&kind.at(*inner)));
        }
        let is_generic = !kind.syntax.type_arguments().is_empty();
        let parts = if is_generic { Vec::new() } else { self.project.resolve(kind.syntax) };
        let Some(&first) = parts.first() else {
            let existing = self.code(&kind, Style::Declaration);
            let name = if is_generic { existing.clone() } else { kind.syntax.name().to_owned() };
            if self.out.saga.message(&name).is_none() {
                let (key, name, existing) = (self.key_at(kind.syntax), name.clone(), Some(existing));
                self.out.saga.messages.push(MessageType { key, name, existing, unseen: true, ..Default::default() });
            }
            return name;
        };
        if let Some((_, name)) = self.modelled.iter().find(|(known, _)| *known == first) {
            return name.clone();
        }
        let namespace = project::namespace_of(first);
        let is_taken = self.out.saga.message(first.name()).is_some();
        let mut message = MessageType {
            key: self.key_at(first.field("name").unwrap_or(first)),
            name: if is_taken { project::full_name(first).replace('.', "") } else { first.name().to_owned() },
            form: match first.kind() {
                "interface_declaration" => Form::Interface,
                _ if first.child("parameter_list").is_some() => Form::Record,
                "record_declaration" => Form::PropertyRecord,
                _ => Form::Class,
            },
            attributes: self.attributes(first),
            existing: is_taken.then(|| project::full_name(first)),
            ..MessageType::default()
        };
        // A type that the model cannot describe is carried as it is written, and used from there.
        let is_unusual = first.ancestors().any(|it| is_type(it) && !self.is_machine(it))
            || (first.kind() == "class_declaration" && message.form == Form::Record)
            || parts.iter().flat_map(|part| members(*part)).any(|it| {
                it.has("abstract") || (it.kind() == "property_declaration" && (it.has("virtual") || it.has("override")))
            });
        if is_taken {
            self.needed.push(first);
        } else if is_unusual {
            message.existing = Some(self.code(&kind, Style::Declaration));
        }
        if namespace.is_empty() || first.has("struct") {
            let why = if namespace.is_empty() { "global" } else { "value" };
            let fault = message!("start-up-message-type", name = message.name, why = why);
            self.report(message.key, first, Topic::Rejected, fault);
        }
        message.namespace = Some(namespace).filter(|it| *it != self.out.saga.namespace && !it.is_empty());
        let (name, place) = (message.name.clone(), self.out.saga.messages.len());
        self.modelled.extend(parts.iter().map(|part| (*part, name.clone())));
        self.out.saga.messages.push(message.clone());
        for part in parts {
            for base in bases(part) {
                let is_own = !self.project.resolve(base).is_empty() && base.type_arguments().is_empty();
                message.bases.push(match base.text().replace("System.", "") {
                    _ if is_own => self.inner_message_type(&Scope::default().term(base)),
                    written if written.ends_with(CORRELATED) => CORRELATED.to_owned(),
                    _ => self.declared_code(base),
                });
            }
            let (fields, others) = self.contents(part, members(part));
            message.fields.extend(fields);
            if message.existing.is_none() {
                message.members.extend(others.into_iter().map(|it| self.declared_code(it)));
            }
        }
        let is_generated = message.existing.is_none();
        self.out.saga.messages[place] = message;
        if is_generated && !self.is_declared_as_modelled(&name) {
            let existing = Some(self.code(&kind, Style::Declaration));
            let message = &mut self.out.saga.messages[place];
            (message.existing, message.members) = (existing, Vec::new());
        }
        name
    }

    fn inner_message_type(&mut self, kind: &Term<'a>) -> String {
        self.deeper(|reader| Some(reader.message_type(kind))).unwrap_or_default()
    }

    /// Whether the constructor that an export would declare and call is the one that the message has.
    pub(super) fn is_declared_as_modelled(&self, message: &str) -> bool {
        self.out.saga.parameters_of(message).into_iter().map(|it| it.name).eq(self.positional(message))
    }

    /// The fields that a message's constructor takes.
    pub(super) fn positional(&self, message: &str) -> Vec<String> {
        let declarations =
            self.modelled.iter().filter(|(it, name)| name == message && it.kind() == "record_declaration");
        let lists = declarations.filter_map(|(it, _)| it.child("parameter_list"));
        lists.flat_map(Syntax::children).map(|it| it.name().to_owned()).collect()
    }

    /// Its name, and its bases if it is the project's own.
    pub(super) fn exception(&mut self, kind: &Term<'a>) -> (String, Vec<String>) {
        let (kind, mut chain) = (kind.followed().syntax, Vec::new());
        let mut declared = self.project.resolve(kind).first().copied();
        self.needed.extend(declared);
        while let Some(base) = declared.and_then(|it| bases(it).first().copied())
            && !chain.iter().any(|it| it == base.name())
        {
            chain.push(base.name().to_owned());
            declared = self.project.resolve(base).first().copied();
        }
        let is_foreign = chain.is_empty() && kind.kind() == "qualified_name" && !is_known_exception(kind.name());
        (if is_foreign { kind.text().trim_start_matches("global::") } else { kind.name() }.to_owned(), chain)
    }

    /// C# does not say which messages are commands, or what answers them. Their names often do.
    pub(super) fn guess_purposes(&mut self) {
        let saga = self.out.saga.clone();
        let received: Vec<&String> = saga.events.iter().filter_map(|event| event.message.as_ref()).collect();
        for message in &mut self.out.saga.messages {
            let mut uses =
                saga.activities().map(|(_, it)| &it.does).filter(|does| saga.sent_by(does) == Some(&message.name));
            let is_past = |word: &str| word.ends_with("ed") || ["Event", "Paid", "Sent"].contains(&word);
            let sounds_like_event = words::split(&message.name).last().is_some_and(|last| is_past(last));
            let is_own = saga.lineage(&message.name).iter().any(|name| received.iter().any(|it| it == name));
            let is_sent =
                |does: &_| matches!(does, ActivityKind::Send(_) | ActivityKind::Request(_) | ActivityKind::Publish(_));
            match uses.find(|does| is_sent(*does)) {
                Some(ActivityKind::Request(_)) => message.kind = Purpose::Command,
                Some(does) if !is_own && (!sounds_like_event || matches!(does, ActivityKind::Send(_))) => {
                    message.kind = Purpose::Command;
                    let answers = received.iter().filter(|event| words::answers(event, &message.name));
                    message.answered_by = answers.map(|it| (*it).clone()).collect();
                    message.guessed = !message.answered_by.is_empty();
                }
                _ => {}
            }
        }
    }
}

fn is_state_type(written: &str) -> bool {
    written.trim_end_matches('?').rsplit('.').next() == Some("State")
}
