# The command line's help. The English stands in the comments on the arguments in src/cli.
# A command's attributes are its arguments; those that it lacks come from help-common.

help-common = 通用
    .usage = 用法：
    .commands = 命令
    .arguments = 参数
    .options = 选项
    .examples = 示例：
    .help = 显示帮助
    .version = 显示版本
    .subcommand = 显示此命令的帮助
    .file = 工作流、Saga 规格或 C# 状态机
    .format = 输出格式，默认为 text
    .output = 写入此处，不改动原文件
    .force = 即使目标文件不是同类的早先输出，或此后被编辑过，也替换它
    .no-reduction = 遍历并行支路的所有交错顺序
    .max-states = 搜索到这么多状态后停止，默认为 500000，使用 --no-reduction 时为 20000000
help-stepweave = 绘制、检查、模拟并导出 OSWorkflow（MyWF）工作流和 MassTransit Saga
    .files = 要在设计器中打开的工作流、Saga 规格或 C# 状态机
    .examples =
        示例：
          stepweave leave.xml                                   打开设计器
          stepweave check workflows/                            报告文件夹中的问题
          stepweave check OrderStateMachine.cs                  检查 MassTransit 状态机
          stepweave simulate leave.xml                          在提示符下单步执行一个实例
          stepweave export leave.xml --to xml -o engine.xml     写出供引擎使用的 XML
          stepweave export order.saga.json --to csharp -o out/  写出带测试的解决方案

        退出状态：0 成功；1 发现错误、场景失败或存在差异；2 用法有误或文件无法读取。
help-help = 显示本帮助，或某个命令的帮助
help-info = 列出文档的内容
help-check = 报告问题
    .paths = 工作流和 Saga，或包含它们的文件夹
    .format = 输出格式，默认为 text；sarif 用于代码扫描，github 用于 GitHub Actions 的注解
    .deny-warnings = 有警告时也以 1 退出
help-fix = 应用安全的快速修复
help-explain = 说明某条规则发现什么、为何重要以及如何修复
    .rule = 规则名，如 unknown-target；省略时列出所有规则
help-simulate = 在提示符下单步执行一个实例，或播放场景
    .scenario = 播放此场景，不在提示符下询问
help-test = 播放场景，并与其预期比较
    .scenarios = 默认为 FILE 旁边的 NAME.scenarios.json
    .junit = 同时把结果写成 JUnit XML
help-scenarios = 写出一小组运行，经过每个可达的结果或处理器
    .output = 写入此处，保留其中手写或手改的运行；`stepweave test` 会查找 NAME.scenarios.json
help-export = 把文档写成另一种格式
    .to = 目标格式；csharp 的输出是文件夹时，写出带测试的解决方案
    .view = 图片、关系图或网页所用的视图：overview 显示谁做什么，detail（默认）显示每个动作和结果
    .compare-with = 标出自此版本以来的变更；网页和 PDF 还会列出这些变更
    .output = 写入此处，而不是标准输出
help-layout = 重新布局并保存
    .format = 为 json 时只打印几何信息，不保存；默认为 text
    .view = --format json 打印哪个视图的几何信息，默认为 detail；只有 detail 的布局会被保存
help-diff = 说明哪些含义变了，哪些只是移动了
    .old = 旧版本
    .new = 新版本
help-completions = 打印供 shell 补全命令和选项的脚本
    .shell = 所用的 shell
