// The one custom layer that ncnn's own YOLOv5 and YOLOX examples need. Each app brings its own.
#pragma once

#include <net.h>

namespace ncnn_backend {

inline constexpr const char* kFocusLayer = "YoloV5Focus";

// Call it before the graph is loaded.
void register_focus_layer(ncnn::Net& net);

}  // namespace ncnn_backend
