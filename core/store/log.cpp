#include "store/log.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/md5.h"
#include "base/text.h"

namespace tlview {
namespace {

void share_out_time(Process& process) {
  std::vector<uint32_t> enclosing;
  for (const Span& span : process.timeline.spans()) {
    enclosing.resize(span.depth);
    const uint32_t outer = enclosing.empty() ? kNoIndex : enclosing.back();
    enclosing.push_back(span.compile);
    if (span.compile == outer) continue;
    std::optional<double>& traced = process.compiles[span.compile].traced_seconds;
    traced = traced.value_or(0) + span.seconds();
    if (outer != kNoIndex) process.compiles[outer].nested_seconds += span.seconds();
  }
}

}  // namespace

void Input::report(std::string_view kind, uint32_t line, std::string message) {
  ++problem_count;
  if (problems.size() < kMaxProblems) problems.push_back({kind, line, std::move(message)});
}

std::string Input::read(uint64_t offset, size_t size) const {
  std::string text(size, '\0');
  const Result<size_t> read = source->read(offset, text);
  if (!read) {
    read_error = Error{concat("Cannot read ", name, " again: ", read.error().message)};
    return {};
  }
  // One byte short is the newline that a last line may lack.
  if (*read + 1 < size) read_error = Error{name + " has changed since it was opened."};
  text.resize(*read);
  return text;
}

void Log::finish() {
  for (const auto& process : processes) share_out_time(*process);
  std::ranges::stable_sort(processes, {}, [](const std::unique_ptr<Process>& process) {
    return std::tuple(process->rank.value_or(kNoIndex), std::string_view(process->start),
                      process->pid);
  });
  std::map<std::string, int> uses;
  for (const auto& process : processes) {
    std::string label = std::move(process->label);
    if (label.empty())
      label = process->rank ? concat("rank_", *process->rank) : concat("pid_", process->pid);
    if (const int use = ++uses[label]; use > 1) label += concat('.', use);
    if (processes.size() > 1) process->prefix = label + '/';
    process->label = std::move(label);
  }
}

std::string Log::fingerprint() const {
  constexpr size_t kDigits = 16;
  std::vector<std::string> lines = write_each(processes, [&](const auto& process) {
    return concat(process->digest, ':', process->record_count, '\n');
  });
  // With no time to go by, processes are in the order that their files were given.
  if (processes.front()->start.empty()) std::ranges::sort(lines);
  return md5_hex(join(lines, "")).substr(0, kDigits);
}

}  // namespace tlview
