#include "api/ops/metrics.h"

#include <algorithm>

#include "analysis/ops/report.h"
#include "base/ranges.h"

namespace tlview::api {
namespace {

// Evenly spread, with the last. The values are totals, so those between are not lost.
std::vector<MetricsReport> spread(const std::vector<tlview::MetricsReport>& all, uint64_t most) {
  const auto stride = static_cast<size_t>((all.size() + most - 1) / most);
  std::vector<MetricsReport> chosen;
  for (size_t left = all.size(); left > 0; left -= std::min(left, stride))
    chosen.push_back({.number = left - 1, .step = all[left - 1].step, .line = all[left - 1].line});
  std::ranges::reverse(chosen);
  return chosen;
}

// How many steps each of `reports` adds to the one before. Unnumbered reports are a step each.
std::vector<double> steps_covered(const std::vector<MetricsReport>& reports) {
  double last_number = 0;
  double last_step = 0;
  return map_each(reports, [&](const MetricsReport& report) {
    const auto number = static_cast<double>(report.number + 1);
    const auto step = static_cast<double>(report.step.value_or(0));
    return std::max(number - std::exchange(last_number, number),
                    step - std::exchange(last_step, step));
  });
}

// A total that falls was cleared by the program, and has counted from zero since.
template <typename Total>
Series per_step(const std::vector<std::optional<Total>>& totals, const std::vector<double>& steps) {
  Series rates(steps.size());
  double last = 0;
  for (size_t index = 0; index < steps.size(); ++index) {
    if (!totals[index]) continue;
    const auto total = static_cast<double>(*totals[index]);
    rates[index] = (total < last ? total : total - last) / steps[index];
    last = total;
  }
  return rates;
}

}  // namespace

Result<Metrics> answer(const MetricsRequest& request, const Context& context) {
  const std::vector<tlview::MetricsReport>& all = metrics_reports(context.processes());
  Metrics found = {.reports = spread(all, std::max(request.points.value_or(UINT32_MAX), 1U))};
  const size_t count = found.reports.size();
  Grouped<std::string_view, Metric> by_name;
  for (size_t index = 0; index < count; ++index) {
    for (const auto& logged : all[static_cast<size_t>(found.reports[index].number)].metrics) {
      Metric& metric = by_name.of(logged.name, {.name = logged.name});
      metric.values.resize(count);
      metric.sample_counts.resize(count);
      metric.values[index] = metric.value = logged.value;
      metric.sample_counts[index] = metric.samples = logged.samples;
      metric.unit = logged.unit;
      metric.percentiles = logged.percentiles;
    }
  }
  found.metrics = std::move(by_name.items);
  const std::vector<double> steps = steps_covered(found.reports);
  for (Metric& metric : found.metrics) {
    metric.values_per_step = per_step(metric.values, steps);
    metric.samples_per_step = per_step(metric.sample_counts, steps);
  }
  for (const Process* process : context.processes()) {
    for (size_t i = 0; process->ops && i < process->ops->remarks.size(); ++i)
      found.remarks.emplace_back(process->ops->remarks[i].text);
  }
  return found;
}

}  // namespace tlview::api
