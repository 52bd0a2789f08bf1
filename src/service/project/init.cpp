#include "service/project/init.h"

#include <utf8.h>

#include <algorithm>

#include "base/json.h"
#include "base/text.h"
#include "inputs/fit.h"
#include "inputs/inputs.h"
#include "models/find.h"
#include "models/open.h"
#include "service/project/patterns.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

constexpr const char* preface =
    R"(# The settings of this folder's models, for `nngauge run` and `nngauge gate`.
# Keys are flags without their dashes, and paths start at this file. A flag beats
# a [[model]] table, which beats what stands here at the top.

# threads = [1, 2]
)";

using Group = std::vector<const Model*>;  // One network. The best reference comes first.

// JSON's escapes are TOML's too.
std::string in_quotes(const std::string& text) { return json_text(text); }

std::string list_of(std::vector<std::string> texts) {
  for (std::string& text : texts) text = in_quotes(text);
  return texts.size() == 1 ? texts[0] : "[" + join(texts, ", ") + "]";
}

// The most exact file, and ONNX if there is one.
bool is_better_reference(const Model* a, const Model* b) {
  const auto rank = [](const Model* one) {
    const auto& inputs = one->info.inputs;
    const bool has_shapes =
        std::all_of(inputs.begin(), inputs.end(), [](auto& input) { return input.ranked; });
    return std::tuple(one->failure.has_value(), one->info.weights, !one->is_onnx(), !has_shapes,
                      one->path.size());
  };
  return rank(a) < rank(b);
}

// Namesakes in one folder belong together. Ports in a folder with no ONNX file of their name join
// the only one elsewhere, if they have as many inputs and outputs.
std::vector<Group> groups_of(const std::vector<Model>& models) {
  std::map<std::pair<std::string, fs::path>, Group> by_name;
  for (const Model& model : models)
    by_name[{network_stem(model.path), fs::path(model.path).parent_path()}].push_back(&model);
  for (auto& entry : by_name)
    std::stable_sort(entry.second.begin(), entry.second.end(), is_better_reference);
  for (auto& entry : by_name) {
    Group& ports = entry.second;
    std::vector<Group*> sources;
    for (auto& other : by_name) {
      if (other.first.first == entry.first.first && !other.second.empty() &&
          other.second[0]->is_onnx())
        sources.push_back(&other.second);
    }
    if (sources.size() != 1 || sources[0] == &ports) continue;
    const ModelInfo& source = sources[0]->front()->info;
    if (source.inputs.size() != ports[0]->info.inputs.size() ||
        source.outputs.size() != ports[0]->info.outputs.size()) {
      continue;
    }
    for (const Model* port : std::exchange(ports, {})) sources[0]->push_back(port);
  }
  std::vector<Group> groups;
  for (auto& entry : by_name) {
    if (!entry.second.empty()) groups.push_back(std::move(entry.second));
  }
  std::sort(groups.begin(), groups.end(),
            [](const Group& a, const Group& b) { return a[0] < b[0]; });
  return groups;
}

// The widest that matches just the group, so that later ports join it by themselves.
std::vector<std::string> patterns_of(const Group& group, const std::vector<Model>& models,
                                     const ProjectFile& file) {
  const fs::path folder = fs::path(path_from(file, group[0]->path)).parent_path();
  const std::string stem = network_stem(group[0]->path);
  const std::string named = literal_pattern(folder / stem);
  std::vector<std::string> tries{named + "*", named + ".*", "**/" + literal_pattern(stem) + ".*"};
  if (!folder.empty()) tries.insert(tries.begin(), literal_pattern(folder) + "/*");
  for (const std::string& pattern : tries) {
    const auto is_right = [&](const Model& model) {
      return matches(pattern, path_from(file, model.path)) ==
             (std::count(group.begin(), group.end(), &model) > 0);
    };
    if (std::all_of(models.begin(), models.end(), is_right)) return {pattern};
  }
  std::vector<std::string> each;
  for (const Model* model : group) each.push_back(literal_pattern(path_from(file, model->path)));
  return each;
}

std::optional<Feed> feed_of(const Model& model, const InputSettings& settings) {
  try {
    return Inputs(settings, {}, &model).feed(model);
  } catch (const UserError&) {
    return std::nullopt;
  }
}

std::int64_t guessed_size(const Shape& shape, std::size_t axis) {
  constexpr std::int64_t side = 224;
  constexpr std::int64_t length = 16;
  if (axis == 0 && shape.size() > 1) return 1;
  if (shape.size() != 4 || shape[2] >= 0 || (shape[1] >= 0 && shape[3] >= 0)) return length;
  return axis == 1 && shape[3] < 0 ? 3 : side;
}

