## The XML itself

flaw-before-declaration = Something stands before the XML declaration
    .detail = An XML parser accepts nothing in front of it, not even a blank line. Export removes it.
flaw-no-root = This is a fragment, with no <workflow> around it
    .detail = It was read as if it had one. The engine needs the root and a DOCTYPE, which export adds.
flaw-mislabelled = The file says that it is UTF-16, but it is UTF-8
    .detail = The engine's parser believes the declaration and fails. Export corrects it.
flaw-no-version = The XML declaration has no version
    .detail = An XML parser requires one. Export adds it.
flaw-comment = The comment { $text } has -- inside it
    .detail = XML does not allow that, so the engine cannot read the file. Export puts spaces between the hyphens.
flaw-misplaced = { $text } is out of place
    .detail = A declaration or DOCTYPE may stand only once, at the top, and <?xml is written in lower case. Export turns it into a comment.
flaw-crowded = Two attributes of <{ $element }> have no space between them
    .detail = The engine cannot read the file. Export adds the space.
flaw-oswf = This file is in the OSWf dialect
    .detail = OSWorkflow 2.8 would refuse it as it stands. Export converts it.
flaw-no-doctype = The file has no DOCTYPE
    .detail = The engine's loader needs one. Export adds it.
flaw-foreign-doctype = The DOCTYPE is not one of the engine's own
    .detail = The loader would try to fetch the DTD that it names. Export writes the 2.8 one.
flaw-old-doctype = The file uses more than its DOCTYPE allows
    .detail = The loader checks it against that older DTD. Export writes the 2.8 one.
flaw-end-tag = <{ $element }> is closed by <{ $element }> without its slash
    .detail = It was read as </{ $element }>.
flaw-other-name = The engine knows <{ $element }> as <{ $proper }>
    .detail = It was read as that, and export renames it.
flaw-empty-list = <{ $element }> is empty
    .detail = The engine refuses an empty list. Export leaves it out.
flaw-bare-character = A bare & or < stands in <{ $element }>
    .detail = It was read as itself. XML needs &amp; and &lt;, which export writes.
flaw-stray-text = Stray text “{ $text }” stands in <{ $element }>
    .detail = It was skipped. Export turns it into a comment.
flaw-child-order = The children of <{ $element }> are out of order
    .detail = The engine's DTD fixes their order. Export sorts them.
flaw-unknown-element = The engine does not know <{ $element }> inside <{ $parent }>
    .detail = Its loader refuses the file unless validation is off. Saving keeps the element; export leaves it out.
flaw-repeated-element = <{ $parent }> has a second <{ $element }>
    .detail = The engine allows one, and only the first is shown. Merge them in the XML tab.
flaw-unknown-attribute = The engine does not know the attribute { $attribute } of <{ $element }>
    .detail = Its loader refuses the file unless validation is off. Saving keeps the attribute; export leaves it out.
flaw-bad-value = { $attribute }="{ $value }" must be { $allowed }
    .detail = The engine refuses any other spelling.
flaw-missing-attribute = <{ $element }> has no { $attribute }
    .detail = The engine requires it.

## What a conversion leaves out

loss-attribute = The attribute { $attribute } of <{ $element }> is left out
loss-element = <{ $element }> inside <{ $parent }> is left out
loss-code = The { $element } “{ $code }” has no counterpart in OSWorkflow 2.8 and is written as it stands
loss-refused = OSWorkflow 2.8 will refuse the export: { $finding }
loss-functions = The functions and validators of “{ $name }” are kept only as code to port
loss-own-functions = The functions of “{ $name }” are left out
loss-condition = A saga cannot evaluate “{ $code }”, so the sender says whether it holds, in the field { $field }
loss-statuses = Statuses and owners have no place in a saga and are left out
loss-settings = Registers, trigger functions and permissions are left out
loss-scenarios = The workflow's scenarios do not become tests. Export it as a saga, and save scenarios of that
loss-letters = The bundled font lacks { $letters }, which are drawn as boxes
loss-bus = Correlation and missing-instance policies are left out, and an event that was ignored is an action that is not available
loss-timer = Nothing starts the timer: the application must take the action { $name } when it is due
loss-activity = “{ $what }”, for { $holder }, is left out
loss-data = The data { $name } is left out
loss-filter = “{ $code }” has no counterpart in BeanShell, and becomes a condition class to write
renamed = “{ $from }” is called { $to } in C#
loss-step = “{ $name }” is never entered and is left out

## Why a conversion is refused

