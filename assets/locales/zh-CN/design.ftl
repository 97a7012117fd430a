kind = { $kind ->
        [step] 步骤
        [action] 动作
        [split] 分支
        [join] 汇合
        [result] 结果
        [state] 状态
        [event] 事件
        [message] 消息
        [timer] 定时器
        [request] 请求
        [field] 字段
        [error] 错误
        [warning] 警告
        [note] 提示
        [true] 真
        [false] 假
        [unhandled] 未处理
        [faulted] 出错
        [name] 名称
        [status] 状态
        [owner] 负责人
        [target] 去向
        [conditions] 条件
        [conditional] 条件
        [restriction] 可用条件
        [branch] 支路
        [validator] 校验器
        [meta] 元数据
        [permission] 权限
        [auto] 自动执行
        [finish] 结束流程
        [view] 视图
        [register] 注册变量
        [function] 函数
        [pre-function] 前置函数
        [post-function] 后置函数
        [old-status] 旧状态
        [due-date] 期限
        [description] 说明
        [missing-instance] 找不到实例
       *[other] { $kind }
    }
counted = { $count } { $noun ->
        [step] 个步骤
        [action] 个动作
        [state] 个状态
        [event] 个事件
        [message] 条消息
        [error] 个错误
        [problem] 个问题
        [scenario] 个场景
        [change] 处改动
        [file] 个文件
        [day] 天
        [hour] 小时
        [minute] 分钟
        [second] 秒
        [millisecond] 毫秒
       *[other] { $noun }
    }
title-and-detail = { $title }。{ $detail }
cannot-read = 无法读取 { $path }：{ $cause }
cannot-write = 无法写入 { $path }：{ $cause }
export-was-cancelled = 导出已取消

## Why a run or an edit stops

stop-unavailable = 该动作不可用
stop-invalid = 校验器拒绝了它：{ $complaint }
stop-unanswered = “{ $question }”无法求值，也没有给出答案
stop-script = { $what }执行失败：{ $cause }
stop-endless-actions = 自动动作永不停止，引擎会栈溢出：{ $circle }
stop-no-such-event = 该 Saga 没有事件“{ $name }”
stop-no-message = “{ $name }”没有对应的消息，不可能从总线传来
stop-other-instance = 它会启动另一个实例，而一次运行只跟踪一个实例
stop-endless-activities = 它的活动会无休止地互相触发
saga-edit-gone = 该元素已不在此 Saga 中。
saga-edit-name-taken = 名称“{ $name }”已被{ $what }占用。
saga-edit-bad-name = 名称不能为空，不能是“*”，也不能含有句点。
saga-edit-not-a-target = 实例不可能处于“任意状态”。请连到一个具体的状态。
saga-edit-in-code = 这个转换由 Stepweave 不解释的代码完成。请在属性面板中修改代码。
saga-edit-own-parent = 状态不能是自己的子状态。

## Workflow: describe

step-numbered = 步骤 { $id }
action-numbered = 动作 { $id }
split-numbered = 分支 { $id }
join-numbered = 汇合 { $id }
not-test = 非 { $test }
between-all = {" "}且{" "}
between-any = {" "}或{" "}
always = 总是
of-step = （步骤 { $id }）
status-is = 状态{ $place }为 { $status }
test-is-owner = 调用者是负责人{ $place }
test-is-not-owner = 调用者不是负责人{ $place }
test-in-group = 调用者属于 { $group }
remember-the-caller = 记下调用者
find-the-last-owner = 查找步骤 { $id } 最近的负责人
step-in-a-test = 步骤 { $id }
operator-and = 且
operator-or = 或

## Saga: describe

the-any-state = 任意状态
on-leaving = 离开时
before-entering = 进入前
after-leaving = 离开后
on-entering = 进入时
does-publish = 发布 { $message }
does-send = 发送 { $message }
does-respond = 响应 { $message }
does-start = 启动 { $timer }
does-request = 请求 { $request }
does-stop = 停止 { $timer }
does-log = 记录“{ $text }”
does-if = 如果 { $condition }
does-go-to = 转到 { $state }
does-finalize = 结束
does-throw = 抛出 { $exception }
does-catch = 捕获 { $exception }
does-nothing = 什么也不做
does-code = 代码：{ $code }
event-in-states = { $event }（{ $states }）
ignore-in-states = 忽略 { $event }（{ $states }）
composite-named = 组合事件 { $name }
timer-named = 定时器 { $name }
request-named = 请求 { $name }

## Workflow: simulation: explain

trigger-numbered = 触发函数 { $id }
due-in = { $span }后到期
so-the-unconditional-result = 因此采用无条件结果
to-split = → 分支 { $id }
to-join = → 汇合 { $id } { $verdict }
join-verdict-fires = 触发
join-verdict-waits = 等待
told-complete = 流程实例已完成
skipped = 已跳过：{ $functions }
read-nothing = 没有 { $name }
read-value = { $name } 为 { $value }
as-answered = 按你的回答
test-verdict = “{ $test }”为{ $holds }
available-it-has-no = 可用：它没有条件。
available-because = 可用：{ $tests }。
unavailable-because = 不可用：{ $tests }。
depends-on-which-only = 取决于“{ $test }”，只有应用程序才能求值。
not-available-while-this = 不可用：{ $stop }。只要它还出错，引擎就不会列出任何动作。

## Workflow: simulation: waiting

every-branch-has-reached = 所有分支都已到达汇合 { $id }，但它的条件为假。
join-waits-for-some = 汇合 { $id } 还在等待以下分支中的 { $more } 个：{ $names }。
join-waits-for-all = 汇合 { $id } 正在等待 { $names }。

