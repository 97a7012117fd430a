use crate::base::message::Language;
use crate::formats::{Source, scenario_json};
use crate::kinds;
use crate::machine::search::Options;
use crate::notation::check::check_runs;
use crate::testing::assert_generated;

#[test]
fn the_purchase_sample_is_the_english_template() {
    let template = kinds::templates().find(|template| template.file == "purchase.xml").unwrap();
    let (source, scenarios) = (template.make)(Language::English);
    assert_generated("samples/purchase.xml", &source.text());
    assert_generated("samples/purchase.scenarios.json", &scenario_json::write(&scenarios));
}

#[test]
fn every_template_is_proved_and_passes_its_scenarios_after_saving_and_opening() {
    for template in kinds::templates() {
        for language in Language::ALL {
            let (source, scenarios) = (template.make)(language);
            let source = Source::from_text(&source.text()).unwrap();
            let report = check_runs(&source.design(), &source.diagnostics(), Options::DEFAULT);
            let findings: Vec<String> = report.findings.iter().map(|finding| finding.message.english()).collect();
            assert!(findings.is_empty() && report.is_proved(), "{}: {findings:?}", template.file);
            let machine = source.design().machine();
            let scenarios = kinds::WORKFLOW.scenarios.read_with(scenario_json::write(&scenarios).as_bytes(), true);
            for scenario in scenarios.unwrap().runs {
                let failure = scenario.verdict(&*machine, &mut Default::default()).map(|failure| failure.english());
                assert_eq!(failure, None, "{}: {:?}", template.file, scenario.name);
            }
        }
    }
}