refusal-parallel = After “{ $name }” the parallel steps combine in more than { $most } ways, and a saga needs a state for each
refusal-no-target = “{ $name }” has a result with no step to enter
refusal-no-start = There is no initial action, so no event would start the saga
refusal-automatic = “{ $name }” is automatic and can go round or on too long, which one message cannot
refusal-join = Join { $id } can fire on a record of an earlier round, which a saga has no way to copy. `stepweave check` shows the run
refusal-twice = “{ $name }” can be current more than once, and a saga is in one state at a time
refusal-picture = { $cause }
refusal-size = The result would be too large to open: { $cause }
refusal-unread = What “{ $code }” sets up is not known, so the workflow could behave differently
refusal-no-first-event = No event starts the saga, so the workflow would have no initial action
refusal-ways = { $name } never ends, or can go more than { $most } ways
refusal-steps = With { $name }, timers and composite events combine in more than { $most } ways, and a workflow needs a step for each
refusal-data = Conditions read { $name }, but the value that { $event } gives it has no counterpart in BeanShell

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
depends-on-answers = This depends on code that only the application can evaluate.

## How far the search got

search-complete = Every run explored ({ $states })
search-stopped = Not every run was explored: { $why ->
        [states] the search stopped at its limit of { $states } states
        [memory] the search stopped at its limit of { $megabytes } MB, after { $states } states
        [pile] steps pile up, so the runs have no end
        [inputs] no inputs were found that get past a script
       *[work] the search stopped after { $states } states, with too many inputs and answers to try
    }

## Findings about sagas

unhandled-event = { $event } arrives in { $state }, which does not accept it
    .detail = The saga itself causes it, and MassTransit throws “The { $event } event is not handled during the { $state } state for the { $machine } state machine”.
endless-event = What { $event } does never ends
    .detail = Hooks or composite events set each other off, and the process would overflow its stack.
no-start = No event starts the saga
    .detail = Every message is dropped, because no instance is ever created. Handle an event in Initial.
missing-correlation = { $sure ->
        [true] { $event } cannot find its instance
       *[false] { $event } may not find its instance
    }
    .detail = { $sure ->
        [true] Nothing correlates it, and { $message } has no Guid called CorrelationId, EventId or CommandId. The bus does not start.
       *[false] Nothing that can be seen correlates it, but { $message } or the set-up cannot be seen in full.
    }
duplicate-message-type = { $first } and { $second } both carry { $message }
    .detail = The bus does not start: “An item with the same key has already been added”.
start-up-null = { $name } is used before it is declared
    .detail = { $kind ->
        [State] Only a public property is made by itself, so it is null, and start-up throws NullReferenceException.
        [Event] Only a public property is made by itself, so it is null, and start-up throws NullReferenceException.
       *[other] It is null until its declaration has run, so start-up throws NullReferenceException.
    }
start-up-no-storage = Nothing says where { $name } keeps its state
    .detail = Without a call of InstanceState, it needs exactly one property of the type State.
start-up-message-type = { $name } cannot be a message
    .detail = { $why ->
        [global] A message type must be declared inside a namespace.
       *[value] A message type must be a reference type.
    }
start-up-repeated = Two { $kind }s are called { $name }
    .detail = A saga knows its parts by name alone. Rename one of them.
start-up-unknown = There is no { $kind } called “{ $name }”
    .detail = It is named by { $holder }. Declare it, or choose another.
start-up-syntax = “{ $code }” is not a C# expression
    .detail = The export would not compile: { $cause }.
start-up-read-only = { $event } starts the saga but is read-only
    .detail = MassTransit rejects that at start-up.
start-up-no-id = { $event } starts the saga by a query, with no id for the new instance
    .detail = Each one faults with “The correlationId was not present and the saga could not be created”.
start-up-parts = { $name } needs from 1 to { $most } parts
    .detail = Each part has one bit of an int.
start-up-responses = { $name } needs from 1 to 3 responses
    .detail = MassTransit has no request with more or fewer.
start-up-hook-message = “{ $holder }” reads the message
    .detail = A hook cannot see the message that led to it. Store the value in the saga first.
publishes-own-trigger = The handler of { $event } publishes { $message }, which raises { $event } again
    .detail = The saga receives what it publishes. Publish the next command instead.
result-as-command = The saga publishes { $message }, which raises its own event { $event }
    .detail = That announces a result that nobody has produced. Publish a command, and wait for the result.
unused-state = { $name } is never entered
    .detail = Wire a handler to it, or delete it.
unused-state-finalize = { $name } is never entered
    .detail = The handler of { $holder } finalizes, which goes to Final and not to { $name }.
unused-event = No state handles or ignores { $name }
    .detail = Its messages are still consumed, and fault in every state.
