#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

constexpr size_t kOpsShown = 20;
constexpr size_t kLinesShown = 3;
constexpr size_t kRunsShown = 5;
constexpr size_t kStacksShown = 5;

std::string render_split(const Json& counts) {
  std::vector<std::string> parts;
  if (counts["python"] != 0) parts.push_back(text_of(counts["python"]) + " in Python");
  if (counts["cpp"] != 0) parts.push_back(text_of(counts["cpp"]) + " in C++");
  return parts.empty() ? "" : concat(" (", join(parts, ", "), ')');
}

std::string render_more(size_t total, size_t shown, std::string_view noun,
                        std::string_view margin) {
  return total <= shown ? ""
                        : concat(margin,
                                 styled(Style::kDim, concat("And ", count_of(total - shown, noun),
                                                            ": see --all.")),
                                 '\n');
}

std::string render_op(const Json& op, size_t limit) {
  std::string text =
      concat(styled(Style::kBold, text_of(op["name"])),
             op["count"] == 0 ? "" : ": " + text_of(op["count"]), render_split(op),
             op["is_fallback"] == true ? styled(Style::kYellow, ", on the CPU") : "", '\n');
  const Json& lines = op["lines"];
  for (size_t i = 0; i < std::min(lines.size(), limit); ++i) {
    const Json& line = lines[i];
    text +=
        concat("  ", text_of(line["count"]), render_split(line), " from ",
               line["place"].is_null() ? "no line of Python" : render_place(line["place"]), '\n');
    if (line["place"].is_object() && line["place"]["code"].is_string())
      text += concat("      ", text_of(line["place"]["code"]), '\n');
    Table callers("r");
    for (size_t j = 0; j < std::min(line["callers"].size(), limit); ++j)
      callers.add({text_of(line["callers"][j]["count"]),
                   styled(Style::kCyan, text_of(line["callers"][j]["function"]))});
    text += callers.render("    ");
  }
  return text + render_more(lines.size(), limit, "more line", "  ");
}

std::string render_graphs(const Json& graphs, size_t limit) {
  std::vector<std::vector<std::string>> changes(graphs["lines"].size());
  for (const Json& run : graphs["runs"]) {
    if (run["difference"].is_null()) continue;
    changes[run["forced_by"].get<size_t>()].push_back(concat(
        "    Run ", text_of(run["index"]), ": ", text_of(run["difference"]["message"]), ".\n"));
  }
  std::string text = graphs["lines"].empty() ? "" : render_heading("Lines that ran a graph");
  for (size_t index = 0; index < changes.size(); ++index) {
    const Json& line = graphs["lines"][index];
    const auto count = [&](const char* key, std::string_view noun) {
      return count_of(line[key].get<uint64_t>(), noun);
    };
    text +=
        concat("  ", line["place"].is_null() ? "No line is logged" : render_place(line["place"]),
               "\n    ", count("compiles", "compile"), " and ", count("executions", "execution"),
               " of ", count("graphs", "graph"),
               line["cause"].is_null() ? "" : ": " + text_of(line["cause"]), ".\n");
    for (size_t i = 0; i < std::min(changes[index].size(), limit); ++i) text += changes[index][i];
    text += render_more(changes[index].size(), limit, "more change", "    ");
  }
  return text;
}

std::string render_metrics(const Json& report) {
  Table table("lr");
  for (const Json& metric : report["metrics"]) {
    if (contains(text_of(metric["name"]), "::") || metric["value"].is_null()) continue;
    const auto value = metric["value"].get<double>();
    std::string shown = metric["unit"] == "seconds"
                            ? format_seconds(value)
                            : replace_all(to_text(metric["value"]) + ' ', ".0 ", "");
    if (metric["unit"] == "bytes")
      shown = format_bytes(static_cast<uint64_t>(std::clamp(value, 0.0, 1e19)));
    table.add({text_of(metric["name"]), std::string(trim(shown)),
               metric["samples"].is_null()
                   ? ""
                   : "in " + count_of(metric["samples"].get<uint64_t>(), "sample")});
  }
  std::string text = table.render("  ");
  for (const Json& remark : report["remarks"]) text += concat("  ", text_of(remark), '\n');
  return text.empty() ? text : render_heading("Metrics") + text;
}

