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

## What kept the search of a saga from a proof

saga-growth-data = 在“{ $state }”中，{ $fields } 的取值组合过多。
saga-growth-messages = 在“{ $state }”中，消息 { $events } 可以按任意顺序到达。
saga-growth-conditions = 处理“{ $event }”的条件组合过多。
saga-growth-loop = 改变 { $fields } 的循环经过多轮之后可能出错，但没有找到通向该错误的运行。
saga-growth-assumed = 某个无法判定的条件之后可能出错，但没有找到通向该错误的运行。这些条件是：{ $code }

## What the search assumed. Each reads on from “assuming that”.

assumed-saga-code = “{ $code }”不抛出异常，也不改动 Saga 的状态和数据
assumed-saga-rest-of-code = “{ $code }”中无法解读的部分不抛出异常，也不改动 Saga 的状态和数据
assumed-saga-setup = 配置代码“{ $code }”中无法解读的部分不改变 Saga 的行为

## Fixes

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
