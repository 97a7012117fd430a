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

## What a conversion leaves out

loss-attribute = 省略了 <{ $element }> 的属性 { $attribute }
loss-element = 省略了 <{ $parent }> 中的 <{ $element }>
loss-code = { $element }“{ $code }”在 OSWorkflow 2.8 中没有对应的写法，按原样写出
loss-refused = OSWorkflow 2.8 会拒绝导出的文件：{ $finding }
loss-functions = “{ $name }”的函数和校验器只作为待移植的代码保留
loss-own-functions = 省略了“{ $name }”的函数
loss-condition = Saga 无法对“{ $code }”求值，改由发送方在字段 { $field } 中说明它是否成立
loss-statuses = Saga 中没有步骤状态和负责人，已省略
loss-settings = 省略了注册变量、触发函数和权限
loss-scenarios = 工作流的场景不会变成测试。请先导出为 Saga，再为它保存场景
loss-letters = 内置字体缺少 { $letters }，它们会画成方框
loss-bus = 省略了关联方式和找不到实例时的策略；被忽略的事件成为不可用的动作
loss-timer = 没有东西会启动定时器：到期时必须由应用程序执行动作 { $name }
loss-activity = 省略了 { $holder } 的“{ $what }”
loss-data = 省略了数据 { $name }
loss-filter = “{ $code }”在 BeanShell 中没有对应的写法，成为一个有待编写的条件类
renamed = “{ $from }”在 C# 中叫作 { $to }
loss-step = “{ $name }”永远不会被进入，已省略

## Why a conversion is refused

refusal-parallel = “{ $name }”之后的并行步骤有超过 { $most } 种组合，而 Saga 需要为每种组合设一个状态
refusal-no-target = “{ $name }”有一个结果没有可进入的步骤
refusal-no-start = 没有初始动作，因此没有事件能启动 Saga
refusal-automatic = “{ $name }”是自动动作，可能循环或连续执行过久，一条消息做不到
refusal-join = 汇合 { $id } 可能凭上一轮的记录触发，Saga 无法照搬。`stepweave check` 会给出这次运行
refusal-twice = “{ $name }”可能同时打开多份，而 Saga 同一时刻只处于一个状态
refusal-picture = { $cause }
refusal-size = 转换结果会大到无法打开：{ $cause }
refusal-unread = 不知道“{ $code }”配置了什么，工作流的行为可能不同
refusal-no-first-event = 没有事件能启动 Saga，工作流将没有初始动作
refusal-ways = { $name } 永不结束，或有超过 { $most } 种走法
refusal-steps = 在 { $name } 处，定时器和组合事件有超过 { $most } 种组合，而工作流需要为每种组合设一个步骤
refusal-data = 条件要读取 { $name }，但 { $event } 赋给它的值在 BeanShell 中没有对应的写法

## Findings

duplicate-id = { $kind ->
        [step] 步骤“{ $first }”和“{ $second }”的编号都是 { $id }
        [action] 动作“{ $first }”和“{ $second }”的编号都是 { $id }
       *[other] 两个{ kind }的编号都是 { $id }
    }
    .detail = { $kind ->
        [action] 动作是按编号调用的，所以编号不能重复。
       *[other] 引擎只会使用第一个。
    }
duplicate-name = 步骤 { $first } 和 { $second } 都叫“{ $name }”
    .detail = 使用者将无法区分它们。
no-target = “{ $name }”没有去向
    .detail = 从它的引脚拖一条线到步骤、分支或汇合。
nowhere-to-stay = “{ $name }”要停留在原步骤，但没有可停留的步骤
    .detail = 流程走到这里时引擎会出错。请把它连到一个步骤。
unknown-target = “{ $name }”指向不存在的{ kind } { $id }
    .detail = 流程走到这里时引擎会出错。请把它连到存在的节点。
starts-at-join = “{ $name }”从汇合 { $id } 启动流程
    .detail = 此时还没有支路能到达那里，引擎会出错。请把它连到步骤或分支。
unknown-common-action = “{ $step }”使用了不存在的公共动作 { $id }
    .detail = 请移除该引用，或声明这个动作。
gateway-chain = { $name } 直接指向{ kind } { $id }
    .detail = 引擎不会从一个分支或汇合进入另一个，流程走到这里时会出错。
