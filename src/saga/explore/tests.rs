use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::*;
use crate::machine::Run;
use crate::saga::Saga;
use crate::testing::random::Dice;
use crate::testing::saga_shapes::{self, Spec, assign, branch, go, publish};
use crate::testing::{all_saga_files, random_saga, saga_in, seeded};

fn explored(saga: &Arc<Saga>, options: Options<'_>) -> Exploration {
    explore(&Simulator::new(saga), options, &|_| {})
}

fn proved(saga: &Arc<Saga>) -> Exploration {
    let exploration = explored(saga, Options::DEFAULT);
    assert_eq!(exploration.stats.limit, None, "{:?}", exploration.stats.growth);
    assert_runs_show_their_faults(saga, &exploration);
    exploration
}

fn assert_runs_show_their_faults(saga: &Arc<Saga>, exploration: &Exploration) {
    for Counterexample { fault, run, .. } in &exploration.counterexamples {
        let mut played = Run::new(Simulator::new(saga));
        let ended = run.iter().try_for_each(|delivery| played.send(delivery));
        let receipt = played.case().receipt.as_deref();
        let is_traced = |event| receipt.is_some_and(|it| it.trace.contains(&event));
        let is_shown = match *fault {
            Fault::Endless { .. } => ended == Err(Stop::Endless),
            _ if ended.is_err() => false,
            Fault::Unhandled { state, .. } | Fault::Late { state, .. } => {
                receipt.and_then(Receipt::unhandled).is_some_and(|(at, _)| at == state)
            }
            Fault::Duplicate { .. } => receipt.and_then(Receipt::unhandled).is_some(),
            Fault::FilterGap { state, event } => is_traced(TraceEvent::FilteredOut { state, event }),
            Fault::Restarts { .. } => is_traced(TraceEvent::Created),
            Fault::LeavesEnd { to: state, .. } | Fault::Waits { state, .. } => {
                played.case().instance.as_ref().is_some_and(|it| it.state == state)
            }
            _ => true,
        };
        assert!(is_shown, "{fault:?} {ended:?} {run:?}");
    }
}

#[test]
fn everyday_shapes_need_few_states() {
    type Shape = fn(usize) -> Arc<Saga>;
    let shapes: [(Shape, usize); 5] = [
        (saga_shapes::requests, 250),
        (saga_shapes::flags, 1_200),
        (saga_shapes::steps, 2_000),
        (saga_shapes::bookings, 4_000),
        (saga_shapes::boxes, 100),
    ];
    for (shape, max_states) in shapes {
        let stats = proved(&shape(30)).stats;
        assert!(stats.states <= max_states && stats.assumptions.is_empty(), "{}", stats.states);
        let [reduced, full] = [true, false].map(|reduces| explored(&shape(5), Options { reduces, ..Options::DEFAULT }));
        assert!(reduced.stats.states < full.stats.states);
        assert_eq!(Vec::from_iter(faults(&reduced).keys()), Vec::from_iter(faults(&full).keys()));
    }
}

#[test]
fn results_that_are_read_together_are_not_multiplied() {
    let all = |term: &str, sign: &str| Vec::from_iter((0..12).map(|n| term.replace('#', &n.to_string()))).join(sign);
    let flags = ["true", "false", "false"];
    for (kind, values, verdict, max_states) in [
        ("bool", flags, format!("!({})", all("!saga.Ok#", " || ")), 500),
        ("bool", ["message.Ok", "false", "false"], all("saga.Ok#", " && "), 500),
        ("bool?", ["true", "false", "null"], all("saga.Ok# == true", " && "), 500),
        ("Tier", ["Tier.High", "Tier.Middle", "Tier.Low"], all("saga.Ok# == Tier.High", " && "), 500),
    ] {
        let spec = saga_shapes::recorded_requests(12, kind, values, &verdict);
        let exploration = explored(&spec.saga(), Options { max_states, ..Options::DEFAULT });
        assert_eq!((exploration.stats.limit, exploration.stats.assumptions), (None, vec![]), "{verdict}");
    }
}

