#include "diverge/added_error.h"

#include <algorithm>
#include <cmath>

namespace nngauge {

void rank_by_added_error(Divergence& divergence) {
  std::vector<Layer>& layers = divergence.layers;
  std::vector<std::size_t>& order = divergence.by_added_error;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    Layer& layer = layers[i];
    if (!layer.rel_l2 || !layer.inherited) continue;
    // Rounding errors are independent, so their squares add up.
    const double own = *layer.rel_l2 * *layer.rel_l2 - *layer.inherited * *layer.inherited;
    layer.added = std::sqrt(std::max(own, 0.0));
    if (own > 0) order.push_back(i);
  }
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return layers[a].added > layers[b].added; });
}

}  // namespace nngauge
