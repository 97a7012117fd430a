## The XML itself

flaw-before-declaration = XML 声明之前有其他内容
    .detail = XML 解析器不允许它前面有任何内容，空行也不行。导出时会删除。
flaw-no-root = 这只是一个片段，外面没有 <workflow>
    .detail = 已按有根元素的方式读取。引擎需要根元素和 DOCTYPE，导出时会补上。
flaw-mislabelled = 文件声称是 UTF-16，实际却是 UTF-8
    .detail = 引擎的解析器会相信声明，因而失败。导出时会更正。
flaw-no-version = XML 声明缺少版本
    .detail = XML 解析器要求有版本。导出时会补上。
flaw-comment = 注释 { $text } 中含有 --
    .detail = XML 不允许这样写，引擎无法读取该文件。导出时会在连字符之间加上空格。
flaw-misplaced = { $text } 的位置不对
    .detail = 声明或 DOCTYPE 只能在开头出现一次，且 <?xml 必须小写。导出时会把它变成注释。
flaw-crowded = <{ $element }> 的两个属性之间没有空格
    .detail = 引擎无法读取该文件。导出时会补上空格。
flaw-oswf = 这个文件使用 OSWf 方言
    .detail = OSWorkflow 2.8 会直接拒绝它。导出时会转换。
flaw-no-doctype = 文件没有 DOCTYPE
    .detail = 引擎的加载器需要它。导出时会补上。
flaw-foreign-doctype = DOCTYPE 不是引擎自带的
    .detail = 加载器会尝试下载其中指定的 DTD。导出时会写入 2.8 版的。
flaw-old-doctype = 文件用到了其 DOCTYPE 不允许的内容
    .detail = 加载器会按那个较旧的 DTD 校验。导出时会写入 2.8 版的。
flaw-end-tag = <{ $element }> 的结束标签写成了 <{ $element }>，少了斜杠
    .detail = 已按 </{ $element }> 读取。
flaw-other-name = 引擎把 <{ $element }> 叫作 <{ $proper }>
    .detail = 已按后者读取，导出时会改名。
flaw-empty-list = <{ $element }> 是空的
    .detail = 引擎不接受空列表。导出时会省略。
flaw-bare-character = <{ $element }> 中有未转义的 & 或 <
    .detail = 已按字面读取。XML 要求写成 &amp; 和 &lt;，导出时会这样写。
flaw-stray-text = <{ $element }> 中有多余的文本“{ $text }”
    .detail = 已跳过。导出时会把它变成注释。
flaw-child-order = <{ $element }> 的子元素顺序不对
    .detail = 引擎的 DTD 规定了顺序。导出时会排序。
flaw-unknown-element = 引擎不认识 <{ $parent }> 中的 <{ $element }>
    .detail = 除非关闭校验，加载器会拒绝该文件。保存时保留该元素，导出时省略。
flaw-repeated-element = <{ $parent }> 中有第二个 <{ $element }>
    .detail = 引擎只允许一个，这里也只显示第一个。请在 XML 页中合并。
flaw-unknown-attribute = 引擎不认识 <{ $element }> 的属性 { $attribute }
    .detail = 除非关闭校验，加载器会拒绝该文件。保存时保留该属性，导出时省略。
flaw-bad-value = { $attribute }="{ $value }" 必须是 { $allowed }
    .detail = 引擎不接受其他写法。
flaw-missing-attribute = <{ $element }> 缺少 { $attribute }
    .detail = 引擎要求有这个属性。
flaw-declaration = XML 声明 { $text } 格式不正确
    .detail = 应依次写 version="1.0"、encoding、standalone="no"，值都要加引号。导出时会重写。
flaw-standalone = XML 声明中写了 standalone="yes"
    .detail = 这时引擎的解析器不接受元素之间的任何空白。导出时会去掉它。
flaw-version-1-1 = 文件声明为 XML 1.1，却含有只有 XML 1.0 才允许的控制字符
    .detail = 引擎无法读取该文件。导出时会声明为 1.0 版。
flaw-other-encoding = 文件声明为 { $label }，实际却是 { $actual }
    .detail = 引擎的解析器以声明为准，会读取失败或读出乱码。导出时会写成 UTF-8。
flaw-unknown-encoding = Java 不认识名为“{ $label }”的编码
    .detail = 引擎无法读取该文件。导出时会写成 UTF-8。
flaw-beyond-ascii = 文件声明为 { $label }，却含有其他字符
    .detail = 引擎的解析器遇到第一个这样的字符就会停止。导出时会写成 UTF-8。
flaw-bad-doctype = DOCTYPE 格式不正确，或没有为 <workflow> 指定 DTD
    .detail = 引擎无法加载该文件。导出时会写入 2.8 的 DOCTYPE。
flaw-own-declarations = DOCTYPE 中有自己的声明，这些声明未被读取
    .detail = 引擎会应用它们，因此可能拒绝该文件，或看到这里没有显示的属性。导出时会略去它们。
loss-own-declarations = 省略了 DOCTYPE 内部的声明
flaw-instruction = 处理指令 { $text } 没有以名称开头
    .detail = 引擎无法读取该文件。导出时会把它变成注释。
flaw-padded = { $attribute }="{ $value }" 的值两侧有空格
    .detail = 引擎只在开启校验时忽略这些空格，Stepweave 则不会忽略。导出时会去掉它们。
