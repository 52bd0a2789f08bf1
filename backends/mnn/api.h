// MNN's C++ API. Its wheel has the library but no headers, so for the wheel this file declares the
// little that the backend calls, with the layout of MNN 3.6.1.
#pragma once

#ifndef NNGAUGE_MNN_WHEEL
#include <MNN/Interpreter.hpp>
#include <MNN/expr/ExecutorScope.hpp>
#include <MNN/expr/Module.hpp>
#include <MNN/expr/NeuralNetWorkOp.hpp>
#else

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

inline constexpr const char* kDeclaredRelease = "3.6.1";

#pragma GCC visibility push(default)
// NOLINTBEGIN(performance-enum-size): the library's enums are as wide as an int.

enum MNNForwardType : int {
  MNN_FORWARD_CPU = 0,
  MNN_FORWARD_METAL = 1,
  MNN_FORWARD_CUDA = 2,
  MNN_FORWARD_OPENCL = 3,
  MNN_FORWARD_AUTO = 4,
  MNN_FORWARD_NN = 5,
  MNN_FORWARD_OPENGL = 6,
  MNN_FORWARD_VULKAN = 7,
  MNN_FORWARD_USER_0 = 8,
  MNN_FORWARD_USER_1 = 9,
  MNN_FORWARD_CPU_EXTENSION = 13
};
enum MNNGpuMode : int { MNN_GPU_TUNING_WIDE = 4 };

enum halide_type_code_t : int {
  halide_type_int = 0,
  halide_type_uint = 1,
  halide_type_float = 2,
  halide_type_bfloat = 4
};

struct halide_type_t {
  halide_type_code_t code;
  std::uint8_t bits;
  std::uint16_t lanes;
};
static_assert(sizeof(halide_type_t) == 8);

namespace MNN {

class Runtime;
class Session;

enum ErrorCode : int { NO_ERROR = 0, OUT_OF_MEMORY = 1, NOT_SUPPORT = 2, INPUT_DATA_ERROR = 10 };

const char* getVersion();

struct BackendConfig {
  enum MemoryMode : int { Memory_Normal = 0, Memory_High = 1, Memory_Low = 2 };
  enum PowerMode : int { Power_Normal = 0, Power_High = 1, Power_Low = 2 };
  enum PrecisionMode : int { Precision_Normal = 0, Precision_High = 1, Precision_Low = 2 };
  MemoryMode memory = Memory_Normal;
  PowerMode power = Power_Normal;
  PrecisionMode precision = Precision_Normal;
  void* sharedContext = nullptr;
};
static_assert(sizeof(BackendConfig) == 24);

struct ScheduleConfig {
  std::vector<std::string> saveTensors;
  MNNForwardType type = MNN_FORWARD_CPU;
  int numThread = 4;
  struct Path {
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    int mode = 0;
  } path;
  MNNForwardType backupType = MNN_FORWARD_CPU;
  BackendConfig* backendConfig = nullptr;
};
static_assert(sizeof(ScheduleConfig) == 104);

// Only the library makes objects of the classes below, except for ExecutorScope and VARP.
class Tensor {
 public:
  enum DimensionType : int { TENSORFLOW, CAFFE, CAFFE_C4 };
  enum MapType : int { MAP_TENSOR_WRITE, MAP_TENSOR_READ };

  static Tensor* create(const std::vector<int>& shape, halide_type_t type, void* data,
                        DimensionType order);
  static void destroy(Tensor* tensor);

  bool copyFromHostTensor(const Tensor* source);
  bool copyToHostTensor(Tensor* target) const;
  int wait(MapType access, bool finish);
  [[nodiscard]] std::vector<int> shape() const;
  [[nodiscard]] DimensionType getDimensionType() const;

  // Inline in the real header, so the library does not export them.
  [[nodiscard]] halide_type_t getType() const { return start_.type; }
  template <class T>
  [[nodiscard]] T* host() const {
    return static_cast<T*>(start_.host);
  }

