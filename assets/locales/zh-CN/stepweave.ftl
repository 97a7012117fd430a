### Grouped by the folder that uses them.

## Shared

gesture-send-back-to = 退回到…
gesture-connect = 连接到…
laying-out = 正在布局…
drawing-failed = 无法绘制此版本，这是 Stepweave 的缺陷。仍可撤销和保存。
card-element = { $kind ->
    [step] 步骤
    [split] 分支
    [join] 汇合
    [state] 状态
    [note] 便笺
    [any-step] 任意步骤
    [any-state] 任意状态
   *[start] 开始
    } { $id }
save-as = 另存为…
format-saga = Saga 规格文件
save = 保存
new-note = 便笺
command-export = 导出…
search-or-run = 搜索或执行命令…
comparing = 正在比较…
stop-comparing = 停止比较
sequence = 时序
changes = 改动
depends-on-answers = 这取决于只有应用程序才能求值的代码。
title-and-detail = { $title }。{ $detail }
job-crashed = 操作失败，这是 Stepweave 自身的问题
update-expectations = 以现在的结果为预期
play = 播放
activities = 活动
data = 数据
value = 值
state = 状态
event = 事件
statement = 语句
part-of = 父状态
description = 说明
only-if = 仅当
name = 名称
message = 消息
on = 开启
off = 关闭
type = 类型
events = 事件
messages = 消息
states-heading = 状态
fields = 字段
field = 字段
part-of-whole = { $part } / { $whole }
scheduler = 调度器
outside = 外部
event-in-states = { $event }（{ $states }）
delete = 删除
leads-to = 去向
nowhere = 无去向
between-any = {" "}或{" "}
workflow = 工作流
start = 开始
action = 动作
function = 函数
step = 步骤
step-numbered = 步骤 { $id }
id = 编号
any-step-heading = 任意步骤
case-complete = 流程实例已完成。
unavailable-to-requester = 不可用：申请人本人不能办理。
field-value-yes = 是
field-value-no = 否
json-misspelt-key = 这里没有键“{ $unknown }”；是否应为“{ $meant }”？
diff-no-changes = 含义没有变化。
assumed-condition = “{ $code }”的结果可真可假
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
send-back-from-first = 前面没有可以退回的位置。
start-up-null = { $name } 在声明之前就被使用
    .detail = { $kind ->
        [State] 只有公共属性才会被自动创建，所以它是 null，启动时会抛出 NullReferenceException。
        [Event] 只有公共属性才会被自动创建，所以它是 null，启动时会抛出 NullReferenceException。
       *[other] 声明执行之前它是 null，启动时会抛出 NullReferenceException。
    }
card-waits-for = 等待 { $event }
overview-sends = 发送 { $message }
scenario-misplaced-key = 键“{ $key }”写在这里不起作用，它应该写在{ $home }
scenario-on-event = 某个事件上
mismatch-missing-field = { $path } 没有字段 "{ $key }"
new-onward = 提交
rule = 规则
page-setting = 设置项
card-restricted = 有条件
card-if = 若 { $condition }
card-otherwise = 否则
overview-due = 不固定
not-test = 非 { $test }
overview-condition = 满足条件时
between-all = {" "}且{" "}
approval-days = { $count } 天
approval-hours = { $count } 小时
approval-minutes = { $count } 分钟
approval-seconds = { $count } 秒
stop-unanswered = “{ $question }”无法求值，也没有给出答案
edit-gone = 该元素已不在文档中。
fix-remove = 移除
fix-delete = 删除
case-now-in = 当前位于：{ $place }
current = 当前
question-title = “{ $name }”遇到一个只有应用程序才能求值的条件。它成立吗？
eval-undefined = { $name } 未定义；读取输入请写 transientVars.get("{ $name }")
eval-division = 除数为零

## src/app

typing-description = 这里要做什么
typing-owner = 由谁负责
cancel = 取消
edit-label = 编辑 { $label }
menu-templates = 从模板新建
recent-files-menu = 打开最近的文件
clear-recent-files = 清空列表
cannot-open-window =
    无法打开窗口：{ $error }
    `stepweave --help` 列出了不需要窗口的命令
show-table-cell = 在表中显示对应的单元格
palette-find-hint = 查找名称、编号、状态或脚本
nothing-matches = 没有匹配项。
no-problems-found = 没有发现问题。
scenarios-not-played = 场景未播放
workflows-and-sagas = 工作流和 Saga
all-files = 所有文件
if = 如果
operator = 运算符
condition = 条件
then = 然后
otherwise = 否则
class = 类
tool-step = + 步骤
tool-lay-out = 自动布局
start-page-tagline = 绘制工作流或 Saga，找出其中的问题，再一步步模拟运行。
start-page-drop-hint = 也可以把文件拖到窗口中，或直接粘贴 XML、规格文件或 C# 代码。
start-page-templates = 从模板新建
samples = 示例
recent-files = 最近的文件
changed-on-disk-status = 文件已在磁盘上被修改
scenarios-pass = { $count } 个场景通过
problem-count = { $count ->
    [0] 没有问题
   *[other] { $count } 个问题
    }
scenarios-not-saved = 场景未保存
scenarios-not-read = 无法读取场景
scenarios-fail = { $count } 个场景失败
close-named = 关闭 { $name }

## src/app/canvas

chooser-hint = 输入名称，或点击节点。
chooser-no-match = 没有匹配的名称。
tool-fit = 适应
outline = 大纲
blank-approval = 点击加号或按 Tab 键，添加第一个步骤。
    之后可用每条连线上的加号添加步骤、条件分支或会签。
tool-select-area-hint = 拖出一个框，选中其中的内容。
tool-make-space-hint = 拖动可推开该线之后的所有内容；按方向键则从所选节点起推开。按 Esc 结束。
view-overview = 概览
view-detail = 详图
repaired-dismiss = 关闭此提示
repaired-fix = 修复文件
repaired-title = 读取时已作修补；文本本身未更改
repaired-item = { $slip }。
drag-insert = 插入此处
here-note = 在此添加便笺
here-remove-breakpoint = 移除断点
here-set-breakpoint = 设置断点
minimap = 缩略图
outline-hide = 隐藏大纲
outline-go-to = 转到“{ $node }”
pad = 快捷操作
plus-after = 在“{ $from }”之后插入
plus-between = 在“{ $from }”和“{ $to }”之间插入
plus-approval = 审批步骤
    .detail = 由某人填写或审批。
plus-automatic = 自动步骤
    .detail = 由应用程序处理，流程随即继续。
plus-condition = 条件分支
    .detail = 增加一条路线，字段满足条件时走这条路线。
plus-countersign = 会签
    .detail = 多人审批：全部同意、任一人同意，或至少几人同意。
plus-state = 状态
    .detail = Saga 在这里等待下一个事件。
plus-parallel = 并行步骤
    .detail = 同时发出两条命令，Saga 等待两个结果。
plus-signer = + 会签人
speech-current = { $node }，当前：{ $standing }
tip-available-if = 可用条件：{ $condition }
speech-problems = { $node } 的问题
speech-handle = 从 { $node } 新建{ $kind ->
    [branch] 支路
    [handler] 处理
   *[action] 动作
    }
tip-handle = 拖到新{ $kind ->
    [branch] 支路
    [handler] 处理
   *[action] 动作
    }要指向的位置
speech-add-signer = 为“{ $node }”添加会签人
speech-pin = { $node } 的第 { $number } 个引脚
speech-row = { $node } 中的 { $row }
speech-wire = 从 { $from } 到 { $to } 的连线
speech-loose-wire = 从 { $from } 出发、没有目标的连线
speech-selected = 已选中：{ $what }
speech-selected-count = 已选中 { $count } 个元素
typing-note = 便笺内容
typing-name = 新名称

## src/app/dialogs

export = 导出
export-holds-tables = 图后附有各项表格和检查结果。
export-view-heading = 视图
export-view-overview = 概览：谁做什么
export-view-detail = 详图：每个动作和结果
export-mark-changes = 标出自 { $name } 以来的变更
export-conversion-refused = 这个设计无法转换。{ $reason }。
export-format-refused = 这个设计无法导出为此格式：{ $reason }。
export-has-errors = 问题列表中有 { $errors }。你仍然可以导出。
export-losses-heading = 未能转换或被改名的内容
solution-with-tests = 含测试的解决方案…
copy = 复制
format-xml = 供引擎使用的 MyWF XML（OSWorkflow 2.8）
format-csharp = MassTransit 8 的 C# 代码
format-html = 含流程图、表格和检查结果的网页
format-pdf-a4 = A4 分页 PDF
ok = 确定
file-dialog-waiting = 请在系统对话框中选择文件。
overwrite-title = 文件已存在
replace-question = 要替换 { $path } 吗？
replace = 替换
overwrite-changed-title = 磁盘上的文件已被修改
replace-or-load-question = 要用当前版本替换 { $path }，还是载入该文件？载入后，可以用“撤销”找回当前版本。
reload-accept = 载入文件
overwrite-edited-title = 这会覆盖已有的工作成果
overwrite-edited-question = 以下 { $count } 个文件不是同类的导出结果，或导出后被修改过：
spec-losses-title = Saga 规格文件会略去部分 C# 内容
spec-losses-hint = C# 本身不会改动。
save-as-spec = 存为规格文件…
add = 添加
restore-unsaved-work = 要恢复未保存的内容吗？
recovery-explanation = Stepweave 在保存这些内容之前就退出了。在你保存之前，不会改动任何文件。
restore = 恢复
not-now = 以后再说
recovery-discard = 删除副本
unsaved-changes-question = 要保存对 { $name } 的修改吗？
unsaved-changes-warning = 不保存的话，修改将会丢失。
dont-save = 不保存
reload-title = 磁盘上的 { $name } 已被修改
reload-warning = 这里有未保存的修改。载入文件后，可以用“撤销”找回它们。
decide-later = 稍后决定
reload-decline = 保留我的修改
save-run-title = 将这次运行存为场景
save-run-hint = 每个动作之后的情况会成为场景的预期。
scenario-name = 场景名称
about-description = OSWorkflow 工作流与 MassTransit Saga 的设计、检查和模拟工具
about-licence = 采用 MIT 或 Apache-2.0 许可。字体为 Noto Sans CJK SC，采用 SIL Open Font License 1.1。
progress-seconds = 已用时 { $seconds } 秒…
progress-seconds-and-states = 已用时 { $seconds } 秒…已探索 { $states } 个状态
open-title = 打开文件
open = 打开
compare-title = 与较早的版本比较
compare = 比较
export-solution-title = 将解决方案写入文件夹
export-file-title = 写入文件
path = 路径
hint-add = 添加步骤
hint-add-how = 双击画布
hint-insert = 在连线中插入步骤
hint-insert-how = 点击连线上的加号、双击连线，或把步骤拖到连线上
hint-connect = 连接或改连
hint-connect-how = 拖动引脚或箭头
hint-branch = 添加动作或支路
hint-branch-how = 从节点旁的加号或圆环拖出
hint-bend = 弯折连线（详图）
hint-bend-how = 拖动连线；双击拐点可删除
hint-rename = 就地重命名
hint-rename-how = 双击，或按回车
hint-select = 多选
hint-select-how = Shift+点击、Shift+拖动、Ctrl+方向键
hint-navigate = 沿流程移动选择
hint-navigate-how = 方向键
hint-move = 移动（详图）
hint-move-how = 拖动，或 Shift+方向键
hint-pan = 平移
hint-pan-how = 拖动、滚动，或 Alt+方向键
hint-zoom = 缩放
hint-zoom-how = 双指捏合，或 Ctrl+滚动
hint-breakpoint = 设置断点
hint-breakpoint-how = 模拟时右键点击步骤
keys-and-gestures = 快捷键和手势
shortcuts-canvas-heading = 画布上

## src/app/inspector

choose-what = 选择{ $what }
no-choices = 暂无可选项
whole-number-required = 必须是整数。
remove = 移除
move-down = 下移
move-up = 上移
add-what = 添加{ $what }
selected = 已选择 { $count } 项
multiple-selection-hint = 拖动其中一个即可一起移动。
delete-selection = 全部删除
note-text = 内容
note-hint = 便笺显示在画布和导出的图片中，引擎不会读取。

## src/app/panels

comparison-summary = 相对于 { $name }：{ $changes }，{ $moves } 处移动
problems = 问题
scenarios = 场景
problems-empty = 绘制过程中发现的问题会显示在这里。
checking = 正在检查…
explored-but-not-proved = 已探索全部运行，但设计尚未得到证明。
assumptions-heading = 其中假定：
more-assumptions = ……另有 { $count } 项，点击查看全部。
switched-off-in-places = 部分位置已关闭：{ $rules }。
switch-all-on = 全部开启
cause-places = { $count } 个问题{ $known ->
    [0] {""}
   *[other] ，第 { $lines } 行
    }
about-this-rule = 关于这条规则
finding-line = 第 { $line } 行
finding-show-source = 在文件的文本中显示
only-possible = 可能：
fix = 修复：{ $label }
show-the-run = 演示这次运行
switch-off-for-element = 对此元素关闭该规则
switch-off-for-file = 对此文件关闭该规则
run-all = 全部运行
generating = 正在生成…
generate = 生成
undo-delete = 撤销删除
scenarios-empty = 还没有场景。可在“模拟”中保存一次运行，或自动生成覆盖所有路径的场景。
scenarios-summary = { $passed } 个通过，{ $failed } 个失败。覆盖了 { $coverage }，已在“设计”中着色。
more-for-scenario = { $title } 的更多操作
delete-scenario = 删除这个场景
play-named = 播放 { $title }
verdict-failed = × 失败
verdict-passed = ✓ 通过
verdict-not-played = 未播放
source-excerpt-hint = 文件较大，因此只显示所选节点。
xml-source = XML 源文件
source = 源文件
source-invalid = 文本有效之后才会替换画布上的设计。位置：{ $cause }
discard-source-text = 放弃这些文本

## src/app/saga

