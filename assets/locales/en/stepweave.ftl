### Grouped by the folder that uses them.

## Shared

gesture-send-back-to = Send back to…
gesture-connect = Connect to…
laying-out = Laying out…
drawing-failed = This version cannot be drawn, which is a fault of Stepweave's. You can still undo and save.
card-element = { $kind ->
    [step] step
    [split] split
    [join] join
    [state] state
    [note] note
    [any-step] any-step
    [any-state] any-state
   *[start] start
    } { $id }
save-as = Save as…
format-saga = Saga spec
save = Save
new-note = Note
command-export = Export…
search-or-run = Search or run…
comparing = Comparing…
stop-comparing = Stop comparing
sequence = Sequence
changes = Changes
depends-on-answers = This depends on code that only the application can evaluate.
title-and-detail = { $title }. { $detail }
job-crashed = This failed, which is a fault of Stepweave's
update-expectations = Expect what happens now
play = Play
activities = Activities
data = Data
value = Value
state = State
event = Event
statement = Statement
part-of = Part of
description = Description
only-if = Only if
name = Name
message = Message
on = On
off = Off
type = Type
events = Events
messages = Messages
states-heading = States
fields = Fields
field = Field
part-of-whole = { $part } of { $whole }
scheduler = Scheduler
outside = Outside
event-in-states = { $event } in { $states }
delete = Delete
leads-to = Leads to
nowhere = Nowhere
between-any = {" "}or{" "}
workflow = Workflow
start = Start
action = Action
function = Function
step = Step
step-numbered = Step { $id }
id = Id
any-step-heading = Any step
case-complete = The case is complete.
unavailable-to-requester = Not available: never the person who submitted it.
field-value-yes = Yes
field-value-no = No
json-misspelt-key = there is no key “{ $unknown }” here; did you mean “{ $meant }”?
diff-no-changes = No change in meaning.
assumed-condition = “{ $code }” can answer either way
saga-too-large = the saga has more than { $most } { $what ->
   *[states] states
    [events] events
    [messages] messages
    [statements] statements
    [fields] fields in one type
    [activities] activities
    [nesting] levels of nested activities
    [copies] activities, counting each in every state that has it
    [substates] levels of substates
    [bases] base types for one message
    [transitions] transitions
    }
send-back-from-first = Nothing comes before this to send a case back to.
start-up-null = { $name } is used before it is declared
    .detail = { $kind ->
        [State] Only a public property is made by itself, so it is null, and start-up throws NullReferenceException.
        [Event] Only a public property is made by itself, so it is null, and start-up throws NullReferenceException.
       *[other] It is null until its declaration has run, so start-up throws NullReferenceException.
    }
card-waits-for = waits for { $event }
overview-sends = sends { $message }
scenario-misplaced-key = the key “{ $key }” does nothing here; it belongs { $home }
scenario-on-event = on an event
mismatch-missing-field = { $path } has no field "{ $key }"
new-onward = Continue
rule = Rule
page-setting = Setting
card-restricted = if…
card-if = if { $condition }
card-otherwise = otherwise
overview-due = varies
not-test = not { $test }
overview-condition = on a condition
between-all = {" "}and{" "}
approval-days = { $count ->
    [one] { $count } day
   *[other] { $count } days
}
approval-hours = { $count ->
    [one] { $count } hour
   *[other] { $count } hours
}
approval-minutes = { $count ->
    [one] { $count } minute
   *[other] { $count } minutes
}
approval-seconds = { $count ->
    [one] { $count } second
   *[other] { $count } seconds
}
stop-unanswered = “{ $question }” cannot be evaluated and has no answer
edit-gone = That element is no longer in the document.
fix-remove = remove it
fix-delete = delete it
case-now-in = Now in: { $place }
current = Current
question-title = “{ $name }” meets a condition that only the application can evaluate. Is it true?
eval-undefined = { $name } is not defined; an input is read as transientVars.get("{ $name }")
eval-division = division by zero

## src/app

typing-description = What happens here
typing-owner = Who gets the case
cancel = Cancel
edit-label = Edit { $label }
menu-templates = New from a template
recent-files-menu = Open a recent file
clear-recent-files = Clear this list
cannot-open-window =
    cannot open a window: { $error }
    `stepweave --help` lists the commands that need none
show-table-cell = Show its cell in the table
palette-find-hint = Find a name, an id, a status or a script
nothing-matches = Nothing matches.
no-problems-found = No problems found.
scenarios-not-played = The scenarios were not played
workflows-and-sagas = Workflows and sagas
all-files = All files
if = If
operator = Operator
condition = Condition
then = Then
otherwise = Otherwise
class = Class
tool-step = + Step
tool-lay-out = Lay out
start-page-tagline = Draw a workflow or a saga, see what is wrong with it, and step through a case.
start-page-drop-hint = You can also drop a file on this window, or paste XML, a spec or C# into it.
start-page-templates = New from a template
samples = Samples
recent-files = Recent files
changed-on-disk-status = File changed on disk
scenarios-pass = { $count ->
    [one] 1 scenario passes
   *[other] { $count } scenarios pass
    }
problem-count = { $count ->
    [0] No problems
    [one] 1 problem
   *[other] { $count } problems
    }
scenarios-not-saved = The scenarios are not saved
scenarios-not-read = The scenarios cannot be read
scenarios-fail = { $count ->
    [one] 1 scenario fails
   *[other] { $count } scenarios fail
    }
close-named = Close { $name }

## src/app/canvas

chooser-hint = Type a name, or click a node.
chooser-no-match = Nothing has that name.
tool-fit = Fit
outline = Outline
blank-approval = Click the plus, or press Tab, to add the first step.
    The plus on each wire then adds a step, a condition or a countersign.
tool-select-area-hint = Drag a box around what you want to select.
tool-make-space-hint = Drag to push everything past that line aside, or press the arrow keys to push from the selected node on. Escape ends it.
view-overview = Overview
view-detail = Detail
repaired-dismiss = Dismiss this note
repaired-fix = Fix the file
repaired-title = Mended while reading; the text itself is unchanged
repaired-item = { $slip }.
drag-insert = Insert here
here-note = Add note here
here-remove-breakpoint = Remove breakpoint
here-set-breakpoint = Set breakpoint
minimap = Minimap
outline-hide = Hide the outline
outline-go-to = Go to { $node }
pad = Context pad
plus-after = Insert after { $from }
plus-between = Insert between { $from } and { $to }
plus-approval = Approval step
    .detail = Someone fills in or approves the case.
plus-automatic = Automatic step
    .detail = The application does something, and the case goes on at once.
plus-condition = Condition
    .detail = A second way on, which is taken when a field has certain values.
plus-countersign = Countersign
    .detail = Several people approve: all of them, any one, or at least so many.
plus-state = State
    .detail = The saga waits here for one more event.
plus-parallel = Parallel steps
    .detail = Two commands go out together, and the saga waits for both results.
plus-signer = + Signer
speech-current = { $node }, current: { $standing }
tip-available-if = Available if { $condition }
speech-problems = Problems of { $node }
speech-handle = New { $kind ->
    [branch] branch
    [handler] handler
   *[action] action
    } from { $node }
tip-handle = Drag to where a new { $kind ->
    [branch] branch
    [handler] handler
   *[action] action
    } should lead
speech-add-signer = Add a signer to { $node }
speech-pin = Pin { $number } of { $node }
speech-row = { $row } in { $node }
speech-wire = the wire from { $from } to { $to }
speech-loose-wire = the wire from { $from }, which has no target
speech-selected = Selected: { $what }
speech-selected-count = Selected: { $count ->
    [0] nothing
    [one] 1 element
   *[other] { $count } elements
    }
typing-note = Text of the note
typing-name = New name

## src/app/dialogs

export = Export
export-holds-tables = With the diagram come its tables and the findings.
export-view-heading = View
export-view-overview = Overview: who does what
export-view-detail = Detail: every action and result
export-mark-changes = Mark the changes since { $name }
export-conversion-refused = This design cannot be converted. { $reason }.
export-format-refused = This design cannot be exported in this format: { $reason }.
export-has-errors = The Problems list has { $errors }. You can export all the same.
export-losses-heading = Not carried over, or renamed
solution-with-tests = Solution with tests…
copy = Copy
format-xml = MyWF XML for the engine (OSWorkflow 2.8)
format-csharp = C# for MassTransit 8
format-html = A web page with the diagram, tables and findings
format-pdf-a4 = PDF on A4
ok = OK
file-dialog-waiting = Choose a file in the system's dialog.
overwrite-title = The file exists
replace-question = Replace { $path }?
replace = Replace
overwrite-changed-title = The file has changed on disk
replace-or-load-question = Replace { $path } with this version, or load the file? If you load it, Undo brings this version back.
reload-accept = Load the file
overwrite-edited-title = This would replace somebody's work
overwrite-edited-question = { $count ->
    [one] This file is not an export of this kind, or has been edited since:
   *[other] These files are not exports of this kind, or have been edited since:
    }
spec-losses-title = A saga spec leaves some of the C# out
spec-losses-hint = The C# itself is not changed.
save-as-spec = Save as a spec…
add = Add
restore-unsaved-work = Restore unsaved work?
recovery-explanation = Stepweave ended before these were saved. No file is changed until you save.
restore = Restore
not-now = Not now
recovery-discard = Delete the copies
unsaved-changes-question = Save the changes to { $name }?
unsaved-changes-warning = They will be lost otherwise.
dont-save = Don't save
reload-title = { $name } has changed on disk
reload-warning = You have unsaved edits here. If you load the file, Undo brings them back.
decide-later = Decide later
reload-decline = Keep my edits
save-run-title = Save this run as a scenario
save-run-hint = What happened after each action becomes what the scenario expects.
scenario-name = Scenario name
about-description = A designer, checker and simulator for OSWorkflow workflows and MassTransit sagas
about-licence = Under the MIT or the Apache-2.0 licence. The font is Noto Sans CJK SC, under the SIL Open Font License 1.1.
progress-seconds = Working for { $seconds } s…
progress-seconds-and-states = Working for { $seconds } s… { $states } states explored
open-title = Open a file
open = Open
compare-title = Compare with an earlier version
compare = Compare
export-solution-title = Write a solution into a folder
export-file-title = Write a file
path = Path
hint-add = Add a step
hint-add-how = Double-click the canvas
hint-insert = Insert a step in a wire
hint-insert-how = Click its plus; double-click it; or drop a step on it
hint-connect = Connect or reconnect
hint-connect-how = Drag a pin or an arrowhead
hint-branch = Add an action or a branch
hint-branch-how = Drag from the + or the ring beside a node
hint-bend = Bend a wire, in Detail
hint-bend-how = Drag it; a double click removes a point
hint-rename = Rename in place
hint-rename-how = Double-click, or Enter
hint-select = Select several
hint-select-how = Shift+click, Shift+drag, Ctrl+arrows
hint-navigate = Travel along the flow
hint-navigate-how = Arrows
hint-move = Move, in Detail
hint-move-how = Drag, or Shift+arrows
hint-pan = Pan
hint-pan-how = Drag, scroll, or Alt+arrows
hint-zoom = Zoom
hint-zoom-how = Pinch, or Ctrl+scroll
hint-breakpoint = Set a breakpoint
hint-breakpoint-how = In Simulate, right-click a step
keys-and-gestures = Keys and gestures
shortcuts-canvas-heading = On the canvas

## src/app/inspector

choose-what = Choose { $what }
no-choices = Nothing to offer yet
whole-number-required = This must be a whole number.
remove = Remove
move-down = Move down
move-up = Move up
add-what = Add { $what }
selected = { $count } selected
multiple-selection-hint = Drag one of them to move them all.
delete-selection = Delete them
note-text = Text
note-hint = A note shows on the canvas and in pictures. The engine never sees it.

## src/app/panels

comparison-summary = Since { $name }: { $changes }, { $moves } moved
problems = Problems
scenarios = Scenarios
problems-empty = Whatever is wrong appears here as you draw.
checking = Checking…
explored-but-not-proved = Every run was explored, but the design is not proved.
assumptions-heading = It was assumed that:
more-assumptions = … and { $count } more. Click to see all.
switched-off-in-places = Switched off in places: { $rules }.
switch-all-on = Switch all on
cause-places = { $count } problems{ $known ->
    [0] {""}
    [one] , line { $lines }
   *[other] , lines { $lines }
    }
about-this-rule = About this rule
finding-line = line { $line }
finding-show-source = Show it in the file's text
only-possible = Possible:
fix = Fix: { $label }
show-the-run = Show the run
switch-off-for-element = Switch it off for this element
switch-off-for-file = Switch it off for this file
run-all = Run all
generating = Generating…
generate = Generate
undo-delete = Undo delete
scenarios-empty = No scenarios yet. Save a run in Simulate, or generate some that take every way through.
scenarios-summary = { $passed } passed, { $failed } failed. They cover { $coverage }, shaded in Design.
more-for-scenario = More for { $title }
delete-scenario = Delete this scenario
play-named = Play { $title }
verdict-failed = × failed
verdict-passed = ✓ passed
verdict-not-played = not played
source-excerpt-hint = This file is large, so only the selected node is shown.
xml-source = XML source
source = Source
source-invalid = The canvas waits for valid text, which will replace the design. At { $cause }
discard-source-text = Discard this text

