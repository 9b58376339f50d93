#include "cli/report.h"

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "base/wording.h"
#include "cli/rendering.h"
#include "cli/shelf.h"

namespace tlview::cli {
namespace {

void complain_of(const api::Problems& damage, size_t limit) {
  if (damage.problem_count != 0) complain(trim(render_problems(damage, limit)));
}

}  // namespace

std::vector<Option> paging_options(std::vector<Option> own) {
  own.push_back({"--from", "N", "Skip the first N entries of the list"});
  own.push_back({"--limit", "N", "List at most N entries"});
  return own;
}

std::vector<Option> reading_options(std::vector<Option> own) {
  own.push_back({"--rank", "N", "Look at one rank only"});
  own.push_back({"--strict", "", "Verify every checksum, and exit with 1 if the log is damaged"});
  return own;
}

Result<api::Paging> paging_of(const Arguments& arguments) {
  TL_TRY(const std::optional<uint64_t> from, arguments.number("--from"));
  TL_TRY(const std::optional<uint64_t> limit, arguments.number("--limit"));
  return api::Paging{from, limit};
}

Result<OpenLog> OpenLog::open(std::span<const std::string> paths, const Arguments& arguments) {
  if (paths.empty()) {
    return Error{"Name a log, a directory of logs, or - for standard input. See tlview --help"};
  }
  TL_TRY(const std::optional<uint64_t> rank, arguments.number("--rank"));
  TL_TRY(const api::Paging part, paging_of(arguments));
  TL_TRY(api::Session session, open_session(paths));
  OpenLog log(std::move(session));
  if (rank) log.scope.selection.rank = static_cast<uint32_t>(*rank);
  log.paging = part;
  log.is_strict = arguments.has("--strict");
  return log;
}

Status OpenLog::compare_with(const std::vector<std::string>& paths) {
  constexpr size_t kProblemsShown = 2;
  TL_TRY(api::Session other, open_session(paths));
  TL_TRY(const auto damage, other.ask(api::ProblemsRequest()));
  session_.compare_with(other);
  complain_of(damage, kProblemsShown);
  scope.against = true;
  return Done{};
}

Result<Exit> OpenLog::conclude(std::string_view output, const api::Problems* listed) {
  constexpr size_t kProblemsShown = 5;
  TL_CHECK(write_out(output));
  TL_TRY(const api::Problems damage,
         listed != nullptr ? *listed : ask(api::ProblemsRequest{.verify = is_strict}));
  if (listed == nullptr) complain_of(damage, kProblemsShown);
  return is_strict && damage.problem_count != 0 ? Exit::kCheckFailed : Exit::kRead;
}

bool OpenLog::reads(const std::string& path) const {
  return std::ranges::any_of(session_.log().inputs, [&](const Input& input) {
    std::error_code ignored;
    return std::filesystem::equivalent(input.name, path, ignored);
  });
}

std::string with_page(std::string text, const api::Page& page) {
  const uint64_t end = page.next.value_or(page.total);
  if (end - page.from == page.total) return text;
  // What stands for an empty list would say that the log has no such thing.
  if (end == page.from)
    return concat("This page is empty. The list has ", count_of(page.total, "entry", "entries"),
                  ".\n");
  return concat(text, "\nEntries ", page.from + 1, " to ", end, " of ", page.total, '.',
                page.next ? concat(" For the next, add --from ", end, '.') : "", '\n');
}

Result<Exit> print(std::string_view text) {
  TL_CHECK(write_out(text));
  return Exit::kRead;
}

}  // namespace tlview::cli
