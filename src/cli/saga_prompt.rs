//! Stepping through a saga at a terminal.

use std::path::Path;

use anyhow::Result;

use super::prompt::{ask, ask_whether, save};
use super::{Status, print};
use crate::notation::Design;
use crate::machine::Event;
use crate::machine::Run;
use crate::saga::engine::{Reaction, Stop};
use crate::saga::simulation::{Case, Delivery, NetworkFault, Simulator, tell, typed_value};

const HELP: &str = "\
  OrderPaid Amount=5        deliver an event, with these fields
  duplicate EVENT           copy a message that is in flight
  drop EVENT                lose it
  overtake EVENT            deliver a reply before the save, if the outbox is off
  data                      show the instance's data
  back, restart             undo the last delivery, or all of them
  save NAME                 add this run to the scenarios beside the file
  quit
";

pub fn run(simulator: Simulator, file: &Path) -> Result<Status> {
    print(format!("Simulating {}. Type an event's name, or `help`.\n", file.display()))?;
    let mut run = Run::new(simulator);
    let mut reply = menu(&run);
    while let Some(line) = ask(&format!("{reply}\n> "))? {
        let (word, rest) =
            line.split_once(char::is_whitespace).map_or((line.as_str(), ""), |(word, rest)| (word, rest.trim()));
        let network = [
            ("duplicate", NetworkFault::Duplicate),
            ("drop", NetworkFault::Drop),
            ("overtake", NetworkFault::Overtake),
        ]
        .into_iter()
        .find(|(name, _)| *name == word);
        let program = run.machine().program.clone();
        reply = match word {
            _ if program.event(word).is_some() => deliver(&mut run, &line, None)? + &menu(&run),
            "quit" | "exit" | "q" => break,
            "help" | "?" => HELP.into(),
            "" => menu(&run),
            "data" => run
                .case()
                .instance
                .iter()
                .flat_map(|it| it.data.iter().zip(&program.data))
                .filter_map(|(value, field)| Some(format!("  {} = {}\n", field.name, value.as_ref()?)))
                .collect(),
            "save" => save(&Design::Saga(program.saga.clone()), file, rest, run.events().cloned().map(Event::Saga)),
            "back" | "restart" => {
                run.go_to(if word == "back" { run.past().len().saturating_sub(1) } else { 0 });
                menu(&run)
            }
            _ => {
                deliver(
                    &mut run,
                    if network.is_some() { rest } else { &line },
                    network.map(|(_, network_fault)| network_fault),
                )? + &menu(&run)
            }
        };
    }
    Ok(Status::Success)
}

fn deliver(run: &mut Run<Simulator>, typed: &str, network: Option<NetworkFault>) -> Result<String> {
    let program = run.machine().program.clone();
    let begins_with = |name: &str| {
        typed.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name))
            && typed[name.len()..].chars().next().is_none_or(char::is_whitespace)
    };
    let Some(event) = program.events.iter().filter(|it| begins_with(&it.name)).max_by_key(|it| it.name.len()) else {
        return Ok(format!("There is no event “{typed}”. `help` lists the commands.\n"));
    };
    let mut delivery = Delivery { network, ..Delivery::of(&event.name) };
    for pair in typed[event.name.len()..].split_whitespace() {
        let given = pair.split_once('=').and_then(|(name, value)| {
            Some((event.fields.iter().find(|it| it.name.eq_ignore_ascii_case(name))?, value))
        });
        match given.map(|(field, value)| (field, typed_value(&program.saga, field, value))) {
            Some((field, Ok(value))) => _ = delivery.message.insert(field.name.clone(), value),
            Some((field, Err(wanted))) => return Ok(format!("{} must be {wanted}.\n", field.name)),
            None => return Ok(format!("“{pair}” is not FIELD=VALUE for a field of {}.\n", event.name)),
        }
    }
    loop {
        match run.send(&delivery) {
            Ok(()) => return Ok(told(run.machine(), &delivery, run.case())),
            Err(Stop::Unanswered(question)) => match ask_whether(&question)? {
                Some(answer) => _ = delivery.answers.insert(question, answer),
                None => return Ok(String::new()),
            },
            Err(stop) => return Ok(format!("Not done: {stop}.\n")),
        }
    }
}

pub fn told(simulator: &Simulator, delivery: &Delivery, after: &Case) -> String {
    format!(
        "  {}\n{}",
        delivery.event,
        tell(&simulator.program, delivery, after).iter().map(|line| format!("      {line}\n")).collect::<String>()
    )
}

pub fn whereabouts(run: &Run<Simulator>) -> String {
    run.case()
        .instance
        .as_ref()
        .map_or("There is no instance.".into(), |it| format!("Now in: {}", run.machine().program.states[it.state].name))
}

fn menu(run: &Run<Simulator>) -> String {
    let (program, case) = (&*run.machine().program, run.case());
    let state = case.instance.as_ref().map_or(0, |it| it.state);
    let line = |index: usize| {
        let event = &program.events[index];
        let flight = case.flight.iter().find(|flight| flight.events.contains(&index));
        let remark = match (flight, program.reaction(state, index)) {
            (Some(flight), _) => format!("  (in flight, from {})", flight.cause),
            (None, Reaction::Handles(..)) if program.is_from_outside(index) => String::new(),
            _ => return None,
        };
        let fields: String =
            event.fields.iter().filter(|it| it.kind != "Guid").map(|it| format!(" {}=…", it.name)).collect();
        Some(format!("  {}{fields}{remark}\n", program.events[program.as_handled(index)].name))
    };
    format!("\n{}\n{}", whereabouts(run), (0..program.events.len()).filter_map(line).collect::<String>())
}