## src/app/saga

assign = Assign
publish = Publish
send = Send
respond = Respond
add-schedule = Start a timer
add-unschedule = Stop a timer
add-request = Make a request
log = Log
go-to = Go to
finalize = Finalize
throw = Throw
catch = Catch
do-nothing = Do nothing
code-not-interpreted = Code, not interpreted
add-activity = Add an activity…
no-data-fields-hint = Declare data in the saga's own form, which ← leads to.
address = Address
timer = Timer
request = Request
text = Text
comment = Comment
bases = Bases
base = Base
code = Code
simulated-effect = What the simulator does for it
new-command = A new command…
exception-type = Exception type
choose = Choose…
add-menu = Add…
decided-by-code = As the code says
invalid-csharp = Not C#: { $error }.
no-message = No message
handlers = Handlers
correlation-heading = Finding the instance
message-by-convention = message.{ $path }, by convention
correlation-id-example = such as message.OrderId
by-id = By id
by-query = By query
correlation-query-example = such as saga.Cart == message.Cart
new-id = New id
new-id-same = the same
missing-instance-discard = Drop the message
fault = Fault
redeliver-then-fault = Redeliver, then fault
run-activities = Run activities
missing-instance-label = If none
attempts = Attempts
seconds = Seconds
policy = Policy
insert-before-loading = Insert before loading
read-only = Read only
setting-item = setting
setting = Setting
composite-event = Composite event
parts = Parts
status-field = Status field
composite-raise-once = Raise it only once
composite-include-initial = Its parts can start the saga
composite-include-final = Its parts count in Final too
composite-hint = It is raised once every part has arrived. Its parts are then accepted in every state.
delay = Delay
token-field = Token field
timer-hint = An activity starts it, and a handler for { $name }.Received says what happens when it is due.
other-settings = Other settings
responses = Responses
published = published
timeout = Timeout
id-field = Id field
request-clear-id = Clear the id after a fault
request-hint = Making it is no transition: go to { $state } as well.
no-other-state = No other state
initial-state-hint = An event that is handled or ignored here creates an instance.
final-state-hint = An ordinary state, which Finalize goes to. Whether the instance is then deleted is a setting of the saga.
any-state-hint = These apply in every state but Initial and Final, also in those that you regard as the end.
ignore-event = Ignore { $event }
handler = Handler
ignore = Ignore
hook = Hook
edit-event = Edit the event { $event }
handler-states-label = In
except-in = Except in
activities-in-order = Activities, in order
empty-handler-hint = With no activity MassTransit binds nothing, and the event stays unhandled.
ignore-hint = It counts only in a state that has no handler for the event.
when = When
set-up-code = Set-up code
setup-code-hint = Stepweave does not interpret this. It is exported as it stands.
setup-code-configures = It may set up the machine
back-to-saga = Back to the saga
edit-message = Edit { $message }
namespace = Namespace
display-name-in-errors = Name in errors
display-name-default = same as the class
not-known = Not known
outbox = Outbox
in-any-state = In any state
statement-order = Order of the statements
enums = Enums
instance-class-heading = The instance's class
carried-csharp = Carried C#
carried-csharp-hint = What uninterpreted code needs. It is exported as it stands.
usings = Usings
using = Using
constructor-parameters = Constructor parameters
parameter = Parameter
interfaces = Interfaces
interface = Interface
members = Members
member = Member
types = Types
command-remark = {" "}(command)
declarations-heading = Timers, requests and composite events
composite = Composite
never = Never
when-finalized = When finalized
in-these-states = In these states
on-a-condition = On a condition
deleted = Delete an instance
completion-test = Completion test
simulated-as = Simulated as
events-fault = Events fault
events-are-ignored = Events are ignored
ignored-on-a-condition = Ignored on a condition
unhandled = Unhandled
ignored-if = Ignored if
unhandled-callback = Unhandled callback
statement-order-hint = Handlers for one event run in this order, and a composite event is raised after those above it.
instance-class = Instance class
instance-class-exists = The application has it already
state-field = State field
stored-as-name = Its name
stored-as-number = A number
stored-as-state = A State
stored-as = Stored as
state-numbers-label = From 3 on
attributes-of = Attributes of { $name }
other-members = Other members
command = Command
result-event = Result event
kind-of-message = Kind
answers = Answers
answers-guessed = Only guessed from the names
in-csharp = In C#
record = Record
property-record = Record with properties
form = Form
another-base = or type another
namespace-default = the saga's
existing-type = Existing type
existing-type-default = none: generate it
has-unlisted-fields = It has fields that are not listed
field-name = Field name
field-type-hint = a C# type
initial-value = Initial value
always-title = Always
computed-hint = stored, not computed
attributes = Attributes
enum-item = enum
enum-name = Enum name
enum = Enum
tool-state = + State
tool-handler = + Handler
tool-final = + Final
tool-table = Table
here-state = Add state here
blank-saga = Press Tab and type the starting event, then Tab and its state.
    + Step adds a command together with its result.
drag-new-state = New state
instance = Instance
in-state = In { $state }
no-instance-hint = There is none. A starting event creates one.
in-flight = In flight
not-known-word = not known
saga-data = Saga data
origin-published = { $message }, published by the saga
origin-guessed-answer = The answer to { $command }, guessed from names
origin-answer = The answer to { $command }
origin-timer = A timer
origin-uncancelled-timeout = A timeout that may not have been cancelled
copy-suffix = {" "}(a copy)
stale-suffix = {" "}(stale)
duplicate-message = Duplicate it
drop-message = Drop it
deliver-before-save = Let it overtake the save
fire = Fire
deliver = Deliver
more-for-message = More for { $name }
send-event = Send { $event }
from-outside = From outside
no-events-hint = The saga has no events yet.
duplicates-and-early-messages = Duplicates and early messages ({ $count })
stale-timer-hint = It has been replaced or cancelled
outlook-handled = It is handled here
outlook-ignored = It is ignored here
outlook-no-instance = It finds no instance
outlook-unhandled = It is not handled here
dropped = {" "}(dropped)
duplicated = {" "}(duplicated)
arrow-deleted = {" "}→ deleted
arrow-ignored = {" "}(ignored)
subscribers = Subscribers
service-for = { $command } service
sequence-needs-run = Switch to Simulate, and this shows who sent what.
sequence-empty = Deliver a message, and this shows who sent what.
arrow-from-to = { $from } to { $to }: { $label }
first-step-title = Add the first step
next-step-title = Add a step after { $state }
next-state = Next state
step-dialog-hint = The command is published on the way into this state, and its result event moves the saga on. Leave it empty for an event that comes by itself.
command-name-example = such as ValidateOrder
cell-by-parent = , by { $state }
cell-built-in = , but only by its composite event, timer or request
cell-if-filter = , if its filter holds
cell-or-no-instance = , or finds no instance
cell-unless-ignored = , unless the setting for unhandled events ignores it
cell-in-words = { $event } in { $state }: { $cell }{ $remark }
cell-shared-hint = A parent state, a composite event or a request also decides this cell. Change it there.
hide-table = Hide the table
table-search-hint = Search, or paste an exception
table-search = Search the table
exception-not-in-saga = This saga does not have both the state and the event that the exception names.
table-empty = Once the saga has events, this table shows what each state does with each of them.
state-named = State { $name }
event-named = Event { $name }
edit-in-inspector = Edit in the inspector

## src/app/simulate

pause = Pause
true = True
false = False
your-answers = Your answers
forget-answer = Forget this answer
change-answer-hint = Click to change it for the actions to come
history = History
earlier = { $first } earlier
go-to-entry = Go to { $number }: { $action }

## src/app/workflow

form-action-of = Action of { $step }
form-starts-a-case = Starts a case
form-at-any-step = At any step
common-action-hint = A change here applies to every step that uses it.
form-who-can-do-it = Who can do it
form-they-can = They can
form-action-fixed = This action is automatic, shared between steps or part of a switch, so it takes no role here.
form-other-conditions = It has other conditions too.
form-countersign-of = Countersign of { $count ->
        [one] one signer
       *[other] { $count } signers
    }
form-who-must-approve = Who must approve
form-if-someone-objects = If someone objects
form-each-signer-can = Each signer can
form-after-approval = After approval
form-signers = Signers
form-in-turn = In turn, one after another
form-objection-ends = The case ends
form-objection-sends-back = It goes back to { $step }
form-veto = One objection is enough
form-no-veto-hint = That happens once too few signers are left to approve. The others’ tasks are then closed.
form-objection-hint = The other signers’ tasks are closed.
form-signer = Signer
form-due = Due
form-due-refused = “{ $value }” is not a number of days or hours. Use whole hours, up to ten years.
form-due-computed = The file computes this date. A number here replaces that.
form-due-exactly = Exactly { $time }.
form-due-warning = The engine only records the date, and does nothing when it passes. Reminders are up to your application.
form-due-days = Due in days
form-due-hours = Due in hours
form-days-after = days after it arrives
form-hours-after = hours after it arrives
form-days-and-hours = days and hours
form-due-unit = Counted in
form-title = Name
form-details = Ids, statuses, functions and scripts
form-condition = Condition
form-wire = Wire
form-wire-after = After { $name }
form-conditions-need-fields = To branch on a condition, first add a field on the left.
form-always = Always
form-if-other = If { $test }
form-if-other-hint = This is not a test of a field. Edit it under “Ids, statuses, functions and scripts”.
form-remove-condition = Remove this condition
form-try-earlier = Try this condition earlier
form-plus-test = + and/or
form-add-test = Add a test to this condition
form-ends-the-case = the case ends
target-same-step = The same step
form-remove-test = Remove the test below
form-and = and
form-or = or
combine = Combine
form-test = Test
form-value-for = Value for { $field }
form-yes = yes
form-no = no
form-end = End
form-automatic-step = Automatic step
form-signer-in = Signer in { $countersign }
form-requester-step = The requester’s step
form-approval-step = Approval step
form-then = Then
form-after-submitting = After submitting
form-several-hint = { $count ->
        [one] What you change below applies to the one step that people do.
       *[other] What you change below applies to each of the { $count } steps.
    }
