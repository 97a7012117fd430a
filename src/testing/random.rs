//! Random workflows: sound nested blocks, to which faults and shared data are then added.

use std::fmt::Write;

/// SplitMix64, so that a seed means the same workflow for good.
#[derive(Default)]
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(seed)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

const END: usize = 1;

pub fn script(tag: &str, source: &str) -> String {
    format!("<{tag} type='beanshell'><arg name='script'><![CDATA[{source}]]></arg></{tag}>")
}

fn builtin(tag: &str, class: &str, step: &str) -> String {
    format!(
        "<{tag} type='class'><arg name='class.name'>com.opensymphony.workflow.util.{class}</arg><arg name='status'>Q</arg><arg name='stepId'>{step}</arg></{tag}>"
    )
}

fn has_arrived(step: usize) -> String {
    format!("\"F\".equals(jn.getStep({step}).getStatus())")
}

/// An action with one result and no code.
pub fn plain_action(id: usize, name: &str, target: &str) -> String {
    format!("<action id='{id}' name='{name}'><results>{}</results></action>", result(target))
}

fn result(target: &str) -> String {
    format!("<unconditional-result old-status='F' status='Q' {target}/>")
}

pub fn document(first: usize, shared: &str, steps: &str, splits: &str, joins: &str) -> String {
    let start = plain_action(1, "go", &format!("step='{first}'"));
    format!(
        "<workflow><initial-actions>{start}</initial-actions>{shared}<steps>\n{steps}</steps><splits>\n{splits}</splits><joins>\n{joins}</joins></workflow>"
    )
}

/// Branches of two steps. `exit` is the inside of one more action for each first step.
pub fn wide_split(branches: usize, exit: &str) -> String {
    let action = |id, target: &str| plain_action(id, "on", target);
    let step = |id, name, actions: String| format!("<step id='{id}' name='{name}'><actions>{actions}</actions></step>");
    let mut steps = String::from("<step id='1' name='done'/><step id='2' name='out'/>");
    steps += &step(3, "first", action(3, "split='1'"));
    let firsts = || (0..branches).map(|branch| 10 + 2 * branch);
    for id in firsts() {
        let mut actions = action(id, &format!("step='{}'", id + 1));
        if !exit.is_empty() {
            _ = write!(actions, "<action id='{}' name='out' {exit}</results></action>", 1000 + id);
        }
        steps += &step(id, "a", actions);
        steps += &step(id + 1, "b", action(id + 1, "join='1'"));
    }
    let split: String = firsts().map(|id| result(&format!("step='{id}'"))).collect();
    let all = script("condition", &firsts().map(|id| has_arrived(id + 1)).collect::<Vec<_>>().join(" && "));
    let join = format!("<join id='1'><conditions>{all}</conditions>{}</join>", result("step='1'"));
    document(3, "", &steps, &format!("<split id='1'>{split}</split>"), &join)
}

#[derive(Default)]
struct Builder {
    dice: Dice,
    /// For each step, by id, where its actions lead.
    exits: Vec<Vec<String>>,
    /// Scripts to run before a step takes one of its exits.
    before: Vec<(usize, String, String)>,
    splits: String,
    joins: String,
    gateways: usize,
    actions: usize,
    /// Each irregular feature is added once in this many times.
    rarity: usize,
}

pub fn workflow(dice: &mut Dice) -> String {
    let rarity = *dice.pick(&[5, 9, 20]);
    let mut builder =
        Builder { dice: std::mem::take(dice), exits: vec![Vec::new(); 2], actions: 10, rarity, ..Builder::default() };
    let first = builder.step();
    let last = builder.parallel(first, 0);
    builder.exits[last].push(format!("step='{END}'"));
    if builder.dice.one_in(3) {
        builder.exits[last].push(format!("step='{first}'"));
    }
    for step in first..builder.exits.len() {
        builder.maybe_add_exit(step);
    }
    let steps: String = (END..builder.exits.len()).map(|step| builder.step_xml(step)).collect();
    let guards = [(); 2].map(|()| builder.restriction(2));
    let name = builder.dice.pick(&["cancel", "cancel", "close"]);
    let global = format!(
        "<global-actions><action id='2' name='{name}' finish='true'>{}<results><unconditional-result old-status='C'/></results></action></global-actions>",
        guards[0]
    );
    let common = format!(
        "<common-actions><action id='3' name='drop'>{}<results><unconditional-result old-status='C' status='Q' step='{END}'/></results></action></common-actions>",
        guards[1]
    );
    let reopen = format!(
        "<global-actions><action id='2' name='redo'><restrict-to><conditions>{}</conditions></restrict-to><results><unconditional-result old-status='R' status='Q' step='{first}'/></results></action></global-actions>",
        builtin("condition", "StatusCondition", &builder.any_step().to_string())
    );
    let shared = [global.clone(), global, reopen].get(builder.dice.below(9)).cloned().unwrap_or_default() + &common;
    *dice = builder.dice;
    document(first, &shared, &steps, &builder.splits, &builder.joins)
}

