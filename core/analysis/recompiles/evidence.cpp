#include "analysis/recompiles/evidence.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/breaks/findings.h"
#include "analysis/common/outcome.h"
#include "analysis/common/resumes.h"
#include "analysis/guards/names.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "messages/readable.h"
#include "rules/source_line.h"
#include "store/record_kinds.h"

namespace tlview {
namespace {

constexpr size_t kMaxInputsNamed = 8;

// "batch" of "batch['ids'].shape".
std::string_view variable_of(std::string_view source) {
  return source.substr(0, source.find_first_of(".["));
}

// As the caller has it: "input_ids" for "kwargs['input_ids']".
std::string as_passed(std::string_view source) {
  if (!consume(source, "kwargs['")) return std::string(source);
  return concat(before(source, "']"), after(source, "']"));
}

std::string_view type_of_value(std::string_view value) {
  if (value == "True" || value == "False") return "flag";
  if (value.starts_with('\'') || value.starts_with('"')) return "string";
  if (parse_integer<int64_t>(value)) return "integer";
  return parse_number(value) ? "float" : "";
}

// A layer's own line says `self.calls`, where the model's guard says `self.blocks[0].calls`.
bool assigns(std::string_view line, std::string_view source) {
  const std::string_view target = assigned_in(line);
  return target == source ||
         (target.starts_with("self.") && source.ends_with(after(target, "self")));
}

// Where the code made a constant of a size or a number that was dynamic in `compile`.
std::optional<Frame> line_that_fixed(const Compile* compile,
                                     const std::optional<std::string>& size) {
  if (compile == nullptr) return std::nullopt;
  for (const uint32_t record : find_records(*compile, {kinds::kSpecialisation})) {
    const auto fixed = fact_of<SpecialisedSize>(*compile->process, record);
    if (size && parse_number(fixed.value) == parse_number(*size))
      return most_telling_frame(fixed.stack);
  }
  return std::nullopt;
}

struct RecompilesPerFrame : std::map<Compile::FrameKey, size_t> {};

RecompilesPerFrame count_by_frame(Analyses& analyses) {
  RecompilesPerFrame counts;
  for (const Recompile& each : analyses.get<find_recompiles>()) ++counts[each.compile->frame_key()];
  return counts;
}

}  // namespace

Evidence evidence_of(const Cause& cause) {
  const Guard& guard = cause.guard;
  const bool has_dimension =
      (guard.is_of_tensor() || guard.is_symbolic()) && parse_integer<uint32_t>(guard.aspect);
  Evidence evidence("recompile", {{Clue::kKind, name_of(guard.kind)},
                                  {Clue::kSource, cause.expression.empty() ? as_passed(guard.source)
                                                                           : cause.expression},
                                  {Clue::kWas, guard.expected.value_or("")},
                                  {Clue::kNow, guard.actual.value_or("")},
                                  {has_dimension ? Clue::kDimension : Clue::kName, guard.aspect},
                                  {Clue::kDetail, first_line(cause.text)}});
  if (guard.kind == Guard::Kind::kConstant)
    evidence.add_trait(type_of_value(guard.expected.value_or("")));
  evidence.add_trait("flag", guard.kind == Guard::Kind::kIdentity && cause.may_be_flag());
  evidence.add_trait("carried", guard.source.starts_with("___stack"));
  evidence.add_trait("global", cause.is_global);
  evidence.add_trait("attribute", cause.is_module_attribute || contains(guard.source, "."));
  evidence.add_trait("parameter", cause.is_parameter);
  evidence.add_trait("duck_sized", cause.is_duck_sized);
  evidence.add_trait("specialised", cause.was_specialised);
  const auto was = parse_integer<uint32_t>(guard.expected.value_or(""));
  evidence.add_trait("one_more", was && guard.actual == concat(*was + 1));
  evidence.add_trait("size_one", cause.is_about_size_one());
  if (!cause.used_at()) return evidence;
  const Origin origin = origin_of(cause.used_at().file);
  evidence.add_trait(origin == Origin::kUser    ? "own"
                     : origin == Origin::kTorch ? "in_torch"
                                                : "in_library");
  if (origin != Origin::kUser) evidence.add(Clue::kLibrary, package_of(cause.used_at().file));
  add_frames(Clue::kInside, {&cause.used_at(), 1}, evidence);
  add_source_clues(cause.used_at().code, {}, evidence);
  evidence.add_trait("assigned_here", assigns(cause.used_at().code, guard.source));
  return evidence;
}

CauseScene::CauseScene(const Recompile& first, std::vector<const Recompile*> all,
                       Analyses& analyses)
    : first_(first), all_(std::move(all)), analyses_(analyses) {
  std::set<std::pair<Compile::FrameKey, std::string>> seen;
  for (const Recompile* each : all_) {
    const Guard& guard = each->cause().guard;
    repeats_ = !seen.emplace(each->compile->frame_key(), guard.source + guard.aspect).second ||
               outcome_of(*each->compile) == Outcome::kLimit || repeats_;
  }
  const Guard& guard = first.cause().guard;
  const bool is_number = guard.kind == Guard::Kind::kSize || guard.kind == Guard::Kind::kConstant;
  if (!is_number || !(repeats_ || first.cause().was_specialised)) return;
  specialised_at_ = line_that_fixed(first.previous, guard.expected);
  if (!specialised_at_) specialised_at_ = line_that_fixed(first.compile, guard.actual);
  if (specialised_at_) specialised_at_ = analyses.paths().complete(*specialised_at_);
}

Frame CauseScene::user_place() const {
  const Compile& compile = *first_.compile;
  const Cause& cause = first_.cause();
  if (const BreakCall* source = break_that_assigns()) return source->user_frame;
  // A guard's stack is of the traced code alone, and its innermost user frame is the cause's place.
  const Frame used = nearest_user_frame({cause.used_at(), specialised_at_.value_or(Frame())});
  const BreakCalls& breaks = analyses_.get<find_break_calls>();
  const BreakCall* call =
      breaks.ending(&compile) != nullptr ? breaks.ending(&compile) : breaks.maker_of(&compile);
  const bool is_piece = analyses_.get<find_families>().is_piece(compile);
  const bool is_foreign_piece =
      is_piece && call != nullptr && origin_of(compile.function.file) != Origin::kUser;
  const Frame passed = is_foreign_piece ? call->user_frame
                       : is_piece       ? Frame()
                                        : direct_caller_of(compile);
  // What a tensor is like is up to the caller, whichever line touches it first.
  const bool is_callers =
      (cause.guard.is_of_tensor() && !specialised_at_) || cause.is_about_size_one();
  for (const Frame& frame :
       {is_callers ? passed : used, passed, used, nearest_user_frame({compile.function})}) {
    if (frame) return frame;
  }
  return caller_of(compile);
}

bool CauseScene::is_settled() const {
  const Cause& cause = first_.cause();
  const KeptFacts* digest = first_.compile->process->facts.get();
  if (digest == nullptr || !is_among("changed_sizes", digest->lacking))
    return !repeats_ && cause.is_now_dynamic;
  // An earlier digest does not say, so go by what Dynamo does unless it is told otherwise.
  const bool is_argument = !cause.is_global && !cause.is_module_attribute && !cause.is_parameter;
  const bool is_integer = cause.guard.kind == Guard::Kind::kConstant &&
                          type_of_value(cause.guard.expected.value_or("")) == "integer";
  return !repeats_ && is_argument && !cause.is_about_size_one() &&
         (cause.guard.kind == Guard::Kind::kSize || is_integer);
}

std::vector<uint32_t> CauseScene::odd_ranks() const {
  std::set<uint32_t> ranks;
  for (const Recompile* each : all_) {
    if (each->compile->process->rank) ranks.insert(*each->compile->process->rank);
  }
  // Console output has nothing from a rank with nothing to report.
  const bool is_of_all =
      std::ranges::all_of(compiling_among(analyses_.processes()), [&](const Process* process) {
        return !process->rank ||
               (ranks.contains(*process->rank) && process->topics.has(Topic::kCompiles));
      });
  return is_of_all ? std::vector<uint32_t>() : std::vector(ranks.begin(), ranks.end());
}

const BreakCall* CauseScene::break_that_assigns() const {
  const Frame& function = first_.compile->function;
  const FunctionName name = FunctionName::parse(function.function);
  const std::string_view variable = variable_of(first_.cause().guard.source);
  if (name.resumed_at == 0 || variable.empty() || first_.cause().guard.is_of_tensor())
    return nullptr;
  for (const BreakCall& call : analyses_.get<find_break_calls>().calls) {
    const Frame& line = call.user_frame;
    if (line.file == function.file && FunctionName::parse(line.function).written == name.written &&
        line.line <= name.resumed_at && assigned_in(line.code) == variable)
      return &call;
  }
  return nullptr;
}

void CauseScene::add_break_clues(Evidence& evidence) const {
  const BreakCalls& breaks = analyses_.get<find_break_calls>();
  const Families& families = analyses_.get<find_families>();
  const Compile& compile = *first_.compile;
  const BreakCall* maker = breaks.maker_of(&compile);
  evidence.add_trait("has_breaks", maker != nullptr || breaks.ending(&compile) != nullptr);
  if (maker == nullptr) return;
  evidence.add_trait("carried", break_that_assigns() != nullptr);
  // Behind a break that is to stay, a frame's recompiles are problems of their own.
  if (root_finding_of(*maker, analyses_).severity == Severity::kInfo ||
      !std::ranges::all_of(all_, [&](auto* each) { return families.is_piece(*each->compile); }))
    return;
  const Frame& head = families.head_of(compile).function;
  evidence.add_trait("piece");
  evidence.add_trait("callee",
                     compile.function.file != head.file ||
                         FunctionName::parse(compile.function.function).written != head.function ||
                         FunctionName::parse(compile.function.function).resumed_at == 0);
  evidence.add_trait("foreign_frame", origin_of(compile.function.file) != Origin::kUser);
}

void CauseScene::add_size_clues(Evidence& evidence) const {
  constexpr size_t kMaxCompilesRead = 4;
  const Guard& guard = first_.cause().guard;
  const Families& families = analyses_.get<find_families>();
  evidence.add_trait(
      "several_functions",
      std::ranges::any_of(analyses_.get<find_recompiles>(), [&](const Recompile& other) {
        return other.compile->process == first_.compile->process &&
               other.cause().is_same_change(first_.cause()) &&
               &families.head_of(*other.compile) != &families.head_of(*first_.compile);
      }));
  std::vector<std::string> dimensions;
  for (size_t read = 0; const Recompile* each : all_) {
    if (each->compile->frame_key() != first_.compile->frame_key() || read++ >= kMaxCompilesRead)
      continue;
    for (std::string& dimension : fact_of<ChangedSizes>(*each->compile).dimensions) {
      const bool is_weight = contains(dimension, "._parameters[");
      evidence.add_trait("other_weights", is_weight);
      if (!is_weight && !is_among(dimension, dimensions))
        dimensions.push_back(std::move(dimension));
    }
  }
  const std::string listed = join(dimensions, ",");
  // The setting is read as patterns, and is written here between double quotes.
  if (listed.find_first_of("\"\\() \n") == kNotFound && dimensions.size() <= kMaxInputsNamed)
    evidence.add(Clue::kDynamicSources, listed);
  if (dimensions.empty()) dimensions = {concat(guard.source, ':', guard.aspect)};

  Grouped<std::string_view, std::pair<std::string_view, std::vector<std::string>>> by_number;
  std::vector<std::string> marks;
  for (const std::string& dimension : dimensions) {
    const std::string input = as_passed(readable_source(before_last(dimension, ":")));
    const std::string_view number = after_last(dimension, ":");
    by_number.of(number, {number, {}}).second.push_back(code(input));
    marks.push_back(concat("torch._dynamo.maybe_mark_dynamic(", input, ", ", number, ')'));
  }
  const std::vector<std::string> tied = write_each(by_number.items, [](const auto& each) {
    return concat("dimension ", each.first, " of ", list_of(each.second, kMaxInputsNamed));
  });
  evidence.add(Clue::kTied, join(tied, ", and "));
  const std::string calls = join(marks, "\n");
  if (marks.size() <= kMaxInputsNamed && !contains(calls, "___") && !contains(calls, "args["))
    evidence.add(Clue::kMarks, calls);
}

Evidence CauseScene::evidence() const {
  const Compile& compile = *first_.compile;
  const Compile& head = analyses_.get<find_families>().head_of(compile);
  Evidence evidence = evidence_of(first_.cause());
  evidence.torch_version = compile.process->torch_version;
  evidence.add({{Clue::kCompiled, head.function ? own_name(head) : ""},
                {Clue::kFunction, FunctionName::parse(compile.function.function).written}});
  if (compile.stack != nullptr) add_frames(Clue::kCallers, *compile.stack, evidence);
  add_frames(Clue::kCallers, {&compile.function, 1}, evidence);
  evidence.add_trait("specialised", specialised_at_.has_value());
  evidence.add_trait("fixed_by_user",
                     static_cast<bool>(nearest_user_frame({specialised_at_.value_or(Frame())})));
  evidence.add_trait("only_id", !compile.function && compile.guard_failures.empty());
  evidence.add_trait("repeats", repeats_);
  evidence.add_trait("settled", is_settled());
  evidence.add_trait("lone", analyses_.get<count_by_frame>().at(compile.frame_key()) == 1);
  evidence.add_trait("some_ranks", !odd_ranks().empty());
  add_break_clues(evidence);
  if (!evidence[Clue::kDimension].empty()) add_size_clues(evidence);
  return evidence;
}

}  // namespace tlview
