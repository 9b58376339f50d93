#include "analysis/recompiles/kept_causes.h"

#include <array>
#include <span>

#include "analysis/recompiles/explain.h"
#include "base/text.h"

namespace tlview {
namespace {

// A cause's fields begin with this one, which says whose they are.
constexpr std::string_view kOpening = "cause";

constexpr auto kKeptFlags = std::to_array<std::pair<std::string_view, bool Cause::*>>(
    {{"is_global", &Cause::is_global},
     {"is_module_attribute", &Cause::is_module_attribute},
     {"was_specialised", &Cause::was_specialised}});

std::string_view kept_name_of(Guard::Kind kind) {
  return Cause{.guard = {.kind = kind, .expected = ""}}.kind_name();
}

Guard::Kind kind_kept_as(std::string_view name) {
  auto kind = Guard::Kind::kSize;
  while (kind != Guard::Kind::kRaw && kept_name_of(kind) != name)
    kind = static_cast<Guard::Kind>(static_cast<uint8_t>(kind) + 1);
  return kind;
}

std::string opening_of(const Cause& unexplained) {
  const Guard& guard = unexplained.guard;
  return concat(kept_name_of(guard.kind), ' ', guard.source, ' ', guard.aspect, ' ',
                guard.expected.value_or(""));
}

void write_cause(std::string opening, const Cause& cause, std::vector<Field>& fields) {
  const auto add = [&](std::string_view name, std::string_view value, bool even_if_empty = false) {
    if (even_if_empty || !value.empty()) fields.push_back({std::string(name), std::string(value)});
  };
  fields.push_back({std::string(kOpening), std::move(opening)});
  const Guard& guard = cause.guard;
  add("kind", kept_name_of(guard.kind));
  add("source", guard.source);
  add("aspect", guard.aspect);
  add("expected", guard.expected.value_or(""), guard.expected.has_value());
  add("actual", guard.actual.value_or(""), guard.actual.has_value());
  add("expression", cause.expression);
  add("file", cause.place.file);
  add("line", cause.place ? concat(cause.place.line) : "");
  add("function", cause.place.function);
  add("code", cause.place.code);
  for (const auto& [name, flag] : kKeptFlags) add(name, "", cause.*flag);
}

void read_cause(std::span<const Field> fields, Cause& cause, PathCompleter& paths) {
  for (const auto& [name, value] : fields.subspan(1)) {
    if (name == kOpening) break;
    if (name == "kind") cause.guard.kind = kind_kept_as(value);
    if (name == "source") cause.guard.source = value;
    if (name == "aspect") cause.guard.aspect = value;
    if (name == "expected") cause.guard.expected = value;
    if (name == "actual") cause.guard.actual = value;
    if (name == "expression") cause.expression = value;
    if (name == "file") cause.place.file = value;
    if (name == "line") cause.place.line = parse_integer<uint32_t>(value).value_or(0);
    if (name == "function") cause.place.function = value;
    if (name == "code") cause.place.code = value;
    for (const auto& [flag_name, flag] : kKeptFlags) cause.*flag |= name == flag_name;
  }
  cause.place = paths.complete(cause.place);
}

std::vector<Field> kept_fields(const Compile& compile, std::string_view name) {
  const Record* record = compile.find_record(name);
  return record != nullptr ? compile.process->reader->fields(*record) : std::vector<Field>();
}

}  // namespace

std::vector<Field> fields_of_inferred(const Recompile& recompile) {
  std::vector<Field> fields;
  for (const Cause& cause : recompile.causes) {
    if (cause.is_inferred()) write_cause({}, cause, fields);
  }
  return fields;
}

std::vector<Field> fields_of_explained(const Recompile& recompile, PathCompleter& paths) {
  const Recompile explained = explain(recompile, paths);
  std::vector<Field> fields;
  for (size_t index = 0; index < explained.causes.size(); ++index)
    write_cause(opening_of(recompile.causes[index]), explained.causes[index], fields);
  return fields;
}

std::vector<Cause> kept_inferred_causes(const Compile& compile, PathCompleter& paths) {
  const std::vector<Field> fields = kept_fields(compile, kInferredCauses);
  std::vector<Cause> causes;
  for (size_t at = 0; at < fields.size(); ++at) {
    if (fields[at].name == kOpening)
      read_cause(std::span(fields).subspan(at), causes.emplace_back(), paths);
  }
  return causes;
}

void add_kept_explanations(Recompile& recompile, PathCompleter& paths) {
  const std::vector<Field> fields = kept_fields(*recompile.compile, kExplainedCauses);
  for (Cause& cause : recompile.causes) {
    const std::string opening = opening_of(cause);
    const auto first = std::ranges::find_if(fields, [&](const Field& field) {
      return field.name == kOpening && field.value == opening;
    });
    if (first != fields.end()) read_cause({first, fields.end()}, cause, paths);
  }
}

}  // namespace tlview