no-initial-action = 没有初始动作
    .detail = 流程无法启动，引擎也会拒绝该文件。请从起点拖一条线到第一个步骤。
no-steps = 还没有步骤
    .detail = 引擎至少需要一个步骤。双击画布即可添加。
reserved-step-id = “{ $name }”的编号是 -1
    .detail = 引擎把它留给“停留在原步骤”，因此会拒绝该文件。
no-name = { $name } 没有名称
    .detail = 引擎会拒绝该文件。
empty-permission = “{ $name }”的某项权限没有条件
    .detail = 引擎会拒绝该文件。
no-unconditional-result = “{ $name }”没有无条件结果
    .detail = 引擎会拒绝该文件。请在属性面板中添加。
no-branches = { $name } 没有支路
    .detail = 引擎会拒绝该文件。请从分支拖线到每条支路的第一个步骤。
empty-join = { $name } 没有条件
    .detail = 引擎会拒绝该文件。请选择它要等待哪些支路。
empty-result = “{ $name }”的某个条件结果没有条件
    .detail = 引擎会拒绝该文件。请添加条件或删除该结果。
no-old-status = “{ $name }”的某个结果没有旧状态
    .detail = 引擎要求每个结果都有旧状态。
no-status = “{ $name }”的某个结果进入步骤时没有给出状态
    .detail = 引擎会拒绝该文件。
untyped-group = “{ $name }”的条件没有说明是全部满足还是任一满足
    .detail = 引擎会拒绝该文件。在属性面板中选定之前，按“任一满足”读取。
script-ends-cdata = “{ $name }”的脚本含有 ]]>
    .detail = 无论怎样转义，引擎都会拒绝该文件。请在 > 前加一个空格。
unwritable = { $field }“{ $value }”含有 { $letter }
    .detail = 即使转义正确，引擎也会拒绝该文件。请去掉这个字符。
script-syntax = “{ $name }”的脚本无法解析：{ $cause }
    .detail = 位置附近：{ $near }
script-non-ascii = “{ $name }”的脚本含有字面量“{ $literal }”
    .detail = OSWorkflow 2.8.0 自带的 BeanShell 会把它变成乱码，因此永远不会匹配。
ignored-attribute = { $fields ->
        [both] “{ $name }”的状态“{ $value }”和负责人从不会被使用
        [owner] “{ $name }”的负责人“{ $value }”从不会被使用
       *[other] “{ $name }”的状态“{ $value }”从不会被使用
    }
    .detail = { $reason ->
        [finish] 该动作会结束流程，不会进入任何步骤。
        [join] 该结果指向汇合，状态和负责人由汇合自己的结果设定。
       *[other] 该结果指向分支，状态和负责人由分支自己的结果设定。
    }
status-never-set = “{ $name }”等待状态“{ $status }”，但{ $step }从不会得到这个状态
    .detail = 该条件永远不成立。
status-near-miss = “{ $name }”等待状态“{ $status }”，但{ $step }得到的是“{ $near }”
    .detail = 状态是精确比较的，因此该条件永远不成立。
join-waits-for-stranger = { $name } 在等待步骤 { $id }，但该步骤没有连到它
    .detail = 汇合只能看到通向它的步骤，因此这个步骤在那里永远没有状态。
unreachable-step = 流程永远到不了“{ $step }”{ $more ->
        [none] {""}
        [one] ，以及它之后的那个步骤
       *[other] ，以及它之后的 { $count } 个步骤
    }
    .detail = { $wired ->
        [true] 有连线通向那里，但没有任何运行会走这条线。
       *[false] 请把某个结果连到它，或者删除它。
    }
dead-action = “{ $step }”中的“{ $action }”永远不可用
    .detail = { $guarded ->
        [true] 流程停在那里时，对任何调用者和输入，它的条件都不成立。
       *[false] 流程不会停在那里等它：某个自动动作会先执行，或者作用于所有动作的条件阻止了它。
    }
dead-result = “{ $action }”永远不会采用“{ $test }”对应的结果
    .detail = { $first ->
        [true] 执行该动作时，这个条件从不成立。
       *[false] 要么前面的结果总是先被采用，要么这个条件从不成立。
    }

