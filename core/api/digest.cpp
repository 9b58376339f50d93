#include "api/digest.h"

#include <algorithm>

#include "analysis/common/digests.h"
#include "report/digest/digest.h"

namespace tlview::api {

Result<std::string> answer(const DigestRequest& /*request*/, const Context& context) {
  MemoryOutput output;
  TL_CHECK(digest::write_digest(context.analyses, output));
  return std::move(output.bytes);
}

Status check_digests_can_answer(std::string_view query, std::string_view subject,
                                const Processes& processes) {
  if (!has_digests(processes) || digests_can_answer(query)) return Done{};
  // A question about what is beside them is answered, and one that reaches into them fails then.
  const bool has_more =
      std::ranges::any_of(std::array{Facet::kConsole, Facet::kModules, Facet::kOps},
                          [&](Facet facet) { return any_has(processes, facet); });
  const bool is_private = query == "privacy" || query == "redact";
  if (has_more && !is_private) return Done{};
  const auto named = std::ranges::find_if(processes, [&](const Process* process) {
    return !process->prefix.empty() && subject.starts_with(process->prefix);
  });
  if (named != processes.end() && !has_digests({*named})) return Done{};
  if (is_private) {
    return not_logged(
        "A digest cannot be searched for what is private, or redacted. It has paths, function "
        "names, source lines, tensor shapes and error messages. Redact the logs, and make a digest "
        "of the result.");
  }
  return not_logged(describe_digest_gap(named != processes.end() ? Processes{*named} : processes));
}

}  // namespace tlview::api
