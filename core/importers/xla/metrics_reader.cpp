#include "importers/xla/metrics_reader.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace tlview::xla {
namespace {

struct Suffix {
  std::string_view text;
  Metric::Unit unit;
  double factor;
};

constexpr double kKibi = 1024;
constexpr auto kSuffixes = std::to_array<Suffix>({
    {"", Metric::Unit::kCount, 1},
    {"B", Metric::Unit::kBytes, 1},
    {"KB", Metric::Unit::kBytes, kKibi},
    {"MB", Metric::Unit::kBytes, kKibi* kKibi},
    {"GB", Metric::Unit::kBytes, kKibi * kKibi * kKibi},
    {"TB", Metric::Unit::kBytes, kKibi * kKibi * kKibi* kKibi},
    {"PB", Metric::Unit::kBytes, kKibi * kKibi * kKibi * kKibi * kKibi},
    {"us", Metric::Unit::kSeconds, 1e-6},
    {"ms", Metric::Unit::kSeconds, 1e-3},
    {"s", Metric::Unit::kSeconds, 1},
    {"m", Metric::Unit::kSeconds, 60},
    {"h", Metric::Unit::kSeconds, 3600},
    {"d", Metric::Unit::kSeconds, 86400},
});

// "389.00", "1.54MB" or "06m09s401ms746.001us".
void read_value(std::string_view text, Metric& metric) {
  constexpr std::string_view kNumeric = "0123456789.-+e";
  double total = 0;
  while (!text.empty()) {
    const size_t digits = std::min(text.find_first_not_of(kNumeric), text.size());
    const std::optional<double> number = parse_number(text.substr(0, digits));
    text.remove_prefix(digits);
    const std::string_view spelled = text.substr(0, text.find_first_of(kNumeric));
    const auto suffix = std::ranges::find(kSuffixes, spelled, &Suffix::text);
    if (!number || suffix == kSuffixes.end()) return;
    total += *number * suffix->factor;
    metric.unit = suffix->unit;
    text.remove_prefix(spelled.size());
  }
  metric.value = total;
}

}  // namespace

void MetricsReader::begin_report(std::optional<uint64_t> step, uint32_t line) {
  sites_.ops().reports.push_back({step, line, {}});
  names_.clear();
}

// Nothing stands between two printed reports but a name that comes again.
void MetricsReader::begin_metric(std::string_view name, uint32_t line) {
  name = sites_.keep(name);
  if (sites_.ops().reports.empty() || names_.contains(name.data()))
    begin_report(std::nullopt, line);
  names_.insert(name.data());
  sites_.ops().reports.back().metrics.push_back({name});
}

bool MetricsReader::read(const Line& line) {
  std::string_view text = line.text;
  if (consume(text, "pt-xla-profiler: ")) {
    if (contains(text, " too ") || text.starts_with("Op(s) not lowered"))
      sites_.ops().remarks.push_back({sites_.keep(text), line.number});
  } else if (consume(text, "[MetricsData; step=")) {
    begin_report(consume_integer<uint64_t>(text), line.number);
  } else if ((consume(text, "Metric: ") || consume(text, "Counter: ")) && !contains(text, " ")) {
    begin_metric(text, line.number);
  } else if (names_.empty() || !consume(text, "  ")) {
    return false;
  } else {
    Metric& metric = sites_.ops().reports.back().metrics.back();
    if (consume(text, "TotalSamples: ")) {
      metric.samples = parse_integer<uint64_t>(text);
    } else if (consume(text, "Accumulator: ") || consume(text, "Counter: ") ||
               consume(text, "Value: ")) {
      read_value(text, metric);
    } else if (consume(text, "Percentiles: ")) {
      metric.percentiles = sites_.keep(text);
    } else {
      return text.starts_with("Rate: ") || text.starts_with("ValueRate: ");
    }
  }
  return true;
}

}  // namespace tlview::xla