assign = 赋值
publish = 发布
send = 发送
respond = 响应
add-schedule = 启动定时器
add-unschedule = 停止定时器
add-request = 发出请求
log = 记录日志
go-to = 转到
finalize = 结束（Finalize）
throw = 抛出异常
catch = 捕获异常
do-nothing = 什么也不做
code-not-interpreted = 代码（不解释）
add-activity = 添加活动…
no-data-fields-hint = 请先在 Saga 的表单中声明数据，点 ← 可返回那里。
address = 地址
timer = 定时器
request = 请求
text = 文本
comment = 注释
bases = 基类型
base = 基类型
code = 代码
simulated-effect = 模拟器代替它做的事
new-command = 新建命令…
exception-type = 异常类型
choose = 请选择…
add-menu = 添加…
decided-by-code = 以代码为准
invalid-csharp = 不是 C#：{ $error }。
no-message = 不带消息
handlers = 处理
correlation-heading = 查找实例
message-by-convention = 按约定为 message.{ $path }
correlation-id-example = 例如 message.OrderId
by-id = 按编号
by-query = 按查询
correlation-query-example = 例如 saga.Cart == message.Cart
new-id = 新编号
new-id-same = 相同
missing-instance-discard = 丢弃消息
fault = 报错
redeliver-then-fault = 重新投递，之后报错
run-activities = 执行活动
missing-instance-label = 找不到时
attempts = 次数
seconds = 秒数
policy = 策略
insert-before-loading = 载入前先插入
read-only = 只读
setting-item = 设置项
setting = 设置项
composite-event = 组合事件
parts = 组成事件
status-field = 状态字段
composite-raise-once = 只引发一次
composite-include-initial = 组成事件可以启动 Saga
composite-include-final = 组成事件在 Final 中也计入
composite-hint = 所有组成事件都到达后引发。组成事件因此在每个状态中都会被接受。
delay = 延迟
token-field = 令牌字段
timer-hint = 由某个活动启动它，到期后做什么由 { $name }.Received 的处理决定。
other-settings = 其他设置
responses = 响应
published = 以发布方式发出
timeout = 超时
id-field = 编号字段
request-clear-id = 出错后清除编号
request-hint = 发出请求不会转换状态：还要转到 { $state }。
no-other-state = 无
initial-state-hint = 在这里处理或忽略的事件会创建实例。
final-state-hint = 这是一个普通状态，Finalize 会转到这里。之后是否删除实例由 Saga 的设置决定。
any-state-hint = 这些处理适用于 Initial 和 Final 以外的所有状态，也包括你视为终点的状态。
ignore-event = 忽略 { $event }
handler = 处理
ignore = 忽略
hook = 钩子
edit-event = 编辑事件 { $event }
handler-states-label = 所在状态
except-in = 除外
activities-in-order = 活动（按顺序）
empty-handler-hint = 没有活动时 MassTransit 不会绑定任何东西，事件仍然是未处理的。
ignore-hint = 只在没有该事件处理的状态中才起作用。
when = 时机
set-up-code = 配置代码
setup-code-hint = Stepweave 不解释这段代码，导出时原样保留。
setup-code-configures = 它可能会配置状态机
back-to-saga = 返回 Saga
edit-message = 编辑 { $message }
namespace = 命名空间
display-name-in-errors = 错误中的名称
display-name-default = 与类名相同
not-known = 未知
outbox = 发件箱
in-any-state = 在任意状态中
statement-order = 语句的顺序
enums = 枚举
instance-class-heading = 实例的类
carried-csharp = 随附的 C# 代码
carried-csharp-hint = 不解释的代码所依赖的内容，导出时原样保留。
usings = using 指令
using = using 指令
constructor-parameters = 构造函数参数
parameter = 参数
interfaces = 接口
interface = 接口
members = 成员
member = 成员
types = 类型
command-remark = （命令）
declarations-heading = 定时器、请求和组合事件
composite = 组合事件
never = 从不
when-finalized = 结束时
in-these-states = 处于这些状态时
on-a-condition = 满足条件时
deleted = 删除实例
completion-test = 完成判定
simulated-as = 模拟为
events-fault = 事件报错
events-are-ignored = 忽略事件
ignored-on-a-condition = 满足条件时忽略
unhandled = 未处理时
ignored-if = 忽略条件
unhandled-callback = 未处理事件的回调
statement-order-hint = 同一事件的各个处理按此顺序执行，组合事件在排在它之前的处理之后引发。
instance-class = 实例类
instance-class-exists = 应用程序中已有这个类
state-field = 状态字段
stored-as-name = 名称
stored-as-number = 数字
stored-as-state = State 对象
stored-as = 存储为
state-numbers-label = 从 3 起
attributes-of = { $name } 的特性
other-members = 其他成员
command = 命令
result-event = 结果事件
kind-of-message = 种类
answers = 应答
answers-guessed = 只是根据名称推测的
in-csharp = C# 代码
record = 记录
property-record = 带属性的记录
form = 形式
another-base = 或输入其他类型
namespace-default = 与 Saga 相同
existing-type = 已有类型
existing-type-default = 无：自动生成
has-unlisted-fields = 它还有未列出的字段
field-name = 字段名称
field-type-hint = C# 类型
initial-value = 初始值
always-title = 恒为
computed-hint = 存储，而非计算
attributes = 特性
enum-item = 枚举
enum-name = 枚举名称
enum = 枚举
tool-state = + 状态
tool-handler = + 处理
tool-final = + 结束状态
tool-table = 表格
here-state = 在此添加状态
blank-saga = 按 Tab 输入起始事件，再按 Tab 输入它进入的状态。
    “+ 步骤”可同时添加命令及其结果。
drag-new-state = 新状态
instance = 实例
in-state = 处于 { $state }
no-instance-hint = 还没有实例。起始事件会创建一个。
in-flight = 传递中
not-known-word = 未知
saga-data = Saga 数据
origin-published = { $message }，由 Saga 发布
origin-guessed-answer = { $command } 的应答（根据名称推测）
origin-answer = { $command } 的应答
origin-timer = 定时器
origin-uncancelled-timeout = 可能未被取消的超时
copy-suffix = （副本）
stale-suffix = （已失效）
duplicate-message = 重复一份
drop-message = 丢弃
deliver-before-save = 让它抢在保存之前
fire = 触发
deliver = 投递
more-for-message = { $name } 的更多操作
send-event = 发送 { $event }
from-outside = 来自外部
no-events-hint = 这个 Saga 还没有事件。
duplicates-and-early-messages = 重复和提前到达的消息（{ $count }）
stale-timer-hint = 它已被替换或取消
outlook-handled = 在此状态会被处理
outlook-ignored = 在此状态会被忽略
outlook-no-instance = 它找不到实例
outlook-unhandled = 此状态不处理它
dropped = （已丢弃）
duplicated = （已重复）
arrow-deleted = {" "}→ 已删除
arrow-ignored = （已忽略）
subscribers = 订阅者
service-for = { $command } 服务
sequence-needs-run = 切换到“模拟”后，这里会显示谁发送了什么。
sequence-empty = 投递一条消息后，这里会显示谁发送了什么。
arrow-from-to = 从{ $from }到{ $to }：{ $label }
first-step-title = 添加第一个步骤
next-step-title = 在 { $state } 之后添加步骤
next-state = 下一状态
step-dialog-hint = 进入这个状态时发布命令，它的结果事件推动 Saga 继续。如果事件会自行到来，命令可以留空。
command-name-example = 例如 ValidateOrder
cell-by-parent = ，由 { $state } 决定
cell-built-in = ，但只由它的组合事件、定时器或请求处理
cell-if-filter = ，前提是过滤条件成立
cell-or-no-instance = ，或者找不到实例
cell-unless-ignored = ，除非未处理事件的设置将它忽略
cell-in-words = { $event } 在 { $state } 中：{ $cell }{ $remark }
cell-shared-hint = 这个单元格还由父状态、组合事件或请求决定。请到那里修改。
hide-table = 隐藏表格
table-search-hint = 搜索，或粘贴异常信息
table-search = 搜索表格
exception-not-in-saga = 异常中提到的状态和事件并不都在这个 Saga 中。
table-empty = Saga 有了事件之后，这张表会显示每个状态如何对待每个事件。
state-named = 状态 { $name }
event-named = 事件 { $name }
edit-in-inspector = 在属性面板中编辑

## src/app/simulate

pause = 暂停
true = 成立
false = 不成立
your-answers = 你的回答
forget-answer = 忘掉这个回答
change-answer-hint = 点击可修改，对之后的动作生效
history = 历史
earlier = 更早的 { $first } 条
go-to-entry = 转到第 { $number } 步：{ $action }

## src/app/workflow

form-action-of = “{ $step }”的操作
form-starts-a-case = 发起流程
form-at-any-step = 在任何步骤
common-action-hint = 这里的修改会作用于所有使用它的步骤。
form-who-can-do-it = 谁可以操作
form-they-can = 可执行的操作
form-action-fixed = 该操作是自动的、多个步骤共用的，或属于某个开关，不能在此指定角色。
form-other-conditions = 该操作还有其他条件。
form-countersign-of = { $count } 人会签
form-who-must-approve = 通过规则
form-if-someone-objects = 有人反对时
form-each-signer-can = 每位会签人可执行的操作
form-after-approval = 同意后
form-signers = 会签人
form-in-turn = 依次审批
form-objection-ends = 结束流程
form-objection-sends-back = 退回到{ $step }
form-veto = 一票否决
form-no-veto-hint = 剩余人数不足以通过时才会如此处理，其他会签人的任务随即关闭。
form-objection-hint = 其他会签人的任务随即关闭。
form-signer = 会签人
form-due = 办理期限
form-due-refused = “{ $value }”不是有效的天数或小时数。期限须为整小时，且不超过十年。
form-due-computed = 该期限由文件中的表达式计算。在此填写数字会取代它。
form-due-exactly = 准确时长为 { $time }。
form-due-warning = 引擎只记录期限，超时后不会做任何事。催办须由你的应用程序完成。
form-due-days = 期限天数
form-due-hours = 期限小时数
form-days-after = 天（从到达时算起）
form-hours-after = 小时（从到达时算起）
form-days-and-hours = 天和小时
form-due-unit = 期限单位
form-title = 名称
form-details = 编号、状态、函数和脚本
form-condition = 条件
form-wire = 连线
form-wire-after = “{ $name }”之后
form-conditions-need-fields = 要按条件分支，请先在左侧添加字段。
form-always = 总是
form-if-other = 如果 { $test }
form-if-other-hint = 这不是针对字段的条件。请在“编号、状态、函数和脚本”中编辑。
form-remove-condition = 删除此条件
form-try-earlier = 提高此条件的优先级
form-plus-test = + 且/或
form-add-test = 为此条件再加一项判断
form-ends-the-case = 流程结束
target-same-step = 停留在本步骤
form-remove-test = 删除下面这项判断
form-and = 且
form-or = 或
combine = 组合方式
form-test = 比较方式
form-value-for = { $field }的比较值
form-yes = 是
form-no = 否
form-end = 结束
form-automatic-step = 自动步骤
form-signer-in = “{ $countersign }”的会签人
form-requester-step = 申请人步骤
form-approval-step = 审批步骤
form-then = 之后
form-after-submitting = 提交后
form-several-hint = 以下修改将同时应用于 { $count } 个步骤。
form-end-hint = 流程在此结束，没有可执行的操作。
form-another-action = 其他操作
form-who-does-it = 办理人
form-automatic-hint = 流程到此立即继续。该步骤要做的事写在下方的函数中。
form-never-requester = 申请人不能审批自己的申请
form-only-they = 仅限办理人操作
form-unrestricted = 该步骤虽已指定办理人，但其他人同样可以操作。
form-other-role-can = { $role }也可以：{ $actions }
form-send-back-note = 退回到之前的步骤
form-reject-note = 结束流程
form-object-note = 按会签规则处理
form-hand-over-note = 交给他人办理
form-recall-too-late = 无效：之后无人办理
form-recall-note = 下一步处理之前
form-differs = 各不相同
form-to-and-back = 退回到{ $step }，再直接返回
form-to-step = 退回到{ $step }
form-send-back-to = 退回到
form-from-there = 重新提交后
form-onward-again = 逐级重新审批
form-straight-back = 直接返回本步骤
form-before-or-after = 前加签或后加签
form-before = 前加签
form-after = 后加签
form-added-signer = 加签方式
form-signer-before-hint = 对方先审批，之后任务回到本人。
form-signer-after-hint = 本人先同意，再由对方审批。
form-filled-in-here = 在此填写的字段
form-field-here = 要填写的字段
form-required = 必填
form-may-change = 可修改
form-only-read = 只读
form-select-a-step = 选择步骤或连线进行编辑
form-start-hint = 发起流程的人即为申请人
form-any-step-hint = 流程结束之前均可执行
form-who-can-start = 谁可以发起
initial-action = 初始动作
form-withdraw-note = 结束流程
global-action = 全局动作
common-action = 公共动作
automatic = 自动执行
automatic-hint = 一旦可用，引擎就会自动执行它。
action-finishes = 结束流程
action-finishes-hint = 立即完成整个流程实例，包括所有支路。
available-when = 可用条件
conditional-results-heading = 条件结果（取第一个成立的）
if-then-target = 如果 { $test } → { $target }
result = 结果
conditional-result = 条件结果
action-details = 动作的更多设置
validators = 校验器
pre-functions = 前置函数
post-functions = 后置函数
view = 视图
action-view-hint = 供应用程序使用
operand-input = 输入值
case-data = 流程数据
kind-status = 状态
caller-is-the-owner = 调用者是负责人
caller-is-not-the-owner = 调用者不是负责人
caller-is-in-a-group = 调用者属于某个组
set-caller = 设置 ${"{"}caller{"}"}
set-most-recent-owner = 设置 ${"{"}mostRecentOwner{"}"}
call-script = 脚本
application-code = 应用程序代码
validator = 校验器
register = 注册变量
not = 取反
negate-condition = 对这个条件取反
variable = 变量
named = 名称
comparison-value-hint = 数字、true 或文本
status-operator = 等于
group = 组
call-step-ids-label = 步骤编号
any-current-step = 任一当前步骤
this-step = 本步骤
missing = 不存在
call-step-label = 针对
script = 脚本
argument = 参数
catalog-hint = 从本文件夹的文件用过的类中选择
details = 详细信息
label = 标签
optional-name = 可选的名称
call-id-label = 编号
optional = 可选
all-of-these = 全部满足
any-of-these = 任一满足
add-condition = 添加条件
add-condition-group = 条件组，用于嵌套“且/或”
condition-group = 条件组
split = 分支
branches = 支路
split-hint = 所有支路同时开始。第一条支路的旧状态用于关闭来源步骤。
branch = 支路
join = 汇合
waits-for = 等待
join-script-heading = 由此生成的脚本
join-custom-hint = 这个汇合有自己的条件，不随连线变化。选择上面的任一项会替换它们。
all-branches = 所有支路
any-branch = 任一支路
at-least = 至少
branches-needed = 所需支路数
of-all-branches = 条，共 { $all } 条
join-needs-too-many = 要求的支路数多于实际支路，因此永远不会触发。
arrives-as = { $name } 以 { $statuses } 状态到达
also-waits-while-open = { $name } 以 { $statuses } 状态进行时也会等待
of-parent = 属于 { $parent }
chosen-when = 选用条件
not-used-here = 此处不使用
status = 状态
status-hint = 所进入步骤的状态
owner = 负责人
nobody = 无
old-status = 旧状态
old-status-hint = 所离开步骤的状态
result-details = 结果的更多设置
due-date = 期限
due-date-hint = 毫秒数或 ${"{"}…{"}"}
shown-as = 显示为
display-name = 显示名称
result-id = 结果编号
result-validators = 结果的校验器
result-pre-functions = 结果的前置函数
result-post-functions = 结果的后置函数
missing-target = { $kind } { $id }（不存在）
name-hint = 名称
name-of-pair = { $what }名称
value-hint = 值
value-of-pair = { $what }值
meta = 元数据
line = 第 { $line } 行：{ $error }
empty-selection-hint = 选择一个步骤、动作或连线进行编辑。
initial-actions = 初始动作
global-actions = 全局动作
common-actions = 公共动作
global-conditions = 作用于所有动作的条件
registers = 注册变量
trigger-functions = 触发函数
add-initial-action = 另一种开始方式
global-actions-hint = 无论流程处于哪一步，全局动作都可供选择。
trigger-id = 触发编号
trigger-function = 触发函数
rules-switched-off-here = 此处已关闭的规则
switch-on = 开启
actions = 动作
end-step-hint = 没有动作的步骤就是终点：当所有当前步骤都没有动作时，流程即告完成。
functions-on-entering = 进入时的函数
functions-on-leaving = 离开时的函数
permissions = 权限
step-owner = 负责人
step-description = 说明
jira-status-id = Jira 状态编号
jira-status-id-example = 例如 10001
jira-status = Jira 状态
jira-status-missing = 这个步骤需要你的 Jira 中的状态编号。各个安装的编号不同，未知的编号在 Jira 中显示为“?”。
common-action-word = 公共动作
common = { $name }（公共）
common-action-missing = 不存在的公共动作
use-common-action = 使用公共动作
permissions-hint = 供应用程序查询的具名权限。它们不限制动作。
permission-title = 权限
permission = 权限
tool-action = + 动作
tool-parallel = + 并行
tool-note = + 便笺
here-step = 在此添加步骤
here-split = 在此添加分支
here-join = 在此添加汇合
blank-workflow = 按 Tab 并输入第一个步骤的名称，或双击画布。
    再按 Tab 添加下一步。
