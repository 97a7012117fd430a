## Menus

menu-file = 文件
menu-edit = 编辑
menu-view = 视图
menu-run = 运行
menu-settings = 设置
menu-help = 帮助

## Samples

sample-leave-request = 请假申请
    .detail = 负责人，以及按天数分流的规则
sample-document-routing = 公文流转
    .detail = 会签、退回和取回
sample-insurance-claim = 保险理赔
    .detail = 自动分拣，以及应用自己的类
sample-mortgage = 房贷审批
    .detail = 三项并行审查和一个汇合
sample-order-mistaken = 订单 Saga（有错误）
    .detail = 它自己发布结果事件，因而出错
sample-order = 订单 Saga（已修正）
    .detail = 取消、退款、超时和重复消息
sample-trip = 行程预订 Saga
    .detail = 三项预订及其补偿

## Chrome

export-ask = 导出…
open-a-recent-file = 打开最近的文件
clear-this-list = 清空列表
close-named = 关闭 { $name }

## Command

new-workflow = 新建工作流
new-saga = 新建 Saga
open-ask = 打开…
open-a-typed-path = 输入路径打开…
open-what-is-on = 打开剪贴板中的内容
load-the-changed-file = 载入已被修改的文件…
save = 保存
save-as = 另存为…
save-to-a-typed = 输入路径保存…
copy-as-picture = 复制为图片
close = 关闭
quit = 退出
undo = 撤销
redo = 重做
add-step = 添加步骤
add-action-or-handler = 添加动作或处理
add-split = 添加分支
add-join = 添加汇合
add-state = 添加状态
add-the-final-state = 添加 Final 状态
state-by-event-table = 状态－事件表
find = 查找…
search-or-run = 搜索或执行命令…
compare-with = 与另一版本比较…
go-to-the-next = 转到下一个问题
show-the-problems = 显示问题
show-the-scenarios = 显示场景
show-the-source = 显示源文件
fold-panel = 折叠或展开下方面板
next-tab = 下一个标签页
previous-tab = 上一个标签页
the-systems-theme = 主题跟随系统
light-theme = 浅色主题
dark-theme = 深色主题
the-systems-language = 语言跟随系统
rename = 重命名
delete = 删除
select-all = 全选
apply-the-safe-fixes = 应用安全的修复
lay-out = 自动布局
lay-out-the-selection = 布局所选内容
zoom-in = 放大
zoom-out = 缩小
actual-size = 实际大小
fit = 适应窗口
design = 设计
simulate = 模拟
restart = 重新开始
back = 后退
forward = 前进
play = 播放
save-run-ask = 将这次运行存为场景…
run-all-scenarios = 运行全部场景
generate-scenarios = 生成场景
go-to-a-failing-scenario = 转到下一个失败的场景
check-again = 重新检查
stop-background-work = 停止后台任务
keys-and-gestures-ask = 快捷键和手势…
about-stepweave = 关于 Stepweave…

## Compare: list

comparison-summary = 相对于 { $name }：{ $changes }，{ $moves } 处移动
stop-comparing = 停止比较

## Compare

added = 新增
removed = 删除
changed = 修改
moved = 移动
kinds-differ = { $path } 和当前文档一个是工作流，另一个是 Saga。

## Dialogs

