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
flaw-declaration = The XML declaration { $text } is not well formed
    .detail = It takes version="1.0", then encoding, then standalone="no", each in quotes. Export writes it anew.
flaw-standalone = The XML declaration says standalone="yes"
    .detail = The engine's parser then refuses any white space between elements. Export takes it out.
flaw-version-1-1 = The file says that it is XML 1.1, but holds a control character that only XML 1.0 allows
    .detail = The engine cannot read the file. Export declares version 1.0.
flaw-other-encoding = The file says that it is { $label }, but it is { $actual }
    .detail = The engine's parser believes the declaration, and fails or garbles the text. Export writes UTF-8.
flaw-unknown-encoding = Java does not know the encoding by the name “{ $label }”
    .detail = The engine cannot read the file. Export writes UTF-8.
flaw-beyond-ascii = The file says that it is { $label }, but holds other characters
    .detail = The engine's parser stops at the first. Export writes UTF-8.
flaw-bad-doctype = The DOCTYPE is not well formed, or names no DTD for <workflow>
    .detail = The engine cannot load the file. Export writes the 2.8 one.
flaw-own-declarations = The DOCTYPE has declarations of its own, which were not read
    .detail = The engine applies them, so it may refuse the file or see attributes that are not shown here. Export leaves them out.
loss-own-declarations = The declarations inside the DOCTYPE are left out
flaw-instruction = The processing instruction { $text } does not start with a name
    .detail = The engine cannot read the file. Export turns it into a comment.
flaw-padded = { $attribute }="{ $value }" has space around its value
    .detail = The engine ignores the space only with validation on, and Stepweave does not ignore it. Export removes it.
