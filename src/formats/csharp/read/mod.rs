//! A state machine's C# as a saga. The constructor is followed as if it ran, into helper and extension methods.
//!
//! Code that cannot be interpreted is carried along as text, together with the members and types that it names.

mod carry;
mod chain;
mod config;
mod dropped;
mod effects;
mod render;
mod scope;
mod setup;
mod types;

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;
use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};

use self::render::Style;
use self::scope::{Bound, CONFIGURATOR, CONTEXT, Call, SAGA, Scope, Term, in_place_of_root, parameters};
use crate::base::diagnostic::{FixKind, SourceDiagnostic, Topic};
use crate::base::key::Key;
use crate::base::message::{Message, message, one_line};
use crate::formats::csharp::project::{self, Project, bases, declarators, full_name, initial_value, is_type, members};
use crate::formats::{ReadError, ReadErrorKind, TextFile};
use crate::saga::{Saga, VERSION};
use crate::script::csharp::syntax::{Syntax, is_parenthesized};

const BASE: &str = "MassTransitStateMachine";
/// Helper methods that call each other several times can multiply without end.
const MAX_STEPS: usize = 300_000;
/// A step costs more in a large file.
const READ_TIMEOUT: Duration = Duration::from_secs(20);
const MAX_DEPTH: usize = 250;
/// The reader recurses that deep, which is more than the stack of the caller's thread may hold.
const STACK_BYTES: usize = 128 << 20;

pub struct Imported {
    pub saga: Saga,
    /// The file and the bytes that each part came from.
    pub spans: FxHashMap<Key, (usize, Range<usize>)>,
    pub diagnostics: Vec<SourceDiagnostic>,
    /// The parts of the code that the saga lacks.
    pub dropped: Vec<Message>,
}

struct Reader<'a> {
    project: Project<'a>,
    /// The parts of the machine's class and of its base classes, each with its type arguments.
    machine: Vec<Term<'a>>,
    /// The machine's states, events, timers and requests.
    properties: Vec<setup::Property<'a>>,
    /// The instance's type as the machine names it, and the parts of its class and of its base classes.
    instance_type: Term<'a>,
    instance: Vec<Syntax<'a>>,
    /// Types that the model holds, under these names.
    modelled: Vec<(Syntax<'a>, String)>,
    /// Members whose work the model now does, and members and types that carried code names.
    absorbed: FxHashSet<Syntax<'a>>,
    needed: Vec<Syntax<'a>>,
    /// The message type of the handler being read.
    received: Option<Term<'a>>,
    obsolete: Option<Syntax<'a>>,
    lists: RefCell<Vec<Vec<Term<'a>>>>,
    depth: Cell<usize>,
    steps: Cell<usize>,
    started: Instant,
    out: Imported,
}

/// The first file holds the machine, and the others are its project. An error comes with its file's place in the list.
pub fn read(files: &[TextFile]) -> Result<Imported, (usize, ReadError)> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let reading = thread.spawn_scoped(scope, || read_on_this_thread(files));
        let reading = reading.map_err(|error| (0, ReadError::at("", 0, error)))?;
        reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn read_on_this_thread(files: &[TextFile]) -> Result<Imported, (usize, ReadError)> {
    let parsed: Vec<_> = files.iter().map(|_| OnceCell::new()).collect();
    let project = Project::new(files, &parsed);
    let refusal = |file: usize, offset, cause: Message| {
        let text = &files[file].text;
        let is_garbled = text.get(offset..).is_some_and(|rest| rest.starts_with(char::REPLACEMENT_CHARACTER));
        (file, ReadError::at(text, offset, if is_garbled { message!("file-not-utf8") } else { cause }))
    };
    let root = project.root(0).map_err(|error| refusal(0, error.offset, error.cause))?;
    let classes = root.descendants().filter(|it| it.kind() == "class_declaration");
    let mut machines: Vec<_> = classes.filter_map(|class| Some((class, lineage(&project, class)?))).collect();
    machines.sort_by_key(|(class, _)| class.has("abstract"));
    machines.dedup_by_key(|(class, _)| project::full_name(*class));
    let Some((class, (machine, instance))) = machines.first().cloned() else {
        return Err(match root.first_error().filter(|_| root.text().contains(BASE)) {
            Some(error) => refusal(0, error.offset, error.cause),
            None => (0, refusal(0, 0, message!("csharp-foreign", base = BASE)).1.of_kind(ReadErrorKind::Foreign)),
        });
    };
    if let Some((file, error)) = machine.iter().find_map(|it| Some((it.syntax.file, it.syntax.first_error()?))) {
        return Err(refusal(file, error.offset, error.cause));
    }
    let (name, namespace) = (class.name().to_owned(), project::namespace_of(class));
    let saga = Saga { version: VERSION, name, namespace, ..Saga::default() };
    let mut reader = Reader {
        project,
        machine,
        properties: Vec::new(),
        instance_type: instance.followed(),
        instance: Vec::new(),
        modelled: Vec::new(),
        absorbed: machines.iter().map(|(class, _)| *class).collect(),
        needed: Vec::new(),
        received: None,
        obsolete: None,
        lists: RefCell::default(),
        depth: Cell::new(0),
        steps: Cell::new(0),
        started: Instant::now(),
        out: Imported { saga, spans: FxHashMap::default(), diagnostics: Vec::new(), dropped: Vec::new() },
    };
    reader.mark(Key::DOCUMENT, class.field("name").unwrap_or(class));
    for (other, _) in machines[1..].iter().filter(|(other, _)| !other.has("abstract")) {
        reader.report_dropped(Key::DOCUMENT, *other, message!("code-other-machine", name = other.name()));
    }
    reader.run_constructor();
    if reader.excess().is_none() {
        reader.guess_purposes();
        reader.carry_the_rest(root);
    }
    if let Some(cause) = reader.excess() {
        return Err(refusal(0, class.range().start, cause));
    }
    let dropped_text = reader.dropped_text();
    reader.out.dropped.extend(dropped_text);
    Ok(reader.out)
}

