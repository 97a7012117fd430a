//! A session driven by typed lines, and runs as text for a terminal.

use super::scenario::Scenario;
use super::session::{AnySession, Interactive, Session, Transition};
use super::{Entry, Event, Run};
use crate::base::message::{Language, Message, message};

/// What the prompt needs from a machine.
pub trait Console: Interactive {
    /// The lines that open the prompt.
    fn greeting(session: &mut Session<Self>, file: Message) -> Vec<Message>;

    /// Whether this design is told without the engine's own terms.
    fn is_plain(&self) -> bool {
        false
    }

    /// Lists the commands, the common ones too.
    fn help() -> Message;

    /// Stands before the cursor.
    fn label(_inputs: &Self::Inputs) -> &str {
        ""
    }

    /// Where the case is, in one line.
    fn status(&self, case: &Self::Case) -> Message;

    /// A line for each event that can be typed now.
    fn menu(session: &Session<Self>) -> Vec<Message>;

    /// A line for each value that the case holds.
    fn data(&self, case: &Self::Case) -> Vec<Message>;

    /// Whether the line names an event, which goes before a command of the same name.
    fn names_event(session: &Session<Self>, line: &str, language: Language) -> bool;

    /// `None` if the line is not one of this machine's own commands.
    fn read_command(session: &mut Session<Self>, line: &str, language: Language) -> Option<Request<Self::Event>>;

    fn read_event(session: &mut Session<Self>, line: &str, language: Language) -> Request<Self::Event>;

    fn heading(_entry: &Entry<Self>, transition: &Transition) -> Message {
        transition.title.clone()
    }

    /// The conditions that are known to block the event, if that is why it has stopped.
    fn blocked_by(_session: &Session<Self>, _event: &Self::Event, _stop: &Self::Stop) -> Option<Message> {
        None
    }

    /// Why an event of a scenario made no transition, or stopped after some.
    fn transcript_failure(&self, event: &Self::Event, stop: Option<&Self::Stop>) -> Option<Message>;

    /// The name of one event of `run`, and what was given with it.
    fn event_in_words(&self, event: &Self::Event, run: &[&Self::Event]) -> (Message, Vec<Message>);
}

/// What a typed line asks for.
pub enum Request<E> {
    Send(E),
    /// Print these lines, and no menu.
    Show(Vec<Message>),
    /// It has changed the session.
    Done,
    Invalid(Message),
}

/// A prompt of any machine.
pub trait AnyPrompt {
    /// With the first menu.
    fn greeting(&mut self, file: Message) -> Message;

    fn label(&self) -> &str;

    /// Carries out a line. `ask` puts a question to the user, and gives `None` if there is no answer.
    fn execute(&mut self, line: &str, language: Language, ask: &mut dyn FnMut(&str) -> Option<bool>) -> Reply;
}

pub enum Reply {
    Text(Message),
    /// Add this to the scenarios beside the file.
    Save(Scenario<Event>),
    Quit,
}

impl<M: Console> AnyPrompt for Session<M> {
    fn greeting(&mut self, file: Message) -> Message {
        lines(M::greeting(self, file)) + menu(self)
    }

    fn label(&self) -> &str {
        M::label(&self.inputs)
    }

    fn execute(&mut self, line: &str, language: Language, ask: &mut dyn FnMut(&str) -> Option<bool>) -> Reply {
        let request = match split_command(line) {
            _ if M::names_event(self, line, language) => M::read_event(self, line, language),
            ("quit" | "exit" | "q", _) => return Reply::Quit,
            ("save", name) => return Reply::Save(self.scenario((!name.is_empty()).then(|| name.to_owned()), language)),
            ("help" | "?", _) => Request::Show(vec![M::help()]),
            ("data", _) => Request::Show(self.machine().data(self.case())),
            ("back", "") => {
                self.back();
                Request::Done
            }
            ("restart", "") => {
                self.go_to(0);
                Request::Done
            }
            ("", _) => Request::Done,
            _ => M::read_command(self, line, language).unwrap_or_else(|| M::read_event(self, line, language)),
        };
        Reply::Text(match request {
            Request::Send(event) => send(self, &event, ask) + menu(self),
            Request::Show(shown) => lines(shown),
            Request::Done => menu(self),
            Request::Invalid(error) => error + "\n" + menu(self),
        })
    }
}

/// The first word of a line, and the rest.
pub fn split_command(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

fn send<M: Console>(session: &mut Session<M>, event: &M::Event, ask: &mut dyn FnMut(&str) -> Option<bool>) -> Message {
    let (before, mut has_asked) = (session.run().position(), false);
    let failure = loop {
        let Err(stop) = session.try_send(event) else { break None };
        let Some(question) = M::question(&stop) else {
            let conditions = M::blocked_by(session, event, &stop).filter(|_| !has_asked);
            break Some(conditions.unwrap_or_else(|| message!("prompt-not-done", stop = stop)));
        };
        let Some(answer) = ask(question) else { return Message::default() };
        session.controls.answers.insert(question.to_owned(), answer);
        has_asked = true;
    };
    session.forget_used_answers();
    transitions(session.run(), before) + lines(failure)
}

fn menu<M: Console>(session: &Session<M>) -> Message {
    Message::from("\n") + session.machine().status(session.case()) + "\n" + lines(M::menu(session))
}

/// Plays the events, and tells every transition and where the case ends.
pub(super) fn transcript<'a, M: Console>(machine: &M, events: impl Iterator<Item = &'a M::Event>) -> Message {
    let (mut run, mut text) = (Run::new(machine.clone()), Message::default());
    for event in events {
        let before = run.position();
        let stop = run.send(event).err();
        text = text + transitions(&run, before);
        if (stop.is_some() || run.position() == before)
            && let Some(failure) = machine.transcript_failure(event, stop.as_ref())
        {
            text = text + "  " + failure + "\n";
        }
    }
    text + machine.status(run.case()) + "\n"
}

/// Those from the position `since` up to the present.
fn transitions<M: Console>(run: &Run<M>, since: usize) -> Message {
    let (machine, mut all) = (run.machine(), Vec::new());
    let is_plain = machine.is_plain();
    for entry in &run.past()[since..] {
        let transition = if is_plain { machine.describe_plainly(entry) } else { machine.describe(entry) };
        all.push(Message::from("  ") + M::heading(entry, &transition));
        all.extend(transition.details.into_iter().map(|line| Message::from("      ") + line));
    }
    lines(all)
}

fn lines(lines: impl IntoIterator<Item = Message>) -> Message {
    Message::Joined(lines.into_iter().map(|line| line + "\n").collect())
}
