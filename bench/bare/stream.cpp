// `bare_stream MODEL WAV LENGTH STATE`: a stream as an app runs it, on ONNX Runtime. The model
// takes x and h, and gives y and hn. It prints the last step's first value.
#include <onnxruntime_cxx_api.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>

#include "os/denormals.h"

// NOLINTNEXTLINE(bugprone-exception-escape): the driver reports that it ended.
int main(int argc, char** argv) {
  if (argc != 5) return 2;
  const nngauge::os::FlushDenormals flush;
  Ort::Env env(ORT_LOGGING_LEVEL_FATAL);
  env.DisableTelemetryEvents();
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  options.AddConfigEntry("session.set_denormal_as_zero", "1");
  Ort::Session session(env, argv[1], options);

  std::vector<std::int16_t> samples(std::stoul(argv[3]));
  std::vector<float> x(samples.size());
  std::vector<float> h(std::stoul(argv[4]));
  const auto memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
  const auto row = [&](std::vector<float>& values) {
    const std::array<std::int64_t, 2> shape{1, std::ssize(values)};
    return Ort::Value::CreateTensor(memory, values.data(), values.size(), shape.data(), 2);
  };
  const std::array inputs{row(x), row(h)};
  const std::array input_names{"x", "h"};
  const std::array output_names{"y", "hn"};

  constexpr int header_bytes = 44;
  std::ifstream sound(argv[2], std::ios::binary);
  sound.seekg(header_bytes);
  float last = 0;
  while (sound.read(reinterpret_cast<char*>(samples.data()), 2 * std::ssize(samples))) {
    std::transform(samples.begin(), samples.end(), x.begin(),
                   [](std::int16_t sample) { return static_cast<float>(sample) / 32768; });
    const auto outputs = session.Run(Ort::RunOptions(nullptr), input_names.data(), inputs.data(), 2,
                                     output_names.data(), 2);
    last = *outputs[0].GetTensorData<float>();
    std::copy_n(outputs[1].GetTensorData<float>(), h.size(), h.begin());
  }
  std::printf("%.9g\n", last);
}
