kind = { $kind }
counted = { $count } { $noun }{ $count ->
        [one] {""}
       *[other] s
    }
title-and-detail = { $title }. { $detail }
cannot-read = cannot read { $path }: { $cause }
cannot-write = cannot write { $path }: { $cause }
export-was-cancelled = the export was cancelled

## Why a run or an edit stops

stop-unavailable = the action is not available
stop-invalid = a validator refuses it: { $complaint }
stop-unanswered = “{ $question }” cannot be evaluated and has no answer
stop-script = { $what } fails: { $cause }
stop-endless-actions = the automatic actions never end, and the engine would overflow its stack: { $circle }
stop-no-such-event = the saga has no event “{ $name }”
stop-no-message = “{ $name }” has no message, so it cannot come over the bus
stop-other-instance = it would start another instance, and a run follows only one
stop-endless-activities = its activities set each other off for ever
saga-edit-gone = That element is no longer in the saga.
saga-edit-name-taken = There is already { $what } called “{ $name }”.
saga-edit-bad-name = A name cannot be empty, be “*”, or have a dot in it.
saga-edit-not-a-target = “Any state” is not a state that an instance can be in. Wire it to one that is.
saga-edit-in-code = Code that Stepweave does not interpret makes this transition. Change the code in the inspector.
saga-edit-own-parent = A state cannot be part of itself.

## Workflow: describe

step-numbered = Step { $id }
action-numbered = Action { $id }
split-numbered = Split { $id }
join-numbered = Join { $id }
not-test = not { $test }
between-all = {" "}and{" "}
between-any = {" "}or{" "}
always = always
of-step = {" "}of step { $id }
status-is = status{ $place } is { $status }
test-is-owner = caller is the owner{ $place }
test-is-not-owner = caller is not the owner{ $place }
test-in-group = caller is in { $group }
remember-the-caller = remember the caller
find-the-last-owner = find the last owner of step { $id }
step-in-a-test = step { $id }
operator-and = and
operator-or = or

## Saga: describe

the-any-state = Any state
on-leaving = On leaving
before-entering = Before entering
after-leaving = After leaving
on-entering = On entering
does-publish = publish { $message }
does-send = send { $message }
does-respond = respond { $message }
does-start = start { $timer }
does-request = request { $request }
does-stop = stop { $timer }
does-log = log “{ $text }”
does-if = if { $condition }
does-go-to = go to { $state }
does-finalize = finalize
does-throw = throw { $exception }
does-catch = catch { $exception }
does-nothing = do nothing
does-code = code: { $code }
event-in-states = { $event } in { $states }
ignore-in-states = Ignore { $event } in { $states }
composite-named = Composite event { $name }
timer-named = Timer { $name }
request-named = Request { $name }

## Workflow: simulation: explain

trigger-numbered = Trigger function { $id }
due-in = due in { $span }
so-the-unconditional-result = so the unconditional result is taken
to-split = → Split { $id }
to-join = → Join { $id } { $verdict }
join-verdict-fires = fires
join-verdict-waits = waits
told-complete = The case is complete
skipped = Skipped: { $functions }
read-nothing = no { $name }
read-value = { $name } is { $value }
as-answered = as answered
test-verdict = “{ $test }” is { $holds }
available-it-has-no = Available: it has no conditions.
available-because = Available: { $tests }.
unavailable-because = Not available: { $tests }.
depends-on-which-only = Depends on “{ $test }”, which only the application can evaluate.
not-available-while-this = Not available: { $stop }. While this fails, the engine lists no action at all.

## Workflow: simulation: waiting

every-branch-has-reached = Every branch has reached join { $id }, but its condition is false.
join-waits-for-some = Join { $id } is waiting for { $more } more of: { $names }.
join-waits-for-all = Join { $id } is waiting for { $names }.

## Saga: simulation: explain

