#include "api/cache.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_miss(const api::CacheMiss& miss) {
  std::string text =
      concat("  ", render_id(miss.compile), ' ', miss.compile ? miss.compile->title : "",
             miss.backward ? ", backward" : "", ": ", miss.message, '\n',
             render_detail("Compared with", miss.compared_with ? render_id(miss.compared_with) : "",
                           "    "));
  for (const KeyDifference& each : miss.differences) {
    text += concat("    ", each.component, '\n', render_detail("was", text_of(each.was), "      "),
                   render_detail("now", text_of(each.now), "      "));
  }
  return text;
}

std::string render_bypass(const api::CacheBypass& bypass) {
  return concat("  ", bypass.cache, ' ', render_ids(bypass.compiles), ": ", bypass.reason, '\n');
}

std::string render_cache(const api::Cache& answer) {
  Table table("lrrrr");
  table.add({"", "Hit", "Miss", "Bypass", "Saved"});
  for (const api::CacheUse& cache : answer.caches) {
    table.add({cache.title, concat(cache.counts.hit), concat(cache.counts.miss),
               concat(cache.counts.bypass), seconds_of(cache.seconds_saved)});
  }
  return concat(table.render(),
                render_section("Bypasses", render_each(answer.bypasses, render_bypass)),
                render_section("FX graph cache misses", render_each(answer.misses, render_miss)),
                render_section("Other misses", render_each(answer.other_misses, render_miss)),
                render_notes(answer.notes));
}

Result<Exit> run_cache(const Arguments& arguments) {
  TL_TRY(OpenLog log, OpenLog::open(arguments.operands, arguments));
  if (arguments.has("--against")) TL_CHECK(log.compare_with(arguments.values("--against")));
  return report(log, arguments, api::CacheRequest(), render_cache);
}

}  // namespace

Command cache_command() {
  return {"cache",
          "PATH...",
          "Count cache hits, and explain misses and bypasses",
          "tlview cache trace/\n"
          "tlview cache today/ --against yesterday/",
          report_options<api::Cache>(
              {{"--against", "OTHER", "Explain misses by how the keys differ from this log's"}}),
          run_cache};
}

}  // namespace tlview::cli