drag-new-step = 新步骤
rights-close = 关闭权限一览
rights-title = 权限一览
rights-hint = 点击方框即可允许或禁止某项操作。
rights-row = “{ $step }”的{ $action }
rights-cell = { $role }可在“{ $step }”{ $action }
rights-recall = 谁同意的，谁就可以取回。
rights-unknown-here = 引擎在此处无法判断谁担任该角色。
rights-implied = 任何人都可以。点击后仅限此角色。
role-kind-group = 组内任何人
role-kind-person = 指定人员
role-kind-requester = 申请人本人
role-kind-field = 表单中的人员
role-kind-did-step = 某步骤的办理人
role-kind-supplied = 由应用程序指定
role-kind-sender = 上一步的办理人
role-kind-anyone = 任何人
role-kind-automatic = 无需办理：自动执行
role-choose = 请选择…
role-person = 人员
role-person-hint = 用户名
role-supplied = 应用程序指定的人
role-supplied-example = 直属主管
role-group = 用户组
role-group-hint = 填写用户组
role-list = 选择角色
role-supplied-as = 你的应用程序通过输入项“{ $name }”传入此人。
role-supplied-hint = 由你的应用程序为每个流程指定，例如申请人的直属主管。
role-no-person-field = 请先在左侧添加一个“人员”类型的字段。
sidebar-between-choices = 、
sidebar-choices = 选项
sidebar-choices-example = 硬件、软件
sidebar-choices-hint = 用顿号或逗号分隔。含有顿号或逗号的选项请加上引号。
sidebar-input-name = 在应用程序中的名称
sidebar-field-label = 字段名称
sidebar-field-example = 例如：金额
rights-open = 权限一览…
sidebar-roles = 角色
sidebar-role = 角色
sidebar-done = 完成
sidebar-role-computed = 此人由文件中的表达式计算。如需更换，请在相应步骤中选择办理人。
sidebar-requester-hint = 发起流程的人。
sidebar-role-is = 角色类型
sidebar-role-label = 角色名称
sidebar-role-example = 例如：财务
open-events-heading = 现在可以做什么
pause-at-automatic-actions = 在每个自动动作之前暂停
acting-as = 当前身份
someone-else = 其他人
caller = 调用者
groups = 所属组
groups-word = 所属组
groups-hint = 调用者所属的组，用逗号分隔
inputs = 输入
input = 输入 { $name }
not-given = 未提供
input-value-hint = 数字、true、false 或文本。给数字加上引号就成为文本。
clock-heading = 时钟：{ $time }
clock-add-hour = +1 小时
clock-add-day = +1 天
clock-past-due-date = 到逾期
clock-engine-hint = 到期时引擎不会有任何动作。
clock-application-hint = 提醒和升级须由你的应用来做。
granted = 已授予
not-granted = 未授予
permission-unknown = 只有应用程序知道
run-trigger = 运行 { $id }
skipped-functions = 跳过的函数
skipped-functions-hint = 只有应用程序才能运行它们。可以写明某个函数会设置什么，格式为“名称 = 值”，用逗号分隔。
variables = 变量
case-complete-with-waiting-join = 流程实例已完成，但有一个汇合从未触发。
case-cannot-start = 没有初始动作，因此流程无法启动。
case-stuck = 当前步骤都没有动作，流程却还没有完成。
availability-hint = 将指针停在动作上，可查看它可用或不可用的原因。
act-as = 以 { $owner } 的身份操作
form-date-placeholder = 年-月-日
form-choose = 请选择…
paused-in-chain-hint = 已在一连串自动动作中暂停。继续时沿用开始时的调用者、输入和回答；要修改它们，请后退并重新执行该动作。
next-action = 下一个动作
finish-chain = 运行其余动作

## src/base

json-unknown-key = 这里没有键“{ $unknown }”，只有 { $known }

## src/base/message