form-end-hint = Nothing: the case ends here.
form-another-action = Another action
form-who-does-it = Who does it
form-automatic-hint = The case goes on at once. What the step does is among its functions, below.
form-never-requester = Never the person who submitted it
form-only-they = Only they can act
form-unrestricted = The step is assigned to them, but nothing stops anyone else from acting.
form-other-role-can = { $role } can also: { $actions }
form-send-back-note = to an earlier step
form-reject-note = ends the case
form-object-note = as the countersign says
form-hand-over-note = to another person
form-recall-too-late = no effect: nobody acts next
form-recall-note = until the next step acts
form-differs = Varies
form-to-and-back = to { $step }, and back
form-to-step = to { $step }
form-send-back-to = Send back to
form-from-there = From there the case goes
form-onward-again = onward, through every step again
form-straight-back = straight back to this step
form-before-or-after = before or after
form-before = before
form-after = after
form-added-signer = An added signer comes
form-signer-before-hint = The other person signs first, and the task then returns.
form-signer-after-hint = They approve, and the other person signs next.
form-filled-in-here = Filled in here
form-field-here = Field to fill in
form-required = required
form-may-change = can be changed
form-only-read = only read
form-select-a-step = Select a step or a wire to edit it
form-start-hint = Whoever starts a case is its requester
form-any-step-hint = While the case is open
form-who-can-start = Who can start a case
initial-action = Initial action
form-withdraw-note = ends the case
global-action = Global action
common-action = Common action
automatic = Automatic
automatic-hint = The engine takes it by itself, as soon as it is available.
action-finishes = Ends the case
action-finishes-hint = Completes the case at once, with all of its branches.
available-when = Available when
conditional-results-heading = Conditional results, first true one wins
if-then-target = if { $test } → { $target }
result = Result
conditional-result = Conditional result
action-details = More about the action
validators = Validators
pre-functions = Pre-functions
post-functions = Post-functions
view = View
action-view-hint = for the application
operand-input = An input
case-data = Case data
kind-status = The status
caller-is-the-owner = Caller is the owner
caller-is-not-the-owner = Caller is not the owner
caller-is-in-a-group = Caller is in a group
set-caller = Set ${"{"}caller{"}"}
set-most-recent-owner = Set ${"{"}mostRecentOwner{"}"}
call-script = A script
application-code = Application code
validator = Validator
register = Register
not = not
negate-condition = Turn this condition round
variable = Variable
named = Named
comparison-value-hint = a number, true, or text
status-operator = Is
group = Group
call-step-ids-label = Of step ids
any-current-step = Any current step
this-step = This step
missing = Missing
call-step-label = Of
script = Script
argument = Argument
catalog-hint = Choose from what this folder's files use
details = Details
label = Label
optional-name = optional name
call-id-label = Its id
optional = optional
all-of-these = All of these
any-of-these = Any of these
add-condition = Add condition
add-condition-group = A group, for and/or inside this one
condition-group = condition group
split = Split
branches = Branches
split-hint = All of them start at once. The first one's old status closes the step that led here.
branch = Branch
join = Join
waits-for = Waits for
join-script-heading = The script that this writes
join-custom-hint = This join has conditions of its own, which do not follow the wires. A choice above replaces them.
all-branches = All branches
any-branch = Any branch
at-least = At least
branches-needed = Branches needed
of-all-branches = of { $all }
join-needs-too-many = It asks for more branches than it has, so it never fires.
arrives-as = { $name } arrives as { $statuses }
also-waits-while-open = Also waits while { $name } is open as { $statuses }
of-parent = of { $parent }
chosen-when = Chosen when
not-used-here = not used here
status = Status
status-hint = of the step entered
owner = Owner
nobody = nobody
old-status = Old status
old-status-hint = of the step left
result-details = More about the result
due-date = Due date
due-date-hint = milliseconds or ${"{"}…{"}"}
shown-as = Shown as
display-name = display name
result-id = Result id
result-validators = Validators of the result
result-pre-functions = Pre-functions of the result
result-post-functions = Post-functions of the result
missing-target = { $kind } { $id } (missing)
name-hint = name
name-of-pair = { $what } name
value-hint = value
value-of-pair = { $what } value
meta = Meta
line = Line { $line }: { $error }
empty-selection-hint = Select a step, an action or a wire to edit it.
initial-actions = Initial actions
global-actions = Global actions
common-actions = Common actions
global-conditions = Conditions on every action
registers = Registers
trigger-functions = Trigger functions
add-initial-action = Another way to start
global-actions-hint = Global actions are on offer wherever the case is.
trigger-id = Trigger id
trigger-function = Trigger function
rules-switched-off-here = Rules switched off here
switch-on = Switch on
actions = Actions
end-step-hint = A step without actions is an end: the case completes when no current step has any.
functions-on-entering = Functions on entering
functions-on-leaving = Functions on leaving
permissions = Permissions
step-owner = Owner
step-description = Description
jira-status-id = Jira status id
jira-status-id-example = such as 10001
jira-status = Jira status
jira-status-missing = This step needs a status id from your Jira. Ids differ between installations, and Jira shows an unknown one as “?”.
common-action-word = common action
common = { $name } (common)
common-action-missing = A common action that does not exist
use-common-action = Use a common action
permissions-hint = Named rights that the application can ask about. They do not restrict actions.
permission-title = Permission
permission = permission
tool-action = + Action
tool-parallel = + Parallel
tool-note = + Note
here-step = Add step here
here-split = Add split here
here-join = Add join here
blank-workflow = Press Tab and type the name of the first step, or double-click.
    Tab again adds the next.
drag-new-step = New step
rights-close = Close the table
rights-title = Who can do what
rights-hint = Click a box to allow or forbid an action.
rights-row = { $action } at { $step }
rights-cell = { $role } can { $action } at { $step }
rights-recall = Whoever approved can recall.
rights-unknown-here = The engine cannot tell who has this role here.
rights-implied = Anyone can. Click to leave it to this role alone.
role-kind-group = Anyone in a group
role-kind-person = One person
role-kind-requester = The requester
role-kind-field = Person in a field
role-kind-did-step = Whoever did a step
role-kind-supplied = Named by the app
role-kind-sender = Whoever sent it here
role-kind-anyone = Anyone
role-kind-automatic = Nobody: it is automatic
role-choose = Choose…
role-person = Person
role-person-hint = User name
role-supplied = Who the application names
role-supplied-example = Line manager
role-group = Group
role-group-hint = Name a group
role-list = Choose a role
role-supplied-as = Your application passes this person as the input “{ $name }”.
role-supplied-hint = Your application says who this is for each case, such as the requester’s manager.
role-no-person-field = First add a field of the type Person on the left.
sidebar-between-choices = ,{" "}
sidebar-choices = Choices
sidebar-choices-example = Hardware, Software
sidebar-choices-hint = With commas between them. Put one that has a comma in "quotes".
sidebar-input-name = Name in your application
sidebar-field-label = Field name
sidebar-field-example = Such as Amount
rights-open = Who can do what…
sidebar-roles = Roles
sidebar-role = Role
sidebar-done = Done
sidebar-role-computed = The file computes this person. To replace them, choose who does their steps.
sidebar-requester-hint = Whoever starts the case.
sidebar-role-is = The role is
sidebar-role-label = Role name
sidebar-role-example = Such as Finance
open-events-heading = What can happen now
pause-at-automatic-actions = Pause before each automatic action
acting-as = Acting as
someone-else = Someone else
caller = Caller
groups = Groups
groups-word = groups
groups-hint = The groups that the caller is in, with commas between
inputs = Inputs
input = Input { $name }
not-given = not given
input-value-hint = A number, true, false, or text. Quotes make text of a number.
clock-heading = Clock: { $time }
clock-add-hour = +1 hour
clock-add-day = +1 day
clock-past-due-date = Past due
clock-engine-hint = The engine does nothing when a due date passes.
clock-application-hint = Reminders and escalation are up to your application.
granted = granted
not-granted = not granted
permission-unknown = only the application can tell
run-trigger = Run { $id }
skipped-functions = Skipped functions
skipped-functions-hint = Only the application can run these. Say what one would set, as name = value with commas between.
variables = Variables
case-complete-with-waiting-join = The case has completed, though a join never fired.
case-cannot-start = There is no initial action, so no case can start.
case-stuck = No current step has an action, yet the case is not complete.
availability-hint = Hover an action to see why it is or is not available.
act-as = Act as { $owner }
form-date-placeholder = YYYY-MM-DD
form-choose = Choose…
paused-in-chain-hint = Paused inside a chain of automatic actions. It runs on with the caller, inputs and answers that started it; to change those, go back and take the action again.
next-action = Next action
finish-chain = Run the rest

## src/base

json-unknown-key = there is no key “{ $unknown }” here, only { $known }

## src/base/message

counted = { $count } { $noun }{ $count ->
        [one] {""}
       *[other] s
    }
kind = { $kind }

## src/cli

broken-link-line = warning: { $path } is a link that leads nowhere
error-line = error: { $cause }
no-documents-in-folder = there is no workflow or saga in { $path }
diff-kinds-differ = of { $old } and { $new }, one is a workflow and the other a saga
diff-no-value = nothing
diff-changed = { $element }: { $field } was { $old }, is { $new }
diff-start-node = the start
diff-moved = Only moved: { $elements }
compare-needs-picture = --compare-with marks a picture, a graph or the web page, and this format is none of those
layout-file-unused-line = warning: the layout file was not used: { $cause }
not-convertible = { $path } cannot be converted: { $cause }
usage-unknown-argument = unexpected argument “{ $argument }”
usage-missing-argument = { $argument } is required
usage-missing-value = { $argument } needs a value
usage-invalid-choice = “{ $value }” is not a value for { $argument }; choose from { $choices }
usage-invalid-value = “{ $value }” is not a value for { $argument }
usage-error = error: { $cause }. See --help.
stdout-unwritable = cannot write to standard output: { $cause }
output-is-input = { $path } is the input; write to another file
output-was-edited = { $count ->
        [one] { $paths } has been edited, or is not an earlier output of this kind. Nothing was written; --force replaces it
       *[other] { $paths } have been edited, or are not an earlier output of this kind. Nothing was written; --force replaces them
    }
renamed-line = renamed: { $what }
caveat-line = warning: { $what }
dropped-line = not carried over: { $what }
report-assumptions = The search assumed that:
report-safe-fix = `stepweave fix` will { $label }
report-help = help
fixed-line = fixed: { $what }
no-safe-fixes = { $path } has nothing that can be fixed without asking
layout-overview-not-stored = the Overview is laid out each time and never stored; --format json prints its geometry
has-errors-line = warning: { $path } has { $errors }; `stepweave check` shows them
no-such-rule = there is no rule “{ $name }”; `stepweave explain` lists them
explain-why = Why it matters: { $why }
explain-repair = How to mend it: { $repair }
generated-summary = { $count } { $count ->
        [one] run
       *[other] runs
    }, covering { $coverage }. { $search }.
generated-runs-kept = Kept { $count } { $count ->
        [one] run
       *[other] runs
    } that had been renamed or edited.
no-runs-in-file = { $path } has no runs
test-failed-line = FAILED  { $title }: { $cause }
test-passed-line = ok      { $title }
test-totals = { $passed } passed, { $failed } failed
test-coverage = Covered { $coverage }.
test-not-covered = not covered in full: { $part }
exploring-file = exploring { $path }: { $states } states
prompt-question =
    Only the application can evaluate { $condition }
    Is it true? [y/n]{" "}
prompt-saved = Saved in { $path }.
prompt-not-saved = Not saved: { $error }

## src/convert

loss-note = The note “{ $text }” is left out

## src/convert/to_saga

refusal-chain = “{ $name }” belongs to a chain of automatic actions that is too long, or branches too often, for one handler
refusal-automatic = “{ $name }” is automatic and can go round for ever, which one message cannot. `stepweave check` shows the run
refusal-automatic-unproved = “{ $name }” is automatic and can lead back to itself, and the search could not show that this ends
loss-repeats = “{ $name }” can repeat by itself. The saga takes it once for a message, and each further round needs a message of its own
loss-condition = A saga cannot evaluate “{ $code }”, so the sender says whether it holds, in the field { $field }
refusal-no-start = There is no initial action, so no event would start the saga
refusal-join-waits-outside = Join { $id } waits on a step outside its branches, which a saga has no way to copy
refusal-join = Join { $id } can fire on a record of an earlier round, which a saga has no way to copy. `stepweave check` shows the run
refusal-twice = “{ $name }” can be current more than once, and a saga is in one state at a time
refusal-repeats = The engine runs “{ $name }” once more than its conditions allow, which a saga does not copy. `stepweave check` shows the run
loss-statuses = Statuses and owners have no place in a saga and are left out
loss-settings = Registers, trigger functions and permissions are left out
loss-functions = The functions and validators of “{ $name }” are kept only as code to port
loss-own-functions = The functions of “{ $name }” are left out
refusal-no-target = “{ $name }” has a result with no step to enter
refusal-parallel = After “{ $name }” the parallel steps combine in more than { $most } ways, and a saga needs a state for each
loss-step = “{ $name }” is never entered and is left out
loss-description = The description of “{ $name }” is left out
refusal-size = The result would be too large to open: { $cause }

## src/convert/to_workflow

refusal-unread = What “{ $code }” sets up is not known, so the workflow could behave differently
refusal-no-first-event = No event starts the saga, so the workflow would have no initial action
loss-open-end = “{ $name }” goes on taking events and leads nowhere, so a case there never completes
loss-data = The data { $name } is left out
refusal-ways = { $name } never ends, or can go more than { $most } ways
loss-filter = “{ $code }” has no counterpart in BeanShell, and becomes a condition class to write
refusal-data = Conditions read { $name }, but the value that { $event } gives it has no counterpart in BeanShell
refusal-steps = With { $name }, timers and composite events combine in more than { $most } ways, and a workflow needs a step for each
loss-bus = Correlation and missing-instance policies are left out, and an event that was ignored is an action that is not available
loss-timer = Nothing starts the timer: the application must take the action { $name } when it is due
loss-activity = “{ $what }”, for { $holder }, is left out

## src/diagram

added = Added
removed = Removed
changed = Changed
moved = Moved

## src/editor

overview-arranges-itself = The Overview arranges itself. Switch to Detail to move things by hand.
aligned-onto-each-other = Some nodes now cover each other. Undo takes that back.
exploring = Exploring…
exploring-states = Exploring… { $states } states
not-proved-assuming = { $count ->
    [one] Not proved: 1 thing was assumed. Every run explored ({ $states })
   *[other] Not proved: { $count } things were assumed. Every run explored ({ $states })
    }
check-cancelled = The check was stopped, so not every run was explored
check-crashed = The check failed on this design, which is a fault of Stepweave's
send-back-not-earlier = A send-back can only lead to something earlier on the same path.
copied-nodes = Copied { $count ->
    [one] 1 node
   *[other] { $count } nodes
    }
