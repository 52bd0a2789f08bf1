#include "operator_names.h"

#include <array>
#include <string_view>

namespace mnn_backend {
namespace {

// Types with consecutive numbers. A space follows each name.
struct Run {
  int first;
  std::string_view names;
};

// The enum OpType of MNN's schema, which neither the library nor its headers give out.
constexpr std::array kRuns{
    Run{0,
        "AbsVal QuantizedAdd ArgMax AsString InstanceNorm BatchToSpaceND Copy BinaryOp Bnll "
        "Cast Concat Const Convolution ConvolutionDepthwise Crop CropAndResize ImageProcess "
        "Deconvolution DeconvolutionDepthwise Dequantize DetectionOutput Dropout Eltwise ELU "
        "Unique Exp ExpandDims Fill Flatten Im2Col Gather GatherV2 Im2Seq InnerProduct Input "
        "Interp Log LRN LSTM MatMul MoE NonMaxSuppression NonMaxSuppressionV2 Normalize Pack "
        "Padding Permute Pooling Power PReLU PriorBox Proposal QuantizedAvgPool "
        "QuantizedBiasAdd QuantizedConcat QuantizedDepthwiseConv2D QuantizedLogistic "
        "RasterAndInterpolate QuantizedMaxPool Texture RasterDiff QuantizedReshape "
        "QuantizedSoftmax QuantizeMaxMin QuantizeV2 Range Rank ReduceJoin Reduction ReLU ReLU6 "
        "RequantizationRange Requantize Reshape Resize RNN ROIPooling Scale Selu Seq2Out Shape "
        "Sigmoid Size Slice SliceTf Softmax SpaceToBatchND SpatialProduct Col2Im Segment "
        "Squeeze StridedSlice CastLike StringSplit StringToNumber TanH TfQuantizedConv2D "
        "Threshold Tile TopKV2 Transpose UnaryOp Unpack Where Moments RNNSequenceGRU "
        "BatchMatMul Unsqueeze CosineSimilarity DepthToSpace SpaceToDepth ReverseSequence "
        "Pooling3D Convolution3D MatrixBandPart GatherND DetectionPostProcess UnravelIndex "
        "ScatterNd OneHot BroadcastTo Dilation2D Interp3D "},
    Run{128,
        "Raster ConvertTensor ArgMin LinSpace RandomUniform TensorArray TensorArraySize "
        "TensorArrayRead TensorArrayWrite TensorArrayGather TensorArrayScatter TensorArraySplit "
        "TensorArrayConcat LSTMBlockCell Reverse ROIAlign RandomNormal TensorArrayInsert "
        "TensorArrayErase EyeLike CumSum Det CumProd ScatterElements GatherElements Svd "
        "Histogram DynamicQuant Stft "},
    Run{256,
        "Plugin Select ZerosLike Broastcast SetDiff1D ReluGrad Identity PoolGrad SoftmaxGrad "
        "Conv2DBackPropFilter TrainableParam BatchNorm ConvTranspose3D ZeroGrad "},
    Run{299, "Attention FmhaV2 Fmhca SeqLen2Spatial SplitGeLU GroupNorm LinearAttention RoPE "},
    Run{512, "Extra ConvInt8 Int8ToFloat DepthwiseConvInt8 "},
    Run{517, "FloatToInt8 EltwiseInt8 "},
    Run{600, "While If "},
    Run{603, "LayerNorm GridSample "},
};

}  // namespace

std::string operator_name(int type) {
  for (const Run& run : kRuns) {
    std::string_view rest = run.names;
    for (int number = run.first; number <= type && !rest.empty(); ++number) {
      const std::size_t end = rest.find(' ');
      if (number == type) return std::string(rest.substr(0, end));
      rest.remove_prefix(end + 1);
    }
  }
  return "OpType " + std::to_string(type);
}

}  // namespace mnn_backend
