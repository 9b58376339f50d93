#include "store/compile.h"

#include <algorithm>

#include "base/text.h"
#include "store/log.h"
#include "store/records.h"

namespace tlview {

std::string Compile::key() const {
  std::string key = process->prefix + id.text();
  return generation == 0 ? key : concat(key, '~', generation + 1);
}

std::string Compile::title() const {
  if (!function.function.empty()) return FunctionName::parse(function.function).title();
  if (function) return concat("code at ", short_path(function.file), ':', function.line);
  return id.autograd && !id.frame ? "compiled autograd" : "unknown function";
}

const Metrics* Compile::forward() const {
  const auto found = std::ranges::find(metrics, Metrics::Pass::kForward, &Metrics::pass);
  return found == metrics.end() ? nullptr : &*found;
}

const Metrics* Compile::failure() const {
  const auto found =
      std::ranges::find_if(metrics, [](const Metrics& each) { return !each.fail_type.empty(); });
  return found == metrics.end() ? nullptr : &*found;
}

std::optional<double> Compile::seconds() const {
  std::optional<double> total;
  for (const Metrics& each : metrics) {
    if (each.seconds) total = total.value_or(0) + *each.seconds;
  }
  if (!total) total = traced_seconds;
  return total ? std::optional(std::max(0.0, *total - nested_seconds)) : total;
}

const Record* Compile::find_record(std::string_view pattern) const {
  const std::vector<uint32_t> found = find_records(*this, {pattern});
  return found.empty() ? nullptr : &process->records[found.back()];
}

}  // namespace tlview
