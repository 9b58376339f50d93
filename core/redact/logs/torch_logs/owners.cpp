#include "redact/logs/torch_logs/owners.h"

#include <algorithm>

namespace tlview::redact {
namespace {

uint64_t offset_of(const Owners::Owner& owner) { return owner.record->offset; }

}  // namespace

Owners::Owners(const Log& log, const Input& input) : processes_(log.written_to(input)) {
  for (const Process* process : processes_) {
    for (const Record& record : process->own_records()) records_.push_back({process, &record});
  }
  std::ranges::stable_sort(records_, {}, offset_of);
}

Owners::Owner Owners::at(uint64_t offset) const {
  const auto found = std::ranges::lower_bound(records_, offset, {}, offset_of);
  return found != records_.end() && offset_of(*found) == offset ? *found : Owner{};
}

const Process* Owners::by_marks(const torch_logs::Line& line) const {
  if (processes_.size() == 1) return processes_.front();
  const std::optional<uint32_t> rank = line.rank ? line.rank : line.task;
  const Process* best = nullptr;
  for (const Process* process : processes_) {
    const bool has_pid = line.pid != 0 && process->pid == line.pid;
    const bool has_rank = rank && process->rank == rank;
    if (has_pid && has_rank) return process;
    if (best == nullptr && (has_rank || (has_pid && !line.rank))) best = process;
  }
  return best;
}

Owners::Owner Owners::of(const Passage& passage) {
  if (passage.stream >= by_stream_.size()) by_stream_.resize(passage.stream + 1);
  const Process*& known = by_stream_[passage.stream];
  for (const Passage::Position position : passage.positions) {
    const Owner owner = at(position.offset);
    if (owner.record == nullptr) continue;
    if (!passage.is_output) known = owner.process;
    return owner;
  }
  if (known == nullptr) known = by_marks(passage.first);
  return {known};
}

}  // namespace tlview::redact
