// Every message that has a code, with its English wording. Codes are stable: programs read them,
// and web/src/messages.ts translates by them.
//
// {name} is an argument. {name|one|other} is the first word if the argument is 1, else the second.
#pragma once

#include "base/message.h"

// clang-format off
#define NNGAUGE_CONCLUSION_CODES(X) \
  X(fastest, "{checked|Fastest right|Fastest}: case {number}, {name}, {ms} ms.") \
  X(only_case, "The only {checked|right case|case that was timed}: case {number}, {name}, {ms} ms.") \
  X(runner_up, "Next is case {number}, {ratio} times as long ({low} to {high}).") \
  X(tie, "The fastest {checked|right cases|cases} cannot be told apart: {list}.") \
  X(too_few_rounds, "Too few rounds to tell which {checked|right case|case} is fastest; it takes --rounds 6. The lowest median: case {number}, {name}, {ms} ms.") \
  X(not_ranked, "No warm inference was timed, so the cases are not ranked.") \
  X(latency_by_size, "{name} takes {first_ms} ms at {axis}={first}, and {last_ms} ms at {last}.") \
  X(cases_checked, "{right} of {count} {count|case|cases} {right|is|are} right.") \
  X(cases_ran, "{right} of {count} {count|case|cases} ran.") \
  X(ran_emulated, "It ran under emulation, which gives ARM's arithmetic, and no time, rank or memory figure.") \
  X(ran_native, "The native agent ran it, with runtimes that were built for this device's system.") \
  X(ran_in_app, "The app ran it, with runtimes that were built for HarmonyOS.") \
  X(ran_standalone, "The standalone agent ran it, with the runtimes' Linux builds, on the CPU. Builds made with an NDK may differ.") \
  X(no_case_ran, "No case ran.") \
  X(no_case_right, "No case gave the right result.") \
  X(some_wrong, "{count} {count|case gives|cases give} wrong results.") \
  X(first_bad_step, "Case {number} first goes wrong at step {step}.") \
  X(some_did_not_run, "{count} {count|case|cases} did not run.") \
  X(no_case_proven, "No case is proven right.") \
  X(some_unproven, "{count} {count|case is|cases are} unproven, and so not ranked.") \
  X(limits_met, "It meets the {limits} limits.") \
  X(task_agreement, "Its {task} agree with the reference's at {agreement} ({low} to {high}) over {samples} {samples|sample|samples}; the limit is {limit}.") \
  X(task_agreement_with_borderline, "Its {task} agree with the reference's at {agreement} ({low} to {high}) over {samples} {samples|sample|samples}, and at {clear} without the {borderline} just at a threshold; the limit is {limit}.") \
  X(task_outlier, "{agreement} But {outlier}.") \
  X(top_classes, "top classes") \
  X(boxes, "boxes") \
  X(masks, "masks") \
  X(embeddings, "embeddings") \
  X(sound_segments, "segments of sound") \
  X(class_is_lost, "class {label} has an IoU of only {iou}") \
  X(sample_is_off, "{sample} agrees at only {agreement}") \
  X(vector_is_off, "one vector has a cosine of only {cosine}") \
  X(neighbours_differ, "the nearest neighbours overlap by only {overlap}") \
  X(segment_is_ruined, "one segment has an SI-SDR of only {db} dB") \
  X(nan_on_own_input, "It holds NaN in {nans} of {count} values, for the input that you gave.") \
  X(tune_tie, "It ties with {list}: the difference is under 2%, or cannot be told from noise.") \
  X(dropped_as_unproven, "it is unproven: {cause}") \
  X(new_is_unproven, "NEW's outputs are unproven: {cause}") \
  X(outputs_hold_nan, "{side}'s outputs hold NaN") \
  X(outputs_not_compared, "{speed}, but the outputs were not compared: a Result holds none. Give NEW's run a --reference, or give gate the two models") \
  X(candidate_unproven, "{name} is UNPROVEN: nothing was found wrong, but what was compared is no evidence.") \
  X(candidate_task, "{name} {passes|passes|FAILS}. {task}") \
  X(outputs_unproven, "The outputs are UNPROVEN: nothing was found wrong, but what ran is no evidence.") \
  X(ports_checked, "{right} of {count} {count|port|ports} {right|is|are} right.") \
  X(nodes_blamed, "Case {number} fails because of {count} {count|node|nodes}: {types}.") \
  X(layers_kept, "Case {number} passes with {kept} of {count} {count|layer|layers} kept in float.") \
  X(no_mix_passes, "Case {number} passes in none of {tries} {tries|try|tries}, with up to {kept} of {count} {count|layer|layers} kept in float.") \
  X(best, "Best: case {number}, {name}, {ms} ms.") \
  X(speedup, "That is {ratio} times as fast ({low} to {high}) as the file as given, on as many threads.") \
  X(confirmed, "A fresh measurement beside its closest rivals confirmed it.") \
  X(no_winner, "No case is right and within the limits.") \
  X(no_winner_on_software, "{count} {count|case is|cases are} right, but ran on a software driver, so there is no winner.") \
  X(search_unfinished, "The search did not finish, so it names no winner.") \
  X(dropped_as_wrong, "'{output}' is wrong. {reason}") \
  X(dropped_over_limit, "it is past --max-memory or --max-size, with {memory_mb} MB of memory and files of {size_mb} MB") \
  X(dropped_untimed, "it could not be timed beside the others") \
  X(dropped_as_software, "it ran on a software driver, whose times are not ranked") \
  X(gate_pass, "Verdict: pass.") \
  X(gate_inconclusive, "Verdict: inconclusive.") \
  X(gate_regressed, "Verdict: regressed.") \
  X(new_lacks_case, "NEW has no such case") \
  X(old_lacks_case, "OLD has no such case") \
  X(new_is_wrong, "NEW's outputs are wrong") \
  X(old_did_not_run, "OLD did not run: {cause}") \
  X(new_did_not_run, "NEW did not run: {cause}") \
  X(pair_not_timed, "no warm inference was timed") \
  X(outputs_agree, "NEW's outputs are right; its speed is not judged under emulation") \
  X(speed_on_software, "nothing is wrong with NEW's outputs, but a software driver's times say nothing of its speed on a GPU") \
  X(pair_has_no_interval, "too few rounds for an interval") \
  X(within_threshold, "latency {change} ({low} to {high}) is within the threshold of {threshold}") \
  X(near_threshold, "latency {change} ({low} to {high}) may or may not be past the threshold of {threshold}") \
  X(past_threshold, "latency {change} ({low} to {high}) is past the threshold of {threshold}") \
  X(candidate_passes, "{name} passes: {count} {count|tensor|tensors} within the {limits} limits.") \
  X(candidate_fails, "{name} FAILS: {failed} of {count} {count|tensor|tensors} outside the {limits} limits.") \
  X(candidates_checked, "{passed} of {count} candidates {passed|passes|pass}.") \
  X(first_wrong_layer, "First wrong layer: {layer}.") \
  X(layers_of_step, "These are the layers of step {step}, from the reference's state.") \
  X(hidden_layers, "The error is first seen in {layer}. The model fuses or hides {hidden}, so the cause may be there.") \
  X(explanation, "{text}") \
  X(no_wrong_layer, "No layer goes wrong: {found} of the reference's {count} {count|tensor|tensors} were found in the model.") \
  X(outputs_pass, "The outputs are within the {limits} limits.") \
  X(outputs_fail, "The outputs FAIL the {limits} limits.") \
  X(first_non_finite, "First NaN or Inf: {layer}.") \
  X(adds_most_error, "The layer that adds the most error is {layer}.") \
  X(slowest_operator, "In {model} ({backend}) the slowest operator is '{operator}' ({type}), with {us} µs or {percent}% of the time.") \
  X(no_operators, "The profile of {model} holds no operator.") \
  X(profiles_compared, "{count} models were profiled side by side.") \
  X(model_described, "This {format} model has {inputs} {inputs|input|inputs}, {outputs} {outputs|output|outputs} and {operators} {operators|operator|operators}.") \
  X(runtimes_ready, "{ready} of {count} runtimes {ready|is|are} ready.") \
  X(self_test_failed, "The self-test of {backend} failed: {check}.") \
  X(tensors_read, "{count} {count|tensor|tensors} with {values} {values|value|values}.") \
  X(side_by_side, "{count} {count|result stands|results stand} side by side.") \
  X(shared_cases, "{shared} of their {count} {count|case|cases} {shared|is|are} in all of them.") \
  X(drift_between_runs, "Separate runs differ by each machine's drift too, which their intervals do not cover.") \
  X(nothing_found, "This Result holds no findings.")