#[test]
fn flags_are_not_multiplied_when_a_second_attempt_sets_them_all_again() {
    let mut spec = Spec::default();
    spec.event("Start", &[]).event("Yes", &[]).event("No", &[]).when("Initial", "Start", &[go("S0")]);
    for n in 0..30 {
        let [state, next, flag] = [format!("S{n}"), format!("S{}", n + 1), format!("Ok{n}")];
        spec.states(&[&state]).data(&flag, "bool").when(&state, "Yes", &[assign(&flag, "true"), go(&next)]);
        spec.when(&state, "No", &[assign(&flag, "false"), go(&next)]);
    }
    let all_ok = Vec::from_iter((0..30).map(|n| format!("saga.Ok{n}"))).join(" && ");
    spec.states(&["S30"]).when("S30", "Yes", &[branch(&all_ok, &[json!("finalize")], &[go("S0")])]);
    assert_eq!(explored(&spec.saga(), Options { max_states: 100, ..Options::DEFAULT }).stats.limit, None);
}

#[test]
fn a_fault_behind_one_combination_of_flags_is_found() {
    let wanted = Vec::from_iter((0..12).map(|n| format!("saga.Ok{n} == {}", n % 3 == 0))).join(" && ");
    let mut spec = saga_shapes::recorded_requests(12, "bool", ["true", "false", "false"], "false");
    spec.event("Review", &[]).when_if("Failed", "Review", &format!("!({wanted})"), &[json!("finalize")]);
    assert_eq!(gap(&proved(&spec.saga())).map(|it| (it.is_sure, it.run.len())), Some((true, 14)));
}

fn assumed_of(change: impl FnOnce(&mut Spec) -> &mut Spec) -> Vec<Message> {
    let mut spec = Spec::default();
    change(spec.data("Count", "int").event("Start", &[]).command("Tell", &[]));
    proved(&spec.saga()).stats.assumptions
}

#[test]
fn code_that_is_not_run_is_named() {
    let (none, counts, tells) = (vec![], vec![assign("Count", "1")], vec![publish("Tell")]);
    let (whole, rest) = (Some("assumed-saga-code"), Some("assumed-saga-rest-of-code"));
    for (code, effects, id) in [
        ("Activity(x => x.OfType<Charge>())", &none, whole),
        ("Then(Charge)", &none, whole),
        ("Then(c => _bank.Charge(c.Saga))", &none, whole),
        ("Then(c => c.Saga.Count = 1)", &none, whole),
        ("Then(c => c.Saga.Log(1))", &none, whole),
        ("Then(c => _catalog.Error(c.Saga))", &none, whole),
        ("Then(c => _logger.LogInformation(Charge(c.Saga)))", &none, whole),
        ("Then(c => { var id = c.Saga.Id ?? throw new Exception(); })", &none, whole),
        ("Then(c => {", &none, whole),
        ("ThenAsync(c => c.Publish(new Tell()))", &none, whole),
        ("Then(c => { c.Saga.Count = 1; c.Saga.Order.Count++; })", &counts, rest),
        ("Then(c => { foreach (var x in c.Message.All) c.Saga.Count = 1; })", &counts, rest),
        ("Publish(c => Build(c.Saga))", &tells, rest),
        ("Then(c => { })", &none, None),
        ("Then(c => _logger.LogInformation(\"Got {Id}\", c.Saga.CorrelationId))", &none, None),
        ("Then(c => LogContext.Debug?.Log(\"Got {Name}\", nameof(Start)))", &none, None),
        ("Then(c => Log.Information($\"Got {c.Saga.Count}\"))", &none, None),
        ("ThenAsync(async c => await Console.Out.WriteLineAsync(\"Got\"))", &none, None),
        ("Then(c => { Console.WriteLine(1); c.Saga.Count = 1; })", &counts, None),
        ("PublishAsync(c => c.Init<Shop.Tell>(new Tell { Id = c.Saga.Count }))", &tells, None),
    ] {
        let activities = [json!({"code": {"code": code, "effects": effects}}), json!("finalize")];
        let assumed = assumed_of(|spec| spec.when("Initial", "Start", &activities));
        assert_eq!(Vec::from_iter(assumed.iter().map(Message::id)), Vec::from_iter(id), "{code}");
        assert!(assumed.iter().all(|it| it.english().contains(code)), "{code}");
    }
}

