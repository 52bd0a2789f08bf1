/* The interface between nngauge and a backend plug-in.
 *
 * A plug-in is a shared object, libnngauge_<backend>.so, that exports nng_plugin_entry. It loads,
 * describes, sets inputs, runs and reads outputs. It never times a stage, parses a flag or prints.
 *
 * - Text is UTF-8 and ends with NUL. What is passed to a call is borrowed for that call alone,
 *   unless its comment says more.
 * - One session is called from one thread at a time. Several sessions may live in one process.
 * - The host flushes denormals to zero on the calling thread. A backend does so for its own
 * threads.
 * - Structs with a `size` grow at their end only: read no field that lies past `size`.
 */
#ifndef NNGAUGE_PLUGIN_H
#define NNGAUGE_PLUGIN_H

// NOLINTBEGIN(modernize-*,performance-enum-size): this header is C.
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { NNG_ABI_VERSION = 1 };

/* Any status but NNG_OK follows a call of the host's `error`. */
typedef enum nng_status {
  NNG_OK = 0,
  NNG_FAILED = 1,
  NNG_UNAVAILABLE = 2 /* The runtime or device is not on this machine. */
} nng_status;

typedef enum nng_dtype {
  NNG_UNSUPPORTED = 0, /* Strings, complex numbers, sequences and the like. */
  NNG_FLOAT32 = 1,
  NNG_FLOAT16 = 2,
  NNG_FLOAT64 = 3,
  NNG_BFLOAT16 = 4,
  NNG_INT8 = 5,
  NNG_INT16 = 6,
  NNG_INT32 = 7,
  NNG_INT64 = 8,
  NNG_UINT8 = 9,
  NNG_UINT16 = 10,
  NNG_UINT32 = 11,
  NNG_UINT64 = 12,
  NNG_BOOL = 13
} nng_dtype;

/* Where the channel axis is, as the model states or its format has by custom. The host goes by
 * shapes first, and by this only where they leave a choice. */
typedef enum nng_layout { NNG_LAYOUT_UNKNOWN = 0, NNG_NCHW = 1, NNG_NHWC = 2 } nng_layout;

typedef enum nng_precision { NNG_FP32 = 0, NNG_FP16 = 1, NNG_QUANTISED = 2 } nng_precision;

typedef struct nng_tensor {
  const char* name;
  nng_dtype dtype;
  nng_layout layout;
  int32_t rank;         /* -1 where the model states no shape. */
  const int64_t* shape; /* -1 is a dynamic size. */
  int32_t scale_count;  /* 0 if not quantised, 1 for the whole tensor, else one per channel. */
  int32_t scale_axis;
  const float* scales; /* real = scale * (stored - zero point) */
  const int32_t* zero_points;
  const void* data; /* Dense and row-major, with no padding or packing; null in a description. */
  size_t bytes;
} nng_tensor;

typedef struct nng_option {
  const char* key; /* Without the backend's name: "forward_type". */
  const char* value;
} nng_option;

/* What a session reports besides its outputs. Either one spoils the latency. */
typedef enum nng_observe {
  NNG_OBSERVE_NOTHING = 0,
  NNG_OBSERVE_OPERATORS = 1,
  NNG_OBSERVE_TENSORS = 2
} nng_observe;

typedef struct nng_load_request {
  size_t size;
  const char* path;
  const char* device; /* One that `probe` reported, or "gpu" if `list_adapters` gave one. */
  int32_t threads;
  nng_precision precision; /* NNG_FP32 or NNG_FP16. */
  nng_observe observe;
  size_t option_count; /* Only keys that `probe` reported, or that `describe` asked for. */
  const nng_option* options;
  size_t input_count;       /* In the order of `describe`, each with a whole shape and no data. */
  const nng_tensor* inputs; /* The same as described, where that was not dynamic. */
  const char* work_dir;     /* An empty folder for the backend's files; it outlives the session. */
} nng_load_request;

/* One execution of one operator. */
typedef struct nng_operator {
  size_t size;
  const char* name;
  const char* type;   /* As the runtime spells it. */
  const char* device; /* Null for the session's own. */
  int32_t run;        /* Counts the session's runs from 0. */
  int64_t start_ns;   /* On any one clock for the session; -1 where no real start is known. */
  int64_t duration_ns;
  size_t output_count; /* Shapes only; may be 0. */
  const nng_tensor* outputs;
} nng_operator;

/* How a plug-in tells the host things. The one given to `load` stays valid until `unload` returns.
 * Call it from the thread that called the plug-in. */