counted = { $count } { $noun ->
        [step] 个步骤
        [action] 个动作
        [split] 个分支
        [join] 个汇合
        [warning] 个警告
        [note] 个提示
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

## src/cli

broken-link-line = 警告：{ $path } 是失效的链接
error-line = 错误：{ $cause }
no-documents-in-folder = { $path } 中没有工作流或 Saga
diff-kinds-differ = { $old } 和 { $new } 一个是工作流，另一个是 Saga
diff-no-value = 无
diff-changed = { $element }：{ $field }原为 { $old }，现为 { $new }
diff-start-node = 开始节点
diff-moved = 仅移动：{ $elements }
compare-needs-picture = --compare-with 只能在图片、关系图或网页上标出变更，此格式不属于这些
layout-file-unused-line = 警告：未使用布局文件：{ $cause }
not-convertible = { $path } 无法转换：{ $cause }
usage-unknown-argument = 无法识别参数“{ $argument }”
usage-missing-argument = 缺少 { $argument }
usage-missing-value = { $argument } 需要一个值
usage-invalid-choice = “{ $value }”不是 { $argument } 的有效值；可选值有 { $choices }
usage-invalid-value = “{ $value }”不是 { $argument } 的有效值
usage-error = 错误：{ $cause }。用法见 --help。
stdout-unwritable = 无法写入标准输出：{ $cause }
output-is-input = { $path } 是输入文件；请写入另一个文件
output-was-edited = { $paths }（{ $count } 个文件）已被编辑，或不是同类的早先输出。未写入任何内容；--force 可以替换
renamed-line = 已改名：{ $what }
caveat-line = 警告：{ $what }
dropped-line = 未能保留：{ $what }
report-assumptions = 搜索假定：
report-safe-fix = `stepweave fix` 将会：{ $label }
report-help = 帮助
fixed-line = 已修复：{ $what }
no-safe-fixes = { $path } 中没有无需询问即可修复的问题
layout-overview-not-stored = 概览每次都自动布局，不会保存；用 --format json 可打印其几何信息
has-errors-line = 警告：{ $path } 有 { $errors }；`stepweave check` 会列出它们
no-such-rule = 没有名为“{ $name }”的规则；`stepweave explain` 会列出所有规则
explain-why = 为什么重要：{ $why }
explain-repair = 如何修复：{ $repair }
generated-summary = { $count } 次运行，覆盖 { $coverage }。{ $search }。
generated-runs-kept = 保留了 { $count } 次被改名或编辑过的运行。
no-runs-in-file = { $path } 中没有运行
test-failed-line = 失败  { $title }：{ $cause }
test-passed-line = 通过  { $title }
test-totals = { $passed } 个通过，{ $failed } 个失败
test-coverage = 已覆盖 { $coverage }。
test-not-covered = 未完全覆盖：{ $part }
exploring-file = 正在探索 { $path }：{ $states } 个状态
prompt-question =
    只有应用程序才能对 { $condition } 求值
    它成立吗？[y/n]{" "}
prompt-saved = 已保存到 { $path }。
prompt-not-saved = 未保存：{ $error }

## src/convert

loss-note = 便笺“{ $text }”被省略

## src/convert/to_saga

refusal-chain = “{ $name }”所在的自动动作链太长或分支太多，无法写进一个处理器
refusal-automatic = “{ $name }”是自动动作，可能无限循环，一条消息做不到。`stepweave check` 会给出这次运行
refusal-automatic-unproved = “{ $name }”是自动动作，可能回到自身，而搜索未能证明这会结束
loss-repeats = “{ $name }”可能自动重复执行。Saga 对每条消息只执行一次，之后的每一轮都需要单独的消息
loss-condition = Saga 无法对“{ $code }”求值，改由发送方在字段 { $field } 中说明它是否成立
refusal-no-start = 没有初始动作，因此没有事件能启动 Saga
refusal-join-waits-outside = 汇合 { $id } 等待其支路之外的步骤，Saga 无法照搬
refusal-join = 汇合 { $id } 可能凭上一轮的记录触发，Saga 无法照搬。`stepweave check` 会给出这次运行
refusal-twice = “{ $name }”可能同时打开多份，而 Saga 同一时刻只处于一个状态
refusal-repeats = 引擎执行“{ $name }”的次数比其条件允许的多一次，Saga 不会照搬。`stepweave check` 会给出这次运行
loss-statuses = Saga 中没有步骤状态和负责人，已省略
loss-settings = 省略了注册变量、触发函数和权限
loss-functions = “{ $name }”的函数和校验器只作为待移植的代码保留
loss-own-functions = 省略了“{ $name }”的函数
refusal-no-target = “{ $name }”有一个结果没有可进入的步骤
refusal-parallel = “{ $name }”之后的并行步骤有超过 { $most } 种组合，而 Saga 需要为每种组合设一个状态
loss-step = “{ $name }”永远不会被进入，已省略
loss-description = “{ $name }”的说明被省略
refusal-size = 转换结果会大到无法打开：{ $cause }

## src/convert/to_workflow

refusal-unread = 不知道“{ $code }”配置了什么，工作流的行为可能不同
refusal-no-first-event = 没有事件能启动 Saga，工作流将没有初始动作
loss-open-end = “{ $name }”会继续接收事件但不再前进，停在那里的流程永远不会结束
loss-data = 省略了数据 { $name }
refusal-ways = { $name } 永不结束，或有超过 { $most } 种走法
loss-filter = “{ $code }”在 BeanShell 中没有对应的写法，成为一个有待编写的条件类
refusal-data = 条件要读取 { $name }，但 { $event } 赋给它的值在 BeanShell 中没有对应的写法
refusal-steps = 在 { $name } 处，定时器和组合事件有超过 { $most } 种组合，而工作流需要为每种组合设一个步骤
loss-bus = 省略了关联方式和找不到实例时的策略；被忽略的事件成为不可用的动作
loss-timer = 没有东西会启动定时器：到期时必须由应用程序执行动作 { $name }
loss-activity = 省略了 { $holder } 的“{ $what }”

## src/diagram

added = 新增
removed = 删除
changed = 修改
moved = 移动

## src/editor

overview-arranges-itself = 概览会自动排列。要手动移动，请切换到详细视图。
aligned-onto-each-other = 有些节点现在互相遮挡。可以撤销。
exploring = 正在探索…
exploring-states = 正在探索… { $states } 个状态
not-proved-assuming = 尚未证明：有 { $count } 项假定。已探索所有运行（{ $states }）
check-cancelled = 检查已停止，未探索全部运行
check-crashed = 检查这个设计时出错了，这是 Stepweave 自身的缺陷
send-back-not-earlier = 退回只能指向同一路径上更早的位置。
copied-nodes = 已复制 { $count } 个节点
paste-other-kind = 工作流的步骤和 Saga 的状态不能互相粘贴。
saved-without-invalid-source = ，但不含源文件页中还无法读取的文本
saved = 已保存 { $name }{ $unsaved }
csharp-file-unchanged = C# 文件保持不变。请把修改存为 Saga 规格文件，或导出为 C#。
scenarios-renamed = 已相应更新 { $count } 个场景
no-room-in-line = 连线上没有空位，而你摆放过的节点不会被移动。“自动布局”可以腾出位置。
wire-to-note = 便笺不属于流程，连线不能指向它。
wire-to-implied-end = 这个终点代表所有会结束流程的动作，不能把连线连到这里。请连到某个步骤。
final-needs-source = 请先选中一个状态或事件，Saga 将在它之后结束。
layout-failed = 布局失败，这是 Stepweave 的缺陷。文档未受影响。
layout-outdated = 布局期间文档已更改，因此未采用该布局。
layout-file-unused = 未使用布局文件：{ $error }
insertion-outdated = 文档在此期间已更改，因此没有插入任何内容。
stop-checking = 停止检查
stop-playing = 停止播放场景
stop-generating = 停止生成场景
stop-laying-out = 停止自动布局
playing-scenarios = 正在播放场景…{ $played } / { $all }
generating-states = 正在生成场景…{ $states } 个状态

## src/editor/commands

menu-file = 文件
menu-edit = 编辑
menu-insert = 插入
menu-arrange = 排列
menu-view = 视图
menu-run = 运行
menu-settings = 设置
menu-help = 帮助
command-new-from-template = 从模板新建：{ $template }
command-open = 打开…
command-open-path = 输入路径打开…
command-open-clipboard = 打开剪贴板中的内容
command-reload = 载入已被修改的文件…
compare-with = 与另一版本比较…
command-save-to-path = 输入路径保存…
copy-as-picture = 复制为图片
close = 关闭
quit = 退出
undo = 撤销
redo = 重做
gesture-cut = 剪切
gesture-copy = 复制
gesture-paste = 粘贴
gesture-duplicate = 创建副本
rename = 重命名
gesture-set-owner = 设置负责人
gesture-describe = 编辑说明
gesture-inspect = 转到侧边面板
select-all = 全选
gesture-select-area = 框选
find = 查找…
command-safe-fixes = 应用安全的修复
gesture-append = 添加下一步
gesture-parallel = 添加并行块
gesture-add-automatic = 添加自动步骤
gesture-add-condition = 添加条件分支
gesture-add-countersign = 添加会签
gesture-add-signer = 为会签添加会签人
gesture-send-back = 添加退回
gesture-recall = 添加取回
add-step = 添加步骤
add-action-or-handler = 添加动作或处理
gesture-add-result = 添加结果或支路
add-split = 添加分支
add-join = 添加汇合
add-state = 添加状态
command-add-final = 添加 Final 状态
gesture-add-note = 添加便笺
gesture-disconnect = 断开连线
lay-out = 自动布局
lay-out-selection = 布局所选内容
gesture-make-space = 腾出空间
gesture-align-left = 左对齐
gesture-align-centre = 水平居中
gesture-align-right = 右对齐
gesture-align-top = 顶端对齐
gesture-align-inlet = 对齐到同一连线高度
gesture-align-bottom = 底端对齐
gesture-distribute-across = 横向等距分布
gesture-distribute-down = 纵向等距分布
gesture-add-bend = 添加拐点
gesture-straighten = 清除拐点
command-show-overview = 显示概览
command-show-detail = 显示详图
command-outline = 显示或隐藏大纲
zoom-in = 放大
zoom-out = 缩小
actual-size = 实际大小
fit = 适应窗口
gesture-zoom-to-selection = 缩放到所选内容
gesture-minimap = 显示或隐藏缩略图
design = 设计
simulate = 模拟
command-show-problems = 显示问题
command-show-scenarios = 显示场景
command-show-source = 显示源文件
fold-panel = 折叠或展开下方面板
state-by-event-table = 状态－事件表
command-next-problem = 转到下一个问题
show-document = 显示此文档
next-tab = 下一个标签页
previous-tab = 上一个标签页
restart = 重新开始
back = 后退
forward = 前进
command-save-run = 将这次运行存为场景…
run-all-scenarios = 运行全部场景
generate-scenarios = 生成场景
command-next-failing-scenario = 转到下一个失败的场景
check-again = 重新检查
stop-background-work = 停止后台任务
system-theme = 主题跟随系统
light-theme = 浅色主题
dark-theme = 深色主题
system-language = 语言跟随系统
language-english = English
language-chinese = 简体中文
command-shortcuts = 快捷键和手势…
about-stepweave = 关于 Stepweave…

## src/editor/scenario_store

generating-crashed = 生成场景失败，这是 Stepweave 自身的缺陷
in-file = ，位于 { $path }
generated = 已生成 { $scenarios }{ $file }

## src/editor/workspace

recovery-unreadable = 无法恢复未保存的内容
copied = 已复制到剪贴板
exporting = 正在导出 { $name }
write-incomplete = 有些内容未能写入
exported-to = 已导出到 { $path }
exported-files-to = 已导出 { $files }到 { $path }
progress-picture = 正在生成图片
not-copied = 未能复制：{ $error }
progress-fixes = 正在应用安全的修复
fixed = 已修复 { $problems }
fixes-outdated = 设计在此期间已更改，因此未应用修复
playing-named = 正在播放 { $title }
settings-unreadable = 未能使用你的设置
autosave-failed = 未能保留恢复副本：{ $error }
settings-not-saved = 设置未能保存：{ $error }
progress-paste = 正在打开粘贴的文本
clipboard-has-no-document = 剪贴板中没有工作流或 Saga
pasted-text-error = 在粘贴的文本中，{ $error }
opening = 正在打开 { $name }
kinds-differ = { $path } 和当前文档一个是工作流，另一个是 Saga。
reloaded = 磁盘上的 { $name } 已被修改，已重新载入
reload-failed = 磁盘上的 { $name } 已被修改但无法读取，这里仍是较早的版本：{ $error }
path-already-open = { $path } 已在设计器中打开。请换一个名称。
open-failed = 无法打开文件
write-failed = 未写入任何内容
saved-without-scenarios = 设计已保存，但场景没有保存

## src/formats

file-not-utf8 = 这不是 UTF-8；请将文件另存为 UTF-8
line-column = 第 { $line } 行第 { $column } 列
no-conversion = 这种文档无法转换为该格式
loss-refused = OSWorkflow 2.8 会拒绝导出的文件：{ $finding }
loss-scenarios = 工作流的场景不会变成测试。请先导出为 Saga，再为它保存场景
file-empty = 文件是空的
json-newer = { $format } 格式 { $version } 需要更新版本的 Stepweave；当前版本只能读取格式 { $newest }
json-repeated-key = 键“{ $key }”在同一个对象中出现了两次；请只保留一个
json-comment = JSON 不能有注释
json-quotes = JSON 需要半角双引号
json-too-deep = JSON 嵌套超过 127 层
json-missing-key = 缺少键“{ $key }”
json-in-object = { $cause }，位于到此结束的对象中
edit-for-other-kind = 该编辑属于另一种文档。
scenario-in-after = 事件的“after”里
scenario-on-run = 某次运行上
scenario-in-record = “after”里“{ $list }”的某一项中

## src/formats/csharp

code-not-carried = { $name } 不会被带入导出的代码
    .detail = 不解释的代码依赖的类型太多。请引用声明它的项目。
obsolete-name = context.{ $name } 已过时
    .detail = MassTransit 8 把它们叫作 context.Saga 和 context.Message，导出的代码也这样写。这里只显示第一处。
code-not-utf8 = 这段文本不是 UTF-8
    .detail = 读不出的字符在导出的代码里会变成 �。请把文件另存为 UTF-8。
code-inactive = 这段代码被 #if 排除了
    .detail = 读取文件时没有定义任何符号，导出的代码中不会有这些行。
loss-if = { $file } 第 { $line } 行的 { $directive } 被省略，未定义任何符号时被它排除的行也被省略
loss-comments = { $file } 第 { $lines } 行的注释（共 { $count } 条）被省略
csharp-foreign = 这里没有派生自 { $base } 的类
code-other-machine = { $name } 是另一个状态机，没有被读取
    .detail = 每个文件只读取第一个。请把它移到单独的文件中。
csharp-endless = 它的配置代码太长，或方法之间的调用太多，无法跟踪
code-attribute = 导出时会省略 { $name } 上的 { $code }
code-catch = 配置抛出异常时执行的这段代码不会保留
    .detail = try 里面的语句已读入，导出时不再带有 try。
code-lost-by-substate = 在这次调用之前绑定到 { $name } 的内容会丢失
    .detail = SubState 会用一个空状态替换它。请先调用 SubState。
start-up-no-storage = 没有说明 { $name } 把状态存在哪里
    .detail = 不调用 InstanceState 时，它必须恰好有一个 State 类型的属性。
start-up-message-type = { $name } 不能作为消息
    .detail = { $why ->
        [global] 消息类型必须声明在命名空间中。
       *[value] 消息类型必须是引用类型。
    }
renamed = “{ $from }”在 C# 中叫作 { $to }

## src/formats/picture

graph-end = 结束
card-branch = 支路 { $number }
card-joined = 汇合后
page-contents = 目录
loss-mermaid-edges = 此图有 { $count } 条连线。除非宿主调高 maxEdges，否则 Mermaid 拒绝超过 { $most } 条连线的图；DOT 和 SVG 没有此限制
loss-mermaid-length = 此图有 { $count } 个字符。除非宿主调高 maxTextSize，否则 Mermaid 拒绝超过 { $most } 个字符的图；DOT 和 SVG 没有此限制
picture-too-many-pixels = 图的尺寸为 { $width } × { $height }，做成位图会看不清；SVG 和 PDF 不限大小
picture-too-many-pages = 图会超过 { $most } 页 A4；SVG 和单页 PDF 不限大小
picture-not-encoded = 图片无法编码：{ $cause }
page-diagram = 流程图

## src/formats/saga_json

spec-not-first-format = 这不是格式 1 的 Saga：{ $error }
spec-unknown-format = 不存在 Saga 格式 { $version }

## src/formats/xml

xml-newer = 此文件由更新版本的 Stepweave 以格式 { $version } 保存；当前版本只能读取格式 { $most }
source-mislabelled = 文件声称是 UTF-16，实际却是 UTF-8
    .detail = 引擎的解析器会相信声明，因而失败。导出时会更正。
source-comment = 注释 { $text } 中含有 --
    .detail = XML 不允许这样写，引擎无法读取该文件。导出时会在连字符之间加上空格。
source-misplaced = { $text } 的位置不对
    .detail = 声明或 DOCTYPE 只能在开头出现一次，且 <?xml 必须小写。导出时会把它变成注释。
source-instruction = 处理指令 { $text } 没有以名称开头
    .detail = 引擎无法读取该文件。导出时会把它变成注释。
source-before-declaration = XML 声明之前有其他内容
    .detail = XML 解析器不允许它前面有任何内容，空行也不行。导出时会删除。
source-no-root = 这只是一个片段，外面没有 <workflow>
    .detail = 已按有根元素的方式读取。引擎需要根元素和 DOCTYPE，导出时会补上。
source-oswf = 这个文件使用 OSWf 方言
    .detail = OSWorkflow 2.8 会直接拒绝它。导出时会转换。
source-no-doctype = 文件没有 DOCTYPE
    .detail = 引擎的加载器需要它。导出时会补上。
source-bad-doctype = DOCTYPE 格式不正确，或没有为 <workflow> 指定 DTD
    .detail = 引擎无法加载该文件。导出时会写入 2.8 的 DOCTYPE。
source-foreign-doctype = DOCTYPE 不是引擎自带的
    .detail = 加载器会尝试下载其中指定的 DTD。导出时会写入 2.8 版的。
source-own-declarations = DOCTYPE 中有自己的声明，这些声明未被读取
    .detail = 引擎会应用它们，因此可能拒绝该文件，或看到这里没有显示的属性。导出时会略去它们。
source-old-doctype = 文件用到了其 DOCTYPE 不允许的内容
    .detail = 加载器会按那个较旧的 DTD 校验。导出时会写入 2.8 版的。
source-end-tag = <{ $element }> 的结束标签写成了 <{ $element }>，少了斜杠
    .detail = 已按 </{ $element }> 读取。
source-other-name = 引擎把 <{ $element }> 叫作 <{ $proper }>
    .detail = 已按后者读取，导出时会改名。
source-empty-list = <{ $element }> 是空的
    .detail = 引擎不接受空列表。导出时会省略。
source-crowded = <{ $element }> 的两个属性之间没有空格
    .detail = 引擎无法读取该文件。导出时会补上空格。
source-bare-character = <{ $element }> 中有未转义的 & 或 <
    .detail = 已按字面读取。XML 要求写成 &amp; 和 &lt;，导出时会这样写。
source-stray-text = <{ $element }> 中有多余的文本“{ $text }”
    .detail = 已跳过。导出时会把它变成注释。
source-child-order = <{ $element }> 的子元素顺序不对
    .detail = 引擎的 DTD 规定了顺序。导出时会排序。
source-unknown-element = 引擎不认识 <{ $parent }> 中的 <{ $element }>
    .detail = 除非关闭校验，加载器会拒绝该文件。保存时保留该元素，导出时省略。
source-repeated-element = <{ $parent }> 中有第二个 <{ $element }>
    .detail = 引擎只允许一个，这里也只显示第一个。请在 XML 页中合并。
allowed-truth = true 或 false
allowed-combination = AND 或 OR
allowed-whole-number = 整数
source-unknown-attribute = 引擎不认识 <{ $element }> 的属性 { $attribute }
    .detail = 除非关闭校验，加载器会拒绝该文件。保存时保留该属性，导出时省略。
source-bad-value = { $attribute }="{ $value }" 必须是 { $allowed }
    .detail = 引擎不接受其他写法。
source-padded = { $attribute }="{ $value }" 的值两侧有空格
    .detail = 引擎只在开启校验时忽略这些空格，Stepweave 则不会忽略。导出时会去掉它们。
source-missing-attribute = <{ $element }> 缺少 { $attribute }
    .detail = 引擎要求有这个属性。
source-no-version = XML 声明缺少版本
    .detail = XML 解析器要求有版本。导出时会补上。
source-declaration = XML 声明 { $text } 格式不正确
    .detail = 应依次写 version="1.0"、encoding、standalone="no"，值都要加引号。导出时会重写。
source-standalone = XML 声明中写了 standalone="yes"
    .detail = 这时引擎的解析器不接受元素之间的任何空白。导出时会去掉它。
source-version-1-1 = 文件声明为 XML 1.1，却含有只有 XML 1.0 才允许的控制字符
    .detail = 引擎无法读取该文件。导出时会声明为 1.0 版。
source-other-encoding = 文件声明为 { $label }，实际却是 { $actual }
    .detail = 引擎的解析器以声明为准，会读取失败或读出乱码。导出时会写成 UTF-8。
source-unknown-encoding = Java 不认识名为“{ $label }”的编码
    .detail = 引擎无法读取该文件。导出时会写成 UTF-8。
source-beyond-ascii = 文件声明为 { $label }，却含有其他字符
    .detail = 引擎的解析器遇到第一个这样的字符就会停止。导出时会写成 UTF-8。
xml-wrong-encoding = 这些字节不是 { $encoding }；请在 <?xml … encoding="…"?> 中写明文件的实际编码
xml-unknown-encoding = 无法识别编码“{ $label }”
xml-binary = 这是二进制文件，还是没有字节顺序标记的 UTF-16？
xml-bad-character-advice = 请删除它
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
xml-no-element = 这里没有 XML 元素
xml-outside-root = <workflow> 之外只能有注释
xml-foreign = 这不是工作流：应为 <workflow> 的位置是 <{ $name }>
xml-scattered = 片段中的 { $list } 必须写在一起；请把这一个移到前面的同类元素旁
loss-own-declarations = 省略了 DOCTYPE 内部的声明
loss-attribute = 省略了 <{ $element }> 的属性 { $attribute }
loss-code = { $element }“{ $code }”在 OSWorkflow 2.8 中没有对应的写法，按原样写出
loss-element = 省略了 <{ $parent }> 中的 <{ $element }>

## src/kinds.rs

template-leave = 请假
    .detail = 直属主管审批，长假再由部门负责人审批
template-expenses = 报销
    .detail = 自选预算负责人，大额或无票据时由财务审核
template-purchase = 采购
    .detail = 按金额经过主管审批、三方会签和总监终审
template-contract = 合同
    .detail = 法务审核和依次会签，小额标准合同可跳过
sample-leave-request = 请假申请
    .detail = 负责人，以及按天数分流的规则
sample-document-routing = 公文流转
    .detail = 会签、退回和取回
sample-insurance-claim = 保险理赔
    .detail = 自动分拣，以及应用自己的类
sample-mortgage = 房贷审批
    .detail = 三项并行审查和一个汇合
new-workflow = 新建工作流
workflow-name-is-json = 工作流是 XML，名称以 .json 结尾的话将无法再打开
sample-order-mistaken = 订单 Saga（有错误）
    .detail = 它自己发布结果事件，因而出错
sample-order = 订单 Saga（已修正）
    .detail = 取消、退款、超时和重复消息
sample-trip = 行程预订 Saga
    .detail = 三项预订及其补偿
new-saga = 新建 Saga
saga-name-needs-json = Saga 规格文件的名称必须以 .json 结尾

## src/lib.rs

no-window-in-build = 此版本不含窗口；`stepweave --help` 会列出它的命令

## src/machine

earlier-actions = 此前的 { $count } 个动作
run-in-words = 运行过程：{ $events }
share-covered = { $taken }/{ $all } 个{ $noun }
prompt-not-done = 未执行：{ $stop }。
generated-run = 自动生成 { $number }：以 { $last } 结束

## src/machine/scenario

run-numbered = 运行 { $number }
scenario-no-events = 这次运行没有事件，因此什么也没有检查
event-failed = 失败：{ $error }
mismatch-at-named-event = 第 { $number } 个事件（{ $event }）：{ $cause }
mismatch-at-event = 第 { $number } 个事件：{ $cause }
mismatch-did-not-fail = 预期失败，却没有失败
mismatch-refused = 被拒绝：{ $reason }
mismatch-not-refused = 预期被拒绝，却通过了
mismatch-of-values = { $path } 是 { $got }，而不是 { $expected }

## src/notation

severity = 严重程度
finding = 问题
findings = 检查结果
page-check = 检查
page-outcome = 结论
page-assumptions = 假设
page-assumed = 搜索时假设
page-changes-since = 自 { $name } 以来的变更
page-change = 变更
page-part = 位置
page-before = 变更前
page-after = 变更后

## src/notation/check

cause-repeated = { $first }，另有 { $count } 处同类问题
not-proved = 设计未得到证明：{ $cause }
    .detail = 已发现的问题依然成立，但可能还有其他问题。{ $growth }
summary-proved = 没有问题
summary-nothing-found = 未有发现
summary-counts = { $errors }，{ $warnings }，{ $notes }
summary-with-search = { $tally }。{ $search }。
search-stopped = 未能探索所有运行：{ $cause }
search-to-faults = 已探索所有运行，各至其第一个问题为止（{ $states }）
assumed-more = 另有 { $count } 项关于无法求值代码的假设
list-of-assumptions = { $first }；{ $next }
search-assuming = 已探索所有运行（{ $states }），前提是：{ $assumptions }
search-complete = 已探索所有运行（{ $states }）
stopped-at-states = 搜索在达到 { $states } 个状态的上限时停止
stopped-at-memory = 搜索在 { $states } 个状态后达到 { $megabytes } MB 的内存上限
stopped-at-work = 要尝试的输入和回答太多，搜索在 { $states } 个状态后停止
stopped-unbounded = 步骤不断堆积，运行没有尽头
stopped-undecided = 无法判定是否每个实例都能结束，或某个疑似问题是否真会发生

## src/notation/difference

element-with-id-and-name = { $kind } { $id } “{ $name }”
element-in-holder = “{ $holder }”中的{ $element }
diff-folded = XML 中另有 { $count } 处变更只是这些设置的实现，未列出。`stepweave diff --format json` 会列出全部变更。

## src/notation/gestures

send-back-to-automatic = 前面只有自动步骤，退回后实例会立即再次流转过来。
send-back-out-of-branch = 从并行支路内退回，其他支路仍会继续运行。请把退回放在汇合之后的步骤上。
recall-needs-sender = 取回需要前面直接相连的步骤或状态，中间不能有分支或汇合。

## src/project

untitled = 未命名
refusal-picture = { $cause }
loss-letters = 内置字体缺少 { $letters }，它们会画成方框
export-was-cancelled = 导出已取消

## src/project/files

cannot-read = 无法读取 { $path }：{ $cause }
cannot-write = 无法写入 { $path }：{ $cause }
file-too-large = 文件大于 { $megabytes } MB
file-is-read-only = 文件是只读的
folder-is-read-only = 所在文件夹是只读的
folder-is-missing = 所在文件夹不存在
csharp-not-writable = C# 文件不会被原地改写。请把 Saga 另存为 NAME.saga.json，或者导出

## src/saga

any-state = 任意状态
on-leaving = 离开时
before-entering = 进入前
after-leaving = 离开后
on-entering = 进入时
activity-publish = 发布 { $message }
activity-send = 发送 { $message }
activity-respond = 响应 { $message }
activity-start = 启动 { $timer }
activity-request = 请求 { $request }
activity-stop = 停止 { $timer }
activity-log = 记录“{ $text }”
activity-if = 如果 { $condition }
activity-go-to = 转到 { $state }
activity-finalize = 结束
activity-throw = 抛出 { $exception }
activity-catch = 捕获 { $exception }
activity-nothing = 什么也不做
activity-code = 代码：{ $code }
ignore-in-states = 忽略 { $event }（{ $states }）
composite-named = 组合事件 { $name }
timer-named = 定时器 { $name }
request-named = 请求 { $name }
card-substate = 属于 { $parent }
card-then = 然后
card-catch = 遇到 { $exception }
on-event = 收到 { $event } 时
diff-ignore = 忽略
diff-set-up-code = 配置代码
whole-saga = Saga
diff-on-leaving = 离开时
diff-before-entering = 进入前
diff-after-leaving = 离开后
diff-on-entering = 进入时
saga-edit-gone = 该元素已不在此 Saga 中。

## src/saga/diagram

overview-in-any-state = 在任何状态
overview-timeout = { $name }：{ $duration }
overview-is-set = { $name } 有值
overview-is-not-set = { $name } 为空

## src/saga/edit

name-kind-state = 一个状态
cell-handled = 处理
cell-ignored = 忽略
cell-logged = 忽略并记录
cell-faults = 出错
saga-edit-name-taken = 名称“{ $name }”已被{ $what }占用。
saga-edit-bad-name = 名称不能为空，不能是“*”，也不能含有句点。
saga-edit-not-a-target = 实例不可能处于“任意状态”。请连到一个具体的状态。
saga-edit-in-code = 这个转换由 Stepweave 不解释的代码完成。请在属性面板中修改代码。
saga-edit-own-parent = 状态不能是自己的子状态。
name-kind-message = 一条消息
name-kind-event = 一个事件
name-kind-field = 一个字段
name-kind-enum = 一个枚举

## src/saga/engine

stop-no-such-event = 该 Saga 没有事件“{ $name }”
stop-no-message = “{ $name }”没有对应的消息，不可能从总线传来
stop-other-instance = 它会启动另一个实例，而一次运行只跟踪一个实例
stop-endless-activities = 它的活动会无休止地互相触发

## src/saga/explore

assumed-saga-code = “{ $code }”不抛出异常，也不改动 Saga 的状态和数据
assumed-saga-rest-of-code = “{ $code }”中无法解读的部分不抛出异常，也不改动 Saga 的状态和数据
assumed-saga-setup = 配置代码“{ $code }”中无法解读的部分不改变 Saga 的行为
saga-growth-conditions = 处理“{ $event }”的条件组合过多。
saga-growth-assumed = 某个无法判定的条件之后可能出错，但没有找到通向该错误的运行。这些条件是：{ $code }
saga-growth-loop = 改变 { $fields } 的循环经过多轮之后可能出错，但没有找到通向该错误的运行。
saga-growth-messages = 在“{ $state }”中，消息 { $events } 可以按任意顺序到达。
saga-growth-data = 在“{ $state }”中，{ $fields } 的取值组合过多。

## src/saga/gestures

recall-needs-actor = 取回需要知道是谁发送了进入此状态的消息。请为该消息添加名为 Actor 的字段。

## src/saga/rules

blanket-ignore = 所有未处理的事件都被忽略
    .detail = 这会把乱序的消息和无害的重复消息一起掩盖掉。
fix-let-fault = 让它们报错
dead-ignore = { $event } 在 { $states } 中并没有被忽略
    .detail = { $by ->
        [any] 任意状态的处理在那里同样适用，而处理总是优先于 Ignore。
        [declaration] 组合事件或请求在每个状态中都会处理它，而处理总是优先于 Ignore。
       *[own] 该状态还有它的处理，而处理总是优先于 Ignore。
    }
fix-let-ignore-win = 让 Ignore 生效
duplicate-faults = 重复的 { $event } 在 { $states } 中会报错
    .detail = 消息代理至少投递一次。请在它之后的状态中忽略它。
fix-ignore-later = 在那些状态中忽略
duplicate-message-type = { $first } 和 { $second } 的消息都是 { $message }
    .detail = 总线无法启动：“An item with the same key has already been added”。
fix-own-message = 给它一条自己的消息
duplicate-restarts = 重复的 { $event } 会让已结束的流程重新开始
    .detail = 那时实例已被删除，无从知道它是重复的。
early-message-lost = { $event } 如果在启动之前到达就会丢失
    .detail = 它找不到实例，既不进入 error 队列，也不进入 skipped 队列。
fix-redeliver = 重新投递
filter-gap = { $event } 在 { $state } 中可能不匹配任何过滤条件
    .detail = 这时它算作已处理，就此消失。
fix-log-the-rest = 记录其余情况
select-id-differs = { $event } 按 { $field } 关联，却用 { $selected } 作新实例的编号
    .detail = 除非两者相同，否则之后的消息找不到实例。
fix-no-select-id = 移除 SelectId
inconsistent-correlation = { $event } 按 { $field } 关联，其他事件却按 { $usual } 关联
    .detail = 除非两者的值相同，否则它找不到实例，会被丢弃。
fix-correlate = 按 { $field } 关联
late-message-faults = 迟到的 { $event } 在 { $state } 中会报错
    .detail = 它还在途中时，另一个事件已让实例离开了原状态。
fix-ignore-there = 在那里忽略并记录
leaves-end-state = { $event } 会把实例从 { $state } 带到 { $to }
    .detail = { $state } 自己没有出口，但任意状态的处理在那里同样适用。
missing-correlation = { $sure ->
        [true] { $event } 找不到它的实例
       *[false] { $event } 可能找不到它的实例
    }
    .detail = { $sure ->
        [true] 没有为它配置关联，{ $message } 也没有名为 CorrelationId、EventId 或 CommandId 的 Guid。总线无法启动。
       *[false] 没有看到它的关联配置，但 { $message } 或配置代码无法完整看到。
    }
never-removed = 已结束的实例永远不会被删除
    .detail = 没有完成判定，它们会留在 Final 中，之后的每条消息都会报错。
fix-complete = 结束时删除实例
no-outbox = { $command } 的应答可能抢在保存之前
    .detail = 发件箱关闭时，命令会在实例保存之前发出。
fix-outbox = 开启发件箱
no-start = 没有事件能启动 Saga
    .detail = 永远不会创建实例，所有消息都会被丢弃。请在 Initial 中处理一个事件。
fix-start-with = 以 { $event } 启动
no-request-timeout = 请求 { $name } 没有超时
    .detail = 如果没有人应答，实例会永远等下去。
fix-timeout = 添加超时
no-timeout = { $state } 可能永远等不到 { $command } 的应答
    .detail = { $guessed ->
        [true] 没有正在运行的定时器。该命令的应答是根据名称推测的。
       *[false] 没有正在运行的定时器。
    }
publishes-own-trigger = { $event } 的处理发布了 { $message }，而它会再次引发 { $event }
    .detail = Saga 会收到自己发布的消息。请改为发布下一条命令。
fix-do-not-publish = 不发布它
redundant-select-id = SelectId 对 { $event } 是多余的
    .detail = CorrelateById 已经会把这个编号给新实例。
result-as-command = Saga 发布了 { $message }，而它会引发 Saga 自己的事件 { $event }
    .detail = 这等于宣布一个没有人产生的结果。请发布命令，再等待结果。
fix-publish-command = 改为发布 { $name }
similar-names = { $first } 和 { $second } 对同一个词用了两种拼法
    .detail = 看起来像同一步的名称，很容易被当成同一条消息。
fix-respell = 拼写为“{ $word }”
start-up-unknown = 没有名为“{ $name }”的{ kind }
    .detail = { $holder } 用到了它。请声明它，或另选一个。
start-up-no-field = { $owner } 没有字段“{ $name }”
    .detail = { $holder } 用到了它，导出的代码将无法编译。
start-up-syntax = “{ $code }”不是 C# 表达式
    .detail = 导出的代码将无法编译：{ $cause }。
start-up-repeated = 两个{ kind }都叫 { $name }
    .detail = Saga 只靠名称区分各个部分。请给其中一个改名。
start-up-read-only = { $event } 会启动 Saga，却是只读的
    .detail = MassTransit 在启动时会拒绝这种配置。
fix-writable = 允许它保存
start-up-no-id = { $event } 通过查询启动 Saga，却没有给新实例指定编号
    .detail = 每条消息都会报错：“The correlationId was not present and the saga could not be created”。
fix-new-id = 给它一个新编号
start-up-parts = { $name } 需要 1 到 { $most } 个组成事件
    .detail = 每个组成事件占用一个 int 中的一位。
start-up-responses = { $name } 需要 1 到 3 种响应
    .detail = MassTransit 不支持更多或更少响应的请求。
fix-declare-first = 先声明它
start-up-no-message = “{ $holder }”读取了消息
    .detail = 它的事件不带消息。请先把值存入 Saga。
start-up-hook-message = “{ $holder }”读取了消息
    .detail = 钩子看不到引起它的消息。请先把值存入 Saga。
stuck-in-initial = { $event } 可能存下一个停留在 Initial 的实例
    .detail = 实例会先被创建，而这条路径没有任何转换。
fix-do-not-start = 不以它启动
fix-otherwise-finalize = 否则结束
endless-event = { $event } 的处理永远不会结束
    .detail = 钩子或组合事件互相触发，进程会栈溢出。
unhandled-event = { $event } 到达时处于 { $state }，而该状态不接受它
    .detail = 它是 Saga 自己引起的，MassTransit 会抛出“The { $event } event is not handled during the { $state } state for the { $machine } state machine”。
code-unread = 这段配置代码没有被解释：{ $code }
    .detail = 导出时原样保留，但模拟器和检查器看不到它做了什么。
unused-event = 没有任何状态处理或忽略 { $name }
    .detail = 它的消息仍会被消费，并在每个状态中报错。
unused-state = { $name } 永远不会被进入
    .detail = 请把某个处理连到它，或者删除它。
unused-state-finalize = { $name } 永远不会被进入
    .detail = { $holder } 的处理执行的是 Finalize，它转到 Final，而不是 { $name }。
fix-go-to = 改为转到 { $name }

## src/saga/simulation

field-value-invalid = 字段 { $field }（{ $event }）必须是{ $wanted }。
expected-boolean = true 或 false
expected-integer = 整数
expected-number = 数字
timer-not-scheduled = 没有启动过这样的定时器
request-not-made = 没有发出过这样的请求
message-not-in-flight = 没有正在传递的 { $event }
cannot-overtake-save = 只有未经发件箱、针对最近一次变更的应答才可能抢在保存之前
reply-overtook-save = 回复在上一次修改保存之前就读取了实例，因此它自己的保存发生冲突
deliver-in-flight-hint = 投递正在传递的消息
deliver-outside-hint = 从外部投递
deliver-internal-hint = 只有 Saga 自己能引起它，而现在还没有
saga-prompt-greeting = 正在模拟 { $file }。请输入事件的名称，或输入 `help`。
saga-prompt-help =
    OrderPaid Amount=5        投递一个带有这些字段的事件
    {"  "}duplicate 事件            把传递中的消息重复一份
    {"  "}drop 事件                 丢弃它
    {"  "}overtake 事件             让应答抢在保存之前到达（发件箱关闭时）
    {"  "}data                      显示实例的数据
    {"  "}back, restart             撤销上一次投递，或撤销全部
    {"  "}save 名称                 把这次运行加入文件旁的场景
    {"  "}quit                      退出
case-has-no-instance = 还没有实例。
event-in-flight = （传递中，源自 { $cause }）
transcript-not-delivered = { $event } 未能投递：{ $stop }
event-before-save = 在保存之前
prompt-no-such-event = 没有事件“{ $name }”。`help` 会列出所有命令。
prompt-not-a-field = “{ $text }”不是 { $event } 某个字段的“字段=值”。
prompt-wrong-value = { $field } 必须是{ $wanted }。
covered-states = 状态
covered-handlers = 处理
sender-saga = Saga 自己
faulted = 已出错
count-in-flight = {" "}· { $waiting } 条传递中
instance-deleted = 实例已删除
delivery-refused = { $event } 未能投递：{ $stop }。
next-event-stops = 接下来是 { $event }，但{ $stop }。
saga-run-cut-short = 设计已改变，这次运行只能进行到这里。接下来{ $stop }。
trace-dropped = 在途中丢失
trace-duplicated = 另一份副本正在传递
trace-before-save = 在保存之前到达
no-instance-redelivered = 找不到实例，稍后会重新投递
finds-no-instance = 找不到实例
no-instance-dropped = 找不到实例，被悄无声息地丢弃
trace-no-change = 已处理，没有变化
trace-instance-created = 创建实例
condition-verdict = { $condition } 为{ $holds }
trace-no-filter-matches = 没有匹配的过滤条件，因此什么也不发生
publishes = 发布 { $message }
sends = 发送 { $message }
responds-with = 以 { $message } 响应
schedules = 定时发送 { $message }
requests = 请求 { $message }
logs = 记录“{ $text }”
raises = 引发 { $event }
ignores = 忽略 { $event }
trace-ignored-as-unhandled = 忽略 { $event }，所有未处理的事件都如此
trace-stale-timer = 定时器已失效，因此什么也不发生
catches = 捕获 { $exception }
trace-code-skipped = 此处未运行的代码：{ $code }
trace-outbox-discarded = 发件箱丢弃了已发出的消息
trace-instance-deleted = 实例已完成并被删除
service-of = { $command } 服务

## src/saga/summary

outline-of-saga = Saga { $name }：{ $states }，{ $events }
behaviour = 行为
page-default-timeout = MassTransit 的默认值
page-waits = 等待时长
answered-by = 应答
page-timeouts = 定时器和请求
page-composites = 组合事件
page-raised-after = 以下事件全部发生后触发
page-finds-instance = 查找实例的依据
page-initial-value = 初始值

## src/script

eval-not-imported = 未导入 { $class }；请加上 import { $package }.{ $class };
eval-no-class = 不存在类型 { $class }
script-expected-name = 名称
eval-wrong-class = { $value } 不是 { $class } 类型
script-too-long = 脚本超过 { $most } kB
script-open-comment = 这段注释缺少结尾的 */
script-stray-sign = { $first } 在这里没有意义
script-wide-sign = { $first } 不是半角标点；它可能来自输入法或文字处理软件
script-bad-number = { $text } 不是数字
script-large-number = { $text } 超出了 int 的范围；请写 { $long }
script-open-text = 这段文本缺少结尾的 { $quote }
script-long-character = 单引号只能容纳一个字符；文本需要双引号
script-bad-escape = 这段文本中的 \ 不是转义序列的开头；反斜杠请写作 \\
eval-not-comparable = { $left } 不能与 { $right } 比较
eval-not-truth = 需要 true 或 false 的地方用了 { $value }
eval-long-text = 脚本生成的文本超过 64 kB
eval-not-combinable = { $left } 不能与 { $right } 运算
eval-self-containing = 一个 ${"{…}"} 的值包含它自己，替换永远不会结束

## src/script/csharp

csharp-not-expression = 这不是单个表达式
csharp-missing = 缺少“{ $what }”
csharp-invalid-from = 从“{ $word }”开始不是有效的 C#
csharp-invalid = 这不是有效的 C#
csharp-too-deep = 代码嵌套超过 { $most } 层
csharp-too-large = 代码超过 { $most } MB
csharp-too-slow = 解析代码耗时过长

## src/script/eval

eval-no-command = { $name }() 既未在脚本中定义，也不是 BeanShell 的命令
eval-no-field = 文本、基本类型的值或 null 没有字段 { $field }
eval-no-such-method = { $class } 没有 { $method }() 方法
eval-primitive-method = 在基本类型的值上调用了 { $method }()，而它没有方法
eval-not-variable = 只能给变量赋值；比较请用 ==
eval-cannot-change = { $name } 的值是 { $value }，BeanShell 不能用这个运算符修改它
eval-undecidable = 只有应用程序才能求出它的值
eval-endless = 脚本在执行 100,000 次操作后被中止
eval-undefined-caller = caller 未定义；调用者请写 context.getCaller()
eval-undefined-log = { $name } 未定义；读取 register 提供的日志对象请写 transientVars.get("{ $name }")
eval-empty-switch = switch 中没有 case
eval-invalid-input = 输入无效
eval-not-exception = 只能抛出异常对象
eval-redeclared = { $name } 已声明为 { $class }

## src/script/library

eval-null = 对 null 调用了 { $method }()
eval-null-argument = 传给 { $method }() 的是 null
eval-wrong-arguments = 不能用 ({ $args }) 调用 { $method }
eval-no-method = { $value } 没有方法 { $method }()
eval-wrong-number = { $value } 不是这种类型的数字
eval-out-of-bounds = “{ $text }”没有第 { $from } 到 { $to } 位

## src/script/parser

script-expected-class = 类名
script-expected-value = 值
script-generics = BeanShell 不支持泛型；请去掉 { $text }
script-ends-early = 此处应为 { $what }，但脚本已经结束
script-unexpected = 应为 { $what }，却遇到了 { $found }
script-too-deep = 脚本嵌套超过 { $most } 层
script-last-comment = 最后这条注释之前需要一个 ;
script-lone-declaration = 这里的声明需要用花括号括起来
script-array-brackets = BeanShell 要求方括号写在类型之后：{ $class }[] { $name }
script-catch-or-finally = catch 或 finally

## src/workflow

approval-send-back-to = 退回到{ $step }
approval-submit = 提交
approval-new-request = 申请
approval-requester = 申请人
approval-whoever-did = { $step }的办理人
approval-approve = 同意
new-send-back = 退回
new-recall = 取回
page-who-does-it = 办理人
page-due = 期限
diff-restricted = 仅限办理人操作
diff-never-requester = 发起人除外
name-with-id = { $name }（{ $id }）
diff-straight-back = { $step }，之后直接返回
action-numbered = 动作 { $id }
split-numbered = 分支 { $id }
join-numbered = 汇合 { $id }
always = 总是
of-step = （步骤 { $id }）
status-is = 状态{ $place }为 { $status }
test-is-owner = 调用者是负责人{ $place }
test-is-not-owner = 调用者不是负责人{ $place }
test-in-group = 调用者属于 { $group }
describe-set-caller = 记下调用者
describe-most-recent-owner = 查找步骤 { $id } 最近的负责人
step-in-a-test = 步骤 { $id }
operator-and = 且
operator-or = 或
card-any-step = 任意步骤
card-start = 开始
card-owner = 负责人：{ $owner }
card-auto = 自动
card-ends = 结束
card-common = 公共
whole-workflow = 工作流
diff-order-of-actions = 动作顺序
diff-used = 已引用
diff-initial-actions = 初始动作
diff-global-actions = 全局动作
diff-common-actions = 公共动作
diff-no-target = 无

## src/workflow/approval

approval-not-a-number = “{ $value }”不是数字。请写成 5,000 或 4999.50 的形式。
approval-not-a-date = “{ $value }”不是日期。请写成 2027-03-01 的形式。
approval-no-such-field = 没有字段“{ $field }”。
approval-no-such-test = “{ $field }”不能这样比较。
approval-empty-rule = 条件至少需要一项判断。
approval-no-label = 字段需要名称。
approval-bad-name = “{ $name }”不能用作变量名。请使用英文字母和数字，并以字母开头。
approval-name-taken = 变量“{ $name }”已被占用。
approval-field-in-use = “{ $step }”依赖“{ $field }”。请先修改它的条件或角色。
approval-role-in-use = “{ $role }”仍负责某个步骤或操作。请先改由其他角色负责。
approval-not-a-person-field = “{ $field }”不是人员字段。
approval-bad-person = “{ $name }”不能用作人员或用户组的名称：引擎无法按原样读取。
approval-nobody-left = 必须有人能执行该操作。请先允许其他角色，或关闭该操作。
approval-only-as-owner = 此处无法确定“{ $role }”是谁，因此不能授权。
approval-fixed-action = “{ $action }”是自动操作、与其他步骤共用，或由开关生成，不能在此修改。
approval-not-for-step = 该设置不适用于“{ $step }”。
approval-needs-approval = “{ $step }”需要一个自己的、向后流转的操作。请先打开“同意”。
approval-nothing-earlier = “{ $step }”之前没有人工步骤，无法退回。
approval-signer-must-approve = 会签人必须能够同意。如不需要，请删除该会签人。
approval-generated-wire = 不能在这条连线上插入内容：它的去向由开关、会签或流程结束决定。
approval-new-automatic = 自动步骤
approval-new-step = 审批
approval-countersign = 会签
approval-new-end = 完成
approval-new-signer = 会签人
approval-check-required = 请填写{ $field }。
approval-check-choice = { $field }必须是选项之一。
approval-check-person = 请指定接收人。
approval-check-not-requester = 申请人不能审批自己的申请。
approval-branches = 并行分支
approval-anyone = 任何人
approval-sender = 上一步办理人
approval-its-owner = 步骤的负责人
approval-earlier-owner = 此前的负责人
approval-computed-owner = 由应用指定
approval-test-no = { $field }：否
approval-test-yes = { $field }：是
approval-test-is = { $field }为 { $value }
approval-test-is-not = { $field }不为 { $value }
approval-test-over = { $field }大于 { $value }
approval-test-at-least = { $field }不小于 { $value }
approval-test-under = { $field }小于 { $value }
approval-test-at-most = { $field }不大于 { $value }
approval-test-after = { $field }晚于 { $value }
approval-test-from = { $field }不早于 { $value }
approval-test-before = { $field }早于 { $value }
approval-test-until = { $field }不晚于 { $value }
approval-objections-end = { $count } 人反对即结束
approval-objections-send-back = { $count } 人反对即退回到{ $step }
approval-field-text = 文本
approval-field-number = 数字
approval-field-date = 日期
approval-field-yes-no = 是否
approval-field-choice = 单选
approval-field-person = 人员
approval-is = 等于
approval-is-not = 不等于
approval-is-over = 大于
approval-is-at-least = 不小于
approval-is-under = 小于
approval-is-at-most = 不大于
approval-is-after = 晚于
approval-is-from = 不早于
approval-is-before = 早于
approval-is-until = 不晚于
approval-reject = 拒绝
approval-object = 反对
approval-hand-over = 转办
approval-add-signer = 加签
approval-add-signer-before = 前加签
approval-add-signer-after = 后加签
approval-withdraw = 撤销
approval-sign = 签署并交回
approval-stand-in = 指定代办人
approval-pass = 交下一位会签人
approval-quorum-all = 须全部同意
approval-quorum-any = 一人同意即可
approval-quorum-at-least = 须至少 { $count } 人同意
approval-in-turn = 依次审批，{ $quorum }
approval-check-supplied = 应用必须提供{ $role }。

## src/workflow/diagram

overview-end = 结束
overview-at-any-step = 在任何步骤
overview-ends-the-case = → 结束
overview-automatic = 自动
overview-split = 并行
overview-join-all = 等待全部完成
overview-join-any = 等待任意一个完成
overview-join-at-least = 等待 { $count } 个完成
overview-join-other = 等待条件满足
overview-anyone-else = 申请人以外的任何人
overview-anyone-allowed = 有权限的人
overview-by-requester = 由申请人操作
overview-by-owner = 由当前处理人操作
overview-by = 由{ $who }操作
overview-conditions-hold = 条件成立
overview-condition-numbered = 满足条件 { $number } 时
overview-the-step = 该步骤
overview-step-waits = { $step }待处理
overview-step-is-begun = { $step }处理中
overview-step-is = { $step }的状态为 { $status }
overview-has-step = 由{ $step }的处理人操作

## src/workflow/edit

new-step = 步骤 { $id }
new-action = 动作 { $id }
edit-id-taken = 已有另一个{ $kind ->
    [step] 步骤
    [split] 分支
    [join] 汇合
   *[action] 动作
    }使用编号 { $id }。
edit-id-reserved = 编号 { $id } 由引擎保留。
edit-not-a-target = 连线只能指向步骤、分支或汇合。
edit-gateway-chain = 引擎不能从分支或汇合直接进入另一个分支或汇合。请在两者之间放一个带自动动作的步骤。
edit-start-at-join = 实例不能从汇合开始：此时还没有支路可以到达。
edit-owner-needs-wire = 步骤的负责人由指向它的结果指定，请先连线。
edit-back-to-automatic = 不能回到自动步骤：实例会立即继续流转，没有人能看到它。

## src/workflow/engine

status-condition-without-status = 某个 StatusCondition 没有指定状态
status-of = { $step }的状态
owner-of = { $step }的负责人
most-recent-owner-without-step = MostRecentOwner 没有 stepId
stop-missing-code = 有类名或脚本没有填写
stop-script-not-text = 它的全部内容只是一个 ${"{…}"}，得到的是 { $value } 而不是文本
script-unparsable = 某段脚本无法解析：{ $error }
eval-filled-in = 代入 ${"{…}"} 之后，{ $error }
stop-repeated = 引擎在没有所属步骤的情况下再次执行自动动作“{ $action }”，并抛出异常
stop-no-unconditional-result = “{ $name }”没有无条件结果
stop-no-step-to-stay-in = 结果要停留在原步骤，但没有唯一的当前步骤可供停留
stop-unknown-target = 结果指向不存在的{ $space } { $id }
stop-no-target = 结果没有去向
stop-gateway-chain = 引擎不能从一个分支或汇合直接进入另一个
stop-status-without-value = 状态 { $status } 没有值
split-has-no-branches = 该分支没有任何支路
stop-no-arriving-step = 没有唯一的当前步骤，因此没有支路能到达汇合
join-has-no-result = 该汇合没有结果
stop-unavailable = 该动作不可用
stop-judged-elsewhere = 引擎只按含有此公共动作的最早步骤“{ $judged }”来判断，而该操作人在那里不能执行它
stop-invalid = 校验器拒绝了它：{ $cause }
stop-script = { $what }执行失败：{ $cause }
script-named = 脚本“{ $summary }”
stop-endless-actions = 自动动作永不停止，引擎会栈溢出：{ $circle }
eval-no-such-call = { $class } 没有接受 { $count } 个参数的 { $method } 方法
eval-register = register 中没有 transientVars
eval-read-only = 这里不能修改 transientVars
eval-property-key = 属性的键必须是文本，而不是 { $value }
eval-wrong-property = { $name } 的值是 { $value }，与 { $method } 的类型不符
eval-cannot-store = { $method } 不能存储 { $value }
eval-long-property = { $name } 将超过 { $most } 个字符

## src/workflow/explore

assumed-validator = “{ $code }”会放行某些输入
assumed-function = “{ $code }”正常返回，且不改动工作流自己设置的数据
generated-run-end = { $step } 的“{ $action }”
undecided-in-step = 这涉及处于“{ $step }”的实例。
growth-of-action = “{ $action }”同时依据太多输入或数据作判断。
growth-of-branches = 最多有 { $count } 个步骤同时打开且互相影响：{ $steps }。
growth-of-steps = 此设计有 { $count } 个步骤。
growth-of-data = 这些实例数据的取值组合太多：{ $names }。

## src/workflow/gestures

condition-needs-field = 条件要判断表单中的字段，而现在还没有字段。请先在概览中点“+ 字段”添加一个。

## src/workflow/rules

action-fails = 引擎执行“{ $action }”时可能出错
    .detail = 在这次运行中，{ $cause }。
auto-loop = 自动动作无休止地互相触发：{ $circle }
    .detail = 引擎会栈溢出，流程停在半途。
fix-manual = 把“{ $action }”改为手动
auto-repeats = “{ $action }”在并行支路中会多执行一次
    .detail = 引擎记得它曾经可用，于是在没有所属步骤的情况下再执行一次。{ $throws ->
        [true] 随后引擎抛出异常，引发它的动作失败。
       *[false] 这会多留下一个打开的步骤。
    }
cannot-finish = 到达“{ $step }”的流程可能永远无法结束
    .detail = 它只能在 { $circle } 中绕圈。
common-action-refused = “{ $action }”在“{ $step }”中显示可用，却被拒绝
    .detail = 引擎只按含有该公共动作的最早步骤来判断，即“{ $judged }”。
dead-action = “{ $step }”中的“{ $action }”永远不可用
    .detail = { $guarded ->
        [true] 流程停在那里时，对任何调用者和输入，它的条件都不成立。
       *[false] 流程不会停在那里等它：某个自动动作会先执行，或者作用于所有动作的条件阻止了它。
    }
fix-any-condition = 满足任一条件即可
dead-result = “{ $action }”永远不会采用“{ $test }”对应的结果
    .detail = { $first ->
        [true] 执行该动作时，这个条件从不成立。
       *[false] 要么前面的结果总是先被采用，要么这个条件从不成立。
    }
fix-try-first = 移到最前
deadlock = 流程可能卡在“{ $step }”
    .detail = { $cause ->
        [start] 它从一个没有动作的步骤开始，而引擎不会在启动时就完成流程。
        [owner] 那里只有负责人能操作，而该步骤没有负责人。
        [status] 它以“{ $status }”状态到达，而那里的动作等待的是“{ $wanted }”。
       *[other] 对任何调用者和输入，那里的动作都无法执行。
    }
cause-no-owner = 进入步骤时没有负责人
cause-status = 条件等待状态“{ $status }”，但对应的步骤得不到这个状态
fix-owner = 由调用者负责
fix-arrive-as = 以“{ $status }”状态到达
duplicate-id = { $kind ->
        [step] 步骤“{ $first }”和“{ $second }”的编号都是 { $id }
        [action] 动作“{ $first }”和“{ $second }”的编号都是 { $id }
       *[other] 两个{ kind }的编号都是 { $id }
    }
    .detail = { $kind ->
        [action] 动作是按编号调用的，所以编号不能重复。
       *[other] 引擎只会使用第一个。
    }
fix-renumber = 改用编号 { $id }
duplicate-name = 有两个步骤都叫“{ $name }”
    .detail = 使用者将无法区分它们。
no-steps = 还没有步骤
    .detail = 引擎至少需要一个步骤。双击画布即可添加。
script-ends-cdata = “{ $name }”的脚本含有 ]]>
    .detail = 无论怎样转义，引擎都会拒绝该文件。请在 > 前加一个空格。
