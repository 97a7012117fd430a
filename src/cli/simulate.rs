use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::{Output, Status, print, print_json, prompt};
use crate::document::{Document, Scenarios};
use crate::machine::{Entry, Run};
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
    let simulator = Simulator::new(Document::open(&arguments.file)?.workflow());
    let Some(path) = &arguments.scenario else { return prompt::run(simulator, &arguments.file) };
    let mut scenario = Scenarios::load(path)?;
    match arguments.format {
        Output::Text => print(&narrate(&simulator, &scenario)?)?,
        Output::Json => {
            scenario.runs.iter_mut().for_each(|story| *story = story.play(simulator.clone()).0);
            print_json(&scenario)?;
        }
    }
    Ok(Status::Success)
}

fn narrate(simulator: &Simulator, scenario: &Scenarios) -> Result<String> {
    let mut text = String::new();
    for (place, story) in scenario.runs.iter().enumerate() {
        writeln!(text, "{}", story.title(place))?;
        let mut run = Run::new(simulator.clone());
        for line in &story.events {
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