## Findings about a run

auto-loop = 自动动作无休止地互相触发：{ $circle }
    .detail = 引擎会栈溢出，流程停在半途。
action-fails = 引擎执行“{ $action }”时可能出错
    .detail = 在这次运行中，{ $cause }。
deadlock = 流程可能卡在“{ $step }”
    .detail = { $cause ->
        [start] 它从一个没有动作的步骤开始，而引擎不会在启动时就完成流程。
        [owner] 那里只有负责人能操作，而该步骤没有负责人。
        [status] 它以“{ $status }”状态到达，而那里的动作等待的是“{ $wanted }”。
       *[other] 对任何调用者和输入，那里的动作都无法执行。
    }
cannot-finish = 到达“{ $step }”的流程可能永远无法结束
    .detail = 它只能在 { $circle } 中绕圈。
join-never-fires = 汇合 { $join } 可能不会触发
    .detail = { $waiting } 到达之后，它的条件仍不成立。流程直接完成，跳过了后续部分。
join-bypassed = 在“{ $step }”执行“{ $action }”之后，汇合 { $join } 永远不会触发
    .detail = 那条支路不会到达，{ $waiting } 的工作就白做了。流程直接完成，跳过了汇合之后的部分。
join-fires-early = 汇合 { $join } 可能在“{ $step }”重新办理之前就触发
    .detail = 退回之后，它采用了上一轮的记录，而那条支路还在进行中。
join-fires-twice = “{ $step }”到达时，汇合 { $join } 可能再次触发
    .detail = 其间它的分支没有再次执行，因此后续部分在一轮中启动了两次。
step-opens-twice = “{ $step }”可能同时打开两份
    .detail = 它还未关闭就再次被进入，因此它和后续的一切都会办理两次。
unbounded = “{ $step }”可能无限堆积
    .detail = 每一轮以“{ $action }”结束时，都会多留下一份。
depends-on-answers = 这取决于只有应用程序才能求值的代码。

## How far the search got

search-complete = 已探索所有运行（{ $states }）
search-stopped = 未能探索所有运行：{ $why ->
        [states] 搜索达到了 { $states } 个状态的上限
        [memory] 搜索在 { $states } 个状态之后达到了 { $megabytes } MB 的上限
        [pile] 步骤不断堆积，运行没有尽头
        [inputs] 找不到能通过某段脚本的输入
       *[work] 要尝试的输入和回答太多，搜索在 { $states } 个状态之后停止
    }

## Findings about sagas

unhandled-event = { $event } 到达时处于 { $state }，而该状态不接受它
    .detail = 它是 Saga 自己引起的，MassTransit 会抛出“The { $event } event is not handled during the { $state } state for the { $machine } state machine”。
endless-event = { $event } 的处理永远不会结束
    .detail = 钩子或组合事件互相触发，进程会栈溢出。
no-start = 没有事件能启动 Saga
    .detail = 永远不会创建实例，所有消息都会被丢弃。请在 Initial 中处理一个事件。
missing-correlation = { $sure ->
        [true] { $event } 找不到它的实例
       *[false] { $event } 可能找不到它的实例
    }
    .detail = { $sure ->
        [true] 没有为它配置关联，{ $message } 也没有名为 CorrelationId、EventId 或 CommandId 的 Guid。总线无法启动。
       *[false] 没有看到它的关联配置，但 { $message } 或配置代码无法完整看到。
    }
duplicate-message-type = { $first } 和 { $second } 的消息都是 { $message }
    .detail = 总线无法启动：“An item with the same key has already been added”。
start-up-null = { $name } 在声明之前就被使用
    .detail = { $kind ->
        [State] 只有公共属性才会被自动创建，所以它是 null，启动时会抛出 NullReferenceException。
        [Event] 只有公共属性才会被自动创建，所以它是 null，启动时会抛出 NullReferenceException。
       *[other] 声明执行之前它是 null，启动时会抛出 NullReferenceException。
    }
start-up-no-storage = 没有说明 { $name } 把状态存在哪里
    .detail = 不调用 InstanceState 时，它必须恰好有一个 State 类型的属性。