typedef struct nng_host {
  size_t size;
  void* context;
  int64_t (*now_ns)(void* context);

  /* The cause and, where there is one, the cure. The host adds the file and the stage. */
  void (*error)(void* context, const char* message);
  /* Something that the user should know about this case. */
  void (*note)(void* context, const char* message);

  /* During `probe`. `choices` is split by '|', or empty where any text is allowed. */
  void (*runtime)(void* context, const char* name, const char* version);
  void (*device)(void* context, const char* kind /* "cpu", "npu" */, const char* name);
  void (*option)(void* context, const char* key, const char* fallback, const char* choices,
                 const char* help);

  /* During `describe`. `weights` is the lowest precision in which weights are stored. */
  void (*input)(void* context, const nng_tensor* tensor);
  void (*output)(void* context, const nng_tensor* tensor);
  void (*operator_type)(void* context, const char* type, int64_t count);
  void (*weights)(void* context, nng_precision stored);
  void (*companion_file)(void* context, const char* path); /* Such as ncnn's .bin. */

  /* What really applies, by the end of the first run. Every backend reports "device", "threads",
   * "precision" ("fp32", "fp16") and "denormals" ("flushed", "kept"), as "unknown" if it cannot
   * tell, and adds keys of its own. For "gpu" the device is "gpu", "gpu+cpu", "gpu-software" or
   * "cpu", and "adapter", "driver", "gpu_operators" and "cpu_operators" go with it. */
  void (*effect)(void* context, const char* key, const char* value);

  /* With NNG_OBSERVE_OPERATORS: during `run`, or at the latest during `unload`. */
  void (*operator_time)(void* context, const nng_operator* op);
  /* With NNG_OBSERVE_TENSORS: during `run`, each operator's outputs in the order of execution. */
  void (*inner_tensor)(void* context, const char* operator_name, const char* operator_type,
                       const nng_tensor* tensor);
  /* A file that the runtime wrote below `work_dir`: "profile" or "dump". */
  void (*artifact)(void* context, const char* kind, const char* path);

  /* During `advise`: the next line of C or C++ with which an app gets the requested settings. */
  void (*recipe_line)(void* context, const char* line);
  /* During `advise`: an option that may make this case faster, for `tune` to try. It is tried only
   * on models whose weights are stored at least as coarsely as `weights`. */
  void (*suggest)(void* context, const char* key, const char* value, nng_precision weights);

  /* During `describe`, for each tensor of weights with two axes or more. The limits of a check then
   * go by the bulk of the model, and not by its coarsest tensor. */
  void (*weight_tensor)(void* context, nng_precision stored, uint64_t values);

  /* During `describe`: a choice that decides what the model declares, such as "signature", or null
   * where none was made. `load` gets the same among its options. */
  const char* (*choice)(void* context, const char* key);

  /* During `list_adapters`. `software` is not 0 for a driver that computes on the CPU. */
  void (*adapter)(void* context, const char* name, const char* driver, int32_t software);
} nng_host;

typedef struct nng_session nng_session;

/* The host calls: load, init_tensors, any number of (set_input for each input, run, get_output for
 * each output), unload. After a failure it calls only `unload`; after a failed `load`, nothing. */
typedef struct nng_plugin {
  size_t size;
  int32_t abi_version;

  /* Reports the runtime, its devices and its options, or why it is unavailable. Options are
   * reported even then. */
  nng_status (*probe)(const nng_host* host);
  /* Reports what a model file declares. Needs no shapes and runs nothing. */
  nng_status (*describe)(const nng_host* host, const char* path);

  /* The stage LoadModel: from the file to a model that is compiled for its device. */
  nng_status (*load)(const nng_host* host, const nng_load_request* request, nng_session** session);
  /* The stage InitTensors: applies the requested shapes and allocates. */
  nng_status (*init_tensors)(nng_session* session, size_t* output_count);
  /* `data` stays valid until this input is set again or the session ends. Never write to it.
   * The same address twice in a row holds the same values. */
  nng_status (*set_input)(nng_session* session, size_t index, const void* data, size_t bytes);
  /* One whole inference; nothing is left to compute, and nothing is kept from the last one. */
  nng_status (*run)(nng_session* session);
  /* The last run's output, with its real shape. Valid until the next set_input or run. */
  nng_status (*get_output)(nng_session* session, size_t index, nng_tensor* tensor);
  /* Frees the session, whatever it returns. */
  nng_status (*unload)(nng_session* session);

  /* Checks the devices with a built-in graph, and gives one `effect` per check: its name, and
   * "pass", "fail: why" or "unsupported: why". Null where the backend has none. */
  nng_status (*self_test)(const nng_host* host);

  /* Gives the recipe for a request, and options worth trying. It loads nothing, and is not timed.
   * Null where the backend has neither. */
  nng_status (*advise)(const nng_host* host, const nng_load_request* request);

  /* Reports the adapters of the device "gpu", or why there is none. It is apart from `probe`, since
   * it loads their drivers. Null where the backend reaches no GPU. */
  nng_status (*list_adapters)(const nng_host* host);
} nng_plugin;

__attribute__((visibility("default"))) const nng_plugin* nng_plugin_entry(void);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,performance-enum-size)

#endif