std::string size_lines(const Model& model) {
  Dims dims;
  std::vector<std::string> shapes;
  for (TensorInfo input : model.info.inputs) {
    const Shape declared = input.shape;
    for (std::size_t axis = 0; axis < declared.size(); ++axis) {
      TensorInfo one_open = input;
      for (std::size_t other = 0; other < declared.size(); ++other)
        one_open.shape[other] = other == axis ? declared[axis] : 1;
      for (const std::string& name : open_names(one_open, model.info))
        dims.emplace(name, guessed_size(declared, axis));
    }
    apply_dims(input, model.info, dims);
    if (!is_static(input)) shapes.push_back(input.name + "=" + example_sizes(input));
  }
  std::vector<std::string> named;
  for (const auto& [name, size] : dims) named.push_back(fmt::format("{}={}", name, size));
  return "# These sizes are guesses. Give those that your app uses.\n" +
         (named.empty() ? "" : "dim = " + list_of(named) + "\n") +
         (shapes.empty() ? "" : "shape = " + list_of(shapes) + "\n");
}

// With a folder of samples, if one of a usual name stands beside the model and fits it.
std::string input_lines(const Model& model, const ProjectFile& file) {
  constexpr std::array usual{"images", "input", "inputs", "photos", "pictures", "samples"};
  for (const fs::path& folder : os::list_folder(fs::absolute(model.path).parent_path()).folders) {
    const std::string name = lower_case(folder.filename().string());
    if (std::count(usual.begin(), usual.end(), name) == 0 || !models_in(folder).empty()) continue;
    const auto feed = feed_of(model, {.inputs = {{.text = folder}}});
    if (!feed || !feed->has_file) continue;
    return "input = " + in_quotes(path_from(file, folder)) + "\n" +
           (feed->pictures.normalised
                ? "# mean = 127.5         # Without these two, a value is pixel / 255.\n"
                  "# scale = 0.0078125\n"
                : "");
  }
  return (model.failure || feed_of(model, {}) ? "" : size_lines(model)) +
         "# input = \"samples\"    # Without real samples, the inputs are noise.\n";
}

std::string table_of(const Group& group, const std::vector<Model>& models,
                     const ProjectFile& file) {
  const Model& first = *group[0];
  const bool checks = group.size() > 1 && !first.failure;
  return fmt::format(
      "\n[[model]]\nmatch = {}\n{}reference = {}\n{}"
      "# task = \"classes\"     # Or boxes, mask, embedding, audio.\n",
      list_of(patterns_of(group, models, file)), checks ? "" : "# ",
      in_quotes(path_from(file, first.path)), input_lines(first, file));
}

}  // namespace

Command init_command() {
  return {
      "init", "Write a first nngauge.toml for the models in a folder", {"nngauge init models/"}};
}

Flags init_flags(InitSettings& settings) {
  Flags flags;
  flags.add("", {{"folder", "DIR", "The folder of models. Default: this one", into(settings.folder),
                  Count::one, FileUse::none, Place::optional_operand}});
  flags.add("Writing",
            {toggle("overwrite", "Replace the nngauge.toml that is there", settings.overwrite)});
  return flags;
}

std::string init_project(const InitSettings& settings, const Control& control) {
  if (!os::is_folder(settings.folder))
    fail("{}: no such folder. Give the folder that holds the models.", settings.folder);
  const auto earlier = project_file_in(settings.folder);
  const ProjectFile file{
      earlier.value_or(fs::path(settings.folder) / project_file_name).lexically_normal()};
  if (earlier && !settings.overwrite)
    fail("{} is there already. Edit it, or give --overwrite to start again.", file.path.string());
  os::check_writable(file.path);

  std::string told;
  std::vector<Model> models;
  for (const std::string& path : find_models({settings.folder})) {
    control.go_on();
    if (!utf8::is_valid(path_from(file, path))) {
      told += fmt::format("{} has no table, since its name is not UTF-8.\n", path);
    } else if (models.emplace_back(open_model(path, {}, control, {}, Hashes::unneeded)).failure) {
      told += fmt::format("{} cannot be read: {}\n", path, models.back().failure->cause.text);
    }
  }
  std::string text = preface;
  const std::vector<Group> groups = groups_of(models);
  for (const Group& group : groups) text += table_of(group, models, file);
  os::write_file(file.path, text);
  return told +
         fmt::format(
             "Wrote {}, with {} table{} for {} model{}. Look it over, and then: nngauge run {}\n",
             file.path.string(), groups.size(), groups.size() == 1 ? "" : "s", models.size(),
             models.size() == 1 ? "" : "s", shell_word(settings.folder));
}

}  // namespace nngauge
