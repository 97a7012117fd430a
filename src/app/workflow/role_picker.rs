//! Choosing a role: first its kind, and then which group, person, field or step.

use eframe::egui::{Role as Accessible, Sense, Ui, WidgetInfo};

use crate::app::inspector::entry::Entry;
use crate::app::inspector::fields;
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::{HasLanguage, Message, message, tr};
use crate::workflow::approval::{Approvals, FieldKind, Role, TaskKind, Who};

pub struct RolePicker<'a> {
    pub approvals: &'a Approvals,
    pub name: &'a str,
    /// `None` if the steps that it stands for differ.
    pub who: Option<&'a Who>,
    /// `None` unless "nobody: it is automatic" is a choice.
    pub is_automatic: Option<bool>,
    /// The step that the role is for, which limits the earlier steps.
    pub step: Option<Key>,
    /// It says what a role stands for, and so shows the name that the application knows, not the role's label.
    pub is_definition: bool,
}

pub enum Picked {
    /// With a label if the role has to be declared for it to keep the words that were typed.
    Role(Role),
    Automatic,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Group,
    Person,
    Requester,
    Field,
    DidStep,
    Supplied,
    Sender,
    Anyone,
    Automatic,
}

/// A kind that was chosen, and waits for its group, person, field or step.
#[derive(Clone)]
struct Pending {
    kind: Kind,
    /// It is forgotten when the role changes.
    instead_of: Option<Who>,
}

impl Kind {
    fn of(who: &Who) -> Option<Kind> {
        Some(match who {
            Who::Anyone => Kind::Anyone,
            Who::Requester => Kind::Requester,
            Who::Person(_) => Kind::Person,
            Who::Group(_) => Kind::Group,
            Who::Field(_) => Kind::Field,
            Who::DidStep(_) => Kind::DidStep,
            Who::Supplied(_) => Kind::Supplied,
            Who::Sender => Kind::Sender,
            Who::Other(_) => return None,
        })
    }

    fn label(self) -> Message {
        match self {
            Kind::Group => message!("role-kind-group"),
            Kind::Person => message!("role-kind-person"),
            Kind::Requester => message!("role-kind-requester"),
            Kind::Field => message!("role-kind-field"),
            Kind::DidStep => message!("role-kind-did-step"),
            Kind::Supplied => message!("role-kind-supplied"),
            Kind::Sender => message!("role-kind-sender"),
            Kind::Anyone => message!("role-kind-anyone"),
            Kind::Automatic => message!("role-kind-automatic"),
        }
    }

    /// What choosing it comes to, if nothing more has to be said.
    fn picked(self) -> Option<Picked> {
        match self {
            Kind::Requester => Some(unlabelled(Who::Requester)),
            Kind::Sender => Some(unlabelled(Who::Sender)),
            Kind::Anyone => Some(unlabelled(Who::Anyone)),
            Kind::Automatic => Some(Picked::Automatic),
            _ => None,
        }
    }
}

fn unlabelled(who: Who) -> Picked {
    Picked::Role(Role { who, label: None })
}

