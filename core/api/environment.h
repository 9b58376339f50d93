#pragma once

#include "api/common/objects.h"

namespace tlview::api {

struct SettingChange {
  TL_OBJECT(SettingChange, "Another value of a setting, and the first compile that saw it.");
  TL_FIELD(Text, value);
  TL_FIELD(CompileRef, compile);
};

struct Setting {
  TL_OBJECT(Setting);
  TL_FIELD(Text, name);
  TL_FIELD(Text, value);
  TL_FIELD(bool, overridden, "It is known to differ from PyTorch's default.");
  TL_FIELD(std::vector<SettingChange>, changes);
};

struct Config {
  TL_OBJECT(Config);
  TL_FIELD(Text, name);
  TL_FIELD(std::vector<Setting>, settings);
};

struct CudagraphSkip {
  TL_OBJECT(CudagraphSkip);
  TL_FIELD(Text, reason);
  TL_FIELD(Place, place);
  TL_FIELD(std::vector<CompileRef>, compiles);
};

struct EnvironmentRequest {
  TL_OBJECT(EnvironmentRequest, "Tells what the run was set up with.");
};

struct Environment {
  TL_OBJECT(Environment);
  TL_FIELD(std::vector<Binding>, versions);
  TL_FIELD(std::vector<Config>, configs);
  TL_FIELD(std::vector<Binding>, variables);
  TL_FIELD(std::vector<CudagraphSkip>, cudagraph_skips);
  TL_FIELD(Texts, notes);
  TL_FIELD(Omitted<Gap>, not_logged);
};

Result<Environment> answer(const EnvironmentRequest& request, const Context& context);

}  // namespace tlview::api
