#include "analysis/common/digests.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

bool is_digested(const Process* process) { return process->input->digest != nullptr; }

}  // namespace

bool has_digests(const Processes& processes) { return std::ranges::any_of(processes, is_digested); }

bool digests_can_answer(std::string_view question) {
  constexpr auto kAnswerable =
      std::to_array<std::string_view>({"summary", "contents", "problems", "markdown", "ranks",
                                       "breaks", "recompiles", "failures", "compiles", "digest"});
  return std::ranges::count(kAnswerable, question) != 0;
}

std::string describe_digest_gap(const Processes& processes) {
  const Input& input = *(*std::ranges::find_if(processes, is_digested))->input;
  // The page makes digests of its own to read many logs at once, and gives them no name.
  if (input.digest->name.empty())
    return "With this many ranks, this is shown for one process at a time. Choose one at the top.";
  return concat(
      "A digest cannot tell this: it keeps the findings, graph breaks, recompiles, failures and "
      "what ranks are compared by. Open the log itself, such as ",
      code(after_last(input.name, "/")),
      std::ranges::all_of(processes, is_digested) ? "." : ", or pick a rank whose log was given.");
}

}  // namespace tlview