#[test]
fn set_up_code_is_named_if_it_is_unread() {
    for unread in [true, false] {
        let statement = json!({"code": {"code": "Configure(this);", "unread": unread}});
        let assumed = assumed_of(|spec| spec.when("Initial", "Start", &[json!("finalize")]).statement(statement));
        assert_eq!(assumed, Vec::from_iter(unread.then(|| message!("assumed-saga-setup", code = "Configure(this);"))));
    }
    for (setting, callback, count) in [
        ("e.SetSagaFactory(c => new State { Count = 1 });", "c => { Console.Write(1); return c.Ignore(); }", 0),
        ("e.SetSagaFactory(Make);", "c => Park(c)", 2),
    ] {
        let mut saga = Arc::unwrap_or_clone(saga_shapes::boxes(1));
        saga.events[0].correlation.settings.push(crate::saga::Code { code: setting.into(), effects: Vec::new() });
        saga.unhandled.code = Some(callback.into());
        assert_eq!(proved(&Arc::new(saga)).stats.assumptions.len(), count, "{setting}");
    }
}

/// The first message stores `A` and `B`, and the second has these two filters.
fn with_filters(kind: &str, filters: [&str; 2]) -> Arc<Saga> {
    let mut spec = Spec::default();
    spec.states(&["Open"]).data("A", kind).data("B", kind).event("Start", &[("A", kind), ("B", kind)]);
    spec.when("Initial", "Start", &[assign("A", "message.A"), assign("B", "message.B"), go("Open")]);
    spec.event("Next", &[("C", kind)]);
    for filter in filters {
        spec.when_if("Open", "Next", filter, &[json!("finalize")]);
    }
    spec.saga()
}

fn gap(exploration: &Exploration) -> Option<&Counterexample> {
    exploration.counterexamples.iter().find(|it| matches!(it.fault, Fault::FilterGap { .. }))
}

#[test]
fn filters_on_data_are_decided() {
    for (kind, filters, has_gap) in [
        ("int", ["saga.A + saga.B < 1000", "saga.A + saga.B > 1000"], true),
        ("int", ["saga.A + saga.B < 1000", "saga.B + saga.A > 999"], false),
        ("decimal", ["saga.A + saga.B < 1000", "saga.B + saga.A >= 1000"], false),
        ("decimal", ["saga.A * 1.19m <= message.C", "saga.A * 1.19m >= message.C + 0.01m"], true),
        ("int", ["2 * saga.A < 7", "2 * saga.A > 7"], false),
        ("int", ["saga.A % 2 == 0", "saga.A % 2 == 1"], true),
        ("uint", ["saga.A % 2 == 0", "saga.A % 2 == 1"], false),
        ("int", ["saga.A / 3 < 5", "saga.A > 15"], true),
        ("int", ["Math.Max(saga.A, saga.B) > 5", "saga.A <= 5 && saga.B <= 5"], false),
        ("int?", ["saga.A > message.C", "saga.A <= message.C"], true),
        ("int?", ["(saga.A ?? 0) > 5", "!saga.A.HasValue || saga.A.Value <= 5"], false),
        ("bool", ["saga.A && !saga.B", "saga.B == message.C || !saga.A"], true),
        ("string", ["saga.A == message.C", "saga.A != saga.B || saga.B != message.C"], false),
        ("string", ["string.IsNullOrEmpty(saga.A)", "saga.A.StartsWith(\"EU\") || saga.A.Length < 4"], true),
        ("Guid", ["saga.A == message.C", "saga.B != message.C"], true),
        ("Tier", ["saga.A == Tier.Low", "saga.A == Tier.High"], true),
        ("Tier", ["saga.A != Tier.Middle", "saga.A != Tier.High"], false),
        ("Order", ["message.C.Lines.Count > 0", "message.C.Lines.Count == 0"], false),
        ("Order", ["message.C.Total > 100", "message.C.Total < 100"], true),
    ] {
        let exploration = proved(&with_filters(kind, filters));
        assert_eq!(gap(&exploration).map(|it| it.is_sure), has_gap.then_some(true), "{kind}: {filters:?}");
        assert_eq!(exploration.stats.assumptions, [], "{kind}: {filters:?}");
    }
}

