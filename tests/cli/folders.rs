//! What a folder stands for in `check`.

use std::fs;

use crate::Desk;

fn checked(desk: &Desk, folder: &str) -> Vec<String> {
    let report = desk.json(&["check", folder]);
    report["files"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn xml_of_another_kind_is_passed_over_but_a_broken_workflow_is_not() {
    let desk = Desk::new();
    desk.copy("traces/auto-chain.xml", "flow.xml")
        .put("build.xml", "<!DOCTYPE project [<!ENTITY v '1'>]><project name='&v;'/>")
        .put("deep.xml", &format!("{}{}", "<a>".repeat(200), "</a>".repeat(200)))
        .put("dos.xml", "<?xml version='1.0' encoding='IBM437'?><menu/>")
        .put("other-engine.xml", "<workflow><meta/><task name='a'/></workflow>")
        .put("recipe.xml", "<steps><step>Preheat oven</step></steps>")
        .put("prose.xml", "<workflow><steps><step>Preheat oven</step></steps></workflow>")
        .put("ci.xml", "<workflow name='x'><steps><step name='build' run='make'/></steps></workflow>")
        .put("about.xml", "<meta><author>x</author></meta>")
        .put("chip.xml", "<registers><register name='r0'/></registers>")
        .put("batch.xml", "<step xmlns='urn:batch' id='1' name='load'/>")
        .put("spaced.xml", "<workflow xmlns='urn:other'><steps/></workflow>")
        .put("backup.xml", "<backup><workflow><initial-actions/></workflow></backup>")
        .put("template.xml", "<beans><bean <%= id %>></beans>");
    assert_eq!((checked(&desk, "."), desk.run(&["check", "."]).status), (vec!["./flow.xml".to_owned()], 0));
    assert_eq!(desk.run(&["check", "build.xml"]).status, 2);
    let misspelt_root = desk.read("flow.xml").replace("<workflow>", "<worklfow>").replace("</workflow>", "</worklfow>");
    for broken in [
        "<workflow><steps><step></steps></workflow>",
        "<worklfow><initial-actions/><steps/></worklfow>",
        &misspelt_root,
    ] {
        let ran = desk.put("broken.xml", broken).run(&["check", "."]);
        assert!(ran.status == 2 && ran.err.contains("broken.xml"), "{}", ran.err);
    }
}

#[test]
fn a_listing_and_a_workflow_without_a_doctype_are_checked() {
    let step = "<step id='1' name='A'><actions><action id='2' name='B'><results>\
        <unconditional-result old-status='Done' status='Open' step='1'/></results></action></actions></step>";
    let spaced = format!("<workflow xmlns='urn:mine'><steps>{step}</steps></workflow>");
    for text in [step, "<steps><step id='1' name='A'/></steps>", "<workflow><steps/></workflow>", &spaced] {
        assert_eq!(checked(Desk::new().put("a.xml", text), "."), ["./a.xml"], "{text}");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_a_broken_one_is_named() {
    let desk = Desk::new();
    ["app", "shared"].into_iter().for_each(|folder| fs::create_dir(desk.path(folder)).unwrap());
    desk.copy("traces/auto-chain.xml", "app/own.xml").copy("traces/auto-chain.xml", "shared/far.xml");
    let link = |name, target| std::os::unix::fs::symlink(target, desk.path(name)).unwrap();
    link("app/alias.xml", "own.xml");
    link("app/common", "../shared");
    link("app/twice", "../shared");
    link("shared/back", "../app");
    link("app/gone", "../nowhere");
    assert_eq!(checked(&desk, "app"), ["app/own.xml", "app/common/far.xml"]);
    let ran = desk.run(&["check", "app"]);
    assert!(ran.status == 0 && ran.err.contains("app/gone is a link that leads nowhere"), "{}", ran.err);
    link("app/lost.xml", "../nowhere.xml");
    assert_eq!(desk.run(&["check", "app"]).status, 2);
}
