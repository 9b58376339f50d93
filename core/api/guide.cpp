#include "api/guide.h"

#include "base/ranges.h"
#include "guide/options.h"
#include "guide/setting.h"

namespace tlview::api {
namespace {

LogOption describe_option(const guide::Option& option) {
  const guide::Sample* sample = option.sample;
  // Some components print nothing at info level, and then the sample has the `+`.
  const std::string_view setting = sample != nullptr ? sample->setting : option.name();
  return {.name = option.name(),
          .kind = option.registration.kind,
          .topic = option.topic,
          .summary = option.description.summary,
          .use = option.description.use,
          .current = option.is_current(),
          .versions = guide::release_names(option.registration.releases),
          .version_range = guide::describe_releases(option.registration.releases),
          .only_by_name = option.registration.only_by_name,
          .setting = setting,
          .shell = guide::shell_line(guide::parse_setting(setting)),
          .sample =
              sample != nullptr ? std::optional(OptionSample{setting, sample->text}) : std::nullopt,
          .why_no_sample = option.description.why_no_sample};
}

GuideQuestion describe_question(const guide::Question& question) {
  return {.question = question.text, .setting = question.setting, .reading = question.reading};
}

SettingPart describe_part(const guide::Setting& setting, const guide::Part& part) {
  SettingPart described = {
      .text = part.text, .name = part.name, .problem = part.problem, .suggestion = part.suggestion};
  if (!part.problem.empty()) return described;
  described.meaning = guide::explain(setting, part);
  if (setting.asks_for_help()) return described;
  described.kind = part.option != nullptr ? name_of(part.option->registration.kind) : "module";
  described.level = only_if(!part.is_artifact(), part.level);
  return described;
}

}  // namespace

Result<Catalogue> answer(const OptionsRequest& /*request*/) {
  return Catalogue{.versions_checked = guide::release_names(guide::known_releases()),
                   .questions = map_each(guide::questions(), describe_question),
                   .options = map_each(guide::all_options(), describe_option),
                   .trace_advice = to_texts(guide::trace_advice()),
                   .notes = to_texts(guide::usage_notes())};
}

Result<CheckedSetting> answer(const SettingRequest& request) {
  const guide::Setting setting = guide::parse_setting(request.text);
  const bool applies = setting.is_valid() && !setting.parts.empty();
  CheckedSetting checked = {
      .setting = setting.text(),
      .valid = setting.is_valid(),
      .corrected = setting.corrected(),
      .shell = applies ? guide::shell_line(setting) : "",
      .python = applies && !setting.asks_for_help() ? guide::set_logs_call(setting) : "",
      .version_range = applies ? guide::describe_releases(setting.releases()) : ""};
  for (const guide::Part& part : setting.parts)
    checked.parts.push_back(describe_part(setting, part));
  for (const guide::Option& option : guide::all_options()) {
    if (is_among(&option, setting.parts, &guide::Part::option))
      checked.options.push_back(describe_option(option));
  }
  return checked;
}

}  // namespace tlview::api
