//! Findings in the formats that code hosts show beside the source.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::report::{Checked, Located};
use crate::check::{Severity, all_rules};
use crate::document::FileError;

const NOT_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

fn with_slashes(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// SARIF 2.1.0.
pub fn sarif(checked: &[Checked], unreadable: &[(PathBuf, FileError)]) -> Value {
    let artifact = |path: &Path| {
        let path_text = with_slashes(path);
        // On Windows an absolute path starts with its drive.
        let scheme = if path_text.starts_with('/') {
            "file://"
        } else if path.has_root() {
            "file:///"
        } else {
            ""
        };
        json!({"uri": format!("{scheme}{}", utf8_percent_encode(&path_text, NOT_IN_PATHS))})
    };
    let rules = all_rules().map(|rule| {
        let [finds, why, mend] = rule.about();
        json!({
            "id": rule.name,
            "shortDescription": {"text": finds},
            "fullDescription": {"text": why},
            "help": {"text": mend},
            "defaultConfiguration": {"level": rule.severity.name()},
        })
    });
    let result = |(file, located): (&Checked, &Located)| {
        let region = json!({"startLine": located.place.line, "startColumn": located.place.column});
        json!({
            "ruleId": located.finding.rule.name,
            "level": located.finding.severity.name(),
            "message": {"text": located.sentence_with_run()},
            "locations": [{"physicalLocation": {"artifactLocation": artifact(located.file.as_ref().unwrap_or(&file.path)), "region": region}}],
        })
    };
    let notice = |level, path: &Path, text: String| json!({"level": level, "message": {"text": text}, "locations": [{"physicalLocation": {"artifactLocation": artifact(path)}}]});
    let stopped = checked.iter().filter_map(|file| Some(notice("warning", &file.path, file.stopped()?)));
    let notices: Vec<Value> =
        unreadable.iter().map(|(path, error)| notice("error", path, error.to_string())).chain(stopped).collect();
    json!({
        "version": "2.1.0",
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "runs": [{
            "tool": {"driver": {"name": "stepweave", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Vec<_>>()}},
            "invocations": [{"executionSuccessful": unreadable.is_empty(), "toolExecutionNotifications": notices}],
            "columnKind": "unicodeCodePoints",
            "results": checked.iter().flat_map(|file| file.findings.iter().map(move |located| (file, located))).map(result).collect::<Vec<_>>(),
        }],
    })
}

/// Workflow commands of GitHub Actions.
pub fn github(checked: &[Checked], unreadable: &[(PathBuf, FileError)]) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let command = |level: &str, path: &Path, more: &str, text: &str| {
        format!(
            "::{level} file={}{more}::{}\n",
            escape(&with_slashes(path)).replace(':', "%3A").replace(',', "%2C"),
            escape(text)
        )
    };
    let mut text: String =
        unreadable.iter().map(|(path, error)| command("error", path, "", &error.to_string())).collect();
    for file in checked {
        for located @ Located { finding, place, .. } in &file.findings {
            let level = if finding.severity == Severity::Note { "notice" } else { finding.severity.name() };
            text += &command(
                level,
                located.file.as_ref().unwrap_or(&file.path),
                &format!(",line={},col={},title={}", place.line, place.column, finding.rule.name),
                &located.sentence_with_run(),
            );
        }
        text.extend(file.stopped().map(|stopped| command("notice", &file.path, "", &stopped)));
    }
    text
}
