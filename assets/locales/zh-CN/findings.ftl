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

missing-code = “{ $name }”中有一项没有填写{ $kind ->
        [beanshell] 脚本
       *[other] 类名
    }
    .detail = 实例一执行到这里，引擎就会抛出异常。
misplaced-class = “{ $name }”中的 { $class } 是{ $condition ->
        [true] 函数，不是条件
       *[false] 条件，不是函数
    }
    .detail = 实例一执行到这里，引擎就会抛出异常。
ignored-due-date = 引擎会忽略“{ $name }”中的到期时间“{ $value }”
    .detail = { $enters ->
        [true] 引擎只接受正的毫秒数，或保存毫秒数或日期的变量。
       *[false] 此结果不进入任何步骤。到期时间要写在进入步骤的结果上。
    }
unset-variable = “{ $name }”中没有任何地方设置 ${"{"}{ $variable }{"}"}
    .detail = 它来自同一动作中先执行的 { $function } 函数。没有该函数，步骤就没有负责人，除非应用程序传入。

## Why a run stops

stop-judged-elsewhere = 引擎只按含有此公共动作的最早步骤“{ $judged }”来判断，而该操作人在那里不能执行它
stop-repeated = 引擎在没有所属步骤的情况下再次执行自动动作“{ $action }”，并抛出异常
told-negated = { $verdict }，{ $holds ->
        [true] 但它必须为假
       *[false] 符合要求
    }
stop-missing-code = 有类名或脚本没有填写
stop-script-not-text = 它的全部内容只是一个 ${"{…}"}，得到的是 { $value } 而不是文本
told-repeated = 已不可用，但引擎记得它曾经可用，于是在没有所属步骤的情况下执行它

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
join-counts-send-back = “{ $action }”之后，汇合 { $join } 可能不等“{ $step }”就触发
    .detail = 该动作以汇合所等待的状态关闭了步骤，所以支路尚未完成，实例就继续往下走。
join-fires-on-old-data = 汇合 { $join } 可能在“{ $step }”仍打开时触发
    .detail = 退回之后，“{ $datum }”仍是上一轮的值，因为没有任何地方重置它。
only-abandon = 实例在“{ $step }”可能只剩“{ $action }”可做
    .detail = 无论谁来操作、输入什么，都没有别的出路，实例只能被放弃。
auto-repeats = “{ $action }”在并行支路中会多执行一次
    .detail = 引擎记得它曾经可用，于是在没有所属步骤的情况下再执行一次。{ $throws ->
        [true] 随后引擎抛出异常，引发它的动作失败。
       *[false] 这会多留下一个打开的步骤。
    }
common-action-refused = “{ $action }”在“{ $step }”中显示可用，却被拒绝
    .detail = 引擎只按含有该公共动作的最早步骤来判断，即“{ $judged }”。
depends-on-answers = 这取决于只有应用程序才能求值的代码。

## How far the search got

search-complete = 已探索所有运行（{ $states }）
search-to-faults = 已探索所有运行，各至其第一个问题为止（{ $states }）
search-assuming = 已探索所有运行（{ $states }），前提是：{ $assumptions }
search-stopped = 未能探索所有运行：{ $cause }
stopped-at-states = 搜索在达到 { $states } 个状态的上限时停止
stopped-at-memory = 搜索在 { $states } 个状态后达到 { $megabytes } MB 的内存上限
stopped-at-work = 要尝试的输入和回答太多，搜索在 { $states } 个状态后停止
stopped-at-pile = 步骤不断堆积，运行没有尽头
stopped-undecided = 无法判定是否每个实例都能结束，或某个疑似问题是否真会发生
growth-of-action = “{ $action }”同时依据太多输入或数据作判断。
growth-of-branches = 最多有 { $count } 个步骤同时打开且互相影响：{ $steps }。
growth-of-data = 这些实例数据的取值组合太多：{ $names }。
doubt-in-step = 这涉及处于“{ $step }”的实例。
growth-of-steps = 此设计有 { $count } 个步骤。
not-proved = 设计未得到证明：{ $cause }
    .detail = 已发现的问题依然成立，但可能还有其他问题。{ $growth }
assumed-condition = “{ $code }”的结果可真可假
assumed-validator = “{ $code }”会放行某些输入
assumed-function = “{ $code }”正常返回，且不改动工作流自己设置的数据
assumed-more = 另有 { $count } 项关于无法求值代码的假设
list-of-assumptions = { $first }；{ $next }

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
fix-wait-for-open-steps = 前面的步骤仍打开时也等待
fix-reset-at-split = 在分支处重置数据
fix-milliseconds = 按毫秒写成 { $delay }
fix-delete = 删除
