# Why a file cannot be read, run or drawn.

xml-wrong-encoding = 这些字节不是 { $encoding }；请在 <?xml … encoding="…"?> 中写明文件的实际编码
xml-unknown-encoding = 无法识别编码“{ $label }”
xml-binary = 这是二进制文件，还是没有字节顺序标记的 UTF-16？
xml-delete-it = 请删除它
xml-bad-character = XML 不能包含字符 U+{ $code }；{ $doubt }
xml-two-marks = 文件开头有两个字节顺序标记
xml-entity = DOCTYPE 中声明的实体不会被展开；请在此直接写出文本
xml-bare-bracket = 这个 < 不是标签的开头；在脚本或文本中请写作 &lt;
xml-many-attributes = 一个元素的属性超过 { $most } 个
xml-attribute-twice = 这个属性出现了两次
xml-attribute-without-value = 属性需要 = 和带引号的值；脚本中的 < 必须写作 &lt;
xml-attribute-unquoted = 属性值必须写在半角引号之间
xml-too-deep = 元素嵌套超过 { $most } 层
xml-closes-nothing = </{ $name }> 没有对应的开始标签
xml-still-open = 遇到了 </{ $name }>，但第 { $line } 行的 <{ $open }> 尚未闭合
xml-ends-early = 文件在 <{ $open }> 闭合之前就结束了
file-empty = 文件是空的
xml-no-element = 这里没有 XML 元素
xml-outside-root = <workflow> 之外只能有注释
xml-foreign = 这不是工作流：应为 <workflow> 的位置是 <{ $name }>
allowed-truth = true 或 false
allowed-combination = AND 或 OR
allowed-whole-number = 整数
xml-newer = 此文件由更新版本的 Stepweave 以格式 { $version } 保存；当前版本只能读取格式 { $most }
file-not-utf8 = 这不是 UTF-8；请将文件另存为 UTF-8
csharp-foreign = 这里没有派生自 { $base } 的类
csharp-endless = 它的配置代码太长，或方法之间的调用太多，无法跟踪
spec-not-first-format = 这不是格式 1 的 Saga：{ $error }
spec-unknown-format = 不存在 Saga 格式 { $version }
json-newer = { $format } 格式 { $version } 需要更新版本的 Stepweave；当前版本只能读取格式 { $newest }
json-comment = JSON 不能有注释
json-quotes = JSON 需要半角双引号
json-too-deep = JSON 嵌套超过 127 层
json-misspelt-key = 这里没有键“{ $unknown }”；是否应为“{ $meant }”？
json-unknown-key = 这里没有键“{ $unknown }”，只有 { $known }
json-missing-key = 缺少键“{ $key }”
json-in-object = { $cause }，位于到此结束的对象中
json-repeated-key = 键“{ $key }”在同一个对象中出现了两次；请只保留一个
scenario-no-events = 这次运行没有事件，因此什么也没有检查
scenario-not-long = “{ $name }”的值是 { $value }；Long 应写成键为“Long”、值为整数的对象
scenario-misplaced-key = 键“{ $key }”写在这里不起作用，它应该写在{ $home }
scenario-on-run = 某次运行上
scenario-on-event = 某个事件上
scenario-in-after = 事件的“after”里
scenario-in-record = “after”里“{ $list }”的某一项中
scenario-no-action = 工作流中没有动作 { $id }
scenario-no-trigger = 工作流中没有触发函数 { $id }
picture-too-many-pixels = 图的尺寸为 { $width } × { $height }，做成位图会看不清；SVG 和 PDF 不限大小
picture-too-many-pages = 图会超过 { $most } 页 A4；SVG 和单页 PDF 不限大小
picture-not-encoded = 图片无法编码：{ $cause }
saga-too-large = 这个 Saga 有超过 { $most } { $what ->
   *[states] 个状态
    [events] 个事件
    [messages] 种消息
    [statements] 条语句
    [fields] 个同一类型的字段
    [activities] 个活动
    [nesting] 层嵌套活动
    [copies] 个活动（按所在的每个状态分别计数）
    [substates] 层子状态
    [bases] 个同一消息的基类型
    [transitions] 个转换
    }
csharp-not-expression = 这不是单个表达式
csharp-missing = 缺少“{ $what }”
csharp-invalid-from = 从“{ $word }”开始不是有效的 C#
csharp-invalid = 这不是有效的 C#
csharp-too-deep = 代码嵌套超过 { $most } 层
csharp-too-large = 代码超过 { $most } MB
csharp-too-slow = 解析代码耗时过长
reply-overtook-save = 回复在上一次修改保存之前就读取了实例，因此它自己的保存发生冲突
generated-run = 自动生成 { $number }：以 { $last } 结束
xml-scattered = 片段中的 { $list } 必须写在一起；请把这一个移到前面的同类元素旁
