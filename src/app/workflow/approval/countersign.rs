//! A countersign: who signs, how many must approve, and what an objection does.

use eframe::egui::Ui;

use super::heading::{Heading, Icon};
use super::{Form, Steps, due, flipped, routes, section, switches};
use crate::app::inspector::fields::{self, ListAction};
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::{Message, message, tr};
use crate::workflow::approval::{Approvals, Countersign, Edit, Objection, Signing, Who};
use crate::workflow::join_rule::Quorum;

pub fn show(ui: &mut Ui, form: &mut Form<'_>, block: &Countersign) {
    let subtitle = tr!(ui, "form-countersign-of", count = block.signers.len());
    Heading::new(Icon::People, block.name.clone(), &subtitle).of(block.key).show(ui, form);

    let mut signing = block.signing;
    section(ui, tr!(ui, "form-who-must-approve"), |ui| quorum(ui, block, &mut signing));
    section(ui, tr!(ui, "form-if-someone-objects"), |ui| objection(ui, form.approvals(), block, &mut signing));
    if signing != block.signing {
        form.ask(Edit::SetSigning { countersign: block.key, signing });
    }
    let steps = Steps::among(form.approvals(), &[block.key]);
    switches::show(ui, form, tr!(ui, "form-each-signer-can"), &steps);
    routes::after(ui, form, tr!(ui, "form-after-approval"), &block.routes);
    due::show(ui, form, &steps);
    section(ui, tr!(ui, "form-signers"), |ui| signers(ui, form, block));
}

fn quorum(ui: &mut Ui, block: &Countersign, signing: &mut Signing) {
    let words = |quorum| Signing { quorum, in_turn: false, ..block.signing }.words();
    let some = (2..block.signers.len()).map(Quorum::AtLeast);
    let quorums = || [Quorum::All, Quorum::Any].into_iter().chain(some).map(|it| (it, words(it))).collect();
    let chosen = fields::choice(ui, tr!(ui, "form-who-must-approve"), words(signing.quorum), quorums);
    signing.quorum = chosen.unwrap_or(signing.quorum);
    signing.in_turn = flipped(ui, tr!(ui, "form-in-turn"), signing.in_turn).unwrap_or(signing.in_turn);
}

fn objection(ui: &mut Ui, approvals: &Approvals, block: &Countersign, signing: &mut Signing) {
    let words = |objection| match objection {
        Objection::Ends => message!("form-objection-ends"),
        Objection::SendsBack(to) => message!("form-objection-sends-back", step = approvals.name(to)),
    };
    let choices = || {
        let backs = approvals.earlier(block.key).into_iter().map(Objection::SendsBack);
        backs.chain([Objection::Ends]).map(|it| (it, words(it))).collect()
    };
    let chosen = fields::choice(ui, tr!(ui, "form-if-someone-objects"), words(signing.objection), choices);
    signing.objection = chosen.unwrap_or(signing.objection);
    // If all must approve, one objection is always enough.
    let can_outvote = block.needed() < block.signers.len();
    if can_outvote {
        signing.veto = flipped(ui, tr!(ui, "form-veto"), signing.veto).unwrap_or(signing.veto);
    }
    widgets::hint(
        ui,
        if can_outvote && !signing.veto { tr!(ui, "form-no-veto-hint") } else { tr!(ui, "form-objection-hint") },
    );
}

fn signers(ui: &mut Ui, form: &mut Form<'_>, block: &Countersign) {
    let approvals = form.approvals();
    ui.spacing_mut().interact_size.y = 26.0;
    for task in block.signers.iter().filter_map(|signer| approvals.task(*signer)) {
        let role = (task.who != Who::Anyone).then(|| approvals.who_words(&task.who));
        let label = Message::join([task.name.clone()].into_iter().chain(role), " · ");
        let name = form.words(&task.name);
        match fields::item_bar(ui, &name, block.signing.in_turn, |ui| form.link(ui, task.key, label)) {
            Some(ListAction::Remove) => form.ask(Edit::Remove(task.key)),
            Some(action) => form.ask(Edit::MoveSigner { signer: task.key, later: action == ListAction::MoveDown }),
            None => {}
        }
    }
    let add = |key: Key| Edit::AddSigner { countersign: block.key, key }.into();
    form.add_button(ui, tr!(ui, "form-signer"), add);
}
