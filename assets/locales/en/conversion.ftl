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
refusal-automatic = “{ $name }” is automatic and can go round for ever, which one message cannot. `stepweave check` shows the run
refusal-join-waits-outside = Join { $id } waits on a step outside its branches, which a saga has no way to copy
refusal-join = Join { $id } can fire on a record of an earlier round, which a saga has no way to copy. `stepweave check` shows the run
refusal-repeats = The engine runs “{ $name }” once more than its conditions allow, which a saga does not copy. `stepweave check` shows the run
refusal-twice = “{ $name }” can be current more than once, and a saga is in one state at a time
refusal-picture = { $cause }
refusal-size = The result would be too large to open: { $cause }
refusal-unread = What “{ $code }” sets up is not known, so the workflow could behave differently
refusal-no-first-event = No event starts the saga, so the workflow would have no initial action
refusal-ways = { $name } never ends, or can go more than { $most } ways
refusal-steps = With { $name }, timers and composite events combine in more than { $most } ways, and a workflow needs a step for each
refusal-data = Conditions read { $name }, but the value that { $event } gives it has no counterpart in BeanShell
loss-repeats = “{ $name }” can repeat by itself. The saga takes it once for a message, and each further round needs a message of its own
refusal-chain = “{ $name }” belongs to a chain of automatic actions that is too long, or branches too often, for one handler
refusal-automatic-unproved = “{ $name }” is automatic and can lead back to itself, and the search could not show that this ends
loss-if = { $directive } at line { $line } of { $file } is left out, with the lines that it excludes when no symbol is defined
loss-comments = { $count ->
    [one] The comment at line { $lines } of { $file } is left out
   *[other] The comments at lines { $lines } of { $file } are left out
    }