#[test]
fn what_cannot_be_decided_is_named() {
    for (filters, code) in [
        (["IsUrgent(message)", "saga.A > 5"], "IsUrgent(message)"),
        (["saga.A * saga.B < 50", "saga.A > 5"], "(saga.A * saga.B) < 50"),
    ] {
        let exploration = proved(&with_filters("int", filters));
        assert_eq!(exploration.stats.assumptions, [message!("assumed-condition", code = code)]);
        assert!(!gap(&exploration).unwrap().is_sure);
    }
    let exploration = explored(&with_filters("int", ["saga.A * saga.A >= 0", "saga.B > 0"]), Options::DEFAULT);
    assert_eq!((gap(&exploration).is_some(), exploration.stats.limit), (false, Some(Limit::Undecided)));
}

/// Each `Signed` counts one up. The saga ends when the count is `Needed`, and `trap` leads to a fault.
fn signing(start_filter: &str, trap: &str) -> Arc<Saga> {
    let mut spec = Spec::default();
    spec.states(&["Open"]).data("Count", "int").data("Needed", "int").event("Start", &[("Needed", "int")]);
    let open = [assign("Needed", "message.Needed"), go("Open")];
    spec.when("Initial", "Start", &[branch(start_filter, &open, &[json!("finalize")])]).event("Echo", &[]);
    let ending = branch("saga.Count == saga.Needed", &[json!("finalize")], &[]);
    let counting = [assign("Count", "saga.Count + 1"), branch(trap, &[publish("Echo")], &[]), ending];
    spec.event("Signed", &[]).when("Open", "Signed", &counting).saga()
}

#[test]
fn loops_that_count_are_decided() {
    for (start_filter, trap, length) in [
        ("message.Needed > 0", "saga.Count > saga.Needed", None),
        ("message.Needed > 20", "saga.Count > saga.Needed", None),
        ("message.Needed >= 0", "saga.Count > saga.Needed", Some(3)),
        ("true", "saga.Count < 0", None),
        ("true", "saga.Count == 100", Some(102)),
        ("message.Needed > 0 && message.Needed < 90", "saga.Count == 100", None),
    ] {
        let counterexamples = proved(&signing(start_filter, trap)).counterexamples;
        let unhandled = counterexamples.iter().find(|it| matches!(it.fault, Fault::Unhandled { .. }));
        assert_eq!(unhandled.map(|it| it.run.len()), length, "{start_filter}, {trap}");
    }
}

#[test]
fn a_fault_too_far_into_a_loop_is_no_proof() {
    let exploration = explored(&signing("message.Needed == 0", "saga.Count == 1000000"), Options::DEFAULT);
    assert_eq!(exploration.stats.limit, Some(Limit::Undecided));
    assert_eq!(exploration.stats.growth.unwrap().english(), message!("saga-growth-loop", fields = "Count").english());
}

#[test]
fn the_search_stops_at_its_limit_of_memory_and_says_what_grew() {
    let options = Options { reduces: false, ..Options::DEFAULT };
    let settings = Settings { options, max_memory: 200_000, on_findings: &|_| {} };
    let exploration = explore_within(&Simulator::new(&saga_shapes::requests(30)), settings);
    assert_eq!(exploration.stats.limit, Some(Limit::Memory));
    assert!(exploration.stats.growth.unwrap().english().contains("Tries0, Tries1"));
}

#[test]
fn a_long_search_passes_on_its_findings_and_can_be_cancelled() {
    let passed_on = Cell::new(0);
    let options = Options { reduces: false, on_progress: &|_| passed_on.get() == 0, ..Options::DEFAULT };
    let exploration = explore(&Simulator::new(&saga_shapes::steps(30)), options, &|found| passed_on.set(found.len()));
    assert_eq!(exploration.stats.limit, Some(Limit::Cancelled));
    assert!((1..=exploration.counterexamples.len()).contains(&passed_on.get()));
}

/// The faults, each with whether it is sure.
fn faults(exploration: &Exploration) -> BTreeMap<Fault, bool> {
    exploration.counterexamples.iter().map(|it| (it.fault.clone(), it.is_sure)).collect()
}