ok = 确定
choose-a-file-in-the-systems = 请在系统对话框中选择文件。
the-file-has-changed = 磁盘上的文件已被修改
the-file-exists = 文件已存在
replace-question = 要替换 { $path } 吗？
replace-or-load-question = 要用当前版本替换 { $path }，还是载入该文件？载入后，可以用“撤销”找回当前版本。
replace = 替换
this-would-replace-work = 这会覆盖已有的工作成果
not-as-an-export-left-them = 以下 { $count } 个文件不是同类的导出结果，或导出后被修改过：
a-spec-leaves-out = Saga 规格文件会略去部分 C# 内容
the-code-stays-and-keeps = C# 本身不会改动。
save-as-a-spec = 存为规格文件…
decide-later = 稍后决定
working-for = 已用时 { $seconds } 秒…
working-for-states = 已用时 { $seconds } 秒…已探索 { $states } 个状态
this-failed-by-our-fault = 操作失败，这是 Stepweave 自身的问题
opening = 正在打开 { $name }
opening-the-pasted-text = 正在打开粘贴的文本
exporting = 正在导出 { $name }
making-the-picture = 正在生成图片
applying-the-fixes = 正在应用安全的修复
playing-named = 正在播放 { $title }
cancel = 取消
not-everything-was-written = 有些内容未能写入
add = 添加
restore-unsaved-work = 要恢复未保存的内容吗？
stepweave-ended-before-these = Stepweave 在保存这些内容之前就退出了。在你保存之前，不会改动任何文件。
restore = 恢复
not-now = 以后再说
delete-the-copies = 删除副本
save-the-changes-to = 要保存对 { $name } 的修改吗？
they-will-be-lost = 不保存的话，修改将会丢失。
dont-save = 不保存
has-changed-on-disk = 磁盘上的 { $name } 已被修改
you-have-unsaved-edits = 这里有未保存的修改。载入文件后，可以用“撤销”找回它们。
keep-my-edits = 保留我的修改
load-the-file = 载入文件
save-this-run-as = 将这次运行存为场景
what-happened-after-each = 每个动作之后的情况会成为场景的预期。
scenario-name = 场景名称
under-the-mit-or-the-apache = 采用 MIT 或 Apache-2.0 许可。字体为 Noto Sans CJK SC，采用 SIL Open Font License 1.1。
open-a-file = 打开文件
open = 打开
compare-with-an-earlier = 与较早的版本比较
compare = 比较
write-a-solution-into = 将解决方案写入文件夹
write-a-file = 写入文件
path = 路径
export = 导出
mywf-xml-for-the-engine = 供引擎使用的 MyWF XML（OSWorkflow 2.8）
saga-spec = Saga 规格文件
c-for-masstransit-8 = MassTransit 8 的 C# 代码
a-web-page-with = 含流程图、表格和检查结果的网页
pdf-on-a4 = A4 分页 PDF
this-design-cannot-be = 这个设计无法转换。{ $reason }。
cannot-be-exported-in-this-format = 这个设计无法导出为此格式：{ $reason }。
the-problems-list-has = 问题列表中有 { $errors }。你仍然可以导出。
not-carried-over-or-renamed = 未能转换或被改名的内容
solution-with-tests = 含测试的解决方案…
copy = 复制
copied-to-the-clipboard = 已复制到剪贴板
on-the-canvas = 画布上
keys-and-gestures = 快捷键和手势

## Editor: checker

exploring = 正在探索…
exploring-states = 正在探索… { $states } 个状态
not-proved-assuming = 尚未证明：有 { $count } 项假定。已探索所有运行（{ $states }）
the-check-was-stopped = 检查已停止，未探索全部运行
stop-checking = 停止检查
stop-playing = 停止播放场景
stop-generating = 停止生成场景
stop-laying-out = 停止自动布局
playing-scenarios = 正在播放场景…{ $played } / { $all }
generating-states = 正在生成场景…{ $states } 个状态
comparing = 正在比较…
scenarios-fail = { $count } 个场景失败
scenarios-not-played = 场景未播放
scenarios-not-read = 无法读取场景
scenarios-not-saved = 场景未保存
changed-on-disk-status = 文件已在磁盘上被修改
the-check-failed-on = 检查这个设计时出错了，这是 Stepweave 自身的缺陷

## Editor

the-layout-file-was = 未使用布局文件：{ $error }
the-c-file-stays = C# 文件保持不变。请把修改存为 Saga 规格文件，或导出为 C#。
fixed = 已修复 { $problems }
fixes-overtaken = 设计在此期间已更改，因此未应用修复
scenarios-follow = 已相应更新 { $count } 个场景
without-the-text-in-the-source = ，但不含源文件页中还无法读取的文本
saved = 已保存 { $name }{ $unsaved }
not-copied = 未能复制：{ $error }
generating-scenarios-failed-which = 生成场景失败，这是 Stepweave 自身的缺陷
in-file = ，位于 { $path }
generated = 已生成 { $scenarios }{ $file }
changed-on-disk-and-was = 磁盘上的 { $name } 已被修改，已重新载入
changed-on-disk-but = 磁盘上的 { $name } 已被修改但无法读取，这里仍是较早的版本：{ $error }

