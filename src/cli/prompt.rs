//! Stepping through a case at a terminal.

use std::fmt::Write;
use std::io::{BufRead, stdin};
use std::path::Path;

use anyhow::Result;

use super::simulate::{transitions, whereabouts};
use super::{Status, print};
use crate::notation::{self, Design};
use crate::machine::Run;
use crate::machine::scenario::Scenario;
use crate::project::Scenarios;
use crate::workflow::Workflow;
use crate::workflow::comparison::typed_value;
use crate::workflow::engine::Stop;
use crate::workflow::simulation::{Answer, Event, Simulator, reason, to_json};

const HELP: &str = "\
  11, or an action's name   take that action
  as alice [group ...]      act as this caller, in these groups
  set amount 8000           give an input; `set amount` takes it away
  why                       say why each action is or is not available
  data                      show the case data
  forget                    ask again about conditions that were answered
  back, restart             undo the last action, or all of them
  save NAME                 add this run to the scenarios beside the file
  quit
";

struct Prompt {
    run: Run<Simulator>,
    /// The caller, inputs and answers for the next action.
    next: Event,
}

pub fn run(workflow: &std::sync::Arc<Workflow>, file: &Path) -> Result<Status> {
    let simulator = Simulator::new(workflow);
    let inputs = simulator.input_names();
    print(format!("Simulating {}. Type an action's id or name, or `help`.\n", file.display()))?;
    if !inputs.is_empty() {
        print(format!("It reads the inputs {}; give one with `set NAME VALUE`.\n", inputs.join(", ")))?;
    }
    let mut prompt =
        Prompt { run: Run::new(simulator), next: Event { caller: Some("alice".into()), ..Event::default() } };
    let mut reply = prompt.menu()?;
    while let Some(line) = ask(&format!("{reply}\n{}> ", prompt.next.caller.as_deref().unwrap_or_default()))? {
        let (word, rest) =
            line.split_once(char::is_whitespace).map_or((line.as_str(), ""), |(word, rest)| (word, rest.trim()));
        reply = match word {
            _ if prompt.names_action(&line) => prompt.act(&line)? + &prompt.menu()?,
            "quit" | "exit" | "q" => break,
            "help" | "?" => HELP.into(),
            "why" => prompt.reasons()?,
            "data" => prompt.data(),
            "save" => save(
                &Design::Workflow(workflow.clone()),
                file,
                rest,
                prompt.run.events().cloned().map(design::Event::Workflow),
            ),
            _ => prompt.obey(word, rest, &line)? + &prompt.menu()?,
        };
    }
    Ok(Status::Success)
}

/// Nothing at the end of the input.
pub fn ask(question: &str) -> Result<Option<String>> {
    print(question)?;
    let mut line = Vec::new();
    Ok((stdin().lock().read_until(b'\n', &mut line)? > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned()))
}

impl Prompt {
    fn names_action(&self, typed: &str) -> bool {
        let machine = self.run.machine();
        machine
            .offers(self.run.case(), &self.next)
            .iter()
            .any(|offer| machine.program.actions[offer.action].name.eq_ignore_ascii_case(typed))
    }

    fn obey(&mut self, word: &str, rest: &str, line: &str) -> Result<String> {
        match word {
            "" => {}
            "as" => {
                let mut names = rest.split_whitespace().map(str::to_owned);
                (self.next.caller, self.next.groups) = (names.next(), names.collect());
            }
            "set" => match rest.split_once([' ', '=']) {
                Some((name, value)) => {
                    _ = self
                        .next
                        .inputs
                        .insert(name.to_owned(), to_json(&typed_value(value.trim_start_matches([' ', '=']))))
                }
                None => _ = self.next.inputs.remove(rest),
            },
            "forget" => self.next.answers.clear(),
            "back" if rest.is_empty() => {
                self.run.go_to(self.run.past().iter().rposition(|entry| entry.begins_event).unwrap_or(0))
            }
            "restart" if rest.is_empty() => self.run.go_to(0),
            _ => return self.act(line),
        }
        Ok(String::new())
    }

