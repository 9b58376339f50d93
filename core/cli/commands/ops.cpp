#include <algorithm>

#include "api/ops/calls.h"
#include "base/json_writer.h"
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

std::string render_split(const CallCounts& counts) {
  std::vector<std::string> parts;
  if (counts.python != 0) parts.push_back(concat(counts.python, " in Python"));
  if (counts.cpp != 0) parts.push_back(concat(counts.cpp, " in C++"));
  return parts.empty() ? "" : concat(" (", join(parts, ", "), ')');
}

std::string render_more(size_t total, size_t shown, std::string_view noun,
                        std::string_view margin) {
  if (total <= shown) return {};
  return concat(margin,
                styled(Style::kDim, concat("And ", count_of(total - shown, noun), ": see --all.")),
                '\n');
}

std::string render_op(const api::Op& op, size_t limit) {
  std::string text = concat(styled(Style::kBold, op.name),
                            op.count == 0 ? "" : concat(": ", op.count), render_split(op.counts),
                            op.is_fallback ? styled(Style::kYellow, ", on the CPU") : "", '\n');
  for (const api::CallingLine& line : first_of(*op.lines, limit)) {
    text += concat("  ", line.count, render_split(line.counts), " from ",
                   line.place ? render_place(line.place) : "no line of Python", '\n');
    if (line.place && !line.place->code.empty()) text += concat("      ", line.place->code, '\n');
    Table callers("r");
    for (const api::CppCaller& caller : first_of(line.callers, limit))
      callers.add({concat(caller.count), styled(Style::kCyan, caller.function)});
    text += callers.render("    ");
  }
  return text + render_more(op.line_count, limit, "more line", "  ");
}

std::string render_graphs(const api::LazyGraphs& graphs, size_t limit) {
  std::vector<std::vector<std::string>> changes(graphs.lines.size());
  for (const api::GraphRun& run : graphs.runs) {
    if (run.difference)
      changes[run.forced_by].push_back(
          concat("    Run ", run.index, ": ", run.difference->message, ".\n"));
  }
  std::string text;
  for (size_t index = 0; index < changes.size(); ++index) {
    const api::ForcingLine& line = graphs.lines[index];
    text +=
        concat("  ", line.place ? render_place(line.place) : "No line is logged", "\n    ",
               count_of(line.compiles, "compile"), " and ", count_of(line.executions, "execution"),
               " of ", count_of(line.graphs, "graph"), line.cause.empty() ? "" : ": ", line.cause,
               ".\n", join(first_of(changes[index], limit), ""),
               render_more(changes[index].size(), limit, "more change", "    "));
  }
  return render_section("Lines that ran a graph", text);
}

std::string render_amount(double value, Metric::Unit unit) {
  if (unit == Metric::Unit::kSeconds) return format_seconds(value);
  if (unit == Metric::Unit::kBytes)
    return format_bytes(static_cast<uint64_t>(std::clamp(value, 0.0, 1e19)));
  const std::string number = write_json(value);
  return number.ends_with(".0") ? number.substr(0, number.size() - 2) : number;
}

std::string render_metrics(const api::Metrics& report) {
  Table table("lr");
  for (const api::Metric& metric : report.metrics) {
    if (contains(metric.name, "::") || !metric.value) continue;
    table.add({metric.name, render_amount(*metric.value, metric.unit),
               metric.samples ? "in " + count_of(*metric.samples, "sample") : ""});
  }
  std::string text = table.render("  ");
  for (const std::string& remark : report.remarks) text += concat("  ", remark, '\n');
  return render_section("Metrics", text);
}

std::string render_merged_stack(const api::MergedStack& stack, bool shows_all) {
  const std::vector<api::ValueCount>& shapes = stack.shapes.values;
  std::string text = render_heading(concat(count_of(stack.count, "call"),
                                           stack.caller ? " by " : "", text_of(stack.caller),
                                           shapes.empty() ? "" : ", on " + shapes[0].value)) +
                     render_detail("With", stack.error);
  size_t folded = 0;
  const auto end_fold = [&] {
    if (folded == 0) return;
    const std::string frames = count_of(std::exchange(folded, 0), "frame");
    text += concat("    ", styled(Style::kDim, concat('(', frames, " folded)")), '\n');
  };
  for (const auto& [frame, is_folded, is_caller] : stack.stack) {
    if (is_folded && !shows_all) {
      ++folded;
      continue;
    }
    end_fold();
    text += frame.symbol
                ? concat(is_caller ? "  > " : "    ",
                         styled(Style::kCyan, shows_all ? *frame.symbol : frame.function), '\n')
                : render_frame(frame);
  }
  end_fold();
  return text;
}

std::string render_ops(const api::Ops& answer, bool shows_all) {
  const auto limit = [&](size_t usual) { return shows_all ? SIZE_MAX : usual; };
  std::string text = styled(Style::kBold, answer.verdict) + '\n';
  if (answer.graphs) text += render_graphs(*answer.graphs, limit(kRunsShown));
  if (answer.metrics) text += render_metrics(*answer.metrics);
  const std::vector<api::Op>& ops = answer.ops;
  if (!ops.empty())
    text += render_heading(ops[0].source == OpCalls::Source::kGraphs
                               ? "Operators, as nodes of the graphs"
                               : "Operators");
  const size_t shown = answer.page ? SIZE_MAX : limit(kOpsShown);
  for (size_t i = 0; i < ops.size(); ++i) {
    if (i < shown || ops[i].is_fallback)
      text += render_op(ops[i], limit(ops.size() <= 2 ? kOpsShown : kLinesShown));
  }
  text += render_more(ops.size(), shown, "rarer operator", "");
  for (size_t i = 0; answer.stacks && i < answer.stacks->size(); ++i)
    text += render_merged_stack((*answer.stacks)[i], shows_all);
  return text + render_notes(answer.notes);
}

Result<Exit> run_ops(const Arguments& arguments) {
  const std::string op = arguments.text("--op");
  const bool shows_all = arguments.has("--all");
  if (arguments.has("--folded")) {
    return write_content(
        arguments,
        api::FoldedStacksRequest{
            .op = op, .bottom_up = arguments.has("--bottom-up"), .all_frames = shows_all});
  }
  api::OpsRequest request = {.op = op, .with_graphs = op.empty()};
  if (arguments.has("--stacks"))
    request.stacks =
        shows_all || arguments.has("--json") ? api::Paging() : api::Paging{.limit = kStacksShown};
  return report(arguments, request,
                [&](const api::Ops& ops) { return render_ops(ops, shows_all); });
}

}  // namespace

Command ops_command() {
  return {"ops",
          "PATH...",
          "Show who calls each operator, and what made XLA or Lazy Tensor Core compile",
          "tlview ops run/ --op size --stacks\n"
          "tlview ops save_tensors.txt metrics.txt\n"
          "tlview ops run/ --folded | flamegraph.pl > ops.svg",
          report_options<api::Ops>(
              {{"--op", "NAME", "Look at one operator, such as size"},
               {"--stacks", "", "Show the commonest stacks, Python above C++"},
               {"--all", "", "Leave nothing out, and show every frame with its whole symbol"},
               {"--folded", "", "Print folded stacks, for a flame graph"},
               {"--bottom-up", "", "With --folded, begin each at the operator"}}),
          run_ops};
}

}  // namespace tlview::cli