## Filing

start = 开始
the-clipboard-holds-no = 剪贴板中没有工作流或 Saga
in-the-pasted-text = 在粘贴的文本中，{ $error }
the-file-cannot-be = 无法打开文件
nothing-was-written = 未写入任何内容
is-open-in-the-designer = { $path } 已在设计器中打开。请换一个名称。
exported-to = 已导出到 { $path }
exported-files-to = 已导出 { $files }到 { $path }

## Inspector: action

initial-action = 初始动作
global-action = 全局动作
common-action = 公共动作
a-change-here-applies = 这里的修改会作用于所有使用它的步骤。
name = 名称
automatic = 自动执行
the-engine-takes-it = 一旦可用，引擎就会自动执行它。
ends-the-case = 结束流程
completes-the-case-at = 立即完成整个流程实例，包括所有支路。
available-when = 可用条件
conditional-results-first-true = 条件结果（取第一个成立的）
if-then-target = 如果 { $test } → { $target }
result = 结果
otherwise = 否则
conditional-result = 条件结果
more-about-the-action = 动作的更多设置
validators = 校验器
pre-functions = 前置函数
post-functions = 后置函数
view = 视图
for-the-application = 供应用程序使用

## Inspector: calls

condition = 条件
function = 函数
validator = 校验器
register = 注册变量
an-input = 输入值
case-data = 流程数据
kind-status = 状态
caller-is-the-owner = 调用者是负责人
caller-is-not-the-owner = 调用者不是负责人
caller-is-in-a-group = 调用者属于某个组
set-caller = 设置 ${"{"}caller{"}"}
set-most-recent-owner = 设置 ${"{"}mostRecentOwner{"}"}
a-script = 脚本
application-code = 应用程序代码
not = 取反
turn-this-condition-round = 对这个条件取反
variable = 变量
named = 名称
operator = 运算符
value = 值
a-number-true-or-text = 数字、true 或文本
is = 等于
group = 组
of-step-ids = 步骤编号
any-current-step = 任一当前步骤
this-step = 本步骤
missing = 不存在
of = 针对
type = 类型
script = 脚本
argument = 参数
choose-from-what-this = 从本文件夹的文件用过的类中选择
class = 类
details = 详细信息
label = 标签
optional-name = 可选的名称
its-id = 编号
optional = 可选

## Inspector: conditions

all-of-these = 全部满足
any-of-these = 任一满足
combine = 组合方式
plus-condition = + 条件
add-condition = 添加条件
a-group-for-and-or-inside = 条件组，用于嵌套“且/或”
condition-group = 条件组

## Inspector: fields

choose-what = 选择{ $what }
nothing-to-offer-yet = 暂无可选项
this-must-be-a-whole = 必须是整数。
remove = 移除
move-down = 下移
move-up = 上移
edit-label = 编辑 { $label }
add-what = 添加{ $what }
name-hint = 名称
name-of-pair = { $what }名称
value-hint = 值
value-of-pair = { $what }值
meta = 元数据

## Inspector: gateways

split = 分支
branches = 支路
all-of-them-start = 所有支路同时开始。第一条支路的旧状态用于关闭来源步骤。
branch = 支路
join = 汇合
waits-for = 等待
the-script-that-this = 由此生成的脚本
this-join-has-conditions = 这个汇合有自己的条件，不随连线变化。选择上面的任一项会替换它们。
then = 然后
all-branches = 所有支路
any-branch = 任一支路
at-least = 至少
branches-needed = 所需支路数
of-all-branches = 条，共 { $all } 条
it-asks-for-more = 要求的支路数多于实际支路，因此永远不会触发。
arrives-as = { $name } 以 { $statuses } 状态到达
also-waits-while-open = { $name } 以 { $statuses } 状态进行时也会等待

## Inspector

selected = 已选择 { $count } 项
drag-one-of-them = 拖动其中一个即可一起移动。
delete-them = 全部删除
of-parent = 属于 { $parent }

## Inspector: outcome

