## Menus

menu-file = File
menu-edit = Edit
menu-view = View
menu-run = Run
menu-settings = Settings
menu-help = Help

## Samples

sample-leave-request = 请假申请
    .detail = Leave request: owners, and a rule on the days
sample-document-routing = 公文流转
    .detail = Document routing: 会签, 退回 and 取回
sample-insurance-claim = Insurance claim
    .detail = Automatic triage and an application's class
sample-mortgage = Mortgage
    .detail = Three checks in parallel, and a join
sample-order-mistaken = Order saga, with mistakes
    .detail = It publishes its own results, and faults
sample-order = Order saga, mended
    .detail = Cancellation, refunds, timeouts, duplicates
sample-trip = Trip booking saga
    .detail = Three bookings, and compensation

## Chrome

export-ask = Export…
open-a-recent-file = Open a recent file
clear-this-list = Clear this list
close-named = Close { $name }

## Command

new-workflow = New workflow
new-saga = New saga
open-ask = Open…
open-a-typed-path = Open a typed path…
open-what-is-on = Open what is on the clipboard
load-the-changed-file = Load the changed file…
save = Save
save-as = Save as…
save-to-a-typed = Save to a typed path…
copy-as-picture = Copy as picture
close = Close
quit = Quit
undo = Undo
redo = Redo
add-step = Add step
add-action-or-handler = Add action or handler
add-split = Add split
add-join = Add join
add-state = Add state
add-the-final-state = Add the Final state
state-by-event-table = State-by-event table
find = Find…
search-or-run = Search or run…
compare-with = Compare with…
go-to-the-next = Go to the next problem
show-the-problems = Show the problems
show-the-scenarios = Show the scenarios
show-the-source = Show the source
fold-panel = Fold or unfold the lower panel
next-tab = Next tab
previous-tab = Previous tab
the-systems-theme = The system's theme
light-theme = Light theme
dark-theme = Dark theme
the-systems-language = The system's language
rename = Rename
delete = Delete
select-all = Select all
apply-the-safe-fixes = Apply the safe fixes
lay-out = Lay out
lay-out-the-selection = Lay out the selection
zoom-in = Zoom in
zoom-out = Zoom out
actual-size = Actual size
fit = Fit
design = Design
simulate = Simulate
restart = Restart
back = Back
forward = Forward
play = Play
save-run-ask = Save this run as a scenario…
run-all-scenarios = Run all scenarios
generate-scenarios = Generate scenarios
go-to-a-failing-scenario = Go to the next failing scenario
check-again = Check again
stop-background-work = Stop the work in the background
keys-and-gestures-ask = Keys and gestures…
about-stepweave = About Stepweave…

## Compare: list

comparison-summary = Since { $name }: { $changes }, { $moves } moved
stop-comparing = Stop comparing

## Compare

added = Added
removed = Removed
changed = Changed
moved = Moved
kinds-differ = Of { $path } and this document, one is a workflow and the other a saga.

## Dialogs

ok = OK
choose-a-file-in-the-systems = Choose a file in the system's dialog.
the-file-has-changed = The file has changed on disk
the-file-exists = The file exists
replace-question = Replace { $path }?
replace-or-load-question = Replace { $path } with this version, or load the file? If you load it, Undo brings this version back.
replace = Replace
this-would-replace-work = This would replace somebody's work
not-as-an-export-left-them = { $count ->
    [one] This file is not an export of this kind, or has been edited since:
   *[other] These files are not exports of this kind, or have been edited since:
    }
