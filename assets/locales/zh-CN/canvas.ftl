## Words on cards

card-start = 开始
card-any-step = 任意步骤
card-auto = 自动
card-ends = 结束
card-common = 公共
card-restricted = 有条件
card-if = 若 { $condition }
card-otherwise = 否则
card-then = 然后
card-catch = 遇到 { $exception }
card-substate = 属于 { $parent }
card-owner = 负责人：{ $owner }
card-branch = 支路 { $number }
card-joined = 汇合后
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

## The first names of new elements

new-step = 步骤 { $id }
new-action = 动作 { $id }
new-onward = 提交
new-send-back = 退回
new-recall = 取回
new-note = 便笺

## Why an edit is refused

edit-gone = 该元素已不在文档中。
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
wire-to-note = 便笺不属于流程，连线不能指向它。
send-back-to-automatic = 前面只有自动步骤，退回后实例会立即再次流转过来。
send-back-from-first = 前面没有可以退回的位置。
send-back-out-of-branch = 从并行支路内退回，其他支路仍会继续运行。请把退回放在汇合之后的步骤上。
send-back-not-earlier = 退回只能指向同一路径上更早的位置。
recall-needs-sender = 取回需要前面直接相连的步骤或状态，中间不能有分支或汇合。
recall-needs-actor = 取回需要知道是谁发送了进入此状态的消息。请为该消息添加名为 Actor 的字段。
paste-other-kind = 工作流的步骤和 Saga 的状态不能互相粘贴。

## Commands

menu-insert = 插入
menu-arrange = 排列
gesture-append = 添加下一步
gesture-parallel = 添加并行块
gesture-send-back = 添加退回
gesture-send-back-to = 退回到…
gesture-recall = 添加取回
gesture-connect = 连接到…
gesture-disconnect = 断开连线
gesture-add-result = 添加结果或支路
gesture-add-note = 添加便笺
gesture-describe = 编辑说明
gesture-set-owner = 设置负责人
gesture-inspect = 转到侧边面板
gesture-cut = 剪切
gesture-copy = 复制
gesture-paste = 粘贴
gesture-duplicate = 创建副本
gesture-select-area = 框选
gesture-align-left = 左对齐
gesture-align-centre = 水平居中
gesture-align-right = 右对齐
gesture-align-top = 顶端对齐
gesture-align-inlet = 对齐到同一连线高度
gesture-align-bottom = 底端对齐
gesture-distribute-across = 横向等距分布
gesture-distribute-down = 纵向等距分布
gesture-make-space = 腾出空间
gesture-add-bend = 添加拐点
gesture-straighten = 清除拐点
gesture-zoom-to-selection = 缩放到所选内容
gesture-minimap = 显示或隐藏缩略图

## The context menu

here-step = 在此添加步骤
here-split = 在此添加分支
here-join = 在此添加汇合
here-state = 在此添加状态
here-note = 在此添加便笺
here-set-breakpoint = 设置断点
here-remove-breakpoint = 移除断点

## On the canvas

tool-step = + 步骤
tool-action = + 动作
tool-parallel = + 并行
tool-note = + 便笺
tool-state = + 状态
tool-handler = + 处理
tool-final = + 结束状态
tool-lay-out = 自动布局
tool-table = 表格
tool-fit = 适应
tool-select-area-hint = 拖出一个框，选中其中的内容。
tool-make-space-hint = 拖动可推开该线之后的所有内容；按方向键则从所选节点起推开。按 Esc 结束。
blank-workflow = 按 Tab 并输入第一个步骤的名称，或双击画布。
    再按 Tab 添加下一步。
blank-saga = 按 Tab 输入起始事件，再按 Tab 输入它进入的状态。
    “+ 步骤”可同时添加命令及其结果。
drag-new-step = 新步骤
drag-new-state = 新状态
drag-insert = 插入此处
typing-name = 新名称
typing-note = 便笺内容
typing-description = 这里要做什么
typing-owner = 由谁负责
step-owner = 负责人
step-description = 说明
note-text = 内容
note-hint = 便笺显示在画布和导出的图片中，引擎不会读取。
chooser-hint = 输入名称，或点击节点。
chooser-no-match = 没有匹配的名称。
tip-available-if = 可用条件：{ $condition }
tip-handle = 拖到新{ $kind ->
    [branch] 支路
    [handler] 处理
   *[action] 动作
    }要指向的位置
copied-nodes = 已复制 { $count } 个节点
laying-out = 正在布局…
layout-overtaken = 布局期间文档已更改，因此未采用该布局。
layout-failed = 布局失败，这是 Stepweave 的缺陷。文档未受影响。
drawing-failed = 无法绘制此版本，这是 Stepweave 的缺陷。仍可撤销和保存。
mended-title = 读取时已作修补；文本本身未更改
mended-slip = { $slip }。
mended-fix = 修复文件
mended-dismiss = 关闭此提示

## For screen readers

pad = 快捷操作
minimap = 缩略图
speech-row = { $node } 中的 { $row }
speech-pin = { $node } 的第 { $number } 个引脚
speech-handle = 从 { $node } 新建{ $kind ->
    [branch] 支路
    [handler] 处理
   *[action] 动作
    }
speech-problems = { $node } 的问题
speech-current = { $node }，当前：{ $standing }
speech-wire = 从 { $from } 到 { $to } 的连线
speech-loose-wire = 从 { $from } 出发、没有目标的连线
speech-selected = 已选中：{ $what }
speech-selected-count = 已选中 { $count } 个元素

## The sheet of keys and gestures

hint-add = 添加步骤
hint-add-how = 双击画布
hint-insert = 在连线中插入步骤
hint-insert-how = 双击连线，或把步骤拖到连线上
hint-connect = 连接或改连
hint-connect-how = 拖动引脚或箭头
hint-branch = 添加动作或支路
hint-branch-how = 从节点旁的 + 拖出
hint-bend = 弯折连线
hint-bend-how = 拖动连线；双击拐点可删除
hint-rename = 就地重命名
hint-rename-how = 双击，或按回车
hint-select = 多选
hint-select-how = Shift+点击、Shift+拖动、Ctrl+方向键
hint-travel = 沿流程移动选择
hint-travel-how = 方向键
hint-move = 移动
hint-move-how = 拖动，或 Shift+方向键
hint-pan = 平移
hint-pan-how = 拖动、滚动，或 Alt+方向键
hint-zoom = 缩放
hint-zoom-how = 双指捏合，或 Ctrl+滚动
hint-breakpoint = 设置断点
hint-breakpoint-how = 模拟时右键点击步骤
no-room-in-line = 连线上没有空位，而你摆放过的节点不会被移动。“自动布局”可以腾出位置。
aligned-onto-each-other = 有些节点现在互相遮挡。可以撤销。