dead-ignore = { $event } is not ignored in { $states }
    .detail = { $by ->
        [any] The handler for any state applies there too, and a handler always wins over Ignore.
        [declaration] A composite event or a request handles it in every state, and a handler always wins over Ignore.
       *[own] The state also has a handler for it, and a handler always wins over Ignore.
    }
leaves-end-state = { $event } takes an instance out of { $state }, to { $to }
    .detail = { $state } has no way out of its own, but the handler for any state applies there too.
stuck-in-initial = { $event } can store an instance that stays in Initial
    .detail = The instance is created first, and this way through makes no transition.
never-removed = Finalized instances are never deleted
    .detail = There is no completion test, so they stay in Final, where every later message faults.
inconsistent-correlation = { $event } correlates by { $field }, and other events by { $usual }
    .detail = Unless both hold the same id, it finds no instance and is dropped.
select-id-differs = { $event } correlates by { $field }, but gives a new instance the id { $selected }
    .detail = Unless both are the same, later messages find no instance.
blanket-ignore = Every unhandled event is ignored
    .detail = That hides messages that come out of order along with harmless duplicates.
similar-names = { $first } and { $second } spell one word in two ways
    .detail = Names that look like one step are easily taken for the same message.
duplicate-faults = A second { $event } faults in { $states }
    .detail = Brokers deliver at least once. Ignore it in the states that come after it.
duplicate-restarts = A second { $event } starts the finished process again
    .detail = The instance has been deleted by then, so nothing shows that it is a duplicate.
early-message-lost = { $event } is lost if it comes before the start
    .detail = It finds no instance, and reaches neither the error queue nor the skipped queue.
late-message-faults = A late { $event } faults in { $state }
    .detail = Another event moved the instance on while this one was on its way.
filter-gap = { $event } can match no filter in { $state }
    .detail = It then counts as handled, and vanishes.
no-timeout = { $state } can wait for ever for the answer to { $command }
    .detail = { $guessed ->
        [true] No timer is running. What answers the command was guessed from names.
       *[false] No timer is running.
    }
no-request-timeout = The request { $name } has no timeout
    .detail = If nobody answers, the instance waits for ever.
no-outbox = The answer to { $command } can overtake the save
    .detail = With the outbox off, a command leaves before the instance is saved.
redundant-select-id = SelectId adds nothing for { $event }
    .detail = CorrelateById already gives a new instance that id.
obsolete-name = context.{ $name } is obsolete
    .detail = MassTransit 8 calls them context.Saga and context.Message, as the export does. Only the first use is shown.
code-unread = This set-up code is not interpreted: { $code }
    .detail = It is exported as it stands, but the simulator and the checker do not see what it does.
code-inactive = This code is left out by #if
    .detail = The file is read with no symbol defined, and an export does not have these lines.
code-other-machine = { $name } is another state machine, and is not read
    .detail = Only the first one in a file is. Move it to a file of its own.
code-lost-by-substate = What was bound to { $name } before this call is lost
    .detail = SubState replaces the state with an empty one. Call it first.
code-not-utf8 = This text is not UTF-8
    .detail = An export has � in place of the letters that could not be read. Save the file as UTF-8.
code-catch = What this does when the set-up throws is left out
    .detail = The statements inside the try are read, and exported without it.
code-not-carried = { $name } is not carried into an export
    .detail = The uninterpreted code needs too many types. Reference the project that declares it.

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
fix-delete = delete it
fix-do-not-publish = do not publish it
fix-publish-command = publish { $name } instead
fix-ignore-there = ignore and log it there
fix-ignore-later = ignore it in those states
fix-let-ignore-win = let the Ignore win
fix-start-with = start with { $event }
fix-correlate = correlate by { $field }
fix-own-message = give it a message of its own
fix-writable = let it save
fix-new-id = give it a new id
fix-declare-first = declare it first
fix-go-to = go to { $name } instead
fix-do-not-start = do not start with it
fix-otherwise-finalize = otherwise finalize
fix-complete = delete them when finalized
fix-no-select-id = remove SelectId
fix-let-fault = let them fault
fix-respell = spell it “{ $word }”
fix-redeliver = redeliver it
fix-log-the-rest = log the rest
fix-timeout = add a timeout
fix-outbox = turn the outbox on
start-up-no-field = { $owner } has no field “{ $name }”
    .detail = It is named by { $holder }, so the export would not compile.
start-up-no-message = “{ $holder }” reads the message
    .detail = Its event brings none. Store the value in the saga first.
loss-open-end = “{ $name }” goes on taking events and leads nowhere, so a case there never completes
loss-note = The note “{ $text }” is left out
loss-description = The description of “{ $name }” is left out
code-attribute = { $code } on { $name } is left out of an export
loss-comments = Comments between statements and between members are left out
