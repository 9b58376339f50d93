#include <array>

#include "api/comm/comm.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

constexpr size_t kSourcesShown = 5;
constexpr size_t kDifferencesShown = 40;

// "2 all_reduce, 1 broadcast"
std::string render_collectives(const api::CollectiveCounts& counts) {
  std::vector<std::string> parts;
  for (const auto& [name, count] : counts)
    parts.push_back(concat(count, ' ', after_last(name, ".")));
  return join(parts, ", ");
}

std::vector<std::string> pass_cells(std::string first, const api::PassCounts& counts) {
  return {std::move(first), render_collectives(counts.forward), render_collectives(counts.backward),
          counts.checkpointing ? render_collectives(*counts.checkpointing) : ""};
}

std::vector<std::string> pass_headings(std::string_view first, const api::PassCounts& totals) {
  const bool recomputes = totals.checkpointing && !totals.checkpointing->empty();
  return write_each(std::array<std::string_view, 4>{first, "forward", "backward",
                                                    recomputes ? "of which checkpointing" : ""},
                    [](std::string_view cell) { return styled(Style::kDim, cell); });
}

std::string render_sources(const api::Comm& comm) {
  Table table;
  table.add(pass_headings("module", comm.passes));
  for (const api::CollectiveSource& source : first_of(comm.sources, kSourcesShown))
    table.add(pass_cells(source.pattern, source.counts));
  return comm.sources.empty() ? "" : render_heading("Where most come from") + table.render("  ");
}

std::string render_outline(const std::vector<api::OutlineRow>& rows,
                           const api::PassCounts& totals) {
  Table table("lrr");
  std::vector<std::string> headings = pass_headings("module", totals);
  headings.insert(headings.begin() + 1, {styled(Style::kDim, "all"), styled(Style::kDim, "own")});
  table.add(std::move(headings));
  std::string oddities;
  for (const api::OutlineRow& row : rows) {
    const api::Module& module = row.module;
    std::string name = module.name;
    if (row.is_folded && module.fold) name = module.fold->title + styled(Style::kDim, " (each)");
    if (!module.odd.empty()) name += styled(Style::kYellow, " (odd)");
    oddities += render_detail(module.fqn, module.odd);
    std::vector<std::string> cells =
        pass_cells(std::string(size_t{2} * module.depth, ' ') + name, module.all);
    cells.insert(cells.begin() + 1, {concat(module.all.total), concat(module.own.total)});
    table.add(std::move(cells));
  }
  return concat(render_heading("Modules"), rows.empty() ? "  None matches.\n" : table.render("  "),
                render_section("Odd ones out", oddities));
}

std::string render_difference_cell(const std::optional<api::DumpCell>& cell, bool with_placements) {
  if (!cell) return "not called";
  std::vector<std::string> parts;
  if (!cell->own.forward.empty())
    parts.push_back(render_collectives(cell->own.forward) + " forward");
  if (!cell->own.backward.empty())
    parts.push_back(render_collectives(cell->own.backward) + " backward");
  if (parts.empty()) parts.emplace_back("no collectives");
  for (const api::Parameter& each : cell->parameters) {
    if (with_placements) parts.push_back(concat(each.name, ' ', each.placements));
  }
  return join(parts, "; ");
}

std::string render_comparison(const api::DumpComparison& comparison) {
  const std::vector<api::DumpDifference>& rows = comparison.differences;
  std::string text = render_heading("Differences, in each module's own collectives and placements");
  for (const api::DumpDifference& row : first_of(rows, kDifferencesShown)) {
    Table table;
    for (size_t column = 0; column < row.cells.size(); ++column) {
      table.add({styled(Style::kDim, list_of(comparison.columns[column].labels, 3)),
                 render_difference_cell(row.cells[column], row.in_placements)});
    }
    text += concat("  ", row.fqn, '\n', table.render("    "));
  }
  return rows.size() <= kDifferencesShown
             ? text
             : concat(text, "  And ", rows.size() - kDifferencesShown, " more: see --json.\n");
}

