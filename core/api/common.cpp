#include "api/common.h"

#include <array>
#include <cmath>

#include "analysis/artifacts/kinds.h"
#include "analysis/common/outcome.h"
#include "analysis/fx/graph.h"
#include "messages/symbol.h"

namespace tlview {

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json seconds_or_null(std::optional<double> seconds) {
  return seconds ? Json(std::round(*seconds * 1e6) / 1e6) : Json();
}

Json to_json(const Frame& frame) {
  constexpr std::array kOrigins = {"user", "library", "torch"};
  if (!frame) return nullptr;
  Json json = {
      {"file", frame.file},
      {"short_file", short_path(frame.file)},
      {"line", frame.line != 0 ? Json(frame.line) : Json()},
      {"function", text_or_null(frame.function)},
      {"code", text_or_null(frame.code)},
      {"origin",
       kOrigins[static_cast<size_t>(frame.is_cpp ? Origin::kTorch : origin_of(frame.file))]}};
  if (frame.is_cpp)
    json.update({{"function", short_symbol(frame.function)}, {"symbol", frame.function}});
  return json;
}

Json to_json(const Compile* compile) {
  if (compile == nullptr) return nullptr;
  return {{"key", compile->key()},
          {"id", id_or_null(compile)},
          {"process", compile->process->prefix.empty() ? Json() : Json(compile->process->label)},
          {"function", text_or_null(compile->function.function)},
          {"function_inferred", compile->is_function_inferred},
          {"title", compile->title()},
          {"outcome", name_of(outcome_of(*compile))},
          {"seconds", seconds_or_null(compile->seconds())}};
}

Json to_json(const Artifact& artifact) {
  const Record& record = *artifact.record;
  const Compile* compile = artifact.process->compile_of(record);
  const ArtifactKind kind = kind_of(*record.type);
  return {{"name", artifact.name},
          {"kind", record.type->name},
          {"compile_id", id_or_null(compile)},
          {"compile", compile != nullptr ? Json(compile->key()) : Json()},
          {"attempt", compile != nullptr ? Json(record.attempt) : Json()},
          {"size", record.payload_size},
          {"stage", name_of(kind.stage)},
          {"description", text_or_null(kind.description)},
          {"language", kind.language},
          {"is_graph", fx::is_graph(*record.type)},
          {"file", artifact.process->input->name},
          {"line", record.line}};
}

Json to_json(Severity severity) {
  constexpr std::array kSeverities = {"error", "warning", "info"};
  return kSeverities[static_cast<size_t>(severity)];
}

Json to_json(const Finding& finding) {
  return {{"kind", finding.kind},
          {"severity", to_json(finding.severity)},
          {"message", finding.message},
          {"place", to_json(finding.place)},
          {"next_step", finding.next_step},
          {"seconds", seconds_or_null(finding.seconds)},
          {"count", finding.count},
          {"compile_ids", distinct_ids(finding.compiles)},
          {"target", to_json(finding.target)}};
}

Json to_json(const Target& target) {
  if (target.view.empty()) return nullptr;
  Json json = {{"view", target.view}};
  if (!target.item.empty()) json["item"] = target.item;
  if (target.compile != nullptr) json["compile"] = target.compile->key();
  return json;
}

Json id_or_null(const Compile* compile) {
  return compile != nullptr && compile->id ? Json(compile->id.text()) : Json();
}

Json name_or_null(const Compile& compile, const Record* record) {
  return record != nullptr && record->is_artifact() ? Json(artifact_name(*compile.process, *record))
                                                    : Json();
}

Json to_json(const Gap& gap) {
  return {{"view", gap.view}, {"message", gap.message}, {"option", text_or_null(gap.option)}};
}

Json to_json(const LoggedLink& link) { return {{"name", link.name}, {"url", link.url}}; }

Json to_json(const Field& field) { return {{"name", field.name}, {"value", field.value}}; }

}  // namespace tlview