a-spec-leaves-out = A saga spec leaves some of the C# out
the-code-stays-and-keeps = The C# itself is not changed.
save-as-a-spec = Save as a spec…
decide-later = Decide later
working-for = Working for { $seconds } s…
working-for-states = Working for { $seconds } s… { $states } states explored
this-failed-by-our-fault = This failed, which is a fault of Stepweave's
opening = Opening { $name }
opening-the-pasted-text = Opening the pasted text
exporting = Exporting { $name }
making-the-picture = Making the picture
applying-the-fixes = Applying the safe fixes
playing-named = Playing { $title }
cancel = Cancel
not-everything-was-written = Not everything was written
add = Add
restore-unsaved-work = Restore unsaved work?
stepweave-ended-before-these = Stepweave ended before these were saved. No file is changed until you save.
restore = Restore
not-now = Not now
delete-the-copies = Delete the copies
save-the-changes-to = Save the changes to { $name }?
they-will-be-lost = They will be lost otherwise.
dont-save = Don't save
has-changed-on-disk = { $name } has changed on disk
you-have-unsaved-edits = You have unsaved edits here. If you load the file, Undo brings them back.
keep-my-edits = Keep my edits
load-the-file = Load the file
save-this-run-as = Save this run as a scenario
what-happened-after-each = What happened after each action becomes what the scenario expects.
scenario-name = Scenario name
under-the-mit-or-the-apache = Under the MIT or the Apache-2.0 licence. The font is Noto Sans CJK SC, under the SIL Open Font License 1.1.
open-a-file = Open a file
open = Open
compare-with-an-earlier = Compare with an earlier version
compare = Compare
write-a-solution-into = Write a solution into a folder
write-a-file = Write a file
path = Path
export = Export
mywf-xml-for-the-engine = MyWF XML for the engine (OSWorkflow 2.8)
saga-spec = Saga spec
c-for-masstransit-8 = C# for MassTransit 8
a-web-page-with = A web page with the diagram, tables and findings
pdf-on-a4 = PDF on A4
this-design-cannot-be = This design cannot be converted. { $reason }.
cannot-be-exported-in-this-format = This design cannot be exported in this format: { $reason }.
the-problems-list-has = The Problems list has { $errors }. You can export all the same.
not-carried-over-or-renamed = Not carried over, or renamed
solution-with-tests = Solution with tests…
copy = Copy
copied-to-the-clipboard = Copied to the clipboard
on-the-canvas = On the canvas
keys-and-gestures = Keys and gestures

## Editor: checker

exploring = Exploring…
exploring-states = Exploring… { $states } states
not-proved-assuming = { $count ->
    [one] Not proved: 1 thing was assumed. Every run explored ({ $states })
   *[other] Not proved: { $count } things were assumed. Every run explored ({ $states })
    }
the-check-was-stopped = The check was stopped, so not every run was explored
stop-checking = Stop checking
stop-playing = Stop playing the scenarios
stop-generating = Stop generating scenarios
stop-laying-out = Stop laying out
playing-scenarios = Playing scenarios… { $played } of { $all }
generating-states = Generating scenarios… { $states } states
comparing = Comparing…
scenarios-fail = { $count ->
    [one] 1 scenario fails
   *[other] { $count } scenarios fail
    }
scenarios-not-played = The scenarios were not played
scenarios-not-read = The scenarios cannot be read
scenarios-not-saved = The scenarios are not saved
changed-on-disk-status = File changed on disk
the-check-failed-on = The check failed on this design, which is a fault of Stepweave's

## Editor

the-layout-file-was = The layout file was not used: { $error }
the-c-file-stays = The C# file stays as it is. Save your changes as a saga spec, or export them as C#.
fixed = Fixed { $problems }
fixes-overtaken = The design changed meanwhile, so the fixes were not applied
scenarios-follow = { $count ->
    [one] 1 scenario was updated to match
   *[other] { $count } scenarios were updated to match
    }
without-the-text-in-the-source = , without the text in the source tab that cannot be read yet
saved = Saved { $name }{ $unsaved }
not-copied = Not copied: { $error }
generating-scenarios-failed-which = Generating scenarios failed, which is a fault of Stepweave's
in-file = , in { $path }
generated = Generated { $scenarios }{ $file }
changed-on-disk-and-was = { $name } changed on disk and was loaded again
changed-on-disk-but = { $name } changed on disk but cannot be read, so this is the earlier version: { $error }

## Filing

start = Start
the-clipboard-holds-no = The clipboard holds no workflow or saga
in-the-pasted-text = In the pasted text, { $error }
the-file-cannot-be = The file cannot be opened
nothing-was-written = Nothing was written
is-open-in-the-designer = { $path } is open in the designer. Choose another name.
exported-to = Exported to { $path }
exported-files-to = Exported { $files } to { $path }

## Inspector: action

initial-action = Initial action
global-action = Global action
common-action = Common action
a-change-here-applies = A change here applies to every step that uses it.
name = Name
automatic = Automatic
the-engine-takes-it = The engine takes it by itself, as soon as it is available.
ends-the-case = Ends the case
completes-the-case-at = Completes the case at once, with all of its branches.
available-when = Available when
conditional-results-first-true = Conditional results, first true one wins
if-then-target = if { $test } → { $target }
result = Result
otherwise = Otherwise
conditional-result = Conditional result
more-about-the-action = More about the action
validators = Validators
pre-functions = Pre-functions
post-functions = Post-functions
view = View
for-the-application = for the application

