// The Simplified Chinese of every code in src/base/codes.h, with the same placeholders.
export const messages: Record<string, string> = {
  // Conclusions
  fastest: "{checked|结果正确且最快|最快}：用例 {number}，{name}，{ms} ms。",
  only_case: "唯一{checked|结果正确|完成计时}的是用例 {number}，{name}，{ms} ms。",
  runner_up: "其次是用例 {number}，耗时为其 {ratio} 倍（{low} 至 {high}）。",
  tie: "{checked|结果正确且最快|最快}的几个用例难分高下：{list}。",
  too_few_rounds:
    "轮数太少，无法判断{checked|正确的用例中|用例中}哪个最快，至少需要 --rounds 6。中位数最低的是用例 {number}，{name}，{ms} ms。",
  not_ranked: "未测量预热后的推理，因此不做排名。",
  latency_by_size: "{name} 在 {axis}={first} 时耗时 {first_ms} ms，在 {last} 时耗时 {last_ms} ms。",
  cases_checked: "{count} 个用例中有 {right} 个正确。",
  cases_ran: "{count} 个用例中有 {right} 个已运行。",
  ran_emulated: "这是模拟运行：运算与 ARM 一致，但不给出耗时、排名或内存数字。",
  ran_native: "由原生代理运行，所用运行时是为该设备的系统构建的。",
  ran_in_app: "由应用运行，所用运行时是为 HarmonyOS 构建的。",
  ran_standalone:
    "由独立代理在 CPU 上运行，所用的是各运行时的 Linux 版本。用 NDK 构建的版本可能与之不同。",
  no_case_ran: "没有用例成功运行。",
  no_case_right: "没有用例得到正确结果。",
  some_wrong: "{count} 个用例结果错误。",
  first_bad_step: "用例 {number} 从第 {step} 步开始出错。",
  some_did_not_run: "{count} 个用例未能运行。",
  no_case_proven: "没有用例被证实是正确的。",
  some_unproven: "{count} 个用例未证实，因此不参与排名。",
  limits_met: "它符合 {limits} 限值。",
  task_agreement:
    "在 {samples} 个样本上，其{task}与参考的一致率为 {agreement}（{low} 至 {high}）；限值为 {limit}。",
  task_agreement_with_borderline:
    "在 {samples} 个样本上，其{task}与参考的一致率为 {agreement}（{low} 至 {high}），不计恰在阈值附近的 {borderline} 处则为 {clear}；限值为 {limit}。",
  task_outlier: "{agreement}但是{outlier}。",
  top_classes: "最高分类别",
  boxes: "检测框",
  masks: "掩码",
  embeddings: "嵌入向量",
  sound_segments: "声音片段",
  class_is_lost: "类别 {label} 的 IoU 只有 {iou}",
  sample_is_off: "{sample} 的一致率只有 {agreement}",
  vector_is_off: "有一个向量的余弦相似度只有 {cosine}",
  neighbours_differ: "最近邻的重合率只有 {overlap}",
  segment_is_ruined: "有一个片段的 SI-SDR 只有 {db} dB",
  nan_on_own_input: "对于你给的输入，{count} 个值中有 {nans} 个是 NaN。",
  tune_tie: "它与 {list} 难分高下：差别不到 2%，或无法与噪声区分。",
  dropped_as_unproven: "未证实：{cause}",
  new_is_unproven: "新版的输出未证实：{cause}",
  outputs_hold_nan: "{side} 的输出含有 NaN",
  outputs_not_compared:
    "{speed}，但没有比较输出：结果文件中不含输出。请在运行新版时给出 --reference，或把两个模型直接交给 gate",
  candidate_unproven: "{name} 未证实：没有发现错误，但所比较的内容不足为证。",
  candidate_task: "{name} {passes|通过|未通过}。{task}",
  outputs_unproven: "输出未证实：没有发现错误，但这次运行不足为证。",
  ports_checked: "{count} 个转换中有 {right} 个结果正确。",
  layers_kept: "用例 {number} 通过：{count} 层中有 {kept} 层保留为浮点。",
  no_mix_passes:
    "用例 {number} 的 {tries} 次尝试都未通过：{count} 层中最多有 {kept} 层保留为浮点。",
  nodes_blamed: "用例 {number} 因 {count} 个节点而失败：{types}。",
  best: "最佳：用例 {number}，{name}，{ms} ms。",
  speedup: "线程数相同时，速度是原始文件的 {ratio} 倍（{low} 至 {high}）。",
  confirmed: "已与最接近的几个用例一起重新测量，结果得到确认。",
  no_winner_on_software: "有 {count} 个用例正确，但它们运行在软件驱动上，因此没有胜出者。",
  no_winner: "没有既正确又符合限制的用例。",
  search_unfinished: "搜索未完成，因此没有最佳方案。",
  dropped_as_wrong: "“{output}”结果错误。{reason}",
  dropped_over_limit:
    "内存为 {memory_mb} MB，文件为 {size_mb} MB，超出了 --max-memory 或 --max-size",
  dropped_as_software: "它运行在软件驱动上，其耗时不参与排名",
  dropped_untimed: "无法与其他用例一起计时",
  gate_pass: "判定：通过。",
  gate_inconclusive: "判定：无法确定。",
  gate_regressed: "判定：退化。",
  new_lacks_case: "新版没有这个用例",
  old_lacks_case: "旧版没有这个用例",
  new_is_wrong: "新版的输出错误",
  old_did_not_run: "旧版未能运行：{cause}",
  new_did_not_run: "新版未能运行：{cause}",
  pair_not_timed: "未测量预热后的推理",
  speed_on_software: "NEW 的输出没有问题，但软件驱动的耗时无法说明它在 GPU 上的速度",
  outputs_agree: "NEW 的输出正确；模拟运行不评判速度",
  pair_has_no_interval: "轮数太少，得不出置信区间",
  within_threshold: "时延 {change}（{low} 至 {high}），在阈值 {threshold} 之内",
  near_threshold: "时延 {change}（{low} 至 {high}），无法确定是否超出阈值 {threshold}",
  past_threshold: "时延 {change}（{low} 至 {high}），超出阈值 {threshold}",
  candidate_passes: "{name} 通过：{count} 个张量都在 {limits} 的误差限内。",
  candidate_fails: "{name} 不通过：{count} 个张量中有 {failed} 个超出 {limits} 的误差限。",
  candidates_checked: "{count} 个候选中有 {passed} 个通过。",
  first_wrong_layer: "首个出错的层：{layer}。",
  layers_of_step: "以下是第 {step} 步的各层，状态取自参考模型。",
  hidden_layers: "误差最先见于 {layer}。模型融合或隐藏了 {hidden}，原因也可能在那里。",
  explanation: "{text}",
  no_wrong_layer: "没有出错的层：参考的 {count} 个张量中，有 {found} 个在模型里找到了对应。",
  outputs_pass: "输出在 {limits} 的误差限内。",
  outputs_fail: "输出超出 {limits} 的误差限。",
  adds_most_error: "引入误差最多的层是 {layer}。",
  first_non_finite: "首次出现 NaN 或 Inf：{layer}。",
  slowest_operator:
    "{model}（{backend}）中最慢的算子是“{operator}”（{type}），耗时 {us} µs，占 {percent}%。",
  no_operators: "{model} 的性能数据中没有算子。",
  profiles_compared: "并排分析了 {count} 个模型。",
  model_described: "这个 {format} 模型有 {inputs} 个输入、{outputs} 个输出和 {operators} 个算子。",
  runtimes_ready: "{count} 个运行时中有 {ready} 个就绪。",
  self_test_failed: "{backend} 自检失败：{check}。",
  tensors_read: "{count} 个张量，共 {values} 个数值。",
  side_by_side: "{count} 份结果并排对比。",
  shared_cases: "{count} 个用例中有 {shared} 个在每份结果里都有。",
  drift_between_runs: "不同次运行之间还有机器状态的波动，置信区间并不包含这部分。",
  nothing_found: "这份结果没有内容。",

  // Warnings
  interrupted: "任务被中断，这里只有中断前完成的部分",
  accuracy_not_checked: "没有校验精度：请指定 --reference 或 --expect",
  reference_has_nothing: "没有校验精度：{reference} 中没有这些输出的参考值",
  unstable: "时延中途跳到了另一个水平；请在机器空闲且温度较低时重测",
  no_interval: "它只测了 {rounds} 轮，不足以给出区间。如果可以等待，请用 --rounds 6 运行",
  resolved: "经过 {rounds} 轮，每个比值都已精确到 {percent}% 以内",
  not_resolved:
    "测量在 {rounds} 轮后达到上限，此时并非每个比值都精确到 {percent}% 以内。请增大 --time（最多 1,000 轮），或在更空闲的机器上测量",
  nothing_to_resolve: "--resolve 缩小的是各用例之间比值的区间，而这次只测了一个用例",
  unload_failed:
    "{model} 未能卸载，因此应用应让它保持加载。此前的测量和校验仍然有效。原因：{cause}",
  busy_machine:
    "测量期间其他程序占用了 {percent}% 的 CPU。时延可能偏高，多线程时尤甚；请在机器空闲时重测",
  busy_process: "本进程在各次测量之间仍然繁忙，会拖慢其他用例；如果可以，请去掉 --in-process 重测",
  sizes_differ:
    "各用例的输入尺寸不同，例如用例 {first} 是 {shape}，而用例 {other} 是 {other_shape}，所以它们的耗时对应的不是同样的工作量。要比较它们，请指定同一个 --shape，或给出 --reference",
  dim_not_used: "没有哪个网络有名为 '{name}' 的尺寸，因此它不起作用。请检查拼写",
  threads_exceed_cores: "{threads} 个线程共用 {cores} 个核心，会互相等待；请减少线程数",
  no_ratio: "没有比值和排名：第一个用例与它一起运行时失败了；请去掉那个用例重测",
  slowed: "连续运行 {seconds} 秒后变慢，从 {first_ms} ms 变为 {last_ms} ms；请以后一个数字为准",
  gpu_clocks_down:
    "GPU 在轮流测量时比连续运行时慢 {percent}%，可能是在间歇中降了频。请单独测量此用例，或锁定 GPU 频率",
  cpu_fallback:
    "{total} 个算子中有 {count} 个在 CPU 而非 GPU 上运行：{types}。替换它们可让整个模型留在 GPU 上",
  software_driver:
    "{adapter} 是软件驱动而非 GPU：其输出有效，但耗时不参与排名。要测量耗时，请安装 GPU 的驱动；`nngauge doctor` 会列出适配器",
  device_differs: "要求使用 {asked}，但实际运行它的设备是 {used}",
  cpu_parts_unknown:
    "NPU 驱动接收了整个模型，但它可能把一部分交给 CPU，且不会告知。对 .om 文件运行 `nngauge profile` 可以看到每个算子在哪里运行",
  fp16_no_effect:
    "要求使用 fp16，但在这里实际生效的是 {effect}，不能说明 fp16 下的情况。请用 --on arm 校验，无需手机",
  fp16_no_effect_on_arm:
    "要求使用 fp16，但该运行时在这个 ARM 处理器上以 fp32 计算，不能说明 fp16 下的情况。请在支持 fp16 运算的处理器上校验（如 --on arm），或改用支持它的运行时：MNN、ncnn 或 TFLite",
  first_beyond_fp16:
    "{model} 的 {layer} 是第一个数值超出 fp16 上限 65504 的层，最大达到 {largest}。请让它保持 fp32，或缩小其数值",
  no_winner_to_deliver:
    "没有向 --out 写入任何文件：模拟运行不给出耗时，所以没有最优方案。请在设备上调优，或用 convert 写出移植模型",
  files_left_on_device:
    "未能从设备上的 {folder} 删除模型和输入。请删除该文件夹；否则六小时后，该设备上的下一个任务会删除它们",
  test_double: "这些数字来自 NPU 库的测试替身，而非真实的 NPU",
  outputs_drift:
    "输出漂移：输入相同，但最后一次推理的 {outputs} 与第一次不同。可能是模型带有状态或使用随机数，也可能是运行时覆盖了仍需使用的内存",
  state_not_carried:
    "该模型似乎带有状态，但这里没有回送它，误差不会像在应用中那样累积。要校验整个流，请加上 {flags}",
  one_step_only: "这个流只有一步，状态从未被回送。请提供更长的流",
  error_builds_up:
    "流在第 {step} 步出错，但从参考模型的状态出发，这一步是正确的，可见误差是在之前各步中累积的。请用更高的精度保存状态，或调低 --max-rel-l2 来查找微小的误差",
  misses_deadline:
    "{percent}% 的步耗时超过了 {ms} ms 的帧移，实时处理会跟不上。请换用更快的用例，或缓冲更多声音",
  non_finite_output: "输出“{output}”的 {count} 个数值中有 {nans} 个 NaN 和 {infinities} 个 Inf",
  non_finite_as_reference: "输出“{output}”与参考一样，有 {count} 处 NaN 或 Inf；各项指标未计入它们",
  empty_output: "输出“{output}”与参考一样是空的",
  all_zeros: "输出“{output}”和参考全为零，说明不了什么；请换一个输入",
  near_zero: "输出“{output}”太接近零，参考自身的舍入与误差一样大，说明不了什么；请改用真实的输入",
  output_without_reference:
    "输出“{output}”没有参考，因此未校验。请为它提供参考，或用 --only 指明要紧的输出",
  reference_not_used:
    "没有哪个输出的名字或形状与参考的“{reference}”{shape} 相符，因此它未被使用。请用 --map 配对，或用 --only 指明要紧的输出",
  expect_not_used: "{file} 未被使用，因为输出“{output}”已有更早的 --expect。每个输出只能给一个",
  nothing_to_check: "参考中没有可校验的输出；请换一个有输出的参考",
  dead_reference:
    "参考只给出零、NaN 或同一个常数，坏掉的模型也会如此。请在 --input 中给出能让它有所发现的样本",
  outputs_ignore_inputs:
    "换一组生成的输入，参考的输出不变，可见这些输入没有真正用到模型。请在 --input 中给出真实样本",
  only_nan: "输出“{output}”与参考一样全是 NaN。请在 --input 中给出适合该模型的样本",
  nan_on_generated_input:
    "对于生成的输入，输出“{output}”的 {count} 个值中有 {nans} 个是 NaN。请在 --input 中给出真实样本",
  random_output: "输出“{output}”来自随机算子，每次推理都不同。请把噪声改为模型的输入，或将其关闭",
  needs_task:
    "仅凭“{output}”的数值无法判断模型的决策是否不变：{findings}。请说明它们的含义，例如 --task {task}",
  empty_masks:
    "输出“{output}”和参考都近乎为零，像两个空掩码。请加入有内容的样本，并使用 --task mask",
  too_few_digits:
    "输出“{output}”在文本给出的位数内一致，但位数太少，不能证明它正确。请用 %.9g 打印数值",
  samples_left_out: "{all} 个样本中有 {count} 个无法读取，未校验：{causes}",
  most_samples_left_out:
    "{all} 个样本中只有 {count} 个可以读取，不足以代表整个样本集。请修复或移走其余样本",
  task_finds_nothing:
    "对于 --task {task}，参考在{samples|这个样本|任何样本}中都没有发现任何东西。请在 --input 中给出它能有所发现的样本",
  end_changed: "{side}“{name}”原为 {old}，新版中是 {new}。应用必须随之修改",
  input_side: "输入",
  output_side: "输出",
  sizes_frozen:
    "源模型的尺寸可变，而这个文件只接受 {shapes}。如需其他尺寸，请重新转换，或用 --to onnx,mnn 且不加 --shape 来搜索",
  samples_differ_in_size:
    "没有尝试 {targets}：样本尺寸不一，而这类转换只接受一种尺寸。如需尝试，请提供同一尺寸的样本",
  output_without_file: "输出“{output}”未校验：{folder} 中没有 {model}_{file}.txt 或 {file}.txt",
  input_filled_in:
    "输入“{input}”以 0.5 填充：{folder} 中没有它的文件，其中的输出可能来自别的输入。请补上该文件，或在 --input 中写明数值",
  own_input_values:
    "输入“{input}”用的不是参考的数值（{origin}）。请只为参考的输入指定数值，这样各模型得到的才相同",
  inputs_differ:
    "--input 与 {reference} 中的输入不同，其中的输出可能不适用；去掉 --input 即可使用其中的输入",
  dumps_of_different_inputs:
    "{reference} 和 {other} 来自不同的输入，输出不同可能是正常的；加上 --reference {reference} 运行即可使用它的输入",
  port_not_checked: "文件已写出，但无法在本机运行，因此没有校验",
  calibrated_on_one_input: "校准和校验用的是同一个输入，结果会偏好；请用 --input 指定样本文件夹",
  try_int8_mixed: "--variants int8-mixed 可以找出必须保留为浮点的层",
  try_fp16_mixed: "--variants fp16-mixed 配合 --on arm 可以找出必须保留为 fp32 的层",
  try_uncalibrated:
    "请尝试 --variants int8-dynamic,int8-weights，它们不需要固定的激活范围；或用 --task 按模型的决策来判定",
  fp32_port_not_right: "它所依据的 fp32 转换结果也未通过，原因可能不在舍入。请先转换为 fp32",
  mixing_out_of_time: "搜索要保留的层时时间用完了，可能错过了更好的结果。请增大 --search-time",
  mixing_crashed: "量化工具在搜索过程中崩溃，可能错过了更好的结果。请查看转换日志",
  mixed_not_faster:
    "在这个处理器上，它并不明显快于 fp32：速度为 {ratio} 倍（{low} 至 {high}）。除非你的设备上算子更快，否则它只节省体积；请用 --on 在设备上测量",
  needs_low_memory:
    "MNN 只有在 Memory_Low 下才会在运行时量化这个文件的激活值。请在应用中这样设置，并给 nngauge 加上 --option mnn.memory=low",
  int8_on_noise: "这个 int8 文件只用生成的输入校验过。发布前请用 --input 提供真实样本再校验",
  omg_untested: "nngauge 从未用真实的 {tool} 测试过",
  rewrite_condition:
    "改写 '{rewrite}' 仅在以下条件下成立：{condition}。请用应用中可能出现的输入检查转换结果",
  port_larger: "转换结果的大小是源模型的 {ratio} 倍：{cause}",
  grown_by_tied_weights: "共享权重 '{tensor}' 每使用一次就存储一份，多出 {mb} MB",
  grown_by_widening:
    "'{tensor}' 等权重在源模型中以更少的位数存储，加宽后多出 {mb} MB。可以试试 --variants fp16",
  grown_by_folding: "源模型中计算得到的 '{tensor}' 等常量被存了下来，多出 {mb} MB",
  grown_by_converter: "转换器在收到的计算图之外多写了 {mb} MB",
  blame_out_of_time:
    "查找问题节点的过程在运行转换器 {runs} 次后停止，可能还有其他问题节点。请增大 --timeout；查找可用的时间是它的十倍",
  no_part_fails:
    "计算图的任何一部分单独都不会失败，原因在于整体：模型太大、尺寸未固定（可用 --shape 固定），或误差逐层累积",
  every_part_fails:
    "只有一个 Relu 的模型也同样失败，因此问题不在任何节点。请检查转换器及其运行时的安装；atc 需要 --chip",
  not_confirmed: "未能确认：两次重新测量中都有别的用例更快。请加大 --time，或换一台更空闲的机器",
  separate_runs:
    "这是两次独立的运行，分辨力远不如轮流测量。两次之间机器可能波动 15%，置信区间已据此放宽。如果可以，请把两个模型直接交给 gate",
  exposing_changes_outputs:
    "{model} 暴露内部张量后输出变了，因此各层数据反映的是这次运行，而非平常的运行。差别来自算子融合或快速内核，也可能是模型使用了随机数",
  exposing_changes_verdict:
    "把内部张量作为输出后判定变了，说明差别来自算子融合；各层数据反映的是这些运行，而非平常的运行",
  search_cut_short: "查找提前结束，原因可能在这一层之前",
  beyond_fp16: "数值超出 fp16 的范围 65504：{layers}。请让这些层保持 fp32",
  time_off_npu: "有 {us} µs（{percent}%）花在运行于 CPU 而非 NPU 的算子上",
  non_finite_values: "“{tensor}”含有 {nans} 个 NaN 和 {infinities} 个 Inf，统计值未计入它们",
  files_differ: "{name} 在结果 {other} 和结果 {first} 中不是同一个文件",
  options_differ: "{name} 的选项不同。结果 {other}：{options}；结果 {first}：{first_options}",
  no_options: "无选项",
  stored_warning: "{text}",

  // Errors
  within: "{place}：{cause}",
  no_such_path: "{path}：没有这个文件或文件夹。请检查路径。",
  pytorch_file:
    "{path}：这是 PyTorch 文件。请用下面几行 Python 将它导出为 ONNX，再指定 .onnx 文件：\n{lines}",
  invalid_source:
    "{path}：ONNX Runtime 无法运行该模型，因此任何转换结果都无法检查：{cause}。请重新导出，或检查 --shape 和 --input。",
  not_a_model: "{path}：扩展名不是模型的扩展名。请指定以 {extensions} 结尾的文件。",
  no_model_in_folder: "{path}：这个文件夹里没有模型。模型的文件名以 {extensions} 结尾。",
  bad_number: "--{flag} {value}：请给出 {least} 到 {most} 之间的{whole|整数|数}。",
  bad_choice: "--{flag} {value}：请从 {choices} 中选一个。",
  bad_shape: "--shape {value}：请用 x 连接各维的整数大小，如 1x3x240x320，或写 scalar。",
  no_shape:
    "输入“{input}”没有声明形状。请给出形状，如 --shape '{input}={example}'，或用 --input 指定 .npy 文件。",
  open_size: "输入“{input}”含有动态维度：{shape}。请给出大小，如 --shape '{input}={example}'。",
  input_does_not_fit:
    "{origin}：形状 {shape} 与输入“{input}”的 {wanted} 不符。不会自动填充或截断。",
  ambiguous_pairing:
    "仅凭名称和形状无法确定各 {side} 的对应关系：模型有 {own}，参考有 {theirs}。请用 --map 逐对指定，如 --map '{example}'",
  reference_failed: "参考 {reference} 未能运行：{cause}",
  no_such_device: "{backend} 在本机没有 {device}。请指定 --device {devices}。",
  crashed: "运行时崩溃了，其进程的结局是：{how}。",
  process_died: "进程在此终止。可能是运行时崩溃，也可能是进程被手动结束或因内存不足被结束。",
  gpu_died:
    "{cause} 在 GPU 上，这可能是显存耗尽或设备丢失所致。请关闭其他使用 GPU 的程序，或尝试 --precision fp16 或更小的 --shape；也可以更新其驱动。",
  npu_load_died:
    "{cause} NPU 的编译器曾因图内形状未固定、或算子多达数千个而崩溃。请以固定的输入形状转换模型，或将其拆分。要查原因，请先运行 `hdc shell hilog -r`，重试后立即用 `hdc shell hilog -x` 查看标签 AI_NPUCL、AI_FMK、AI_INFRA、HIAI 和 NNRt。",
  timed_out: "{seconds} 秒后超时。如果只是模型较慢，请加大 --timeout。",
  with_runtime_log: "{cause} [{log}]",
  case_interrupted: "这个用例还没有结果，运行就被中断了",
  shape_has_commas: "--shape {value}：各维大小用 x 连接，如 1x3x240x320；逗号用来分隔多个形状。",
  shape_does_not_fit:
    "--shape {shape} 与输入“{input}”的 {wanted} 不符。可以试试 --shape '{input}={example}'。",
  no_such_dim: "--dim {name}：没有哪个输入有这个名称的尺寸。现有的名称是 {names}。",
  no_size_names:
    "--dim {name}：这里的模型都没有给输入的尺寸命名。请用 --reference 给出带有这些名称的 ONNX 模型，或改用 --shape。",
  unknown_key: "没有 '{key}' 这个键。键就是去掉短横线前缀的选项名，如 '{example}'。",
  pattern_matches_nothing:
    "没有模型与 '{pattern}' 匹配。请从这个文件所在的文件夹写起，如 '{example}'。",
  bad_constant: "{value}：常量是一个数，如 const:0.5。",
  bad_range: "{value}：范围是 2^52 以内的两个数，较小的在前，如 random:-1:1。",
  input_is_no_picture:
    "{path}：输入“{input}”的形状是 {shape}，不是一张 1、3 或 4 通道的图片。请改用 .npy 文件。",
  not_one_per_channel:
    "--{flag} 有 {count} 个值，但模型有 {channels} 个通道。请给一个值，或每个通道各给一个。",
  cannot_read: "{path}：无法读取（{reason}）。请检查路径。",
  cores_alike: "--cores {value}：本设备的核心都一样，或无法得知其差别。请从 {cores} 中选择。",
  no_such_cores: "--cores {value}：请写 big、little，或从 {cores} 中选择。",
  no_temperature: "--cool-to：本设备读不到温度。请去掉它，并让设备事先静置。",
  not_cool: "冷却：{seconds} 秒后仍未降到 {celsius} °C。请加大 --cool-to 或 --timeout。",
  outside_folder: "{path}：它不在所服务的文件夹内。请复制进去，或拖到本页。",
  bad_file_name: "“{name}”在这里不能用作文件名。请给文件改名。",
  file_is_there: "{path} 已存在且内容不同，不会被替换。请给其中一个改名。",
  disk_full: "{path}：无法写入。请检查磁盘空间。",
  cannot_copy: "{name}：无法复制（{reason}）。请检查设备的存储空间。",
  upload_too_large: "文件超过 {mb} MB 的上限。请直接复制到文件夹中，或加大 --max-upload。",
  upload_cut_short: "文件没有传完。请检查磁盘空间，然后重新拖入。",
  old_token: "令牌缺失或已过期。请打开 nngauge serve 输出的地址。",
  too_many_jobs: "已有 {count} 个任务在排队。请等一些任务完成。",
  no_such_job: "没有任务“{id}”。",
  job_has_no_result: "任务 {id} 没有结果。",
  job_has_no_dump: "任务 {id} 没有 Dump 任何内容。请选上 Dump 后重新运行。",
  server_died: "服务在这个任务运行期间终止了。请重新运行。",
  app_died_twice: "应用在这个任务中两次意外退出，且都不在模型运行期间。请减少一次运行的模型数量。",
  app_not_started: "应用正在为主机测量，或未能启动。请关闭后重新打开。",
};
