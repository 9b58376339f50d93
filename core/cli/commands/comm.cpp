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
std::string render_collectives(const Json& counts) {
  std::vector<std::string> parts;
  for (const auto& [name, count] : counts.items())
    parts.push_back(concat(text_of(count), ' ', printable(after_last(name, "."))));
  return join(parts, ", ");
}

std::vector<std::string> pass_cells(std::string first, const Json& counts) {
  return {std::move(first), render_collectives(counts["forward"]),
          render_collectives(counts["backward"]), render_collectives(counts["checkpointing"])};
}

std::vector<std::string> pass_headings(std::string_view first, const Json& totals) {
  std::vector<std::string> cells = {
      std::string(first), "forward", "backward",
      totals["checkpointing"].empty() ? "" : "of which checkpointing"};
  for (std::string& cell : cells) cell = styled(Style::kDim, cell);
  return cells;
}

std::string render_sources(const Json& comm) {
  Table table;
  table.add(pass_headings("module", comm["passes"]));
  const Json& sources = comm["sources"];
  for (size_t i = 0; i < std::min(sources.size(), kSourcesShown); ++i)
    table.add(pass_cells(text_of(sources[i]["pattern"]), sources[i]));
  return sources.empty() ? "" : render_heading("Where most come from") + table.render("  ");
}

std::string render_outline(const Json& comm) {
  Table table("lrr");
  std::vector<std::string> headings = pass_headings("module", comm["passes"]);
  headings.insert(headings.begin() + 1, {styled(Style::kDim, "all"), styled(Style::kDim, "own")});
  table.add(std::move(headings));
  std::string oddities;
  for (const Json& row : comm["outline"]) {
    std::string name = row["is_folded"] == true
                           ? text_of(row["fold"]["title"]) + styled(Style::kDim, " (each)")
                           : text_of(row["name"]);
    if (row["odd"].is_string()) {
      name += styled(Style::kYellow, " (odd)");
      oddities += render_detail(text_of(row["fqn"]), row["odd"], "  ");
    }
    std::vector<std::string> cells =
        pass_cells(std::string(2 * row["depth"].get<size_t>(), ' ') + name, row);
    cells.insert(cells.begin() + 1, {text_of(row["total"]), text_of(row["own"]["total"])});
    table.add(std::move(cells));
  }
  return concat(render_heading("Modules"),
                comm["outline"].empty() ? "  None matches.\n" : table.render("  "),
                oddities.empty() ? "" : render_heading("Odd ones out") + oddities);
}

std::string render_difference_cell(const Json& cell, bool with_placements) {
  if (cell.is_null()) return "not called";
  std::vector<std::string> parts;
  for (const char* pass : {"forward", "backward"}) {
    if (!cell["own"][pass].empty())
      parts.push_back(concat(render_collectives(cell["own"][pass]), ' ', pass));
  }
  if (parts.empty()) parts.emplace_back("no collectives");
  for (const Json& each : with_placements ? cell["parameters"] : Json::array())
    parts.push_back(concat(text_of(each["name"]), ' ', text_of(each["placements"])));
  return join(parts, "; ");
}

std::string render_comparison(const Json& comparison) {
  const Json& rows = comparison["differences"];
  std::string text = render_heading("Differences, in each module's own collectives and placements");
  for (size_t i = 0; i < std::min(rows.size(), kDifferencesShown); ++i) {
    Table table;
    for (size_t column = 0; column < rows[i]["cells"].size(); ++column) {
      table.add({styled(Style::kDim, list_of(comparison["columns"][column]["labels"], 3)),
                 render_difference_cell(rows[i]["cells"][column], rows[i]["in_placements"])});
    }
    text += concat("  ", text_of(rows[i]["fqn"]), '\n', table.render("    "));
  }
  return rows.size() <= kDifferencesShown
             ? text
             : concat(text, "  And ", rows.size() - kDifferencesShown, " more: see --json.\n");
}

std::string render_comm(const Json& comm) {
  const bool differ = comm.contains("comparison") && comm["comparison"]["total"] != 0;
  return concat(
      styled(Style::kBold, text_of(comm["verdict"])), '\n',
      differ ? render_comparison(comm["comparison"]) : render_sources(comm) + render_outline(comm),
      render_notes(comm));
}

std::string render_operation(const Json& operation) {
  std::vector<std::string> operands;
  for (const Json& operand : operation["operands"])
    operands.push_back(concat(to_text(operand["sizes"]), ' ', text_of(operand["placements"])));
  return concat(text_of(operation["name"]),
                operands.empty() ? ""
                                 : "  " + styled(Style::kDim, join(operands, ", ") + " on " +
                                                                  text_of(operation["mesh"])));
}

