// The runtime's model.h, without its cell.h: clang refuses that as C++20, and nothing here uses it.
#pragma once

#define MINDSPORE_INCLUDE_API_CELL_H
namespace mindspore {
class GraphCell;
}
#include <include/api/model.h>
