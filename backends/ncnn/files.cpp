#include "files.h"

#include <datareader.h>
#include <modelbin.h>
#include <strings.h>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <set>

#include "focus.h"
#include "nngauge/values.hpp"

namespace ncnn_backend {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

fs::path usual_bin(const std::string& param_path) {
  fs::path path(param_path);
  if (strcasecmp(path.extension().c_str(), ".bin") == 0) path.replace_extension();  // .param.bin
  return path.replace_extension(".bin");
}

// ncnn takes another model's weights without complaint, so this counts what it reads.
class BinReader : public ncnn::DataReader {
 public:
  explicit BinReader(const std::string& param_path) {
    const auto path = find_bin(param_path);
    name_ = "'" + (path ? fs::path(*path) : usual_bin(param_path)).filename().string() + "'";
    if (!path) return;
    file_.reset(std::fopen(path->c_str(), "rb"));
    if (!file_) throw nng::Error(name_ + " cannot be opened");
    size_ = fs::file_size(*path);
  }

  std::size_t read(void* buffer, std::size_t bytes) const override {
    if (bytes == 0 || !holds(bytes)) return 0;
    const std::size_t got = std::fread(buffer, 1, bytes, file_.get());
    position_ += got;
    return got;
  }

  // Whether that many bytes are left. If not, that is remembered, and check_used_up reports it.
  bool holds(std::size_t bytes) const {
    ran_out_ = ran_out_ || bytes > size_ - position_;
    return !ran_out_;
  }

  [[nodiscard]] std::uint32_t peek_tag() const {
    std::uint32_t tag = 0;
    const std::size_t got = read(&tag, sizeof tag);
    position_ -= got;
    if (got > 0 && std::fseek(file_.get(), -static_cast<long>(got), SEEK_CUR) != 0) {
      throw nng::Error(name_ + " cannot be read");
    }
    return tag;
  }

  void check_used_up(bool accepted) const {
    const std::string cure = "; use the .bin that was written with this .param";
    if (ran_out_ && !file_) {
      throw nng::Error("the weights are missing: put " + name_ + " beside the .param file");
    }
    if (ran_out_) {
      throw nng::Error(name_ + " is too short (" + std::to_string(size_) +
                       " bytes): it is truncated or belongs to another model" + cure);
    }
    if (!accepted) throw nng::Error("ncnn refused the weights in " + name_ + cure);
    if (position_ != size_) {
      throw nng::Error(name_ + " is too long: the layers take " + std::to_string(position_) +
                       " of its " + std::to_string(size_) +
                       " bytes, so it belongs to another model" + cure);
    }
  }

 private:
  std::string name_;
  File file_{nullptr, std::fclose};
  std::size_t size_ = 0;
  mutable std::size_t position_ = 0;
  mutable bool ran_out_ = false;
};

// An array of weights is of type 0 (a tag says how it is stored), 1 (float32) or a packed integer.
class PrecisionFinder : public ncnn::ModelBinFromDataReader {
 public:
  explicit PrecisionFinder(const BinReader& bin) : ModelBinFromDataReader(bin), bin_(bin) {}

  using ModelBin::load;
  ncnn::Mat load(int count, int type) const override {
    // Each value takes at least one byte, so a damaged count is caught before ncnn allocates for
    // it.
    if (!bin_.holds(static_cast<std::size_t>(count))) return {};
    if (type != 1) weights_.add(type == 0 ? tagged(bin_.peek_tag()) : NNG_QUANTISED, {1, count});
    ncnn::Mat values = ModelBinFromDataReader::load(count, type);
    last_number_ = type == 1 && count == 1 && !values.empty() ? values[0] : 0;
    return values;
  }

  [[nodiscard]] const nng::Weights& weights() const { return weights_; }
  // 0 unless the last array was one float.
  [[nodiscard]] float last_number() const { return last_number_; }