## Inspector: calls

condition = Condition
function = Function
validator = Validator
register = Register
an-input = An input
case-data = Case data
kind-status = The status
caller-is-the-owner = Caller is the owner
caller-is-not-the-owner = Caller is not the owner
caller-is-in-a-group = Caller is in a group
set-caller = Set ${"{"}caller{"}"}
set-most-recent-owner = Set ${"{"}mostRecentOwner{"}"}
a-script = A script
application-code = Application code
not = not
turn-this-condition-round = Turn this condition round
variable = Variable
named = Named
operator = Operator
value = Value
a-number-true-or-text = a number, true, or text
is = Is
group = Group
of-step-ids = Of step ids
any-current-step = Any current step
this-step = This step
missing = Missing
of = Of
type = Type
script = Script
argument = Argument
choose-from-what-this = Choose from what this folder's files use
class = Class
details = Details
label = Label
optional-name = optional name
its-id = Its id
optional = optional

## Inspector: conditions

all-of-these = All of these
any-of-these = Any of these
combine = Combine
plus-condition = + Condition
add-condition = Add condition
a-group-for-and-or-inside = A group, for and/or inside this one
condition-group = condition group

## Inspector: fields

choose-what = Choose { $what }
nothing-to-offer-yet = Nothing to offer yet
this-must-be-a-whole = This must be a whole number.
remove = Remove
move-down = Move down
move-up = Move up
edit-label = Edit { $label }
add-what = Add { $what }
name-hint = name
name-of-pair = { $what } name
value-hint = value
value-of-pair = { $what } value
meta = Meta

## Inspector: gateways

split = Split
branches = Branches
all-of-them-start = All of them start at once. The first one's old status closes the step that led here.
branch = Branch
join = Join
waits-for = Waits for
the-script-that-this = The script that this writes
this-join-has-conditions = This join has conditions of its own, which do not follow the wires. A choice above replaces them.
then = Then
all-branches = All branches
any-branch = Any branch
at-least = At least
branches-needed = Branches needed
of-all-branches = of { $all }
it-asks-for-more = It asks for more branches than it has, so it never fires.
arrives-as = { $name } arrives as { $statuses }
also-waits-while-open = Also waits while { $name } is open as { $statuses }

## Inspector

selected = { $count } selected
drag-one-of-them = Drag one of them to move them all.
delete-them = Delete them
of-parent = of { $parent }

## Inspector: outcome

chosen-when = Chosen when
of-the-step-entered = of the step entered
nobody = nobody
not-used-here = not used here
old-status = Old status
of-the-step-left = of the step left
more-about-the-result = More about the result
due-date = Due date
due-date-hint = milliseconds or ${"{"}…{"}"}
shown-as = Shown as
display-name = display name
result-id = Result id
validators-of-the-result = Validators of the result
pre-functions-of-the-result = Pre-functions of the result
post-functions-of-the-result = Post-functions of the result
nowhere = Nowhere
the-same-step = The same step
missing-target = { $kind } { $id } (missing)

## Inspector: script field

line = Line { $line }: { $error }

## Inspector: step

a-step-without-actions = A step without actions is an end: the case completes when no current step has any.
functions-on-entering = Functions on entering
functions-on-leaving = Functions on leaving
permissions = Permissions
jira-status = Jira status
jira-status-id = Jira status id
such-as-10001 = such as 10001
this-step-needs-a-status = This step needs a status id from your Jira. Ids differ between installations, and Jira shows an unknown one as “?”.
common-action-word = common action
common = { $name } (common)
a-common-action-that-does = A common action that does not exist
use-a-common-action = Use a common action
named-rights-that-the-application = Named rights that the application can ask about. They do not restrict actions.
permission = permission
permission-title = Permission

## Inspector: workflow

select-a-step-an-action = Select a step, an action or a wire to edit it.
initial-actions = Initial actions
global-actions = Global actions
common-actions = Common actions
conditions-on-every-action = Conditions on every action
registers = Registers
trigger-functions = Trigger functions
another-way-to-start = Another way to start
any-step-heading = Any step
global-actions-are-on = Global actions are on offer wherever the case is.
trigger-id = Trigger id
trigger-function = Trigger function
rules-switched-off-here = Rules switched off here
switch-on = Switch on

