#include <map>

#include "analysis/breaks/breaks.h"
#include "analysis/failures/failures.h"
#include "base/text.h"
#include "tlparse/pages/html.h"
#include "tlparse/pages/pages.h"

namespace tlview::tlparse {
namespace {

class FailureRows {
 public:
  FailureRows(Analyses& analyses, const Contents& contents) {
    for (const Section& section : contents.sections()) {
      for (const Entry& entry : section.entries) {
        if (entry.record->type->kind != "compilation_metrics") continue;
        links_[entry.process->compile_of(*entry.record)] = html::link(entry.url, section.label);
      }
    }
    for (const BreakSite& site : analyses.get<find_breaks>()) {
      for (const Compile* compile : site.compiles()) breaks_[compile].push_back(&site);
    }
    for (const Incident& incident : analyses.get<find_incidents>())
      incidents_[incident.compile] = &incident;
  }

  void add(const Compile& compile) {
    const std::vector<const BreakSite*>& breaks = breaks_[&compile];
    const size_t before = count_;
    for (const Metrics& metrics : compile.metrics) {
      for (const std::string_view reason : metrics.restart_reasons) {
        const bool is_known = breaks.size() == 1 && is_break_restart(reason);
        add(compile, "RestartAnalysis", reason, is_known ? breaks.front()->place : Frame());
      }
      if (!metrics.fail_type.empty()) {
        add(compile, metrics.fail_type, metrics.fail_reason, metrics.fail_frame);
      }
    }
    // Metrics leave out a break that needs no restart, and a compile that never ends.
    if (count_ != before) return;
    for (const BreakSite* site : breaks) {
      add(compile, "Graph break", to_finding(*site).message, site->place);
    }
    if (const Incident* incident = incidents_[&compile]; incident != nullptr && breaks.empty()) {
      add(compile, name_of(incident->outcome), incident->summary, incident->place);
    }
  }

  FailuresPage page() const {
    const std::string body =
        count_ == 0 ? html::text("p", "No compile failed, restarted or had a graph break.")
                    : html::table("", {"Compile", "Type", "Reason", "Where"}, rows_);
    return {html::document("Failures and restarts", html::kAtTop, body), count_};
  }

 private:
  void add(const Compile& compile, std::string_view type, std::string_view reason, Frame place) {
    const auto link = links_.find(&compile);
    rows_ += html::row({link != links_.end() ? link->second : label_of(compile.id, 0),
                        html::escaped(type), html::text("pre", reason),
                        html::frame(place, html::kAtTop)});
    ++count_;
  }

  std::map<const Compile*, std::string> links_;
  std::map<const Compile*, std::vector<const BreakSite*>> breaks_;
  std::map<const Compile*, const Incident*> incidents_;
  std::string rows_;
  size_t count_ = 0;
};

}  // namespace

FailuresPage failures_page(Analyses& analyses, const Contents& contents) {
  FailureRows rows(analyses, contents);
  for (const Compile* compile : analyses.compiles()) rows.add(*compile);
  return rows.page();
}

}  // namespace tlview::tlparse
