# Why a file cannot be read, run or drawn.

xml-wrong-encoding = these bytes are not { $encoding }; give the file's real encoding in <?xml … encoding="…"?>
xml-unknown-encoding = the encoding “{ $label }” is not known
xml-binary = is this binary, or UTF-16 without its byte order mark?
xml-delete-it = delete it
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
file-empty = the file is empty
xml-no-element = there is no XML element here
xml-outside-root = nothing but comments may stand outside <workflow>
xml-foreign = this is not a workflow: it has <{ $name }> where <workflow> is expected
allowed-truth = true or false
allowed-combination = AND or OR
allowed-whole-number = a whole number
xml-newer = this file was saved by a newer Stepweave, in format { $version }; this one reads format { $most }
file-not-utf8 = this is not UTF-8; save the file as UTF-8
csharp-foreign = no class here derives from { $base }
csharp-endless = its set-up is too long, or its methods call each other too often, to be followed
spec-not-first-format = this is not a saga in format 1: { $error }
spec-unknown-format = there is no saga format { $version }
json-newer = { $format } format { $version } needs a newer Stepweave; this one reads format { $newest }
json-comment = JSON has no comments
json-quotes = JSON needs straight double quotes
json-too-deep = the JSON is nested more than 127 deep
json-misspelt-key = there is no key “{ $unknown }” here; did you mean “{ $meant }”?
json-unknown-key = there is no key “{ $unknown }” here, only { $known }
json-missing-key = the key “{ $key }” is missing
json-in-object = { $cause }, in the object that ends here
json-repeated-key = the key “{ $key }” stands twice in one object; keep one
scenario-no-events = the run has no events, so it checks nothing
scenario-not-long = “{ $name }” is given as { $value }; a Long is an object with the key “Long” and a whole number
scenario-misplaced-key = the key “{ $key }” does nothing here; it belongs { $home }
scenario-on-run = on a run
scenario-on-event = on an event
scenario-in-after = inside the “after” of an event
scenario-in-record = in an item of “{ $list }”, inside “after”
scenario-no-action = the workflow has no action { $id }
scenario-no-trigger = the workflow has no trigger function { $id }
picture-too-many-pixels = the diagram measures { $width } by { $height }, too large for a bitmap that can be read; SVG and PDF hold any size
picture-too-many-pages = the diagram spreads over more than { $most } A4 pages; SVG and a PDF of one page hold any size
picture-not-encoded = the picture could not be encoded: { $cause }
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
csharp-not-expression = this is not one expression
csharp-missing = “{ $what }” is missing
csharp-invalid-from = this is not valid C#, from “{ $word }” on
csharp-invalid = this is not valid C#
csharp-too-deep = the code is nested more than { $most } deep
csharp-too-large = the code is larger than { $most } MB
csharp-too-slow = the code takes too long to parse
reply-overtook-save = The reply read the instance before the last change was saved, so its own save conflicts
generated-run = Generated { $number }: ends with { $last }
xml-scattered = the { $list } of a listing must stand together; move this one up to the others