chosen-when = 选用条件
of-the-step-entered = 所进入步骤的状态
nobody = 无
not-used-here = 此处不使用
old-status = 旧状态
of-the-step-left = 所离开步骤的状态
more-about-the-result = 结果的更多设置
due-date = 期限
due-date-hint = 毫秒数或 ${"{"}…{"}"}
shown-as = 显示为
display-name = 显示名称
result-id = 结果编号
validators-of-the-result = 结果的校验器
pre-functions-of-the-result = 结果的前置函数
post-functions-of-the-result = 结果的后置函数
nowhere = 无去向
the-same-step = 停留在本步骤
missing-target = { $kind } { $id }（不存在）

## Inspector: script field

line = 第 { $line } 行：{ $error }

## Inspector: step

a-step-without-actions = 没有动作的步骤就是终点：当所有当前步骤都没有动作时，流程即告完成。
functions-on-entering = 进入时的函数
functions-on-leaving = 离开时的函数
permissions = 权限
jira-status = Jira 状态
jira-status-id = Jira 状态编号
such-as-10001 = 例如 10001
this-step-needs-a-status = 这个步骤需要你的 Jira 中的状态编号。各个安装的编号不同，未知的编号在 Jira 中显示为“?”。
common-action-word = 公共动作
common = { $name }（公共）
a-common-action-that-does = 不存在的公共动作
use-a-common-action = 使用公共动作
named-rights-that-the-application = 供应用程序查询的具名权限。它们不限制动作。
permission = 权限
permission-title = 权限

## Inspector: workflow

select-a-step-an-action = 选择一个步骤、动作或连线进行编辑。
initial-actions = 初始动作
global-actions = 全局动作
common-actions = 公共动作
conditions-on-every-action = 作用于所有动作的条件
registers = 注册变量
trigger-functions = 触发函数
another-way-to-start = 另一种开始方式
any-step-heading = 任意步骤
global-actions-are-on = 无论流程处于哪一步，全局动作都可供选择。
trigger-id = 触发编号
trigger-function = 触发函数
rules-switched-off-here = 此处已关闭的规则
switch-on = 开启

## Mod

your-settings-are-not = 未能使用你的设置
unsaved-work-cannot-be = 无法恢复未保存的内容
the-settings-were-not = 设置未能保存：{ $error }
no-copy-for-recovery = 未能保留恢复副本：{ $error }

## Palette

show-its-cell-in-the-table = 在表中显示对应的单元格
find-a-name-an-id = 查找名称、编号、状态或脚本
nothing-matches = 没有匹配项。

## Panels

problems = 问题
scenarios = 场景
sequence = 时序
changes = 改动
switch-to-simulate-and-this = 切换到“模拟”后，这里会显示谁发送了什么。

## Panels: problems

checking = 正在检查…
no-problems-found = 没有发现问题。
explored-but-not-proved = 已探索全部运行，但设计尚未得到证明。
it-was-assumed-that = 其中假定：
more-assumptions = ……另有 { $count } 项，点击查看全部。
only-possible = 可能：
switched-off-in-places = 部分位置已关闭：{ $rules }。
switch-all-on = 全部开启
about-this-rule = 关于这条规则
fix = 修复：{ $label }
show-the-run = 演示这次运行
switch-off-for-element = 对此元素关闭该规则
switch-off-for-file = 对此文件关闭该规则

## Panels: scenarios

no-scenarios-yet-save = 还没有场景。可在“模拟”中保存一次运行，或自动生成覆盖所有路径的场景。
passed-failed-they-cover = { $passed } 个通过，{ $failed } 个失败。覆盖了 { $coverage }，已在“设计”中着色。
run-all = 全部运行
generating = 正在生成…
generate = 生成
undo-delete = 撤销删除
more-for-scenario = { $title } 的更多操作
expect-what-happens-now = 以现在的结果为预期
delete-this-scenario = 删除这个场景
play-named = 播放 { $title }
verdict-failed = × 失败
verdict-passed = ✓ 通过
verdict-not-played = 未播放

## Panels: source

discard-this-text = 放弃这些文本
the-canvas-waits-for-valid = 文本有效之后才会替换画布上的设计。位置：{ $complaint }
this-file-is-large = 文件较大，因此只显示所选节点。
xml-source = XML 源文件
source = 源文件

