#include "api/guide/guide.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_points(std::string_view title, const Json& points) {
  std::string text = render_heading(title);
  for (const Json& point : points) text += concat("  - ", text_of(point), '\n');
  return text;
}

std::string render_catalogue(const Json& answer) {
  Table questions;
  for (const Json& question : answer["questions"]) {
    questions.add({text_of(question["question"]),
                   styled(Style::kCyan, "TORCH_LOGS=" + text_of(question["setting"]))});
  }
  std::string text = render_heading("Start from a question") + questions.render("  ");

  const Json& options = answer["options"];
  for (auto option = options.begin(); option != options.end();) {
    const Json& topic = (*option)["topic"];
    Table table;
    for (; option != options.end() && (*option)["topic"] == topic; ++option) {
      const std::string_view mark = (*option)["kind"] == "component" ? "*" : "";
      table.add({concat(styled(Style::kCyan, text_of((*option)["name"])), mark),
                 text_of((*option)["summary"])});
    }
    text += render_heading(text_of(topic)) + table.render("  ");
  }
  return concat(trim(text), '\n', render_points("How it works", answer["notes"]),
                render_points("TORCH_LOGS or TORCH_TRACE?", answer["trace_advice"]),
                "\n* marks a component. tlview logs OPTION shows when to use one, and a sample.\n");
}

std::string render_part(const Json& part) {
  const bool is_bad = !part["problem"].is_null();
  const std::string text = text_of(part["text"]);
  const std::string kind = text_of(part["kind"]);
  const std::string suggestion = text_of(part["suggestion"]);
  return concat(styled(is_bad ? Style::kRed : Style::kBold, text.empty() ? "(nothing)" : text),
                kind.empty() ? "" : styled(Style::kDim, concat(" (", kind, ')')), "\n  ",
                text_of(part[is_bad ? "problem" : "meaning"]),
                suggestion.empty() ? "" : concat(" Did you mean ", code(suggestion), '?'), '\n');
}

std::string render_sample(const Json& option) {
  const Json& sample = option["sample"];
  if (sample.is_null()) return render_detail("No sample", option["why_no_sample"], "  ");
  return concat(render_heading(concat("From TORCH_LOGS=", text_of(sample["setting"]),
                                      ", without each line's prefix")),
                indent(text_of(sample["text"]), "  "), '\n');
}

std::string render_check(const Json& answer) {
  std::string text;
  for (const Json& part : answer["parts"]) text += render_part(part);
  if (answer["parts"].empty()) return "An empty TORCH_LOGS turns nothing on.\n";
  if (answer["valid"] == false) {
    const std::string corrected = text_of(answer["corrected"]);
    return text + (corrected.empty() ? "\ntlview logs lists the options.\n"
                                     : concat("\nTry: TORCH_LOGS=\"", corrected, "\"\n"));
  }
  if (answer["parts"].size() == 1 && answer["options"].size() == 1) {
    const Json& option = answer["options"][0];
    text += render_detail("When", option["use"], "  ") + render_sample(option);
  }
  return concat(text, '\n', render_detail("Shell", answer["shell"], "  "),
                render_detail("Python", answer["python"], " "),
                render_detail("PyTorch", answer["version_range"], ""));
}

Result<Exit> run_logs(const Arguments& arguments) {
  const bool lists = arguments.operands.empty();
  // The shell cuts an unquoted `a, b` in two.
  Result<Json> answer = query_guide(
      {{"query", lists ? "options" : "setting"}, {"text", join(arguments.operands, " ")}});
  if (!answer) return answer.error();
  std::string text = to_text(*answer, 1) + '\n';
  if (!arguments.has("--json")) {
    make_printable(*answer);
    text = lists ? render_catalogue(*answer) : render_check(*answer);
  }
  if (const Status written = write_out(text); !written) return written.error();
  return lists || (*answer)["valid"] == true ? Exit::kRead : Exit::kUnusable;
}

}  // namespace

Command logs_command() {
  return {"logs",
          "[OPTION,...]",
          "Explain the options of TORCH_LOGS, or check a list of them",
          "tlview logs\n"
          "tlview logs recompiles\n"
          "tlview logs \"+dynamo,graph_breaks\"\n"
          "tlview logs -- -inductor",
          {{"--json", "", "Print one JSON object"}},
          run_logs};
}

}  // namespace tlview::cli