fix-repair-source = 修复 XML
no-initial-action = 没有初始动作
    .detail = 流程无法启动，引擎也会拒绝该文件。请从起点拖一条线到第一个步骤。
fix-start-in = 从“{ $step }”开始
reserved-step-id = “{ $name }”的编号是 -1
    .detail = 引擎把它留给“停留在原步骤”，因此会拒绝该文件。
no-name = { $name } 没有名称
    .detail = 引擎会拒绝该文件。
fix-name = 命名为“{ $name }”
empty-permission = “{ $name }”的某项权限没有条件
    .detail = 引擎会拒绝该文件。
no-unconditional-result = “{ $name }”没有无条件结果
    .detail = 引擎会拒绝该文件。请在属性面板中添加。
no-branches = { $name }没有支路
    .detail = 引擎会拒绝该文件。请从分支拖线到每条支路的第一个步骤。
empty-join = { $name }没有条件
    .detail = 引擎会拒绝该文件。请选择它要等待哪些支路。
fix-wait-for-all = 等待所有支路
empty-result = “{ $name }”的某个条件结果没有条件
    .detail = 引擎会拒绝该文件。请添加条件或删除该结果。
no-old-status = “{ $name }”的某个结果没有旧状态
    .detail = 引擎要求每个结果都有旧状态。
