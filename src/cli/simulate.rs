use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::{Output, Status, print, print_json, prompt, saga_prompt};
use crate::design::{Design, Event};
use crate::document::{Document, Scenarios};
use crate::machine::{Entry, Run};
use crate::saga;
use crate::workflow::engine::{Case, Phase, Program};
use crate::workflow::simulation::{Simulator, Telling, standing};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Play this scenario instead of asking at a prompt
    #[arg(long)]
    scenario: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t, requires = "scenario")]
    format: Output,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let document = Document::open(&arguments.file)?;
    let design = document.design();
    let Some(path) = &arguments.scenario else {
        return match &design {
            Design::Workflow(workflow) => prompt::run(workflow, &arguments.file),
            Design::Saga(saga) => saga_prompt::run(saga::simulation::Simulator::new(saga), &arguments.file),
        };
    };
    let scenario = Scenarios::load(path, document.source().kind())?;
    match (arguments.format, &design) {
        (Output::Json, _) => {
            print_json(&Scenarios { runs: design.play(&scenario.runs, &mut Default::default()), ..scenario })?
        }
        (_, Design::Workflow(workflow)) => print(narrate(&Simulator::new(workflow), &scenario)?)?,
        (_, Design::Saga(saga)) => print(narrate_saga(&saga::simulation::Simulator::new(saga), &scenario)?)?,
    }
    Ok(Status::Success)
}

fn narrate_saga(simulator: &saga::simulation::Simulator, scenario: &Scenarios) -> Result<String> {
    let mut text = String::new();
    for (place, story) in scenario.runs.iter().enumerate() {
        writeln!(text, "{}", story.title(place))?;
        let mut run = Run::new(simulator.clone());
        for delivery in story.plain_events().filter_map(Event::of_saga) {
            match run.send(&delivery) {
                Ok(()) => text += &saga_prompt::told(simulator, &delivery, run.case()),
                Err(stop) => writeln!(text, "  {} is not delivered: {stop}", delivery.event)?,
            }
        }
        writeln!(text, "{}\n", saga_prompt::whereabouts(&run))?;
    }
    Ok(text)
}

fn narrate(simulator: &Simulator, scenario: &Scenarios) -> Result<String> {
    let mut text = String::new();
    for (place, story) in scenario.runs.iter().enumerate() {
        writeln!(text, "{}", story.title(place))?;
        let mut run = Run::new(simulator.clone());
        for line in &story.map(Event::of_workflow).events {
            let before = run.past().len();
            let sent = run.send(&line.event);
            text += &transitions(&simulator.program, &run.past()[before..]);
            if let Err(stop) = sent {
                writeln!(
                    text,
                    "  Action {} {}: {stop}",
                    line.event.action,
                    if stop.is_refusal() { "is refused" } else { "fails" }
                )?;
            } else if run.past().len() == before {
                writeln!(text, "  Action {} does nothing: the case is complete", line.event.action)?;
            }
        }
        writeln!(text, "{}\n", whereabouts(&simulator.program, &run.case().case))?;
    }
    Ok(text)
}

pub fn transitions(program: &Program, entries: &[Entry<Simulator>]) -> String {
    let told = entries.iter().map(|entry| {
        let Telling { action, lines } = Telling::of(program, &entry.notes);
        let by = if entry.begins_event {
            entry.event.caller.as_ref().map(|caller| format!(", by {caller}"))
        } else {
            Some(", automatically".into())
        };
        let heading = action + &by.unwrap_or_default();
        format!("  {heading}\n{}", lines.iter().map(|line| format!("      {line}\n")).collect::<String>())
    });
    told.collect()
}

pub fn whereabouts(program: &Program, case: &Case) -> String {
    let records: Vec<String> = case
        .current
        .iter()
        .map(|record| format!("{} ({})", program.steps[record.step].name, standing(program, record)))
        .collect();
    match case.phase {
        Phase::Created => "The case has not started.".into(),
        Phase::Activated => format!("Now in: {}", records.join(", ")),
        Phase::Completed => "The case is complete.".into(),
    }
}