/// Returns whether the reductions changed the number of states, or `None` if a search did not end.
fn compare(saga: &Arc<Saga>, label: &str) -> Option<bool> {
    let [reduced, full] =
        [true, false].map(|reduces| explored(saga, Options { reduces, max_states: 2_500, ..Options::DEFAULT }));
    assert_runs_show_their_faults(saga, &reduced);
    if reduced.stats.limit.is_some() || full.stats.limit.is_some() {
        return None;
    }
    let (ours, all) = (faults(&reduced), faults(&full));
    let differing: Vec<_> = ours.keys().filter(|it| !all.contains_key(it)).map(|it| ("reduced", it)).collect();
    let missing: Vec<_> = all.iter().filter(|(it, is_sure)| ours.get(it).is_none_or(|ours| ours < is_sure)).collect();
    let spec = || crate::formats::saga_json::write(saga);
    assert!(differing.is_empty() && missing.is_empty(), "{label}: {differing:?} {missing:?}\n{}", spec());
    Some(reduced.stats.states != full.stats.states)
}

#[test]
fn the_reduced_search_finds_what_the_full_one_does() {
    for path in all_saga_files() {
        compare(&saga_in(&path), &path.display().to_string());
    }
    let any = |seed: u32, dice: &mut _| {
        if seed.is_multiple_of(3) { random_saga::saga(dice).into() } else { orchestration(dice) }
    };
    compare_random(90, 4, any);
}

/// Most searches must end, and the reductions must matter in at least one saga of `one_in`.
fn compare_random(cases: u32, one_in: usize, saga: fn(u32, &mut Dice) -> Arc<Saga>) {
    let cases = seeded(cases).cases;
    let compare_one = |seed: u32| compare(&saga(seed, &mut Dice::new(seed.into())), &format!("seed {seed}"));
    let compared: Vec<bool> = (0..cases).filter_map(compare_one).collect();
    let (ended, reduced) = (compared.len(), compared.iter().filter(|differs| **differs).count());
    assert!(ended * 10 >= cases as usize * 8 && reduced * one_in >= cases as usize, "{ended} {reduced}");
}

#[test]
fn merging_fixed_values_changes_no_finding() {
    compare_random(60, 2, |_, dice| checklist(dice));
}

/// Steps in a row that each set a flag, with random formulas over the flags, ways back, and late changes.
fn checklist(dice: &mut Dice) -> Arc<Saga> {
    const STEPS: usize = 4;
    let (state, flag) = (|n: usize| format!("S{n}"), |n: usize| format!("Ok{n}"));
    let mut spec = Spec::default();
    spec.event("Start", &[]).when("Initial", "Start", &[go("S0")]).data("Sum", "bool");
    for event in ["Yes", "No", "Check", "Back", "Amend"] {
        spec.event(event, &[("Tick", "bool")]);
    }
    for n in 0..STEPS + 2 {
        spec.states(&[&state(n)]);
    }
    for n in 0..STEPS {
        let yes = *dice.pick(&["true", "true", "true", "message.Tick"]);
        spec.data(&flag(n), "bool").when(&state(n), "Yes", &[assign(&flag(n), yes), go(&state(n + 1))]);
        let no = [assign(&flag(n), "false"), go(&state(n + 1))];
        spec.when(&state(n), "No", &no[usize::from(dice.one_in(4))..]);
    }
    let onward = [assign("Sum", &formula(dice, 1)), go(&state(STEPS + 1))];
    spec.when(&state(STEPS), "Yes", &[branch(&formula(dice, 2), &onward, &[])]);
    for at in [dice.below(STEPS + 1), STEPS, STEPS + 1] {
        spec.when_if(&state(at), "Check", &formula(dice, 3), &[json!("finalize")]);
    }
    if dice.one_in(2) {
        spec.when(&state(STEPS + dice.below(2)), "Back", &[go(&state(dice.below(STEPS)))]);
    }
    if dice.one_in(3) {
        let change = assign(&flag(dice.below(STEPS)), &formula(dice, 1));
        spec.when(&state(dice.below(STEPS + 2)), "Amend", &[change]);
    }
    spec.saga()
}