 private:
  static nng_precision tagged(std::uint32_t tag) {
    switch (tag) {
      case 0:
      case 0x0002C056: return NNG_FP32;
      case 0x01306B47:                   // float16
      case 0x01348B83: return NNG_FP16;  // bfloat16
      default: return NNG_QUANTISED;
    }
  }

  const BinReader& bin_;
  mutable nng::Weights weights_;
  mutable float last_number_ = 0;
};

void load_graph(ncnn::Net& net, const Param& param) {
  if (const auto cause = missing_layer(param)) throw nng::Error(*cause);
  register_focus_layer(net);
  // load_param_mem is avoided, because it measures the rest of the text for every word that it
  // scans.
  const File text(fmemopen(const_cast<char*>(param.text.data()), param.text.size(), "r"),
                  std::fclose);
  if (!text || (param.binary ? net.load_param_bin(text.get()) : net.load_param(text.get())) != 0) {
    throw nng::Error("ncnn refused a layer's parameters; convert the model again");
  }
}

// Loads the layers one by one, since Net::load_model would also rearrange every weight for its
// kernel. It calls `visit(layer, finder)` after each.
template <class Visit>
nng::Weights read_weights(const Param& param, const std::string& param_path, const Visit& visit) {
  ncnn::Net net;
  load_graph(net, param);
  const BinReader bin(param_path);
  const PrecisionFinder finder(bin);
  std::size_t loaded = 0;
  while (loaded < net.layers().size() && net.layers()[loaded]->load_model(finder) == 0)
    visit(param.layers.at(loaded++), finder);
  bin.check_used_up(loaded == net.layers().size());
  return finder.weights();
}

}  // namespace

std::optional<std::string> find_bin(const std::string& param_path) {
  const fs::path usual = usual_bin(param_path);
  if (fs::is_regular_file(usual)) return usual.string();
  std::optional<std::string> found;
  for (const auto& entry : fs::directory_iterator(fs::absolute(usual).parent_path())) {
    const fs::path name = entry.path().filename();
    if (strcasecmp(name.c_str(), usual.filename().c_str()) != 0) continue;
    if (found) {
      throw nng::Error("several files differ from '" + usual.filename().string() +
                       "' in letter case alone; give the right one that name");
    }
    found = (usual.parent_path() / name).string();
  }
  return found;
}

std::optional<std::string> missing_layer(const Param& param) {
  std::set<std::string_view> tried{kFocusLayer};
  for (const Layer& layer : param.layers) {
    if (!tried.insert(layer.type).second) continue;
    // It knows the names of layers that its build leaves out too, as it does ArgMax by default.
    if (std::unique_ptr<ncnn::Layer>(ncnn::create_layer_cpu(layer.type.c_str()))) continue;
    const bool custom = ncnn::layer_to_index(layer.type.c_str()) < 0;
    return "ncnn " NCNN_VERSION_STRING " has no layer type '" + layer.type + "' (layer '" +
           layer.name + "')" +
           (custom ? ", and a custom layer's code is not in the model" : " in this build") +
           "; replace that operator and convert the model again";
  }
  return std::nullopt;
}

void load(ncnn::Net& net, const Param& param, const std::string& param_path) {
  load_graph(net, param);
  const BinReader bin(param_path);
  bin.check_used_up(net.load_model(bin) == 0);
}

nng::Weights stored_weights(const Param& param, const std::string& param_path) {
  return read_weights(param, param_path, [](const Layer&, const PrecisionFinder&) {});
}

std::map<int, float> int8_steps(const Param& param, const std::string& param_path) {
  std::map<int, float> steps;
  read_weights(param, param_path, [&](const Layer& layer, const PrecisionFinder& finder) {
    // With setting 8 above 100, its last array is the factor that makes its output int8.
    if (layer.type.starts_with("Convolution") && layer.integer(8) > 100 && finder.last_number() > 0)
      steps[layer.tops.at(0)] = 1 / finder.last_number();
  });
  return steps;
}

}  // namespace ncnn_backend
