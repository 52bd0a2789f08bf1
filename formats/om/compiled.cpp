#include "formats/om/compiled.h"

#include "formats/om/cursor.h"
#include "formats/protobuf.h"

namespace formats::om {
namespace {

// A section's length counts its type and the length itself. Nothing is aligned.
Section next_section(Cursor& cursor) {
  const std::uint32_t type = cursor.u32();
  const std::uint32_t length = cursor.u32();
  if (length < Section::head_size) {
    throw Damage("a section is " + std::to_string(length) + " bytes long, less than its head");
  }
  return {type, cursor.take(length - Section::head_size)};
}

void add_kirin_kernels(std::string_view bytes, std::vector<Kernel>& kernels) {
  constexpr std::uint32_t kernel_record = 1;
  for (Cursor records(bytes, "a kernel"); !records.done();) {
    const Section record = next_section(records);
    if (record.type != kernel_record) continue;
    Cursor fields(record.value, "a kernel");
    fields.take(8);  // Its function mode and magic number.
    const std::uint32_t size = fields.u32();
    fields.take(4);  // Its offset.
    kernels.push_back({until_nul(fields.rest()), size});
  }
}

std::uint32_t read_platform(std::string_view bytes) {
  Cursor fields(bytes, "the chip's section");
  fields.take(8);  // A magic number and a reserved word.
  return fields.u32();
}

SummaryTensor next_summary_tensor(Cursor& cursor, bool is_input) {
  SummaryTensor tensor{is_input};
  cursor.take(8);  // Its size in bytes.
  tensor.format = cursor.u32();
  tensor.type = cursor.u32();
  Cursor lengths(cursor.take(16), "the summary");
  tensor.name = cursor.take(lengths.u32());
  for (Cursor sizes(cursor.take(lengths.u32()), "a shape"); !sizes.done();) {
    tensor.shape.push_back(static_cast<std::int64_t>(sizes.u64()));
  }
  cursor.take(lengths.u32());  // Its shape before image preprocessing.
  cursor.take(lengths.u32());  // The ranges of its dynamic sizes.
  return tensor;
}

}  // namespace

TaskList read_tasks(std::string_view bytes) {
  constexpr std::uint32_t list_task = 10, list_memory_size = 11, list_weight_size = 14,
                          task_type = 2;
  const ProtoMessage message(bytes);
  TaskList list{message.integer(list_memory_size), message.integer(list_weight_size), {}};
  for (const ProtoMessage& task : message.messages(list_task)) {
    list.task_types.push_back(task.integer(task_type).value_or(0));
  }
  return list;
}

KirinCode read_kirin_code(std::string_view bytes) {
  constexpr std::uint32_t tasks = 1, kernels = 2, version = 3, chip = 5;
  KirinCode code;
  if (!bytes.starts_with("\xCD\xAB\xCD\xAB")) return code;
  Cursor head(bytes.substr(4), "a compiled target");
  head.take(4);  // Its version.
  Cursor block(Cursor(bytes, "a compiled target").take(head.u32()), "a section");
  // The head also counts the sections, but leaves some out. So they are read up to its length.
  block.take(32);
  while (!block.done()) {
    const auto [type, value] = code.sections.emplace_back(next_section(block));
    if (type == tasks) code.task_lists.push_back(read_tasks(value));
    if (type == kernels) add_kirin_kernels(value, code.kernels);
    if (type == version) code.compiler_version = until_nul(value);
    if (type == chip) code.platform = read_platform(value);
  }
  return code;
}

std::vector<Kernel> read_ascend_kernels(std::string_view partition) {
  std::vector<Kernel> kernels;
  // Each kernel starts with this mark. Padding may follow the last one.
  for (Cursor records(partition, "a kernel"); records.rest().starts_with("\xFD\x6E\x77\x5D");) {
    records.take(4);
    const std::uint32_t name_size = records.u32();
    const std::uint32_t code_size = records.u32();
    kernels.push_back({records.take(name_size), code_size});
    records.take(code_size);
  }
  return kernels;
}

std::vector<SummaryTensor> read_ascend_summary(std::string_view partition) {
  constexpr std::uint32_t inputs = 0, outputs = 1;
  std::vector<SummaryTensor> tensors;
  for (Cursor records(partition, "the summary"); records.rest().size() >= 8;) {
    const std::uint32_t type = records.u32();
    Cursor value(records.take(records.u32()), "the summary");
    if ((type != inputs && type != outputs) || value.done()) continue;
    for (std::uint32_t left = value.u32(); left > 0; --left) {
      tensors.push_back(next_summary_tensor(value, type == inputs));
    }
  }
  return tensors;
}

SubModel read_sub_model(std::string_view partition) {
  constexpr std::uint32_t name = 1, engine = 2, model = 3;
  const ProtoMessage entry(partition);
  return {entry.text(name), entry.text(engine), entry.text(model)};
}

}  // namespace formats::om