std::string render_comm(const api::Comm& comm) {
  const bool differ = comm.comparison && comm.comparison->total != 0 && !comm.page;
  return concat(styled(Style::kBold, comm.verdict), '\n',
                differ ? render_comparison(*comm.comparison)
                       : render_sources(comm) + render_outline(*comm.outline, comm.passes),
                render_notes(comm.notes));
}

std::string render_operation(const api::Operation& operation) {
  const std::vector<std::string> operands = write_each(operation.operands, [](const auto& each) {
    return concat('[', join(each.sizes, ","), "] ", each.placements);
  });
  if (operands.empty()) return operation.name;
  return concat(operation.name, "  ",
                styled(Style::kDim, concat(join(operands, ", "), " on ", operation.mesh)));
}

std::string render_counted_cause(const api::CountedCause& counted) {
  const api::CollectiveCause& cause = counted.cause;
  return concat("  ", counted.count, ' ', cause.collective, ", ", name_of(counted.pass),
                cause.from.empty() ? "" : concat(": ", cause.from, " to ", cause.to), "\n    ",
                cause.message, '\n',
                cause.operation ? concat("    ", render_operation(*cause.operation), '\n') : "");
}

std::string render_module(const api::ModuleDetail& detail) {
  const api::Module& module = detail.module;
  std::string text =
      concat(styled(Style::kBold, module.fqn), '\n', render_detail("Type", module.type),
             render_detail("Odd one out", module.odd));
  for (const api::ModuleParameter& each : detail.parameters)
    text += render_detail(each.parameter.name, each.parameter.placements);
  Table table;
  table.add(pass_headings("", module.all));
  table.add(pass_cells("all", module.all));
  table.add(pass_cells("own", module.own));
  if (module.all.total != 0) text += render_heading("Collectives") + table.render("  ");
  text += render_section("Why, as inferred", render_each(detail.causes, render_counted_cause));
  for (const auto& [pass, operations] : *detail.operations) {
    if (!operations.empty()) text += render_heading("Operations, " + pass);
    for (const api::ListedOperation& each : operations)
      text += concat(each.cause ? "* " : "  ", render_operation(each.operation), '\n');
  }
  return text;
}

Result<Exit> run_comm(const Arguments& arguments) {
  if (arguments.has("--csv")) return write_content(arguments, api::CommCsvRequest());
  if (const std::optional<std::string> fqn = arguments.value("--module")) {
    const auto noise_level = parse_integer<uint32_t>(arguments.value("--noise").value_or("1"));
    if (!noise_level || noise_level > 3U) return Error{"--noise takes 0, 1, 2 or 3."};
    return report(arguments, api::CommModuleRequest{*fqn, noise_level}, render_module);
  }
  api::CommRequest request = {.brief = !arguments.has("--json"), .with_comparison = true};
  if (request.brief || arguments.has("--filter") || arguments.has("--collective")) {
    request.outline = api::OutlineChoice{.filter = arguments.text("--filter"),
                                         .collective = arguments.text("--collective"),
                                         .all_open = arguments.has("--all"),
                                         .all_unfolded = arguments.has("--all")};
  }
  return report(arguments, request, render_comm);
}

}  // namespace

Command comm_command() {
  return {"comm",
          "PATH...",
          "Show which modules run collectives, from CommDebugMode's JSON or table",
          "tlview comm comm_mode_log.json\n"
          "tlview comm comm_mode_log.json --module Model.layers.0.down\n"
          "tlview comm plan_a.json plan_b.json   (compares them)\n"
          "tlview comm comm_mode_log.json --csv > collectives.csv",
          report_options<api::Comm, api::ModuleDetail>(
              {{"--all", "", "Show every module, with no layers folded"},
               {"--filter", "WORDS", "Show the modules whose name or type has them all"},
               {"--collective", "NAME", "Show the modules that run it"},
               {"--module", "FQN", "Show one module: its parameters, operations and causes"},
               {"--noise", "LEVEL", "With --module, the operations of that level; 1 by default"},
               {"--csv", "", "Print a row for each module, pass and collective"}}),
          run_comm};
}

}  // namespace tlview::cli