fn formula(dice: &mut Dice, depth: usize) -> String {
    if depth == 0 {
        let flag = format!("saga.Ok{}", dice.below(4));
        return match dice.below(16) {
            0 => "message.Tick".into(),
            1 => "saga.Sum".into(),
            2 => format!("IsOdd({flag})"),
            3..=6 => format!("!{flag}"),
            _ => flag,
        };
    }
    let (left, right) = (formula(dice, depth - 1), formula(dice, depth - 1));
    match dice.below(10) {
        0 => format!("({left} == {right})"),
        1 => format!("(({left} ? 1 : 0) + ({right} ? 1 : 0) > 1)"),
        2 => format!("!({left} && {right})"),
        3..=5 => format!("({left} && {right})"),
        _ => format!("({left} || {right})"),
    }
}

/// Random runs with real values never meet a gap or an unhandled timer that the search did not report.
#[test]
fn the_search_finds_what_random_runs_do() {
    let mut met = 0;
    for seed in 0..seeded(60).cases {
        let dice = &mut Dice::new(seed.into());
        let saga = Arc::new(random_saga::saga(dice));
        let (simulator, exploration) =
            (Simulator::new(&saga), explored(&saga, Options { max_states: 5_000, ..Options::DEFAULT }));
        let found = faults(&exploration);
        for _ in 0..if exploration.stats.limit.is_none() { 30 } else { 0 } {
            let mut case = simulator.deliver(&Default::default(), &Delivery::of("Start")).unwrap_or_default();
            for delivery in (0..20).map(|_| random_saga::delivery(dice)).filter(|it| it.event != "Start") {
                let Some(after) = simulator.deliver(&case, &delivery).ok().filter(|_| case.instance.is_some()) else {
                    continue;
                };
                let receipt = after.receipt.clone().unwrap();
                let is_timer = delivery.event == "Timer.Received";
                if receipt.failure.is_some() {
                    let is_named = |event| is_timer && simulator.program.as_handled(event) == event;
                    if let Some(cell) = receipt.unhandled().filter(|(_, event)| is_named(*event)) {
                        let is_it =
                            |it: &Fault| matches!(*it, Fault::Unhandled { state, event, .. } if (state, event) == cell);
                        assert!(found.keys().any(is_it), "seed {seed}: {cell:?}");
                        met += 1;
                    }
                    continue;
                }
                for traced in receipt.trace.iter().filter(|_| after.instance.is_some()) {
                    if let TraceEvent::FilteredOut { state, event } = *traced {
                        assert!(found.contains_key(&Fault::FilterGap { state, event }), "seed {seed}: {state} {event}");
                        met += 1;
                    }
                }
                case = after;
            }
        }
    }
    assert!(met > 100, "{met}");
}