#define NNGAUGE_WARNING_CODES(X) \
  X(interrupted, "it was interrupted, and holds only what was finished by then") \
  X(accuracy_not_checked, "Accuracy was not checked: give --reference or --expect") \
  X(reference_has_nothing, "Accuracy was not checked: {reference} has nothing for these outputs") \
  X(unstable, "the latency stepped from one level to another; measure again on a quiet, cool machine") \
  X(no_interval, "it is measured in only {rounds} {rounds|round|rounds}, too few for an interval. If you can wait, run it with --rounds 6") \
  X(resolved, "Each ratio is known to within {percent}%, after {rounds} rounds") \
  X(not_resolved, "measuring reached its limit after {rounds} {rounds|round|rounds}, before each ratio was known to within {percent}%. Raise --time, which allows up to 1,000 rounds, or measure on a quieter machine") \
  X(nothing_to_resolve, "--resolve narrows the ratios between cases, and only one case was timed") \
  X(unload_failed, "{model} did not unload, so an app should keep it loaded. What was measured and checked before that stands. The cause: {cause}") \
  X(busy_machine, "other programs took {percent}% of the CPU meanwhile. Latencies may be too high, most of all with several threads; measure again on a quiet machine") \
  X(busy_process, "this process stayed busy between turns, which slows the other cases; if you can, measure without --in-process") \
  X(sizes_differ, "the cases ran on inputs of different sizes, such as {shape} in case {first}, and {other_shape} in case {other}, so their times are not for the same work. To compare them, give one --shape, or a --reference") \
  X(dim_not_used, "no network has a size named '{name}', so it sets nothing. Check its spelling") \
  X(threads_exceed_cores, "{threads} threads share {cores} cores here, so they wait for each other; ask for fewer") \
  X(no_ratio, "it has no ratio or rank: the first case failed when run beside it; run again without that case") \
  X(slowed, "it slowed down after {seconds} s without a break, from {first_ms} to {last_ms} ms; plan with the later figure") \
  X(device_differs, "the {asked} was asked for, but the device that ran it is {used}") \
  X(software_driver, "{adapter} is a software driver, not a GPU: its outputs count, but its times are not ranked. For those, install a GPU's driver; `nngauge doctor` lists the adapters") \
  X(cpu_fallback, "{count} of {total} {total|operator|operators} ran on the CPU, not the GPU: {types}. Replace {count|it|them} to keep the model on the GPU") \
  X(gpu_clocks_down, "the GPU stayed {percent}% slower in its turns than without a break, as when it clocks down between them. Measure this case alone, or fix the GPU's clock") \
  X(cpu_parts_unknown, "the NPU's driver took the whole model, but it may give parts to the CPU, and does not tell. `nngauge profile` on an .om file shows where each operator runs") \
  X(fp16_no_effect, "fp16 was asked for, but the effect here is {effect}, which proves nothing about fp16. Check it with --on arm, which needs no phone") \
  X(fp16_no_effect_on_arm, "fp16 was asked for, but this runtime computed in fp32 on this ARM processor, which proves nothing about fp16. Check it on a processor with fp16 arithmetic, as with --on arm, or use a runtime that has it: MNN, ncnn or TFLite") \
  X(first_beyond_fp16, "{layer} of {model} is the first layer whose values pass fp16's limit of 65504: they reach {largest}. Keep it in fp32, or scale it down") \
  X(no_winner_to_deliver, "nothing was written to --out: emulation gives no times, so there is no winner. Tune on a device, or write a port with convert") \
  X(files_left_on_device, "the models and inputs could not be removed from {folder} on the device. Delete that folder, or a job there will when they are six hours old") \
  X(test_double, "these figures come from a test double of the NPU's libraries, not from an NPU") \
  X(outputs_drift, "outputs drift: for the same input, the last inference differs from the first in {outputs}. The model keeps state or draws random numbers, or the runtime overwrites memory that it needs") \
  X(state_not_carried, "the model seems to have state, which is not fed back here, so errors cannot build up as they will in an app. To check a stream, give {flags}") \
  X(one_step_only, "the stream has one step, so its state was never fed back. Give a longer one") \
  X(error_builds_up, "the stream goes wrong at step {step}, but from the reference's state that step is right, so its error builds up over the steps before. Keep the state in a finer precision, or look for small errors with a lower --max-rel-l2") \
  X(misses_deadline, "{percent}% of the steps took longer than their hop of {ms} ms lasts, so a live stream would fall behind. Use a faster case, or buffer more sound") \
  X(non_finite_output, "output '{output}' holds {nans} NaN and {infinities} Inf among {count} values") \
  X(non_finite_as_reference, "output '{output}' has NaN or Inf in {count} places, as the reference has; the metrics leave them out") \
  X(empty_output, "output '{output}' is empty, as the reference is") \
  X(all_zeros, "output '{output}' and the reference are all zeros, which proves little; try another input") \
  X(near_zero, "output '{output}' is so near zero that the reference's own rounding is as large as the error, which proves little; try a real input") \
  X(output_without_reference, "output '{output}' has no reference, so it is not checked. Give it one, or name the outputs that matter with --only") \
  X(reference_not_used, "no output has the name or shape of the reference's '{reference}' {shape}, so it is not used. Pair it with --map, or name the outputs that matter with --only") \
  X(expect_not_used, "{file} is not used, since output '{output}' has an earlier --expect. Give one for each output") \
  X(nothing_to_check, "the reference has no output to check; give one that has") \
  X(dead_reference, "the reference gives only zeros, NaN or one constant, as a broken model would. Give --input a sample for which it finds something") \
  X(outputs_ignore_inputs, "the reference gives the same outputs for other generated inputs, so these do not exercise it. Give --input a real sample") \
  X(only_nan, "output '{output}' is all NaN, as the reference is. Give --input a sample that the model is made for") \
  X(nan_on_generated_input, "output '{output}' holds NaN in {nans} of {count} values, for a generated input. Give --input a real sample") \
  X(random_output, "output '{output}' comes from random operators, so it differs from one inference to the next. Make the noise an input of the model, or turn it off") \
  X(needs_task, "the values of '{output}' cannot settle whether the model still decides the same: {findings}. Say what they mean, as with --task {task}") \
  X(empty_masks, "output '{output}' and the reference are both as good as zero, like two empty masks. Add samples that hold something, and give --task mask") \
  X(too_few_digits, "output '{output}' agrees as far as the text's digits go, but they are too few to show that it is right. Print the values with %.9g") \
  X(samples_left_out, "{count} of {all} samples cannot be read, and {count|is|are} not checked: {causes}") \
  X(most_samples_left_out, "only {count} of {all} samples can be read, which says little about the set. Mend or remove the others") \
  X(task_finds_nothing, "the reference finds nothing in {samples|the sample|any sample} for --task {task}. Give --input samples in which it does") \
  X(end_changed, "{side} '{name}' was {old}, and is {new} in NEW. The app must change with it") \
  X(input_side, "input") \
  X(output_side, "output") \
  X(sizes_frozen, "this file takes only {shapes}, where the source's sizes are open. For other sizes convert it again, or search with --to onnx,mnn and no --shape") \
  X(samples_differ_in_size, "{targets} {count|was|were} not tried: the samples differ in size, and such a port takes one size only. To include {count|it|them}, give samples of one size") \
  X(output_without_file, "output '{output}' is not checked: {folder} has no {model}_{file}.txt or {file}.txt") \
  X(input_filled_in, "input '{input}' is filled with 0.5: {folder} has no file for it, so its outputs may be of another input. Add the file, or state the value with --input") \
  X(own_input_values, "input '{input}' does not get the reference's values ({origin}). Name only the reference's inputs, so that every model gets the same") \
  X(inputs_differ, "--input differs from the inputs in {reference}, so its outputs may not apply; leave out --input to use them") \
  X(dumps_of_different_inputs, "{reference} and {other} were made from different inputs, so their outputs may rightly differ; run with --reference {reference} to use its inputs") \
  X(port_not_checked, "it is written, but NOT checked, since it cannot run here") \
  X(calibrated_on_one_input, "calibrated and checked on the same single input, which flatters it; give --input a folder of samples") \
  X(try_int8_mixed, "--variants int8-mixed finds the layers that this port must keep in float") \
  X(try_fp16_mixed, "--variants fp16-mixed with --on arm finds the layers that this port must keep in fp32") \
  X(try_uncalibrated, "try --variants int8-dynamic,int8-weights, which need no fixed range for the activations, or judge the model's decisions with --task") \
  X(fp32_port_not_right, "the fp32 port that this one is made from does not pass either, so the rounding may not be to blame. Convert to fp32 first") \
  X(mixing_out_of_time, "the search for the layers to keep ran out of time, so it may have missed a better port. Raise --search-time") \
  X(mixing_crashed, "the quantiser crashed during the search, which may so have missed a better port. See the conversion's log") \
  X(mixed_not_faster, "it is not clearly faster than the fp32 port on this processor: {ratio} times as fast ({low} to {high}). It only saves size, unless your device's kernels do better; measure there with --on") \
  X(needs_low_memory, "MNN scales this file's activations at run time only with Memory_Low. Set that in your app, and give nngauge --option mnn.memory=low") \
  X(int8_on_noise, "this int8 file was checked on generated input alone. Check it on real samples with --input before you ship it") \
  X(omg_untested, "nngauge has never been tested with the real {tool}") \
  X(rewrite_condition, "the rewrite '{rewrite}' holds only if {condition}. Check the port on the inputs that your app can give it") \
  X(port_larger, "this port is {ratio} times the size of its source: {cause}") \
  X(grown_by_tied_weights, "the tied weights '{tensor}' are stored once for each use, which adds {mb} MB") \
  X(grown_by_widening, "weights such as '{tensor}' are stored in fewer bits in the source, and widening them adds {mb} MB. Try --variants fp16") \
  X(grown_by_folding, "constants such as '{tensor}', which the source computes, are stored, which adds {mb} MB") \
  X(grown_by_converter, "the converter has added {mb} MB to the graph that it was given") \
  X(blame_out_of_time, "the search for the nodes to blame stopped after {runs} {runs|run|runs} of the converter, so there may be others. Raise --timeout; the search gets ten times that") \
  X(no_part_fails, "the graph fails where no few nodes do by themselves, so a cause lies in the whole: its size, its open sizes (fix them with --shape), or errors that add up") \
  X(every_part_fails, "a model of one Relu fails in the same way, so no node is to blame. Check how the converter and its runtime are installed; atc needs --chip") \
  X(not_confirmed, "Not confirmed: a rival was faster in each of two fresh measurements. Raise --time, or use a quieter machine") \
  X(separate_runs, "these are separate runs, which resolve far less than measuring in turns. A machine can drift by 15% between them, so the intervals are widened by that. If you can, give gate the two models") \
  X(exposing_changes_outputs, "{model} gives other outputs when it shows its inner tensors, so the layers describe that run and not the usual one. A fusion or a fast kernel makes the difference, or the model draws random numbers") \
  X(exposing_changes_verdict, "with inner tensors as outputs the verdict changes, so a fusion makes the difference, and the layers describe those runs and not the usual one") \
  X(search_cut_short, "the search was cut short, so the cause may lie before this layer") \
  X(beyond_fp16, "Values beyond fp16's range of 65504: {layers}. Keep these layers in fp32") \
  X(time_off_npu, "{us} µs ({percent}%) go to operators that ran on the CPU, not the NPU") \
  X(non_finite_values, "'{tensor}' holds {nans} NaN and {infinities} Inf, which its figures leave out") \
  X(files_differ, "{name} is another file in result {other} than in result {first}") \
  X(options_differ, "{name} ran with {options} in result {other}, and with {first_options} in result {first}") \
  X(no_options, "no options") \
  X(stored_warning, "{text}")

