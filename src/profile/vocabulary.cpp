#include "profile/vocabulary.h"

#include <map>
#include <string>

#include "base/text.h"

namespace nngauge {
namespace {

using Kind = OperatorKind;

// The types of ONNX Runtime, ncnn, MNN, TFLite, XNNPACK, MindSpore Lite, CANN Kit and Ascend, as
// `plain` writes them and without the affixes below.
constexpr std::array<std::pair<Kind, std::string_view>, 15> spellings{{
    {Kind::convolution, "conv convolution convrelu convolutiongroup"},
    {Kind::depthwise_convolution,
     "convolutiondepthwise depthwiseconv depthwiseconvolution depthwiseconv2dnative"},
    {Kind::transposed_convolution,
     "convtranspose conv2dtranspose conv3dtranspose transposeconv deconv deconvolution "
     "deconvolutiondepthwise conv2dbackpropinput convolution2dtransposebias"},
    {Kind::matrix_multiplication,
     "matmul batchmatmul gemm innerproduct fullyconnected fullconnection fullyconnection "
     "batchmatrixmultiply einsum matmulnbits matmulintegertofloat dynamicquantizematmul "
     "dynamicfullyconnected"},
    {Kind::attention,
     "attention multiheadattention groupqueryattention sdpa scaleddotproductattention fmha "
     "flashattentionscore promptflashattention increflashattention inferattentionscore"},
    {Kind::recurrent,
     "lstm gru rnn dynamicrnn dynamicgru dynamicquantizelstm rnnsequencegru "
     "unidirectionalsequencelstm bidirectionalsequencelstm unidirectionalsequencernn"},
    {Kind::pooling,
     "pool pooling maxpool maxpooling averagepool averagepooling avgpool globalaveragepool "
     "globalaveragepooling globalmaxpool adaptiveavgpool l2pool lppool roipooling roialign"},
    {Kind::normalisation,
     "batchnorm batchnormalization bninfer bninference layernorm layernormalization "
     "skiplayernormalization simplifiedlayernormalization embedlayernormalization addlayernorm "
     "instancenorm instancenormalization groupnorm groupnormalization rmsnorm rmsnormalization "
     "addrmsnorm lrn localresponsenormalization normalize l2normalize l2normalization "
     "lpnormalization mvn"},
    {Kind::activation,
     "activation relu relu6 relun1to1 leakyrelu prelu elu selu celu gelu fastgelu biasgelu "
     "quickgelu sigmoid logistic hardsigmoid hardswish hswish swish silu mish tanh softplus "
     "softsign clip clipbyvalue clamp glu swiglu"},
    {Kind::softmax, "softmax logsoftmax"},
    {Kind::elementwise,
     "add addn sub subtract mul muls multiply div divide realdiv floordiv mod floormod pow power "
     "sqrt squareroot rsqrt reciprocalsquareroot square squareddifference exp log abs absval neg "
     "negate reciprocal erf sin cos sign floor ceil ceiling round min max minimum maximum eltwise "
     "binaryop unaryop binaryelementwise unaryelementwise scale bias biasadd equal notequal less "
     "lessequal lessorequal greater greaterequal greaterorequal and or not xor logicaland "
     "logicalor logicalnot where select"},
    {Kind::reduction,
     "reduce reduction reducemean reducesum reducemax reducemin reduceprod reducel1 reducel2 "
     "reduceall reduceany mean meanreduce sumreduce argmax argmin topk cumsum"},
    {Kind::resize,
     "resize interp upsample resizebilinear resizenearestneighbor gridsample cropandresize"},
    {Kind::data_movement,
     "reshape flatten squeeze unsqueeze expanddims expand broadcastto concat concatenation "
     "concatenate split splitv slice stridedslice crop pad padding constantpad mirrorpad transpose "
     "permute gather gatherelements scatter scatterelements embed embeddinglookup tile pack unpack "
     "stack unstack copy identity noop dropout raster depthtospace spacetodepth spacetobatch "
     "batchtospace pixelshuffle shufflechannel channelshuffle reorg shape"},
    {Kind::conversion,
     "cast castt transdata reorderinput reorderoutput converttensor convert packing quantize "
     "dequantize requantize quantizelinear dequantizelinear dynamicquantizelinear floattoint8 "
     "int8tofloat quantdtypecast ascendquant ascenddequant ascendrequant memcpyfromhost "
     "memcpytohost"},
}};

// What runtimes add to a type for a variant that does the same job.
constexpr std::array<std::string_view, 6> prefixes{"fused",     "nchwc",   "nhwc",
                                                   "quantized", "qlinear", "q"};
constexpr std::array<std::string_view, 12> suffixes{"fusion", "integer", "int8", "v2", "v3", "v4",
                                                    "1d",     "2d",      "3d",   "nd", "d",  "tf"};

// "Max Pooling (NHWC, F32)" gives "maxpooling", and "com.microsoft.FusedConv" "fusedconv".
std::string plain(std::string_view type) {
  type = type.substr(0, type.find('('));
  type.remove_prefix(type.find_last_of(".:/") + 1);
  std::string name = lower_case(type);
  std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return name;
}

std::optional<Kind> look_up(std::string_view name, int affixes_left) {
  static const auto kinds = [] {
    std::map<std::string_view, Kind> all;
    for (const auto& [kind, names] : spellings) {
      for (const std::string_view known : split(names, ' ')) all.emplace(known, kind);
    }
    return all;
  }();
  if (const auto found = kinds.find(name); found != kinds.end()) return found->second;
  if (affixes_left == 0) return std::nullopt;
  for (const std::string_view suffix : suffixes) {
    if (!name.ends_with(suffix)) continue;
    const auto kind = look_up(name.substr(0, name.size() - suffix.size()), affixes_left - 1);
    if (kind) return kind;
  }
  for (const std::string_view prefix : prefixes) {
    if (!name.starts_with(prefix)) continue;
    if (const auto kind = look_up(name.substr(prefix.size()), affixes_left - 1)) return kind;
  }
  return std::nullopt;
}

}  // namespace

OperatorKind kind_of(std::string_view type) {
  const Kind kind = look_up(plain(type), 3).value_or(Kind::other);
  const std::string whole = lower_case(type);
  const auto says = [&](std::string_view word) { return whole.find(word) != std::string::npos; };
  // XNNPACK names its kernel after the brackets: "Convolution (NHWC, F32) DWConv".
  if (kind == Kind::convolution && (says("depthwise") || says("dwconv"))) {
    return Kind::depthwise_convolution;
  }
  return kind;
}

}  // namespace nngauge
