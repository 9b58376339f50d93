#include "api/search/presentation.h"

#include "analysis/artifacts/artifacts.h"
#include "base/text.h"

namespace tlview::api {

const std::string& ArtifactNames::of(const Process& process, const Record& record) {
  if (record.is_artifact() && !names_.contains(&record)) {
    const Compile* compile = process.compile_of(record);
    for (tlview::Artifact& each :
         compile != nullptr ? list_artifacts(*compile) : list_artifacts(process))
      names_[each.record] = std::move(each.name);
  }
  return names_[&record];
}

std::vector<std::string> parts_of(std::string_view line, const std::vector<search::Match>& matches,
                                  uint64_t width) {
  const auto start_of_character = [line](uint64_t limit) {
    auto at = static_cast<size_t>(std::min<uint64_t>(limit, line.size()));
    while (at > 0 && at < line.size() && is_continuation(line[at])) --at;
    return at;
  };
  // Rows are clipped on the right, so a match far along even a short line would be out of sight.
  const uint64_t lead = width / 8;
  const bool skips = !matches.empty() && matches.front().begin > 2 * lead;
  size_t done = skips ? start_of_character(matches.front().begin - lead) : 0;
  const size_t end =
      std::max(done, start_of_character(done + std::min<uint64_t>(width, line.size())));

  std::vector<std::string> parts;
  std::string plain = skips ? "…" : "";
  for (const search::Match& match : matches) {
    if (match.begin >= end) break;
    parts.push_back(std::exchange(plain, "").append(line.substr(done, match.begin - done)));
    done = std::min(match.end, end);
    parts.emplace_back(line.substr(match.begin, done - match.begin));
  }
  parts.push_back(concat(plain, line.substr(done, end - done), end < line.size() ? "…" : ""));
  return parts;
}

}  // namespace tlview::api