impl Builder {
    fn is_irregular(&mut self) -> bool {
        self.dice.one_in(self.rarity)
    }

    fn step(&mut self) -> usize {
        self.exits.push(Vec::new());
        self.exits.len() - 1
    }

    fn any_step(&mut self) -> usize {
        END + self.dice.below(self.exits.len() - END)
    }

    /// Returns the step after the join.
    fn parallel(&mut self, from: usize, depth: usize) -> usize {
        self.gateways += 1;
        let (id, mut branches, mut tests) = (self.gateways, String::new(), Vec::new());
        let (mut earlier, mut feeders) = (Vec::new(), Vec::new());
        self.exits[from].push(format!("split='{id}'"));
        for _ in 0..2 + self.dice.below(2 - depth) {
            let mut last = self.step();
            branches += &result(&format!("step='{last}' owner='${{context.caller}}'"));
            let first = last;
            if depth == 0 && self.dice.one_in(7) {
                last = self.parallel(last, 1);
            }
            for _ in 0..self.dice.below(3) {
                let next = self.step();
                self.exits[last].push(format!("step='{next}'"));
                last = next;
            }
            self.exits[last].push(format!("join='{id}'"));
            tests.push(has_arrived(last));
            feeders.push(last);
            earlier.extend((first..self.exits.len()).filter(|step| *step != last));
        }
        let condition = match self.dice.below(self.rarity + 7) {
            0 => tests.join(" || "),
            1 => tests.iter().map(|test| format!("({test} ? 1 : 0)")).collect::<Vec<_>>().join(" + ") + " >= 2",
            2 => tests.join(" && ") + " && !propertySet.getBoolean(\"a\")",
            3 => "transientVars.get(\"currentSteps\").size() == 1".to_owned(),
            4 | 5 => self.counter(id, from, &feeders),
            6 => self.flags(id, from, &feeders),
            _ => tests.join(" && "),
        };
        let is_open = |step: &usize| {
            builtin("condition", "StatusCondition", &step.to_string()).replace("type=", "negate='true' type=")
        };
        let none_open: String = if self.dice.one_in(2) { earlier.iter().map(is_open).collect() } else { String::new() };
        let (after, functions) = (self.step(), self.functions());
        _ = writeln!(self.splits, "<split id='{id}'>{branches}</split>");
        let result = format!(
            "<unconditional-result old-status='F' status='Q' step='{after}' owner='${{context.caller}}'>{functions}</unconditional-result>"
        );
        let conditions = script("condition", &condition) + &none_open;
        _ = writeln!(self.joins, "<join id='{id}'><conditions type='AND'>{conditions}</conditions>{result}</join>");
        after
    }

    /// The condition of a join that counts its arrivals down, from a number that may be wrong.
    fn counter(&mut self, join: usize, from: usize, feeders: &[usize]) -> String {
        let (left, start) =
            (format!("propertySet.getInt(\"left{join}\")"), feeders.len() - usize::from(self.is_irregular()));
        self.before.push((from, format!("split='{join}'"), format!("propertySet.setInt(\"left{join}\", {start});")));
        for feeder in feeders {
            let count_down = format!("propertySet.setInt(\"left{join}\", {left} - 1);");
            self.before.push((*feeder, format!("join='{join}'"), count_down));
        }
        format!("{left} {} 0", self.dice.pick(&["==", "<="]))
    }

    /// The condition of a join with a flag for each branch, which the split may fail to reset.
    fn flags(&mut self, join: usize, from: usize, feeders: &[usize]) -> String {
        for feeder in feeders {
            let set = |value| format!("propertySet.setBoolean(\"done{feeder}\", {value});");
            self.before.push((*feeder, format!("join='{join}'"), set(true)));
            if !self.is_irregular() {
                self.before.push((from, format!("split='{join}'"), set(false)));
            }
        }
        Vec::from_iter(feeders.iter().map(|feeder| format!("propertySet.getBoolean(\"done{feeder}\")"))).join(" && ")
    }

    /// Perhaps one more exit from a step: back, to any step, to the end, or into a loop with no exit.
    fn maybe_add_exit(&mut self, step: usize) {
        if !self.is_irregular() {
            return;
        }
        let target = match self.dice.below(6) {
            0 => END,
            1 => step,
            2 | 3 => (step - 1).max(END),
            4 => self.any_step(),
            _ => {
                let (a, b) = (self.step(), self.step());
                (self.exits[a], self.exits[b]) = (vec![format!("step='{b}'")], vec![format!("step='{a}'")]);
                a
            }
        };
        self.exits[step].push(format!("step='{target}'"));
    }

