#!/usr/bin/env python3
"""Print a sound design of an everyday shape, whose people or data multiply its states.

gen_shape.py recall 30      30 approval levels, each with a recall
gen_shape.py --list         the shapes, each with the ending of its file
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable, Iterable
from typing import Any
from xml.sax.saxutils import escape

DOCTYPE = (
    '<!DOCTYPE workflow PUBLIC "-//OpenSymphony Group//DTD OSWorkflow 2.8//EN" '
    '"http://www.opensymphony.com/osworkflow/workflow_2_8.dtd">'
)
CALLER = "${context.caller}"
END = 999


def script(tag: str, text: str) -> str:
    return f'<{tag} type="beanshell"><arg name="script">{escape(text)}</arg></{tag}>'


def builtin(tag: str, name: str, negate: bool = False, **args: object) -> str:
    listed = {"class.name": f"com.opensymphony.workflow.util.{name}", **args}
    inside = "".join(f'<arg name="{key}">{value}</arg>' for key, value in listed.items())
    negated = ' negate="true"' if negate else ""
    return f'<{tag} type="class"{negated}>{inside}</{tag}>'


def conditions(tests: str) -> str:
    return f'<conditions type="AND">{tests}</conditions>'


def to(step: int, owner: str = "", old: str = "Finished", when: str = "") -> str:
    attributes = f'old-status="{old}" status="Queued" step="{step}"' + (f' owner="{owner}"' if owner else "")
    return f"<result {attributes}>{conditions(when)}</result>" if when else f"<unconditional-result {attributes}/>"


def action(number: int, name: str, results: str, guard: str = "", does: str = "", more: str = "") -> str:
    guard = guard and f"<restrict-to>{conditions(guard)}</restrict-to>"
    does = does and f"<pre-functions>{does}</pre-functions>"
    return f'<action id="{number}" name="{name}"{more}>{guard}{does}<results>{results}</results></action>'


def step(number: int, name: str, *actions: str) -> str:
    return f'<step id="{number}" name="{name}"><actions>{"".join(actions)}</actions></step>\n'


def workflow(steps: Iterable[str], gateways: str = "", shared: str = "", does: str = "") -> str:
    start = action(1, "Start", to(1, CALLER), does=does)
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n{DOCTYPE}\n<workflow><initial-actions>{start}</initial-actions>'
        f'{shared}<steps>\n{"".join(steps)}<step id="{END}" name="Done"/></steps>{gateways}</workflow>'
    )


def levels(count: int) -> Iterable[tuple[int, int]]:
    """Each level, and the step after it."""
    return ((n, n + 1 if n < count else END) for n in range(1, count + 1))


def remember(name: str) -> str:
    return script("function", f'propertySet.setString("{name}", context.getCaller());')


def is_caller(name: str) -> str:
    return f'context.getCaller().equals(propertySet.getString("{name}"))'


def recall(count: int) -> str:
    """Whoever sent the case on may take it back."""

    def level(n: int, following: int) -> str:
        back = action(2000 + n, "Recall", to(n - 1, CALLER), script("condition", is_caller(f"sender{n}")))
        approve = action(1000 + n, "Approve", to(following), does=remember(f"sender{n + 1}"))
        return step(n, f"Level {n}", approve, back if n > 1 else "")

    return workflow(level(*pair) for pair in levels(count))


def send_back(count: int) -> str:
    """Each level names the next approver, and may send the case back to whoever had it before."""
    owner = builtin("condition", "AllowOwnerOnlyCondition", stepId=-1)

    def level(n: int, following: int) -> str:
        before = builtin("function", "MostRecentOwner", stepId=n - 1)
        back = action(2000 + n, "Send back", to(n - 1, "${mostRecentOwner}", "Returned"), owner, before)
        return step(n, f"Level {n}", action(1000 + n, "Approve", to(following, "${next}"), owner), back if n > 1 else "")

    return workflow(level(*pair) for pair in levels(count))


def four_eyes(count: int) -> str:
    """Nobody may approve twice."""

    def level(n: int, following: int) -> str:
        guard = "".join(script("condition", f"!{is_caller(f'by{earlier}')}") for earlier in range(1, n))
        return step(n, f"Level {n}", action(1000 + n, "Approve", to(following), guard, remember(f"by{n}")))

    return workflow(level(*pair) for pair in levels(count))


def branches(count: int, guard: str = "", shared: str = "", loops: bool = False) -> str:
    firsts = range(10, 10 + 2 * count, 2)
    steps = [step(1, "Draft", action(2, "Submit", '<unconditional-result old-status="Finished" split="1"/>'))]
    for n in firsts:
        sign = action(n + 1, "Sign", '<unconditional-result old-status="Finished" join="1"/>', guard)
        back = action(2000 + n, "Send back", to(n, f"clerk{n}", "Returned"), guard) if loops else ""
        steps += [step(n, f"Read {n}", action(n, "Pass on", to(n + 1, f"head{n}"), guard)), step(n + 1, f"Sign {n}", sign, back)]
    steps.append(step(3, "Decide", action(3, "Accept", to(END)), action(4, "Send back", to(1, CALLER)) if loops else ""))
    tests = script("condition", " && ".join(f'"Finished".equals(jn.getStep({n + 1}).getStatus())' for n in firsts))
    if loops:
        tests += "".join(builtin("condition", "StatusCondition", True, stepId=n, status="Queued") for n in firsts)
    split = "".join(to(n, f"clerk{n}") for n in firsts)
    join = f'<join id="1">{conditions(tests)}{to(3, "chief")}</join>'
    return workflow(steps, f'<splits><split id="1">{split}</split></splits><joins>{join}</joins>', shared, remember("requester"))


def owned_branches(count: int) -> str:
    """Parallel branches whose steps only an owner can take."""
    return branches(count, builtin("condition", "AllowOwnerOnlyCondition"))


def cancelled_branches(count: int) -> str:
    """Parallel branches, and a global Cancel for the requester and for any owner."""
    guards = [script("condition", is_caller("requester")), builtin("condition", "AllowOwnerOnlyCondition")]
    result = '<unconditional-result old-status="Cancelled"/>'
    cancels = (action(5 + n, "Cancel", result, guard, more=' finish="true"') for n, guard in enumerate(guards))
    return branches(count, shared=f"<global-actions>{''.join(cancels)}</global-actions>")


def looping_branches(count: int) -> str:
    """Parallel branches with owners, a send-back inside each, and one round the whole block."""
    return branches(count, builtin("condition", "AllowOwnerOnlyCondition", stepId=-1), loops=True)


def boxes(count: int) -> str:
    """A form of tick boxes, each of which calls for one more review. Each review can send the form back."""
    store = " ".join(f'propertySet.setBoolean("box{n}", transientVars.get("box{n}").booleanValue());' for n in range(1, count + 1))
    steps = [step(1, "Form", action(2, "Submit", to(101), does=script("function", store)))]
    for n, following in levels(count):
        onward, ticked = END if following == END else 100 + following, script("condition", f'propertySet.getBoolean("box{n}")')
        steps.append(step(100 + n, f"Check {n}", action(1000 + n, "Pass on", to(200 + n, when=ticked) + to(onward))))
        back = action(3000 + n, "Send back", to(1, old="Returned"))
        steps.append(step(200 + n, f"Review {n}", action(2000 + n, "Approve", to(onward)), back))
    return workflow(steps)


def checklist(count: int) -> str:
    """Boxes that are ticked one at a time, in any order. All are needed to go on."""
    names = [f'"box{n}"' for n in range(count)]

    def tick(n: int, name: str) -> str:
        guard, does = f"!propertySet.getBoolean({name})", f"propertySet.setBoolean({name}, true);"
        return action(1000 + n, f"Tick {n}", to(1), script("condition", guard), script("function", does))

    done = script("condition", " && ".join(f"propertySet.getBoolean({name})" for name in names))
    return workflow([step(1, "Checklist", *(tick(*pair) for pair in enumerate(names)), action(2, "Submit", to(END), done))])


def counters(count: int) -> str:
    """Each level may send the case back to the first three times."""

    def level(n: int, following: int) -> str:
        times = f'propertySet.getInt("back{n}")'
        guard, does = script("condition", f"{times} < 3"), script("function", f'propertySet.setInt("back{n}", {times} + 1);')
        return step(n, f"Level {n}", action(1000 + n, "Approve", to(following)), action(2000 + n, "Send back", to(1), guard, does))

    return workflow(level(*pair) for pair in levels(count))


def requests(count: int) -> str:
    """A saga of requests one after another, each tried again up to three times if it faults."""

    def message(name: str, kind: str = "event") -> dict[str, Any]:
        return {"name": name, "kind": kind, "fields": [{"name": "CorrelationId", "type": "Guid"}]}

    def when(event: str, state: str, *activities: Any) -> dict[str, Any]:
        return {"when": {"event": event, "during": [state], "activities": list(activities)}}

    def ask(n: int) -> list[Any]:
        return [{"request": {"to": f"R{n}"}}, {"transition": f"R{n}.Pending"}] if n < count else ["finalize"]

    messages, declared, handlers = [message("Started")], [], [when("Started", "Initial", *ask(0))]
    fail = {"transition": "Failed"}
    for n in range(count):
        messages += [message(f"Ask{n}", "command"), message(f"Reply{n}")]
        request = {"name": f"R{n}", "message": f"Ask{n}", "responses": [f"Reply{n}"], "id_field": f"R{n}Id"}
        declared.append({"request": {**request, "timeout": "TimeSpan.FromSeconds(30)"}})
        again = [{"assign": {"field": f"Tries{n}", "value": f"saga.Tries{n} + 1"}}, *ask(n)]
        retry = {"if": {"condition": f"saga.Tries{n} < 3", "then": again, "otherwise": [fail]}}
        outcomes = {"Completed": ask(n + 1), "Faulted": [retry], "TimeoutExpired": [fail]}
        handlers += [when(f"R{n}.{outcome}", f"R{n}.Pending", *does) for outcome, does in outcomes.items()]
    spec = {
        "version": 2,
        "name": "RequestsStateMachine",
        "namespace": "Shop",
        "outbox": True,
        "completion": "when_finalized",
        "instance": {"data": [{"name": f"Tries{n}", "type": "int"} for n in range(count)]},
        "states": [{"name": "Failed"}],
        "messages": messages,
        "events": [{"name": "Started", "message": "Started"}],
        "behaviour": declared + handlers,
    }
    return json.dumps(spec, indent=1)


WORKFLOWS = [recall, send_back, four_eyes, owned_branches, cancelled_branches, looping_branches, boxes, checklist, counters]
SHAPES: dict[str, Callable[[int], str]] = {shape.__name__.replace("_", "-"): shape for shape in [*WORKFLOWS, requests]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--list", action="store_true")
    parser.add_argument("shape", nargs="?", choices=SHAPES)
    parser.add_argument("count", nargs="?", type=int, choices=range(2, 100), default=30, metavar="COUNT")
    args = parser.parse_args()
    if args.list or args.shape is None:
        for name, shape in SHAPES.items():
            print(name, "xml" if shape in WORKFLOWS else "saga.json")
    else:
        print(SHAPES[args.shape](args.count))


if __name__ == "__main__":
    main()
