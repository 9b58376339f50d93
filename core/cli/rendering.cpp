#include "cli/rendering.h"

#include "base/text.h"
#include "base/wording.h"
#include "cli/terminal.h"
#include "store/frame.h"

namespace tlview::cli {

std::string text_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_null() ? "" : to_text(value);
}

std::string seconds_of(const Json& seconds) {
  return seconds.is_number() ? format_seconds(seconds.get<double>()) : "";
}

std::string render_id(const Json& compile) {
  if (compile.is_null()) return "[-/-]";
  return concat('[', text_of(compile.is_object() ? compile["key"] : compile), ']');
}

std::string render_ids(const Json& compiles) {
  constexpr size_t kShown = 6;
  std::vector<std::string> labels;
  for (const Json& compile : compiles) {
    if (labels.size() == kShown)
      return concat(join(labels, " "), " and ", compiles.size() - kShown, " more");
    labels.push_back(render_id(compile));
  }
  return join(labels, " ");
}

std::string render_place(const Json& frame) {
  if (frame.is_null()) return {};
  const std::string line = frame["line"].is_null() ? "" : ':' + text_of(frame["line"]);
  const std::string function = text_of(frame["function"]);
  return styled(Style::kCyan, text_of(frame["file"]) + line) +
         (function.empty() ? "" : " in " + FunctionName::parse(function).title());
}

std::string render_frame(const Json& frame, std::string_view margin) {
  if (frame.is_null()) return {};
  const std::string source = text_of(frame["code"]);
  return concat(margin, render_place(frame), '\n',
                source.empty() ? "" : concat(margin, "  ", source, '\n'));
}

std::string render_detail(std::string_view label, const Json& text, std::string_view margin) {
  const std::string lines = text_of(text);
  if (lines.empty()) return {};
  const std::string hanging = concat('\n', margin, std::string(label.size() + 2, ' '));
  return concat(margin, styled(Style::kDim, concat(label, ": ")), replace_all(lines, "\n", hanging),
                '\n');
}

std::string render_heading(std::string_view title) {
  return concat('\n', styled(Style::kBold, title), '\n');
}

std::string render_links(const Json& links, std::string_view owner) {
  std::string text;
  for (const Json& link : links)
    text +=
        render_detail("Link", concat(owner, text_of(link["name"]), ' ', text_of(link["url"])), "");
  return text;
}

std::string render_finding(const Json& finding) {
  const std::string severity = text_of(finding["severity"]);
  Style style = Style::kDim;
  if (severity != "info") style = severity == "error" ? Style::kRed : Style::kYellow;
  std::vector<std::string> facts;
  if (finding["seconds"].is_number()) facts.push_back(seconds_of(finding["seconds"]));
  if (finding["count"] != 1) facts.push_back(times(finding["count"].get<uint64_t>()));
  if (!finding["compile_ids"].empty()) facts.push_back(render_ids(finding["compile_ids"]));
  return concat(
      '\n', styled(style, severity + ": "), styled(Style::kBold, text_of(finding["message"])), '\n',
      render_frame(finding["place"], "  "),
      render_detail(finding["seconds"].is_null() ? "Seen" : "Cost", join(facts, ", "), "  "),
      render_detail("Next", finding["next_step"], "  "));
}

std::string render_notes(const Json& answer) {
  std::string text;
  for (const Json& note : answer["notes"]) text += render_detail("Note", note, "");
  return text.empty() ? text : '\n' + text;
}

std::string render_problems(const Json& answer, size_t limit) {
  const Json& problems = answer["problems"];
  const size_t shown = std::min(problems.size(), limit);
  std::string text;
  for (size_t i = 0; i < shown; ++i) {
    const Json& problem = problems[i];
    text += concat(text_of(problem["file"]), problem["line"].is_null() ? "" : ":",
                   text_of(problem["line"]), ": ", text_of(problem["message"]), '\n');
  }
  const auto more = answer["problem_count"].get<uint64_t>() - shown;
  return more == 0 ? text : concat(text, "and ", count_of(more, "more problem"), '\n');
}

}  // namespace tlview::cli
