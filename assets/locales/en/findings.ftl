## Findings

duplicate-id = { $kind ->
        [step] The steps “{ $first }” and “{ $second }” both have the id { $id }
        [action] The actions “{ $first }” and “{ $second }” both have the id { $id }
       *[other] Two { $kind }s have the id { $id }
    }
    .detail = { $kind ->
        [action] An action is called by its id, so each needs its own.
       *[other] The engine only ever uses the first.
    }
duplicate-name = Steps { $first } and { $second } are both called “{ $name }”
    .detail = People will not be able to tell them apart.
no-target = “{ $name }” leads nowhere
    .detail = Drag a wire from its pin to a step, a split or a join.
nowhere-to-stay = “{ $name }” stays in the same step, but there is none to stay in
    .detail = The engine fails when a case gets here. Wire it to a step.
unknown-target = “{ $name }” leads to { $kind } { $id }, which does not exist
    .detail = The engine fails when a case gets here. Wire it to something that does.
starts-at-join = “{ $name }” starts the case at join { $id }
    .detail = There is no branch to arrive there yet, so the engine fails. Wire it to a step or a split.
unknown-common-action = “{ $step }” uses the common action { $id }, which does not exist
    .detail = Remove the reference, or declare the action.
gateway-chain = { $name } leads straight to { $kind } { $id }
    .detail = The engine does not follow one split or join into another, and fails when a case gets here.
no-initial-action = There is no initial action
    .detail = No case can start, and the engine refuses the file. Drag a wire from the start to the first step.
no-steps = There are no steps yet
    .detail = The engine needs at least one. Double-click the canvas to add it.
reserved-step-id = “{ $name }” has the id -1
    .detail = The engine reserves it for “stay in the same step”, and refuses the file.
no-name = { $name } has no name
    .detail = The engine refuses the file.
empty-permission = A permission of “{ $name }” has no condition
    .detail = The engine refuses the file.
no-unconditional-result = “{ $name }” has no unconditional result
    .detail = The engine refuses the file. Add one in the inspector.
no-branches = { $name } has no branches
    .detail = The engine refuses the file. Drag a wire from the split to the first step of each branch.
empty-join = { $name } has no condition
    .detail = The engine refuses the file. Choose which branches it waits for.
empty-result = A conditional result of “{ $name }” has no condition
    .detail = The engine refuses the file. Add a condition or delete the result.
no-old-status = A result of “{ $name }” has no old status
    .detail = The engine requires one on every result.
no-status = A result of “{ $name }” enters a step without giving it a status
    .detail = The engine refuses the file.
untyped-group = The conditions of “{ $name }” do not say whether all or any must hold
    .detail = The engine refuses the file. They are read as “any” until you choose in the inspector.
script-ends-cdata = A script of “{ $name }” contains ]]>
    .detail = The engine refuses the file, however that is escaped. Put a space before the >.
unwritable = The { $field } “{ $value }” contains { $letter }
    .detail = The engine refuses the file, even though the character is escaped correctly. Write it without.
script-syntax = A script of “{ $name }” cannot be parsed: { $cause }
    .detail = Near: { $near }
script-non-ascii = A script of “{ $name }” has the literal “{ $literal }”
    .detail = The BeanShell that ships with OSWorkflow 2.8.0 garbles it, so it never matches.
ignored-attribute = { $fields ->
        [both] The status “{ $value }” and the owner of “{ $name }” are never used
       *[other] The { $fields } “{ $value }” of “{ $name }” is never used
    }
    .detail = { $reason ->
        [finish] The action ends the case, so no step is entered.
       *[other] The result leads to a { $reason }, whose own results set status and owner.
    }
status-never-set = “{ $name }” waits for the status “{ $status }”, which nothing gives { $step }
    .detail = The condition is never true.
status-near-miss = “{ $name }” waits for the status “{ $status }”, but { $step } gets “{ $near }”
    .detail = Statuses are compared exactly, so the condition is never true.
join-waits-for-stranger = { $name } waits for step { $id }, which has no wire to it
    .detail = A join sees only the steps that lead to it, so this step never has a status there.
unreachable-step = No case ever reaches “{ $step }”{ $more ->
        [none] {""}
        [one] , nor the step after it
       *[other] , nor the { $count } steps after it
    }
    .detail = { $wired ->
        [true] A wire leads there, but no run takes it.
       *[false] Wire a result to it, or delete it.
    }
dead-action = “{ $action }” in “{ $step }” is never available
    .detail = { $guarded ->
        [true] Its conditions do not hold for any caller or inputs while a case waits there.
       *[false] No case waits there for it: an automatic action goes first, or a condition on every action stops it.
    }
dead-result = “{ $action }” never takes its result for “{ $test }”
    .detail = { $first ->
        [true] The condition never holds when the action is taken.
       *[false] Either an earlier result always wins, or the condition never holds.
    }

missing-code = Something in “{ $name }” has no { $kind ->
        [beanshell] script
       *[other] class name
    }
    .detail = The engine throws as soon as a case comes to it.
misplaced-class = { $class } in “{ $name }” is { $condition ->
        [true] a function, not a condition
       *[false] a condition, not a function
    }
    .detail = The engine throws as soon as a case comes to it.
ignored-due-date = The engine ignores the due date “{ $value }” in “{ $name }”
    .detail = { $enters ->
        [true] It takes only a positive number of milliseconds, or a variable that holds one or a date.
       *[false] This result enters no step. A due date counts on the result that does.
    }
