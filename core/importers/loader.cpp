#include "importers/loader.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "importers/comm_debug/importer.h"
#include "importers/digest/importer.h"
#include "importers/intake.h"
#include "importers/joining.h"
#include "importers/op_trace/importer.h"
#include "importers/tlparse_folders.h"
#include "importers/torch_logs/importer.h"
#include "importers/torch_trace/importer.h"
#include "importers/xla/importer.h"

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
  // First, since it holds on to its processes until it has finished.
  importers_.push_back(torch_trace::make_importer(*log_));
  importers_.push_back(op_trace::make_importer(*log_));
  importers_.push_back(torch_logs::make_importer(*log_));
  importers_.push_back(comm_debug::make_importer(*log_));
  importers_.push_back(xla::make_importer(*log_));
  // Last, since it needs the finished processes of the others.
  importers_.push_back(digest::make_importer(*log_));
}

std::unique_ptr<ChunkSink> Loader::open(std::string name, std::shared_ptr<Source> source) {
  Input& input = log_->inputs.emplace_back();
  input.name = std::move(name);
  input.source = std::move(source);
  return make_intake(*log_, input, importers_);
}

void Loader::refuse(std::string name, const Error& error) {
  Input& input = log_->inputs.emplace_back();
  input.name = std::move(name);
  input.report("unreadable", 0, error.message);
}

void Loader::absorb(Loader later) {
  for (size_t index = 0; index < importers_.size(); ++index)
    importers_[index]->absorb(*later.importers_[index]);
  log_->inputs.splice(log_->inputs.end(), later.log_->inputs);
  std::ranges::move(later.log_->processes, std::back_inserter(log_->processes));
  later.log_->processes.clear();
  log_->parts.push_back(std::move(later.log_));
}

Result<std::unique_ptr<Log>> Loader::finish() {
  for (const auto& importer : importers_) {
    importer->finish();
    std::erase_if(log_->processes,
                  [](const auto& process) { return process->input->is_superseded; });
  }
  importers_.clear();
  keep_logs_of_tlparse_folders(*log_);
  if (log_->processes.empty()) return explain_nothing_readable(*log_);
  join_processes(*log_);
  log_->finish();
  return std::move(log_);
}

}  // namespace tlview
