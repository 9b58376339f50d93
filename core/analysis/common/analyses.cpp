#include "analysis/common/analyses.h"

#include <algorithm>

namespace tlview {

Analyses::Analyses(const Log& log, Processes processes)
    : log_(log), processes_(std::move(processes)), paths_(processes_) {
  for (const Process* process : processes_) {
    for (const Compile& compile : process->compiles) compiles_.push_back(&compile);
  }
}

Subject Analyses::subject() const {
  const std::string_view format = processes_.front()->input->format;
  if (format == "comm_debug") return Subject::kCollectives;
  return format == "op_trace" || format == "xla" ? Subject::kOps : Subject::kCompiles;
}

bool Analyses::has_ops() const {
  return std::ranges::any_of(processes_,
                             [](const Process* process) { return process->ops != nullptr; });
}

}  // namespace tlview
