## Words on cards

card-start = Start
card-any-step = Any step
card-auto = auto
card-ends = ends
card-common = common
card-restricted = if…
card-if = if { $condition }
card-otherwise = otherwise
card-then = then
card-catch = on { $exception }
card-substate = in { $parent }
card-owner = Owner: { $owner }
card-branch = branch { $number }
card-joined = joined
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

## The first names of new elements

new-step = Step { $id }
new-action = Action { $id }
new-onward = Continue
new-send-back = Send back
new-recall = Recall
new-note = Note

## Why an edit is refused

edit-gone = That element is no longer in the document.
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
wire-to-note = A note is no part of the flow, so no wire can lead to it.
send-back-to-automatic = Only automatic steps come before this one, and they would pass a case straight on again.
send-back-from-first = Nothing comes before this to send a case back to.
send-back-out-of-branch = A send-back out of a parallel branch would leave the other branches running. Put it on the step after the join.
send-back-not-earlier = A send-back can only lead to something earlier on the same path.
recall-needs-sender = A recall needs a step or state straight before this one, with no split or join between them.
recall-needs-actor = A recall needs to know who sent the message that leads here. Give that message a field named Actor.
paste-other-kind = Steps of a workflow and states of a saga cannot be pasted into each other.

## Commands

menu-insert = Insert
menu-arrange = Arrange
gesture-append = Add what comes next
gesture-parallel = Add a parallel block
gesture-send-back = Add a send-back
gesture-send-back-to = Send back to…
gesture-recall = Add a recall
gesture-connect = Connect to…
gesture-disconnect = Disconnect
gesture-add-result = Add a result or branch
gesture-add-note = Add a note
gesture-describe = Edit the description
gesture-set-owner = Set the owner
gesture-inspect = Go to the side panel
gesture-cut = Cut
gesture-copy = Copy
gesture-paste = Paste
gesture-duplicate = Duplicate
gesture-select-area = Select an area
gesture-align-left = Align left
gesture-align-centre = Align centres
gesture-align-right = Align right
gesture-align-top = Align tops
gesture-align-inlet = Align on one line
gesture-align-bottom = Align bottoms
gesture-distribute-across = Distribute across
gesture-distribute-down = Distribute down
gesture-make-space = Make space
gesture-add-bend = Add a bend point
gesture-straighten = Remove the bend points
gesture-zoom-to-selection = Zoom to the selection
gesture-minimap = Show or hide the minimap

## The context menu

here-step = Add step here
here-split = Add split here
here-join = Add join here
here-state = Add state here
here-note = Add note here
here-set-breakpoint = Set breakpoint
here-remove-breakpoint = Remove breakpoint

## On the canvas

tool-step = + Step
tool-action = + Action
tool-parallel = + Parallel
tool-note = + Note
tool-state = + State
tool-handler = + Handler
tool-final = + Final
tool-lay-out = Lay out
tool-table = Table
tool-fit = Fit
tool-select-area-hint = Drag a box around what you want to select.
tool-make-space-hint = Drag to push everything past that line aside, or press the arrow keys to push from the selected node on. Escape ends it.
blank-workflow = Press Tab and type the name of the first step, or double-click.
    Tab again adds the next.
blank-saga = Press Tab and type the starting event, then Tab and its state.
    + Step adds a command together with its result.
drag-new-step = New step
drag-new-state = New state
drag-insert = Insert here
typing-name = New name
typing-note = Text of the note
typing-description = What happens here
typing-owner = Who gets the case
step-owner = Owner
step-description = Description
note-text = Text
note-hint = A note shows on the canvas and in pictures. The engine never sees it.
chooser-hint = Type a name, or click a node.
chooser-no-match = Nothing has that name.
tip-available-if = Available if { $condition }
tip-handle = Drag to where a new { $kind ->
    [branch] branch
    [handler] handler
   *[action] action
    } should lead
copied-nodes = Copied { $count ->
    [one] 1 node
   *[other] { $count } nodes
    }
laying-out = Laying out…
layout-overtaken = The document changed while it was being laid out, so the layout was not used.
layout-failed = The layout failed, which is a fault of Stepweave's. Your document is unchanged.
drawing-failed = This version cannot be drawn, which is a fault of Stepweave's. You can still undo and save.
mended-title = Mended while reading; the text itself is unchanged
mended-slip = { $slip }.
mended-fix = Fix the file
mended-dismiss = Dismiss this note

## For screen readers

pad = Context pad
minimap = Minimap
speech-row = { $row } in { $node }
speech-pin = Pin { $number } of { $node }
speech-handle = New { $kind ->
    [branch] branch
    [handler] handler
   *[action] action
    } from { $node }
speech-problems = Problems of { $node }
speech-current = { $node }, current: { $standing }
speech-wire = the wire from { $from } to { $to }
speech-loose-wire = the wire from { $from }, which has no target
speech-selected = Selected: { $what }
speech-selected-count = Selected: { $count ->
    [0] nothing
    [one] 1 element
   *[other] { $count } elements
    }

## The sheet of keys and gestures

hint-add = Add a step
hint-add-how = Double-click the canvas
hint-insert = Insert a step in a wire
hint-insert-how = Double-click it, or drop a step on it
hint-connect = Connect or reconnect
hint-connect-how = Drag a pin or an arrowhead
hint-branch = Add an action or a branch
hint-branch-how = Drag from the + beside a node
hint-bend = Bend a wire
hint-bend-how = Drag it; a double click removes a point
hint-rename = Rename in place
hint-rename-how = Double-click, or Enter
hint-select = Select several
hint-select-how = Shift+click, Shift+drag, Ctrl+arrows
hint-travel = Travel along the flow
hint-travel-how = Arrows
hint-move = Move
hint-move-how = Drag, or Shift+arrows
hint-pan = Pan
hint-pan-how = Drag, scroll, or Alt+arrows
hint-zoom = Zoom
hint-zoom-how = Pinch, or Ctrl+scroll
hint-breakpoint = Set a breakpoint
hint-breakpoint-how = In Simulate, right-click a step
no-room-in-line = There was no room in line, and what you placed stays put. “Lay out” makes room.
aligned-onto-each-other = Some nodes now cover each other. Undo takes that back.
