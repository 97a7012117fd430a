//! How a message is declared in C#, which depends on its bases too.

use crate::saga::types::CORRELATED;
use crate::saga::{Field, Form, Saga};

impl Saga {
    /// A record derives only from a record and a class from a class, and a record hands its base the parameters that it takes.
    pub fn form_of(&self, message: &str) -> Form {
        let forms: Vec<Form> =
            self.lineage(message).into_iter().filter_map(|name| Some(self.message(name)?.form)).collect();
        match (forms.first(), forms.iter().rfind(|it| **it != Form::Interface)) {
            (Some(Form::Interface), _) => Form::Interface,
            (_, Some(Form::Class)) => Form::Class,
            _ if forms.is_empty() || forms.contains(&Form::Record) => Form::Record,
            _ => Form::PropertyRecord,
        }
    }

    /// The fields that are given a value when a message is made.
    pub fn stored_fields(&self, message: &str) -> Vec<Field> {
        let mut fields: Vec<Field> = self.fields_of(message).into_iter().cloned().collect();
        let lacks_id =
            self.lineage(message).contains(&CORRELATED) && fields.iter().all(|it| it.name != "CorrelationId");
        if lacks_id {
            fields.push(Field::new("CorrelationId", "Guid"));
        }
        fields.retain(|it| it.computed.is_none());
        fields
    }

    /// Those that its constructor takes.
    pub fn parameters_of(&self, message: &str) -> Vec<Field> {
        let bases = self.lineage(message).into_iter().filter(|base| self.form_of(base) == Form::PropertyRecord);
        let properties: Vec<Field> = bases.flat_map(|base| self.stored_fields(base)).collect();
        let mut fields = if self.form_of(message) == Form::Record { self.stored_fields(message) } else { Vec::new() };
        fields.retain(|field| properties.iter().all(|it| it.name != field.name));
        fields
    }
}
