#include "store/facts.h"

#include "base/text.h"
#include "base/wording.h"
#include "store/record_kinds.h"

namespace tlview {

const std::vector<std::string_view>& digest_contents() {
  static const std::vector<std::string_view> kContents = [] {
    std::vector<std::string_view> names;
    const auto add = [&](const auto& field) { names.push_back(field.key); };
    for_each_declared_field<ProcessFacts>(add);
    for_each_declared_field<CompileFacts>(add);
    for_each_declared_field<RecordFacts>(add);
    for (const RecordKind& kind : record_kinds()) {
      if ((kind.keepers & RecordKind::kDigest) != 0) names.push_back(kind.pattern);
    }
    return names;
  }();
  return kContents;
}

std::string describe_digest_gap(const Input& input, bool is_beside_logs) {
  // The page makes digests of its own to read many logs at once, and gives them no name.
  if (input.digest->name.empty())
    return "With this many ranks, this is shown for one process at a time. Choose one at the top.";
  return concat(
      "A digest cannot tell this: it keeps the findings, graph breaks, recompiles, failures and "
      "what ranks are compared by. Open the log itself, such as ",
      code(after_last(input.name, "/")),
      is_beside_logs ? ", or pick a rank whose log was given." : ".");
}

void refuse_digest(const Input& input) {
  if (!input.read_error) input.read_error = Error{describe_digest_gap(input, false)};
}

}  // namespace tlview
