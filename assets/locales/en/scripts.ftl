# Why a BeanShell script cannot be read or run.

script-ends-early = the script ends where { $what } is expected
script-unexpected = expected { $what } but found { $found }
script-too-deep = the script nests more than { $most } deep
script-a-name = a name
script-catch-or-finally = catch or finally
script-a-class = a class
script-a-value = a value
script-too-long = the script is longer than { $most } kB
script-open-comment = this comment is never closed with */
script-stray-sign = { $first } has no meaning here
script-wide-sign = { $first } is not ASCII punctuation; it may come from an input method or a word processor
script-bad-number = { $text } is not a number
script-open-text = this text is never closed with { $quote }
script-long-character = single quotes hold one character; text needs double quotes
script-bad-escape = this text has a \ that starts no escape; write \\ for a backslash
halt-not-truth = { $value } is used where true or false is needed
halt-long-text = the script builds a text of more than 64 kB
halt-division = division by zero
halt-not-comparable = { $left } cannot be compared with { $right }
halt-not-combinable = { $left } cannot be combined with { $right }
halt-undecidable = only the application can work this out
halt-endless = the script was stopped after 100,000 operations
halt-invalid-input = the input is invalid
halt-undefined = { $name } is not defined; an input is read as transientVars.get("{ $name }")
halt-wrong-class = { $value } is not of the type { $class }
halt-wrong-number = { $value } is not a number of that kind
halt-null = { $method }() is called on null
halt-no-method = { $value } has no such method { $method }()
halt-out-of-bounds = “{ $text }” has no place { $from } to { $to }
halt-self-containing = a ${"{…}"} value contains itself, so substituting it never ends
halt-register = a register has no transientVars
halt-read-only = transientVars cannot be changed here
halt-wrong-property = { $name } holds { $value }, so { $method } is the wrong type
halt-cannot-store = { $method } cannot store { $value }
halt-long-property = { $name } would be longer than { $most } characters
halt-filled-in = with its ${"{…}"} filled in, { $error }
script-generics = BeanShell has no generics; leave out { $text }
script-large-number = { $text } is too large for an int; write { $long }
script-last-comment = a ; is needed before this last comment
script-lone-declaration = a declaration needs braces around it here
script-array-brackets = BeanShell needs the brackets after the type: { $class }[] { $name }
script-garbled-comment = A script of “{ $name }” has “{ $letter }” in a // comment
    .detail = BeanShell 1.2b7 takes it for the end of the line, and reads the rest of the comment as code.
halt-undefined-caller = caller is not defined; the caller is context.getCaller()
halt-undefined-log = { $name } is not defined; a logger from a register is read as transientVars.get("{ $name }")
halt-no-command = { $name }() is neither defined by the script nor a command of BeanShell
halt-not-imported = { $class } is not imported; add import { $package }.{ $class };
halt-no-class = there is no type { $class }
halt-no-such-method = a { $class } has no method { $method }()
halt-no-such-call = a { $class } has no method { $method } that takes { $count ->
        [one] one argument
       *[other] { $count } arguments
    }
halt-primitive-method = { $method }() is called on a primitive value, which has no methods
halt-no-field = a text, a primitive value or null has no field { $field }
halt-wrong-arguments = { $method } cannot be called with ({ $args })
halt-null-argument = { $method }() is given null
halt-property-key = the key of a property is a text, not { $value }
halt-redeclared = { $name } is already declared as { $class }
halt-not-variable = only a variable can be assigned to; == compares
halt-cannot-change = { $name } holds { $value }, which BeanShell cannot change with this operator
halt-not-exception = only an exception can be thrown
halt-empty-switch = the switch has no case
script-boxed-argument = A script of “{ $name }” passes an input straight to { $method }, which throws on BeanShell 1.2b7
    .detail = Add .intValue(), .longValue(), .doubleValue() or .booleanValue() to the input, which every version runs.
