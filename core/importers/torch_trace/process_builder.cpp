#include "importers/torch_trace/process_builder.h"

#include <algorithm>
#include <limits>

#include "base/text.h"
#include "base/wording.h"
#include "importers/torch_trace/metrics.h"
#include "importers/torch_trace/reader.h"
#include "messages/break_message.h"
#include "messages/recompile_message.h"
#include "store/record_kinds.h"

namespace tlview::torch_trace {
namespace {

constexpr uint64_t kRecordsInDigest = 32;
constexpr uint32_t kMaxRunBytes = uint32_t{1} << 20U;

bool is_tensor_description(const Envelope& envelope) {
  return !envelope.checksum &&
         (envelope.kind == "describe_storage" || envelope.kind == "describe_tensor" ||
          envelope.kind == "describe_source");
}

bool has_name(std::string_view kind) {
  return kind == "artifact" || kind == "graph_dump" || kind == "optimize_ddp_split_child" ||
         kind == "dump_file";
}

// Splits a start record's stack into the callers and, where it is there, the compiled function.
Frame take_compiled_function(Stack& stack) {
  // Through PyTorch 2.4 the stack ends in Dynamo's own hook instead.
  const auto ends_in_hook = [&stack] {
    return !stack.empty() && stack.back().file.ends_with("convert_frame.py");
  };
  Frame function;
  if (!stack.empty() && !ends_in_hook()) {
    function = stack.back();
    stack.pop_back();
  }
  while (ends_in_hook()) stack.pop_back();
  return function;
}

}  // namespace

ProcessBuilder::ProcessBuilder(Log& log, Input& input, const RecordLine& first)
    : log_(log),
      input_(input),
      process_(*log.processes.emplace_back(std::make_unique<Process>())),
      strings_(std::make_shared<StringTable>(log.strings)),
      alerts_(log, input) {
  process_.input = &input;
  process_.pid = first.pid;
  process_.start = first.time;
  process_.reader = make_reader(input, strings_);
}

bool ProcessBuilder::could_have_written(const Envelope& envelope) const {
  if (envelope.rank && process_.rank) return envelope.rank == process_.rank;
  if (envelope.kind != "str") return true;
  const JsonDocument definition(envelope.body);
  return !strings_->conflicts_with(definition.root());
}

const RecordType* ProcessBuilder::type_of(std::string_view kind, std::string_view name,
                                          bool claims_json, std::string_view subgraph) {
  type_key_.assign(kind).append(claims_json ? "\nj" : "\nt").append(name);
  if (!subgraph.empty()) type_key_.append("\n").append(subgraph);
  const RecordType*& type = types_[type_key_];
  if (type == nullptr) {
    type = &log_.record_types.emplace_back(
        RecordType{.kind = log_.strings.intern(kind),
                   .name = log_.strings.intern(name),
                   .subgraph = log_.strings.intern(decode_string(subgraph)),
                   .claims_json = claims_json,
                   .is_event = kind == "chromium_event"});
  }
  return type;
}

const RecordType* ProcessBuilder::type_of(const Envelope& envelope) {
  const std::string_view kind = envelope.kind;
  if (is_tensor_description(envelope))
    return type_of(kTensorDescriptions, kTensorDescriptions, false);
  if (!has_name(kind)) return type_of(kind, kind, kind == "dynamo_guards", envelope.subgraph);
  const bool is_named = kind == "artifact" || kind == "graph_dump";
  std::string name;
  bool claims_json = false;
  skim_object(envelope.body, members_);
  for (const auto& [key, value] : members_) {
    if (key == "name") name = decode_string(value);
    if (key == "encoding") claims_json = value == "\"json\"";
  }
  if (name.empty()) return type_of(kind, kind, claims_json, envelope.subgraph);
  return type_of(kind, is_named ? name : concat(kind, '_', name), claims_json, envelope.subgraph);
}

const ProcessBuilder::KnownType& ProcessBuilder::know_type(const Envelope& envelope) {
  const bool is_tensor = is_tensor_description(envelope);
  if (is_tensor && tensor_descriptions_ != nullptr) return *tensor_descriptions_;
  std::string_view text = envelope.kind;
  if (is_tensor || has_name(text) || !envelope.subgraph.empty()) {
    text = type_text_.assign(is_tensor ? "" : text)
               .append("\n")
               .append(has_name(envelope.kind) ? envelope.body : "")
               .append("\n")
               .append(envelope.subgraph);
  }
  if (const auto found = known_types_.find(text); found != known_types_.end()) return found->second;

  KnownType& known = known_types_[std::string(text)];
  known.type = type_of(envelope);
  const std::string_view kind = known.type->kind;
  known.starts_compile = kind == "dynamo_start" || known.type->name == kinds::kRecompileReasons;
  if (kept_by(RecordKind::kIndex, known.type->name) != nullptr) known.use = Use::kPayload;
  if (kind == kTensorDescriptions) known.use = Use::kTensors;
  if (known.type->is_event) known.use = Use::kEvent;
  if (kind == "str") known.use = Use::kString;
  if (kind == "dynamo_start") known.use = Use::kStart;
  if (is_metrics_kind(kind)) known.use = Use::kMetrics;
  if (is_tensor) tensor_descriptions_ = &known;
  return known;
}

ProcessBuilder::Wanted ProcessBuilder::begin_record(const Scanned& scanned, Record& record) {
  const Envelope& envelope = scanned.envelope;
  if (process_.record_count++ < kRecordsInDigest && scanned.record)
    digest_.add(scanned.record->time).add(scanned.record->json);
  if (envelope.rank) process_.rank = envelope.rank;
  id_ = envelope.id;
  type_ = &know_type(envelope);
  record.type = type_->type;
  record.has_attempt = envelope.attempt.has_value();
  record.attempt = static_cast<uint16_t>(
      std::min<uint32_t>(envelope.attempt.value_or(0), std::numeric_limits<uint16_t>::max()));

  const Use use = type_->use;
  if (use == Use::kString || use == Use::kStart) body_ = envelope.body;
  if (use == Use::kMetrics) metrics_ = read_metrics(envelope.kind, scanned.fields, log_.strings);
  if (use == Use::kEvent) return Wanted::kEnds;
  return use == Use::kPayload ? Wanted::kAll : Wanted::kNothing;
}

Compile* ProcessBuilder::compile_for(bool starts_compile) {
  if (!id_) return nullptr;
  if (!starts_compile && latest_compile_ != nullptr && latest_compile_->id == id_)
    return latest_compile_;
  const auto next = static_cast<uint32_t>(process_.compiles.size());
  const auto [latest, is_new] = latest_compiles_.try_emplace(id_, next);
  uint32_t generation = 0;
  if (!is_new) {
    Compile& known = process_.compiles[latest->second];
    const bool is_over = has_started_[known.index] && known.forward() != nullptr;
    if (!starts_compile || !is_over) return latest_compile_ = &known;
    generation = known.generation + 1;
    latest->second = next;
  }
  has_started_.push_back(false);
  Compile& compile = process_.compiles.emplace_back();
  compile.process = &process_;
  compile.index = next;
  compile.id = id_;
  compile.generation = generation;
  return latest_compile_ = &compile;
}

bool ProcessBuilder::extend_run(const Record& record) {
  if (type_->use != Use::kTensors || process_.records.empty()) return false;
  Record& run = process_.records.back();
  if (run.type != record.type || run.compile != record.compile || run.attempt != record.attempt ||
      run.offset + run.size != record.offset || run.size > kMaxRunBytes) {
    return false;
  }
  run.size += record.size;
  ++run.count;
  return true;
}

void ProcessBuilder::end_record(Record record, std::string_view payload) {
  const Use use = type_->use;
  const auto index = static_cast<uint32_t>(process_.records.size());
  Compile* compile = compile_for(type_->starts_compile);

  if (use == Use::kEvent) {
    read_event(compile, record, payload);
  } else if (use == Use::kString) {
    const JsonDocument definition(body_);
    strings_->define(definition.root());
  } else if (use == Use::kStart && compile != nullptr) {
    read_start(*compile);
  } else if (use == Use::kMetrics && compile != nullptr) {
    MetricsRecord read = std::move(metrics_);
    read.metrics.record = index;
    compile->metrics.push_back(std::move(read.metrics));
    if (!read.function.function.empty()) compile->function = read.function;
    if (process_.torch_version.empty()) process_.torch_version = read.torch_version;
  } else if (!payload.empty()) {
    read_payload(compile, record, payload);
  }

  if (compile != nullptr) record.compile = compile->index;
  if (extend_run(record)) return;
  process_.records.push_back(record);
  if (compile == nullptr) return;
  compile->records.push_back(index);
  compile->last_attempt = std::max(compile->last_attempt, record.attempt);
}

void ProcessBuilder::add_stray_payload(Record record) {
  record.type = type_of("stray_payload", "stray_payload", false);
  process_.records.push_back(record);
}

void ProcessBuilder::read_start(Compile& compile) {
  has_started_[compile.index] = true;
  compiles_by_start_[body_].push_back(compile.index);
}

// What is timed while compiled code runs has no id but the one among its arguments.
uint32_t ProcessBuilder::compile_named_in(std::string_view event) const {
  const std::string_view id = before(after(after(event, "\"compile_id\":"), "\""), "\"");
  const auto found = latest_compiles_.find(
      {{}, parse_integer<uint32_t>(before(id, "/")), parse_integer<uint32_t>(after(id, "/"))});
  return found == latest_compiles_.end() ? kNoIndex : found->second;
}

void ProcessBuilder::read_event(Compile*& compile, const Record& record, std::string_view payload) {
  const std::optional<Event> event = Event::parse(payload);
  if (!event) {
    input_.report("bad_event", record.line, "This timing event is incomplete and was left out.");
  } else if (event->phase == 'B') {
    if (event->name == "dynamo") compile = compile_for(true);
    process_.timeline.begin(log_.strings.intern(event->name), event->time,
                            compile != nullptr ? compile->index : compile_named_in(payload));
  } else if (event->phase == 'E') {
    process_.timeline.end(event->name, event->time);
  } else if (event->name == "automatic_dynamic" && compile != nullptr) {
    const JsonDocument document(payload);
    const auto argument = [&](std::string_view name) {
      return log_.strings.intern(document.root()["args"][name].text());
    };
    compile->dynamic_changes.push_back(
        {argument("name"), argument("dim_changed"), argument("cached"), argument("new")});
  }
}

void ProcessBuilder::read_payload(Compile* compile, const Record& record,
                                  std::string_view payload) {
  const auto index = static_cast<uint32_t>(process_.records.size());
  const std::string_view name = record.type->name;
  if (name == kinds::kTorchVersion) {
    const JsonDocument version(payload);
    process_.torch_version = log_.strings.intern(version.root()["pytorch_version"].string());
  } else if (name == kinds::kBreakReason && compile != nullptr) {
    compile->breaks.push_back({log_.strings.intern(without_compiler_traceback(payload)), index});
  } else if (name == kinds::kRecompileReasons && compile != nullptr) {
    compile->guard_failures = read_guard_failures(payload, log_.strings);
    compile->guard_failures_record = index;
  } else if (kept_by(RecordKind::kError, name) != nullptr) {
    add_alert(Alert::Kind::kErrorLine, record, payload);
  } else if (kept_by(RecordKind::kWarning, name) != nullptr) {
    add_alert(Alert::Kind::kWarning, record, payload);
  }
}

void ProcessBuilder::add_alert(Alert::Kind kind, const Record& record, std::string_view payload) {
  const JsonDocument document(payload.starts_with('{') ? payload : "");
  for (const std::string_view key : {"_reason", "error", "missing_backend"}) {
    if (document.root()[key].is_string()) payload = document.root()[key].string();
  }
  alerts_.add({kind, payload, record.type->name, process_.rank, {}, record.line});
}

// A compile that hit the recompile limit names no function, but its frame id is the function's.
void ProcessBuilder::name_functions() {
  std::map<std::optional<uint32_t>, Frame> by_frame;
  for (Compile& compile : process_.compiles) {
    if (!compile.id.frame) continue;
    Frame& known = by_frame[compile.id.frame];
    if (compile.function || compile.id.number == 0U) known = compile.function;
    compile.function = known;
  }
}

void ProcessBuilder::finish() {
  bool lacks_strings = strings_->lacks_beginning();
  for (const auto& [body, compiles] : compiles_by_start_) {
    const JsonDocument start(body);
    Stack& stack = log_.stacks.emplace_back(strings_->read_stack(start.root()["stack"]));
    if (stack.empty() && !start.root()["stack"].items().empty()) {
      const Compile& first = process_.compiles[compiles.front()];
      input_.report("too_large", process_.records[first.records.front()].line,
                    concat("The stack of this compile is over the limit of ",
                           count_of(kMaxStackFrames, "frame"), ", and was left out."));
    }
    lacks_strings =
        lacks_strings || std::ranges::find(stack, kUnknownFile, &Frame::file) != stack.end();
    const Frame function = take_compiled_function(stack);
    for (const uint32_t index : compiles) {
      Compile& compile = process_.compiles[index];
      compile.stack = &stack;
      if (!compile.function) compile.function = function;
    }
  }
  if (lacks_strings && strings_->may_be_forked() && !process_.records.empty()) {
    input_.report("no_beginning", process_.records.front().line,
                  "This process uses file names that were logged earlier: the log has lost its "
                  "beginning, or is of a forked child. Open the whole log, or its parent's too.");
  }
  name_functions();
  process_.alerts = std::move(alerts_.all);
  process_.source_files = strings_->all();
  process_.timeline.finish();
  process_.digest = digest_.hex();
}

}  // namespace tlview::torch_trace