/// The class's parts and those of its bases, and the instance type, if it is a state machine.
fn lineage<'a>(project: &Project<'a>, class: Syntax<'a>) -> Option<(Vec<Term<'a>>, Term<'a>)> {
    const MAX_BASES: usize = 8;
    let (mut all, mut parts, mut scope) = (Vec::new(), project.parts_near(class, class.file), Scope::default());
    for _ in 0..MAX_BASES {
        all.extend(parts.iter().map(|part| scope.term(*part)));
        let bases: Vec<_> = parts.iter().filter_map(|part| project::bases(*part).first().copied()).collect();
        if let Some(base) = bases.iter().find(|base| base.name() == BASE) {
            return Some((all, scope.term(*base.type_arguments().first()?)));
        }
        let is_class = |parts: &[Syntax<'_>]| parts.first().is_some_and(|it| it.kind() == "class_declaration");
        let (base, declared) = bases.iter().map(|it| (*it, project.resolve(*it))).find(|(_, parts)| is_class(parts))?;
        let arguments = project::class_type_parameters(declared[0]).into_iter().zip(base.type_arguments());
        scope = arguments
            .fold(Scope::default(), |inner, (name, given)| inner.with(name.name(), Bound::Code(scope.term(given))));
        parts = declared;
    }
    None
}

impl<'a> Reader<'a> {
    fn mark(&mut self, key: Key, at: Syntax<'a>) -> Key {
        self.out.spans.insert(key, (at.file, at.range()));
        key
    }

    /// The parts of the machine's class and of its base classes.
    fn classes(&self) -> Vec<Syntax<'a>> {
        self.machine.iter().map(|part| part.syntax).collect()
    }

    fn key_at(&mut self, at: Syntax<'a>) -> Key {
        self.mark(Key::fresh(), at)
    }

    /// Whether the message is new. Each is reported once.
    fn report(&mut self, key: Key, at: Syntax<'a>, topic: Topic, message: Message) -> bool {
        let diagnostic = SourceDiagnostic::new(key, self.key_at(at), topic, FixKind::None, message);
        let is_new = self.out.diagnostics.iter().all(|known| known.message != diagnostic.message);
        if is_new {
            self.out.diagnostics.push(diagnostic);
        }
        is_new
    }

    /// Reports code that the saga does not keep.
    fn report_dropped(&mut self, key: Key, at: Syntax<'a>, message: Message) {
        if self.report(key, at, Topic::UnreadCode, message.clone()) {
            self.out.dropped.push(message.with_cut_arguments());
        }
    }

    /// `None` once the reading has gone too deep or on for too long, as in a method that calls itself.
    fn deeper<R>(&mut self, work: impl FnOnce(&mut Self) -> Option<R>) -> Option<R> {
        (self.depth.get() < MAX_DEPTH && self.step()).then_some(())?;
        self.depth.update(|depth| depth + 1);
        let result = work(self);
        self.depth.update(|depth| depth - 1);
        result
    }

    /// Whether the work was done, for work that has no result.
    fn descend(&mut self, work: impl FnOnce(&mut Self)) -> bool {
        self.deeper(|reader| {
            work(reader);
            Some(())
        })
        .is_some()
    }

    /// The limit that the reading or the saga has exceeded.
    fn excess(&self) -> Option<Message> {
        if self.steps.get() > MAX_STEPS {
            return Some(message!("csharp-endless"));
        }
        self.out.saga.excess().map(|(_, cause)| cause)
    }

    fn step(&self) -> bool {
        self.steps.update(|steps| if self.started.elapsed() > READ_TIMEOUT { MAX_STEPS + 1 } else { steps + 1 });
        self.steps.get() <= MAX_STEPS
    }
}
