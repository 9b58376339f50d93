#include "api/guide/guide.h"

#include <algorithm>

#include "api/common.h"
#include "api/session.h"
#include "base/json_members.h"
#include "base/text.h"
#include "base/wording.h"
#include "guide/invocation.h"
#include "guide/questions.h"

namespace tlview {
namespace {

template <typename Range, typename Describe>
Json describe_each(const Range& items, const Describe& describe) {
  Json described = Json::array();
  for (const auto& item : items) described.push_back(describe(item));
  return described;
}

std::string_view kind_name(const guide::Option& option) {
  return option.registration.kind == guide::Kind::kArtifact ? "artifact" : "component";
}

Json describe_option(const guide::Option& option) {
  const guide::Sample* sample = option.sample;
  // Some components print nothing at info level, and then the sample has the `+`.
  const std::string_view setting = sample != nullptr ? sample->setting : option.name();
  return {{"name", option.name()},
          {"kind", kind_name(option)},
          {"topic", option.topic},
          {"summary", option.description.summary},
          {"use", option.description.use},
          {"current", option.is_current()},
          {"versions", guide::release_names(option.registration.releases)},
          {"version_range", guide::describe_releases(option.registration.releases)},
          {"only_by_name", option.registration.only_by_name},
          {"setting", setting},
          {"shell", guide::shell_line(guide::parse_setting(setting))},
          {"sample",
           sample != nullptr ? Json{{"setting", sample->setting}, {"text", sample->text}} : Json()},
          {"why_no_sample", text_or_null(option.description.why_no_sample)}};
}

Json describe_question(const guide::Question& question) {
  return {
      {"question", question.text}, {"setting", question.setting}, {"reading", question.reading}};
}

Json describe_part(const guide::Setting& setting, const guide::Part& part) {
  Json described = {{"text", part.text},
                    {"name", part.name},
                    {"kind", nullptr},
                    {"level", nullptr},
                    {"meaning", nullptr},
                    {"problem", text_or_null(part.problem)},
                    {"suggestion", text_or_null(part.suggestion)}};
  if (!part.problem.empty()) return described;
  described["meaning"] = guide::explain(setting, part);
  if (setting.asks_for_help()) return described;
  described["kind"] = part.option != nullptr ? kind_name(*part.option) : "module";
  constexpr const char* kLevels[] = {"error", "info", "debug"};
  if (!part.is_artifact()) described["level"] = kLevels[static_cast<size_t>(part.level)];
  return described;
}

Json answer_options() {
  return {{"versions_checked", guide::release_names(guide::known_releases())},
          {"questions", describe_each(guide::questions(), describe_question)},
          {"options", describe_each(guide::all_options(), describe_option)},
          {"trace_advice", describe_each(guide::trace_advice(), text_or_null)},
          {"notes", describe_each(guide::usage_notes(), text_or_null)}};
}

Json answer_setting(std::string_view text) {
  const guide::Setting setting = guide::parse_setting(text);
  const bool applies = setting.is_valid() && !setting.parts.empty();
  Json options = Json::array();
  for (const guide::Option& option : guide::all_options()) {
    const auto names_it = [&](const guide::Part& part) { return part.option == &option; };
    if (std::ranges::any_of(setting.parts, names_it)) options.push_back(describe_option(option));
  }
  return {
      {"setting", setting.text()},
      {"valid", setting.is_valid()},
      {"parts", describe_each(setting.parts,
                              [&](const auto& part) { return describe_part(setting, part); })},
      {"corrected", text_or_null(setting.corrected())},
      {"shell", text_or_null(applies ? guide::shell_line(setting) : "")},
      {"python",
       text_or_null(applies && !setting.asks_for_help() ? guide::set_logs_call(setting) : "")},
      {"version_range", text_or_null(applies ? guide::describe_releases(setting.releases()) : "")},
      {"options", options}};
}

}  // namespace

Result<Json> query_guide(const Json& request) {
  const std::string query = text_member(request, "query");
  if (query == "options") return with_schema(answer_options());
  if (query == "setting") return with_schema(answer_setting(text_member(request, "text")));
  return Error{concat("There is no guide query called ", code(query), ".")};
}

}  // namespace tlview
