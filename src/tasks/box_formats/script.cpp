// A user's Python function decode(outputs), in one process for the whole job.
#include "accuracy/values.h"
#include "base/json.h"
#include "os/channel.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/job_files.h"
#include "os/log_file.h"
#include "os/process.h"
#include "tasks/box_formats/formats.h"

namespace nngauge {
namespace {

// It speaks os::Channel's form. A request is the tensors' descriptions and then their values; a
// reply is an error, which is empty if there was none, and the rows as doubles.
constexpr const char* driver = R"python(
import sys
sys.path = [folder for folder in sys.path if folder]
import json, os, runpy, socket, struct, traceback
link = socket.socket(fileno=3).makefile("rwb")
path = sys.argv[1]

def reply(error, rows=b""):
    error = error.encode(errors="replace")
    link.write(struct.pack("3Q", 2, len(error), len(rows)) + error + rows)
    link.flush()

def cause(error):
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
    return "".join(f"line {n}: " for n in lines[-1:]) + f"{type(error).__name__}: {error}"

try:
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    import numpy as np
    decode = runpy.run_path(path).get("decode")
    reply("" if callable(decode) else "it defines no function decode(outputs)")
except BaseException as error:
    sys.exit(reply(cause(error)))
while head := link.read(8):
    count = struct.unpack("Q", head)[0]
    parts = [link.read(size) for size in struct.unpack(f"{count}Q", link.read(8 * count))]
    try:
        outputs = {
            name: np.frombuffer(part, dtype).reshape(shape).copy()
            for (name, dtype, shape), part in zip(json.loads(parts[0]), parts[1:])
        }
        rows = np.asarray(decode(outputs), np.float64)
        if rows.size and (rows.shape[-1:] != (6,) or not np.isfinite(rows).all()):
            raise ValueError(f"decode gave the shape {rows.shape}, or values that are not finite")
        reply("", rows.tobytes())
    except BaseException as error:
        reply(cause(error))
)python";

class Script {
 public:
  Script(std::string path, double timeout_s, const Control& control)
      : path_(std::move(path)),
        timeout_s_(timeout_s),
        control_(control),
        child_({"python3", "-B", "-c", driver, path_}, os::create_log(folder_.path() / "log")),
        channel_(child_.take_socket(), [this] { check_time(); }) {
    await_reply();
  }

  Boxes decode(const std::vector<Tensor>& outputs, double least) {
    Json descriptions = Json::array();
    std::vector<Bytes> parts(1);
    for (const Tensor& output : outputs) {
      const Tensor real =
          output.info.dtype == DType::bfloat16 ? cast(output, DType::float32) : dequantise(output);
      descriptions.push_back({real.info.name, real.info.dtype, real.info.shape});
      parts.push_back(real.data);
    }
    parts[0] = Bytes::own(json_text(descriptions));
    asked_ns_ = os::now_ns();
    if (!channel_.send(parts)) refuse("python3 " + child_.finish());
    const Tensor rows{{.dtype = DType::float64}, await_reply()};
    return boxes_in_rows(rows.values<double>(), least);
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    fail(
        "--decode {}: {}. The script needs python3 with NumPy, and a decode(outputs) that "
        "returns "
        "rows of x1, y1, x2, y2, score and class.",
        path_, cause);
  }

  void check_time() {
    control_.go_on();
    if (os::seconds_since(asked_ns_) <= timeout_s_) return;
    child_.finish();
    refuse(fmt::format("it gave no answer within --timeout, {:g} s", timeout_s_));
  }

  Bytes await_reply() {
    const auto reply = channel_.receive();
    if (!reply) refuse("python3 " + child_.finish());
    if (!reply->at(0).empty()) refuse(reply->at(0).text());
    return reply->at(1);
  }

  std::string path_;
  double timeout_s_;
  Control control_;
  std::int64_t asked_ns_ = os::now_ns();
  os::TempDir folder_;
  os::Child child_;
  os::Channel channel_;
};

}  // namespace

BoxFormat script_format(const std::string& path, double timeout_s, const Control& control) {
  os::map_input(path);  // For its error, if the file cannot be read.
  const auto script = std::make_shared<Script>(path, timeout_s, control);
  const auto choose = [](const std::vector<TensorInfo>& references, const TaskSettings& settings) {
    if (settings.output)
      return std::vector{choose_one(references, settings, [](auto&) { return true; }, "a tensor")};
    std::vector<std::string> names;
    names.reserve(references.size());
    for (const TensorInfo& info : references) names.push_back(info.name);
    return names;
  };
  return {choose, [script](auto& outputs, double least) { return script->decode(outputs, least); }};
}

}  // namespace nngauge
