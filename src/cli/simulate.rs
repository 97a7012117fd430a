use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::{Output, Status, print, prompt, saga_prompt};
use crate::notation::Design;
use crate::machine::Event;
use crate::machine::{Entry, Machine, Run};
use crate::project::{Document, Scenarios};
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
        (Output::Json, Design::Workflow(workflow)) => {
            print_played(&Simulator::new(workflow), &scenario, Event::of_workflow)?
        }
        (Output::Json, Design::Saga(saga)) => {
            print_played(&saga::simulation::Simulator::new(saga), &scenario, Event::of_saga)?
        }
        (_, Design::Workflow(workflow)) => print(narrate(&Simulator::new(workflow), &scenario)?)?,
        (_, Design::Saga(saga)) => print(narrate_saga(&saga::simulation::Simulator::new(saga), &scenario)?)?,
    }
    Ok(Status::Success)
}

/// Prints each event as soon as it is played, since all their histories together grow by the square of a run's length.
fn print_played<M: Machine + Clone>(
    machine: &M,
    scenario: &Scenarios,
    of_kind: fn(&Event) -> Option<M::Event>,
) -> Result<()> {
    print(opening(&Scenarios { rest: scenario.rest.clone(), runs: Vec::new() }, 0)?)?;
    for (place, scenario) in scenario.runs.iter().enumerate() {
        let (mut scenario, mut run) = (scenario.map(of_kind), Run::new(machine.clone()));
        let lines = std::mem::take(&mut scenario.events);
        print(format!("{}\n{}", if place > 0 { "," } else { "" }, opening(&scenario, 2)?))?;
        for (place, line) in lines.iter().enumerate() {
            print(format!(
                "{}\n{}",
                if place > 0 { "," } else { "" },
                indented(&line.play(&mut run, &|_| true).0, 4)?
            ))?;
        }
        print("\n      ]\n    }")?;
    }
    print("\n  ]\n}\n")
}

/// An object whose last field is an empty list, up to the bracket that opens that.
fn opening(object: &impl Serialize, depth: usize) -> Result<String> {
    let mut text = indented(object, depth)?;
    text.truncate(text.rfind(']').unwrap_or(0));
    Ok(text)
}

fn indented(value: &impl Serialize, depth: usize) -> Result<String> {
    let indent = "  ".repeat(depth);
    Ok(format!("{indent}{}", serde_json::to_string_pretty(value)?.replace('\n', &format!("\n{indent}"))))
}

fn narrate_saga(simulator: &saga::simulation::Simulator, scenario: &Scenarios) -> Result<String> {
    let mut text = String::new();
    for (place, scenario) in scenario.runs.iter().enumerate() {
        writeln!(text, "{}", scenario.title(place))?;
        let mut run = Run::new(simulator.clone());
        for delivery in scenario.plain_events().filter_map(Event::of_saga) {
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
    for (place, scenario) in scenario.runs.iter().enumerate() {
        writeln!(text, "{}", scenario.title(place))?;
        let mut run = Run::new(simulator.clone());
        for line in &scenario.map(Event::of_workflow).events {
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
