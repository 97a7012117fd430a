//! What a folder stands for in `check`.

use super::*;

fn checked(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let report = sandbox.json(&["check", folder]);
    report["files"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn xml_of_another_kind_is_passed_over_but_a_broken_workflow_is_not() {
    let sandbox = Sandbox::new();
    sandbox
        .copy("traces/auto-chain.xml", "flow.xml")
        .write("build.xml", "<!DOCTYPE project [<!ENTITY v '1'>]><project name='&v;'/>")
        .write("deep.xml", &format!("{}{}", "<a>".repeat(200), "</a>".repeat(200)))
        .write("dos.xml", "<?xml version='1.0' encoding='IBM437'?><menu/>")
        .write("other-engine.xml", "<workflow><meta/><task name='a'/></workflow>")
        .write("recipe.xml", "<steps><step>Preheat oven</step></steps>")
        .write("prose.xml", "<workflow><steps><step>Preheat oven</step></steps></workflow>")
        .write("ci.xml", "<workflow name='x'><steps><step name='build' run='make'/></steps></workflow>")
        .write("about.xml", "<meta><author>x</author></meta>")
        .write("chip.xml", "<registers><register name='r0'/></registers>")
        .write("batch.xml", "<step xmlns='urn:batch' id='1' name='load'/>")
        .write("spaced.xml", "<workflow xmlns='urn:other'><steps/></workflow>")
        .write("backup.xml", "<backup><workflow><initial-actions/></workflow></backup>")
        .write("template.xml", "<beans><bean <%= id %>></beans>");
    assert_eq!((checked(&sandbox, "."), sandbox.run(&["check", "."]).status), (vec!["./flow.xml".to_owned()], 0));
    assert_eq!(sandbox.run(&["check", "build.xml"]).status, 2);
    let misspelt = sandbox.read("flow.xml").replace("<workflow>", "<worklfow>").replace("</workflow>", "</worklfow>");
    let unclosed = "<workflow><steps><step></steps></workflow>";
    for broken in [unclosed, "<worklfow><initial-actions/><steps/></worklfow>", &misspelt] {
        sandbox.write("broken.xml", broken).run(&["check", "."]).assert_err(2, &["broken.xml"]);
    }
}

#[test]
fn a_listing_and_a_workflow_without_a_doctype_are_checked() {
    let step = "<step id='1' name='A'><actions><action id='2' name='B'><results>\
        <unconditional-result old-status='Done' status='Open' step='1'/></results></action></actions></step>";
    let spaced = format!("<workflow xmlns='urn:mine'><steps>{step}</steps></workflow>");
    for text in [step, "<steps><step id='1' name='A'/></steps>", "<workflow><steps/></workflow>", &spaced] {
        assert_eq!(checked(Sandbox::new().write("a.xml", text), "."), ["./a.xml"], "{text}");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_a_broken_one_is_named() {
    let sandbox = Sandbox::new();
    ["app", "shared"].into_iter().for_each(|folder| fs::create_dir(sandbox.path(folder)).unwrap());
    sandbox.copy("traces/auto-chain.xml", "app/own.xml").copy("traces/auto-chain.xml", "shared/far.xml");
    let link = |name, target| std::os::unix::fs::symlink(target, sandbox.path(name)).unwrap();
    link("app/alias.xml", "own.xml");
    link("app/common", "../shared");
    link("app/twice", "../shared");
    link("shared/back", "../app");
    link("app/gone", "../nowhere");
    assert_eq!(checked(&sandbox, "app"), ["app/own.xml", "app/common/far.xml"]);
    sandbox.run(&["check", "app"]).assert_err(0, &["app/gone is a link that leads nowhere"]);
    link("app/lost.xml", "../nowhere.xml");
    assert_eq!(sandbox.run(&["check", "app"]).status, 2);
}