 private:
  struct BufferStart {
    std::uint64_t device;
    const void* device_interface;
    void* host;
    std::uint64_t flags;
    halide_type_t type;
  } start_;
  static_assert(offsetof(BufferStart, type) == 32);
};

class OperatorInfo {
 public:
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const std::string& type() const;
};

using TensorCallBackWithInfo =
    std::function<bool(const std::vector<Tensor*>&, const OperatorInfo*)>;
using RuntimeInfo =
    std::pair<std::map<MNNForwardType, std::shared_ptr<Runtime> >, std::shared_ptr<Runtime> >;

class Interpreter {
 public:
  enum SessionMode : int { Session_Debug = 0, Session_Release = 1, Session_Resize_Defer = 7 };
  enum SessionInfoCode : int { BACKENDS = 2, RESIZE_STATUS = 3 };

  static Interpreter* createFromFile(const char* path);
  static void destroy(Interpreter* interpreter);
  static RuntimeInfo createRuntime(const std::vector<ScheduleConfig>& configs);

  [[nodiscard]] std::pair<const void*, std::size_t> getModelBuffer() const;
  void setSessionMode(SessionMode mode);
  void setCacheFile(const char* path, std::size_t key_size = 128);
  ErrorCode updateCacheFile(Session* session, int flag = 0);
  Session* createSession(const ScheduleConfig& config);
  bool getSessionInfo(const Session* session, SessionInfoCode code, void* answer);
  Tensor* getSessionInput(const Session* session, const char* name);
  Tensor* getSessionOutput(const Session* session, const char* name);
  void resizeTensor(Tensor* tensor, const std::vector<int>& shape);
  void resizeSession(Session* session);
  ErrorCode runSession(Session* session) const;
  ErrorCode runSessionWithCallBackInfo(const Session* session, const TensorCallBackWithInfo& before,
                                       const TensorCallBackWithInfo& after, bool sync) const;
};

namespace Express {

enum Dimensionformat : int { NHWC, NC4HW4, NCHW };

class Variable {
 public:
  struct Info;
  const Info* getInfo();
  [[nodiscard]] const Tensor* getTensor() const;
  template <class T>
  const T* readMap() {
    return static_cast<const T*>(readInternal(false));
  }
  template <class T>
  T* writeMap() {
    return static_cast<T*>(writeInternal(true));
  }

 private:
  void* readInternal(bool shape_only);
  void* writeInternal(bool mark_changed);
};

class VARP {
 public:
  [[nodiscard]] Variable* get() const { return variable_.get(); }
  Variable* operator->() const { return get(); }

 private:
  std::shared_ptr<Variable> variable_;
};

// NOLINTBEGIN(bugprone-reserved-identifier): the library's names.
VARP _Input(std::vector<int> shape, Dimensionformat order, halide_type_t type);
VARP _Convert(VARP source, Dimensionformat order);
// NOLINTEND(bugprone-reserved-identifier)

class Executor {
 public:
  class RuntimeManager {
   public:
    static RuntimeManager* createRuntimeManager(const ScheduleConfig& config);
    static void destroy(RuntimeManager* manager);
    void setMode(Interpreter::SessionMode mode);
  };

  static std::shared_ptr<Executor> newExecutor(MNNForwardType type, const BackendConfig& config,
                                               int threads);
  void setCallBack(TensorCallBackWithInfo&& before, TensorCallBackWithInfo&& after);
};

struct ExecutorScope {
  explicit ExecutorScope(const std::shared_ptr<Executor>& executor);
  virtual ~ExecutorScope();
};
static_assert(sizeof(ExecutorScope) == 8);

class Module {
 public:
  struct Config;
  // In the order of the library's table of virtual functions.
  virtual ~Module() = default;
  virtual std::vector<VARP> onForward(const std::vector<VARP>& inputs) = 0;

  static Module* load(const std::vector<std::string>& inputs,
                      const std::vector<std::string>& outputs, const char* path,
                      std::shared_ptr<Executor::RuntimeManager> runtime, const Config* config);
  static void destroy(Module* module);
};

}  // namespace Express
}  // namespace MNN

// NOLINTEND(performance-enum-size)
#pragma GCC visibility pop
#endif