fix-status = 使用“{ $status }”
no-status = “{ $name }”的某个结果进入步骤时没有给出状态
    .detail = 引擎会拒绝该文件。
untyped-group = “{ $name }”的条件没有说明是全部满足还是任一满足
    .detail = 引擎会拒绝该文件。在属性面板中选定之前，按“任一满足”读取。
unwritable = { $field }“{ $value }”含有 { $letter }
    .detail = 即使转义正确，引擎也会拒绝该文件。请去掉这个字符。
gateway-chain = { $name }直接指向一个{ kind }
    .detail = 引擎不会从一个分支或汇合进入另一个，流程走到这里时会出错。
fix-step-between = 在中间加一个步骤
new-step-before = { $kind } { $id } 之前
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
ignored-due-date = 引擎会忽略“{ $name }”中的到期时间“{ $value }”
    .detail = { $enters ->
        [true] 引擎只接受正的毫秒数，或保存毫秒数或日期的变量。
       *[false] 此结果不进入任何步骤。到期时间要写在进入步骤的结果上。
    }
fix-milliseconds = 按毫秒写成 { $delay }
join-fires-on-old-data = { $join }可能在“{ $step }”仍打开时触发
    .detail = 退回之后，“{ $datum }”仍是上一轮的值，因为没有任何地方重置它。