#define NNGAUGE_ERROR_CODES(X) \
  X(within, "{place}: {cause}") \
  X(no_such_path, "{path}: no such file or folder. Check the path.") \
  X(not_a_model, "{path}: its extension is not a model's. Name a file that ends in {extensions}.") \
  X(pytorch_file, "{path}: this is a PyTorch file. Export it to ONNX with these lines of Python, and name the .onnx file:\n{lines}") \
  X(invalid_source, "{path}: ONNX Runtime cannot run this model, so no port of it could be checked: {cause}. Export it again, or check --shape and --input.") \
  X(no_model_in_folder, "{path}: this folder holds no model. A model's name ends in {extensions}.") \
  X(bad_number, "--{flag} {value}: give a {whole|whole number|number} from {least} to {most}.") \
  X(bad_choice, "--{flag} {value}: give one of {choices}.") \
  X(bad_shape, "--shape {value}: give whole sizes joined by x, such as 1x3x240x320, or 'scalar'.") \
  X(no_shape, "input '{input}' states no shape. Give one, such as --shape '{input}={example}', or a .npy file with --input.") \
  X(open_size, "input '{input}' has a dynamic size: {shape}. State it, such as --shape '{input}={example}'.") \
  X(input_does_not_fit, "{origin}: its shape {shape} does not fit input '{input}', which is {wanted}. Nothing is padded or cut.") \
  X(ambiguous_pairing, "names and shapes do not tell which {side} is which: the model has {own}, and the reference has {theirs}. State each pair with --map, such as --map '{example}'") \
  X(reference_failed, "the reference {reference} did not run: {cause}") \
  X(no_such_device, "{backend} has no {device} on this machine. Give --device {devices}.") \
  X(crashed, "the runtime crashed: its process {how}.") \
  X(process_died, "the process died here. The runtime crashed, or the process was ended, by hand or for lack of memory.") \
  X(npu_load_died, "{cause} An NPU's compiler has crashed on shapes left open inside a graph, and on thousands of operators. Convert the model with fixed input shapes, or split it. For the cause, run `hdc shell hilog -r`, try again, and at once read `hdc shell hilog -x` under the tags AI_NPUCL, AI_FMK, AI_INFRA, HIAI and NNRt.") \
  X(gpu_died, "{cause} On a GPU that can follow from exhausted memory or a lost device. Close other programs that use the GPU, or try --precision fp16 or a smaller --shape; or update its driver.") \
  X(timed_out, "timed out after {seconds} s. If the model is just slow, raise --timeout.") \
  X(with_runtime_log, "{cause} [{log}]") \
  X(case_interrupted, "the run was interrupted before this case had a result") \
  X(shape_has_commas, "--shape {value}: sizes are joined by x, such as 1x3x240x320; commas separate whole shapes.") \
  X(shape_does_not_fit, "--shape {shape} does not fit input '{input}', which is {wanted}. Try --shape '{input}={example}'.") \
  X(no_such_dim, "--dim {name}: no input has a size of this name. The names are {names}.") \
  X(no_size_names, "--dim {name}: no model here names the sizes of its inputs. Give --reference the ONNX model that has the names, or give --shape.") \
  X(unknown_key, "there is no key '{key}'. The keys are flags without their dashes, such as '{example}'.") \
  X(pattern_matches_nothing, "no model matches '{pattern}'. Write a path from the folder of this file, such as '{example}'.") \
  X(bad_constant, "{value}: a constant is one number, such as const:0.5.") \
  X(bad_range, "{value}: a range is two numbers within 2^52, the lower first, such as random:-1:1.") \
  X(input_is_no_picture, "{path}: input '{input}' is {shape}, which is not one image of 1, 3 or 4 channels. Give a .npy file.") \
  X(not_one_per_channel, "--{flag} has {count} values, but the model takes {channels} channels. Give one value, or one for each.") \
  X(cannot_read, "{path}: cannot read it: {reason}. Check the path.") \
  X(cores_alike, "--cores {value}: this device's cores are all alike, or it does not tell. Give some of {cores}.") \
  X(no_such_cores, "--cores {value}: give big, little, or some of {cores}.") \
  X(no_temperature, "--cool-to: this device lets no temperature be read. Leave it out, and let it rest before.") \
  X(not_cool, "Cool-down: it is not down to {celsius} °C after {seconds} s. Raise --cool-to or --timeout.") \
  X(outside_folder, "{path}: this is outside the folder that is served. Copy it there, or drop it on the page.") \
  X(bad_file_name, "'{name}' cannot be a file's name here. Rename the file.") \
  X(file_is_there, "{path} is there already, with other contents, and is not replaced. Rename one of them.") \
  X(disk_full, "{path}: cannot write it. Check that the disk has room.") \
  X(cannot_copy, "{name}: cannot copy it: {reason}. Check that the device has room.") \
  X(upload_too_large, "this is larger than the limit of {mb} MB. Copy it into the folder, or raise --max-upload.") \
  X(upload_cut_short, "the file did not arrive whole. Check that the disk has room, and drop it again.") \
  X(old_token, "the token is missing or old. Open the address that `nngauge serve` printed.") \
  X(too_many_jobs, "{count} jobs are waiting already. Let some finish.") \
  X(no_such_job, "there is no job '{id}'.") \
  X(job_has_no_result, "job {id} has no result.") \
  X(job_has_no_dump, "job {id} dumped nothing. Run it again with Dump.") \
  X(server_died, "the server ended during this job. Run it again.") \
  X(app_died_twice, "the app died twice during this job, outside any model. Try fewer models at once.") \
  X(app_not_started, "the app is measuring for a host, or did not start. Close it, and open it again.")
// clang-format on

#define NNGAUGE_CODES(X) NNGAUGE_CONCLUSION_CODES(X) NNGAUGE_WARNING_CODES(X) NNGAUGE_ERROR_CODES(X)

namespace nngauge {

#define NNGAUGE_CODE_NAME(name, text) name,
// NOLINTNEXTLINE(performance-enum-size): message.h declares it, and must not change as it grows.
enum class Code : std::uint16_t { NNGAUGE_CODES(NNGAUGE_CODE_NAME) };
#undef NNGAUGE_CODE_NAME

}  // namespace nngauge
