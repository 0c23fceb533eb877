<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Translated by a language model. No native speaker has reviewed it. -->
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>BeamFields</name>
    <message>
        <source>Beam&apos;s own Join runs in Java. This adds one in Python to the file.</source>
        <translation>Beam 自带的连接在 Java 中运行。此选项会在文件中加入用 Python 写的连接。</translation>
    </message>
    <message>
        <source>Bucket</source>
        <translation>存储桶</translation>
    </message>
    <message>
        <source>Join without Java</source>
        <translation>不用 Java 连接</translation>
    </message>
    <message>
        <source>None: use the local files</source>
        <translation>无：使用本地文件</translation>
    </message>
    <message>
        <source>Such as gs://bucket/sales. It takes the place of the folder that holds the data files. Copy them there yourself.</source>
        <translation>例如 gs://bucket/sales。它将取代数据文件所在的文件夹。请自行把文件复制过去。</translation>
    </message>
</context>
<context>
    <name>BeamSettingsDialog</name>
    <message>
        <source>Beam settings</source>
        <translation>Beam 设置</translation>
    </message>
    <message>
        <source>Beam&apos;s options</source>
        <translation>Beam 的选项</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>Such as --flink_master=host:8081 or --project=sales. With no address, Flink and Spark run on this machine. Put a value with spaces in double quotes.</source>
        <translation>例如 --flink_master=host:8081 或 --project=sales。不给地址时，Flink 和 Spark 在本机运行。含空格的值请用双引号括起。</translation>
    </message>
    <message>
        <source>Tenon&apos;s own, installed on first use</source>
        <translation>Tenon 专用的，首次使用时安装</translation>
    </message>
    <message>
        <source>The full path of a Python that has apache-beam[yaml]. It also runs the pipeline&apos;s own functions in previews, with the packages that it has.</source>
        <translation>装有 apache-beam[yaml] 的 Python 的完整路径。预览时也用它及其软件包来运行管道自带的函数。</translation>
    </message>