fix-reset-at-split = 在分支处重置数据
join-counts-send-back = “{ $action }”之后，{ $join }可能不等“{ $step }”就触发
    .detail = 该动作以汇合所等待的状态关闭了步骤，所以支路尚未完成，实例就继续往下走。
join-fires-early = { $join }可能在“{ $step }”重新办理之前就触发
    .detail = 退回之后，它采用了上一轮的记录，而那条支路还在进行中。
fix-wait-for-open-steps = 前面的步骤仍打开时也等待
join-fires-twice = “{ $step }”到达时，{ $join }可能再次触发
    .detail = 其间它的分支没有再次执行，因此后续部分在一轮中启动了两次。
join-never-fires = { $join }可能不会触发
    .detail = { $waiting } 到达之后，它的条件仍不成立。流程直接完成，跳过了后续部分。
fix-wait-as-wired = 等待连线带来的状态
join-bypassed = 在“{ $step }”执行“{ $action }”之后，{ $join }永远不会触发
    .detail = 那条支路不会到达，{ $waiting } 的工作就白做了。流程直接完成，跳过了汇合之后的部分。
fix-finish-instead = 直接结束流程，不设终点步骤
misplaced-class = “{ $name }”中的 { $class } 是{ $condition ->
        [true] 函数，不是条件
       *[false] 条件，不是函数
    }
    .detail = 实例一执行到这里，引擎就会抛出异常。
missing-code = “{ $name }”中有一项没有填写{ $kind ->
        [beanshell] 脚本
       *[other] 类名
    }
    .detail = 实例一执行到这里，引擎就会抛出异常。
gateway-named = { $step }{ $side ->
        [before] 之前
       *[after] 之后
    }的{ kind }
gateway-subject = “{ $step }”{ $side ->
        [before] 之前
       *[after] 之后
    }的{ kind }
