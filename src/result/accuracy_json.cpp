#include "base/json.h"
#include "result/comparison.h"

namespace nngauge {

NNGAUGE_JSON_DEFINE(Limits, rel_l2, peak, channel, match_rate);

NNGAUGE_JSON_DEFINE(Density, bandwidth, from, to, values);
NNGAUGE_JSON_DEFINE(Distribution, percentiles, density);
NNGAUGE_JSON_DEFINE(Points, worst, flat_index, reference, output);
NNGAUGE_JSON_DEFINE(BlandAltman, mean, lower, upper);
NNGAUGE_JSON_DEFINE(Plots, count, sampled, reference, output, points, bland_altman);

NNGAUGE_JSON_DEFINE(Element, index, reference, output);
NNGAUGE_JSON_DEFINE(ChannelError, axis, index, rel_l2);
NNGAUGE_JSON_DEFINE(TopClass, classes, reference, output, rank);
NNGAUGE_JSON_DEFINE(OutputAccuracy, name, reference, shape, cosine, rmse, mae, max_abs, rel_l2,
                    peak, match_rate, quality, verdict, reason, cause, would_meet, suspect,
                    nan_count, inf_count, worst_channel, worst_elements, top_class, plots);
NNGAUGE_JSON_DEFINE(ClassAgreement, output, samples, top1, top5);
NNGAUGE_JSON_DEFINE(Samples, count, failed, worst, agreement);
NNGAUGE_JSON_DEFINE(Accuracy, label, verdict, precision, limits, samples, task, doubt, notes,
                    outputs);

NNGAUGE_JSON_DEFINE(CosineMatrix, tensor, cosine);
NNGAUGE_JSON_DEFINE(Comparison, labels, comparisons, cosine_matrices);

}  // namespace nngauge