    fn act(&mut self, typed: &str) -> Result<String> {
        let program = self.run.machine().program.clone();
        let offers = self.run.machine().offers(self.run.case(), &self.next);
        let mut named: Vec<_> = offers
            .iter()
            .filter(|offer| {
                program.actions[offer.action].name.eq_ignore_ascii_case(typed)
                    || typed.parse() == Ok(program.actions[offer.action].id)
            })
            .collect();
        named.dedup_by_key(|offer| offer.action);
        let offer = match named[..] {
            [] => return Ok(format!("There is no action “{typed}” here. `help` lists the commands.\n")),
            [offer] => offer,
            _ => return Ok(format!("Several actions are called “{typed}”. Type the id.\n")),
        };
        self.next.action = program.actions[offer.action].id;
        let before = self.run.past().len();
        loop {
            let failure = match self.run.send_asking(&self.next) {
                Ok(()) => String::new(),
                Err(Stop::Unanswered { question, .. }) => {
                    let Some(answer) = ask_whether(&question)? else { return Ok(String::new()) };
                    self.next.answers.insert(question, Answer::Always(answer));
                    continue;
                }
                Err(Stop::Unavailable) if offer.available == Ok(false) => format!("{}\n", reason(&program, offer)),
                Err(stop) => format!("Not done: {stop}.\n"),
            };
            self.next.answers.retain(|question, _| !program.is_asked_by_join(question));
            return Ok(transitions(&program, &self.run.past()[before..]) + &failure);
        }
    }

    fn menu(&self) -> Result<String> {
        let program = &self.run.machine().program;
        let mut text = format!("\n{}\n", whereabouts(program, &self.run.case().case));
        for offer in self.run.machine().offers(self.run.case(), &self.next) {
            let remark = match offer.available {
                Ok(true) => "",
                Err(Stop::Unanswered { .. }) => "  (will ask)",
                _ => "  (not available)",
            };
            let action = &program.actions[offer.action];
            let step = offer
                .step
                .filter(|_| self.run.case().case.current.len() > 1)
                .map(|step| format!(", in {}", program.steps[step].name));
            writeln!(text, "{:>6}  {}{}{remark}", action.id, action.name, step.unwrap_or_default())?;
        }
        Ok(text)
    }

    fn reasons(&self) -> Result<String> {
        let (program, mut text) = (&self.run.machine().program, String::new());
        for offer in self.run.machine().offers(self.run.case(), &self.next) {
            writeln!(
                text,
                "{:>6}  {}: {}",
                program.actions[offer.action].id,
                program.actions[offer.action].name,
                reason(program, &offer)
            )?;
        }
        Ok(text)
    }

    fn data(&self) -> String {
        let (symbols, data) = (&self.run.machine().program.symbols, &self.run.case().case.data);
        if data.is_empty() {
            "The case has no data.\n".into()
        } else {
            data.iter().map(|(name, value)| format!("  {} = {}\n", symbols.text(*name), value.shown())).collect()
        }
    }
}

/// Adds a run to the scenarios beside `file`, and says how that went.
pub fn save(design: &Design, file: &Path, name: &str, events: impl Iterator<Item = design::Event>) -> String {
    let (path, scenario) =
        (Scenarios::path_beside(file), Scenario::of((!name.is_empty()).then(|| name.to_owned()), events));
    let saved = Scenarios::beside(file).and_then(|mut scenarios| {
        scenarios.runs.extend(design.play(&[scenario], &mut Default::default()));
        scenarios.save(&path)
    });
    saved.map_or_else(|error| format!("Not saved: {error}\n"), |()| format!("Saved in {}.\n", path.display()))
}

/// Nothing at the end of the input.
pub fn ask_whether(condition: &str) -> Result<Option<bool>> {
    while let Some(answer) = ask(&format!("Only the application can evaluate {condition}\nIs it true? [y/n] "))? {
        match answer.to_lowercase().as_str() {
            "y" | "yes" | "true" => return Ok(Some(true)),
            "n" | "no" | "false" => return Ok(Some(false)),
            _ => {}
        }
    }
    Ok(None)
}