lost-on-the-way = Lost on the way
a-second-copy-is-in-flight = A second copy is in flight
arrives-before-the-save = Arrives before the save
no-instance-redelivered = Finds no instance, and will be redelivered
finds-no-instance = Finds no instance
no-instance-dropped = Finds no instance, and is dropped without a trace
handled-with-no-change = Handled, with no change
creates-the-instance = Creates the instance
condition-verdict = { $condition } is { $holds }
no-filter-matches-so = No filter matches, so nothing happens
publishes = Publishes { $message }
sends = Sends { $message }
responds-with = Responds with { $message }
schedules = Schedules { $message }
requests = Requests { $message }
logs = Logs “{ $text }”
raises = Raises { $event }
ignores = Ignores { $event }
ignores-as-it-does = Ignores { $event }, as it does whatever is unhandled
the-timer-is-stale = The timer is stale, so nothing happens
catches = Catches { $exception }
code-not-run-here = Code not run here: { $code }
the-outbox-drops-what = The outbox drops what was sent
the-instance-is-complete = The instance is complete, and is deleted
outside = Outside
scheduler = Scheduler
service-of = { $command } service

## Saga: simulation

no-such-timer-has = no such timer has been scheduled
no-such-request-has = no such request has been made
no-is-in-flight = no { $event } is in flight
only-a-reply-to-the-last = only a reply to the last change, sent without an outbox, can overtake its save
true-or-false = true or false
a-whole-number = a whole number
a-number = a number
published = published

## Design

share-covered = { $taken } of { $all } { $noun }
covered-steps = steps
covered-results = results
covered-states = states
covered-handlers = handlers

## Lookup

workflow = Workflow
settings = Settings
state = State
event = Event
message = Message
statement = Statement
data = Data

## Document: files

it-is-larger-than = it is larger than { $megabytes } MB
folder-is-read-only = its folder is read-only
folder-is-missing = its folder does not exist
file-is-read-only = the file is read-only

## Document: source

c-is-never-written = C# is never written in place. Save the saga as NAME.saga.json, or export it
the-name-of-a-saga = the name of a saga spec must end in .json
a-workflow-is-xml = a workflow is XML, and a name that ends in .json would not open again

## Document: tables

findings = Findings
summary-proved = no problems
summary-nothing-found = nothing found
summary-counts = { $errors }, { $warnings }, { $notes }
summary-with-search = { $tally }. { $search }.
page-check = Check
page-outcome = Outcome
page-assumptions = Assumptions
page-assumed = The search assumed that
severity = Severity
rule = Rule
finding = Finding
the-end = The end
steps-heading = Steps
id = Id
step = Step
actions = Actions
actions-and-results = Actions and results
action = Action
available-if = Available if
chosen-if = Chosen if
leads-to = Leads to
status = Status
owner = Owner
states-heading = States
part-of = Part of
description = Description
behaviour = Behaviour
only-if = Only if
activities = Activities
messages = Messages
fields = Fields
answered-by = Answered by

## Saga: edit: add

a-state = a state

## Saga: edit: cell

cell-handled = handled
cell-ignored = ignored
cell-logged = ignored and logged
cell-faults = faults

## Saga: edit: rename

a-message = a message
an-event = an event
a-field = a field

## Machine: scenario

run-numbered = Run { $number }
event-failed = failed: { $error }
was-expected-to-fail = was expected to fail, but did not
was-refused = was refused: { $reason }
was-expected-to-be = was expected to be refused, but went through
mismatch-at-event = event { $number }: { $complaint }
has-no-field = { $path } has no field "{ $key }"
mismatch-of-values = { $path } is { $got }, not { $expected }

## Formats

line-column = line { $line }, column { $column }

## Workflow: engine: calls

a-statuscondition-has-no = a StatusCondition has no status
status-of = status of { $step }
owner-of = owner of { $step }
mostrecentowner-has-no-stepid = MostRecentOwner has no stepId
the-script = the script “{ $summary }”
a-script-cannot-be = a script cannot be parsed: { $error }

## Workflow: engine: turn

has-no-unconditional-result = “{ $name }” has no unconditional result
the-result-stays-in-the-same = the result stays in the same step, but there is no single step to stay in
the-result-leads-to-which = the result leads to { $space } { $id }, which does not exist
the-result-leads-nowhere = the result leads nowhere
the-engine-cannot-go = the engine cannot go from one split or join straight to another
the-status-has-no = the status { $status } has no value
split-has-no-branches = split { $id } has no branches
no-single-step-is-current = no single step is current, so no branch can arrive at join { $id }
join-has-no-result = join { $id } has no result

## Check: rules

the-workflow = the workflow

## Check: rules: status never set

whichever-step = any step
that-step = that step
new-step-before = Before { $kind } { $id }
generated-run-end = “{ $action }” in { $step }
the-saga = the saga
on-event = on { $event }
an-enum = an enum