paste-other-kind = Steps of a workflow and states of a saga cannot be pasted into each other.
saved-without-invalid-source = , without the text in the source tab that cannot be read yet
saved = Saved { $name }{ $unsaved }
csharp-file-unchanged = The C# file stays as it is. Save your changes as a saga spec, or export them as C#.
scenarios-renamed = { $count ->
    [one] 1 scenario was updated to match
   *[other] { $count } scenarios were updated to match
    }
no-room-in-line = There was no room in line, and what you placed stays put. “Lay out” makes room.
wire-to-note = A note is no part of the flow, so no wire can lead to it.
wire-to-implied-end = This end stands for the actions that finish the case, and no wire can be led to it. Lead the wire to a step.
final-needs-source = Select the state or the event after which the saga ends.
layout-failed = The layout failed, which is a fault of Stepweave's. Your document is unchanged.
layout-outdated = The document changed while it was being laid out, so the layout was not used.
layout-file-unused = The layout file was not used: { $error }
insertion-outdated = The document changed meanwhile, so nothing was inserted.
stop-checking = Stop checking
stop-playing = Stop playing the scenarios
stop-generating = Stop generating scenarios
stop-laying-out = Stop laying out
playing-scenarios = Playing scenarios… { $played } of { $all }
generating-states = Generating scenarios… { $states } states

## src/editor/commands

menu-file = File
menu-edit = Edit
menu-insert = Insert
menu-arrange = Arrange
menu-view = View
menu-run = Run
menu-settings = Settings
menu-help = Help
command-new-from-template = New from a template: { $template }
command-open = Open…
command-open-path = Open a typed path…
command-open-clipboard = Open what is on the clipboard
command-reload = Load the changed file…
compare-with = Compare with…
command-save-to-path = Save to a typed path…
copy-as-picture = Copy as picture
close = Close
quit = Quit
undo = Undo
redo = Redo
gesture-cut = Cut
gesture-copy = Copy
gesture-paste = Paste
gesture-duplicate = Duplicate
rename = Rename
gesture-set-owner = Set the owner
gesture-describe = Edit the description
gesture-inspect = Go to the side panel
select-all = Select all
gesture-select-area = Select an area
find = Find…
command-safe-fixes = Apply the safe fixes
gesture-append = Add what comes next
gesture-parallel = Add a parallel block
gesture-add-automatic = Add an automatic step
gesture-add-condition = Add a condition
gesture-add-countersign = Add a countersign
gesture-add-signer = Add a signer to the countersign
gesture-send-back = Add a send-back
gesture-recall = Add a recall
add-step = Add step
add-action-or-handler = Add action or handler
gesture-add-result = Add a result or branch
add-split = Add split
add-join = Add join
add-state = Add state
command-add-final = Add the Final state
gesture-add-note = Add a note
gesture-disconnect = Disconnect
lay-out = Lay out
lay-out-selection = Lay out the selection
gesture-make-space = Make space
gesture-align-left = Align left
gesture-align-centre = Align centres
gesture-align-right = Align right
gesture-align-top = Align tops
gesture-align-inlet = Align on one line
gesture-align-bottom = Align bottoms
gesture-distribute-across = Distribute across
gesture-distribute-down = Distribute down
gesture-add-bend = Add a bend point
gesture-straighten = Remove the bend points
command-show-overview = Show the Overview
command-show-detail = Show the Detail view
command-outline = Show or hide the outline
zoom-in = Zoom in
zoom-out = Zoom out
actual-size = Actual size
fit = Fit
gesture-zoom-to-selection = Zoom to the selection
gesture-minimap = Show or hide the minimap
design = Design
simulate = Simulate
command-show-problems = Show the problems
command-show-scenarios = Show the scenarios
command-show-source = Show the source
fold-panel = Fold or unfold the lower panel
state-by-event-table = State-by-event table
command-next-problem = Go to the next problem
show-document = Show this document
next-tab = Next tab
previous-tab = Previous tab
restart = Restart
back = Back
forward = Forward
command-save-run = Save this run as a scenario…
run-all-scenarios = Run all scenarios
generate-scenarios = Generate scenarios
command-next-failing-scenario = Go to the next failing scenario
check-again = Check again
stop-background-work = Stop the work in the background
system-theme = The system's theme
light-theme = Light theme
dark-theme = Dark theme
system-language = The system's language
language-english = English
language-chinese = 简体中文
command-shortcuts = Keys and gestures…
about-stepweave = About Stepweave…

## src/editor/scenario_store

generating-crashed = Generating scenarios failed, which is a fault of Stepweave's
in-file = , in { $path }
generated = Generated { $scenarios }{ $file }

## src/editor/workspace

recovery-unreadable = Unsaved work cannot be recovered
copied = Copied to the clipboard
exporting = Exporting { $name }
write-incomplete = Not everything was written
exported-to = Exported to { $path }
exported-files-to = Exported { $files } to { $path }
progress-picture = Making the picture
not-copied = Not copied: { $error }
progress-fixes = Applying the safe fixes
fixed = Fixed { $problems }
fixes-outdated = The design changed meanwhile, so the fixes were not applied
playing-named = Playing { $title }
settings-unreadable = Your settings are not used
autosave-failed = No copy for recovery was kept: { $error }
settings-not-saved = The settings were not saved: { $error }
progress-paste = Opening the pasted text
clipboard-has-no-document = The clipboard holds no workflow or saga
pasted-text-error = In the pasted text, { $error }
opening = Opening { $name }
kinds-differ = Of { $path } and this document, one is a workflow and the other a saga.
reloaded = { $name } changed on disk and was loaded again
reload-failed = { $name } changed on disk but cannot be read, so this is the earlier version: { $error }
path-already-open = { $path } is open in the designer. Choose another name.
open-failed = The file cannot be opened
write-failed = Nothing was written
saved-without-scenarios = The design was saved, but not its scenarios

## src/formats

file-not-utf8 = this is not UTF-8; save the file as UTF-8
line-column = line { $line }, column { $column }
no-conversion = this kind of document cannot be converted to that format
loss-refused = OSWorkflow 2.8 will refuse the export: { $finding }
loss-scenarios = The workflow's scenarios do not become tests. Export it as a saga, and save scenarios of that
file-empty = the file is empty
json-newer = { $format } format { $version } needs a newer Stepweave; this one reads format { $newest }
json-repeated-key = the key “{ $key }” stands twice in one object; keep one
json-comment = JSON has no comments
json-quotes = JSON needs straight double quotes
json-too-deep = the JSON is nested more than 127 deep
json-missing-key = the key “{ $key }” is missing
json-in-object = { $cause }, in the object that ends here
edit-for-other-kind = That is an edit for the other kind of document.
scenario-in-after = inside the “after” of an event
scenario-on-run = on a run
scenario-in-record = in an item of “{ $list }”, inside “after”

## src/formats/csharp

code-not-carried = { $name } is not carried into an export
    .detail = The uninterpreted code needs too many types. Reference the project that declares it.
obsolete-name = context.{ $name } is obsolete
    .detail = MassTransit 8 calls them context.Saga and context.Message, as the export does. Only the first use is shown.
code-not-utf8 = This text is not UTF-8
    .detail = An export has � in place of the letters that could not be read. Save the file as UTF-8.
code-inactive = This code is left out by #if
    .detail = The file is read with no symbol defined, and an export does not have these lines.
loss-if = { $directive } at line { $line } of { $file } is left out, with the lines that it excludes when no symbol is defined
loss-comments = { $count ->
    [one] The comment at line { $lines } of { $file } is left out
   *[other] The comments at lines { $lines } of { $file } are left out
    }
csharp-foreign = no class here derives from { $base }
code-other-machine = { $name } is another state machine, and is not read
    .detail = Only the first one in a file is. Move it to a file of its own.
csharp-endless = its set-up is too long, or its methods call each other too often, to be followed
code-attribute = { $code } on { $name } is left out of an export
code-catch = What this does when the set-up throws is left out
    .detail = The statements inside the try are read, and exported without it.
code-lost-by-substate = What was bound to { $name } before this call is lost
    .detail = SubState replaces the state with an empty one. Call it first.
start-up-no-storage = Nothing says where { $name } keeps its state
    .detail = Without a call of InstanceState, it needs exactly one property of the type State.
start-up-message-type = { $name } cannot be a message
    .detail = { $why ->
        [global] A message type must be declared inside a namespace.
       *[value] A message type must be a reference type.
    }
renamed = “{ $from }” is called { $to } in C#

## src/formats/picture

graph-end = End
card-branch = branch { $number }
card-joined = joined
page-contents = Contents
loss-mermaid-edges = The chart has { $count } edges. Mermaid refuses more than { $most } unless its host raises maxEdges; DOT and SVG have no such limit
loss-mermaid-length = The chart has { $count } characters. Mermaid refuses more than { $most } unless its host raises maxTextSize; DOT and SVG have no such limit
picture-too-many-pixels = the diagram measures { $width } by { $height }, too large for a bitmap that can be read; SVG and PDF hold any size
picture-too-many-pages = the diagram spreads over more than { $most } A4 pages; SVG and a PDF of one page hold any size
picture-not-encoded = the picture could not be encoded: { $cause }
page-diagram = Diagram

## src/formats/saga_json

spec-not-first-format = this is not a saga in format 1: { $error }
spec-unknown-format = there is no saga format { $version }

## src/formats/xml

xml-newer = this file was saved by a newer Stepweave, in format { $version }; this one reads format { $most }
source-mislabelled = The file says that it is UTF-16, but it is UTF-8
    .detail = The engine's parser believes the declaration and fails. Export corrects it.
source-comment = The comment { $text } has -- inside it
    .detail = XML does not allow that, so the engine cannot read the file. Export puts spaces between the hyphens.
source-misplaced = { $text } is out of place
    .detail = A declaration or DOCTYPE may stand only once, at the top, and <?xml is written in lower case. Export turns it into a comment.
source-instruction = The processing instruction { $text } does not start with a name
    .detail = The engine cannot read the file. Export turns it into a comment.
source-before-declaration = Something stands before the XML declaration
    .detail = An XML parser accepts nothing in front of it, not even a blank line. Export removes it.
source-no-root = This is a fragment, with no <workflow> around it
    .detail = It was read as if it had one. The engine needs the root and a DOCTYPE, which export adds.
source-oswf = This file is in the OSWf dialect
    .detail = OSWorkflow 2.8 would refuse it as it stands. Export converts it.
source-no-doctype = The file has no DOCTYPE
    .detail = The engine's loader needs one. Export adds it.
source-bad-doctype = The DOCTYPE is not well formed, or names no DTD for <workflow>
    .detail = The engine cannot load the file. Export writes the 2.8 one.
source-foreign-doctype = The DOCTYPE is not one of the engine's own
    .detail = The loader would try to fetch the DTD that it names. Export writes the 2.8 one.
source-own-declarations = The DOCTYPE has declarations of its own, which were not read
    .detail = The engine applies them, so it may refuse the file or see attributes that are not shown here. Export leaves them out.
source-old-doctype = The file uses more than its DOCTYPE allows
    .detail = The loader checks it against that older DTD. Export writes the 2.8 one.
source-end-tag = <{ $element }> is closed by <{ $element }> without its slash
    .detail = It was read as </{ $element }>.
source-other-name = The engine knows <{ $element }> as <{ $proper }>
    .detail = It was read as that, and export renames it.
source-empty-list = <{ $element }> is empty
    .detail = The engine refuses an empty list. Export leaves it out.
source-crowded = Two attributes of <{ $element }> have no space between them
    .detail = The engine cannot read the file. Export adds the space.
source-bare-character = A bare & or < stands in <{ $element }>
    .detail = It was read as itself. XML needs &amp; and &lt;, which export writes.
source-stray-text = Stray text “{ $text }” stands in <{ $element }>
    .detail = It was skipped. Export turns it into a comment.
source-child-order = The children of <{ $element }> are out of order
    .detail = The engine's DTD fixes their order. Export sorts them.
source-unknown-element = The engine does not know <{ $element }> inside <{ $parent }>
    .detail = Its loader refuses the file unless validation is off. Saving keeps the element; export leaves it out.
source-repeated-element = <{ $parent }> has a second <{ $element }>
    .detail = The engine allows one, and only the first is shown. Merge them in the XML tab.
allowed-truth = true or false
allowed-combination = AND or OR
allowed-whole-number = a whole number
source-unknown-attribute = The engine does not know the attribute { $attribute } of <{ $element }>
    .detail = Its loader refuses the file unless validation is off. Saving keeps the attribute; export leaves it out.
source-bad-value = { $attribute }="{ $value }" must be { $allowed }
    .detail = The engine refuses any other spelling.
source-padded = { $attribute }="{ $value }" has space around its value
    .detail = The engine ignores the space only with validation on, and Stepweave does not ignore it. Export removes it.
source-missing-attribute = <{ $element }> has no { $attribute }
    .detail = The engine requires it.
source-no-version = The XML declaration has no version
    .detail = An XML parser requires one. Export adds it.