impl<'a> RolePicker<'a> {
    pub fn new(approvals: &'a Approvals, name: &'a str, who: Option<&'a Who>) -> RolePicker<'a> {
        RolePicker { approvals, name, who, is_automatic: None, step: None, is_definition: false }
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Picked> {
        let id = ui.scope_id().with("pending kind");
        let pending = ui.data(|data| data.get_temp::<Pending>(id)).filter(|it| it.instead_of.as_ref() == self.who);
        let own = if self.is_automatic == Some(true) { Some(Kind::Automatic) } else { self.who.and_then(Kind::of) };
        let mut kind = pending.map(|pending| pending.kind).or(own);

        // Most steps go to a group, so a step for anyone offers that box at once.
        let has_second =
            |kind: Option<Kind>| kind.map_or(self.who.is_none(), |it| it == Kind::Anyone || it.picked().is_none());
        let share = if has_second(kind) { 0.53 } else { 1.0 };
        let mut picked = None;
        let mut controls = |ui: &mut Ui, width: f32| {
            let chosen = widgets::sized(ui, width, |ui| self.kinds(ui, kind));
            kind = chosen.or(kind);
            picked = chosen.filter(|chosen| Some(*chosen) != own).and_then(Kind::picked);
            if has_second(kind) && picked.is_none() {
                let (kind, is_own) = (kind.unwrap_or(Kind::Anyone), kind == own);
                let takes_focus = chosen.is_some() && kind != Kind::Anyone;
                picked = self.which(ui, kind, self.who.filter(|_| is_own), takes_focus);
            }
        };
        let width = ui.available_width();
        if self.is_definition {
            controls(ui, width);
        } else {
            ui.horizontal(|ui| controls(ui, width * share));
        }

        match kind.filter(|kind| Some(*kind) != own && picked.is_none()) {
            Some(kind) => ui.data_mut(|data| _ = data.insert_temp(id, Pending { kind, instead_of: self.who.cloned() })),
            None => ui.data_mut(|data| data.remove::<Pending>(id)),
        }
        self.explain(ui, kind);
        picked
    }

    fn kinds(&self, ui: &mut Ui, current: Option<Kind>) -> Option<Kind> {
        let words = match (current, self.who) {
            (Some(kind), _) => kind.label(),
            (None, Some(who)) => self.approvals.who_words(who),
            (None, None) => message!("form-differs"),
        };
        let kinds = || {
            use Kind::*;
            let mut kinds = vec![Group, Person, Requester, Field, DidStep, Supplied, Sender, Anyone, Automatic];
            kinds.retain(|kind| match kind {
                Automatic => self.is_automatic.is_some(),
                Requester | Sender | Anyone => !self.is_definition,
                _ => true,
            });
            kinds.into_iter().map(|kind| (kind, kind.label())).collect()
        };
        fields::choice(ui, self.name, words, kinds)
    }

    /// The second control. `who` is the role if it is of this kind.
    fn which(&self, ui: &mut Ui, kind: Kind, who: Option<&Who>, takes_focus: bool) -> Option<Picked> {
        let current = || who.map_or_else(|| message!("role-choose"), |who| self.subject(who));
        match kind {
            Kind::Field => fields::choice(ui, tr!(ui, "field"), current(), || self.person_fields()).map(unlabelled),
            Kind::DidStep => fields::choice(ui, tr!(ui, "step"), current(), || self.earlier_steps()).map(unlabelled),
            _ => self.typed(ui, kind, who.filter(|who| **who != Who::Anyone), takes_focus),
        }
    }

    /// The group, person, field or step that the role names.
    fn subject(&self, who: &Who) -> Message {
        match who {
            Who::DidStep(step) => self.approvals.name(*step),
            Who::Field(name) => self.approvals.field(name).map_or(name, |field| &field.label).into(),
            Who::Group(name) | Who::Person(name) | Who::Supplied(name) if self.is_definition => name.into(),
            _ => self.approvals.who_words(who),
        }
    }

    fn person_fields(&self) -> Vec<(Who, Message)> {
        let people = self.approvals.fields.iter().filter(|field| field.kind == FieldKind::Person);
        people.map(|field| (Who::Field(field.name.clone()), (&field.label).into())).collect()
    }

    fn earlier_steps(&self) -> Vec<(Who, Message)> {
        let approvals = self.approvals;
        let steps: Vec<Key> = match self.step {
            Some(step) => {
                let members =
                    |node| approvals.countersign(node).filter(|it| it.key == node).map(|it| it.signers.clone());
                approvals.earlier(step).into_iter().flat_map(|node| members(node).unwrap_or(vec![node])).collect()
            }
            None => approvals.tasks.iter().filter(|task| task.kind == TaskKind::Human).map(|task| task.key).collect(),
        };
        steps.into_iter().map(|step| (Who::DidStep(step), approvals.name(step))).collect()
    }

    /// A box to type a new name into, with an arrow that lists the roles there are.
    fn typed(&self, ui: &mut Ui, kind: Kind, who: Option<&Who>, takes_focus: bool) -> Option<Picked> {
        let (name, hint) = match kind {
            Kind::Person => (tr!(ui, "role-person"), tr!(ui, "role-person-hint")),
            Kind::Supplied => (tr!(ui, "role-supplied"), tr!(ui, "role-supplied-example")),
            _ => (tr!(ui, "role-group"), tr!(ui, "role-group-hint")),
        };
        let language = ui.language();
        let current = who.map(|who| language.words(&self.subject(who))).unwrap_or_default();
        let entry = Entry::new(name, &current).hint(hint).takes_focus(takes_focus);
        let (response, typed) = entry.right_margin(if self.is_definition { 8 } else { 24 }).show_with_response(ui);
        let typed = typed.filter(|typed| !typed.is_empty());
        if self.is_definition {
            return typed.map(|typed| unlabelled(named(kind, typed)));
        }
        let area = response.rect.with_min_x(response.rect.right() - 26.0);
        let arrow = ui.interact(area, response.id.with("roles"), Sense::click());
        let list_name = tr!(ui, "role-list");
        arrow.widget_info(|| WidgetInfo::labeled(Accessible::Button, true, list_name));
        widgets::paint_chevron(ui.painter(), area.center(), 1.0);
        widgets::paint_focus(ui, &arrow, area.shrink(3.0), 4.0);

        let roles = || self.approvals.roles.iter().map(|role| &role.who).filter(|who| !matches!(who, Who::Other(_)));
        let choices = || roles().map(|who| (who, self.approvals.who_words(who))).collect();
        if let Some(who) = fields::choices_under(&arrow.with_new_rect(response.rect), &current, choices) {
            return Some(unlabelled(who.clone()));
        }
        let typed = typed?;
        let is_meant = |who: &&Who| {
            (kind == Kind::Anyone || Kind::of(who) == Some(kind))
                && language.words(&self.approvals.who_words(who)) == typed
        };
        Some(match roles().find(is_meant) {
            Some(known) => unlabelled(known.clone()),
            None if kind == Kind::Supplied => Picked::Role(Role { who: self.new_input(&typed), label: Some(typed) }),
            None => unlabelled(named(kind, typed)),
        })
    }

    /// The application passes the person under a name that no field and no other role has.
    fn new_input(&self, label: &str) -> Who {
        let stem = self.approvals.new_field(label, FieldKind::Person).name.replace("field", "person");
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        let is_free = |name: &String| {
            self.approvals.field(name).is_none() && self.approvals.role_index(&Who::Supplied(name.clone())).is_none()
        };
        Who::Supplied([stem.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default())
    }

    fn explain(&self, ui: &mut Ui, kind: Option<Kind>) {
        let words = match (kind, self.who) {
            (Some(Kind::Supplied), Some(Who::Supplied(name))) => message!("role-supplied-as", name = name),
            (Some(Kind::Supplied), _) => message!("role-supplied-hint"),
            (Some(Kind::Field), _) if self.person_fields().is_empty() => message!("role-no-person-field"),
            _ => return,
        };
        widgets::hint(ui, ui.language().words(&words));
    }
}

fn named(kind: Kind, name: String) -> Who {
    match kind {
        Kind::Person => Who::Person(name),
        Kind::Supplied => Who::Supplied(name),
        _ => Who::Group(name),
    }
}
