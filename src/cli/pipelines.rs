//! Findings in the formats that code hosts show beside the source.

use std::iter::zip;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::report::{Checked, Located, Unreadable};
use crate::base::message::Language;
use crate::kinds::all_rules;
use crate::notation::check::Severity;

const NOT_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// From the root of the repository, which is how a code host knows a file. Outside any, from the working folder if it can be.
fn in_repository(path: &Path) -> PathBuf {
    let (Ok(real), Ok(here)) = (path.canonicalize(), Path::new(".").canonicalize()) else {
        return path.strip_prefix(".").unwrap_or(path).to_owned();
    };
    // The repository that the check runs in comes first, since a file can lie in a submodule of it.
    let roots = [&here, &real].into_iter().filter_map(|start| start.ancestors().find(|it| it.join(".git").exists()));
    let relative = roots.chain([here.as_path()]).find_map(|root| real.strip_prefix(root).ok());
    relative.unwrap_or(path).to_owned()
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// One for each finding, from what it is about and not where that stands, so that an alert outlives edits around it.
fn fingerprints(file: &Checked) -> Vec<String> {
    let mut counts: FxHashMap<u32, usize> = FxHashMap::default();
    let fingerprint = |Located { finding, identity, .. }: &Located| {
        // A saga's finding names a state or an event, but can be about a pair of them.
        let is_named = identity.as_ref().is_some_and(|(_, name)| name.is_string());
        let details = if is_named { finding.message.texts() } else { Vec::new() };
        let subject = json!([finding.rule.name, identity, details]);
        let hash = crc32fast::hash(subject.to_string().as_bytes());
        format!("{hash:08x}:{}", counts.entry(hash).and_modify(|count| *count += 1).or_insert(1))
    };
    file.findings.iter().map(fingerprint).collect()
}

/// SARIF 2.1.0.
pub fn sarif(checked: &[Checked], unreadable: &[Unreadable], language: Language) -> Value {
    let artifact = |path: &Path| {
        let path = in_repository(path);
        let path_text = with_slashes(&path);
        let scheme = match path.has_root() {
            false => "",
            true if path_text.starts_with('/') => "file://",
            // On Windows an absolute path starts with its drive.
            true => "file:///",
        };
        json!({"uri": format!("{scheme}{}", utf8_percent_encode(&path_text, NOT_IN_PATHS))})
    };
    let rules = all_rules().map(|rule| {
        let [finds, why, repair] = rule.about(language);
        json!({
            "id": rule.name,
            "shortDescription": {"text": finds},
            "fullDescription": {"text": why},
            "help": {"text": repair},
            "defaultConfiguration": {"level": rule.severity.name()},
        })
    });
    let result = |file: &Checked, located @ Located { place, end, .. }: &Located, fingerprint: String| {
        let region =
            json!({"startLine": place.line, "startColumn": place.column, "endLine": end.line, "endColumn": end.column});
        json!({
            "ruleId": located.finding.rule.name,
            "level": located.finding.severity.name(),
            "message": {"text": located.sentence_with_run()},
            "locations": [{"physicalLocation": {"artifactLocation": artifact(located.file.as_ref().unwrap_or(&file.path)), "region": region}}],
            // The only key that GitHub reads.
            "partialFingerprints": {"primaryLocationLineHash": fingerprint},
        })
    };
    let notice = |level, path: &Path, text: String| json!({"level": level, "message": {"text": text}, "locations": [{"physicalLocation": {"artifactLocation": artifact(path)}}]});
    let stopped = checked.iter().filter_map(|file| Some(notice("warning", &file.path, file.stopped()?)));
    let assumed = checked.iter().filter_map(|file| Some(notice("note", &file.path, file.assumed()?)));
    let results = checked.iter().flat_map(|file| {
        zip(&file.findings, fingerprints(file)).map(move |(located, fingerprint)| result(file, located, fingerprint))
    });
    let failed = unreadable.iter().map(|(path, error)| notice("error", path, error.clone()));
    let notices: Vec<Value> = failed.chain(stopped).chain(assumed).collect();
    json!({
        "version": "2.1.0",
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "runs": [{
            "tool": {"driver": {"name": "stepweave", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Vec<_>>()}},
            "invocations": [{"executionSuccessful": unreadable.is_empty(), "toolExecutionNotifications": notices}],
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Vec<_>>(),
        }],
    })
}

/// Workflow commands of GitHub Actions.
pub fn github(checked: &[Checked], unreadable: &[Unreadable]) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let command = |level: &str, path: &Path, more: &str, text: &str| {
        let path = escape(&with_slashes(&in_repository(path))).replace(':', "%3A").replace(',', "%2C");
        format!("::{level} file={path}{more}::{}\n", escape(text))
    };
    let mut text: String = unreadable.iter().map(|(path, error)| command("error", path, "", error)).collect();
    for file in checked {
        for located @ Located { finding, place, .. } in &file.findings {
            let level = if finding.severity == Severity::Note { "notice" } else { finding.severity.name() };
            let more = format!(",line={},col={},title={}", place.line, place.column, finding.rule.name);
            text += &command(level, located.file.as_ref().unwrap_or(&file.path), &more, &located.sentence_with_run());
        }
        if let Some(assumed) = file.assumed() {
            text += &command("notice", &file.path, "", &assumed);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::message::message;
    use crate::cli::report;
    use crate::machine::search::SearchStats;
    use crate::notation::check::Report;
    use crate::project::Document;

    #[test]
    fn every_output_carries_what_the_search_assumed_and_only_a_proof_is_no_problems() {
        let document = Document::open(&crate::testing::sample_path("mortgage.xml")).unwrap();
        for count in [0, 6] {
            let assumptions = (0..count).map(|number| message!("assumed-condition", code = format!("Rule{number}")));
            let search = Some(SearchStats { assumptions: assumptions.collect(), ..SearchStats::new(5, None) });
            let checked =
                [Checked::new("a.xml".into(), &document, Report { findings: Vec::new(), search }, Language::English)];
            let (text, json) = (report::text(&checked[0]), report::json(&checked, &[]));
            assert_eq!((text.contains("no problems"), text.contains("Rule0")), (count == 0, count > 0), "{text}");
            assert_eq!(json["files"][0]["exploration"]["assumed"].as_array().unwrap().len(), count);
            for output in [sarif(&checked, &[], Language::English).to_string(), github(&checked, &[])] {
                assert_eq!(output.matches("“Rule").count(), count, "{output}");
            }
        }
    }
}
