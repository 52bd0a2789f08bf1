// Turns the numbers that formats/om reads into the words and the types of an OmModel.
#pragma once

#include "formats/om/compiled.h"
#include "formats/om/container.h"
#include "formats/om/model_def.h"
#include "graph/om.h"

namespace nngauge {

// Some of the model types of the mobile family.
inline constexpr std::uint32_t legacy_model = 0, portable_graph = 3, ir_api_graph = 7;

OmHeader header_of(const formats::om::Header& header);
bool serves_several_shapes(const formats::om::Header& header);

// A number that has no known meaning gives a text such as "type 40".
std::string partition_kind(const formats::om::Header& header, std::uint32_t type);
std::string section_kind(std::uint32_t type);
std::string chip_name(std::uint32_t platform);

TensorInfo tensor_info(const formats::om::TensorDesc& desc);
TensorInfo tensor_info(const formats::om::SummaryTensor& tensor);
// Empty for a type that holds no weights, such as that of indices.
std::optional<Storage> storage_of(const formats::om::Constant& constant);

void add_tasks(const formats::om::TaskList& list, OmTarget& target);
void add_kernels(const std::vector<formats::om::Kernel>& kernels, OmTarget& target);

}  // namespace nngauge
