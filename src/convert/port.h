#pragma once

#include "convert/order.h"
#include "result/conversions.h"

namespace nngauge {

struct Port {
  Conversion conversion;
  Model model;  // Its `failure` is the converter's, if there are no files.
  Order order;
  bool refused = false;  // By its converter, for something in the graph.
};

}  // namespace nngauge