start-up-message-type = { $name } 不能作为消息
    .detail = { $why ->
        [global] 消息类型必须声明在命名空间中。
       *[value] 消息类型必须是引用类型。
    }
start-up-repeated = 两个{ kind }都叫 { $name }
    .detail = Saga 只靠名称区分各个部分。请给其中一个改名。
start-up-unknown = 没有名为“{ $name }”的{ kind }
    .detail = { $holder } 用到了它。请声明它，或另选一个。
start-up-syntax = “{ $code }”不是 C# 表达式
    .detail = 导出的代码将无法编译：{ $cause }。
start-up-read-only = { $event } 会启动 Saga，却是只读的
    .detail = MassTransit 在启动时会拒绝这种配置。
start-up-no-id = { $event } 通过查询启动 Saga，却没有给新实例指定编号
    .detail = 每条消息都会报错：“The correlationId was not present and the saga could not be created”。
start-up-parts = { $name } 需要 1 到 { $most } 个组成事件
    .detail = 每个组成事件占用一个 int 中的一位。
start-up-responses = { $name } 需要 1 到 3 种响应
    .detail = MassTransit 不支持更多或更少响应的请求。
start-up-hook-message = “{ $holder }”读取了消息
    .detail = 钩子看不到引起它的消息。请先把值存入 Saga。
publishes-own-trigger = { $event } 的处理发布了 { $message }，而它会再次引发 { $event }
    .detail = Saga 会收到自己发布的消息。请改为发布下一条命令。
result-as-command = Saga 发布了 { $message }，而它会引发 Saga 自己的事件 { $event }
    .detail = 这等于宣布一个没有人产生的结果。请发布命令，再等待结果。
unused-state = { $name } 永远不会被进入
    .detail = 请把某个处理连到它，或者删除它。
unused-state-finalize = { $name } 永远不会被进入
    .detail = { $holder } 的处理执行的是 Finalize，它转到 Final，而不是 { $name }。
unused-event = 没有任何状态处理或忽略 { $name }
    .detail = 它的消息仍会被消费，并在每个状态中报错。
dead-ignore = { $event } 在 { $states } 中并没有被忽略
    .detail = { $by ->
        [any] 任意状态的处理在那里同样适用，而处理总是优先于 Ignore。
        [declaration] 组合事件或请求在每个状态中都会处理它，而处理总是优先于 Ignore。
       *[own] 该状态还有它的处理，而处理总是优先于 Ignore。
    }
leaves-end-state = { $event } 会把实例从 { $state } 带到 { $to }
    .detail = { $state } 自己没有出口，但任意状态的处理在那里同样适用。
stuck-in-initial = { $event } 可能存下一个停留在 Initial 的实例
    .detail = 实例会先被创建，而这条路径没有任何转换。
never-removed = 已结束的实例永远不会被删除
    .detail = 没有完成判定，它们会留在 Final 中，之后的每条消息都会报错。
inconsistent-correlation = { $event } 按 { $field } 关联，其他事件却按 { $usual } 关联
    .detail = 除非两者的值相同，否则它找不到实例，会被丢弃。
select-id-differs = { $event } 按 { $field } 关联，却用 { $selected } 作新实例的编号
    .detail = 除非两者相同，否则之后的消息找不到实例。
blanket-ignore = 所有未处理的事件都被忽略
    .detail = 这会把乱序的消息和无害的重复消息一起掩盖掉。
similar-names = { $first } 和 { $second } 对同一个词用了两种拼法
    .detail = 看起来像同一步的名称，很容易被当成同一条消息。
duplicate-faults = 重复的 { $event } 在 { $states } 中会报错
    .detail = 消息代理至少投递一次。请在它之后的状态中忽略它。
duplicate-restarts = 重复的 { $event } 会让已结束的流程重新开始
    .detail = 那时实例已被删除，无从知道它是重复的。
early-message-lost = { $event } 如果在启动之前到达就会丢失
    .detail = 它找不到实例，既不进入 error 队列，也不进入 skipped 队列。
late-message-faults = 迟到的 { $event } 在 { $state } 中会报错
    .detail = 它还在途中时，另一个事件已让实例离开了原状态。
filter-gap = { $event } 在 { $state } 中可能不匹配任何过滤条件
    .detail = 这时它算作已处理，就此消失。