## Saga: simulation: explain

lost-on-the-way = 在途中丢失
a-second-copy-is-in-flight = 另一份副本正在传递
arrives-before-the-save = 在保存之前到达
no-instance-redelivered = 找不到实例，稍后会重新投递
finds-no-instance = 找不到实例
no-instance-dropped = 找不到实例，被悄无声息地丢弃
handled-with-no-change = 已处理，没有变化
creates-the-instance = 创建实例
condition-verdict = { $condition } 为{ $holds }
no-filter-matches-so = 没有匹配的过滤条件，因此什么也不发生
publishes = 发布 { $message }
sends = 发送 { $message }
responds-with = 以 { $message } 响应
schedules = 定时发送 { $message }
requests = 请求 { $message }
logs = 记录“{ $text }”
raises = 引发 { $event }
ignores = 忽略 { $event }
ignores-as-it-does = 忽略 { $event }，所有未处理的事件都如此
the-timer-is-stale = 定时器已失效，因此什么也不发生
catches = 捕获 { $exception }
code-not-run-here = 此处未运行的代码：{ $code }
the-outbox-drops-what = 发件箱丢弃了已发出的消息
the-instance-is-complete = 实例已完成并被删除
outside = 外部
scheduler = 调度器
service-of = { $command } 服务

## Saga: simulation

no-such-timer-has = 没有启动过这样的定时器
no-such-request-has = 没有发出过这样的请求
no-is-in-flight = 没有正在传递的 { $event }
only-a-reply-to-the-last = 只有未经发件箱、针对最近一次变更的应答才可能抢在保存之前
true-or-false = true 或 false
a-whole-number = 整数
a-number = 数字
published = 以发布方式发出

## Design

share-covered = { $taken }/{ $all } 个{ $noun }
covered-steps = 步骤
covered-results = 结果
covered-states = 状态
covered-handlers = 处理

## Lookup

workflow = 工作流
settings = 设置
state = 状态
event = 事件
message = 消息
statement = 语句
data = 数据

## Document: files

it-is-larger-than = 文件大于 { $megabytes } MB
folder-is-read-only = 所在文件夹是只读的
folder-is-missing = 所在文件夹不存在
file-is-read-only = 文件是只读的

## Document: source

c-is-never-written = C# 文件不会被原地改写。请把 Saga 另存为 NAME.saga.json，或者导出
the-name-of-a-saga = Saga 规格文件的名称必须以 .json 结尾
a-workflow-is-xml = 工作流是 XML，名称以 .json 结尾的话将无法再打开

## Document: tables

findings = 检查结果
summary-proved = 没有问题
summary-nothing-found = 未有发现
summary-counts = { $errors }，{ $warnings }，{ $notes }
summary-with-search = { $tally }。{ $search }。
page-check = 检查
page-outcome = 结论
page-assumptions = 假设
page-assumed = 搜索时假设
severity = 严重程度
rule = 规则
finding = 问题
the-end = 结束
steps-heading = 步骤
id = 编号
step = 步骤
actions = 动作
actions-and-results = 动作和结果
action = 动作
available-if = 可用条件
chosen-if = 选用条件
leads-to = 去向
status = 状态
owner = 负责人
states-heading = 状态
part-of = 父状态
description = 说明
behaviour = 行为
only-if = 仅当
activities = 活动
messages = 消息
fields = 字段
answered-by = 应答

## Saga: edit: add

a-state = 一个状态

## Saga: edit: cell

cell-handled = 处理
cell-ignored = 忽略
cell-logged = 忽略并记录
cell-faults = 出错

## Saga: edit: rename

a-message = 一条消息
an-event = 一个事件
a-field = 一个字段

## Machine: scenario

run-numbered = 运行 { $number }
event-failed = 失败：{ $error }
was-expected-to-fail = 预期失败，却没有失败
was-refused = 被拒绝：{ $reason }
was-expected-to-be = 预期被拒绝，却通过了
mismatch-at-event = 第 { $number } 个事件：{ $complaint }
has-no-field = { $path } 没有字段 "{ $key }"
mismatch-of-values = { $path } 是 { $got }，而不是 { $expected }

## Formats

line-column = 第 { $line } 行第 { $column } 列

## Workflow: engine: calls

a-statuscondition-has-no = 某个 StatusCondition 没有指定状态
status-of = { $step }的状态
owner-of = { $step }的负责人
mostrecentowner-has-no-stepid = MostRecentOwner 没有 stepId
the-script = 脚本“{ $summary }”
a-script-cannot-be = 某段脚本无法解析：{ $error }

## Workflow: engine: turn

has-no-unconditional-result = “{ $name }”没有无条件结果
the-result-stays-in-the-same = 结果要停留在原步骤，但没有唯一的当前步骤可供停留
the-result-leads-to-which = 结果指向不存在的{ $space } { $id }
the-result-leads-nowhere = 结果没有去向
the-engine-cannot-go = 引擎不能从一个分支或汇合直接进入另一个
the-status-has-no = 状态 { $status } 没有值
split-has-no-branches = 分支 { $id } 没有任何支路
no-single-step-is-current = 没有唯一的当前步骤，因此没有支路能到达汇合 { $id }
join-has-no-result = 汇合 { $id } 没有结果

## Check: rules

the-workflow = 工作流

## Check: rules: status never set

whichever-step = 任何步骤
that-step = 该步骤
new-step-before = { $kind } { $id } 之前
generated-run-end = { $step } 的“{ $action }”
the-saga = Saga
on-event = 收到 { $event } 时
an-enum = 一个枚举
