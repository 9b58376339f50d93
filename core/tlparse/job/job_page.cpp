#include "tlparse/job/job_page.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "analysis/ranks/report.h"
#include "base/text.h"
#include "tlparse/job/comparison.h"
#include "tlparse/pages/html.h"

namespace tlview::tlparse {
namespace {

std::string to_thousandths(double value) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.3f", value);
  return digits.data();
}

std::string divergences_part(const Job& job) {
  std::vector<Finding> findings;
  const RankComparison comparison = RankComparison::of(job);
  findings.reserve(comparison.divergences.size());
  for (const Divergence& divergence : comparison.divergences) {
    findings.push_back({.severity = severity_of(divergence),
                        .message = concat(describe(divergence), ' ', hang_warning_for(divergence)),
                        .next_step = next_step_for(divergence)});
  }
  return findings.empty() ? "" : html::tag(R"(div class="warning-box")", html::findings(findings));
}

std::string groups_part(const JobComparison& comparison, const JobFacts& job) {
  const auto anyone_has = [&](auto member) {
    return std::ranges::any_of(job, [&](const RankFacts& facts) {
      return std::ranges::any_of(
          facts.graphs, [&](const auto& graph) { return !(graph.second.*member).empty(); });
    });
  };
  const auto row = [](std::string_view id, std::string_view title,
                      const JobComparison::Groups& groups, bool is_logged) {
    const auto item = [](const auto& ranks) {
      return html::text("li", "Ranks: " + join(ranks, ", "));
    };
    const std::string_view verdict =
        !is_logged ? "not logged" : (groups.empty() ? "the same" : "diverged");
    return html::row(
        {html::escaped(title),
         html::tag("div" + html::attribute("id", id),
                   concat(verdict, html::tag("ul", join(write_each(groups, item), ""))))});
  };
  using Graph = RankFacts::Graph;
  return html::table(
      "Which ranks agree", {},
      concat(
          row("compile_ids", "Compile ids", comparison.compile_ids, true),
          row("cache", "Cache hits and misses", comparison.cache, anyone_has(&Graph::cache_marker)),
          row("collectives", "Order of collectives", comparison.collectives,
              anyone_has(&Graph::schedule)),
          row("tensor_meta", "Tensor metadata", comparison.tensors, anyone_has(&Graph::tensors))));
}

std::string runtime_part(const JobComparison& comparison) {
  constexpr std::string_view kHeading = "Estimated run time";
  if (comparison.graph_counts_differ) {
    return html::text("h2", kHeading) +
           html::text("p",
                      "The ranks have different numbers of graphs, so these cannot be paired.");
  }
  const auto cell = [](const JobComparison::Timed& timed) {
    return concat("rank ", timed.rank, ", ", to_thousandths(timed.milliseconds), " ms");
  };
  const auto row = [&](const JobComparison::Spread& spread) {
    return html::row(
        {spread.graph,
         to_thousandths(spread.slowest.milliseconds - spread.fastest.milliseconds) + " ms",
         cell(spread.fastest), cell(spread.slowest)});
  };
  return html::table(kHeading, {"Graph", "Difference", "Fastest", "Slowest"},
                     join(write_each(comparison.runtime, row), ""));
}

std::string order_part(const JobComparison::ExecutionOrder& order) {
  const auto ranks = [](const std::set<uint32_t>& listed) {
    return listed.empty() ? "none" : join(listed, ", ");
  };
  return html::table(
      "Execution order", {},
      concat(html::row({"Order of graphs", order.differs ? "differs" : "the same"}),
             html::row({"Ranks whose schedules mismatch", ranks(order.schedule_mismatches)}),
             html::row({"Ranks whose caches mismatch", ranks(order.cache_mismatches)})));
}

}  // namespace

std::string job_page(const Options& options, const Job& job, const JobFacts& facts,
                     bool has_events) {
  const auto rank_link = [](const RankFacts& each) {
    return html::link(concat("rank_", each.rank, "/index.html"), concat("Rank ", each.rank));
  };
  std::string body = html::tag("p", join(write_each(facts, rank_link), " · "));
  if (options.export_issues)
    return html::index_document("Export reports", options.header_html, body);

  const JobComparison comparison = JobComparison::of(facts);
  body += concat(divergences_part(job), groups_part(comparison, facts), runtime_part(comparison),
                 comparison.execution_order ? order_part(*comparison.execution_order) : "");
  const auto timeline = [&](std::string_view path, std::string_view what) {
    body += html::tag("p", concat(html::link(path, path), ": ", what, ", for Perfetto"));
  };
  if (has_events) timeline("chromium_events.json", "every rank's compiles");
  if (!comparison.runtime.empty() || comparison.graph_counts_differ) {
    timeline("chromium_trace_with_runtime.json", "the estimates of each graph's operations");
  }
  return html::index_document("Ranks", options.header_html, body);
}

}  // namespace tlview::tlparse