source-declaration = The XML declaration { $text } is not well formed
    .detail = It takes version="1.0", then encoding, then standalone="no", each in quotes. Export writes it anew.
source-standalone = The XML declaration says standalone="yes"
    .detail = The engine's parser then refuses any white space between elements. Export takes it out.
source-version-1-1 = The file says that it is XML 1.1, but holds a control character that only XML 1.0 allows
    .detail = The engine cannot read the file. Export declares version 1.0.
source-other-encoding = The file says that it is { $label }, but it is { $actual }
    .detail = The engine's parser believes the declaration, and fails or garbles the text. Export writes UTF-8.
source-unknown-encoding = Java does not know the encoding by the name “{ $label }”
    .detail = The engine cannot read the file. Export writes UTF-8.
source-beyond-ascii = The file says that it is { $label }, but holds other characters
    .detail = The engine's parser stops at the first. Export writes UTF-8.
xml-wrong-encoding = these bytes are not { $encoding }; give the file's real encoding in <?xml … encoding="…"?>
xml-unknown-encoding = the encoding “{ $label }” is not known
xml-binary = is this binary, or UTF-16 without its byte order mark?
xml-bad-character-advice = delete it
xml-bad-character = XML cannot hold the character U+{ $code }; { $doubt }
xml-two-marks = the file starts with two byte order marks
xml-entity = entities declared in the DOCTYPE are never expanded; write the text here instead
xml-bare-bracket = this < starts no tag; inside a script or a text, write &lt;
xml-many-attributes = an element has more than { $most } attributes
xml-attribute-twice = this attribute is given twice
xml-attribute-without-value = an attribute needs = and a quoted value; a < inside a script must be written &lt;
xml-attribute-unquoted = an attribute's value must stand between straight quotes
xml-too-deep = elements nest more than { $most } deep
xml-closes-nothing = </{ $name }> closes nothing
xml-still-open = found </{ $name }>, but <{ $open }> from line { $line } is still open
xml-ends-early = the file ends before <{ $open }> is closed
xml-no-element = there is no XML element here
xml-outside-root = nothing but comments may stand outside <workflow>
xml-foreign = this is not a workflow: it has <{ $name }> where <workflow> is expected
xml-scattered = the { $list } of a listing must stand together; move this one up to the others
loss-own-declarations = The declarations inside the DOCTYPE are left out
loss-attribute = The attribute { $attribute } of <{ $element }> is left out
loss-code = The { $element } “{ $code }” has no counterpart in OSWorkflow 2.8 and is written as it stands
loss-element = <{ $element }> inside <{ $parent }> is left out

## src/kinds.rs

template-leave = Leave
    .detail = The line manager decides, and for a long leave the department head too
template-expenses = Expenses
    .detail = A chosen budget holder, and an audit if it is large or has no receipts
template-purchase = Purchase
    .detail = A manager, a countersign of three, and the director, by the amount
template-contract = Contract
    .detail = Legal review and a countersign in turn, unless it is small and standard
sample-leave-request = 请假申请
    .detail = Leave request: owners, and a rule on the days
sample-document-routing = 公文流转
    .detail = Document routing: 会签, 退回 and 取回
sample-insurance-claim = Insurance claim
    .detail = Automatic triage and an application's class
sample-mortgage = Mortgage
    .detail = Three checks in parallel, and a join
new-workflow = New workflow
workflow-name-is-json = a workflow is XML, and a name that ends in .json would not open again
sample-order-mistaken = Order saga, with mistakes
    .detail = It publishes its own results, and faults
sample-order = Order saga, mended
    .detail = Cancellation, refunds, timeouts, duplicates
sample-trip = Trip booking saga
    .detail = Three bookings, and compensation
new-saga = New saga
saga-name-needs-json = the name of a saga spec must end in .json

## src/lib.rs

no-window-in-build = this build has no window; `stepweave --help` lists its commands

## src/machine

earlier-actions = { $count } earlier { $count ->
        [one] action
       *[other] actions
    }
run-in-words = The run: { $events }
share-covered = { $taken } of { $all } { $noun }
prompt-not-done = Not done: { $stop }.
generated-run = Generated { $number }: ends with { $last }

## src/machine/scenario

run-numbered = Run { $number }
scenario-no-events = the run has no events, so it checks nothing
event-failed = failed: { $error }
mismatch-at-named-event = event { $number }, { $event }: { $cause }
mismatch-at-event = event { $number }: { $cause }
mismatch-did-not-fail = was expected to fail, but did not
mismatch-refused = was refused: { $reason }
mismatch-not-refused = was expected to be refused, but went through
mismatch-of-values = { $path } is { $got }, not { $expected }

## src/notation

severity = Severity
finding = Finding
findings = Findings
page-check = Check
page-outcome = Outcome
page-assumptions = Assumptions
page-assumed = The search assumed that
page-changes-since = Changes since { $name }
page-change = Change
page-part = Part
page-before = Before
page-after = After

## src/notation/check

cause-repeated = { $first }, and { $count } more like it
not-proved = The design is not proved: { $cause }
    .detail = What was found stands, but there may be more. { $growth }
summary-proved = no problems
summary-nothing-found = nothing found
summary-counts = { $errors }, { $warnings }, { $notes }
summary-with-search = { $tally }. { $search }.
search-stopped = Not every run was explored: { $cause }
search-to-faults = Every run explored as far as its first fault ({ $states })
assumed-more = { $count } more things about code that cannot be evaluated
list-of-assumptions = { $first }; { $next }
search-assuming = Every run explored ({ $states }), assuming that { $assumptions }
search-complete = Every run explored ({ $states })
stopped-at-states = the search stopped at its limit of { $states } states
stopped-at-memory = the search stopped at its limit of { $megabytes } MB, after { $states } states
stopped-at-work = the search stopped after { $states } states, with too many inputs and answers to try
stopped-unbounded = steps pile up, so the runs have no end
stopped-undecided = it could not be decided whether every case ends, or whether a suspected fault can really happen

## src/notation/difference

element-with-id-and-name = { $kind } { $id } “{ $name }”
element-in-holder = { $element } in “{ $holder }”
diff-folded = { $count ->
    [one] 1 change in the XML only carries out these settings, and is not listed.
   *[other] { $count } changes in the XML only carry out these settings, and are not listed.
    } `stepweave diff --format json` lists every change.

## src/notation/gestures

send-back-to-automatic = Only automatic steps come before this one, and they would pass a case straight on again.
send-back-out-of-branch = A send-back out of a parallel branch would leave the other branches running. Put it on the step after the join.
recall-needs-sender = A recall needs a step or state straight before this one, with no split or join between them.

## src/project

untitled = Untitled
refusal-picture = { $cause }
loss-letters = The bundled font lacks { $letters }, which are drawn as boxes
export-was-cancelled = the export was cancelled

## src/project/files

cannot-read = cannot read { $path }: { $cause }
cannot-write = cannot write { $path }: { $cause }
file-too-large = it is larger than { $megabytes } MB
file-is-read-only = the file is read-only
folder-is-read-only = its folder is read-only
folder-is-missing = its folder does not exist
csharp-not-writable = C# is never written in place. Save the saga as NAME.saga.json, or export it

## src/saga

any-state = Any state
on-leaving = On leaving
before-entering = Before entering
after-leaving = After leaving
on-entering = On entering
activity-publish = publish { $message }
activity-send = send { $message }
activity-respond = respond { $message }
activity-start = start { $timer }
activity-request = request { $request }
activity-stop = stop { $timer }
activity-log = log “{ $text }”
activity-if = if { $condition }
activity-go-to = go to { $state }
activity-finalize = finalize
activity-throw = throw { $exception }
activity-catch = catch { $exception }
activity-nothing = do nothing
activity-code = code: { $code }
ignore-in-states = Ignore { $event } in { $states }
composite-named = Composite event { $name }
timer-named = Timer { $name }
request-named = Request { $name }
card-substate = in { $parent }
card-then = then
card-catch = on { $exception }
on-event = on { $event }
diff-ignore = ignore
diff-set-up-code = set-up code
whole-saga = the saga
diff-on-leaving = on leaving
diff-before-entering = before entering
diff-after-leaving = after leaving
diff-on-entering = on entering
saga-edit-gone = That element is no longer in the saga.

## src/saga/diagram

overview-in-any-state = In any state
overview-timeout = { $name }: { $duration }
overview-is-set = { $name } is set
overview-is-not-set = { $name } is not set

## src/saga/edit

name-kind-state = a state
cell-handled = handled
cell-ignored = ignored
cell-logged = ignored and logged
cell-faults = faults
saga-edit-name-taken = There is already { $what } called “{ $name }”.
saga-edit-bad-name = A name cannot be empty, be “*”, or have a dot in it.
saga-edit-not-a-target = “Any state” is not a state that an instance can be in. Wire it to one that is.
saga-edit-in-code = Code that Stepweave does not interpret makes this transition. Change the code in the inspector.
saga-edit-own-parent = A state cannot be part of itself.
name-kind-message = a message
name-kind-event = an event
name-kind-field = a field
name-kind-enum = an enum

## src/saga/engine

stop-no-such-event = the saga has no event “{ $name }”
stop-no-message = “{ $name }” has no message, so it cannot come over the bus
stop-other-instance = it would start another instance, and a run follows only one
stop-endless-activities = its activities set each other off for ever

## src/saga/explore

assumed-saga-code = “{ $code }” does not throw, and changes neither the saga's state nor its data
assumed-saga-rest-of-code = what could not be read of “{ $code }” does not throw, and changes neither the saga's state nor its data
assumed-saga-setup = what could not be read of the set-up code “{ $code }” does not change how the saga behaves
saga-growth-conditions = The conditions that handle “{ $event }” can combine in too many ways.
saga-growth-assumed = A fault may lie behind a condition that cannot be decided, but no run to it was found. Those conditions are: { $code }
saga-growth-loop = A fault may lie behind many rounds of a loop that changes { $fields }, but no run to it was found.
saga-growth-messages = In “{ $state }” the messages { $events } can arrive in any order.
saga-growth-data = In “{ $state }” the values of { $fields } multiply each other.

## src/saga/gestures

recall-needs-actor = A recall needs to know who sent the message that leads here. Give that message a field named Actor.

## src/saga/rules

blanket-ignore = Every unhandled event is ignored
    .detail = That hides messages that come out of order along with harmless duplicates.
fix-let-fault = let them fault
dead-ignore = { $event } is not ignored in { $states }
    .detail = { $by ->
        [any] The handler for any state applies there too, and a handler always wins over Ignore.
        [declaration] A composite event or a request handles it in every state, and a handler always wins over Ignore.
       *[own] The state also has a handler for it, and a handler always wins over Ignore.
    }
fix-let-ignore-win = let the Ignore win
duplicate-faults = A second { $event } faults in { $states }
    .detail = Brokers deliver at least once. Ignore it in the states that come after it.
fix-ignore-later = ignore it in those states
duplicate-message-type = { $first } and { $second } both carry { $message }
    .detail = The bus does not start: “An item with the same key has already been added”.
fix-own-message = give it a message of its own
duplicate-restarts = A second { $event } starts the finished process again
    .detail = The instance has been deleted by then, so nothing shows that it is a duplicate.
early-message-lost = { $event } is lost if it comes before the start
    .detail = It finds no instance, and reaches neither the error queue nor the skipped queue.
fix-redeliver = redeliver it
filter-gap = { $event } can match no filter in { $state }
    .detail = It then counts as handled, and vanishes.
fix-log-the-rest = log the rest
select-id-differs = { $event } correlates by { $field }, but gives a new instance the id { $selected }
    .detail = Unless both are the same, later messages find no instance.
fix-no-select-id = remove SelectId
inconsistent-correlation = { $event } correlates by { $field }, and other events by { $usual }
    .detail = Unless both hold the same id, it finds no instance and is dropped.
fix-correlate = correlate by { $field }
late-message-faults = A late { $event } faults in { $state }
    .detail = Another event moved the instance on while this one was on its way.
fix-ignore-there = ignore and log it there
leaves-end-state = { $event } takes an instance out of { $state }, to { $to }
    .detail = { $state } has no way out of its own, but the handler for any state applies there too.
missing-correlation = { $sure ->
        [true] { $event } cannot find its instance
       *[false] { $event } may not find its instance
    }
    .detail = { $sure ->
        [true] Nothing correlates it, and { $message } has no Guid called CorrelationId, EventId or CommandId. The bus does not start.
       *[false] Nothing that can be seen correlates it, but { $message } or the set-up cannot be seen in full.
    }
never-removed = Finalized instances are never deleted
    .detail = There is no completion test, so they stay in Final, where every later message faults.
fix-complete = delete them when finalized
no-outbox = The answer to { $command } can overtake the save
    .detail = With the outbox off, a command leaves before the instance is saved.