    fn condition(&mut self) -> String {
        let (step, limit) = (self.any_step().to_string(), self.dice.below(9));
        let (amount, kept) = ("transientVars.get(\"amount\")", "propertySet.getInt(\"kept\")");
        let test = match self.dice.below(17) {
            0 => script("condition", &format!("{amount} * 2 > {limit}")),
            1 => script("condition", "propertySet.getBoolean(\"a\")"),
            2 => script("condition", "!propertySet.getBoolean(\"a\")"),
            3 => script("condition", "propertySet.getInt(\"n\") < 2"),
            4 => script("condition", &format!("{kept} == {limit}")),
            5 => builtin("condition", "StatusCondition", &step),
            6 => builtin("condition", "AllowOwnerOnlyCondition", "-1"),
            7 => builtin("condition", "DenyOwnerCondition", &step),
            8 => builtin("condition", "StatusCondition", &step).replace("type=", "negate='true' type="),
            9 => script("condition", &format!("{kept} + propertySet.getInt(\"n\") > {limit}")),
            10 => script("condition", &format!("{amount} > {kept} && {amount} < 7")),
            11 => script("condition", "context.getCaller().equals(propertySet.getString(\"who\"))"),
            12 => script("condition", "!context.getCaller().equals(propertySet.getString(\"who\"))"),
            13 => builtin("condition", "AllowOwnerOnlyCondition", "0"),
            14 => builtin("condition", "StatusCondition", "0"),
            15 => script("condition", "propertySet.getInt(\"kept\") % 2 == 0"),
            _ => "<condition type='class'><arg name='class.name'>app.Rule</arg></condition>".into(),
        };
        format!("<conditions>{test}</conditions>")
    }

    fn restriction(&mut self, odds: usize) -> String {
        if self.dice.one_in(odds) { format!("<restrict-to>{}</restrict-to>", self.condition()) } else { String::new() }
    }

    fn functions(&mut self) -> String {
        let sets = [
            "setBoolean(\"a\", true)",
            "setBoolean(\"a\", false)",
            "setInt(\"n\", propertySet.getInt(\"n\") + 1)",
            "setInt(\"kept\", transientVars.get(\"amount\"))",
            "setString(\"who\", context.getCaller())",
            "setBoolean(\"a\", transientVars.get(\"amount\") > 4)",
            "setInt(\"n\", 0)",
        ];
        let function = script("function", &format!("propertySet.{};", self.dice.pick(&sets)));
        let has_function = self.is_irregular() || self.dice.one_in(8);
        if has_function { format!("<post-functions>{function}</post-functions>") } else { String::new() }
    }

    fn step_xml(&mut self, step: usize) -> String {
        let has_common = step != END && self.is_irregular() && self.dice.one_in(3);
        let mut actions = String::from(if has_common { "<common-action id='3'/>" } else { "" });
        for (place, exit) in self.exits[step].clone().into_iter().enumerate() {
            self.actions += 1;
            let (auto, finish) = (self.is_irregular(), place > 0 && self.dice.one_in(5));
            let restriction = self.restriction(self.rarity);
            let old = if (place > 0) != self.dice.one_in(4 * self.rarity) { "R" } else { "F" };
            let mut conditional = String::new();
            if self.is_irregular() && self.dice.one_in(2) {
                let to = if self.dice.one_in(2) { step } else { self.any_step() };
                conditional = format!("<result old-status='R' status='W' step='{to}'>{}</result>", self.condition());
            }
            let scripts = self.before.iter().filter(|(own, taken, _)| (*own, taken) == (step, &exit));
            let mut before: String = scripts.map(|(.., source)| script("function", source)).collect();
            let owner = *self.dice.pick(&["ann", "${context.caller}", "${mostRecentOwner}", "ann", "${next}"]);
            if owner.contains("most") {
                before += &builtin("function", "MostRecentOwner", &self.any_step().to_string());
            }
            if !before.is_empty() {
                before = format!("<pre-functions>{before}</pre-functions>");
            }
            let results = format!(
                "<results>{conditional}<unconditional-result old-status='{old}' status='Q' {exit} owner='{owner}'/></results>"
            );
            let (id, body) = (self.actions, restriction + &before + &results + &self.functions());
            _ = write!(actions, "\n  <action id='{id}' name='a' auto='{auto}' finish='{finish}'>{body}</action>");
        }
        format!("<step id='{step}' name='s{step}'><actions>{actions}</actions></step>\n")
    }
}