## Picker

workflows-and-sagas = 工作流和 Saga
all-files = 所有文件

## Saga: inspector: activities

assign = 赋值
publish = 发布
send = 发送
respond = 响应
start-a-timer = 启动定时器
stop-a-timer = 停止定时器
make-a-request = 发出请求
log = 记录日志
if = 如果
go-to = 转到
finalize = 结束（Finalize）
throw = 抛出异常
catch = 捕获异常
do-nothing = 什么也不做
code-not-interpreted = 代码（不解释）
add-an-activity = 添加活动…
declare-data-in-the-sagas = 请先在 Saga 的表单中声明数据，点 ← 可返回那里。
address = 地址
timer = 定时器
request = 请求
text = 文本
comment = 注释
code = 代码
what-the-simulator-does = 模拟器代替它做的事
a-new-command = 新建命令…
exception-type = 异常类型

## Saga: inspector: declarations

handlers = 处理
finding-the-instance = 查找实例
such-as-message-orderid = 例如 message.OrderId
message-by-convention = 按约定为 message.{ $path }
by-id = 按编号
by-query = 按查询
such-as-saga-cart = 例如 saga.Cart == message.Cart
new-id = 新编号
the-same = 相同
drop-the-message = 丢弃消息
fault = 报错
redeliver-then-fault = 重新投递，之后报错
run-activities = 执行活动
if-none = 找不到时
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
raise-it-only-once = 只引发一次
its-parts-can-start = 组成事件可以启动 Saga
its-parts-count-in-final = 组成事件在 Final 中也计入
it-is-raised-once = 所有组成事件都到达后引发。组成事件因此在每个状态中都会被接受。
delay = 延迟
token-field = 令牌字段
an-activity-starts-it = 由某个活动启动它，到期后做什么由 { $name }.Received 的处理决定。
other-settings = 其他设置
responses = 响应
timeout = 超时
id-field = 编号字段
clear-the-id-after = 出错后清除编号
making-it-is-no = 发出请求不会转换状态：还要转到 { $state }。

## Saga: inspector: handlers

no-other-state = 无
an-event-that-is-handled = 在这里处理或忽略的事件会创建实例。
an-ordinary-state-which = 这是一个普通状态，Finalize 会转到这里。之后是否删除实例由 Saga 的设置决定。
these-apply-in-every = 这些处理适用于 Initial 和 Final 以外的所有状态，也包括你视为终点的状态。
ignore-event = 忽略 { $event }
handler = 处理
ignore = 忽略
hook = 钩子
edit-the-event = 编辑事件 { $event }
in = 所在状态
except-in = 除外
activities-in-order = 活动（按顺序）
with-no-activity-masstransit = 没有活动时 MassTransit 不会绑定任何东西，事件仍然是未处理的。
it-counts-only-in-a-state = 只在没有该事件处理的状态中才起作用。
when = 时机

## Saga: inspector

set-up-code = 配置代码
stepweave-does-not-interpret = Stepweave 不解释这段代码，导出时原样保留。
it-may-set-up = 它可能会配置状态机
back-to-the-saga = 返回 Saga
edit-message = 编辑 { $message }
choose = 请选择…
as-the-code-says = 以代码为准
add-ask = 添加…
not-c = 不是 C#：{ $error }。

## Saga: inspector: settings

namespace = 命名空间
not-known = 未知
outbox = 发件箱
on = 开启
off = 关闭
events = 事件
command-remark = （命令）
timers-requests-and-composite = 定时器、请求和组合事件
composite = 组合事件
in-any-state = 在任意状态中
order-of-the-statements = 语句的顺序
enums = 枚举
the-instances-class = 实例的类
carried-c = 随附的 C# 代码
what-uninterpreted-code-needs = 不解释的代码所依赖的内容，导出时原样保留。
usings = using 指令
using = using 指令
constructor-parameters = 构造函数参数
parameter = 参数
interfaces = 接口
members = 成员
member = 成员
types = 类型
never = 从不
when-finalized = 结束时
in-these-states = 处于这些状态时
on-a-condition = 满足条件时
deleted = 删除实例
completion-test = 完成判定
simulated-as = 模拟为
unhandled = 未处理时
events-fault = 事件报错
events-are-ignored = 忽略事件
ignored-on-a-condition = 满足条件时忽略
ignored-if = 忽略条件
unhandled-callback = 未处理事件的回调
handlers-for-one-event = 同一事件的各个处理按此顺序执行，组合事件在排在它之前的处理之后引发。
instance-class = 实例类
the-application-has-it = 应用程序中已有这个类
state-field = 状态字段
stored-as = 存储为
its-name = 名称
stored-as-number = 数字
stored-as-state = State 对象
from-3-on = 从 3 起
bases = 基类型
base = 基类型
other-members = 其他成员