## Mod

your-settings-are-not = Your settings are not used
unsaved-work-cannot-be = Unsaved work cannot be recovered
the-settings-were-not = The settings were not saved: { $error }
no-copy-for-recovery = No copy for recovery was kept: { $error }

## Palette

show-its-cell-in-the-table = Show its cell in the table
find-a-name-an-id = Find a name, an id, a status or a script
nothing-matches = Nothing matches.

## Panels

problems = Problems
scenarios = Scenarios
sequence = Sequence
changes = Changes
switch-to-simulate-and-this = Switch to Simulate, and this shows who sent what.

## Panels: problems

checking = Checking…
no-problems-found = No problems found.
explored-but-not-proved = Every run was explored, but the design is not proved.
it-was-assumed-that = It was assumed that:
more-assumptions = … and { $count } more. Click to see all.
only-possible = Possible:
switched-off-in-places = Switched off in places: { $rules }.
switch-all-on = Switch all on
about-this-rule = About this rule
fix = Fix: { $label }
show-the-run = Show the run
switch-off-for-element = Switch it off for this element
switch-off-for-file = Switch it off for this file

## Panels: scenarios

no-scenarios-yet-save = No scenarios yet. Save a run in Simulate, or generate some that take every way through.
passed-failed-they-cover = { $passed } passed, { $failed } failed. They cover { $coverage }, shaded in Design.
run-all = Run all
generating = Generating…
generate = Generate
undo-delete = Undo delete
more-for-scenario = More for { $title }
expect-what-happens-now = Expect what happens now
delete-this-scenario = Delete this scenario
play-named = Play { $title }
verdict-failed = × failed
verdict-passed = ✓ passed
verdict-not-played = not played

## Panels: source

discard-this-text = Discard this text
the-canvas-waits-for-valid = The canvas waits for valid text, which will replace the design. At { $complaint }
this-file-is-large = This file is large, so only the selected node is shown.
xml-source = XML source
source = Source

## Picker

workflows-and-sagas = Workflows and sagas
all-files = All files

## Saga: inspector: activities

assign = Assign
publish = Publish
send = Send
respond = Respond
start-a-timer = Start a timer
stop-a-timer = Stop a timer
make-a-request = Make a request
log = Log
if = If
go-to = Go to
finalize = Finalize
throw = Throw
catch = Catch
do-nothing = Do nothing
code-not-interpreted = Code, not interpreted
add-an-activity = Add an activity…
declare-data-in-the-sagas = Declare data in the saga's own form, which ← leads to.
address = Address
timer = Timer
request = Request
text = Text
comment = Comment
code = Code
what-the-simulator-does = What the simulator does for it
a-new-command = A new command…
exception-type = Exception type

## Saga: inspector: declarations

handlers = Handlers
finding-the-instance = Finding the instance
such-as-message-orderid = such as message.OrderId
message-by-convention = message.{ $path }, by convention
by-id = By id
by-query = By query
such-as-saga-cart = such as saga.Cart == message.Cart
new-id = New id
the-same = the same
drop-the-message = Drop the message
fault = Fault
redeliver-then-fault = Redeliver, then fault
run-activities = Run activities
if-none = If none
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
raise-it-only-once = Raise it only once
its-parts-can-start = Its parts can start the saga
its-parts-count-in-final = Its parts count in Final too
it-is-raised-once = It is raised once every part has arrived. Its parts are then accepted in every state.
delay = Delay
token-field = Token field
an-activity-starts-it = An activity starts it, and a handler for { $name }.Received says what happens when it is due.
other-settings = Other settings
responses = Responses
timeout = Timeout
id-field = Id field
clear-the-id-after = Clear the id after a fault
making-it-is-no = Making it is no transition: go to { $state } as well.

## Saga: inspector: handlers

no-other-state = No other state
an-event-that-is-handled = An event that is handled or ignored here creates an instance.
an-ordinary-state-which = An ordinary state, which Finalize goes to. Whether the instance is then deleted is a setting of the saga.
these-apply-in-every = These apply in every state but Initial and Final, also in those that you regard as the end.
ignore-event = Ignore { $event }
handler = Handler
ignore = Ignore
hook = Hook
edit-the-event = Edit the event { $event }
in = In
except-in = Except in
activities-in-order = Activities, in order
with-no-activity-masstransit = With no activity MassTransit binds nothing, and the event stays unhandled.
it-counts-only-in-a-state = It counts only in a state that has no handler for the event.
when = When

