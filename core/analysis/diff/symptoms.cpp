#include "analysis/diff/symptoms.h"

#include <algorithm>

#include "analysis/breaks/breaks.h"
#include "analysis/diff/compile_pairs.h"
#include "analysis/diff/normalise.h"
#include "analysis/failures/failures.h"
#include "analysis/ranks/divergences.h"
#include "analysis/ranks/jobs.h"
#include "analysis/ranks/report.h"
#include "analysis/recompiles/groups.h"
#include "analysis/recompiles/recompiles.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

Symptom symptom_at(Symptom::Kind kind, const Frame& place, std::string_view reason,
                   Finding finding) {
  return {.kind = kind,
          .file = std::string(short_path(place.file)),
          .function = std::string(FunctionName::parse(place.function).written),
          .reason = normalised(reason),
          .line = place.line,
          .finding = std::move(finding)};
}

Symptom symptom_of(const BreakSite& site) {
  Symptom symptom =
      symptom_at(Symptom::Kind::kBreak, site.place, site.explanation.title, to_finding(site));
  symptom.code = trim(before(site.place.code, " #"));
  if (const Frame own = site.user_frame()) symptom.finding.place = own;
  return symptom;
}

Symptom symptom_of(const Recompile& recompile) {
  const Cause& cause = recompile.cause();
  const Compile& compile = *recompile.compile;
  Symptom symptom = symptom_at(
      Symptom::Kind::kRecompile, compile.function,
      trim(concat(cause.kind_name(), ' ', cause.guard.source)),
      {.kind = "recompile",
       .message = concat(code(compile.title()), " recompiled: ", sentence(describe(cause))),
       .place = place_of(recompile),
       .next_step = remedy_for(cause),
       .seconds = compile.seconds(),
       .compiles = {&compile},
       .target = {"compiles", {}, &compile}});
  symptom.detail = normalised(cause.guard.actual.value_or(""));
  return symptom;
}

Symptom symptom_of(const Incident& incident, Analyses& analyses) {
  const Compile& compile = *incident.compile;
  const bool is_failure = incident.outcome == Outcome::kFailed;
  Finding finding = to_finding(incident, analyses);
  finding.kind = "failure";
  finding.severity = Severity::kError;
  return symptom_at(Symptom::Kind::kFailure, compile.function,
                    is_failure ? compile.failure()->fail_type : name_of(incident.outcome),
                    std::move(finding));
}

Symptom symptom_of(const Divergence& divergence) {
  const Frame function = divergence.compile != nullptr ? divergence.compile->function : Frame();
  return symptom_at(Symptom::Kind::kDivergence, function, divergence.kind,
                    {.kind = "rank_divergence",
                     .severity = severity_of(divergence),
                     .message = describe(divergence),
                     .place = function,
                     .next_step = next_step_for(divergence),
                     .target = {"ranks"}});
}

template <typename Item, typename... Context>
void add_all(const std::vector<Item>& items, Symptoms& symptoms, Context&... context) {
  for (size_t i = 0; i < items.size(); ++i) {
    symptoms.all.push_back(symptom_of(items[i], context...));
    symptoms.all.back().index = i;
    symptoms.files.insert(symptoms.all.back().file);
  }
}

// "2.14" of "2.14.1+cpu".
std::string_view release_of(std::string_view version) {
  return version.substr(0, version.find('.', version.find('.') + 1));
}

}  // namespace

Symptoms Symptoms::of(Analyses& analyses) {
  Symptoms symptoms = {std::string(analyses.processes().front()->torch_version),
                       files_of(analyses.compiles())};
  add_all(analyses.get<find_incidents>(), symptoms, analyses);
  for (size_t job = 0; job < analyses.get<find_jobs>().size(); ++job) {
    add_all(compare_ranks(analyses, job).divergences, symptoms);
  }
  add_all(analyses.get<find_breaks>(), symptoms);
  add_all(analyses.get<find_recompiles>(), symptoms);
  symptoms.files.erase("");
  return symptoms;
}

SymptomChanges SymptomChanges::between(const Symptoms& was, const Symptoms& now) {
  Pairing pairing(was.all.size(), now.all.size());
  const auto pair_by =
      [&](const std::function<std::optional<std::string>(const Symptom&, Side)>& rest) {
        pairing.pair_by([&](Side side, size_t index) {
          const Symptom& each = (side == Side::kWas ? was : now).all[index];
          const std::optional<std::string> key = rest(each, side);
          return key ? concat(static_cast<int>(each.kind),
                              shared_name(each.file, was.files, now.files), '\n', each.function,
                              '\n', *key)
                     : "";
        });
      };
  pair_by(
      [](auto& each, Side) { return concat(each.reason, each.code, each.detail, ':', each.line); });
  pair_by([](auto& each, Side) { return concat(each.reason, each.code, each.detail); });
  pair_by([](auto& each, Side) { return concat(each.reason, each.code); });
  // A line that was edited where it stands, and one that a log does not quote.
  pair_by([](auto& each, Side) { return concat(each.reason, ':', each.line); });
  const auto pair_unquoted = [&](bool by_reason) {
    for (const Side unquoted : {Side::kWas, Side::kNow}) {
      pair_by([&](auto& each, Side side) {
        return side == unquoted && !each.code.empty() ? std::nullopt
                                                      : std::optional(by_reason ? each.reason : "");
      });
    }
  };
  pair_unquoted(true);
  // Each release words its reasons anew.
  if (release_of(was.torch_version) != release_of(now.torch_version)) {
    pair_by([](auto& each, Side) { return each.code; });
    pair_unquoted(false);
  }

  SymptomChanges changes;
  for (size_t i = 0; i < was.all.size(); ++i) {
    if (pairing.is_single(Side::kWas, i)) changes.removed.push_back(&was.all[i]);
  }
  for (size_t i = 0; i < now.all.size(); ++i) {
    if (pairing.is_single(Side::kNow, i)) changes.added.push_back(&now.all[i]);
  }
  return changes;
}

std::string count_of_kind(Symptom::Kind kind, size_t count) {
  constexpr std::array kNames = {"graph break", "recompile", "failure", "rank divergence"};
  return count_of(count, kNames[static_cast<size_t>(kind)]);
}

std::string count_by_kind(const std::vector<const Symptom*>& symptoms) {
  std::vector<std::string> counts;
  for (const Symptom::Kind kind : {Symptom::Kind::kFailure, Symptom::Kind::kDivergence,
                                   Symptom::Kind::kBreak, Symptom::Kind::kRecompile}) {
    const auto count = std::ranges::count(symptoms, kind, &Symptom::kind);
    if (count != 0) counts.push_back(count_of_kind(kind, count));
  }
  return list_of(counts, counts.size());
}

}  // namespace tlview