only-abandon = 实例在“{ $step }”可能只剩“{ $action }”可做
    .detail = 无论谁来操作、输入什么，都没有别的出路，实例只能被放弃。
script-boxed-argument = “{ $name }”的脚本把输入直接传给了 { $method }，这在 BeanShell 1.2b7 上会抛出异常
    .detail = 在输入后加上 .intValue()、.longValue()、.doubleValue() 或 .booleanValue()，所有版本都能运行。
script-non-ascii = “{ $name }”的脚本含有字面量“{ $literal }”
    .detail = OSWorkflow 2.8.0 自带的 BeanShell 会把它变成乱码，因此永远不会匹配。
script-garbled-comment = “{ $name }”的脚本在 // 注释中含有“{ $letter }”
    .detail = BeanShell 1.2b7 会把它当作行尾，并把注释的其余部分当作代码。
fix-escape = 写成 \uXXXX
script-syntax = “{ $name }”的脚本无法解析：{ $cause }
    .detail = 位置附近：{ $near }
join-waits-for-unwired-step = { $name }在等待{ $step }，但该步骤没有连到它
    .detail = 汇合只能看到通向它的步骤，因此这个步骤在那里永远没有状态。
whichever-step = 任何步骤
that-step = 该步骤
status-never-set = “{ $name }”等待状态“{ $status }”，但{ $step }从不会得到这个状态
    .detail = 该条件永远不成立。
status-near-miss = “{ $name }”等待状态“{ $status }”，但{ $step }得到的是“{ $near }”
    .detail = 状态是精确比较的，因此该条件永远不成立。
fix-spelling = 等待“{ $status }”
step-opens-twice = “{ $step }”可能同时打开两份
    .detail = 它还未关闭就再次被进入，因此它和后续的一切都会办理两次。
unbounded = “{ $step }”可能无限堆积
    .detail = 每一轮以“{ $action }”结束时，都会多留下一份。
no-target = “{ $name }”没有去向
    .detail = 从它的引脚拖一条线到步骤、分支或汇合。
nowhere-to-stay = “{ $name }”要停留在原步骤，但没有可停留的步骤
    .detail = 流程走到这里时引擎会出错。请把它连到一个步骤。
cause-missing-target = 连线指向不存在的{ kind } { $id }
unknown-target = “{ $name }”指向不存在的{ kind } { $id }
    .detail = 流程走到这里时引擎会出错。请把它连到存在的节点。
starts-at-join = “{ $name }”从一个汇合启动流程
    .detail = 此时还没有支路能到达那里，引擎会出错。请把它连到步骤或分支。
fix-finish = 让“{ $action }”结束流程
unknown-common-action = “{ $step }”使用了不存在的公共动作 { $id }
    .detail = 请移除该引用，或声明这个动作。
fix-remove-reference = 移除引用
unreachable-step = 流程永远到不了“{ $step }”{ $more ->
        [none] {""}
        [one] ，以及它之后的那个步骤
       *[other] ，以及它之后的 { $count } 个步骤
    }
    .detail = { $wired ->
        [true] 有连线通向那里，但没有任何运行会走这条线。
       *[false] 请把某个结果连到它，或者删除它。
    }
unset-variable = “{ $name }”中没有任何地方设置 ${"{"}{ $variable }{"}"}
    .detail = 它来自同一动作中先执行的 { $function } 函数。没有该函数，步骤就没有负责人，除非应用程序传入。

## src/workflow/simulation

clock-later = { $span }后
due-now = 此刻到期
due-in = { $span }后到期
overdue-by = 已逾期 { $span }
clock-at-start = 刚开始
clock-since-start = 开始后 { $span }
trigger-numbered = 触发函数 { $id }
trace-repeated = 已不可用，但引擎记得它曾经可用，于是在没有所属步骤的情况下执行它
unconditional-result-taken = 因此采用无条件结果
to-split = → 分支 { $id }
join-verdict-fires = 触发
join-verdict-waits = 等待
to-join = → 汇合 { $id } { $verdict }
trace-complete = 流程实例已完成
skipped = 已跳过：{ $functions }
available-unconditionally = 可用：它没有条件。
available-because = 可用：{ $tests }。
unavailable-because = 不可用：{ $tests }。
availability-unknown = 取决于“{ $test }”，只有应用程序才能求值。
availability-failed = 不可用：{ $stop }。只要它还出错，引擎就不会列出任何动作。
read-nothing = 没有 { $name }
read-value = { $name } 为 { $value }
as-answered = 按你的回答
test-verdict = “{ $test }”为{ $holds }
trace-negated = { $verdict }，{ $holds ->
        [true] 但它必须为假
       *[false] 符合要求
    }
form-not-yes-or-no = “{ $value }”既不是“是”也不是“否”。
form-not-a-choice = “{ $value }”不在这些选项中：{ $choices }。
signer-to-add = 加签人
form-hand-over-to = 转办给
form-field-error = { $field }：{ $error }
mismatch-not-finished = 预期流程实例已完成，但它位于{ $steps }
mismatch-finished = 流程实例已完成，但预期仍在进行
mismatch-available = 可用的动作是{ $got }，预期是{ $expected }
mismatch-undecided = 无法判定的动作是{ $got }，预期是{ $expected }
mismatch-path = 流程实例经过了{ $got }，但预期经过{ $expected }
mismatch-complete = 流程实例已完成，但预期位于{ $expected }
mismatch-place = 流程实例位于{ $got }，但预期位于{ $expected }
mismatch-none = 无
mismatch-status = { $step }的状态是{ $got }，而不是{ $expected }
mismatch-owner = { $step }的负责人是{ $got }，而不是{ $expected }
mismatch-left-by = 结束{ $step }的是{ $got }，而不是{ $expected }
mismatch-overdue = { $step }已逾期，但预期未逾期
mismatch-not-overdue = 预期{ $step }已逾期，但并未逾期
mismatch-no-such-step = 不存在的步骤 { $id }
action-with-id = 动作 { $id }
action-of-step = “{ $step }”的“{ $action }”
clock-not-started = 流程实例开始之后时钟才会走
person-in-role = { $name }（{ $role }）
trace-waits-for-others = 等待其他人
trace-field = { $name }：{ $value }
available-to-caller = 当前扮演的人可以执行。
unavailable-with-owner = 不可用：该任务由 { $owner } 办理。
unavailable-for-roles = 不可用：仅限{ $roles }。
unavailable-no-owner = 不可用：仅限步骤的负责人，但尚未指定任何人。
unavailable-at-this-point = 此时不可用。
trace-rule-holds = { $rule }？是
trace-rule-fails = { $rule }？否
workflow-prompt-greeting = 正在模拟 { $file }。请输入动作的编号或名称，或输入 `help`。
workflow-prompt-inputs = 它会读取输入 { $names }；用 `set 名称 值` 给出输入。
workflow-prompt-roles = 可用 `as 角色` 扮演：{ $roles }。
workflow-prompt-help =
    11，或动作的名称          执行该动作
    {"  "}as alice [组 ...]         以该调用者的身份操作，属于这些组
    {"  "}as 角色                   扮演审批流程中该角色的一个人
    {"  "}set amount 8000           给出一个输入或填写字段；`set amount` 将其去掉
    {"  "}wait 2d 4h                推移时钟；到期时引擎不会有任何动作
    {"  "}why                       说明每个动作为何可用或不可用
    {"  "}data                      显示流程数据
    {"  "}forget                    重新询问已经回答过的条件
    {"  "}back, restart             撤销上一个动作，或撤销全部
    {"  "}save 名称                 把这次运行加入文件旁的场景
    {"  "}quit                      退出
case-not-started = 流程实例尚未开始。
action-will-ask = （将会询问）
action-not-available = （不可用）
workflow-prompt-for-others = {"  "}{ $step }等待 { $people } 办理。
workflow-prompt-form = {"  "}用 `set 字段 值` 填写：
case-has-no-data = 流程实例没有数据。
prompt-not-a-span = 请给出时长，例如 `wait 2d` 或 `wait 1天4小时`。
prompt-no-such-action = 这里没有动作“{ $name }”。`help` 会列出所有命令。
prompt-ambiguous-action = 有多个动作叫“{ $name }”。请输入编号。
action-taken-automatically = { $action }，自动执行
action-taken-by = { $action }，由 { $caller } 执行
transcript-action-refused = { $action }被拒绝：{ $stop }
transcript-action-fails = { $action }失败：{ $stop }
transcript-action-ignored = { $action }不起作用：流程实例已完成
event-by-caller = 由 { $caller } 执行
event-in-group = 属于 { $group }
action-in-step = { $action }，位于 { $step }
covered-steps = 步骤
covered-results = 结果
scenario-no-trigger = 工作流中没有触发函数 { $id }
scenario-no-action = 工作流中没有动作 { $id }
scenario-not-long = “{ $name }”的值是 { $value }；Long 应写成键为“Long”、值为整数的对象
complete = 已完成
join-question-title = “{ $name }”到达的汇合有一个只有应用程序才能求值的条件。它成立吗？
refused = 被拒绝：{ $stop }。
engine-failed = 引擎会在这里出错：{ $stop }。流程实例保持原样。
next-action-stops = 接下来是{ $action }，但{ $stop }。
workflow-run-cut-short = 设计已改变，这次运行只能进行到这里。对于{ $next }，{ $stop }。
automatic-word = 自动
trace-engine-does-nothing = 引擎对此不会有任何动作。
trigger-failed = 触发函数没有运行：{ $stop }。
run-cut-by-answer = 这样的话，这次运行只能进行到这里。接下来{ $stop }。
countersign-approvals = { $name }：需 { $needed } 人同意，已有 { $approved } 人
join-condition-false = 所有分支都已到达汇合，但它的条件不成立。
join-waits-for-some = 汇合还在等待其中 { $more } 个：{ $names }。
join-waits-for-all = 汇合正在等待 { $names }。
task-approved-by = { $owner } 已同意
start-case = 启动流程

## src/workflow/summary

outline-of-workflow = 工作流：{ $steps }，{ $actions }，{ $splits }，{ $joins }
outline-start = 开始
outline-any-step = 任意步骤
settings = 设置
outline-automatic = （自动）
outline-end = 结束
outline-nowhere = 无去向
outline-same-step = 留在原步骤
page-who-can-do-what = 谁能做什么
page-field-required = { $field }（必填）
target-end = 结束
page-then = 之后
page-due-note = 期限从流程到达该步骤时算起。引擎只记录期限，到期时不会做任何事。
steps-heading = 步骤
page-automatic = 自动
page-not-restricted = 其他人也能办理
page-never-requester = 发起人除外
page-goes-to = { $condition } → { $target }
page-countersign = 会签
page-signers = 会签人
page-on-objection = 有人反对时
page-countersigns = 会签
page-who-can = 谁能执行
page-limits = 限制
page-other-conditions = 须满足其条件
page-passed-on-note = 接受转办或被加签的人，代替原角色办理该任务。
page-role-requester = 发起流程的人
page-role-person = 指定人员 { $name }
page-role-group = 用户组 { $name } 中的任何人
page-role-field = 字段“{ $name }”中填写的人
page-role-supplied = 应用程序以 { $name } 传入的人
page-role-expression = 负责人 { $expression }
page-role = 角色
page-role-is = 指的是
page-roles = 角色
page-choices = 选项
page-filled-in-at = 填写步骤
page-variable = 变量
page-stays = 留在原步骤
page-common-action = 公共动作
page-leaves = 起点
available-if = 可用条件
chosen-if = 选用条件
page-sets = 设置
actions-and-results = 动作和结果
page-on-every-call = 每次调用时
page-on-trigger = 触发器 { $id } 触发时
page-on-entering = 进入时
page-on-leaving = 离开时
page-before-result = 执行结果之前
page-after-result = 执行结果之后
page-validates = 校验时
page-runs = 执行时机
page-functions = 函数和校验器
page-global-conditions = 所有动作的共同条件
page-other-settings = 其他设置

## src/workflow/templates

template-annual-leave = 年假
template-sick-leave = 病假
template-unpaid-leave = 事假
template-leave-type = 请假类型
template-first-day = 开始日期
template-days = 天数
template-reason = 事由
template-granted = 已批准
template-line-manager = 直属主管
template-manager-review = 主管审批
template-department-review = 部门审批
template-heads = 部门负责人
template-record-leave = 登记假期
template-short-leave = 三天的假只需直属主管同意
template-long-leave = 长假被退回，缩短后获批
template-overdue-withdrawn = 已逾期，只有申请人能撤销
template-travel = 差旅
template-meals = 餐饮
template-supplies = 办公用品
template-amount = 金额
template-category = 类别
template-spent-on = 发生日期
template-receipts = 票据齐全
template-budget-holder = 预算负责人
template-claim = 报销申请
template-paid = 已付款
template-budget-approval = 预算审批
template-audit = 财务审核
template-finance = 财务
template-pay = 付款
template-small-claim = 小额报销经预算负责人同意即付款
template-no-receipts = 无票据的报销经财务审核后被拒绝
template-large-claim = 超过 1,000 的报销经财务审核后付款
template-hardware = 硬件
template-software = 软件
template-services = 服务
template-ordered = 已下单
template-managers = 主管
template-budget = 预算审核
template-contract-check = 合同审核
template-legal = 法务
template-compatibility = 兼容性审核
template-it = 信息技术部
template-final-approval = 终审
template-director = 总监
template-place-order = 下单
template-new-laptops = 添置笔记本电脑
template-own-request = 申请人即使是主管也不能审批
template-small-purchase = 4,999.50 不经过会签
template-objection = 有人反对后，三方重新会签
template-large-purchase = 超过 50,000 须总监终审
template-overdue-handed-over = 逾期的审批被转办
template-counterparty = 合同对方
template-value = 合同金额
template-starts-on = 生效日期
template-standard-terms = 标准条款
template-draft = 起草
template-signed = 已签署
template-legal-review = 法务审核
template-risk = 风险审核
template-compliance = 合规
template-signature = 签署
template-some-company = 示例公司
template-standard-contract = 小额标准合同直接签署
template-custom-contract = 非标准条款须经法务审核和依次会签
template-contract-objection = 一人反对即结束
