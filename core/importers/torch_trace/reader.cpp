#include "importers/torch_trace/reader.h"

#include <array>
#include <map>

#include "base/text.h"
#include "importers/torch_trace/payload_lines.h"
#include "importers/torch_trace/record_line.h"

namespace tlview::torch_trace {
namespace {

// Empty for a line that is no record.
Envelope envelope_of(std::string_view line) {
  const std::optional<RecordLine> record = RecordLine::parse(line);
  std::vector<JsonMember> members;
  return record && skim_object(record->json, members) ? Envelope::from(members) : Envelope{};
}

std::vector<std::string> texts_of(JsonValue array) {
  std::vector<std::string> texts;
  for (const JsonValue item : array.items()) texts.push_back(item.text());
  return texts;
}

// "device(type='cuda', index=0)" is "cuda:0".
std::string device_name(std::string_view repr) {
  const std::string_view type = before(after(repr, "type='"), "'");
  const std::string_view index = before(after(repr, "index="), ")");
  if (type.empty()) return std::string(repr);
  return index.empty() ? std::string(type) : concat(type, ':', index);
}

TensorInput read_tensor(JsonValue tensor) {
  return {.source = {},
          .dtype = std::string(after_last(tensor["dtype"].string(), "torch.")),
          .device = device_name(tensor["device"].string()),
          .size = texts_of(tensor["size"]),
          .stride = texts_of(tensor["stride"]),
          .requires_grad = tensor["requires_grad"].is_true(),
          .is_parameter = tensor["is_parameter"].is_true()};
}

struct ShapeRecordKind {
  std::string_view name;
  ShapeEvent::Kind kind;
  std::string_view subject_key;
  std::string_view value_key;
};

constexpr auto kShapeRecordKinds = std::to_array<ShapeRecordKind>({
    {"create_symbol", ShapeEvent::Kind::kSymbol, "symbol", "val"},
    {"create_unbacked_symbol", ShapeEvent::Kind::kUnbackedSymbol, "symbol", ""},
    {"guard_added_fast", ShapeEvent::Kind::kGuard, "expr", ""},
    {"guard_added", ShapeEvent::Kind::kGuard, "expr", ""},
    {"symbolic_shape_specialization", ShapeEvent::Kind::kSpecialisation, "symbol", "value"},
    {"propagate_real_tensors_provenance", ShapeEvent::Kind::kDataDependent, "expr", "result"},
    {"guard_on_data_dependent_error", ShapeEvent::Kind::kDataDependent, "expr", ""},
    {"propagate_real_tensors", ShapeEvent::Kind::kDataDependent, "expr", "result"},
});

class Reader final : public RecordReader {
 public:
  Reader(const Input& input, std::shared_ptr<const StringTable> strings)
      : input_(input), strings_(std::move(strings)) {}

  Payload payload(const Record& record) const override {
    std::string lines = read(record);
    std::string checksum(envelope_of(before(lines, "\n")).checksum.value_or(""));
    return {as_logged(decode_payload(std::move(lines)), checksum), checksum};
  }

  std::vector<RawRecord> raw(const Record& record) const override {
    const std::string lines = read_without_payload(record);
    std::string_view rest = lines;
    std::vector<RawRecord> records;
    for (uint32_t i = 0; i < record.count; ++i) {
      const std::string_view line = take_line(rest);
      const std::string_view kind = envelope_of(line).kind;
      if (!kind.empty()) records.push_back({record.line + i, std::string(kind), std::string(line)});
    }
    return records;
  }

  std::vector<Field> fields(const Record& record) const override {
    const JsonDocument body = read_body(record);
    std::vector<Field> fields;
    for (const auto& [name, value] : body.root().members()) {
      if (value) fields.push_back({std::string(name), value.text()});
    }
    return fields;
  }

  Stack stack(const Field& field) const override {
    const JsonDocument frames(field.value);
    return strings_->read_stack(frames.root());
  }

  std::vector<TensorInput> inputs(const Compile& compile) const override {
    std::vector<const Record*> runs;
    for (const uint32_t index : compile.records) {
      const Record& record = compile.process->records[index];
      if (record.type->kind != kTensorDescriptions) continue;
      if (!runs.empty() && runs.back()->attempt != record.attempt) runs.clear();
      runs.push_back(&record);
    }

    std::map<std::pair<std::string, std::string>, TensorInput> described;
    std::vector<TensorInput> inputs;
    for (const Record* run : runs) {
      const std::string lines = read(*run);
      for (std::string_view rest = lines; !rest.empty();) {
        const Envelope envelope = envelope_of(take_line(rest));
        const bool is_tensor = envelope.kind == "describe_tensor";
        if (!is_tensor && envelope.kind != "describe_source") continue;
        const JsonDocument document(envelope.body);
        const JsonValue body = document.root();
        const std::pair key(body["describer_id"].text(), body["id"].text());
        if (is_tensor) {
          described[key] = read_tensor(body);
        } else if (const auto tensor = described.find(key); tensor != described.end()) {
          inputs.emplace_back(tensor->second).source = body["source"].text();
        }
      }
    }
    return inputs;
  }

  std::optional<ShapeEvent> shape_event(const Record& record) const override {
    for (const ShapeRecordKind& kind : kShapeRecordKinds) {
      if (kind.name != record.type->kind) continue;
      const JsonDocument document = read_body(record);
      const JsonValue body = document.root();
      ShapeEvent event{
          .kind = kind.kind,
          .subject = body[kind.subject_key].text(),
          .value = body[kind.value_key].text(),
          .range = body["vr"].text(),
          .sources = texts_of(body["sources"]),
          .user_stack = strings_->read_stack(body[body["user_stack"] ? "user_stack" : "stack"])};
      if (body["source"]) event.sources.push_back(body["source"].text());
      return event;
    }
    return std::nullopt;
  }

 private:
  std::string read(const Record& record) const { return input_.read(record.offset, record.size); }

  // May run on into the payload's first lines.
  std::string read_without_payload(const Record& record) const {
    return input_.read(record.offset,
                       record.size - (record.has_payload() ? record.payload_size : 0));
  }

  JsonDocument read_body(const Record& record) const {
    const std::string lines = read_without_payload(record);
    return JsonDocument(envelope_of(before(lines, "\n")).body);
  }

  const Input& input_;
  std::shared_ptr<const StringTable> strings_;
};

}  // namespace

std::unique_ptr<RecordReader> make_reader(const Input& input,
                                          std::shared_ptr<const StringTable> strings) {
  return std::make_unique<Reader>(input, std::move(strings));
}

}  // namespace tlview::torch_trace
