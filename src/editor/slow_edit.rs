//! An edit that has to read the whole design, made by a job if the design is large.

use std::time::Duration;

use super::Editor;
use super::jobs::Job;
use super::layout_worker::is_awaited;
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::formats::Source;
use crate::notation::gestures::Plan;

pub(super) struct SlowEdit {
    job: Job<Result<Source, Message>>,
    /// The version that it changes.
    version: Source,
    unnamed: Vec<Key>,
    to_select: Key,
}

impl Editor {
    /// Like [`Editor::apply`], for a plan that moves no node. Keys wait for it as they do for the diagram.
    pub(super) fn apply_slow(&mut self, plan: Plan, to_select: Key) {
        if is_awaited(&self.diagram) {
            return self.apply(plan, to_select);
        }
        let (version, language) = (self.document.source().clone(), self.language);
        let source = version.clone();
        let job = self.runner.spawn_urgent(move || source.changed(&plan.change, language));
        self.layout_worker.slow_edit = Some(SlowEdit { job, version, unnamed: plan.unnamed, to_select });
    }

    pub(super) fn take_slow_edit(&mut self, timeout: Duration) {
        let pending = &mut self.layout_worker.slow_edit;
        let Some(result) = pending.as_ref().and_then(|edit| edit.job.wait(timeout)) else { return };
        let Some(SlowEdit { version, unnamed, to_select, .. }) = pending.take() else { return };
        match result {
            Err(_) => self.notify(message!("job-crashed")),
            Ok(Err(refusal)) => self.notify(refusal),
            Ok(_) if !version.is_same_version(self.document.source()) => self.notify(message!("insertion-outdated")),
            Ok(Ok(next)) => {
                self.edit_with(None, |document| document.advance(next, None));
                self.ask_for_names(unnamed, to_select);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::diagram::View;
    use crate::editor::Command;
    use crate::editor::tests::Bench;
    use crate::notation::gestures::Insertion;

    fn long_chain(folder: &std::path::Path) -> Bench {
        let to =
            |step| format!(r#"<results><unconditional-result old-status="A" status="B" step="{step}"/></results>"#);
        let step = |id| {
            format!(
                r#"<step id="{id}" name="S{id}"><actions><action id="{id}" name="Go">{}</action></actions></step>"#,
                to(id + 1)
            )
        };
        let start = format!(r#"<initial-actions><action id="900" name="Start">{}</action></initial-actions>"#, to(1));
        let (steps, path) = ((1..130).map(step).collect::<String>(), folder.join("chain.xml"));
        std::fs::write(
            &path,
            format!(r#"<workflow>{start}<steps>{steps}<step id="130" name="End"/></steps></workflow>"#),
        )
        .unwrap();
        let mut bench = Bench::open(&path);
        bench.run(Command::ShowView(View::Overview)).settle();
        bench.editor().selection = vec![bench.editor().diagram.nodes[5].key];
        bench
    }

    #[test]
    fn an_insertion_into_a_large_overview_arrives_later_as_one_undo_unless_the_document_has_changed() {
        let folder = tempfile::tempdir().unwrap();
        let mut bench = long_chain(folder.path());
        let (before, steps) = (bench.text(), |bench: &mut Bench| bench.text().matches("<step ").count());
        bench.editor().insert(Insertion::Automatic);
        assert_eq!(steps(&mut bench), 130);
        assert_eq!(steps(bench.settle()), 131);
        assert_eq!(bench.run(Command::Undo).settle().text(), before);

        let key = bench.editor().diagram.nodes[5].key;
        bench.editor().selection = vec![key];
        bench.editor().insert(Insertion::Automatic);
        let deletion = bench.editor().document.design().delete(vec![key]);
        bench.editor().edit(deletion);
        assert_eq!(steps(bench.settle()), 129);
        assert!(bench.notice().contains("nothing was inserted"));
    }
}
