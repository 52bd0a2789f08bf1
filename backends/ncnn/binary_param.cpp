#include "binary_param.h"

#include <layer_type.h>

#include <cstdint>
#include <cstring>

#include "nngauge/values.hpp"
#include "param.h"

namespace ncnn_backend {
namespace {

constexpr std::string_view kBinaryMagic("\xDD\x85\x76\x00", 4);
constexpr int kEndOfValues = -233;
constexpr int kTextIds = -23400;

// By their numbers, which never change. ncnn has no call that names one. A space follows each.
constexpr std::string_view kLayerTypes =
    "AbsVal ArgMax BatchNorm Bias BNLL Concat Convolution Crop Deconvolution Dropout Eltwise ELU "
    "Embed Exp Flatten InnerProduct Input Log LRN MemoryData MVN Pooling Power PReLU Proposal "
    "Reduction ReLU Reshape ROIPooling Scale Sigmoid Slice Softmax Split SPP TanH Threshold Tile "
    "RNN LSTM BinaryOp UnaryOp ConvolutionDepthWise Padding Squeeze ExpandDims Normalize Permute "
    "PriorBox DetectionOutput Interp DeconvolutionDepthWise ShuffleChannel InstanceNorm Clip Reorg "
    "YoloDetectionOutput Quantize Dequantize Yolov3DetectionOutput PSROIPooling ROIAlign Packing "
    "Requantize Cast HardSigmoid SELU HardSwish Noop PixelShuffle DeepCopy Mish StatisticsPooling "
    "Swish Gemm GroupNorm LayerNorm Softplus GRU MultiHeadAttention GELU Convolution1D Pooling1D "
    "ConvolutionDepthWise1D Convolution3D ConvolutionDepthWise3D Pooling3D MatMul Deconvolution1D "
    "DeconvolutionDepthWise1D Deconvolution3D DeconvolutionDepthWise3D Einsum DeformableConv2D GLU "
    "Fold Unfold GridSample CumulativeSum CopyTo Erf Diag CELU Shrink RMSNorm Spectrogram "
    "InverseSpectrogram Flip SDPA RotaryEmbed ";

std::string type_name(int number) {
  if ((number & ncnn::LayerType::CustomBit) != 0) {
    throw nng::Error(
        "the model has a custom layer, and the binary form does not say which; give the .param "
        "file in plain text");
  }
  std::string_view rest = kLayerTypes;
  for (int i = 0; i < number && !rest.empty(); ++i) rest.remove_prefix(rest.find(' ') + 1);
  if (number < 0 || rest.empty()) return "type_" + std::to_string(number);
  return std::string(rest.substr(0, rest.find(' ')));
}

nng::Error damaged() {
  return nng::Error("the file is truncated or damaged; copy or convert the model again");
}

class Words {
 public:
  explicit Words(std::string_view bytes) : rest_(bytes) {}

  std::int32_t next() {
    std::int32_t word = 0;
    if (rest_.size() < sizeof word) throw damaged();
    std::memcpy(&word, rest_.data(), sizeof word);
    rest_.remove_prefix(sizeof word);
    return word;
  }
  std::int32_t count() {
    const std::int32_t word = next();
    if (word < 0) throw damaged();
    return word;
  }

 private:
  std::string_view rest_;
};

std::string read_values(Words& words) {
  std::string text;
  for (int id = words.next(); id != kEndOfValues; id = words.next()) {
    if (id <= kTextIds) {
      for (int left = words.count(); left > 0; left -= 4) words.next();
      continue;
    }
    const int value = id <= kArrayIds ? words.count() : words.next();
    text += ' ' + std::to_string(id) + '=' + std::to_string(value);
    for (int i = 0; id <= kArrayIds && i < value; ++i) text += ',' + std::to_string(words.next());
  }
  return text;
}

}  // namespace

bool is_binary_param(std::string_view start) { return start.starts_with(kBinaryMagic); }

std::string binary_param_as_text(std::string_view bytes) {
  Words words(bytes.substr(kBinaryMagic.size()));
  const int layers = words.count();
  std::string text = "7767517\n" + std::to_string(layers) + ' ' + std::to_string(words.count());
  for (int layer = 0, blobs = 0; layer < layers; ++layer) {
    const std::string type = type_name(words.next());
    const int bottoms = words.count();
    const int tops = words.count();
    text.append("\n").append(type).append(" ").append(type).append("_");
    text += std::to_string(layer) + ' ' + std::to_string(bottoms) + ' ' + std::to_string(tops);
    for (int i = 0; i < bottoms; ++i) text += " blob" + std::to_string(words.next());
    for (int i = 0; i < tops; ++i) {
      if (words.next() != blobs) throw damaged();  // Blobs are numbered as they are written.
      text += " blob" + std::to_string(blobs++);
    }
    text += read_values(words);
  }
  return text;
}

}  // namespace ncnn_backend