## Saga: inspector: types

kind-of-message = 种类
command = 命令
result-event = 结果事件
answers = 应答
only-guessed-from-the-names = 只是根据名称推测的
in-csharp = C# 代码
form = 形式
record = 记录
property-record = 带属性的记录
display-name-in-errors = 错误中的名称
the-class-name = 与类名相同
interface = 接口
the-sagas = 与 Saga 相同
existing-type = 已有类型
none-generate-it = 无：自动生成
it-has-fields-that-are = 它还有未列出的字段
field-name = 字段名称
a-c-type = C# 类型
always-title = 恒为
at-first = 初始值
field = 字段
enum-item = 枚举
enum-name = 枚举名称
enum = 枚举

## Saga: simulate

of-must-be = 字段 { $field }（{ $event }）必须是{ $wanted }。
is-not-delivered = { $event } 未能投递：{ $stop }。
it-is-handled-here = 在此状态会被处理
it-is-ignored-here = 在此状态会被忽略
it-finds-no-instance = 它找不到实例
it-is-not-handled = 此状态不处理它
saga-run-cut-short = 设计已改变，这次运行只能进行到这里。接下来{ $stop }。
next-event-stops = 接下来是 { $event }，但{ $stop }。
faulted = 已出错
current = 当前
count-in-flight = {" "}· { $waiting } 条传递中
instance-deleted = 实例已删除
deliver-the-message-that-is-in-flight = 投递正在传递的消息
deliver-it-from-outside = 从外部投递
only-the-saga-itself = 只有 Saga 自己能引起它，而现在还没有

## Saga: simulate: panel

instance = 实例
in-state = 处于 { $state }
there-is-none-a-starting = 还没有实例。起始事件会创建一个。
meets-a-condition-that-only = “{ $name }”遇到一个只有应用程序才能求值的条件。它成立吗？
in-flight = 传递中
the-saga-itself = Saga 自己
saga-data = Saga 数据
not-known-word = 未知
published-by-the-saga = { $message }，由 Saga 发布
the-answer-to-guessed = { $command } 的应答（根据名称推测）
the-answer-to = { $command } 的应答
a-timer = 定时器
a-timeout-that-may = 可能未被取消的超时
a-copy = （副本）
stale = （已失效）
let-it-overtake-the-save = 让它抢在保存之前
duplicate-it = 重复一份
drop-it = 丢弃
more-for-message = { $name } 的更多操作
fire = 触发
deliver = 投递
it-has-been-replaced = 它已被替换或取消
send-event = 发送 { $event }
from-outside = 来自外部
the-saga-has-no = 这个 Saga 还没有事件。
duplicates-and-early-messages = 重复和提前到达的消息（{ $count }）
part-of-whole = { $part } / { $whole }

## Saga: simulate: sequence

dropped = （已丢弃）
duplicated = （已重复）
arrow-deleted = {" "}→ 已删除
arrow-ignored = （已忽略）
subscribers = 订阅者
service-for = { $command } 服务
deliver-a-message-and-this = 投递一条消息后，这里会显示谁发送了什么。
arrow-from-to = 从{ $from }到{ $to }：{ $label }

## Saga: step dialog

add-the-first-step = 添加第一个步骤
add-a-step-after = 在 { $state } 之后添加步骤
next-state = 下一状态
the-command-is-published = 进入这个状态时发布命令，它的结果事件推动 Saga 继续。如果事件会自行到来，命令可以留空。
such-as-validateorder = 例如 ValidateOrder

## Saga: table