fix-outbox = turn the outbox on
no-start = No event starts the saga
    .detail = Every message is dropped, because no instance is ever created. Handle an event in Initial.
fix-start-with = start with { $event }
no-request-timeout = The request { $name } has no timeout
    .detail = If nobody answers, the instance waits for ever.
fix-timeout = add a timeout
no-timeout = { $state } can wait for ever for the answer to { $command }
    .detail = { $guessed ->
        [true] No timer is running. What answers the command was guessed from names.
       *[false] No timer is running.
    }
publishes-own-trigger = The handler of { $event } publishes { $message }, which raises { $event } again
    .detail = The saga receives what it publishes. Publish the next command instead.
fix-do-not-publish = do not publish it
redundant-select-id = SelectId adds nothing for { $event }
    .detail = CorrelateById already gives a new instance that id.
result-as-command = The saga publishes { $message }, which raises its own event { $event }
    .detail = That announces a result that nobody has produced. Publish a command, and wait for the result.
fix-publish-command = publish { $name } instead
similar-names = { $first } and { $second } spell one word in two ways
    .detail = Names that look like one step are easily taken for the same message.
fix-respell = spell it “{ $word }”
start-up-unknown = There is no { $kind } called “{ $name }”
    .detail = It is named by { $holder }. Declare it, or choose another.
start-up-no-field = { $owner } has no field “{ $name }”
    .detail = It is named by { $holder }, so the export would not compile.
start-up-syntax = “{ $code }” is not a C# expression
    .detail = The export would not compile: { $cause }.
start-up-repeated = Two { $kind }s are called { $name }
    .detail = A saga knows its parts by name alone. Rename one of them.
start-up-read-only = { $event } starts the saga but is read-only
    .detail = MassTransit rejects that at start-up.
fix-writable = let it save
start-up-no-id = { $event } starts the saga by a query, with no id for the new instance
    .detail = Each one faults with “The correlationId was not present and the saga could not be created”.
fix-new-id = give it a new id
start-up-parts = { $name } needs from 1 to { $most } parts
    .detail = Each part has one bit of an int.
start-up-responses = { $name } needs from 1 to 3 responses
    .detail = MassTransit has no request with more or fewer.
fix-declare-first = declare it first
start-up-no-message = “{ $holder }” reads the message
    .detail = Its event brings none. Store the value in the saga first.
start-up-hook-message = “{ $holder }” reads the message
    .detail = A hook cannot see the message that led to it. Store the value in the saga first.
stuck-in-initial = { $event } can store an instance that stays in Initial
    .detail = The instance is created first, and this way through makes no transition.
fix-do-not-start = do not start with it
fix-otherwise-finalize = otherwise finalize
endless-event = What { $event } does never ends
    .detail = Hooks or composite events set each other off, and the process would overflow its stack.
unhandled-event = { $event } arrives in { $state }, which does not accept it
    .detail = The saga itself causes it, and MassTransit throws “The { $event } event is not handled during the { $state } state for the { $machine } state machine”.
code-unread = This set-up code is not interpreted: { $code }
    .detail = It is exported as it stands, but the simulator and the checker do not see what it does.
unused-event = No state handles or ignores { $name }
    .detail = Its messages are still consumed, and fault in every state.
unused-state = { $name } is never entered
    .detail = Wire a handler to it, or delete it.
unused-state-finalize = { $name } is never entered
    .detail = The handler of { $holder } finalizes, which goes to Final and not to { $name }.
fix-go-to = go to { $name } instead

## src/saga/simulation

field-value-invalid = { $field } of { $event } must be { $wanted }.
expected-boolean = true or false
expected-integer = a whole number
expected-number = a number
timer-not-scheduled = no such timer has been scheduled
request-not-made = no such request has been made
message-not-in-flight = no { $event } is in flight
cannot-overtake-save = only a reply to the last change, sent without an outbox, can overtake its save
reply-overtook-save = The reply read the instance before the last change was saved, so its own save conflicts
deliver-in-flight-hint = Deliver the message that is in flight
deliver-outside-hint = Deliver it from outside
deliver-internal-hint = Only the saga itself can cause this, and it has not
saga-prompt-greeting = Simulating { $file }. Type an event's name, or `help`.
saga-prompt-help =
    OrderPaid Amount=5        deliver an event, with these fields
    {"  "}duplicate EVENT           copy a message that is in flight
    {"  "}drop EVENT                lose it
    {"  "}overtake EVENT            deliver a reply before the save, if the outbox is off
    {"  "}data                      show the instance's data
    {"  "}back, restart             undo the last delivery, or all of them
    {"  "}save NAME                 add this run to the scenarios beside the file
    {"  "}quit
case-has-no-instance = There is no instance.
event-in-flight = (in flight, from { $cause })
transcript-not-delivered = { $event } is not delivered: { $stop }
event-before-save = before the save
prompt-no-such-event = There is no event “{ $name }”. `help` lists the commands.
prompt-not-a-field = “{ $text }” is not FIELD=VALUE for a field of { $event }.
prompt-wrong-value = { $field } must be { $wanted }.
covered-states = states
covered-handlers = handlers
sender-saga = The saga itself
faulted = Faulted
count-in-flight = {" "}· { $waiting } in flight
instance-deleted = Instance deleted
delivery-refused = { $event } is not delivered: { $stop }.
next-event-stops = Next comes { $event }, but { $stop }.
saga-run-cut-short = The design has changed, and the run holds only this far. Next, { $stop }.
trace-dropped = Lost on the way
trace-duplicated = A second copy is in flight
trace-before-save = Arrives before the save
no-instance-redelivered = Finds no instance, and will be redelivered
finds-no-instance = Finds no instance
no-instance-dropped = Finds no instance, and is dropped without a trace
trace-no-change = Handled, with no change
trace-instance-created = Creates the instance
condition-verdict = { $condition } is { $holds }
trace-no-filter-matches = No filter matches, so nothing happens
publishes = Publishes { $message }
sends = Sends { $message }
responds-with = Responds with { $message }
schedules = Schedules { $message }
requests = Requests { $message }
logs = Logs “{ $text }”
raises = Raises { $event }
ignores = Ignores { $event }
trace-ignored-as-unhandled = Ignores { $event }, as it does whatever is unhandled
trace-stale-timer = The timer is stale, so nothing happens
catches = Catches { $exception }
trace-code-skipped = Code not run here: { $code }
trace-outbox-discarded = The outbox drops what was sent
trace-instance-deleted = The instance is complete, and is deleted
service-of = { $command } service

## src/saga/summary

outline-of-saga = { $name }, a saga of { $states }, { $events }
behaviour = Behaviour
page-default-timeout = MassTransit’s default
page-waits = Waits
answered-by = Answered by
page-timeouts = Timers and requests
page-composites = Composite events
page-raised-after = Raised after all of
page-finds-instance = Finds its instance by
page-initial-value = At first

## src/script

eval-not-imported = { $class } is not imported; add import { $package }.{ $class };
eval-no-class = there is no type { $class }
script-expected-name = a name
eval-wrong-class = { $value } is not of the type { $class }
script-too-long = the script is longer than { $most } kB
script-open-comment = this comment is never closed with */
script-stray-sign = { $first } has no meaning here
script-wide-sign = { $first } is not ASCII punctuation; it may come from an input method or a word processor
script-bad-number = { $text } is not a number
script-large-number = { $text } is too large for an int; write { $long }
script-open-text = this text is never closed with { $quote }
script-long-character = single quotes hold one character; text needs double quotes
script-bad-escape = this text has a \ that starts no escape; write \\ for a backslash
eval-not-comparable = { $left } cannot be compared with { $right }
eval-not-truth = { $value } is used where true or false is needed
eval-long-text = the script builds a text of more than 64 kB
eval-not-combinable = { $left } cannot be combined with { $right }
eval-self-containing = a ${"{…}"} value contains itself, so substituting it never ends

## src/script/csharp

csharp-not-expression = this is not one expression
csharp-missing = “{ $what }” is missing
csharp-invalid-from = this is not valid C#, from “{ $word }” on
csharp-invalid = this is not valid C#
csharp-too-deep = the code is nested more than { $most } deep
csharp-too-large = the code is larger than { $most } MB
csharp-too-slow = the code takes too long to parse

## src/script/eval

eval-no-command = { $name }() is neither defined by the script nor a command of BeanShell
eval-no-field = a text, a primitive value or null has no field { $field }
eval-no-such-method = a { $class } has no method { $method }()
eval-primitive-method = { $method }() is called on a primitive value, which has no methods
eval-not-variable = only a variable can be assigned to; == compares
eval-cannot-change = { $name } holds { $value }, which BeanShell cannot change with this operator
eval-undecidable = only the application can work this out
eval-endless = the script was stopped after 100,000 operations
eval-undefined-caller = caller is not defined; the caller is context.getCaller()
eval-undefined-log = { $name } is not defined; a logger from a register is read as transientVars.get("{ $name }")
eval-empty-switch = the switch has no case
eval-invalid-input = the input is invalid
eval-not-exception = only an exception can be thrown
eval-redeclared = { $name } is already declared as { $class }

## src/script/library

eval-null = { $method }() is called on null
eval-null-argument = { $method }() is given null
eval-wrong-arguments = { $method } cannot be called with ({ $args })
eval-no-method = { $value } has no such method { $method }()
eval-wrong-number = { $value } is not a number of that kind
eval-out-of-bounds = “{ $text }” has no place { $from } to { $to }

## src/script/parser

script-expected-class = a class
script-expected-value = a value
script-generics = BeanShell has no generics; leave out { $text }
script-ends-early = the script ends where { $what } is expected
script-unexpected = expected { $what } but found { $found }
script-too-deep = the script nests more than { $most } deep
script-last-comment = a ; is needed before this last comment
script-lone-declaration = a declaration needs braces around it here
script-array-brackets = BeanShell needs the brackets after the type: { $class }[] { $name }
script-catch-or-finally = catch or finally

## src/workflow

approval-send-back-to = Send back to { $step }
approval-submit = Submit
approval-new-request = Request
approval-requester = Requester
approval-whoever-did = Whoever did { $step }
approval-approve = Approve
new-send-back = Send back
new-recall = Recall
page-who-does-it = Who does it
page-due = Due
diff-restricted = Only they can act
diff-never-requester = Never the requester
name-with-id = { $name } ({ $id })
diff-straight-back = { $step }, then straight back
action-numbered = Action { $id }
split-numbered = Split { $id }
join-numbered = Join { $id }
always = always
of-step = {" "}of step { $id }
status-is = status{ $place } is { $status }
test-is-owner = caller is the owner{ $place }
test-is-not-owner = caller is not the owner{ $place }
test-in-group = caller is in { $group }
describe-set-caller = remember the caller
describe-most-recent-owner = find the last owner of step { $id }
step-in-a-test = step { $id }
operator-and = and
operator-or = or
card-any-step = Any step
card-start = Start
card-owner = Owner: { $owner }
card-auto = auto
card-ends = ends
card-common = common
whole-workflow = the workflow
diff-order-of-actions = order of actions
diff-used = used
diff-initial-actions = initial actions
diff-global-actions = global actions
diff-common-actions = common actions
diff-no-target = none

## src/workflow/approval

