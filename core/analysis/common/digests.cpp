#include "analysis/common/digests.h"

#include <algorithm>
#include <array>

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "store/facts.h"

namespace tlview {
namespace {

bool is_digested(const Process* process) { return process->facts != nullptr; }

bool lacks_facts(const Process* process) {
  return is_digested(process) && !process->facts->lacking.empty();
}

bool has_console_apart(const Process* process) {
  return std::ranges::any_of(process->parts, [&](const auto& part) {
    return !part->compiles.empty() && (is_digested(process) || is_digested(part.get()));
  });
}

}  // namespace

bool has_digests(const Processes& processes) { return std::ranges::any_of(processes, is_digested); }

bool digests_can_answer(std::string_view question) {
  constexpr auto kAnswerable = std::to_array<std::string_view>(
      {"summary", "contents", "problems", "markdown", "ranks", "breaks", "recompiles", "failures",
       "compiles", "digest", "link_names", "runtime", "roots"});
  return is_among(question, kAnswerable);
}

std::string describe_digest_gap(const Processes& processes) {
  return describe_digest_gap(*(*std::ranges::find_if(processes, is_digested))->input,
                             !std::ranges::all_of(processes, is_digested));
}

std::vector<std::string> notes_on_digests(const Processes& processes) {
  std::vector<std::string> notes;
  if (const auto old = std::ranges::find_if(processes, lacks_facts); old != processes.end()) {
    notes.push_back(concat("The digest of ", code(after_last((*old)->input->name, "/")),
                           " is from an earlier tlview, so findings that rest on ",
                           list_of(write_each((*old)->facts->lacking, code), 3),
                           " are missing. Make it again to see them."));
  }
  if (std::ranges::any_of(processes, has_console_apart)) {
    notes.emplace_back(
        "Console output is not added to a digest, so what only it tells is missing. Make one "
        "digest of the trace and the console output together.");
  }
  return notes;
}

}  // namespace tlview
