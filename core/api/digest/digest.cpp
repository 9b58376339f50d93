#include "report/digest/digest.h"

#include <algorithm>
#include <array>

#include "analysis/common/digests.h"
#include "api/queries.h"

namespace tlview {
namespace {

class StringSink final : public ChunkSink {
 public:
  std::string bytes;

  bool feed(std::string_view chunk) override {
    bytes += chunk;
    return true;
  }
  void finish() override {}
};

// A compile's key and an artifact's name begin with their process.
bool is_about(const Request& request, const Process& process) {
  return std::ranges::any_of(std::array{"key", "compile", "name"}, [&](const char* parameter) {
    return !process.prefix.empty() && request.text(parameter).starts_with(process.prefix);
  });
}

}  // namespace

Result<std::string> read_digest(const Request& request) {
  StringSink output;
  if (const Status written = digest::write_digest(request.analyses, output); !written)
    return written.error();
  return std::move(output.bytes);
}

Status check_digests_can_answer(const Request& request) {
  const std::string query = request.text("query");
  const Processes& processes = request.analyses.processes();
  if (!has_digests(processes) || digests_can_answer(query)) return Done{};
  const auto named = std::ranges::find_if(
      processes, [&](const Process* process) { return is_about(request, *process); });
  if (named != processes.end() && !has_digests({*named})) return Done{};
  if (query == "privacy" || query == "redact") {
    return Error{
        "A digest cannot be searched for what is private, or redacted. It has paths, function "
        "names, source lines, tensor shapes and error messages. Redact the logs, and make a digest "
        "of the result."};
  }
  return Error{describe_digest_gap(named != processes.end() ? Processes{*named} : processes)};
}

}  // namespace tlview
