#include <algorithm>

#include "api/common.h"
#include "api/queries.h"
#include "base/text.h"
#include "base/wording.h"
#include "io/gzip_encoder.h"
#include "redact/logs/redactor.h"

namespace tlview {
namespace {

using redact::info_of;
using redact::Kind;
using redact::Level;

constexpr uint64_t kAttachmentLimit = 25'000'000;  // of a GitHub issue

// Gathers small pieces into large ones, and counts them.
class BatchingSink final : public ChunkSink {
 public:
  explicit BatchingSink(ChunkSink& output) : output_(output) {}

  uint64_t bytes() const { return bytes_; }

  bool feed(std::string_view chunk) override {
    constexpr size_t kBatchBytes = size_t{1} << 20U;
    bytes_ += chunk.size();
    batch_ += chunk;
    if (batch_.size() >= kBatchBytes) finish();
    return wanted_;
  }

  void finish() override {
    wanted_ = wanted_ && output_.feed(batch_);
    batch_.clear();
  }

 private:
  ChunkSink& output_;
  std::string batch_;
  uint64_t bytes_ = 0;
  bool wanted_ = true;
};

Json describe_example_place(const redact::Tally::Example& example) {
  const auto& [input, line, process, record, payload_line, is_plain_text, view] = example.place;
  Json place = {{"example", example.text}, {"file", input->name}, {"line", line + payload_line}};
  if (!view.empty()) {
    place.update({{"target", {{"view", view}}}, {"lines", nullptr}});
    return place;
  }
  if (process != nullptr && process->modules) {
    const auto module = std::ranges::find(process->modules->modules, line, &Module::line);
    place.update(
        {{"target", to_json(Target{"modules", std::string(module->fqn)})}, {"lines", nullptr}});
    return place;
  }
  if (record == nullptr) {
    place.update({{"target", {{"view", "log"}}}, {"lines", line}});
    return place;
  }
  const Compile* compile = process->compile_of(*record);
  Json target = to_json(Target{compile != nullptr ? "compiles" : "overview", "", compile});
  const bool is_in_artifact =
      record->is_artifact() && (payload_line != 0 || !record->type->is_event);
  if (is_in_artifact)
    target = {{"view", "artifacts"}, {"artifact", artifact_name(*process, *record)}};
  place["target"] = std::move(target);
  place["lines"] =
      is_in_artifact && payload_line != 0 && is_plain_text ? Json(payload_line) : Json();
  return place;
}

Json describe_kind(Kind kind, const redact::Tally::OfKind& found) {
  return {
      {"kind", info_of(kind).name},
      {"title", info_of(kind).title},
      {"count", found.count},
      {"distinct", found.distinct},
      {"examples", to_array(found.examples,
                            [](const redact::Tally::Example& example) { return example.text; })},
      {"places", to_array(found.examples, describe_example_place)},
      {"removed_from", info_of(info_of(kind).removed_from).name}};
}

Json describe_changes(const redact::Tally& tally) {
  constexpr size_t kChangesOfKind = 2;
  Json changes = Json::array();
  for (size_t index = 0; index < redact::kKindCount; ++index) {
    const auto kind = static_cast<Kind>(index);
    size_t shown = 0;
    for (const redact::Tally::Example& example : tally.of(kind).examples) {
      const bool is_repeat = std::ranges::any_of(
          changes, [&](const Json& known) { return known["before"] == example.before; });
      if (kind == Kind::kArchitecture || example.before == example.after || is_repeat ||
          shown++ >= kChangesOfKind)
        continue;
      changes.push_back(
          {{"kind", info_of(kind).name}, {"before", example.before}, {"after", example.after}});
    }
  }
  return changes;
}

Result<std::vector<std::string>> requested_words(const Request& request) {
  constexpr size_t kShortestWord = 3;
  std::vector<std::string> words;
  for (const Json& word : request.parameters.value("words", Json::array())) {
    words.emplace_back(word.is_string() ? trim(word.get_ref<const std::string&>()) : "");
    if (words.back().size() < kShortestWord) {
      return Error{concat("A word to remove needs ", kShortestWord, " characters or more, and ",
                          code(words.back()), " has fewer.")};
    }
  }
  return words;
}

Result<redact::Options> requested_options(const Request& request) {
  const std::string name = request.text("level");
  const std::optional<Level> level = name.empty() ? Level::kIdentity : redact::level_called(name);
  if (!level)
    return Error{
        concat("There is no level called ", code(name), ". Choose identity, source or structure.")};
  Result<std::vector<std::string>> words = requested_words(request);
  if (!words) return words.error();
  redact::Options options{*level, std::move(*words), {}, request.flag("drop_bulk")};
  for (const Json& entry : request.parameters.value("mapping", Json::array())) {
    const Json& fields = entry.is_object() ? entry : request.parameters;
    const Request each{fields, request.analyses};
    const std::optional<Kind> kind = redact::kind_called(each.text("kind"));
    if (!kind || !redact::is_pseudonym(each.text("pseudonym"))) {
      return Error{concat("Entry ", options.mapping.size() + 1,
                          " of the mapping is not one that tlview wrote.")};
    }
    options.mapping.push_back({*kind, each.text("original"), each.text("pseudonym")});
  }
  return options;
}

// What a redaction would read, and the files that it would write for each process.
Result<Json> describe_plan(const Analyses& analyses) {
  Json outputs = Json::array();
  for (const Process* process : analyses.processes()) {
    const Result<std::string> name = redact::redacted_file_name(*process);
    if (!name) return name.error();
    outputs.push_back({{"process", process->label}, {"name", *name}});
  }
  return Json{
      {"inputs", to_array(analyses.log().inputs, [](const Input& input) { return input.name; })},
      {"outputs", std::move(outputs)}};
}

}  // namespace

Result<Json> query_privacy(const Request& request) {
  Result<std::vector<std::string>> words = requested_words(request);
  if (!words) return words.error();
  const Result<redact::Tally> tally = redact::find_private(request.analyses, std::move(*words));
  if (!tally) return tally.error();
  Json findings = Json::array();
  for (size_t index = 0; index < redact::kKindCount; ++index) {
    const auto kind = static_cast<Kind>(index);
    if (tally->of(kind).count != 0) findings.push_back(describe_kind(kind, tally->of(kind)));
  }
  Json levels = Json::array();
  for (size_t index = 0; index < redact::kLevelCount; ++index) {
    const redact::LevelInfo& level = info_of(static_cast<Level>(index));
    levels.push_back({{"name", level.name}, {"removes", level.removes}, {"leaves", level.leaves}});
  }
  return Json{{"findings", std::move(findings)}, {"levels", std::move(levels)}};
}

Result<Json> query_redact(const Request& request) {
  if (request.flag("plan")) return describe_plan(request.analyses);
  if (request.output == nullptr) return Error{"Redacting needs somewhere to write."};
  const Result<redact::Options> options = requested_options(request);
  if (!options) return options.error();
  BatchingSink batches(*request.output);
  const std::unique_ptr<ChunkSink> packer =
      request.flag("gzip") ? make_gzip_encoder(batches) : nullptr;
  const Result<redact::Redaction> redaction =
      redact::redact_log(request.analyses, *options, packer ? *packer : batches);
  if (!redaction) return redaction.error();
  if (packer) packer->finish();
  batches.finish();
  return Json{{"level", info_of(options->level).name},
              {"bytes", batches.bytes()},
              {"attachment_limit", kAttachmentLimit},
              {"bulk_bytes", redaction->bulk_bytes},
              {"records", redaction->records},
              {"dropped_records", redaction->dropped_records},
              {"changes", describe_changes(redaction->tally)},
              {"leaves", info_of(options->level).leaves},
              {"mapping", to_array(redaction->mapping, [](const redact::Replacement& each) {
                 return Json{{"kind", info_of(each.kind).name},
                             {"original", each.original},
                             {"pseudonym", each.pseudonym}};
               })}};
}

}  // namespace tlview