hide-the-table = 隐藏表格
search-or-paste-an-exception = 搜索，或粘贴异常信息
search-the-table = 搜索表格
this-saga-does-not = 异常中提到的状态和事件并不都在这个 Saga 中。
cell-by-parent = ，由 { $state } 决定
if-its-filter-holds = ，前提是过滤条件成立
or-finds-no-instance = ，或者找不到实例
unless-the-setting-for-unhandled = ，除非未处理事件的设置将它忽略
cell-in-words = { $event } 在 { $state } 中：{ $cell }{ $remark }
once-the-saga-has = Saga 有了事件之后，这张表会显示每个状态如何对待每个事件。
state-named = 状态 { $name }
event-named = 事件 { $name }
a-parent-state-a-composite = 这个单元格还由父状态、组合事件或请求决定。请到那里修改。
edit-in-the-inspector = 在属性面板中编辑

## Simulate: history

history = 历史
earlier = 更早的 { $first } 条
go-to-entry = 转到第 { $number } 步：{ $action }

## Simulate

pause = 暂停
true = 成立
false = 不成立
your-answers = 你的回答
forget-this-answer = 忘掉这个回答
click-to-change-it = 点击可修改，对之后的动作生效

## Simulate: panel

what-can-happen-now = 现在可以做什么
automatic-word = 自动
acting-as = 当前身份
caller = 调用者
groups = 所属组
groups-word = 所属组
the-groups-that-the-caller = 调用者所属的组，用逗号分隔
act-as = 以 { $owner } 的身份操作
inputs = 输入
input = 输入 { $name }
not-given = 未提供
a-number-true-false = 数字、true、false 或文本。给数字加上引号就成为文本。
paused-inside-a-chain = 已在一连串自动动作中暂停。继续时沿用开始时的调用者、输入和回答；要修改它们，请后退并重新执行该动作。
next-action = 下一个动作
run-the-rest = 运行其余动作
the-case-is-complete = 流程实例已完成。
the-case-has-completed = 流程实例已完成，但有一个汇合从未触发。
there-is-no-initial = 没有初始动作，因此流程无法启动。
no-current-step-has = 当前步骤都没有动作，流程却还没有完成。
start-a-case = 启动流程
hover-an-action-to-see = 将指针停在动作上，可查看它可用或不可用的原因。
pause-before-each-automatic = 在每个自动动作之前暂停
arrives-at-a-join = “{ $name }”到达的汇合有一个只有应用程序才能求值的条件。它成立吗？
only-the-application-can = 只有应用程序知道
granted = 已授予
not-granted = 未授予
run-trigger = 运行 { $id }
skipped-functions = 跳过的函数
only-the-application-can-run = 只有应用程序才能运行它们。可以写明某个函数会设置什么，格式为“名称 = 值”，用逗号分隔。
variables = 变量

## Simulate: session

with-that-the-run = 这样的话，这次运行只能进行到这里。接下来{ $stop }。
the-trigger-function-did = 触发函数没有运行：{ $stop }。
workflow-run-cut-short = 设计已改变，这次运行只能进行到这里。对于{ $next }，{ $stop }。
refused = 被拒绝：{ $stop }。
the-engine-would-fail = 引擎会在这里出错：{ $stop }。流程实例保持原样。
unknown-action = 动作 { $id }
next-action-stops = 接下来是{ $action }，但{ $stop }。
complete = 已完成

## Start page

draw-a-workflow-or-a-saga = 绘制工作流或 Saga，找出其中的问题，再一步步模拟运行。
you-can-also-drop = 也可以把文件拖到窗口中，或直接粘贴 XML、规格文件或 C# 代码。
samples = 示例
recent-files = 最近的文件
saved-without-scenarios = 设计已保存，但场景没有保存
about-description = OSWorkflow 工作流与 MassTransit Saga 的设计、检查和模拟工具
untitled = 未命名
another-base = 或输入其他类型
computed-hint = 存储，而非计算
attributes = 特性
no-message = 不带消息
attributes-of = { $name } 的特性
cell-built-in = ，但只由它的组合事件、定时器或请求处理
problems-to-come = 绘制过程中发现的问题会显示在这里。
