// Every phrase of the page, with its Simplified Chinese. The keys are the English.
export const chinese = {
  // The frame and tables
  Light: "浅色", Dark: "深色", Filter: "筛选", "Filter by name or type": "按名称或类型筛选", "Nothing matches.": "没有匹配项。",
  "Show all {0} rows": "显示全部 {0} 行", "Save image": "保存图片", "Loading…": "加载中…", None: "无", All: "全部", Warnings: "警告",

  // Columns
  Model: "模型", Models: "模型", Case: "用例", Cases: "用例", Backend: "后端", Device: "设备", Runtime: "运行时", File: "文件", Verdict: "判定",
  Latency: "时延", Ratio: "比值", "to #{0}": "相对 #{0}", Load: "加载", "Cold sum": "冷启动合计", Memory: "内存", Inputs: "输入", Outputs: "输出", Output: "输出",
  Reference: "参考", Tensor: "张量", Type: "类型", Shape: "形状", Index: "索引", State: "状态", Stage: "阶段", Count: "数量", Min: "最小", Mean: "均值", Max: "最大",
  Time: "耗时", Share: "占比", Kind: "类别", Runs: "运行次数", Weights: "权重", Options: "选项", Values: "数值", Dump: "Dump",
  "{0} thread": "{0} 线程", "{0} threads": "{0} 线程",

  // States
  pass: "通过", fail: "不通过", error: "出错", unavailable: "不可用", unchecked: "未校验", unstable: "不稳定", ready: "就绪",
  excellent: "优秀", good: "良好", acceptable: "可接受", poor: "较差",
  agrees: "一致", jumps: "误差跳变", inherits: "继承误差", recovers: "随后恢复", unmatched: "未匹配",
  queued: "排队中", running: "运行中", done: "完成", failed: "失败", cancelled: "已取消", "has failures": "有失败项",
  load: "加载", inference: "推理", unload: "卸载",

  // A run
  "Fastest right case: {0}": "结果正确且最快：{0}", "The only right case: {0}": "唯一结果正确的用例：{0}", "Fastest: {0}": "最快：{0}",
  "The only timed case: {0}": "唯一完成计时的用例：{0}",
  "Next is {0}, which takes {1} times as long (95% interval {2}).": "其次是 {0}，耗时为其 {1} 倍（95% 置信区间 {2}）。",
  "The fastest cases cannot be told apart": "最快的几个用例难分高下",
  "Too few rounds to tell which is fastest: it takes six": "轮数太少，无法判断谁最快：至少需要 6 轮",
  "No warm inference was timed, so the cases are not ranked.": "未测量预热后的推理，因此不做排名。",
  "No case gave the right result.": "没有用例得到正确结果。", "No case ran.": "没有用例成功运行。",
  "Accuracy was not checked: there was no reference.": "未提供参考，因此没有校验精度。",
  "Wrong results: {0}": "结果错误：{0} 个", "Did not run: {0}": "未能运行：{0} 个", "Unavailable here: {0}": "本机不可用：{0} 个",
  "Latency is the warm median; below it stands its 95% interval. Load and the cold sum are means over the rounds.": "时延为预热后的中位数，下方是其 95% 置信区间。加载和冷启动合计为各轮的平均值。",
  "What was done for each case": "各用例的处理详情", "In effect": "实际生效", "First load": "首次加载", "Cached load": "缓存加载",
  "Speed and memory": "速度与内存", "Warm latency, with its 95% interval": "预热后时延及 95% 置信区间", "Peak memory": "峰值内存",
  "Samples over time": "样本随时间的变化", "seconds since the start": "开始后的秒数",
  "A rise shared by all cases is the machine drifting or throttling; the ratios cancel it.": "所有用例同时变慢，说明机器在波动或降频；比值不受其影响。",
  "Speed against error": "速度与误差", "relative L2 error": "相对 L2 误差",
  "The worst output of each case. Lower left is better; no error is drawn at 1e-8.": "取各用例最差的输出，越靠左下越好；零误差画在 1e-8 处。",
  "Cold stages": "冷启动各阶段", "The mean over the rounds; below it, the least and the most.": "各轮的平均值，下方为最小值和最大值。",
  "From the file to the first result": "从模型文件到首个结果", "What each stage covers": "各阶段的含义",
  "Reading the file and building the runtime's session.": "读取文件并创建运行时会话。",
  "Sizing and allocating the tensors, and setting the inputs.": "确定张量大小、分配内存并设置输入。",
  "The first inference after loading.": "加载后的首次推理。", "Reading its outputs.": "读取首次推理的输出。", "Releasing the session.": "释放会话。",
  "The five stages of one round.": "一轮中五个阶段之和。",

  // Accuracy
  Accuracy: "精度", "Relative L2": "相对 L2", "Max error": "最大误差", "Match rate": "一致率", Cosine: "余弦相似度", Quality: "等级",
  "The verdict rests on the errors. Quality comes from the cosine alone, which can hide a broken model.": "判定依据的是误差。等级只看余弦相似度，而它可能掩盖模型的错误。",
  "{0} of {1} samples fail; the worst is {2}.": "{1} 个样本中有 {0} 个不通过，最差的是 {2}。",
  "One output, close up": "单个输出的细节", "Beside it": "同时对比", "Worst elements": "误差最大的元素",
  "Distributions are of {0} of the {1} values. The worst points are always drawn, and ringed.": "分布取自 {1} 个数值中的 {0} 个。误差最大的点总会画出，并加圈标示。",
  "There is nothing to plot: this output is missing, of another size, or has too few finite values.": "无法绘图：该输出缺失、大小不符，或有限值太少。",
  Scatter: "散点图", "Bland-Altman": "Bland-Altman 图", "Kernel density": "核密度图", "Q-Q": "Q-Q 图", Violin: "小提琴图", Histogram: "直方图",
  value: "数值", density: "密度", "mean of the two": "两者均值", "output − reference": "输出 − 参考",
  "{0} is within the {1} limits": "{0} 在 {1} 的误差限内", "{0} fails the {1} limits": "{0} 超出 {1} 的误差限", "Cosine of each pair": "两两余弦相似度",

  // Layers
  "First wrong layer: {0}": "首个出错的层：{0}", "No layer goes wrong": "没有出错的层", Layers: "各层", "Error by layer": "逐层误差",
  "The model computes these in one step: {0}.": "模型把这些层合并为一步计算：{0}。", "First NaN or Inf: {0}.": "首次出现 NaN 或 Inf：{0}。",
  "Values beyond fp16's range: {0}.": "数值超出 fp16 范围：{0}。",
  "{0} of the {1} tensors of {2} were found in {3}.": "{2} 的 {1} 个张量中，有 {0} 个在 {3} 里找到了对应。",
  "An error that jumps is the layer's own. A layer is unmatched where it is fused, or too wrong to recognise.": "误差跳变说明问题出在该层本身。被融合或错得无法识别的层显示为未匹配。",
  "layer, in graph order": "层（按计算图顺序）", Inherited: "继承的误差", "In the model": "模型中的张量",

  // Operators
  Operator: "算子", Operators: "算子", Unprofiled: "不开启分析时", "Most time goes to: {0}": "耗时最多的是：{0}",
  "The slowest operator is {0} ({1}), with {2} of the time.": "最慢的算子是 {0}（{1}），占 {2}。",
  "{0} µs ({1}) ran on the CPU, not the NPU.": "有 {0} µs（{1}）运行在 CPU 而非 NPU 上。",
  "{0} µs ({1}) go to conversions of type or layout.": "有 {0} µs（{1}）用于类型或排布转换。",
  "Where the operators' sum and the unprofiled latency differ, the profiler costs time or misses some.": "算子耗时之和与不开启分析时的时延之差，即分析器的开销或遗漏。",
  "By kind of operator": "按算子类别", "Time by kind": "各类别耗时", "The slowest operators": "最慢的算子", "µs in one run": "单次运行的微秒数",
  convolution: "卷积", "depthwise convolution": "深度卷积", "transposed convolution": "转置卷积", "matrix multiplication": "矩阵乘法", attention: "注意力",
  recurrent: "循环", pooling: "池化", normalisation: "归一化", activation: "激活", softmax: "Softmax", elementwise: "逐元素", reduction: "归约", resize: "缩放",
  "data movement": "数据搬运", conversion: "格式转换", other: "其他",

  // Any result
  "About this result": "关于此结果", "To repeat it": "复现命令", Started: "开始时间", Machine: "机器", Method: "方法",
  "{0}, {1} cores, {2} GB; {3}": "{0}，{1} 核，{2} GB；{3}", "{0} rounds, {1} s of warm inferences, {2} ms of pause": "{0} 轮，预热后推理 {1} 秒，间隔 {2} 毫秒",
  "Interrupted: this holds only what was finished by then.": "已中断：这里只有中断前完成的部分。", "Side by side": "并排对比", "One result in full": "查看单个完整结果",
  "Separate runs also differ by the machine's drift, which their intervals do not cover.": "不同次运行之间还有机器状态的波动，置信区间并不包含这部分。",

  // The app
  Benchmark: "测试", Results: "结果", "{0} to go": "剩余 {0}", Run: "运行", "Run all": "全部运行", Cancel: "取消", Refresh: "刷新", Progress: "进度",
  "Run the self-test": "运行自检", "Find the wrong layer": "查找出错的层", "{0} of {1} models chosen": "已选 {0} 个模型，共 {1} 个",
  "No model here yet. Drop one on this page, or copy it into the folder.": "这里还没有模型。请把模型拖到本页，或复制到该文件夹。",
  "The folder holds more than is listed. Serve a smaller one.": "文件夹内容过多，未全部列出。请改用较小的文件夹。",
  "Drop or choose models and inputs, up to {0} MB each": "拖入或选择模型和输入文件，每个不超过 {0} MB", "Copying…": "复制中…",
  "{0} is larger than {1} MB. Copy it into the folder instead.": "{0} 超过 {1} MB，请直接复制到文件夹中。",
  "Those of {0}; the other models get the same values.": "以下为 {0} 的输入，其他模型使用相同的数值。", "Choose a model to see its inputs.": "选择模型后显示其输入。",
  "The model leaves this open: give a shape, or a file that has one.": "模型未固定此形状：请填写形状，或提供带形状的文件。",
  "seeded noise": "固定种子的随机数", "Or a folder of inputs or samples": "或选择输入／样本文件夹", Pictures: "图片", "(pixel − mean) × scale": "（像素 − 均值）× 系数",
  Scale: "系数", Letterbox: "保持比例并填充", Settings: "设置", "Run count": "运行轮数", "An interval needs six.": "置信区间至少需要 6 轮。",
  "Warm time (s)": "预热后计时（秒）", automatic: "自动", Threads: "线程数", Precision: "计算精度", "Options of {0}": "{0} 的选项", Also: "附加功能", Profiling: "Profiling",
  "check every output against a reference": "将每个输出与参考对比", "time each operator, in a job of its own": "另起一个任务，统计各算子耗时",
  "Inputs and outputs": "输入和输出", "Those, and the NPU's layers": "输入、输出及 NPU 各层", "Waiting for its turn": "排队等待中",
  "They are kept as files in nngauge-results, inside the folder.": "结果以文件形式保存在文件夹内的 nngauge-results 中。",
  "Nothing has run yet.": "还没有运行过。", "Choose a model": "选择模型", "Download {0}": "下载 {0}", "Dumped tensors": "Dump 出的张量", "Values from index": "起始索引",
  "Average Sum, by model and device": "各模型和设备的平均 Sum",
  "The server does not answer. Start nngauge serve again, and open the address that it prints.": "服务没有响应。请重新启动 nngauge serve，并打开它输出的地址。",
} as const;
