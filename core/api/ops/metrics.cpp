#include <algorithm>

#include "analysis/ops/report.h"
#include "api/common.h"
#include "api/queries.h"

namespace tlview {
namespace {

// Evenly spread, with the last. The values are totals, so those between are not lost.
std::vector<const MetricsReport*> spread(const std::vector<MetricsReport>& reports, uint64_t most) {
  const size_t step = static_cast<size_t>((reports.size() + most - 1) / most);
  std::vector<const MetricsReport*> chosen;
  for (size_t left = reports.size(); left > 0; left -= std::min(left, step))
    chosen.push_back(&reports[left - 1]);
  std::ranges::reverse(chosen);
  return chosen;
}

// How many steps each of `reports` adds to the one before. Unnumbered reports are a step each.
std::vector<double> steps_covered(const std::vector<const MetricsReport*>& reports,
                                  const MetricsReport* first) {
  std::vector<double> covered;
  double last_number = 0;
  double last_step = 0;
  for (const MetricsReport* report : reports) {
    const auto number = static_cast<double>(report - first + 1);
    const auto step = static_cast<double>(report->step.value_or(0));
    covered.push_back(std::max(number - last_number, step - last_step));
    last_number = number;
    last_step = step;
  }
  return covered;
}

// A total that falls was cleared by the program, and has counted from zero since.
Json per_step(const Json& totals, const std::vector<double>& steps) {
  Json rates = Json::array();
  double last = 0;
  for (size_t index = 0; index < steps.size(); ++index) {
    if (!totals[index].is_number()) {
      rates.push_back(nullptr);
      continue;
    }
    const auto total = totals[index].get<double>();
    rates.push_back((total < last ? total : total - last) / steps[index]);
    last = total;
  }
  return rates;
}

}  // namespace

Result<Json> query_metrics(const Request& request) {
  constexpr std::array kUnits = {"count", "bytes", "seconds"};
  const std::vector<MetricsReport>& all = metrics_reports(request.analyses.processes());
  const std::vector<const MetricsReport*> reports =
      spread(all, std::clamp<uint64_t>(request.count("points", UINT32_MAX), 1, UINT32_MAX));
  std::map<std::string_view, size_t> by_name;
  Json metrics = Json::array();
  for (size_t index = 0; index < reports.size(); ++index) {
    for (const Metric& metric : reports[index]->metrics) {
      const auto [entry, is_new] = by_name.try_emplace(metric.name, metrics.size());
      if (is_new)
        metrics.push_back({{"name", metric.name},
                           {"values", std::vector<Json>(reports.size())},
                           {"sample_counts", std::vector<Json>(reports.size())}});
      Json& json = metrics[entry->second];
      json["values"][index] = or_null(metric.value);
      json["sample_counts"][index] = or_null(metric.samples);
      json.update({{"unit", kUnits[static_cast<size_t>(metric.unit)]},
                   {"value", or_null(metric.value)},
                   {"samples", or_null(metric.samples)},
                   {"percentiles", text_or_null(metric.percentiles)}});
    }
  }
  const std::vector<double> steps = steps_covered(reports, all.data());
  for (Json& metric : metrics) {
    Json values = per_step(metric["values"], steps);
    Json samples = per_step(metric["sample_counts"], steps);
    metric["values_per_step"] = std::move(values);
    metric["samples_per_step"] = std::move(samples);
  }
  Json remarks = Json::array();
  for (const Process* process : request.analyses.processes()) {
    for (size_t i = 0; process->ops && i < process->ops->remarks.size(); ++i)
      remarks.push_back(process->ops->remarks[i].text);
  }
  return Json{{"reports", to_array(reports,
                                   [&](const MetricsReport* report) {
                                     return Json{{"number", report - all.data()},
                                                 {"step", or_null(report->step)},
                                                 {"line", report->line}};
                                   })},
              {"metrics", std::move(metrics)},
              {"remarks", std::move(remarks)}};
}

}  // namespace tlview
