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
refusal-automatic = “{ $name }”是自动动作，可能无限循环，一条消息做不到。`stepweave check` 会给出这次运行
refusal-join-waits-outside = 汇合 { $id } 等待其支路之外的步骤，Saga 无法照搬
refusal-join = 汇合 { $id } 可能凭上一轮的记录触发，Saga 无法照搬。`stepweave check` 会给出这次运行
refusal-repeats = 引擎执行“{ $name }”的次数比其条件允许的多一次，Saga 不会照搬。`stepweave check` 会给出这次运行
refusal-twice = “{ $name }”可能同时打开多份，而 Saga 同一时刻只处于一个状态
refusal-picture = { $cause }
refusal-size = 转换结果会大到无法打开：{ $cause }
refusal-unread = 不知道“{ $code }”配置了什么，工作流的行为可能不同
refusal-no-first-event = 没有事件能启动 Saga，工作流将没有初始动作
refusal-ways = { $name } 永不结束，或有超过 { $most } 种走法
refusal-steps = 在 { $name } 处，定时器和组合事件有超过 { $most } 种组合，而工作流需要为每种组合设一个步骤
refusal-data = 条件要读取 { $name }，但 { $event } 赋给它的值在 BeanShell 中没有对应的写法
loss-repeats = “{ $name }”可能自动重复执行。Saga 对每条消息只执行一次，之后的每一轮都需要单独的消息
refusal-chain = “{ $name }”所在的自动动作链太长或分支太多，无法写进一个处理器
refusal-automatic-unproved = “{ $name }”是自动动作，可能回到自身，而搜索未能证明这会结束
loss-if = { $file } 第 { $line } 行的 { $directive } 被省略，未定义任何符号时被它排除的行也被省略
loss-comments = { $file } 第 { $lines } 行的注释（共 { $count } 条）被省略