/// States in a row, with random commands, requests, a timer, a composite event, flags and counters.
fn orchestration(dice: &mut Dice) -> Arc<Saga> {
    const STATES: [&str; 4] = ["S0", "S1", "S2", "S3"];
    const REPLIES: [&str; 5] = ["Done0", "Done1", "Done2", "Done3", "Failed"];
    const OTHERS: [&str; 7] =
        ["Poke", "Echo", "Timer.Received", "R.Completed", "R.Faulted", "R.TimeoutExpired", "Poke"];
    let mut spec = Spec::default();
    spec.states(&STATES).data("Flag", "bool").data("Other", "bool").data("Count", "int").data("Sum", "int");
    spec.timer("Timer").request("R", dice.one_in(2)).command("Tell", &[]);
    for event in REPLIES.into_iter().chain(["Start", "Poke", "Echo"]) {
        spec.event(event, &[("Amount", "int"), ("Tick", "bool")]);
    }
    let mut start = vec![go("S0"), activity(dice, true, 1)];
    for (n, done) in REPLIES[..4].iter().enumerate() {
        let answers = [*done, "Failed"];
        // A reply that no command declares comes from outside.
        spec.command(&format!("Do{n}"), &answers[..*dice.pick(&[0, 1, 1, 1, 2, 2])]);
        if !dice.one_in(5) {
            start.push(publish(&format!("Do{n}")));
        }
    }
    for extra in [json!({"schedule": {"to": "Timer"}}), json!({"request": {"to": "R"}})] {
        if dice.one_in(2) {
            start.push(extra);
        }
    }
    spec.when("Initial", "Start", &start);
    let mut events = [&REPLIES[..], &OTHERS].concat();
    if !dice.one_in(3) {
        let mut parts = REPLIES[..3].to_vec();
        parts.push(*dice.pick(&["Done3", "Done3", "R.Completed"]));
        let composite = json!({"name": "All", "parts": parts, "status": "Status", "raise_once": dice.one_in(2)});
        spec.statement(json!({"composite": composite}));
        spec.when(dice.pick::<&str>(&STATES[..2]), "All", &[go(dice.pick::<&str>(&STATES[1..]))]);
        events = [&events[3..], &events[3..], &["Done0", "All"]].concat();
    }
    for (at, state) in STATES[..3].iter().enumerate() {
        spec.when(state, dice.pick::<&str>(&["Poke", "Poke", "Failed", "Timer.Received"]), &[go(STATES[at + 1])]);
    }
    for reply in REPLIES.into_iter().chain(["R.TimeoutExpired"]) {
        if dice.one_in(2) {
            spec.ignore("*", reply);
        }
    }
    for _ in 0..4 + dice.below(8) {
        let (at, event) = (dice.below(STATES.len()), *dice.pick(&events));
        let has_fields = !event.contains('.') && event != "All";
        let onward = match STATES.get(at + 1) {
            _ if dice.one_in(12) => go("S0"),
            Some(next) => go(next),
            None => json!("finalize"),
        };
        let activities = [activity(dice, has_fields, 0), onward];
        let activities = &activities[..1 + usize::from(!dice.one_in(3))];
        match dice.below(6) {
            0 => spec.ignore("*", event),
            1 => spec.when_if(STATES[at], event, condition(dice, has_fields), activities),
            _ => spec.when(STATES[at], event, activities),
        };
    }
    if dice.one_in(3) {
        let on = *dice.pick(&["enter", "leave"]);
        let hook = json!({"on": on, "state": dice.pick(&STATES), "activities": [activity(dice, false, 0)]});
        spec.statement(json!({"hook": hook}));
    }
    spec.saga()
}

fn condition(dice: &mut Dice, has_fields: bool) -> &'static str {
    let on_data =
        ["saga.Flag", "!saga.Other", "saga.Count < 2", "saga.Sum > 10", "saga.TimerToken == null", "IsOdd(saga)"];
    let on_message = ["message.Tick", "message.Amount + saga.Sum == 7", "message.Amount > 3 && saga.Flag"];
    if has_fields && dice.one_in(3) { dice.pick::<&str>(&on_message) } else { dice.pick::<&str>(&on_data) }
}

fn activity(dice: &mut Dice, has_fields: bool, depth: usize) -> Json {
    match dice.below(if depth == 0 { 15 } else { 11 }) {
        0 => assign("Flag", if has_fields { "message.Tick" } else { "true" }),
        1 => assign("Other", dice.pick::<&str>(&["saga.Flag", "!saga.Other"])),
        2 => assign("Count", dice.pick::<&str>(&["saga.Count + 1", "0"])),
        3 => assign("Sum", if has_fields { "message.Amount" } else { "saga.Count" }),
        4 => json!({"schedule": {"to": "Timer"}}),
        5 => json!({"unschedule": "Timer"}),
        6 => json!({"request": {"to": "R"}}),
        7 => publish(dice.pick::<&str>(&["Do0", "Do3"])),
        8 => json!({"publish": {"message": "Echo", "values": {"Amount": "saga.Sum + 1", "Tick": "saga.Other"}}}),
        9 | 10 => publish("Tell"),
        11 => {
            let failing = branch(condition(dice, has_fields), &[json!({"throw": {"exception": "Exception"}})], &[]);
            let recovery = json!({"catch": {"exception": "Exception", "then": [activity(dice, has_fields, 1)]}});
            branch("true", &[failing, activity(dice, has_fields, 1), recovery], &[])
        }
        _ => branch(condition(dice, has_fields), &[activity(dice, has_fields, 1)], &[activity(dice, has_fields, 1)]),
    }
}