std::string render_merged_stack(const Json& stack, bool shows_all) {
  const std::string shapes = stack["shapes"]["values"].empty()
                                 ? ""
                                 : ", on " + text_of(stack["shapes"]["values"][0]["value"]);
  std::string text =
      render_heading(concat(count_of(stack["count"].get<uint64_t>(), "call"),
                            stack["caller"].is_null() ? "" : " by " + text_of(stack["caller"]),
                            shapes)) +
      render_detail("With", stack["error"], "  ");
  size_t folded = 0;
  const auto end_fold = [&] {
    if (folded != 0)
      text += concat(
          "    ",
          styled(Style::kDim, concat('(', count_of(std::exchange(folded, 0), "frame"), " folded)")),
          '\n');
  };
  for (const Json& frame : stack["stack"]) {
    if (frame["is_folded"] == true && !shows_all) {
      ++folded;
      continue;
    }
    end_fold();
    const bool is_cpp = frame.contains("symbol");
    text += is_cpp ? concat(frame["is_caller"] == true ? "  > " : "    ",
                            styled(Style::kCyan, text_of(frame[shows_all ? "symbol" : "function"])),
                            '\n')
                   : render_frame(frame, "  ");
  }
  end_fold();
  return text;
}

std::string render_ops(const Json& answer, bool shows_all) {
  const auto limit = [&](size_t usual) { return shows_all ? SIZE_MAX : usual; };
  std::string text = styled(Style::kBold, text_of(answer["verdict"])) + '\n';
  if (answer.contains("graphs"))
    text += render_graphs(answer["graphs"], limit(kRunsShown)) + render_metrics(answer["metrics"]);
  const Json& ops = answer["ops"];
  if (!ops.empty())
    text += render_heading(ops[0]["source"] == "graphs" ? "Operators, as nodes of the graphs"
                                                        : "Operators");
  for (size_t i = 0; i < ops.size(); ++i) {
    if (i < limit(kOpsShown) || ops[i]["is_fallback"] == true)
      text += render_op(ops[i], limit(ops.size() <= 2 ? kOpsShown : kLinesShown));
  }
  text += render_more(ops.size(), limit(kOpsShown), "rarer operator", "");
  for (const Json& stack : answer.value("stacks", Json::array()))
    text += render_merged_stack(stack, shows_all);
  return text + render_notes(answer);
}

Result<Exit> run_ops(const Arguments& arguments) {
  const std::string op = arguments.value("--op").value_or("");
  const bool shows_all = arguments.has("--all");
  if (arguments.has("--folded"))
    return write_content(arguments, {{"query", "folded_stacks"},
                                     {"op", op},
                                     {"all_frames", shows_all},
                                     {"bottom_up", arguments.has("--bottom-up")}});
  Result<OpenLog> log = OpenLog::open(arguments.operands, arguments);
  if (!log) return log.error();
  Result<Json> answer = log->query({{"query", "ops"}, {"op", op}});
  if (!answer) return answer.error();
  for (const char* query : {"graphs", "metrics"}) {
    if (!op.empty()) break;
    Result<Json> part = log->query({{"query", query}});
    if (!part) return part.error();
    part->erase("schema");
    (*answer)[query] = std::move(*part);
  }
  if (arguments.has("--stacks")) {
    Result<Json> stacks =
        log->query({{"query", "op_stacks"},
                    {"op", op},
                    {"limit", shows_all || arguments.has("--json") ? Json() : Json(kStacksShown)}});
    if (!stacks) return stacks.error();
    (*answer)["stacks"] = std::move((*stacks)["stacks"]);
  }
  return print_answer(*log, arguments, std::move(*answer),
                      [&](const Json& each) { return render_ops(each, shows_all); });
}

}  // namespace

Command ops_command() {
  return {"ops",
          "PATH...",
          "Show who calls each operator, and what made XLA or Lazy Tensor Core compile",
          "tlview ops run/ --op size --stacks\n"
          "tlview ops save_tensors.txt metrics.txt\n"
          "tlview ops run/ --folded | flamegraph.pl > ops.svg",
          report_options(
              {{"--op", "NAME", "Look at one operator, such as size"},
               {"--stacks", "", "Show the commonest stacks, Python above C++"},
               {"--all", "", "Leave nothing out, and show every frame with its whole symbol"},
               {"--folded", "", "Print folded stacks, for a flame graph"},
               {"--bottom-up", "", "With --folded, begin each at the operator"}}),
          run_ops};
}

}  // namespace tlview::cli