## Saga: inspector

set-up-code = Set-up code
stepweave-does-not-interpret = Stepweave does not interpret this. It is exported as it stands.
it-may-set-up = It may set up the machine
back-to-the-saga = Back to the saga
edit-message = Edit { $message }
choose = Choose…
as-the-code-says = As the code says
add-ask = Add…
not-c = Not C#: { $error }.

## Saga: inspector: settings

namespace = Namespace
not-known = Not known
outbox = Outbox
on = On
off = Off
events = Events
command-remark = {" "}(command)
timers-requests-and-composite = Timers, requests and composite events
composite = Composite
in-any-state = In any state
order-of-the-statements = Order of the statements
enums = Enums
the-instances-class = The instance's class
carried-c = Carried C#
what-uninterpreted-code-needs = What uninterpreted code needs. It is exported as it stands.
usings = Usings
using = Using
constructor-parameters = Constructor parameters
parameter = Parameter
interfaces = Interfaces
members = Members
member = Member
types = Types
never = Never
when-finalized = When finalized
in-these-states = In these states
on-a-condition = On a condition
deleted = Delete an instance
completion-test = Completion test
simulated-as = Simulated as
unhandled = Unhandled
events-fault = Events fault
events-are-ignored = Events are ignored
ignored-on-a-condition = Ignored on a condition
ignored-if = Ignored if
unhandled-callback = Unhandled callback
handlers-for-one-event = Handlers for one event run in this order, and a composite event is raised after those above it.
instance-class = Instance class
the-application-has-it = The application has it already
state-field = State field
stored-as = Stored as
its-name = Its name
stored-as-number = A number
stored-as-state = A State
from-3-on = From 3 on
bases = Bases
base = Base
other-members = Other members

## Saga: inspector: types

kind-of-message = Kind
command = Command
result-event = Result event
answers = Answers
only-guessed-from-the-names = Only guessed from the names
in-csharp = In C#
form = Form
record = Record
property-record = Record with properties
display-name-in-errors = Name in errors
the-class-name = same as the class
interface = Interface
the-sagas = the saga's
existing-type = Existing type
none-generate-it = none: generate it
it-has-fields-that-are = It has fields that are not listed
field-name = Field name
a-c-type = a C# type
always-title = Always
at-first = Initial value
field = Field
enum-item = enum
enum-name = Enum name
enum = Enum

## Saga: simulate

of-must-be = { $field } of { $event } must be { $wanted }.
is-not-delivered = { $event } is not delivered: { $stop }.
it-is-handled-here = It is handled here
it-is-ignored-here = It is ignored here
it-finds-no-instance = It finds no instance
it-is-not-handled = It is not handled here
saga-run-cut-short = The design has changed, and the run holds only this far. Next, { $stop }.
next-event-stops = Next comes { $event }, but { $stop }.
faulted = Faulted
current = Current
count-in-flight = {" "}· { $waiting } in flight
instance-deleted = Instance deleted
deliver-the-message-that-is-in-flight = Deliver the message that is in flight
deliver-it-from-outside = Deliver it from outside
only-the-saga-itself = Only the saga itself can cause this, and it has not

## Saga: simulate: panel

instance = Instance
in-state = In { $state }
there-is-none-a-starting = There is none. A starting event creates one.
meets-a-condition-that-only = “{ $name }” meets a condition that only the application can evaluate. Is it true?
in-flight = In flight
the-saga-itself = The saga itself
saga-data = Saga data
not-known-word = not known
published-by-the-saga = { $message }, published by the saga
the-answer-to-guessed = The answer to { $command }, guessed from names
the-answer-to = The answer to { $command }
a-timer = A timer
a-timeout-that-may = A timeout that may not have been cancelled
a-copy = {" "}(a copy)
stale = {" "}(stale)
let-it-overtake-the-save = Let it overtake the save
duplicate-it = Duplicate it
drop-it = Drop it
more-for-message = More for { $name }
fire = Fire
deliver = Deliver
it-has-been-replaced = It has been replaced or cancelled
send-event = Send { $event }
from-outside = From outside
the-saga-has-no = The saga has no events yet.
duplicates-and-early-messages = Duplicates and early messages ({ $count })
part-of-whole = { $part } of { $whole }

