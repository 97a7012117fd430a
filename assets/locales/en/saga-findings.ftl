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

## What kept the search of a saga from a proof

saga-growth-data = In “{ $state }” the values of { $fields } multiply each other.
saga-growth-messages = In “{ $state }” the messages { $events } can arrive in any order.
saga-growth-conditions = The conditions that handle “{ $event }” can combine in too many ways.
saga-growth-loop = A fault may lie behind many rounds of a loop that changes { $fields }, but no run to it was found.
saga-growth-assumed = A fault may lie behind a condition that cannot be decided, but no run to it was found. Those conditions are: { $code }

## What the search assumed. Each reads on from “assuming that”.

assumed-saga-code = “{ $code }” does not throw, and changes neither the saga's state nor its data
assumed-saga-rest-of-code = what could not be read of “{ $code }” does not throw, and changes neither the saga's state nor its data
assumed-saga-setup = what could not be read of the set-up code “{ $code }” does not change how the saga behaves

## Fixes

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
