#include "base/json.h"
#include "result/task.h"

namespace nngauge {

NNGAUGE_JSON_DEFINE(ChangedRow, sample, row, reference, output);
NNGAUGE_JSON_DEFINE(ClassChange, reference, output, count);
NNGAUGE_JSON_DEFINE(ClassIou, label, iou);
NNGAUGE_JSON_DEFINE(BothSides, reference, output);
NNGAUGE_JSON_DEFINE_DERIVED(Truth, BothSides, metric, map50_95);
NNGAUGE_JSON_DEFINE(ShownBox, corners, score, label, state);
NNGAUGE_JSON_DEFINE(Example, sample, agreement, jpeg_base64, boxes, rows);
NNGAUGE_JSON_DEFINE(Envelope, low, high);
NNGAUGE_JSON_DEFINE(Waveforms, sample, values_per_point, reference, output, difference);
NNGAUGE_JSON_DEFINE(TaskResult, kind, verdict, cause, outputs, samples, agreement, ci95, borderline,
                    clear_agreement, limit, top1, top5, kl_divergence, first_difference, changes,
                    found, lost, added, classes, worst_cosine, neighbour_overlap, si_sdr_db,
                    worst_si_sdr_db, level_db, worst_level_db, waveforms, truth, examples);

}  // namespace nngauge
