#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_miss(const Json& miss) {
  const Json& compile = miss["compile"];
  std::string text =
      concat("  ", render_id(compile), ' ', compile.is_null() ? "" : text_of(compile["title"]),
             miss["backward"] == true ? ", backward" : "", ": ", text_of(miss["message"]), '\n',
             render_detail("Compared with",
                           miss["compared_with"].is_null() ? "" : render_id(miss["compared_with"]),
                           "    "));
  for (const Json& difference : miss["differences"]) {
    text += concat("    ", text_of(difference["component"]), '\n',
                   render_detail("was", difference["was"], "      "),
                   render_detail("now", difference["now"], "      "));
  }
  return text;
}

std::string render_cache(const Json& answer) {
  Table table("lrrrr");
  table.add({"", "Hit", "Miss", "Bypass", "Saved"});
  for (const Json& cache : answer["caches"]) {
    table.add({text_of(cache["title"]), text_of(cache["hit"]), text_of(cache["miss"]),
               text_of(cache["bypass"]), seconds_of(cache["seconds_saved"])});
  }
  std::string text = table.render();
  if (!answer["bypasses"].empty()) text += render_heading("Bypasses");
  for (const Json& bypass : answer["bypasses"]) {
    text += concat("  ", text_of(bypass["cache"]), ' ', render_ids(bypass["compiles"]), ": ",
                   text_of(bypass["reason"]), '\n');
  }
  for (const auto& [list, title] :
       {std::pair("misses", "FX graph cache misses"), std::pair("other_misses", "Other misses")}) {
    if (!answer[list].empty()) text += render_heading(title);
    for (const Json& miss : answer[list]) text += render_miss(miss);
  }
  return text + render_notes(answer);
}

Result<Exit> run_cache(const Arguments& arguments) {
  Result<OpenLog> log = OpenLog::open(arguments.operands, arguments);
  if (!log) return log.error();
  if (arguments.has("--against")) {
    const Status read = log->compare_with(arguments.values("--against"));
    if (!read) return read.error();
  }
  return report(*log, arguments, {{"query", "cache"}, {"against", arguments.has("--against")}},
                render_cache);
}

}  // namespace

Command cache_command() {
  return {"cache",
          "PATH...",
          "Count cache hits, and explain misses and bypasses",
          "tlview cache trace/\n"
          "tlview cache today/ --against yesterday/",
          report_options(
              {{"--against", "OTHER", "Explain misses by how the keys differ from this log's"}}),
          run_cache};
}

}  // namespace tlview::cli