no-timeout = { $state } 可能永远等不到 { $command } 的应答
    .detail = { $guessed ->
        [true] 没有正在运行的定时器。该命令的应答是根据名称推测的。
       *[false] 没有正在运行的定时器。
    }
no-request-timeout = 请求 { $name } 没有超时
    .detail = 如果没有人应答，实例会永远等下去。
no-outbox = { $command } 的应答可能抢在保存之前
    .detail = 发件箱关闭时，命令会在实例保存之前发出。
redundant-select-id = SelectId 对 { $event } 是多余的
    .detail = CorrelateById 已经会把这个编号给新实例。
obsolete-name = context.{ $name } 已过时
    .detail = MassTransit 8 把它们叫作 context.Saga 和 context.Message，导出的代码也这样写。这里只显示第一处。
code-unread = 这段配置代码没有被解释：{ $code }
    .detail = 导出时原样保留，但模拟器和检查器看不到它做了什么。
code-inactive = 这段代码被 #if 排除了
    .detail = 读取文件时没有定义任何符号，导出的代码中不会有这些行。
code-other-machine = { $name } 是另一个状态机，没有被读取
    .detail = 每个文件只读取第一个。请把它移到单独的文件中。
code-lost-by-substate = 在这次调用之前绑定到 { $name } 的内容会丢失
    .detail = SubState 会用一个空状态替换它。请先调用 SubState。
code-not-utf8 = 这段文本不是 UTF-8
    .detail = 读不出的字符在导出的代码里会变成 �。请把文件另存为 UTF-8。
code-catch = 配置抛出异常时执行的这段代码不会保留
    .detail = try 里面的语句已读入，导出时不再带有 try。
code-not-carried = { $name } 不会被带入导出的代码
    .detail = 不解释的代码依赖的类型太多。请引用声明它的项目。

## Fixes

fix-mend = 修复 XML
fix-renumber = 改用编号 { $id }
fix-start-in = 从“{ $step }”开始
fix-finish = 让“{ $action }”结束流程
fix-remove-reference = 移除引用
fix-step-between = 在中间加一个步骤
fix-name = 命名为“{ $name }”
fix-wait-for-all = 等待所有支路
fix-status = 使用“{ $status }”
fix-escape = 写成 \uXXXX
fix-remove = 移除
fix-spelling = 等待“{ $status }”
fix-manual = 把“{ $action }”改为手动
fix-owner = 由调用者负责
fix-arrive-as = 以“{ $status }”状态到达
fix-wait-as-wired = 等待连线带来的状态
fix-any-condition = 满足任一条件即可
fix-try-first = 移到最前
fix-finish-instead = 直接结束流程，不设终点步骤
fix-delete = 删除
fix-do-not-publish = 不发布它
fix-publish-command = 改为发布 { $name }
fix-ignore-there = 在那里忽略并记录
fix-ignore-later = 在那些状态中忽略
fix-let-ignore-win = 让 Ignore 生效
fix-start-with = 以 { $event } 启动
fix-correlate = 按 { $field } 关联
fix-own-message = 给它一条自己的消息
fix-writable = 允许它保存
fix-new-id = 给它一个新编号
fix-declare-first = 先声明它
fix-go-to = 改为转到 { $name }
fix-do-not-start = 不以它启动
fix-otherwise-finalize = 否则结束
fix-complete = 结束时删除实例
fix-no-select-id = 移除 SelectId
fix-let-fault = 让它们报错
fix-respell = 拼写为“{ $word }”
fix-redeliver = 重新投递
fix-log-the-rest = 记录其余情况
fix-timeout = 添加超时
fix-outbox = 开启发件箱
start-up-no-field = { $owner } 没有字段“{ $name }”
    .detail = { $holder } 用到了它，导出的代码将无法编译。
start-up-no-message = “{ $holder }”读取了消息
    .detail = 它的事件不带消息。请先把值存入 Saga。
loss-open-end = “{ $name }”会继续接收事件但不再前进，停在那里的流程永远不会结束
loss-note = 便笺“{ $text }”被省略
loss-description = “{ $name }”的说明被省略
code-attribute = 导出时会省略 { $name } 上的 { $code }
loss-comments = 语句之间和成员之间的注释被省略