approval-not-a-number = “{ $value }” is not a number. Write it like 5,000 or 4999.50.
approval-not-a-date = “{ $value }” is not a date. Write it like 2027-03-01.
approval-no-such-field = There is no field “{ $field }”.
approval-no-such-test = “{ $field }” cannot be compared in that way.
approval-empty-rule = A condition needs at least one test.
approval-no-label = A field needs a name.
approval-bad-name = “{ $name }” cannot be a variable. Use Latin letters and digits, starting with a letter.
approval-name-taken = The variable “{ $name }” is already in use.
approval-field-in-use = “{ $step }” depends on “{ $field }”. Change its condition or its role first.
approval-role-in-use = “{ $role }” still does a step or an action. Give those to another role first.
approval-not-a-person-field = “{ $field }” does not hold a person.
approval-bad-person = “{ $name }” cannot name a person or a group: the engine would not read it as written.
approval-nobody-left = Somebody must be able to take the action. Allow another role first, or switch the action off.
approval-only-as-owner = “{ $role }” is not known at that point, so it cannot be allowed there.
approval-fixed-action = “{ $action }” is automatic, shared with other steps, or follows from a switch, so it cannot be changed here.
approval-not-for-step = That does not apply to “{ $step }”.
approval-needs-approval = “{ $step }” needs an action of its own that leads onward. Switch Approve on first.
approval-nothing-earlier = No step with people comes before “{ $step }”, so there is nowhere to send it back to.
approval-signer-must-approve = A signer must be able to approve. Remove the signer instead.
approval-generated-wire = Nothing can be put into this wire: a switch, a countersign or the end of the case decides where it leads.
approval-new-automatic = Automatic step
approval-new-step = Approval
approval-countersign = Countersign
approval-new-end = Done
approval-new-signer = Signer
approval-check-required = { $field } is required.
approval-check-choice = { $field } must be one of its choices.
approval-check-person = Name the person who is to get it.
approval-check-not-requester = The requester cannot act on their own request.
approval-branches = Parallel branches
approval-anyone = Anyone
approval-sender = Whoever sent it here
approval-its-owner = The step’s owner
approval-earlier-owner = Whoever had it before
approval-computed-owner = Chosen by the application
approval-test-no = { $field }: no
approval-test-yes = { $field }: yes
approval-test-is = { $field } is { $value }
approval-test-is-not = { $field } is not { $value }
approval-test-over = { $field } over { $value }
approval-test-at-least = { $field } at least { $value }
approval-test-under = { $field } under { $value }
approval-test-at-most = { $field } at most { $value }
approval-test-after = { $field } after { $value }
approval-test-from = { $field } on or after { $value }
approval-test-before = { $field } before { $value }
approval-test-until = { $field } on or before { $value }
approval-objections-end = { $count ->
    [one] One objection ends the case
   *[other] { $count } objections end the case
}
approval-objections-send-back = { $count ->
    [one] One objection sends it back to { $step }
   *[other] { $count } objections send it back to { $step }
}
approval-field-text = text
approval-field-number = number
approval-field-date = date
approval-field-yes-no = yes or no
approval-field-choice = choice
approval-field-person = person
approval-is = is
approval-is-not = is not
approval-is-over = is over
approval-is-at-least = is at least
approval-is-under = is under
approval-is-at-most = is at most
approval-is-after = is after
approval-is-from = is on or after
approval-is-before = is before
approval-is-until = is on or before
approval-reject = Reject
approval-object = Object
approval-hand-over = Hand over
approval-add-signer = Add a signer
approval-add-signer-before = Add a signer before
approval-add-signer-after = Add a signer after
approval-withdraw = Withdraw
approval-sign = Sign and return
approval-stand-in = Name a stand-in
approval-pass = Pass to the next signer
approval-quorum-all = All must approve
approval-quorum-any = Any one can approve
approval-quorum-at-least = At least { $count } must approve
approval-in-turn = { $quorum }, in turn
approval-check-supplied = The application must supply { $role }.

## src/workflow/diagram

overview-end = End
overview-at-any-step = At any step
overview-ends-the-case = → End
overview-automatic = Automatic
overview-split = In parallel
overview-join-all = Wait for all
overview-join-any = Wait for any one
overview-join-at-least = Wait for { $count }
overview-join-other = Wait until ready
overview-anyone-else = Anyone but the Requester
overview-anyone-allowed = Whoever is allowed
overview-by-requester = by the Requester
overview-by-owner = by whoever has the step
overview-by = by { $who }
overview-conditions-hold = its conditions hold
overview-condition-numbered = on condition { $number }
overview-the-step = the step
overview-step-waits = { $step } is waiting
overview-step-is-begun = { $step } is under way
overview-step-is = { $step } is { $status }
overview-has-step = done by whoever has { $step }

## src/workflow/edit

new-step = Step { $id }
new-action = Action { $id }
edit-id-taken = Another { $kind ->
    [step] step
    [split] split
    [join] join
   *[action] action
    } already has the id { $id }.
edit-id-reserved = The engine reserves the id { $id }.
edit-not-a-target = A wire can only lead to a step, a split or a join.
edit-gateway-chain = The engine cannot go from a split or join straight to another. Put a step with an automatic action between them.
edit-start-at-join = A case cannot start at a join: there is no branch to arrive there yet.
edit-owner-needs-wire = A step gets its owner from the results that lead to it, so wire it first.
edit-back-to-automatic = A case cannot go back to an automatic step: it would go on at once, with nobody seeing it.

## src/workflow/engine

status-condition-without-status = a StatusCondition has no status
status-of = status of { $step }
owner-of = owner of { $step }
most-recent-owner-without-step = MostRecentOwner has no stepId
stop-missing-code = a class name or a script was left out
stop-script-not-text = its whole text is one ${"{…}"}, which gives { $value } and not a text
script-unparsable = a script cannot be parsed: { $error }
eval-filled-in = with its ${"{…}"} filled in, { $error }
stop-repeated = the engine runs the automatic action “{ $action }” once more, for no step, and throws
stop-no-unconditional-result = “{ $name }” has no unconditional result
stop-no-step-to-stay-in = the result stays in the same step, but there is no single step to stay in
stop-unknown-target = the result leads to { $space } { $id }, which does not exist
stop-no-target = the result leads nowhere
stop-gateway-chain = the engine cannot go from one split or join straight to another
stop-status-without-value = the status { $status } has no value
split-has-no-branches = the split has no branches
stop-no-arriving-step = no single step is current, so no branch can arrive at the join
join-has-no-result = the join has no result
stop-unavailable = the action is not available
stop-judged-elsewhere = the engine judges this common action only for “{ $judged }”, the oldest step that has it, and there it is not available to this caller
stop-invalid = a validator refuses it: { $cause }
stop-script = { $what } fails: { $cause }
script-named = the script “{ $summary }”
stop-endless-actions = the automatic actions never end, and the engine would overflow its stack: { $circle }
eval-no-such-call = a { $class } has no method { $method } that takes { $count ->
        [one] one argument
       *[other] { $count } arguments
    }
eval-register = a register has no transientVars
eval-read-only = transientVars cannot be changed here
eval-property-key = the key of a property is a text, not { $value }
eval-wrong-property = { $name } holds { $value }, so { $method } is the wrong type
eval-cannot-store = { $method } cannot store { $value }
eval-long-property = { $name } would be longer than { $most } characters

## src/workflow/explore

assumed-validator = “{ $code }” lets some input pass
assumed-function = “{ $code }” returns, and changes no data that the workflow sets itself
generated-run-end = “{ $action }” in { $step }
undecided-in-step = It concerns cases in “{ $step }”.
growth-of-action = “{ $action }” branches on too many inputs or data at once.
growth-of-branches = Up to { $count } steps are open at once and bear on each other: { $steps }.
growth-of-steps = The design has { $count } steps.
growth-of-data = The case data take many values together: { $names }.

## src/workflow/gestures

condition-needs-field = A condition tests a field of the case, and there is none yet. Add one with “+ Field” in the Overview.

## src/workflow/rules

action-fails = The engine can fail on “{ $action }”
    .detail = In this run { $cause }.
auto-loop = Automatic actions fire each other for ever: { $circle }
    .detail = The engine overflows its stack, with the case half moved.
fix-manual = make “{ $action }” manual
auto-repeats = “{ $action }” runs once too often in a parallel branch
    .detail = The engine remembers that it was available, and runs it again for no step. { $throws ->
        [true] The engine then throws, and the action that set it off fails.
       *[false] That leaves one more step open.
    }
cannot-finish = A case that gets to “{ $step }” may never finish
    .detail = It can only go round in { $circle }.
common-action-refused = “{ $action }” is offered in “{ $step }” and then refused
    .detail = The engine judges a common action only for the oldest step that has it, which is “{ $judged }”.
dead-action = “{ $action }” in “{ $step }” is never available
    .detail = { $guarded ->
        [true] Its conditions do not hold for any caller or inputs while a case waits there.
       *[false] No case waits there for it: an automatic action goes first, or a condition on every action stops it.
    }
fix-any-condition = any condition is enough
dead-result = “{ $action }” never takes its result for “{ $test }”
    .detail = { $first ->
        [true] The condition never holds when the action is taken.
       *[false] Either an earlier result always wins, or the condition never holds.
    }
fix-try-first = move it to the top
deadlock = A case can get stuck in “{ $step }”
    .detail = { $cause ->
        [start] It starts in a step without actions, and the engine does not complete a case on starting it.
        [owner] Only the owner may act there, and the step has none.
        [status] It arrives as “{ $status }”, but the actions there wait for “{ $wanted }”.
       *[other] None of the actions there can be taken, by any caller with any inputs.
    }
cause-no-owner = Steps are entered without an owner
cause-status = Conditions wait for the status “{ $status }”, which their step does not get
fix-owner = the caller owns it
fix-arrive-as = arrive as “{ $status }”
duplicate-id = { $kind ->
        [step] The steps “{ $first }” and “{ $second }” both have the id { $id }
        [action] The actions “{ $first }” and “{ $second }” both have the id { $id }
       *[other] Two { $kind }s have the id { $id }
    }
    .detail = { $kind ->
        [action] An action is called by its id, so each needs its own.
       *[other] The engine only ever uses the first.
    }
fix-renumber = use the id { $id }
duplicate-name = Two steps are called “{ $name }”
    .detail = People will not be able to tell them apart.
no-steps = There are no steps yet
    .detail = The engine needs at least one. Double-click the canvas to add it.
script-ends-cdata = A script of “{ $name }” contains ]]>
    .detail = The engine refuses the file, however that is escaped. Put a space before the >.
fix-repair-source = repair the XML
no-initial-action = There is no initial action
    .detail = No case can start, and the engine refuses the file. Drag a wire from the start to the first step.
fix-start-in = start in “{ $step }”
reserved-step-id = “{ $name }” has the id -1
    .detail = The engine reserves it for “stay in the same step”, and refuses the file.
no-name = { $name } has no name
    .detail = The engine refuses the file.
fix-name = call it “{ $name }”
empty-permission = A permission of “{ $name }” has no condition
    .detail = The engine refuses the file.
no-unconditional-result = “{ $name }” has no unconditional result
    .detail = The engine refuses the file. Add one in the inspector.
no-branches = { $name } has no branches
    .detail = The engine refuses the file. Drag a wire from the split to the first step of each branch.
empty-join = { $name } has no condition
    .detail = The engine refuses the file. Choose which branches it waits for.
fix-wait-for-all = wait for all branches
empty-result = A conditional result of “{ $name }” has no condition
    .detail = The engine refuses the file. Add a condition or delete the result.
no-old-status = A result of “{ $name }” has no old status
    .detail = The engine requires one on every result.
fix-status = use “{ $status }”
no-status = A result of “{ $name }” enters a step without giving it a status
    .detail = The engine refuses the file.
untyped-group = The conditions of “{ $name }” do not say whether all or any must hold
    .detail = The engine refuses the file. They are read as “any” until you choose in the inspector.
unwritable = The { $field } “{ $value }” contains { $letter }
    .detail = The engine refuses the file, even though the character is escaped correctly. Write it without.
gateway-chain = { $name } leads straight to a { $kind }
    .detail = The engine does not follow one split or join into another, and fails when a case gets here.
fix-step-between = put a step between
new-step-before = Before { $kind } { $id }
ignored-attribute = { $fields ->
        [both] The status “{ $value }” and the owner of “{ $name }” are never used
       *[other] The { $fields } “{ $value }” of “{ $name }” is never used
    }
    .detail = { $reason ->
        [finish] The action ends the case, so no step is entered.
       *[other] The result leads to a { $reason }, whose own results set status and owner.
    }
ignored-due-date = The engine ignores the due date “{ $value }” in “{ $name }”
    .detail = { $enters ->
        [true] It takes only a positive number of milliseconds, or a variable that holds one or a date.
       *[false] This result enters no step. A due date counts on the result that does.
    }
fix-milliseconds = write it in milliseconds, as { $delay }
join-fires-on-old-data = { $join } can fire while “{ $step }” is still open
    .detail = After going back, “{ $datum }” still has its value from the round before, since nothing resets it.
fix-reset-at-split = reset the data at the split
join-counts-send-back = { $join } can fire without “{ $step }” after “{ $action }”
    .detail = That action closes the step with a status that the join waits for, so the case goes on while the branch is still under way.
join-fires-early = { $join } can fire before “{ $step }” has been done again
    .detail = After going back, it takes the record from the round before, while that branch is still under way.
fix-wait-for-open-steps = also wait while an earlier step is open
join-fires-twice = { $join } can fire a second time when “{ $step }” arrives
    .detail = Its split has not run again in between, so what follows is started twice in one round.
join-never-fires = { $join } can fail to fire
    .detail = Its condition is still false after the arrival of { $waiting }. The case completes and skips what follows.
fix-wait-as-wired = wait for what the wires bring
join-bypassed = { $join } never fires after “{ $action }” in “{ $step }”
    .detail = That branch never arrives, so the work of { $waiting } is dropped. The case completes and skips what follows the join.
fix-finish-instead = end the case, with no end step
misplaced-class = { $class } in “{ $name }” is { $condition ->
        [true] a function, not a condition
       *[false] a condition, not a function
    }
    .detail = The engine throws as soon as a case comes to it.
missing-code = Something in “{ $name }” has no { $kind ->
        [beanshell] script
       *[other] class name
    }
    .detail = The engine throws as soon as a case comes to it.
gateway-named = { $kind ->
        [split] Split
       *[join] Join
    } { $side } { $step }
