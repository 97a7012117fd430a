//! The changes that take a job to work out: applying the safe fixes, and accepting what a scenario does now.

use super::*;

impl Workspace {
    pub(in crate::editor) fn apply_safe_fixes(&mut self) {
        let Some(mut document) = self.editor().map(|editor| editor.document.clone()) else { return };
        let (version, language) = (document.source().clone(), self.language());
        let fix = move |_: Options<'_>| (document.fix_safely(language).len(), document);
        self.run_blocking(message!("progress-fixes"), fix, move |workspace, (count, fixed)| {
            match workspace.editor_mut() {
                Some(editor) if editor.document.source().is_same_version(&version) => {
                    editor.edit_with(None, |document| *document = fixed);
                    editor.notify(message!("fixed", problems = counted(count, "problem")));
                }
                _ => workspace.notify(message!("fixes-outdated")),
            }
        });
    }

    /// Makes a scenario expect what happens now.
    pub(in crate::editor) fn accept_scenario(&mut self, place: usize) {
        let Some(editor) = self.editor() else { return };
        let Some(scenario) = editor.scenario_store.runs().get(place).cloned() else { return };
        let (design, language) = (editor.document.design(), editor.language);
        let title = message!("playing-named", title = scenario.title(place));
        let play = move |_: Options<'_>| design.machine().play(&scenario, language);
        self.run_blocking(title, play, move |workspace, played| {
            if let Some(editor) = workspace.editor_mut() {
                editor.scenario_store.change(editor.document.path(), |runs| runs[place] = played);
            }
        });
    }
}
