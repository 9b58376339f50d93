#pragma once

#include <array>

#include "api/common/objects.h"
#include "guide/setting.h"

// About TORCH_LOGS itself.
namespace tlview::api {

inline constexpr std::array kPartKinds = {"component", "artifact", "module"};

struct OptionSample {
  TL_OBJECT(OptionSample, "Real output, without the prefix of each line.");
  TL_FIELD(Text, setting);
  TL_FIELD(Text, text);
};

struct LogOption {
  TL_OBJECT(LogOption, "A name that TORCH_LOGS accepts.");
  TL_FIELD(Text, name);
  TL_FIELD(guide::Kind, kind, "A component has a level. An artifact is on or off.");
  TL_FIELD(Text, topic);
  TL_FIELD(Text, summary);
  TL_FIELD(Text, use);
  TL_FIELD(bool, current, "False for one that the latest release has dropped.");
  TL_FIELD(Texts, versions);
  TL_FIELD(Text, version_range);
  TL_FIELD(bool, only_by_name, "No component's level turns this artifact on.");
  TL_FIELD(Text, setting, "The usual way to ask for it. `shell` is a command that does so.");
  TL_FIELD(Text, shell);
  TL_FIELD(std::optional<OptionSample>, sample);
  TL_FIELD(TextOrNull, why_no_sample);
};

struct GuideQuestion {
  TL_OBJECT(GuideQuestion);
  TL_FIELD(Text, question);
  TL_FIELD(Text, setting);
  TL_FIELD(Text, reading);
};

struct OptionsRequest {
  TL_OBJECT(OptionsRequest, "Lists the options of TORCH_LOGS, by topic.");
};

struct Catalogue {
  TL_OBJECT(Catalogue);
  TL_FIELD(Texts, versions_checked);
  TL_FIELD(std::vector<GuideQuestion>, questions);
  TL_FIELD(std::vector<LogOption>, options);
  TL_FIELD(Texts, trace_advice);
  TL_FIELD(Texts, notes);
};

struct SettingPart {
  TL_OBJECT(SettingPart, "What stands between two commas. It has a meaning or a problem.");
  TL_FIELD(Text, text);
  TL_FIELD(Text, name);
  TL_FIELD(std::optional<OneOf<kPartKinds>>, kind);
  TL_FIELD(std::optional<guide::Level>, level);
  TL_FIELD(TextOrNull, meaning);
  TL_FIELD(TextOrNull, problem);
  TL_FIELD(TextOrNull, suggestion);
};

struct SettingRequest {
  TL_OBJECT(SettingRequest, "Checks a value of TORCH_LOGS.");
  TL_FIELD(Text, text);
};

struct CheckedSetting {
  TL_OBJECT(CheckedSetting);
  TL_FIELD(Text, setting);
  TL_FIELD(bool, valid);
  TL_FIELD(std::vector<SettingPart>, parts);
  TL_FIELD(TextOrNull, corrected, "With every suggestion taken, if that makes it valid.");
  TL_FIELD(TextOrNull, shell);
  TL_FIELD(TextOrNull, python);
  TL_FIELD(TextOrNull, version_range);
  TL_FIELD(std::vector<LogOption>, options, "Those that it names.");
};

Result<Catalogue> answer(const OptionsRequest& request);
Result<CheckedSetting> answer(const SettingRequest& request);

}  // namespace tlview::api