gateway-subject = The { $kind } { $side } “{ $step }”
only-abandon = A case in “{ $step }” can be left with only “{ $action }”
    .detail = Nothing else leads on from there, for any caller with any inputs, so the case can only be abandoned.
script-boxed-argument = A script of “{ $name }” passes an input straight to { $method }, which throws on BeanShell 1.2b7
    .detail = Add .intValue(), .longValue(), .doubleValue() or .booleanValue() to the input, which every version runs.
script-non-ascii = A script of “{ $name }” has the literal “{ $literal }”
    .detail = The BeanShell that ships with OSWorkflow 2.8.0 garbles it, so it never matches.
script-garbled-comment = A script of “{ $name }” has “{ $letter }” in a // comment
    .detail = BeanShell 1.2b7 takes it for the end of the line, and reads the rest of the comment as code.
fix-escape = write it as \uXXXX
script-syntax = A script of “{ $name }” cannot be parsed: { $cause }
    .detail = Near: { $near }
join-waits-for-unwired-step = { $name } waits for { $step }, which has no wire to it
    .detail = A join sees only the steps that lead to it, so this step never has a status there.
whichever-step = any step
that-step = that step
status-never-set = “{ $name }” waits for the status “{ $status }”, which nothing gives { $step }
    .detail = The condition is never true.
status-near-miss = “{ $name }” waits for the status “{ $status }”, but { $step } gets “{ $near }”
    .detail = Statuses are compared exactly, so the condition is never true.
fix-spelling = wait for “{ $status }”
step-opens-twice = “{ $step }” can be open twice at once
    .detail = It is entered again while it is still open, so it and all that follows are done twice.
unbounded = “{ $step }” can pile up without limit
    .detail = Each round that ends in “{ $action }” leaves one more open.
no-target = “{ $name }” leads nowhere
    .detail = Drag a wire from its pin to a step, a split or a join.
nowhere-to-stay = “{ $name }” stays in the same step, but there is none to stay in
    .detail = The engine fails when a case gets here. Wire it to a step.
cause-missing-target = Wires lead to { $kind } { $id }, which does not exist
unknown-target = “{ $name }” leads to { $kind } { $id }, which does not exist
    .detail = The engine fails when a case gets here. Wire it to something that does.
starts-at-join = “{ $name }” starts the case at a join
    .detail = There is no branch to arrive there yet, so the engine fails. Wire it to a step or a split.
fix-finish = “{ $action }” ends the case
unknown-common-action = “{ $step }” uses the common action { $id }, which does not exist
    .detail = Remove the reference, or declare the action.
fix-remove-reference = remove the reference
unreachable-step = No case ever reaches “{ $step }”{ $more ->
        [none] {""}
        [one] , nor the step after it
       *[other] , nor the { $count } steps after it
    }
    .detail = { $wired ->
        [true] A wire leads there, but no run takes it.
       *[false] Wire a result to it, or delete it.
    }
unset-variable = Nothing sets ${"{"}{ $variable }{"}"} in “{ $name }”
    .detail = It comes from the function { $function }, earlier in the same action. Without that the step gets no owner, unless the application passes one.

## src/workflow/simulation

clock-later = { $span } later
due-now = due now
due-in = due in { $span }
overdue-by = overdue by { $span }
clock-at-start = at the start
clock-since-start = { $span } after the start
trigger-numbered = Trigger function { $id }
trace-repeated = No longer available, but the engine remembers that it was, and runs it for no step
unconditional-result-taken = so the unconditional result is taken
to-split = → Split { $id }
join-verdict-fires = fires
join-verdict-waits = waits
to-join = → Join { $id } { $verdict }
trace-complete = The case is complete
skipped = Skipped: { $functions }
available-unconditionally = Available: it has no conditions.
available-because = Available: { $tests }.
unavailable-because = Not available: { $tests }.
availability-unknown = Depends on “{ $test }”, which only the application can evaluate.
availability-failed = Not available: { $stop }. While this fails, the engine lists no action at all.
read-nothing = no { $name }
read-value = { $name } is { $value }
as-answered = as answered
test-verdict = “{ $test }” is { $holds }
trace-negated = { $verdict }, { $holds ->
        [true] but must not be
       *[false] as it must be
    }
form-not-yes-or-no = “{ $value }” is neither yes nor no.
form-not-a-choice = “{ $value }” is none of { $choices }.
signer-to-add = New signer
form-hand-over-to = Hand over to
form-field-error = { $field }: { $error }
mismatch-not-finished = the case was expected to be complete, but is in { $steps }
mismatch-finished = the case is complete, but was expected to go on
mismatch-available = the available actions are { $got }; expected were { $expected }
mismatch-undecided = the undecided actions are { $got }; expected were { $expected }
mismatch-path = the case went through { $got }, but was expected to go through { $expected }
mismatch-complete = the case is complete, but was expected in { $expected }
mismatch-place = the case is in { $got }, but was expected in { $expected }
mismatch-none = none
mismatch-status = the status of { $step } is { $got }, not { $expected }
mismatch-owner = the owner of { $step } is { $got }, not { $expected }
mismatch-left-by = { $step } was left by { $got }, not by { $expected }
mismatch-overdue = { $step } is overdue, but was expected not to be
mismatch-not-overdue = { $step } was expected to be overdue, but is not
mismatch-no-such-step = step { $id }, which does not exist
action-with-id = action { $id }
action-of-step = “{ $action }” in “{ $step }”
clock-not-started = the clock runs only once the case has started
person-in-role = { $name } ({ $role })
trace-waits-for-others = Waits for the others
trace-field = { $name }: { $value }
available-to-caller = Available to the person you are acting as.
unavailable-with-owner = Not available: the task is with { $owner }.
unavailable-for-roles = Not available: only for { $roles }.
unavailable-no-owner = Not available: it is for the step’s owner, and nobody was named.
unavailable-at-this-point = Not available at this point.
trace-rule-holds = { $rule }? Yes
trace-rule-fails = { $rule }? No
workflow-prompt-greeting = Simulating { $file }. Type an action's id or name, or `help`.
workflow-prompt-inputs = It reads the inputs { $names }; give one with `set NAME VALUE`.
workflow-prompt-roles = Act as one of these with `as ROLE`: { $roles }.
workflow-prompt-help =
    11, or an action's name   take that action
    {"  "}as alice [group ...]      act as this caller, in these groups
    {"  "}as Managers               act as someone in this role of an approval
    {"  "}set amount 8000           give an input or fill in a field; `set amount` takes it away
    {"  "}wait 2d 4h                move the clock on; the engine does nothing when a due date passes
    {"  "}why                       say why each action is or is not available
    {"  "}data                      show the case data
    {"  "}forget                    ask again about conditions that were answered
    {"  "}back, restart             undo the last action, or all of them
    {"  "}save NAME                 add this run to the scenarios beside the file
    {"  "}quit
case-not-started = The case has not started.
action-will-ask = (will ask)
action-not-available = (not available)
workflow-prompt-for-others = {"  "}{ $step } waits for { $people }.
workflow-prompt-form = {"  "}Fill in with `set FIELD VALUE`:
case-has-no-data = The case has no data.
prompt-not-a-span = Say how long, like `wait 2d` or `wait 1 day 4 hours`.
prompt-no-such-action = There is no action “{ $name }” here. `help` lists the commands.
prompt-ambiguous-action = Several actions are called “{ $name }”. Type the id.
action-taken-automatically = { $action }, automatically
action-taken-by = { $action }, by { $caller }
transcript-action-refused = { $action } is refused: { $stop }
transcript-action-fails = { $action } fails: { $stop }
transcript-action-ignored = { $action } does nothing: the case is complete
event-by-caller = by { $caller }
event-in-group = in { $group }
action-in-step = { $action }, in { $step }
covered-steps = steps
covered-results = results
scenario-no-trigger = the workflow has no trigger function { $id }
scenario-no-action = the workflow has no action { $id }
scenario-not-long = “{ $name }” is given as { $value }; a Long is an object with the key “Long” and a whole number
complete = Complete
join-question-title = “{ $name }” arrives at a join with a condition that only the application can evaluate. Is it true?
refused = Refused: { $stop }.
engine-failed = The engine would fail here: { $stop }. The case is as it was.
next-action-stops = Next comes { $action }, but { $stop }.
workflow-run-cut-short = The design has changed, and the run holds only this far. For { $next }, { $stop }.
automatic-word = automatic
trace-engine-does-nothing = The engine does nothing about it.
trigger-failed = The trigger function did not run: { $stop }.
run-cut-by-answer = With that, the run holds only this far. Next, { $stop }.
countersign-approvals = { $name }: { $approved } of { $needed } approvals so far
join-condition-false = Every branch has reached the join, but its condition is false.
join-waits-for-some = The join is waiting for { $more } more of: { $names }.
join-waits-for-all = The join is waiting for { $names }.
task-approved-by = Approved by { $owner }
start-case = Start a case

## src/workflow/summary

outline-of-workflow = A workflow of { $steps }, { $actions }, { $splits }, { $joins }
outline-start = start
outline-any-step = any step
settings = Settings
outline-automatic = {" "}(automatic)
outline-end = the end
outline-nowhere = nowhere
outline-same-step = the same step
page-who-can-do-what = Who can do what
page-field-required = { $field } (required)
target-end = The end
page-then = Then
page-due-note = A due date counts from the case’s arrival in the step. The engine only records it: it does nothing when one passes.
steps-heading = Steps
page-automatic = Automatic
page-not-restricted = others can act too
page-never-requester = never the requester
page-goes-to = { $condition } → { $target }
page-countersign = Countersign
page-signers = Signers
page-on-objection = On an objection
page-countersigns = Countersigns
page-who-can = Who can
page-limits = Limits
page-other-conditions = only under its conditions
page-passed-on-note = Whoever is handed a task, or is added as a signer, acts in the place of the role that had it.
page-role-requester = Whoever started the case
page-role-person = The person { $name }
page-role-group = Anyone in the group { $name }
page-role-field = The person in the field { $name }
page-role-supplied = The person that the application passes as { $name }
page-role-expression = The owner { $expression }
page-role = Role
page-role-is = Who that is
page-roles = Roles
page-choices = Choices
page-filled-in-at = Filled in at
page-variable = Variable
page-stays = The same step
page-common-action = Common action
page-leaves = From
available-if = Available if
chosen-if = Chosen if
page-sets = Sets
actions-and-results = Actions and results
page-on-every-call = On every call
page-on-trigger = On trigger { $id }
page-on-entering = On entering
page-on-leaving = On leaving
page-before-result = Before the result is taken
page-after-result = After the result is taken
page-validates = To validate
page-runs = Runs
page-functions = Functions and validators
page-global-conditions = Conditions on every action
page-other-settings = Other settings

## src/workflow/templates

template-annual-leave = Annual
template-sick-leave = Sick
template-unpaid-leave = Unpaid
template-leave-type = Type
template-first-day = First day
template-days = Days
template-reason = Reason
template-granted = Granted
template-line-manager = Line manager
template-manager-review = Manager review
template-department-review = Department review
template-heads = Department heads
template-record-leave = Record the leave
template-short-leave = Three days need only the line manager
template-long-leave = A long leave is sent back, shortened and granted
template-overdue-withdrawn = It is overdue, and only the requester can withdraw it
template-travel = Travel
template-meals = Meals
template-supplies = Supplies
template-amount = Amount
template-category = Category
template-spent-on = Spent on
template-receipts = Has receipts
template-budget-holder = Budget holder
template-claim = Claim
template-paid = Paid
template-budget-approval = Budget approval
template-audit = Audit
template-finance = Finance
template-pay = Pay the claim
template-small-claim = A small claim is paid once its budget holder approves
template-no-receipts = A claim without receipts is audited and rejected
template-large-claim = A claim over 1,000 is audited and paid
template-hardware = Hardware
template-software = Software
template-services = Services
template-ordered = Ordered
template-managers = Managers
template-budget = Budget
template-contract-check = Contract
template-legal = Legal
template-compatibility = Compatibility
template-it = IT
template-final-approval = Final approval
template-director = Director
template-place-order = Place the order
template-new-laptops = New laptops
template-own-request = The requester cannot approve, even as a manager
template-small-purchase = 4,999.50 skips the countersign
template-objection = After an objection all three sign again
template-large-purchase = Over 50,000 the director approves
template-overdue-handed-over = An overdue review is handed over
template-counterparty = Counterparty
template-value = Value
template-starts-on = Starts on
template-standard-terms = Standard terms
template-draft = Draft
template-signed = Signed
template-legal-review = Legal review
template-risk = Risk
template-compliance = Compliance
template-signature = Signature
template-some-company = Example Ltd
template-standard-contract = A small standard contract goes straight to signature
template-custom-contract = Custom terms are reviewed, and countersigned in turn
template-contract-objection = One objection ends it
