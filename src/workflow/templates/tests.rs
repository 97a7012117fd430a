use crate::base::message::Language;
use crate::formats::{Source, scenario_json};
use crate::kinds;
use crate::testing::assert_generated;

#[test]
fn the_purchase_sample_is_the_english_template() {
    let template = kinds::templates().find(|template| template.file == "purchase.xml").unwrap();
    let (source, scenarios) = (template.make)(Language::English);
    assert_generated("samples/purchase.xml", &source.text());
    assert_generated("samples/purchase.scenarios.json", &scenario_json::write(&scenarios));
}

#[test]
fn every_template_passes_its_scenarios_after_saving_and_opening() {
    for template in kinds::templates() {
        for language in Language::ALL {
            let (source, scenarios) = (template.make)(language);
            if let Some(folder) = std::env::var_os("DUMP") {
                let path = std::path::Path::new(&folder).join(format!("{}-{}", language.tag(), template.file));
                std::fs::write(path.with_extension("scenarios.json"), scenario_json::write(&scenarios)).unwrap();
                std::fs::write(path, source.text()).unwrap();
                continue;
            }
            let machine = Source::from_text(&source.text()).unwrap().design().machine();
            let scenarios = kinds::WORKFLOW.scenarios.read_with(scenario_json::write(&scenarios).as_bytes(), true);
            for scenario in scenarios.unwrap().runs {
                let failure = scenario.verdict(&*machine, &mut Default::default()).map(|failure| failure.english());
                assert_eq!(failure, None, "{}: {:?}", template.file, scenario.name);
            }
        }
    }
}