</context>
<context>
    <name>CanvasMenus</name>
    <message>
        <source>&amp;Actual size</source>
        <translation>实际大小(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>删除(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Export the graph as a picture…</source>
        <translation>将流程图导出为图片(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Fit</source>
        <translation>适应窗口(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Lay out</source>
        <translation>自动布局(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>粘贴(&amp;P)</translation>
    </message>
    <message>
        <source>Add a &amp;step…</source>
        <translation>添加步骤(&amp;S)…</translation>
    </message>
    <message>
        <source>C&amp;onnect to…</source>
        <translation>连接到(&amp;O)…</translation>
    </message>
    <message>
        <source>Ctrl++</source>
        <translation>Ctrl++</translation>
    </message>
    <message>
        <source>Ctrl+0</source>
        <translation>Ctrl+0</translation>
    </message>
    <message>
        <source>Ctrl+=</source>
        <translation>Ctrl+=</translation>
    </message>
    <message>
        <source>Ctrl+D</source>
        <translation>Ctrl+D</translation>
    </message>
    <message>
        <source>Ctrl+K</source>
        <translation>Ctrl+K</translation>
    </message>
    <message>
        <source>Ctrl+L</source>
        <translation>Ctrl+L</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>剪切(&amp;T)</translation>
    </message>
    <message>
        <source>Duplicat&amp;e</source>
        <translation>创建副本(&amp;E)</translation>
    </message>
    <message>
        <source>Export the graph as a picture</source>
        <translation>将流程图导出为图片</translation>
    </message>
    <message>
        <source>Open or close the co&amp;mposite</source>
        <translation>展开或折叠复合步骤(&amp;M)</translation>
    </message>
    <message>
        <source>PNG pictures (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>Put on a w&amp;ire…</source>
        <translation>放到连线上(&amp;I)…</translation>
    </message>
    <message>
        <source>Re&amp;name</source>
        <translation>重命名(&amp;N)</translation>
    </message>
    <message>
        <source>SVG pictures (*.svg)</source>
        <translation>SVG 图片 (*.svg)</translation>
    </message>
    <message>
        <source>Select &amp;all</source>
        <translation>全选(&amp;A)</translation>
    </message>
    <message>
        <source>Select the next &amp;wire</source>
        <translation>选择下一条连线(&amp;W)</translation>
    </message>
    <message>
        <source>Zoom &amp;in</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
</context>
<context>
    <name>CardsSection</name>
    <message>
        <source>Add an input</source>
        <translation>添加输入</translation>
    </message>
</context>
<context>
    <name>ChangedRows</name>
    <message>
        <source>null</source>
        <translation>null</translation>
    </message>
</context>
<context>
    <name>ChangesSection</name>
    <message>
        <source>After an edit to this Join, the rows that it gained and lost show here.</source>
        <translation>编辑此连接后，这里会显示增加和丢失的行。</translation>
    </message>
    <message>
        <source>Against the result before the last edit to this Join. Up to 1,000 of each are listed.</source>
        <translation>与上次编辑此连接之前的结果相比。每类最多列出 1,000 行。</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在比较…</translation>
    </message>
    <message>
        <source>Gained: %1</source>
        <translation>增加：%1</translation>
    </message>
    <message>
        <source>Lost: %1</source>
        <translation>丢失：%1</translation>
    </message>
    <message>
        <source>Rows gained or lost</source>
        <translation>增加或丢失的行</translation>
    </message>
    <message>
        <source>Rows that changed</source>
        <translation>有变化的行</translation>
    </message>
    <message>
        <source>The last edit to this Join changed no row.</source>
        <translation>上次编辑此连接没有改变任何行。</translation>
    </message>
</context>
<context>
    <name>ColumnsField</name>
    <message>
        <source>Add a column</source>
        <translation>添加列</translation>
    </message>
    <message>
        <source>Remove this column</source>
        <translation>移除此列</translation>
    </message>
</context>
<context>
    <name>Commands</name>
    <message>
        <source>&amp;Canvas</source>
        <translation>画布(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>深色(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Find in the YAML</source>
        <translation>在 YAML 中查找(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>浅色(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Memory…</source>
        <translation>内存(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Pipeline</source>
        <translation>管道(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Split</source>
        <translation>分屏(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;YAML</source>
        <translation>YAML(&amp;Y)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Ctrl+1</source>
        <translation>Ctrl+1</translation>
    </message>
    <message>
        <source>Ctrl+2</source>
        <translation>Ctrl+2</translation>
    </message>
    <message>
        <source>Ctrl+3</source>
        <translation>Ctrl+3</translation>
    </message>
    <message>
        <source>Ctrl+R</source>
        <translation>Ctrl+R</translation>
    </message>
    <message>
        <source>Ctrl+Shift+Z</source>
        <translation>Ctrl+Shift+Z</translation>
    </message>
    <message>
        <source>Follow the &amp;system</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>Next &amp;panel</source>
        <translation>下一个面板(&amp;P)</translation>
    </message>
    <message>
        <source>Next &amp;problem</source>
        <translation>下一个问题(&amp;P)</translation>
    </message>
    <message>
        <source>Read the data &amp;again</source>
        <translation>重新读取数据(&amp;A)</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Run &amp;on</source>
        <translation>运行位置(&amp;O)</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
</context>
<context>
    <name>CompositeItem</name>
    <message numerus="yes">
        <source>%n steps</source>
        <translation>
            <numerusform>%n 个步骤</numerusform>
        </translation>
    </message>
    <message>
        <source>1 step</source>
        <translation>1 个步骤</translation>
    </message>
</context>
<context>
    <name>ConfigGestures</name>
    <message>
        <source>A field needs a name.</source>
        <translation>字段需要名称。</translation>
    </message>
    <message>
        <source>Change %1</source>
        <translation>更改%1</translation>
    </message>
    <message>
        <source>There is already a field &apos;%1&apos;.</source>
        <translation>已有字段“%1”。</translation>
    </message>
</context>
<context>
    <name>Draft</name>
    <message>
        <source>There is no step &apos;%1&apos;.</source>
        <translation>没有步骤“%1”。</translation>
    </message>
</context>
<context>
    <name>EntriesField</name>
    <message>
        <source>A Python function</source>
        <translation>Python 函数</translation>
    </message>
    <message>
        <source>A computed field</source>
        <translation>计算字段</translation>
    </message>
    <message>
        <source>Add a field</source>
        <translation>添加字段</translation>
    </message>
    <message>
        <source>Add a total</source>
        <translation>添加汇总</translation>
    </message>
    <message>
        <source>Expression</source>
        <translation>表达式</translation>
    </message>
    <message>
        <source>Field name</source>
        <translation>字段名</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Remove this field</source>
        <translation>移除此字段</translation>
    </message>
    <message>
        <source>expression</source>
        <translation>表达式</translation>
    </message>
</context>
<context>
    <name>EqualitiesSection</name>
    <message>
        <source>Add an equality</source>
        <translation>添加相等条件</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Column of the earlier input</source>
        <translation>前一个输入的列</translation>
    </message>
    <message>
        <source>Column of the later input</source>
        <translation>后一个输入的列</translation>
    </message>
    <message>
        <source>Match rows where</source>
        <translation>匹配条件</translation>
    </message>
    <message>
        <source>Remove this equality</source>
        <translation>移除此相等条件</translation>
    </message>
    <message>
        <source>Tenon chose keys by measuring the data. Change any that it got wrong.</source>
        <translation>Tenon 通过测量数据选择了键。如有不对，请更改。</translation>
    </message>
    <message>
        <source>suggested</source>
        <translation>建议</translation>
    </message>
</context>
<context>
    <name>ErrorHandlingField</name>
    <message>
        <source>Its name</source>
        <translation>输出名称</translation>
    </message>
    <message>
        <source>Rows that fail</source>
        <translation>失败的行</translation>
    </message>
    <message>
        <source>Send rows that fail to an output of their own</source>
        <translation>将失败的行送到单独的输出</translation>
    </message>
    <message>
        <source>Send them to an output of their own</source>
        <translation>送到单独的输出</translation>
    </message>
    <message>
        <source>Stop above this share</source>
        <translation>超过此比例则停止</translation>
    </message>
    <message>
        <source>such as 0.1</source>
        <translation>例如 0.1</translation>
    </message>
</context>
<context>
    <name>ExpectationsSection</name>
    <message>
        <source>%1 do not</source>
        <translation>%1 行不符合</translation>
    </message>
    <message>
        <source>1 does not</source>
        <translation>1 行不符合</translation>
    </message>
    <message>
        <source>A rate is a number above 0, up to 100.</source>
        <translation>比例须大于 0 且不超过 100。</translation>
    </message>
    <message>
        <source>Counting…</source>
        <translation>正在计数…</translation>
    </message>
    <message>
        <source>Each row of %1 has a key for %2</source>
        <translation>%1 的每一行都有用于 %2 的键</translation>
    </message>
    <message>
        <source>Each row of %1 has at least one in %2</source>
        <translation>%1 的每一行在 %2 中至少有一行匹配</translation>
    </message>
    <message>
        <source>Each row of %1 has at most one in %2</source>
        <translation>%1 的每一行在 %2 中至多有一行匹配</translation>
    </message>
    <message>
        <source>Each row of %1 has exactly one in %2</source>
        <translation>%1 的每一行在 %2 中恰有一行匹配</translation>
    </message>
    <message>
        <source>Expectations are offered once keys link all inputs.</source>
        <translation>所有输入都由键关联后，即可设置预期。</translation>
    </message>
    <message>
        <source>Minimum rate, in %:</source>
        <translation>最低比例（%）：</translation>
    </message>
    <message>
        <source>Minimum rate, in percent</source>
        <translation>最低比例（百分比）</translation>
    </message>
    <message>
        <source>Now %1. Not so: %2</source>
        <translation>当前为 %1。不符合：%2</translation>
    </message>
    <message>
        <source>Tick what must stay true. A run that breaks it fails before any output is replaced.</source>
        <translation>勾选必须始终成立的条件。违反条件的运行会在替换任何输出之前失败。</translation>
    </message>
    <message>
        <source>holds</source>
        <translation>成立</translation>
    </message>
    <message>
        <source>holds, at %1</source>
        <translation>成立，为 %1</translation>
    </message>
</context>
<context>
    <name>ExpressionEdit</name>
    <message>
        <source>Ctrl+Space for columns</source>
        <translation>按 Ctrl+Space 选择列</translation>
    </message>
</context>
<context>
    <name>FieldsSection</name>
    <message>
        <source>Click a name to change it. Drag a row, or press Alt+Up or Alt+Down, to move it.</source>
        <translation>点击名称可修改。拖动一行，或按 Alt+↑、Alt+↓ 可移动它。</translation>
    </message>
    <message>
        <source>Fields</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>Give the clashing fields readable names</source>
        <translation>为重名字段取易读的名称</translation>
    </message>
</context>
<context>
    <name>FileCommands</name>
    <message>
        <source>&amp;Discard</source>
        <translation>放弃(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Overwrite</source>
        <translation>覆盖(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Save anyway</source>
        <translation>仍然保存(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>Add data files</source>
        <translation>添加数据文件</translation>
    </message>
    <message>
        <source>Beam YAML pipelines (*.yaml *.yml);;All files (*)</source>
        <translation>Beam YAML 管道 (*.yaml *.yml);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Data files (%1);;All files (*)</source>
        <translation>数据文件 (%1);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Fix the error first, or save now and correct the relative paths yourself.</source>
        <translation>请先修正错误，或现在保存，再自行更正相对路径。</translation>
    </message>
    <message>
        <source>If you overwrite the file, those changes are lost.</source>
        <translation>如果覆盖文件，那些更改将会丢失。</translation>
    </message>
    <message>
        <source>Open a pipeline</source>
        <translation>打开管道</translation>
    </message>
    <message>
        <source>Save &amp;as…</source>
        <translation>另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Save the changes to %1?</source>
        <translation>要保存对 %1 的更改吗？</translation>
    </message>
    <message>
        <source>Save the pipeline</source>
        <translation>保存管道</translation>
    </message>
    <message>
        <source>Stop writing rows?</source>
        <translation>要停止写入吗？</translation>
    </message>
    <message>
        <source>The YAML has an error, so Tenon cannot adjust its data paths to the new folder.</source>
        <translation>YAML 有错误，Tenon 无法按新文件夹调整其中的数据路径。</translation>
    </message>
    <message>
        <source>The files that are being written stay as they were before.</source>
        <translation>正在写入的文件将保持原样。</translation>
    </message>
    <message>
        <source>They are lost if you do not.</source>
        <translation>如不保存，更改将会丢失。</translation>
    </message>
    <message>
        <source>This is your own copy of the example, in %1.</source>
        <translation>这是你自己的示例副本，位于 %1。</translation>
    </message>
</context>
<context>
    <name>FileMenu</name>
    <message>
        <source>&amp;New</source>
        <translation>新建(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>Add &amp;data files…</source>
        <translation>添加数据文件(&amp;D)…</translation>
    </message>
    <message>
        <source>Add data files</source>
        <translation>添加数据文件</translation>
    </message>
    <message>
        <source>Ctrl+E</source>
        <translation>Ctrl+E</translation>
    </message>
    <message>
        <source>Ctrl+I</source>
        <translation>Ctrl+I</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation>Ctrl+Shift+S</translation>
    </message>
    <message>
        <source>E&amp;xport for Beam…</source>
        <translation>为 Beam 导出(&amp;X)…</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open the &amp;example</source>
        <translation>打开示例(&amp;E)</translation>
    </message>
    <message>
        <source>Save &amp;as…</source>
        <translation>另存为(&amp;A)…</translation>
    </message>
</context>
<context>
    <name>FileWatcher</name>
    <message>
        <source>%1 changed on disk and was reloaded.</source>
        <translation>%1 在磁盘上已更改，已重新加载。</translation>
    </message>
    <message>
        <source>%1 was moved or deleted. Save to keep it.</source>
        <translation>%1 已被移动或删除。保存即可保留它。</translation>
    </message>
    <message>
        <source>&amp;Keep my edits</source>
        <translation>保留我的编辑(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Reload</source>
        <translation>重新加载(&amp;R)</translation>
    </message>
    <message>
        <source>Another program has changed %1.</source>
        <translation>另一个程序更改了 %1。</translation>
    </message>
    <message>
        <source>You have unsaved edits. If you reload the file, Undo brings them back.</source>
        <translation>你有未保存的编辑。重新加载文件后，可以用“撤销”找回它们。</translation>
    </message>
</context>
<context>
    <name>FlagField</name>
    <message>
        <source>%1 (as found)</source>
        <translation>%1（自动识别）</translation>
    </message>
</context>
<context>
    <name>FunctionEdit</name>
    <message>
        <source>Function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Python file</source>
        <translation>Python 文件</translation>
    </message>
    <message>
        <source>Python function</source>
        <translation>Python 函数</translation>
    </message>
    <message>
        <source>in</source>
        <translation>位于</translation>
    </message>
</context>
<context>
    <name>GraphGestures</name>
    <message>
        <source>%1 is a source, so it takes no input.</source>
        <translation>%1 是数据源，不接受输入。</translation>
    </message>
    <message>
        <source>%1 writes a file, so it has no output.</source>
        <translation>%1 写入文件，因此没有输出。</translation>
    </message>
    <message>
        <source>Add %1</source>
        <translation>添加%1</translation>
    </message>
    <message>
        <source>Add data files</source>
        <translation>添加数据文件</translation>
    </message>
    <message>
        <source>Connect %1 to %2</source>
        <translation>将 %1 连到 %2</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>创建副本</translation>
    </message>
    <message>
        <source>Lay out</source>
        <translation>自动布局</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>移动</translation>
    </message>
    <message>
        <source>Move a wire</source>
        <translation>移动连线</translation>
    </message>
    <message>
        <source>Only a step with a free input and an output can go on a wire, and %1 is not one.</source>
        <translation>只有带空闲输入且有输出的步骤才能放到连线上，%1 不符合。</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Put %1 on a wire</source>
        <translation>将 %1 放到连线上</translation>
    </message>
    <message>
        <source>Rename %1</source>
        <translation>重命名 %1</translation>
    </message>
    <message>
        <source>Tenon cannot tell what kind of file &apos;%1&apos; is. Add a Read step and choose it there.</source>
        <translation>Tenon 无法判断“%1”的文件类型。请添加读取步骤并在其中选择该文件。</translation>
    </message>
    <message>
        <source>There is no file &apos;%1&apos;.</source>
        <translation>没有文件“%1”。</translation>
    </message>
</context>
<context>
    <name>HelpMenu</name>
    <message>
        <source>&amp;About Tenon</source>
        <translation>关于 Tenon(&amp;A)</translation>
    </message>
    <message>
        <source>About &amp;Qt</source>
        <translation>关于 Qt(&amp;Q)</translation>
    </message>
    <message>
        <source>About Tenon</source>
        <translation>关于 Tenon</translation>
    </message>
    <message>
        <source>Free software under the Apache License 2.0.</source>
        <translation>依据 Apache License 2.0 发布的自由软件。</translation>
    </message>
    <message>
        <source>Joins and shapes tables of data, and saves the work as a Beam YAML pipeline.</source>
        <translation>连接和整理数据表，并将工作保存为 Beam YAML 管道。</translation>
    </message>
</context>
<context>
    <name>InputsSection</name>
    <message>
        <source>Add an input</source>
        <translation>添加输入</translation>
    </message>
    <message>
        <source>Choose a step</source>
        <translation>选择步骤</translation>
    </message>
    <message>
        <source>Disconnect</source>
        <translation>断开</translation>
    </message>
    <message>
        <source>Input %1</source>
        <translation>输入 %1</translation>
    </message>
    <message>
        <source>Reads from</source>
        <translation>读取自</translation>
    </message>
</context>
<context>
    <name>JoinEditor</name>
    <message>
        <source>Changed: +%1 −%2</source>
        <translation>变化：+%1 −%2</translation>
    </message>
    <message>
        <source>Expectations</source>
        <translation>预期</translation>
    </message>
    <message>
        <source>Expectations (%1 broken)</source>
        <translation>预期（%1 项未满足）</translation>
    </message>
    <message>
        <source>Expectations (%1)</source>
        <translation>预期（%1）</translation>
    </message>
    <message>
        <source>Fields</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>Fields (needs a look)</source>
        <translation>字段（需要检查）</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配情况</translation>
    </message>
    <message>
        <source>What changed</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>What the Join gives</source>
        <translation>连接的结果</translation>
    </message>
</context>
<context>
    <name>JoinForm</name>
    <message>
        <source>Open Join editor</source>
        <translation>打开连接编辑器</translation>
    </message>
    <message>
        <source>Open Join editor (Enter on the canvas)</source>
        <translation>打开连接编辑器（在画布上按 Enter）</translation>
    </message>
    <message>
        <source>To compare them as numbers, open the Join editor and choose Fix.</source>
        <translation>要按数字比较，请打开连接编辑器并选择“修复”。</translation>
    </message>
</context>
<context>
    <name>JoinGestures</name>
    <message>
        <source>A field needs a name. To leave it out, clear its tick.</source>
        <translation>字段需要名称。若不需要它，请取消勾选。</translation>
    </message>
    <message>
        <source>Change an equality</source>
        <translation>更改相等条件</translation>
    </message>
    <message>
        <source>Change an expectation</source>
        <translation>更改预期</translation>
    </message>
    <message>
        <source>Change the join type</source>
        <translation>更改连接类型</translation>
    </message>
    <message>
        <source>Choose columns of two different inputs.</source>
        <translation>请选择两个不同输入的列。</translation>
    </message>
    <message>
        <source>Choose fields</source>
        <translation>选择字段</translation>
    </message>
    <message>
        <source>Remove an equality</source>
        <translation>移除相等条件</translation>
    </message>
    <message>
        <source>Rename a field</source>
        <translation>重命名字段</translation>
    </message>
    <message>
        <source>Rename an input</source>
        <translation>重命名输入</translation>
    </message>
    <message>
        <source>Rename clashing fields</source>
        <translation>重命名重名字段</translation>
    </message>
    <message>
        <source>Reorder fields</source>
        <translation>调整字段顺序</translation>
    </message>
    <message>
        <source>Reorder the inputs</source>
        <translation>调整输入顺序</translation>
    </message>
    <message>
        <source>There is already a field &apos;%1&apos;.</source>
        <translation>已有字段“%1”。</translation>
    </message>
    <message>
        <source>Use a suggested key</source>
        <translation>使用建议的键</translation>
    </message>
    <message>
        <source>Use the suggested keys</source>
        <translation>使用建议的键</translation>
    </message>
</context>
<context>
    <name>JoinInputsSection</name>
    <message>
        <source>Alias of input %1</source>
        <translation>输入 %1 的别名</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Keep the unmatched rows of input %1</source>
        <translation>保留输入 %1 未匹配的行</translation>
    </message>
    <message>
        <source>Keep unmatched rows</source>
        <translation>保留未匹配的行</translation>
    </message>
    <message>
        <source>The name that this Join knows the input by</source>
        <translation>此连接对该输入的称呼</translation>
    </message>
</context>
<context>
    <name>JoinSplit</name>
    <message>
        <source>A Join can be split once all its inputs give rows.</source>
        <translation>所有输入都产生行之后，才能拆分连接。</translation>
    </message>
    <message>
        <source>Clear this Join&apos;s expectations first: after a split they would speak of other rows.</source>
        <translation>请先清除此连接的预期：拆分后，它们针对的将是其他行。</translation>
    </message>
    <message>
        <source>Split the Join</source>
        <translation>拆分连接</translation>
    </message>
    <message>
        <source>The inputs before this one are not all linked to each other. Link or reorder them first.</source>
        <translation>此输入之前的各输入尚未全部相互关联。请先关联它们或调整顺序。</translation>
    </message>
</context>
<context>
    <name>JoinWords</name>
    <message>
        <source>%1 inner join %2</source>
        <translation>%1 内连接 %2</translation>
    </message>
    <message>
        <source>%1 left join %2</source>
        <translation>%1 左连接 %2</translation>
    </message>
    <message>
        <source>%1 outer join %2</source>
        <translation>%1 全外连接 %2</translation>
    </message>
    <message>
        <source>%1 right join %2</source>
        <translation>%1 右连接 %2</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>&lt;1%</source>
        <translation>&lt;1%</translation>
    </message>
    <message>
        <source>&gt;99%</source>
        <translation>&gt;99%</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>大小写</translation>
    </message>
    <message>
        <source>Date format</source>
        <translation>日期格式</translation>
    </message>
    <message>
        <source>Leading zeros</source>
        <translation>前导零</translation>
    </message>
    <message>
        <source>Number format</source>
        <translation>数字格式</translation>
    </message>
    <message>
        <source>Spaces</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>Unicode form</source>
        <translation>Unicode 形式</translation>
    </message>
    <message>
        <source>countless</source>
        <translation>多到无法计数</translation>
    </message>
    <message>
        <source>many to many</source>
        <translation>多对多</translation>
    </message>
    <message>
        <source>many to one</source>
        <translation>多对一</translation>
    </message>
    <message>
        <source>one to many</source>
        <translation>一对多</translation>
    </message>
    <message>
        <source>one to one</source>
        <translation>一对一</translation>
    </message>
    <message>
        <source>the rows so far</source>
        <translation>目前的结果</translation>
    </message>
</context>
<context>
    <name>LineField</name>
    <message>
        <source>Choose a file</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>Insert a column</source>
        <translation>插入列</translation>
    </message>
    <message>
        <source>Locate the missing file</source>
        <translation>定位缺失的文件</translation>
    </message>
    <message>
        <source>Locate…</source>
        <translation>定位…</translation>
    </message>
    <message>
        <source>Read from</source>
        <translation>读取自</translation>
    </message>
    <message>
        <source>The input&apos;s columns are not known yet</source>
        <translation>尚不知道输入有哪些列</translation>
    </message>
    <message>
        <source>Usual files (%1);;All files (*)</source>
        <translation>常用文件 (%1);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Write to</source>
        <translation>写入到</translation>
    </message>
</context>
<context>
    <name>MemoryDialog</name>
    <message>
        <source>%1, which is half of this machine&apos;s</source>
        <translation>%1，即本机内存的一半</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Give the full path of a folder that you can write to.</source>
        <translation>请填写可写入文件夹的完整路径。</translation>
    </message>
    <message>
        <source>It needs about as much free space as the data takes. Nothing is left there.</source>
        <translation>所需的可用空间与数据大小相当。用完后不会留下文件。</translation>
    </message>
    <message>
        <source>Joins, Combines and sorted views that need more go to disk. They take longer, and a Join&apos;s or Combine&apos;s rows come in another order.</source>
        <translation>超出上限的 Join、Combine 和排序视图会暂存到磁盘。这样耗时更长，Join 或 Combine 的行顺序也会不同。</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Memory limit in MB</source>
        <translation>内存上限（MB）</translation>
    </message>
    <message>
        <source>Spill folder</source>
        <translation>暂存文件夹</translation>
    </message>
    <message>
        <source>The limit must be at least %1.</source>
        <translation>上限至少为 %1。</translation>
    </message>
</context>
<context>
    <name>NodeFace</name>
    <message>
        <source>%1 so far</source>
        <translation>目前 %1</translation>
    </message>
    <message>
        <source>%1, from a stand-in</source>
        <translation>%1，来自替身文件</translation>
    </message>
    <message>
        <source>Counting…</source>
        <translation>正在计数…</translation>
    </message>
    <message>
        <source>Not counted</source>
        <translation>未计数</translation>
    </message>
    <message>
        <source>Output %1</source>
        <translation>输出 %1</translation>
    </message>
    <message>
        <source>Output %1: %2</source>
        <translation>输出 %1：%2</translation>
    </message>
    <message>
        <source>Runs on Beam only</source>
        <translation>仅能在 Beam 上运行</translation>
    </message>
    <message>
        <source>Waiting for %1</source>
        <translation>正在等待 %1</translation>
    </message>
    <message>
        <source>Waiting for your trust</source>
        <translation>正在等待您的信任</translation>
    </message>
</context>
<context>
    <name>OptionField</name>
    <message>
        <source>Found: %1</source>
        <translation>已识别：%1</translation>
    </message>
    <message>
        <source>comma</source>
        <translation>逗号</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>pipe</source>
        <translation>竖线</translation>
    </message>
    <message>
        <source>point</source>
        <translation>句点</translation>
    </message>
    <message>
        <source>semicolon</source>
        <translation>分号</translation>
    </message>
    <message>
        <source>space</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>tab</source>
        <translation>制表符</translation>
    </message>
</context>
<context>
    <name>Recovery</name>
    <message>
        <source>%1, last edited %2.</source>
        <translation>%1，最后编辑于 %2。</translation>
    </message>
    <message>
        <source>&amp;Discard</source>
        <translation>放弃(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Restore</source>
        <translation>恢复(&amp;R)</translation>
    </message>
    <message>
        <source>A new pipeline in %1, last edited %2.</source>
        <translation>%1 中的新管道，最后编辑于 %2。</translation>
    </message>
    <message>
        <source>Ask &amp;next time</source>
        <translation>下次再问(&amp;N)</translation>
    </message>
    <message>
        <source>Tenon stopped before your work was saved. Restore it?</source>
        <translation>Tenon 在你保存工作之前停止了。要恢复吗？</translation>
    </message>
    <message>
        <source>Unsaved work would not survive a crash, because Tenon cannot write to %1.</source>
        <translation>Tenon 无法写入 %1，崩溃时未保存的工作将会丢失。</translation>
    </message>
</context>
<context>
    <name>RunOnMenu</name>
    <message>
        <source>&amp;Install</source>
        <translation>安装(&amp;I)</translation>
    </message>
    <message>
        <source>Beam &amp;settings…</source>
        <translation>Beam 设置(&amp;S)…</translation>
    </message>
    <message>
        <source>Install what this run needs?</source>
        <translation>要安装本次运行所需的组件吗？</translation>
    </message>
    <message>
        <source>Run on</source>
        <translation>运行位置</translation>
    </message>
    <message>
        <source>Run on %1</source>
        <translation>在 %1 上运行</translation>
    </message>
    <message>
        <source>Tenon downloads it once, into %1:</source>
        <translation>Tenon 只下载一次，存放在 %1：</translation>
    </message>
</context>
<context>
    <name>SheetButton</name>
    <message>
        <source>Choose a sheet</source>
        <translation>选择工作表</translation>
    </message>
    <message>
        <source>The workbook cannot be read</source>
        <translation>无法读取工作簿</translation>
    </message>
</context>
<context>
    <name>SourceForm</name>
    <message>
        <source>More options</source>
        <translation>更多选项</translation>
    </message>
</context>
<context>
    <name>Specs</name>
    <message>
        <source>&apos;minimal&apos; if quotes may enclose a cell, or &apos;none&apos; if they are plain text.</source>
        <translation>若引号可以包围单元格，则为 &apos;minimal&apos;；若引号只是普通文本，则为 &apos;none&apos;。</translation>
    </message>
    <message>
        <source>A JSON Schema, such as {type: object, properties: {qty: {type: integer, minimum: 0}}, required: [qty]}. A null counts as missing.</source>
        <translation>一个 JSON Schema，例如 {type: object, properties: {qty: {type: integer, minimum: 0}}, required: [qty]}。null 视为缺失。</translation>
    </message>
    <message>
        <source>A Python condition, such as country == &apos;NO&apos; and qty &gt; 1.</source>
        <translation>Python 条件，例如 country == &apos;NO&apos; and qty &gt; 1。</translation>
    </message>
    <message>
        <source>A Python expression that gives an output&apos;s name, such as &apos;large&apos; if qty &gt; 9 else &apos;small&apos;.</source>
        <translation>给出输出名称的 Python 表达式，例如 &apos;large&apos; if qty &gt; 9 else &apos;small&apos;。</translation>
    </message>
    <message>
        <source>A YAML list of rows, such as [{id: 1, name: Elm}].</source>
        <translation>行的 YAML 列表，例如 [{id: 1, name: Elm}]。</translation>
    </message>
    <message>
        <source>A YAML list of rows, such as [{id: 1, name: Elm}]. A field that is null may be left out.</source>
        <translation>由行组成的 YAML 列表，例如 [{id: 1, name: Elm}]。值为 null 的字段可以省略。</translation>
    </message>
    <message>
        <source>A list of names, such as [small, large]. Other steps read them as Name.small.</source>
        <translation>名称列表，例如 [small, large]。其他步骤以 Name.small 的形式读取。</translation>
    </message>
    <message>
        <source>A list of timestamp, window_start, window_end, window_string, window_type, window_object and pane_info, or a map from new names to those. Without it, the first three.</source>
        <translation>由 timestamp、window_start、window_end、window_string、window_type、window_object 和 pane_info 组成的列表，或从新名称到这些项的映射。不填则取前三项。</translation>
    </message>
    <message>
        <source>A list with a name for each field; by default their own.</source>
        <translation>一个列表，每个字段一个名称；默认用字段自己的名称。</translation>
    </message>
    <message>
        <source>A name and a Python expression for each, such as total: price * qty.</source>
        <translation>每项包含名称和 Python 表达式，例如 total: price * qty。</translation>
    </message>
    <message>
        <source>A name, a function and a value for each. &apos;count&apos; counts rows and &apos;group&apos; lists their values; the others skip nulls.</source>
        <translation>每项各有名称、函数和值。&apos;count&apos; 统计行数，&apos;group&apos; 列出各行的值；其他函数会跳过 null。</translation>
    </message>
    <message>
        <source>A small table that is written in the pipeline itself.</source>
        <translation>直接写在管道中的小表。</translation>
    </message>
    <message>
        <source>Add window fields</source>
        <translation>添加窗口字段</translation>
    </message>
    <message>
        <source>Adds each row&apos;s timestamp and window as fields.</source>
        <translation>将每行的时间戳和窗口添加为字段。</translation>
    </message>
    <message>
        <source>Another name for &apos;delimiter&apos;.</source>
        <translation>“delimiter”的别名。</translation>
    </message>
    <message>
        <source>Assign timestamps</source>
        <translation>指定时间戳</translation>
    </message>
    <message>
        <source>Buckets</source>
        <translation>分桶数</translation>
    </message>
    <message>
        <source>Choose the fields that must be equal: a name that all inputs share, or a list such as [{a: cust, b: id}].</source>
        <translation>选择必须相等的字段：所有输入共有的名称，或形如 [{a: cust, b: id}] 的列表。</translation>
    </message>
    <message>
        <source>Column names</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>Column types</source>
        <translation>列类型</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Combine</source>
        <translation>汇总</translation>
    </message>
    <message>
        <source>Comment mark</source>
        <translation>注释符</translation>
    </message>
    <message>
        <source>Computes, renames, chooses and drops fields.</source>
        <translation>计算、重命名、选择和删除字段。</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点符号</translation>
    </message>
    <message>
        <source>Delimiter</source>
        <translation>分隔符</translation>
    </message>
    <message>
        <source>Delimiter, as in pandas</source>
        <translation>分隔符（pandas 写法）</translation>
    </message>
    <message>
        <source>Drop spaces before cells</source>
        <translation>去掉单元格前的空格</translation>
    </message>
    <message>
        <source>Each item takes its list&apos;s place. An empty list gives no row.</source>
        <translation>每个元素取代其列表的位置。空列表不产生行。</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>Every combination</source>
        <translation>所有组合</translation>
    </message>
    <message>
        <source>Except</source>
        <translation>除外</translation>
    </message>
    <message>
        <source>Expect rows</source>
        <translation>预期的行</translation>
    </message>
    <message>
        <source>Explode</source>
        <translation>展开</translation>
    </message>
    <message>
        <source>Expressions mean what they mean in Python. Beam needs &apos;python&apos; for all but the simplest.</source>
        <translation>表达式的含义与 Python 中相同。除最简单的以外，Beam 都需要“python”。</translation>
    </message>
    <message>
        <source>Fields</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>First row is a header</source>
        <translation>第一行是表头</translation>
    </message>
    <message>
        <source>Flatten</source>
        <translation>合并行</translation>
    </message>
    <message>
        <source>For a file with a space after each separator.</source>
        <translation>用于每个分隔符后都有空格的文件。</translation>
    </message>
    <message>
        <source>For an export without Java: the alias of an input that every worker holds in memory.</source>
        <translation>用于不用 Java 的导出：每个工作节点都放在内存中的那个输入的别名。</translation>
    </message>
    <message>
        <source>For each alias, a list of fields, a map {new: old}, or &apos;*&apos;. Other inputs keep all theirs.</source>
        <translation>为每个别名指定字段列表、映射 {new: old} 或“*”。其他输入保留全部字段。</translation>
    </message>
    <message>
        <source>For rows that give null or another name. Without it, such a row is an error.</source>
        <translation>用于给出 null 或其他名称的行。不填则此类行会报错。</translation>
    </message>
    <message>
        <source>For several lists. Otherwise their items are paired by position, and filled up with null.</source>
        <translation>用于多个列表。否则各列表的元素按位置配对，不足处以 null 补齐。</translation>
    </message>
    <message>
        <source>Gives a row for each item of a list, with the other fields repeated.</source>
        <translation>为列表中的每个元素生成一行，其他字段重复。</translation>
    </message>
    <message>
        <source>Gives each row the point in time by which windows take it.</source>
        <translation>为每行指定一个时间点，窗口据此收纳该行。</translation>
    </message>
    <message>
        <source>Gives one row for each group, with sums, counts and other totals.</source>
        <translation>为每个分组输出一行，含求和、计数等汇总值。</translation>
    </message>
    <message>
        <source>Group by</source>
        <translation>分组依据</translation>
    </message>
    <message>
        <source>Header</source>
        <translation>表头</translation>
    </message>
    <message>
        <source>Holds each row against a JSON Schema.</source>
        <translation>按 JSON Schema 检查每一行。</translation>
    </message>
    <message>
        <source>How many filled rows to leave out at the end. Notes and a total are found without this.</source>
        <translation>末尾要略去的非空行数。备注和合计无需设置即可识别。</translation>
    </message>
    <message>
        <source>How many lines to leave out at the end, such as a total or a note.</source>
        <translation>末尾要略去的行数，例如合计或备注。</translation>
    </message>
    <message>
        <source>How many lines to pass over, or a list of them from 0. A plain title is found without this.</source>
        <translation>要跳过的行数，或从 0 起算的行号列表。普通的标题无需设置即可识别。</translation>
    </message>
    <message>
        <source>Input fields to leave out. Drop a field to define it anew.</source>
        <translation>要去掉的输入字段。去掉字段后可重新定义它。</translation>
    </message>
    <message>
        <source>Its name; Sheet1 unless set.</source>
        <translation>工作表的名称；默认为 Sheet1。</translation>
    </message>
    <message>
        <source>Its name; by default the first visible one with data.</source>
        <translation>工作表的名称；默认为第一个有数据的可见工作表。</translation>
    </message>
    <message>
        <source>Join</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Keep rows where</source>
        <translation>保留行的条件</translation>
    </message>
    <message>
        <source>Keep the input&apos;s fields</source>
        <translation>保留输入的字段</translation>
    </message>
    <message>
        <source>Keeps the rows for which a condition holds.</source>
        <translation>保留满足条件的行。</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>级别</translation>
    </message>
    <message>
        <source>Lines above the header</source>
        <translation>表头上方的行数</translation>
    </message>
    <message>
        <source>Lines below the table</source>
        <translation>表格下方的行数</translation>
    </message>
    <message>
        <source>Lines that start with this, such as #, are skipped.</source>
        <translation>跳过以此开头的行，例如 #。</translation>
    </message>
    <message>
        <source>Lists</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>Log rows</source>
        <translation>记录行</translation>
    </message>
    <message>
        <source>Map fields</source>
        <translation>映射字段</translation>
    </message>
    <message>
        <source>Matters on Beam only.</source>
        <translation>仅在 Beam 上有作用。</translation>
    </message>
    <message>
        <source>NA is null among numbers</source>
        <translation>数字列中的 NA 为空值</translation>
    </message>
    <message>
        <source>Names in the file</source>
        <translation>文件中的名称</translation>
    </message>
    <message>
        <source>One object per line</source>
        <translation>每行一个对象</translation>
    </message>
    <message>
        <source>Only these fields, each with a type, as in {id: string, price: {type: number, from: Unit Price}}.</source>
        <translation>只读取这些字段，并各自指定类型，如 {id: string, price: {type: number, from: Unit Price}}。</translation>
    </message>
    <message>
        <source>Output for the rest</source>
        <translation>其余行的输出</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>分流</translation>
    </message>
    <message>
        <source>Passes the rows on unchanged. Beam spreads them over its workers anew.</source>
        <translation>原样传递各行。Beam 会将它们重新分配到各工作节点。</translation>
    </message>
    <message>
        <source>Prefix</source>
        <translation>前缀</translation>
    </message>
    <message>
        <source>Prints each row as JSON during a run, and passes it on.</source>
        <translation>运行时以 JSON 打印每一行，并将其继续传递。</translation>
    </message>
    <message>
        <source>Puts rows into windows of time, within which Combine and Join then work.</source>
        <translation>将行放入时间窗口，之后 Combine 和 Join 在各窗口内进行。</translation>
    </message>
    <message>
        <source>Puts side by side the rows of two or more inputs whose keys are equal.</source>
        <translation>将两个或更多输入中键相等的行并排放在一起。</translation>
    </message>
    <message>
        <source>Quoting</source>
        <translation>引号处理</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>区域</translation>
    </message>
    <message>
        <source>Read Avro</source>
        <translation>读取 Avro</translation>
    </message>
    <message>
        <source>Read CSV</source>
        <translation>读取 CSV</translation>
    </message>
    <message>
        <source>Read Excel</source>
        <translation>读取 Excel</translation>
    </message>
    <message>
        <source>Read JSON</source>
        <translation>读取 JSON</translation>
    </message>
    <message>
        <source>Read Parquet</source>
        <translation>读取 Parquet</translation>
    </message>
    <message>
        <source>Read errors as null</source>
        <translation>把错误读作空值</translation>
    </message>
    <message>
        <source>Read text</source>
        <translation>读取文本</translation>
    </message>
    <message>
        <source>Reads a table from a Parquet file.</source>
        <translation>从 Parquet 文件读取表。</translation>
    </message>
    <message>
        <source>Reads a table from a file of JSON objects: one per line, or one array of them.</source>
        <translation>从 JSON 对象文件读取表：每行一个对象，或一个对象数组。</translation>
    </message>
    <message>
        <source>Reads a table from a file of delimited text.</source>
        <translation>从带分隔符的文本文件读取表。</translation>
    </message>
    <message>
        <source>Reads a table from a sheet of an Excel workbook.</source>
        <translation>从 Excel 工作簿的一个工作表读取表。</translation>
    </message>
    <message>
        <source>Reads a table from an Avro file.</source>
        <translation>从 Avro 文件读取表。</translation>
    </message>
    <message>
        <source>Reads each line of a file as a row with the one field &apos;line&apos;.</source>
        <translation>将文件的每一行读为一条记录，只含字段“line”。</translation>
    </message>
    <message>
        <source>Recover failed rows</source>
        <translation>恢复失败的行</translation>
    </message>
    <message>
        <source>Reshuffle</source>
        <translation>重新分配</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Rows below the table</source>
        <translation>表格下方的行数</translation>
    </message>
    <message>
        <source>Rows that agree in these fields form a group. With none, [], all rows form one.</source>
        <translation>这些字段相同的行为一组。若为空 []，所有行为一组。</translation>
    </message>
    <message>
        <source>Rows that fail</source>
        <translation>失败的行</translation>
    </message>
    <message>
        <source>Schema</source>
        <translation>Schema</translation>
    </message>
    <message>
        <source>Seconds since 1970, or text such as 2024-05-31T12:00:00Z. A time with no zone is in UTC.</source>
        <translation>自 1970 年起的秒数，或 2024-05-31T12:00:00Z 这样的文本。没有时区的时间按 UTC 处理。</translation>
    </message>
    <message>
        <source>Send to</source>
        <translation>送往</translation>
    </message>
    <message>
        <source>Sends each row to one of several outputs.</source>
        <translation>将每一行送往多个输出之一。</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>Side input</source>
        <translation>旁路输入</translation>
    </message>
    <message>
        <source>Spread over workers</source>
        <translation>分散到各工作节点</translation>
    </message>
    <message>
        <source>Stacks the rows of its inputs, matching fields by name and filling the rest with null.</source>
        <translation>堆叠各输入的行，按名称对齐字段，其余填空值。</translation>
    </message>
    <message>
        <source>Stops the run unless its input has just these rows, in any order.</source>
        <translation>除非输入恰好是这些行（顺序不限），否则停止运行。</translation>
    </message>
    <message>
        <source>Such as [&apos;-&apos;, missing] for all columns, or {age: [-1]} for some.</source>
        <translation>例如 [&apos;-&apos;, missing] 用于所有列，{age: [-1]} 用于部分列。</translation>
    </message>
    <message>
        <source>Such as [id, name], or by number {1: id, 5: price}. The file then has no header, unless &apos;header&apos; is true.</source>
        <translation>例如 [id, name]，或按编号 {1: id, 5: price}。此时文件视为没有表头，除非 &apos;header&apos; 为 true。</translation>
    </message>
    <message>
        <source>Such as windows-1252 or gbk. Text is UTF-8 unless this or a byte-order mark says otherwise.</source>
        <translation>例如 windows-1252 或 gbk。除非此处或字节顺序标记另有说明，文本均按 UTF-8 读取。</translation>
    </message>
    <message>
        <source>Such as {zip: string, qty: integer, price: number, paid: boolean}, or one type for all.</source>
        <translation>例如 {zip: string, qty: integer, price: number, paid: boolean}，或为所有列指定一种类型。</translation>
    </message>
    <message>
        <source>Tenon sees this for itself. Beam needs it turned off to read one array.</source>
        <translation>Tenon 会自行识别。Beam 读取单个数组时需关闭此项。</translation>
    </message>
    <message>
        <source>Text to print before each row.</source>
        <translation>打印在每行之前的文本。</translation>
    </message>
    <message>
        <source>Texts that mean null</source>
        <translation>表示空值的文本</translation>
    </message>
    <message>
        <source>The file to read, or several as in data/*.csv. A relative path starts at the pipeline&apos;s folder.</source>
        <translation>要读取的文件，或用 data/*.csv 这样的写法读取多个。相对路径从管道所在的文件夹算起。</translation>
    </message>
    <message>
        <source>The file to write. It is replaced only when the whole run has succeeded.</source>
        <translation>要写入的文件。整次运行成功后才会替换它。</translation>
    </message>
    <message>
        <source>The level of the log on Beam. Tenon prints every level.</source>
        <translation>Beam 上的日志级别。Tenon 打印所有级别。</translation>
    </message>
    <message>
        <source>The new fields then come after them.</source>
        <translation>新字段排在它们之后。</translation>
    </message>
    <message>
        <source>The table&apos;s cells, header included: A5:F15, or A5:F to the end. Found without this.</source>
        <translation>表格的单元格，含表头：A5:F15，或用 A5:F 表示直到末尾。无需设置即可识别。</translation>
    </message>
    <message>
        <source>Thousands mark</source>
        <translation>千位分隔符</translation>
    </message>
    <message>
        <source>Timestamp</source>
        <translation>时间戳</translation>
    </message>
    <message>
        <source>Totals</source>
        <translation>汇总值</translation>
    </message>
    <message>
        <source>Turns the rows of an error output back into the rows that failed.</source>
        <translation>将错误输出中的行还原为原先失败的行。</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Type in rows</source>
        <translation>手动输入行</translation>
    </message>
    <message>
        <source>Types in the file for fields such as dates, as in {day: {type: string, format: date}}.</source>
        <translation>日期等字段在文件中的类型，例如 {day: {type: string, format: date}}。</translation>
    </message>
    <message>
        <source>Validate</source>
        <translation>校验</translation>
    </message>
    <message>
        <source>What comes before the fraction of a number. A comma is found where that is clear.</source>
        <translation>小数部分前面的符号。没有歧义时会自动识别逗号。</translation>
    </message>
    <message>
        <source>What groups digits: a comma, point, apostrophe or space. It is found where that is clear.</source>
        <translation>给数字分组的符号：逗号、句点、撇号或空格。没有歧义时会自动识别。</translation>
    </message>
    <message>
        <source>What separates cells; \t for a tab. A comma, semicolon, tab or pipe is found without this.</source>
        <translation>分隔单元格的字符；制表符写作 \t。逗号、分号、制表符和竖线无需设置即可识别。</translation>
    </message>
    <message>
        <source>What separates cells; a comma unless set.</source>
        <translation>单元格之间的分隔符，默认为逗号。</translation>
    </message>
    <message>
        <source>Whether NA, N/A, NaN, NULL and \N are null in a column of numbers or booleans.</source>
        <translation>数字列或布尔列中的 NA、N/A、NaN、NULL 和 \N 是否为空值。</translation>
    </message>
    <message>
        <source>Whether a cell such as #DIV/0! is null, or stops the run.</source>
        <translation>#DIV/0! 这样的单元格是作为空值，还是使运行停止。</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>Windows</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>With {output: errors}, a row that fails goes to the output &apos;errors&apos; instead of stopping the run. Add threshold: 0.1 to stop if more than a tenth do.</source>
        <translation>设为 {output: errors} 时，失败的行会进入输出 &apos;errors&apos;，而不会停止运行。加上 threshold: 0.1 可在失败超过十分之一时停止。</translation>
    </message>
    <message>
        <source>Without one, the fields are column_1, column_2 and so on.</source>
        <translation>没有表头时，字段依次为 column_1、column_2 等。</translation>
    </message>
    <message>
        <source>Write Avro</source>
        <translation>写入 Avro</translation>
    </message>
    <message>
        <source>Write CSV</source>
        <translation>写入 CSV</translation>
    </message>
    <message>
        <source>Write Excel</source>
        <translation>写入 Excel</translation>
    </message>
    <message>
        <source>Write JSON</source>
        <translation>写入 JSON</translation>
    </message>
    <message>
        <source>Write Parquet</source>
        <translation>写入 Parquet</translation>
    </message>
    <message>
        <source>Write text</source>
        <translation>写入文本</translation>
    </message>
    <message>
        <source>Writes a table&apos;s only field to a file, a line for each row.</source>
        <translation>将表的唯一字段写入文件，每条记录一行。</translation>
    </message>
    <message>
        <source>Writes the rows to a Parquet file, with their types.</source>
        <translation>把各行连同类型写入 Parquet 文件。</translation>
    </message>
    <message>
        <source>Writes the rows to a file of delimited text with a header.</source>
        <translation>将行写入带表头的分隔文本文件。</translation>
    </message>
    <message>
        <source>Writes the rows to a file, one JSON object per line.</source>
        <translation>将行写入文件，每行一个 JSON 对象。</translation>
    </message>
    <message>
        <source>Writes the rows to an Avro file.</source>
        <translation>将行写入 Avro 文件。</translation>
    </message>
    <message>
        <source>Writes the rows to an Excel workbook with one sheet.</source>
        <translation>把各行写入只有一个工作表的 Excel 工作簿。</translation>
    </message>
    <message>
        <source>boolean</source>
        <translation>布尔值</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>inner, left, right, outer, or {outer: [...]} with the inputs that keep unmatched rows.</source>
        <translation>inner、left、right、outer，或用 {outer: [...]} 列出保留未匹配行的输入。</translation>
    </message>
    <message>
        <source>integer</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>nested</source>
        <translation>嵌套</translation>
    </message>
    <message>
        <source>number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>true if the first line names the columns, or false if it is a row already.</source>
        <translation>若第一行是列名则为 true；若第一行已是数据则为 false。</translation>
    </message>
    <message>
        <source>{type: fixed, size: 1h}, {type: sliding, size: 1h, period: 10m}, {type: sessions, gap: 30m} or {type: global}. The first two also take an &apos;offset&apos;.</source>
        <translation>{type: fixed, size: 1h}、{type: sliding, size: 1h, period: 10m}、{type: sessions, gap: 30m} 或 {type: global}。前两种还可带 &apos;offset&apos;。</translation>
    </message>
</context>
<context>
    <name>StageAdvisor</name>
    <message>
        <source>%1 looks like a missing key</source>
        <translation>%1 看起来是缺失的键</translation>
    </message>
    <message>
        <source>A fix matches %1 more, but %2 would match several rows and be counted again. Check that these keys mean the same.</source>
        <translation>修复后可多匹配 %1，但有 %2 会匹配多行并被重复计算。请确认这些键的含义相同。</translation>
    </message>
    <message>
        <source>A fix matches %1 more, with no new duplicates.</source>
        <translation>修复后可多匹配 %1，且不产生新的重复。</translation>
    </message>
    <message>
        <source>Add %1 to the key</source>
        <translation>将 %1 加入键</translation>
    </message>
    <message>
        <source>As text it pairs every such row with every other.</source>
        <translation>作为文本，它会让所有这样的行两两配对。</translation>
    </message>
    <message>
        <source>Clean the keys</source>
        <translation>清理键</translation>
    </message>
    <message>
        <source>Combine before the Join</source>
        <translation>在连接之前汇总</translation>
    </message>
    <message>
        <source>Combine first</source>
        <translation>先汇总</translation>
    </message>
    <message>
        <source>Each side has its own key column</source>
        <translation>两侧各有自己的键列</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Fix anyway</source>
        <translation>仍要修复</translation>
    </message>
    <message>
        <source>Join on %1</source>
        <translation>按 %1 连接</translation>
    </message>
    <message>
        <source>Keys repeat on both sides, so rows multiply. Add a second key column, or combine first: that keeps only the key and a row count of %1, and drops its other columns.</source>
        <translation>两侧的键都有重复，因此行数成倍增加。请添加第二个键列，或先汇总：汇总只保留 %1 的键和行数，并丢弃它的其他列。</translation>
    </message>
    <message>
        <source>Many to many: %1</source>
        <translation>多对多：%1</translation>
    </message>
    <message>
        <source>Merge keys</source>
        <translation>合并键</translation>
    </message>
    <message>
        <source>Read a key as null</source>
        <translation>将键按空值读取</translation>
    </message>
    <message>
        <source>Read as null</source>
        <translation>按空值读取</translation>
    </message>
    <message>
        <source>Rows without a match have a null in one of them. A step after the Join can make them one.</source>
        <translation>未匹配的行在其中一列为空值。可在连接之后加一个步骤将两列合一。</translation>
    </message>
    <message>
        <source>Tenon is still measuring this fix. Try again in a moment.</source>
        <translation>Tenon 仍在测量此修复的效果。请稍后再试。</translation>
    </message>
    <message>
        <source>Text meets numbers</source>
        <translation>文本与数字相比较</translation>
    </message>
    <message>
        <source>Text such as 004 can be read in two ways, so a run stops here. These figures compare the keys as text.</source>
        <translation>像 004 这样的文本有两种读法，因此运行会在此停止。这些数字是把键当作文本比较得出的。</translation>
    </message>
    <message>
        <source>The counts are exact. To look for causes, raise the limit under Pipeline &gt; Memory.</source>
        <translation>计数是精确的。如需查找原因，请在“管道 &gt; 内存”中提高上限。</translation>
    </message>
    <message>
        <source>Too many keys to tell why some miss</source>
        <translation>键太多，无法判断未匹配的原因</translation>
    </message>
    <message>
        <source>Why keys miss: %1</source>
        <translation>键不匹配的原因：%1</translation>
    </message>
</context>
<context>
    <name>StagesSection</name>
    <message>
        <source>%1. %2</source>
        <translation>%1。%2</translation>
    </message>
    <message>
        <source>Adds steps that give just the rows that you chose.</source>
        <translation>添加步骤，只输出你选择的行。</translation>
    </message>
    <message>
        <source>Counting the matches…</source>
        <translation>正在统计匹配…</translation>
    </message>
    <message>
        <source>Heaviest keys</source>
        <translation>产生行数最多的键</translation>
    </message>
    <message>
        <source>Once keys link all inputs, this shows which rows match and why others miss.</source>
        <translation>所有输入都由键关联后，这里会显示哪些行匹配，以及其余的为何不匹配。</translation>
    </message>
    <message>
        <source>Use these rows</source>
        <translation>使用这些行</translation>
    </message>
    <message>
        <source>all match</source>
        <translation>全部匹配</translation>
    </message>
    <message>
        <source>no match</source>
        <translation>无匹配</translation>
    </message>
</context>
<context>
    <name>StandInField</name>
    <message>
        <source>A local file with rows like this step&apos;s, so that the steps after it have previews.</source>
        <translation>一个本地文件，其中的行与此步骤的行相似，使后续步骤可以预览。</translation>
    </message>
    <message>
        <source>Change the stand-in of %1</source>
        <translation>更改 %1 的替身文件</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Choose a stand-in file</source>
        <translation>选择替身文件</translation>
    </message>
    <message>
        <source>Stand-in</source>
        <translation>替身文件</translation>
    </message>
    <message>
        <source>Stop using the stand-in</source>
        <translation>不再使用替身文件</translation>
    </message>
</context>
<context>
    <name>StepPrompts</name>
    <message>
        <source>Add a field.</source>
        <translation>请添加字段。</translation>
    </message>
    <message>
        <source>Add a total.</source>
        <translation>请添加汇总。</translation>
    </message>
    <message>
        <source>Choose a column.</source>
        <translation>请选择列。</translation>
    </message>
    <message>
        <source>Choose a function.</source>
        <translation>请选择函数。</translation>
    </message>
    <message>
        <source>Choose the columns that link %1.</source>
        <translation>请选择用于关联 %1 的列。</translation>
    </message>
    <message>
        <source>Choose the columns that must match.</source>
        <translation>请选择必须匹配的列。</translation>
    </message>
    <message>
        <source>Choose the file to read.</source>
        <translation>请选择要读取的文件。</translation>
    </message>
    <message>
        <source>Choose the step to read from.</source>
        <translation>请选择要读取的步骤。</translation>
    </message>
    <message>
        <source>Choose two or more steps to join.</source>
        <translation>请选择两个或更多要连接的步骤。</translation>
    </message>
    <message>
        <source>Fill in &apos;%1&apos;.</source>
        <translation>请填写“%1”。</translation>
    </message>
    <message>
        <source>Name the file to write.</source>
        <translation>请指定要写入的文件。</translation>
    </message>
    <message>
        <source>Type a condition.</source>
        <translation>请输入条件。</translation>
    </message>
    <message>
        <source>Type an expression.</source>
        <translation>请输入表达式。</translation>
    </message>
</context>
<context>
    <name>SuggestionsSection</name>
    <message>
        <source>%1 in %2 and %3</source>
        <translation>%2 和 %3 中的 %1</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Comparing the columns…</source>
        <translation>正在比较各列…</translation>
    </message>
    <message>
        <source>Keys are suggested once two or more inputs give rows.</source>
        <translation>两个或更多输入有数据后，即会建议键。</translation>
    </message>
    <message>
        <source>Links each input for which one key is clearly best.</source>
        <translation>为每个有明显最佳键的输入建立关联。</translation>
    </message>
    <message>
        <source>No two columns have enough values in common.</source>
        <translation>没有哪两列有足够多的相同值。</translation>
    </message>
    <message>
        <source>Suggested keys</source>
        <translation>建议的键</translation>
    </message>
    <message>
        <source>Tenon is still measuring the keys. Try again in a moment.</source>
        <translation>Tenon 仍在统计键。请稍后再试。</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>Use %1</source>
        <translation>使用 %1</translation>
    </message>
    <message>
        <source>Use the best</source>
        <translation>使用最佳键</translation>
    </message>
    <message>
        <source>in use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>matches are %1</source>
        <translation>匹配部分为 %1</translation>
    </message>
    <message>
        <source>more after a fix</source>
        <translation>修复后更多</translation>
    </message>
</context>
<context>
    <name>Text</name>
    <message>
        <source>%1 rows</source>
        <translation>%1 行</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>1 row</source>
        <translation>1 行</translation>
    </message>
    <message>
        <source>Give it a value in the Variables tab.</source>
        <translation>请在“变量”选项卡中为它赋值。</translation>
    </message>
    <message>
        <source>See the bar at the top of the window.</source>
        <translation>请查看窗口顶部的提示栏。</translation>
    </message>
    <message>
        <source>Waiting for %1: %2</source>
        <translation>正在等待 %1：%2</translation>
    </message>
</context>
<context>
    <name>Types</name>
    <message>
        <source>bytes</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>decimal</source>
        <translation>定点小数</translation>
    </message>
    <message>
        <source>list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>local timestamp</source>
        <translation>本地时间戳</translation>
    </message>
    <message>
        <source>row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>timestamp</source>
        <translation>时间戳</translation>
    </message>
    <message>
        <source>unsigned</source>
        <translation>无符号整数</translation>
    </message>
</context>
<context>
    <name>WindowingField</name>
    <message>
        <source>A length is a number and a unit, such as 30s, 10m, 1h or 7d.</source>
        <translation>时长由数字和单位组成，例如 30s、10m、1h 或 7d。</translation>
    </message>
    <message>
        <source>Choose a kind</source>
        <translation>选择类型</translation>
    </message>
    <message>
        <source>Ends after a gap of</source>
        <translation>间隔多久后结束</translation>
    </message>
    <message>
        <source>Kind of window</source>
        <translation>窗口类型</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>偏移</translation>
    </message>
    <message>
        <source>One starts every</source>
        <translation>每隔多久开始一个</translation>
    </message>
    <message>
        <source>Windows</source>
        <translation>窗口</translation>
    </message>
</context>
<context>
    <name>main</name>
    <message>
        <source>A pipeline to open, or data files to start one from.</source>
        <translation>要打开的管道，或用于新建管道的数据文件。</translation>
    </message>
    <message>
        <source>Edits and runs Beam YAML pipelines.</source>
        <translation>编辑并运行 Beam YAML 管道。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::BeamJob</name>
    <message>
        <source>Beam direct</source>
        <translation>Beam 本地运行器</translation>
    </message>
    <message>
        <source>First add these in Beam settings: %1.</source>
        <translation>请先在 Beam 设置中添加：%1。</translation>
    </message>
    <message>
        <source>Its Python needs apache-beam[gcp,yaml] %1.</source>
        <translation>所用的 Python 需要 apache-beam[gcp,yaml] %1。</translation>
    </message>
    <message>
        <source>a bucket for the data files</source>
        <translation>存放数据文件的存储桶</translation>
    </message>
</context>
<context>
    <name>tenon::ui::BeamReview</name>
    <message>
        <source>The pipeline has changed since that problem was found.</source>
        <translation>发现该问题之后，管道已经改变。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::Canvas</name>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>Pipeline canvas</source>
        <translation>管道画布</translation>
    </message>
    <message>
        <source>The text has an error.</source>
        <translation>文本有错误。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::ColumnList</name>
    <message>
        <source>Enter picks a column up. Left and Right go to another input, where Enter links it.</source>
        <translation>按 Enter 拿起一列。用左右方向键移到另一个输入，再按 Enter 关联。</translation>
    </message>
    <message>
        <source>a key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>matches about %1</source>
        <translation>约匹配 %1</translation>
    </message>
    <message>
        <source>such as %1</source>
        <translation>例如 %1</translation>
    </message>
</context>
<context>
    <name>tenon::ui::ColumnsModel</name>
    <message>
        <source>%1  to  %2</source>
        <translation>%1  至  %2</translation>
    </message>
    <message>
        <source>%1 (%2%)</source>
        <translation>%1（%2%）</translation>
    </message>
    <message>
        <source>%1 (&lt;1%)</source>
        <translation>%1（&lt;1%）</translation>
    </message>
    <message>
        <source>%1 ×%2</source>
        <translation>%1 ×%2</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Distinct</source>
        <translation>不同值</translation>
    </message>
    <message>
        <source>Each value occurs once</source>
        <translation>每个值只出现一次</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Most common</source>
        <translation>最常见</translation>
    </message>
    <message>
        <source>Most of this column is numbers. The first cell that is not is “%1”, at %2.</source>
        <translation>此列大部分是数字。第一个非数字单元格是“%1”，位于 %2。</translation>
    </message>
    <message>
        <source>Nulls</source>
        <translation>空值</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>Rows in equal parts of the range: %1</source>
        <translation>范围内各等分区间的行数：%1</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>over %1</source>
        <translation>超过 %1</translation>
    </message>
    <message>
        <source>text, as line %1 has “%2”</source>
        <translation>文本，因为第 %1 行有“%2”</translation>
    </message>
</context>
<context>
    <name>tenon::ui::ColumnsPage</name>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Reading all rows…</source>
        <translation>正在读取所有行…</translation>
    </message>
    <message>
        <source>Select a step to see its columns.</source>
        <translation>选择一个步骤以查看其列。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::CompletionList</name>
    <message>
        <source>Completions</source>
        <translation>补全</translation>
    </message>
</context>
<context>
    <name>tenon::ui::EmptyState</name>
    <message>
        <source>Drop CSV, JSON, Parquet or Excel files here</source>
        <translation>把 CSV、JSON、Parquet 或 Excel 文件拖到这里</translation>
    </message>
    <message>
        <source>Getting started</source>
        <translation>入门</translation>
    </message>
    <message>
        <source>Then drag from one file&apos;s dot onto another file to join them.</source>
        <translation>然后从一个文件的圆点拖到另一个文件上，即可连接它们。</translation>
    </message>
    <message>
        <source>This pipeline cannot be read</source>
        <translation>无法读取此管道</translation>
    </message>
</context>
<context>
    <name>tenon::ui::ErrorBanner</name>
    <message>
        <source>Show the error</source>
        <translation>显示错误</translation>
    </message>
    <message>
        <source>The text cannot be read</source>
        <translation>无法读取文本</translation>
    </message>
</context>
<context>
    <name>tenon::ui::ExportDialog</name>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>保存(&amp;S)…</translation>
    </message>
    <message>
        <source>Beam gives the same rows with no change.</source>
        <translation>无需改动，Beam 就会给出相同的行。</translation>
    </message>
    <message>
        <source>Besides Beam, it needs %1.</source>
        <translation>除 Beam 外，还需要 %1。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Copied. Relative paths start at %1.</source>
        <translation>已复制。相对路径从 %1 算起。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Export for Beam</source>
        <translation>为 Beam 导出</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Nothing was exported.</source>
        <translation>没有导出任何内容。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save the export</source>
        <translation>保存导出结果</translation>
    </message>
    <message>
        <source>Saved. Run it with: %1</source>
        <translation>已保存。运行命令：%1</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>The exported YAML</source>
        <translation>导出的 YAML</translation>
    </message>
    <message>
        <source>This pipeline cannot be exported</source>
        <translation>无法导出此管道</translation>
    </message>
    <message>
        <source>What Export changed</source>
        <translation>导出时所做的改动</translation>
    </message>
    <message>
        <source>What it takes for Beam to give the same rows</source>
        <translation>让 Beam 给出相同的行所需的改动</translation>
    </message>
</context>
<context>
    <name>tenon::ui::FindBar</name>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>%1 or more</source>
        <translation>%1 或更多</translation>
    </message>
    <message>
        <source>Find in the YAML</source>
        <translation>在 YAML 中查找</translation>
    </message>
    <message>
        <source>Next match (Enter)</source>
        <translation>下一个匹配项 (Enter)</translation>
    </message>
    <message>
        <source>No matches</source>
        <translation>无匹配项</translation>
    </message>
    <message>
        <source>Previous match (Shift+Enter)</source>
        <translation>上一个匹配项 (Shift+Enter)</translation>
    </message>
    <message>
        <source>Stop finding (Esc)</source>
        <translation>停止查找 (Esc)</translation>
    </message>
</context>
<context>
    <name>tenon::ui::InputCard</name>
    <message>
        <source>Alias of input %1</source>
        <translation>输入 %1 的别名</translation>
    </message>
    <message>
        <source>Choose a step</source>
        <translation>选择步骤</translation>
    </message>
    <message>
        <source>Columns of input %1</source>
        <translation>输入 %1 的列</translation>
    </message>
    <message>
        <source>Disconnect</source>
        <translation>断开</translation>
    </message>
    <message>
        <source>Find a column</source>
        <translation>查找列</translation>
    </message>
    <message>
        <source>Find a column of input %1</source>
        <translation>查找输入 %1 的列</translation>
    </message>
    <message>
        <source>Input %1</source>
        <translation>输入 %1</translation>
    </message>
    <message>
        <source>Keep the unmatched rows of input %1</source>
        <translation>保留输入 %1 未匹配的行</translation>
    </message>
    <message>
        <source>Keep unmatched rows</source>
        <translation>保留未匹配的行</translation>
    </message>
    <message>
        <source>Move left</source>
        <translation>左移</translation>
    </message>
    <message>
        <source>Move right</source>
        <translation>右移</translation>
    </message>
    <message>
        <source>Move, split at or disconnect this input</source>
        <translation>移动或断开此输入，或在此处拆分</translation>
    </message>
    <message>
        <source>Not linked to input A</source>
        <translation>未与输入 A 关联</translation>
    </message>
    <message>
        <source>Not linked: drag a column</source>
        <translation>未关联：请拖动一列</translation>
    </message>
    <message>
        <source>Split the Join before this input</source>
        <translation>在此输入之前拆分连接</translation>
    </message>
    <message>
        <source>Step for input %1</source>
        <translation>输入 %1 的步骤</translation>
    </message>
    <message>
        <source>The name that this Join knows the input by. Click to change it.</source>
        <translation>此连接对该输入的称呼。点击可修改。</translation>
    </message>
    <message>
        <source>The other inputs then become optional. To require only some, split the Join from a card&apos;s menu.</source>
        <translation>其他输入随之变为可选。若只要求其中一部分，请从卡片的菜单拆分连接。</translation>
    </message>
    <message>
        <source>counting</source>
        <translation>计数中</translation>
    </message>
    <message>
        <source>no step</source>
        <translation>无步骤</translation>
    </message>
    <message>
        <source>not counted</source>
        <translation>未计数</translation>
    </message>
</context>
<context>
    <name>tenon::ui::Inspector</name>
    <message>
        <source>Back to the canvas</source>
        <translation>返回画布</translation>
    </message>
    <message>
        <source>Back to the canvas (Esc)</source>
        <translation>返回画布 (Esc)</translation>
    </message>
    <message>
        <source>Edit its YAML</source>
        <translation>编辑其 YAML</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>检查器</translation>
    </message>
    <message>
        <source>Select a step to change its settings.</source>
        <translation>选择一个步骤以更改其设置。</translation>
    </message>
    <message>
        <source>Settings return once the error in the YAML is fixed.</source>
        <translation>修复 YAML 中的错误后，设置会重新显示。</translation>
    </message>
    <message>
        <source>Step name</source>
        <translation>步骤名称</translation>
    </message>
    <message>
        <source>Tenon keeps this %1 step as it is written. Its settings are in the YAML.</source>
        <translation>Tenon 按原样保留这个 %1 步骤。其设置在 YAML 中。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::JoinFieldTable</name>
    <message>
        <source>All of %1</source>
        <translation>%1 的全部</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Name in the output</source>
        <translation>输出中的名称</translation>
    </message>
    <message>
        <source>name clashes</source>
        <translation>名称冲突</translation>
    </message>
    <message>
        <source>name was taken</source>
        <translation>名称已被占用</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>no such column</source>
        <translation>没有此列</translation>
    </message>
</context>
<context>
    <name>tenon::ui::JoinFigures</name>
    <message>
        <source>Tenon is still counting this Join. Try again when its figures are no longer dimmed.</source>
        <translation>Tenon 仍在统计此连接。请等数字不再变暗后重试。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::JoinStarter</name>
    <message>
        <source>Use the suggested keys</source>
        <translation>使用建议的键</translation>
    </message>
</context>
<context>
    <name>tenon::ui::LiveResults</name>
    <message>
        <source>The pipeline has changed since that problem was found.</source>
        <translation>发现该问题之后，管道已更改。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::MainWindow</name>
    <message>
        <source>Matches</source>
        <translation>匹配情况</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>变量</translation>
    </message>
</context>
<context>
    <name>tenon::ui::MatchesPage</name>
    <message>
        <source>Matches</source>
        <translation>匹配情况</translation>
    </message>
    <message>
        <source>Select a Join to see which of its rows match, and why others miss.</source>
        <translation>选择一个连接，查看哪些行匹配，以及其余的为何不匹配。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::Minimap</name>
    <message>
        <source>Map of the graph</source>
        <translation>流程图缩略图</translation>
    </message>
</context>
<context>
    <name>tenon::ui::NoticeBar</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Install</source>
        <translation>安装</translation>
    </message>
    <message>
        <source>Installing Python. You can go on working.</source>
        <translation>正在安装 Python。您可以继续工作。</translation>
    </message>
    <message>
        <source>It is shown at the top of the window. It can read, change and send whatever you can.</source>
        <translation>代码显示在窗口顶部。凡是您能读取、更改和发送的内容，它都可以。</translation>
    </message>
    <message>
        <source>Jinja decides which steps this file has. The graph shows its result, read-only: edit the file as YAML.</source>
        <translation>此文件有哪些步骤由 Jinja 决定。图中显示的是其结果，只读：请以 YAML 形式编辑此文件。</translation>
    </message>
    <message>
        <source>Notice</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Only Beam runs these parts of the pipeline, so Tenon has not checked them. They can run code, install packages and contact services, and so do all that you can.</source>
        <translation>管道的这些部分只由 Beam 运行，Tenon 没有检查过。它们可以运行代码、安装软件包、访问服务，能做你能做的一切。</translation>
    </message>
    <message>
        <source>The code that waits for your trust</source>
        <translation>等待您信任的代码</translation>
    </message>
    <message>
        <source>This pipeline has Python code, which can do all that you can. Tenon runs none of it until you trust it.</source>
        <translation>此管道含有 Python 代码，您能做的事它都能做。在您信任之前，Tenon 不会运行其中任何代码。</translation>
    </message>
    <message>
        <source>This pipeline needs %1. Tenon downloads it once, into %2.</source>
        <translation>此管道需要 %1。Tenon 只下载一次，保存到 %2。</translation>
    </message>
    <message>
        <source>Trust and run</source>
        <translation>信任并运行</translation>
    </message>
    <message>
        <source>Trust this code</source>
        <translation>信任此代码</translation>
    </message>
    <message>
        <source>Trust this pipeline on Beam?</source>
        <translation>在 Beam 上信任此管道？</translation>
    </message>
    <message>
        <source>Trust this pipeline&apos;s code, and run it?</source>
        <translation>信任此管道的代码并运行吗？</translation>
    </message>
</context>
<context>
    <name>tenon::ui::PipelineDocument</name>
    <message>
        <source>&apos;%1&apos; is read-only.</source>
        <translation>“%1”是只读文件。</translation>
    </message>
    <message>
        <source>Another program has changed %1.</source>
        <translation>另一个程序更改了 %1。</translation>
    </message>
    <message>
        <source>Move to another folder</source>
        <translation>移到另一个文件夹</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Restore unsaved work</source>
        <translation>恢复未保存的工作</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>Use Save as to keep the pipeline somewhere else.</source>
        <translation>请用“另存为”将管道保存到别处。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::ProblemNote</name>
    <message>
        <source>Fix this problem</source>
        <translation>修复此问题</translation>
    </message>
</context>
<context>
    <name>tenon::ui::ProblemsPage</name>
    <message numerus="yes">
        <source>%1; %n would show in this data</source>
        <translation>
            <numerusform>%1；其中 %n 处会出现在当前数据中</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n difference(s) that Export deals with</source>
        <translation>
            <numerusform>%n 处差异，导出时会处理</numerusform>
        </translation>
    </message>
    <message>
        <source>Export refuses this pipeline as it is. %1</source>
        <translation>此管道目前无法导出。%1</translation>
    </message>
    <message>
        <source>In this data: %1</source>
        <translation>在当前数据中：%1</translation>
    </message>
    <message>
        <source>No problems.</source>
        <translation>没有问题。</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>管道</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>第 %1 行</translation>
    </message>
</context>
<context>
    <name>tenon::ui::Prompts</name>
    <message>
        <source>%1 to %2</source>
        <translation>%1 到 %2</translation>
    </message>
    <message>
        <source>Combine two steps</source>
        <translation>组合两个步骤</translation>
    </message>
    <message>
        <source>Connect %1 to</source>
        <translation>将 %1 连到</translation>
    </message>
    <message>
        <source>Flatten: stack the rows of %1 and %2</source>
        <translation>合并行：堆叠 %1 和 %2 的行</translation>
    </message>
    <message>
        <source>Join %1 with %2</source>
        <translation>连接 %1 与 %2</translation>
    </message>
    <message>
        <source>Put %1 on a wire</source>
        <translation>将 %1 放到连线上</translation>
    </message>
    <message>
        <source>There is nothing to choose from.</source>
        <translation>没有可选项。</translation>
    </message>
    <message>
        <source>Wire from %1 to %2</source>
        <translation>从 %1 到 %2 的连线</translation>
    </message>
</context>
<context>
    <name>tenon::ui::QuickAdd</name>
    <message>
        <source>Add a step</source>
        <translation>添加步骤</translation>
    </message>
    <message>
        <source>Add a step after %1</source>
        <translation>在 %1 之后添加步骤</translation>
    </message>
    <message>
        <source>Add a step after the selection</source>
        <translation>在所选内容之后添加步骤</translation>
    </message>
    <message>
        <source>Add a step before %1</source>
        <translation>在 %1 之前添加步骤</translation>
    </message>
</context>
<context>
    <name>tenon::ui::RawLines</name>
    <message>
        <source>The file&apos;s first lines</source>
        <translation>文件的开头几行</translation>
    </message>
    <message>
        <source>This line is skipped.</source>
        <translation>此行被跳过。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::RecentFiles</name>
    <message>
        <source>&amp;Clear the list</source>
        <translation>清除列表(&amp;C)</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>Recent pipelines</source>
        <translation>最近的管道</translation>
    </message>
</context>
<context>
    <name>tenon::ui::ResultsDock</name>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Last run</source>
        <translation>上次运行</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Problems (%1)</source>
        <translation>问题（%1）</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Tests</source>
        <translation>测试</translation>
    </message>
</context>
<context>
    <name>tenon::ui::RowExports</name>
    <message>
        <source>Copied %1.</source>
        <translation>已复制 %1。</translation>
    </message>
    <message>
        <source>Copying %1…</source>
        <translation>正在复制 %1…</translation>
    </message>
    <message>
        <source>Nothing was copied: the limit is %1. Select fewer, or use “Save rows as”.</source>
        <translation>未复制任何内容：上限为 %1。请少选一些，或使用“将行另存为”。</translation>
    </message>
    <message>
        <source>Nothing was copied: these rows are out of date.</source>
        <translation>未复制任何内容：这些行已过时。</translation>
    </message>
    <message>
        <source>Nothing was written to %1. %2</source>
        <translation>未向 %1 写入任何内容。%2</translation>
    </message>
    <message>
        <source>Saved %1 to %2.</source>
        <translation>已将 %1 保存到 %2。</translation>
    </message>
    <message>
        <source>Saving %1: %2%</source>
        <translation>正在保存 %1：%2%</translation>
    </message>
    <message>
        <source>Saving %1…</source>
        <translation>正在保存 %1…</translation>
    </message>
    <message>
        <source>Stopped. Nothing was written to %1.</source>
        <translation>已停止。未向 %1 写入任何内容。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::RowsGrid</name>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Row numbers</source>
        <translation>行号</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>null</source>
        <translation>null</translation>
    </message>
</context>
<context>
    <name>tenon::ui::RowsModel</name>
    <message>
        <source>An expression failed in this row. Problems says why.</source>
        <translation>表达式在此行出错。原因见“问题”。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::RowsPage</name>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1: %2 (types are provisional)</source>
        <translation>%1：%2（类型为暂定）</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Alt+Down</source>
        <translation>Alt+Down</translation>
    </message>
    <message>
        <source>Alt+Up</source>
        <translation>Alt+Up</translation>
    </message>
    <message>
        <source>Copy with column &amp;names</source>
        <translation>连同列名复制(&amp;N)</translation>
    </message>
    <message>
        <source>Ctrl+Shift+C</source>
        <translation>Ctrl+Shift+C</translation>
    </message>
    <message>
        <source>Do not &amp;sort</source>
        <translation>不排序(&amp;S)</translation>
    </message>
    <message>
        <source>Earlier rows</source>
        <translation>前面的行</translation>
    </message>
    <message>
        <source>Later rows</source>
        <translation>后面的行</translation>
    </message>
    <message>
        <source>No rows come out of %1.</source>
        <translation>%1 没有输出任何行。</translation>
    </message>
    <message>
        <source>No rows get here, because none come out of %1.</source>
        <translation>没有行到达这里，因为 %1 没有输出任何行。</translation>
    </message>
    <message>
        <source>No rows match the filter “%1”.</source>
        <translation>没有行符合筛选条件“%1”。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Save rows as</source>
        <translation>将行另存为</translation>
    </message>
    <message>
        <source>Save rows as…</source>
        <translation>将行另存为…</translation>
    </message>
    <message>
        <source>Scrolling through rows %1 to %2</source>
        <translation>正在浏览第 %1 至 %2 行</translation>
    </message>
    <message>
        <source>Se&amp;lect all</source>
        <translation>全选(&amp;L)</translation>
    </message>
    <message>
        <source>Select a step to see its rows.</source>
        <translation>选择一个步骤以查看其行。</translation>
    </message>
    <message>
        <source>Sort by this column, &amp;ascending</source>
        <translation>按此列升序排序(&amp;A)</translation>
    </message>
    <message>
        <source>Sort by this column, &amp;descending</source>
        <translation>按此列降序排序(&amp;D)</translation>
    </message>
    <message>
        <source>Stop saving</source>
        <translation>停止保存</translation>
    </message>
    <message>
        <source>There are no such rows.</source>
        <translation>没有这样的行。</translation>
    </message>
    <message>
        <source>These rows come from a stand-in for %1, not from the real data.</source>
        <translation>这些行来自 %1 的替身文件，并非真实数据。</translation>
    </message>
    <message>
        <source>counting</source>
        <translation>计数中</translation>
    </message>
</context>
<context>
    <name>tenon::ui::RunGuard</name>
    <message>
        <source>%1 gives %2.</source>
        <translation>%1 会产生 %2。</translation>
    </message>
    <message>
        <source>A run may take long and fill the disk. The Join editor shows the keys that are to blame.</source>
        <translation>运行可能耗时很久并占满磁盘。连接编辑器会显示是哪些键造成的。</translation>
    </message>
    <message>
        <source>Run anyway</source>
        <translation>仍然运行</translation>
    </message>
</context>
<context>
    <name>tenon::ui::RunPage</name>
    <message>
        <source>%1 wrote %2 to %3</source>
        <translation>%1 已将 %2 写入 %3</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>(Later rows are not shown.)</source>
        <translation>（后面的行未显示。）</translation>
    </message>
    <message>
        <source>Beam wrote %1</source>
        <translation>Beam 已写入 %1</translation>
    </message>
    <message>
        <source>Copy the command</source>
        <translation>复制命令</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Rows and time of each step</source>
        <translation>各步骤的行数和耗时</translation>
    </message>
    <message>
        <source>Summary of the run</source>
        <translation>运行摘要</translation>
    </message>
</context>
<context>
    <name>tenon::ui::RunStepsModel</name>
    <message>
        <source>%1 ms</source>
        <translation>%1 毫秒</translation>
    </message>
    <message>
        <source>&lt;1 ms</source>
        <translation>&lt;1 毫秒</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Time on all cores</source>
        <translation>所有核心的总耗时</translation>
    </message>
</context>
<context>
    <name>tenon::ui::Runner</name>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Cancelled. No output was changed.</source>
        <translation>已取消。未更改任何输出。</translation>
    </message>
    <message>
        <source>Finished in %1.</source>
        <translation>已完成，用时 %1。</translation>
    </message>
    <message>
        <source>Finished in %1. No step writes a file.</source>
        <translation>已完成，用时 %1。没有步骤写入文件。</translation>
    </message>
    <message>
        <source>Finished on %1 in %2.</source>
        <translation>已在 %1 上完成，用时 %2。</translation>
    </message>
    <message>
        <source>Run the pipeline to write its outputs. Previews never write.</source>
        <translation>运行管道以写出结果。预览从不写入文件。</translation>
    </message>
    <message>
        <source>Running on %1…</source>
        <translation>正在 %1 上运行…</translation>
    </message>
    <message>
        <source>Running, with %1 to write…</source>
        <translation>正在运行，有 %1 要写入…</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>正在运行…</translation>
    </message>
    <message>
        <source>Tenon does not start Dataflow jobs. Run this command yourself.</source>
        <translation>Tenon 不会启动 Dataflow 作业。请自行运行此命令。</translation>
    </message>
    <message>
        <source>The run failed. No output was changed.</source>
        <translation>运行失败。未更改任何输出。</translation>
    </message>
    <message>
        <source>The run on %1 failed.</source>
        <translation>在 %1 上运行失败。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::SideView</name>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>%1 matched</source>
        <translation>%1 已匹配</translation>
    </message>
    <message>
        <source>%1 unmatched</source>
        <translation>%1 未匹配</translation>
    </message>
    <message>
        <source>%1 unmatched, dropped</source>
        <translation>%1 未匹配，已丢弃</translation>
    </message>
    <message>
        <source>%1 unmatched, kept</source>
        <translation>%1 未匹配，已保留</translation>
    </message>
    <message>
        <source>%1 with a match</source>
        <translation>%1 有匹配</translation>
    </message>
    <message>
        <source>%1 with a null key</source>
        <translation>%1 的键为空值</translation>
    </message>
    <message>
        <source>%1 without a match</source>
        <translation>%1 无匹配</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>%1. Click to see them.</source>
        <translation>%1。点击查看。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>(%1 null)</source>
        <translation>其中 %1 为空值</translation>
    </message>
</context>
<context>
    <name>tenon::ui::SourceView</name>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>The pipeline&apos;s YAML</source>
        <translation>管道的 YAML</translation>
    </message>
    <message>
        <source>Type in the YAML</source>
        <translation>在 YAML 中输入</translation>
    </message>
    <message>
        <source>Type or paste a Beam YAML pipeline here.</source>
        <translation>在此输入或粘贴 Beam YAML 管道。</translation>
    </message>
</context>
<context>
    <name>tenon::ui::StatusBar</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Reading the data…</source>
        <translation>正在读取数据…</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Up to date</source>
        <translation>已是最新</translation>
    </message>
    <message>
        <source>Up to date, %1</source>
        <translation>已是最新，%1</translation>
    </message>
</context>
<context>
    <name>tenon::ui::StepPalette</name>
    <message>
        <source>Find a step</source>
        <translation>查找步骤</translation>
    </message>
    <message>
        <source>Join</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>More steps</source>
        <translation>更多步骤</translation>
    </message>
    <message>
        <source>No step matches that.</source>
        <translation>没有符合的步骤。</translation>
    </message>
    <message>
        <source>On Beam only</source>
        <translation>仅限 Beam</translation>
    </message>
    <message>
        <source>Palette</source>
        <translation>步骤面板</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>整理</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Write</source>
        <translation>写入</translation>
    </message>
</context>
<context>
    <name>tenon::ui::TestsPage</name>
    <message>
        <source>%1 of %2 passed.</source>
        <translation>%2 个中有 %1 个通过。</translation>
    </message>
    <message>
        <source>%1: failed</source>
        <translation>%1：失败</translation>
    </message>
    <message>
        <source>%1: passed</source>
        <translation>%1：通过</translation>
    </message>
    <message>
        <source>Ctrl+T</source>
        <translation>Ctrl+T</translation>
    </message>
    <message>
        <source>Extra in %1:</source>
        <translation>%1中多出：</translation>
    </message>
    <message>
        <source>How the test went</source>
        <translation>测试结果</translation>
    </message>
    <message>
        <source>Missing from %1:</source>
        <translation>%1中缺少：</translation>
    </message>
    <message>
        <source>Not run since the last change.</source>
        <translation>上次更改后尚未运行。</translation>
    </message>
    <message>
        <source>Run all tests</source>
        <translation>运行全部测试</translation>
    </message>
    <message>
        <source>Save a test</source>
        <translation>保存测试</translation>
    </message>
    <message>
        <source>Save this preview as a test</source>
        <translation>将此预览保存为测试</translation>
    </message>
    <message>
        <source>Stop the tests</source>
        <translation>停止测试</translation>
    </message>
    <message>
        <source>Tests</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>The pipeline changed meanwhile. Try again.</source>
        <translation>管道在此期间已更改。请重试。</translation>
    </message>
    <message>
        <source>The rows are as expected.</source>
        <translation>各行与预期一致。</translation>
    </message>
    <message>
        <source>There are more rows, which were not read.</source>
        <translation>还有更多行未读取。</translation>
    </message>
    <message>
        <source>This pipeline has no tests.</source>
        <translation>此管道没有测试。</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>正在处理…</translation>
    </message>
    <message>
        <source>the input of %1</source>
        <translation>%1 的输入</translation>
    </message>
    <message>
        <source>the output of %1</source>
        <translation>%1 的输出</translation>
    </message>
</context>
<context>
    <name>tenon::ui::VariablesPage</name>
    <message>
        <source>Change %1</source>
        <translation>更改 %1</translation>
    </message>
    <message>
        <source>Each value takes the place of its {{ name }}, and is saved with the pipeline.</source>
        <translation>每个值会替换对应的 {{ name }}，并随管道一起保存。</translation>
    </message>
    <message>
        <source>No tag in this file uses it.</source>
        <translation>此文件中没有标签使用它。</translation>
    </message>
    <message>
        <source>Remove this value</source>
        <translation>移除此值</translation>
    </message>
    <message>
        <source>This pipeline has no variables. Write {{ name }} in the YAML, and set it here.</source>
        <translation>此管道没有变量。请在 YAML 中写入 {{ name }}，然后在此设置。</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>empty text</source>
        <translation>空文本</translation>
    </message>
    <message>
        <source>no value yet</source>
        <translation>尚无值</translation>
    </message>
</context>
<context>
    <name>tenon::ui::VennButton</name>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>Also keeps the first input&apos;s unmatched rows.</source>
        <translation>同时保留第一个输入未匹配的行。</translation>
    </message>
    <message>
        <source>Also keeps the later input&apos;s unmatched rows.</source>
        <translation>同时保留后一个输入未匹配的行。</translation>
    </message>
    <message>
        <source>Inner</source>
        <translation>内连接</translation>
    </message>
    <message>
        <source>Inner join</source>
        <translation>内连接</translation>
    </message>
    <message>
        <source>Keeps every input&apos;s unmatched rows.</source>
        <translation>保留每个输入未匹配的行。</translation>
    </message>
    <message>
        <source>Keeps only the rows that match.</source>
        <translation>只保留匹配的行。</translation>
    </message>
    <message>
        <source>Left</source>
        <translation>左连接</translation>
    </message>
    <message>
        <source>Left join</source>
        <translation>左连接</translation>
    </message>
    <message>
        <source>Outer</source>
        <translation>全外连接</translation>
    </message>
    <message>
        <source>Outer join</source>
        <translation>全外连接</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>右连接</translation>
    </message>
    <message>
        <source>Right join</source>
        <translation>右连接</translation>
    </message>
    <message>
        <source>counting</source>
        <translation>计数中</translation>
    </message>
</context>
<context>
    <name>tenon::ui::ViewTools</name>
    <message>
        <source>Filter the rows in view</source>
        <translation>筛选显示的行</translation>
    </message>
    <message>
        <source>Filter: text, or qty &gt; 5</source>
        <translation>筛选：文本，或 qty &gt; 5</translation>
    </message>
    <message>
        <source>Go to row</source>
        <translation>转到行</translation>
    </message>
    <message>
        <source>Main output</source>
        <translation>主输出</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Show all rows again</source>
        <translation>重新显示所有行</translation>
    </message>
    <message>
        <source>Showing only: %1. Show all rows again</source>
        <translation>仅显示：%1。重新显示所有行</translation>
    </message>
    <message>
        <source>Text to find in any cell, or a Python condition. The pipeline does not change.</source>
        <translation>要在任意单元格中查找的文本，或 Python 条件。管道不会改变。</translation>
    </message>
</context>
</TS>