std::string render_module(const Json& module) {
  std::string text = concat(styled(Style::kBold, text_of(module["fqn"])), '\n',
                            render_detail("Type", module["type"], "  "),
                            render_detail("Odd one out", module["odd"], "  "));
  for (const Json& parameter : module["parameters"])
    text += render_detail(text_of(parameter["name"]), parameter["placements"], "  ");
  Table table;
  table.add(pass_headings("", module));
  table.add(pass_cells("all", module));
  table.add(pass_cells("own", module["own"]));
  if (module["total"] != 0) text += render_heading("Collectives") + table.render("  ");
  if (!module["causes"].empty()) text += render_heading("Why, as inferred");
  for (const Json& cause : module["causes"]) {
    text += concat("  ", text_of(cause["count"]), ' ', text_of(cause["collective"]), ", ",
                   text_of(cause["pass"]),
                   cause["from"].is_null()
                       ? ""
                       : concat(": ", text_of(cause["from"]), " to ", text_of(cause["to"])),
                   "\n    ", text_of(cause["message"]), '\n',
                   cause["operation"].is_null()
                       ? ""
                       : concat("    ", render_operation(cause["operation"]), '\n'));
  }
  for (const auto& [pass, operations] : module["operations"].items()) {
    if (!operations.empty()) text += render_heading("Operations, " + pass);
    for (const Json& operation : operations)
      text += concat(operation["cause"].is_null() ? "  " : "* ", render_operation(operation), '\n');
  }
  return text;
}

// The whole name of the collective that ends in `given`.
Result<std::string> find_collective(const Json& comm, const std::string& given) {
  std::vector<std::string> names;
  for (const auto& [name, count] : comm["collectives"].items()) {
    if (name == given || after_last(name, ".") == given) return name;
    names.emplace_back(after_last(name, "."));
  }
  if (given.empty()) return given;
  return Error{concat("This dump has no ", code(given),
                      names.empty() ? "" : ". It has " + list_of(names, 8), '.')};
}

Result<Exit> report_module(OpenLog& log, const Arguments& arguments, const std::string& fqn) {
  const auto noise_level = parse_integer<uint32_t>(arguments.value("--noise").value_or("1"));
  if (!noise_level || noise_level > 3U) return Error{"--noise takes 0, 1, 2 or 3."};
  Result<Json> module = log.query({{"query", "comm_module"}, {"fqn", fqn}});
  if (!module) return module.error();
  for (const char* pass : {"forward", "backward", "checkpointing"}) {
    Result<Json> listed = log.query({{"query", "comm_operations"},
                                     {"fqn", fqn},
                                     {"pass", pass},
                                     {"noise_level", *noise_level}});
    if (!listed) return listed.error();
    (*module)["operations"][pass] = std::move((*listed)["operations"]);
  }
  return print_answer(log, arguments, std::move(*module), render_module);
}

Result<Exit> run_comm(const Arguments& arguments) {
  if (arguments.has("--csv")) return write_content(arguments, {{"query", "comm_csv"}});
  Result<OpenLog> log = OpenLog::open(arguments.operands, arguments);
  if (!log) return log.error();
  if (const std::optional<std::string> fqn = arguments.value("--module"))
    return report_module(*log, arguments, *fqn);

  Result<Json> comm = log->query({{"query", "comm"}, {"brief", !arguments.has("--json")}});
  if (!comm) return comm.error();
  if ((*comm)["dumps"].size() > 1) {
    Result<Json> comparison = log->query({{"query", "comm_comparison"}});
    if (!comparison) return comparison.error();
    comparison->erase("schema");
    (*comm)["comparison"] = std::move(*comparison);
  }
  const Result<std::string> collective =
      find_collective(*comm, arguments.value("--collective").value_or(""));
  if (!collective) return collective.error();
  if (!arguments.has("--json") || arguments.has("--filter") || arguments.has("--collective")) {
    Result<Json> outline = log->query({{"query", "comm_outline"},
                                       {"filter", arguments.value("--filter").value_or("")},
                                       {"collective", *collective},
                                       {"all_open", arguments.has("--all")},
                                       {"all_unfolded", arguments.has("--all")}});
    if (!outline) return outline.error();
    (*comm)["outline"] = std::move((*outline)["rows"]);
  }
  return print_answer(*log, arguments, std::move(*comm), render_comm);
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
          report_options(
              {{"--all", "", "Show every module, with no layers folded"},
               {"--filter", "WORDS", "Show the modules whose name or type has them all"},
               {"--collective", "NAME", "Show the modules that run it"},
               {"--module", "FQN", "Show one module: its parameters, operations and causes"},
               {"--noise", "LEVEL", "With --module, the operations of that level; 1 by default"},
               {"--csv", "", "Print a row for each module, pass and collective"}}),
          run_comm};
}

}  // namespace tlview::cli
