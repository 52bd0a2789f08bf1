// `bare_BACKEND TASK SETTLE_MS DEVICE`. For each byte on descriptor 3 it takes a turn, with a
// stopwatch of its own, and answers with a line: its peak memory in kB, an output value, and each
// time in ns.
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "bare.h"
#include "os/denormals.h"

namespace {

using Clock = std::chrono::steady_clock;
constexpr int driver = 3;

Task read_task(const std::string& path) {
  Task task;
  std::ifstream file(path);
  std::size_t rank = 0;
  file >> std::quoted(task.model) >> std::quoted(task.input_name) >> rank;
  task.shape.resize(rank);
  std::size_t count = 1;
  for (std::int64_t& size : task.shape) {
    file >> size;
    count *= static_cast<std::size_t>(size);
  }
  for (std::string name; file >> std::quoted(name);) task.output_names.push_back(name);
  task.input.resize(count);
  std::ifstream(path + ".bin")
      .read(reinterpret_cast<char*>(task.input.data()),
            static_cast<std::streamsize>(count * sizeof(float)));
  return task;
}

std::string peak_kb() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  status >> word;
  return word;
}

std::string take_turn(const Inference& infer, std::chrono::milliseconds settle) {
  std::vector<Clock::duration> times;
  times.reserve(1000);
  const auto start = Clock::now();
  float value = infer();
  while (Clock::now() - start < settle) infer();
  do {
    const auto before = Clock::now();
    value = infer();
    times.push_back(Clock::now() - before);
  } while (Clock::now() - start < settle + std::chrono::milliseconds(15) && times.size() < 1000);
  std::ostringstream line;
  line << peak_kb() << ' ' << value;
  for (const auto time : times) line << ' ' << std::chrono::nanoseconds(time).count();
  return line.str() + '\n';
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): the driver reports that it ended.
int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const nngauge::os::FlushDenormals flush;
  Task task = read_task(argv[1]);
  task.on_gpu = std::string_view(argv[3]) == "gpu";
  with_runtime(task, [&](const Inference& infer) {
    for (char go = 0; read(driver, &go, 1) == 1;) {
      const std::string line = take_turn(infer, std::chrono::milliseconds(std::stoi(argv[2])));
      if (write(driver, line.data(), line.size()) != std::ssize(line)) return;
    }
  });
}
