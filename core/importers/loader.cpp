#include "importers/loader.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "importers/intake.h"
#include "importers/torch_trace/importer.h"

namespace tlview {
namespace {

constexpr size_t kMaxFilesNamed = 5;

Error explain_nothing_readable(const Log& log) {
  if (log.inputs.empty()) {
    return {"No files to read. Record a log with TORCH_TRACE=dir python your_script.py"};
  }
  std::vector<std::string> reasons;
  for (const Input& input : log.inputs) {
    if (reasons.size() >= kMaxFilesNamed) {
      reasons.push_back(concat("None of the ", count_of(log.inputs.size(), "file"), " is a log."));
      break;
    }
    if (input.problems.empty()) continue;
    const Problem& problem = input.problems.front();
    reasons.push_back(concat(input.name, problem.line != 0 ? concat(':', problem.line) : "", ": ",
                             problem.message));
  }
  return {join(reasons, "\n")};
}

}  // namespace

Loader::Loader() : log_(std::make_unique<Log>()) {
  importers_.push_back(torch_trace::make_importer(*log_));
}

std::unique_ptr<ChunkSink> Loader::open(std::string name, std::shared_ptr<Source> source) {
  Input& input = log_->inputs.emplace_back();
  input.name = std::move(name);
  input.source = std::move(source);
  return make_intake(input, importers_);
}

void Loader::refuse(std::string name, const Error& error) {
  Input& input = log_->inputs.emplace_back();
  input.name = std::move(name);
  input.report("unreadable", 0, error.message);
}

Result<std::unique_ptr<Log>> Loader::finish() {
  for (const auto& importer : importers_) importer->finish();
  importers_.clear();
  if (log_->processes.empty()) return explain_nothing_readable(*log_);
  log_->finish();
  return std::move(log_);
}

}  // namespace tlview
