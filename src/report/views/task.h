// How every view shows what --task found.
#pragma once

#include "report/document.h"
#include "result/task.h"

namespace nngauge::report {

// Its verdict, and then its figures and its worst samples, a sentence each.
Line task_line(const TaskResult& task);

// For a sheet.
Record task_fields(const TaskResult& task);

}  // namespace nngauge::report
