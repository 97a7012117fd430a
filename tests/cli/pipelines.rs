//! What `check` tells code hosts and reviewers.

use super::*;

fn sarif_run(sandbox: &Sandbox, folder: &str, path: &str) -> Value {
    let done = program().args(["check", path, "--format", "sarif"]).current_dir(sandbox.path(folder)).output().unwrap();
    serde_json::from_slice::<Value>(&done.stdout).unwrap()["runs"][0].take()
}

#[test]
fn sarif_paths_are_relative_to_the_repository_wherever_the_check_is_run() {
    let sandbox = Sandbox::new();
    for folder in ["repo/.git", "repo/flows", "repo/other"] {
        fs::create_dir_all(sandbox.path(folder)).unwrap();
    }
    sandbox.copy("faults/deadlock-no-owner.xml", "repo/flows/a.xml");
    let absolute = sandbox.path("repo/flows/a.xml");
    for (folder, path) in [
        ("repo", "."),
        ("repo/flows", "a.xml"),
        ("repo/other", "../flows"),
        ("", "repo"),
        ("repo", absolute.to_str().unwrap()),
    ] {
        let result = &sarif_run(&sandbox, folder, path)["results"][0];
        assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "flows/a.xml", "{folder}");
    }
}

#[test]
fn sarif_regions_end_and_fingerprints_are_distinct_and_outlive_a_move() {
    let sandbox = Sandbox::new();
    let result = "<unconditional-result old-status='a' step='9'/>";
    let actions = [1, 2, 2].map(|id| format!("\n<action id='{id}' name='起草'><results>{result}</results></action>"));
    let text = format!("<workflow><initial-actions>{}</initial-actions></workflow>", actions.concat());
    let results =
        |text: &str| sarif_run(sandbox.write("a.xml", text), "", "a.xml")["results"].as_array().unwrap().clone();
    let prints = |results: &[Value]| -> Vec<String> {
        results.iter().map(|it| it["partialFingerprints"]["primaryLocationLineHash"].as_str().unwrap().into()).collect()
    };
    let first = results(&text);
    let unknown = first.iter().find(|it| it["ruleId"] == "unknown-target").unwrap();
    let region = &unknown["locations"][0]["physicalLocation"]["region"];
    assert_eq!(["startLine", "startColumn", "endLine", "endColumn"].map(|key| &region[key]), [2, 35, 2, 82]);
    assert_eq!(std::collections::BTreeSet::from_iter(prints(&first)).len(), first.len());
    assert_eq!(prints(&results(&text.replace('\n', "\n\n  ").replace("起草", "Draft"))), prints(&first));
}

#[test]
fn the_page_has_the_findings_and_the_verdict_of_a_check_with_the_same_limit() {
    let (sandbox, file) = (Sandbox::new(), fixture("faults/deadlock-no-owner.xml"));
    for (flags, rule) in [(&[][..], "deadlock"), (&["--max-states", "1"], "not-proved")] {
        let page = sandbox.run(&[&["export", &file, "--to", "html"], flags].concat()).out;
        let text = sandbox.run(&[&["check", &file], flags].concat()).out;
        let verdict = text.lines().last().unwrap().strip_prefix(&format!("{file}: ")).unwrap();
        assert!(page.contains(verdict) && page.contains(&format!("<td>{rule}</td>")), "{verdict}");
        assert_eq!(page.contains("<td>deadlock</td>"), text.contains("[deadlock]"));
    }
}
