#include "importers/torch_logs/coverage.h"

#include "base/text.h"

namespace tlview::torch_logs {

std::string_view setting_in_command(std::string_view line) {
  std::string_view rest = after(line, "TORCH_LOGS=");
  // PyTorch's own advice names options too, but never a command.
  if (!contains(rest, " python") && !contains(rest, " torchrun")) return {};
  if (!consume(rest, "\"")) consume(rest, "'");
  return rest.substr(0, rest.find_first_of("\"' "));
}

void Coverage::see_option(std::string_view option, bool has_ids) {
  using enum Topic;
  const bool is_verbose_dynamo = option == "+dynamo" || option == "+all";
  if (option == "graph_breaks" || is_verbose_dynamo) topics_.add(kBreaks);
  if (option == "guards" || is_verbose_dynamo) topics_.add(kGuards);
  if (option.ends_with("dynamic")) topics_.add(kShapes);
  if (option.starts_with("recompiles")) topics_.add(kRecompiles);
  if (option.ends_with("dynamo") || option.ends_with("all") || option == "guards" ||
      option == "graph_code" || option == "trace_source" || option == "bytecode") {
    topics_.add(kCompiles);
    // An id such as 0/1 shows a recompile, though not its cause.
    if (has_ids) topics_.add(kRecompiles);
  }
}

void Coverage::see_message(MessageKind kind, const Line& first) {
  using enum MessageKind;
  const bool has_id = static_cast<bool>(first.id);
  if (kind == kStart) {
    see_option("+dynamo", has_id);
  } else if (kind == kTracing) {
    see_option("dynamo", has_id);
  } else if (kind == kShape || first.text == "create_env") {
    topics_.add(Topic::kShapes);
  } else if (kind == kCacheLookup) {
    topics_.add(Topic::kCache);
  } else if (kind != kTagged && kind != kOther) {
    see_option(first.artifact, has_id);
  }
}

void Coverage::see_output(std::string_view line) {
  const std::string_view setting = setting_in_command(line);
  if (setting.empty()) return;
  for (const std::string_view option : split(setting, ",")) see_option(option, false);
}

}  // namespace tlview::torch_logs
