#include "cli/diff/rendering.h"

#include <cmath>

#include "base/text.h"
#include "base/wording.h"
#include "cli/rendering.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

constexpr size_t kRowsShown = 10;

std::string titled(std::string_view title, const std::string& body) {
  return body.empty() ? "" : render_heading(title) + body;
}

std::string and_more(size_t total, size_t shown) {
  return total > shown ? concat("  and ", total - shown, " more; see --json\n") : "";
}

std::string render_settings(const Json& answer) {
  Table table;
  const auto value = [](const Json& text) {
    return text.is_null() ? "unset" : shorten(text_of(text), 32);
  };
  for (const char* list : {"versions", "config", "variables"}) {
    for (const Json& change : answer[list])
      table.add({text_of(change["name"]), value(change["was"]), "->", value(change["now"])});
  }
  return table.render("  ");
}

std::string render_symptoms(const Json& answer, const char* change, const std::string& mark) {
  std::string text;
  for (const char* list : {"failures", "divergences", "breaks", "recompiles"}) {
    const Json& entries = answer[list][change];
    for (size_t i = 0; i < std::min(entries.size(), kRowsShown); ++i) {
      const Json& finding = entries[i]["finding"];
      text += concat(mark, ' ', text_of(finding["message"]), '\n',
                     render_frame(finding["place"], "    "));
    }
    text += and_more(entries.size(), kRowsShown);
  }
  return text;
}

std::string render_changed_compiles(const Json& compiles) {
  Table table;
  size_t changed = 0;
  for (const Json& each : compiles) {
    if (each["changed"] == false || ++changed > kRowsShown) continue;
    const Json& was = each["was"];
    const Json& now = each["now"];
    const std::string what =
        was.is_null()
            ? "new"
            : (now.is_null() ? "gone"
                             : "differs from " + text_of(each["first_difference"]) + " on");
    table.add({was.is_null() ? "" : render_id(was), now.is_null() ? "" : render_id(now),
               text_of((now.is_null() ? was : now)["title"]), what});
  }
  return changed == 0 ? ""
                      : concat(table.render("  "), and_more(changed, kRowsShown),
                               "  Add --compile ID to see how one differs.\n");
}

std::string render_time_changes(const Json& shares) {
  constexpr size_t kSharesShown = 5;
  Table table("lrrr");
  for (size_t i = 0; i < std::min(shares.size(), kSharesShown); ++i) {
    const Json& share = shares[i];
    const double change = share["now"].get<double>() - share["was"].get<double>();
    table.add({text_of(share["name"]), seconds_of(share["was"]), seconds_of(share["now"]),
               (change < 0 ? "-" : "+") + format_seconds(std::abs(change))});
  }
  return table.render("  ");
}

}  // namespace

std::string render_run_diff(const Json& answer) {
  std::string misses;
  const Json& explained = answer["cache"]["misses"];
  for (size_t i = 0; i < std::min(explained.size(), kRowsShown); ++i) {
    misses += concat("  ", render_id(explained[i]["compile"]), ' ',
                     text_of(explained[i]["message"]), '\n');
  }
  return concat(styled(Style::kBold, text_of(answer["verdict"])), '\n',
                titled("Settings", render_settings(answer)),
                titled("New", render_symptoms(answer, "added", styled(Style::kRed, "+"))),
                titled("Fixed", render_symptoms(answer, "removed", styled(Style::kGreen, "-"))),
                titled("Compiles", render_changed_compiles(answer["compiles"])),
                titled("Cache misses", misses + and_more(explained.size(), kRowsShown)),
                titled("Time by function", render_time_changes(answer["time"]["functions"])),
                titled("Time by phase", render_time_changes(answer["time"]["phases"])),
                render_notes(answer));
}

std::string render_stages(const Json& answer) {
  const bool is_of_passes = answer["was"].is_null();
  if (answer["stages"].empty()) {
    return is_of_passes ? "The log has no graph of this compile from both sides of a pass.\n"
                        : "The log has no graph, code or guards of these compiles.\n";
  }
  Table table;
  std::string diffs;
  for (const Json& stage : answer["stages"]) {
    const std::string missing = stage["was"].is_null() ? "only in the second" : "only in the first";
    const std::string state = stage["differs"] == true ? styled(Style::kYellow, "differs") : "same";
    table.add({text_of(stage["stage"]), text_of(stage["name"]),
               stage["differs"].is_null() ? missing : state});
    if (stage.contains("diff")) diffs += '\n' + render_text_diff(stage["diff"]);
  }
  const auto name = [](const Json& compile) {
    return concat(render_id(compile), ' ', text_of(compile["title"]));
  };
  return concat(styled(Style::kBold, is_of_passes ? "The passes of " + name(answer["now"])
                                                  : concat(name(answer["was"]), " against ",
                                                           name(answer["now"]))),
                '\n', table.render("  "), diffs);
}

std::string render_text_diff(const Json& answer) {
  if (answer["added"] == 0 && answer["removed"] == 0) return "No difference.\n";
  std::string text = concat("--- ", text_of(answer["was"]["name"]), "\n+++ ",
                            text_of(answer["now"]["name"]), '\n');
  std::string added;  // follows the block's removals
  bool starts_hunk = true;
  for (const Json& row : answer["rows"]) {
    if (!row.value("differs", false)) text += std::exchange(added, {});
    if (row.contains("skipped")) {
      starts_hunk = true;
      continue;
    }
    const Json& was = row["was"];
    const Json& now = row["now"];
    if (std::exchange(starts_hunk, false)) {
      const auto number = [](const Json& side) {
        return side.is_null() ? "0" : text_of(side["line"]);
      };
      text += styled(Style::kCyan, concat("@@ -", number(was), " +", number(now), " @@")) + '\n';
    }
    if (row["differs"] == false) {
      text += concat(' ', text_of(now["text"]), '\n');
      continue;
    }
    if (!was.is_null()) text += styled(Style::kRed, '-' + text_of(was["text"])) + '\n';
    if (!now.is_null()) added += styled(Style::kGreen, '+' + text_of(now["text"])) + '\n';
  }
  return text + added;
}

}  // namespace tlview::cli