unset-variable = Nothing sets ${"{"}{ $variable }{"}"} in “{ $name }”
    .detail = It comes from the function { $function }, earlier in the same action. Without that the step gets no owner, unless the application passes one.

## Why a run stops

stop-judged-elsewhere = the engine judges this common action only for “{ $judged }”, the oldest step that has it, and there it is not available to this caller
stop-repeated = the engine runs the automatic action “{ $action }” once more, for no step, and throws
told-negated = { $verdict }, { $holds ->
        [true] but must not be
       *[false] as it must be
    }
stop-missing-code = a class name or a script was left out
stop-script-not-text = its whole text is one ${"{…}"}, which gives { $value } and not a text
told-repeated = No longer available, but the engine remembers that it was, and runs it for no step

## Findings about a run

auto-loop = Automatic actions fire each other for ever: { $circle }
    .detail = The engine overflows its stack, with the case half moved.
action-fails = The engine can fail on “{ $action }”
    .detail = In this run { $cause }.
deadlock = A case can get stuck in “{ $step }”
    .detail = { $cause ->
        [start] It starts in a step without actions, and the engine does not complete a case on starting it.
        [owner] Only the owner may act there, and the step has none.
        [status] It arrives as “{ $status }”, but the actions there wait for “{ $wanted }”.
       *[other] None of the actions there can be taken, by any caller with any inputs.
    }
cannot-finish = A case that gets to “{ $step }” may never finish
    .detail = It can only go round in { $circle }.
join-never-fires = Join { $join } can fail to fire
    .detail = Its condition is still false after the arrival of { $waiting }. The case completes and skips what follows.
join-bypassed = Join { $join } never fires after “{ $action }” in “{ $step }”
    .detail = That branch never arrives, so the work of { $waiting } is dropped. The case completes and skips what follows the join.
join-fires-early = Join { $join } can fire before “{ $step }” has been done again
    .detail = After going back, it takes the record from the round before, while that branch is still under way.
join-fires-twice = Join { $join } can fire a second time when “{ $step }” arrives
    .detail = Its split has not run again in between, so what follows is started twice in one round.
step-opens-twice = “{ $step }” can be open twice at once
    .detail = It is entered again while it is still open, so it and all that follows are done twice.
unbounded = “{ $step }” can pile up without limit
    .detail = Each round that ends in “{ $action }” leaves one more open.
join-counts-send-back = Join { $join } can fire without “{ $step }” after “{ $action }”
    .detail = That action closes the step with a status that the join waits for, so the case goes on while the branch is still under way.
join-fires-on-old-data = Join { $join } can fire while “{ $step }” is still open
    .detail = After going back, “{ $datum }” still has its value from the round before, since nothing resets it.
only-abandon = A case in “{ $step }” can be left with only “{ $action }”
    .detail = Nothing else leads on from there, for any caller with any inputs, so the case can only be abandoned.
auto-repeats = “{ $action }” runs once too often in a parallel branch
    .detail = The engine remembers that it was available, and runs it again for no step. { $throws ->
        [true] The engine then throws, and the action that set it off fails.
       *[false] That leaves one more step open.
    }
common-action-refused = “{ $action }” is offered in “{ $step }” and then refused
    .detail = The engine judges a common action only for the oldest step that has it, which is “{ $judged }”.
depends-on-answers = This depends on code that only the application can evaluate.

## How far the search got

search-complete = Every run explored ({ $states })
search-to-faults = Every run explored as far as its first fault ({ $states })
search-assuming = Every run explored ({ $states }), assuming that { $assumptions }
search-stopped = Not every run was explored: { $cause }
stopped-at-states = the search stopped at its limit of { $states } states
stopped-at-memory = the search stopped at its limit of { $megabytes } MB, after { $states } states
stopped-at-work = the search stopped after { $states } states, with too many inputs and answers to try
stopped-at-pile = steps pile up, so the runs have no end
stopped-undecided = it could not be decided whether every case ends, or whether a suspected fault can really happen
growth-of-action = “{ $action }” branches on too many inputs or data at once.
growth-of-branches = Up to { $count } steps are open at once and bear on each other: { $steps }.
growth-of-data = The case data take many values together: { $names }.
doubt-in-step = It concerns cases in “{ $step }”.
growth-of-steps = The design has { $count } steps.
not-proved = The design is not proved: { $cause }
    .detail = What was found stands, but there may be more. { $growth }
assumed-condition = “{ $code }” can answer either way
assumed-validator = “{ $code }” lets some input pass
assumed-function = “{ $code }” returns, and changes no data that the workflow sets itself
assumed-more = { $count } more things about code that cannot be evaluated
list-of-assumptions = { $first }; { $next }

## Fixes

fix-mend = repair the XML
fix-renumber = use the id { $id }
fix-start-in = start in “{ $step }”
fix-finish = “{ $action }” ends the case
fix-remove-reference = remove the reference
fix-step-between = put a step between
fix-name = call it “{ $name }”
fix-wait-for-all = wait for all branches
fix-status = use “{ $status }”
fix-escape = write it as \uXXXX
fix-remove = remove it
fix-spelling = wait for “{ $status }”
fix-manual = make “{ $action }” manual
fix-owner = the caller owns it
fix-arrive-as = arrive as “{ $status }”
fix-wait-as-wired = wait for what the wires bring
fix-any-condition = any condition is enough
fix-try-first = move it to the top
fix-finish-instead = end the case, with no end step
fix-wait-for-open-steps = also wait while an earlier step is open
fix-reset-at-split = reset the data at the split
fix-milliseconds = write it in milliseconds, as { $delay }
fix-delete = delete it