## Saga: simulate: sequence

dropped = {" "}(dropped)
duplicated = {" "}(duplicated)
arrow-deleted = {" "}→ deleted
arrow-ignored = {" "}(ignored)
subscribers = Subscribers
service-for = { $command } service
deliver-a-message-and-this = Deliver a message, and this shows who sent what.
arrow-from-to = { $from } to { $to }: { $label }

## Saga: step dialog

add-the-first-step = Add the first step
add-a-step-after = Add a step after { $state }
next-state = Next state
the-command-is-published = The command is published on the way into this state, and its result event moves the saga on. Leave it empty for an event that comes by itself.
such-as-validateorder = such as ValidateOrder

## Saga: table

hide-the-table = Hide the table
search-or-paste-an-exception = Search, or paste an exception
search-the-table = Search the table
this-saga-does-not = This saga does not have both the state and the event that the exception names.
cell-by-parent = , by { $state }
if-its-filter-holds = , if its filter holds
or-finds-no-instance = , or finds no instance
unless-the-setting-for-unhandled = , unless the setting for unhandled events ignores it
cell-in-words = { $event } in { $state }: { $cell }{ $remark }
once-the-saga-has = Once the saga has events, this table shows what each state does with each of them.
state-named = State { $name }
event-named = Event { $name }
a-parent-state-a-composite = A parent state, a composite event or a request also decides this cell. Change it there.
edit-in-the-inspector = Edit in the inspector

## Simulate: history

history = History
earlier = { $first } earlier
go-to-entry = Go to { $number }: { $action }

## Simulate

pause = Pause
true = True
false = False
your-answers = Your answers
forget-this-answer = Forget this answer
click-to-change-it = Click to change it for the actions to come

## Simulate: panel

what-can-happen-now = What can happen now
automatic-word = automatic
acting-as = Acting as
caller = Caller
groups = Groups
groups-word = groups
the-groups-that-the-caller = The groups that the caller is in, with commas between
act-as = Act as { $owner }
inputs = Inputs
input = Input { $name }
not-given = not given
a-number-true-false = A number, true, false, or text. Quotes make text of a number.
paused-inside-a-chain = Paused inside a chain of automatic actions. It runs on with the caller, inputs and answers that started it; to change those, go back and take the action again.
next-action = Next action
run-the-rest = Run the rest
the-case-is-complete = The case is complete.
the-case-has-completed = The case has completed, though a join never fired.
there-is-no-initial = There is no initial action, so no case can start.
no-current-step-has = No current step has an action, yet the case is not complete.
start-a-case = Start a case
hover-an-action-to-see = Hover an action to see why it is or is not available.
pause-before-each-automatic = Pause before each automatic action
arrives-at-a-join = “{ $name }” arrives at a join with a condition that only the application can evaluate. Is it true?
only-the-application-can = only the application can tell
granted = granted
not-granted = not granted
run-trigger = Run { $id }
skipped-functions = Skipped functions
only-the-application-can-run = Only the application can run these. Say what one would set, as name = value with commas between.
variables = Variables

## Simulate: session

with-that-the-run = With that, the run holds only this far. Next, { $stop }.
the-trigger-function-did = The trigger function did not run: { $stop }.
workflow-run-cut-short = The design has changed, and the run holds only this far. For { $next }, { $stop }.
refused = Refused: { $stop }.
the-engine-would-fail = The engine would fail here: { $stop }. The case is as it was.
unknown-action = action { $id }
next-action-stops = Next comes { $action }, but { $stop }.
complete = Complete

## Start page

draw-a-workflow-or-a-saga = Draw a workflow or a saga, see what is wrong with it, and step through a case.
you-can-also-drop = You can also drop a file on this window, or paste XML, a spec or C# into it.
samples = Samples
recent-files = Recent files
saved-without-scenarios = The design was saved, but not its scenarios
about-description = A designer, checker and simulator for OSWorkflow workflows and MassTransit sagas
untitled = Untitled
another-base = or type another
computed-hint = stored, not computed
attributes = Attributes
no-message = No message
attributes-of = Attributes of { $name }
cell-built-in = , but only by its composite event, timer or request
problems-to-come = Whatever is wrong appears here as you draw.
