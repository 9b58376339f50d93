#pragma once

#include "api/common/objects.h"

namespace tlview::api {

using Series = std::vector<std::optional<double>>;

struct Metric {
  TL_OBJECT(Metric, "Its values are totals since the program began.");
  TL_FIELD(Text, name);
  TL_FIELD(Series, values, "One for each report, as in the other lists.");
  TL_FIELD(std::vector<std::optional<uint64_t>>, sample_counts);
  TL_FIELD(tlview::Metric::Unit, unit);
  TL_FIELD(std::optional<double>, value);
  TL_FIELD(std::optional<uint64_t>, samples, "Null for a counter.");
  TL_FIELD(TextOrNull, percentiles);
  TL_FIELD(Series, values_per_step, "The growth since the report before, over the steps between.");
  TL_FIELD(Series, samples_per_step);
};

struct MetricsReport {
  TL_OBJECT(MetricsReport);
  TL_FIELD(uint64_t, number);
  TL_FIELD(std::optional<uint64_t>, step);
  TL_FIELD(uint32_t, line);
};

struct MetricsRequest {
  TL_OBJECT(MetricsRequest, "Gives the metrics of XLA or Lazy Tensor Core.");
  TL_FIELD(Omitted<uint32_t>, points, "Takes at most this many reports, evenly spread.");
};

struct Metrics {
  TL_OBJECT(Metrics);
  TL_FIELD(std::vector<MetricsReport>, reports);
  TL_FIELD(std::vector<Metric>, metrics);
  TL_FIELD(Texts, remarks);
};

Result<Metrics> answer(const MetricsRequest& request, const Context& context);

}  // namespace tlview::api
