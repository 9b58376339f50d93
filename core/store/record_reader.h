#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/fields.h"
#include "base/text.h"
#include "store/compile.h"

namespace tlview {

struct Payload {
  std::string text;
  std::string checksum;  // the MD5 that the log gives for it, if any
};

// One record as it was written, without its payload.
struct RawRecord {
  uint32_t line = 0;
  std::string kind;
  std::string text;
};

struct Field {
  TL_OBJECT(Field);
  TL_FIELD(std::string, name);
  TL_FIELD(std::string, value);
};

struct TensorInput {
  std::string source;  // as Dynamo writes it: L['x']
  std::string dtype;
  std::string device;
  std::vector<std::string> size;
  std::vector<std::string> stride;
  bool requires_grad = false;
  bool is_parameter = false;
};

// Something that happened to a symbolic size.
struct ShapeEvent {
  enum class Kind : uint8_t { kSymbol, kUnbackedSymbol, kGuard, kSpecialisation, kDataDependent };

  Kind kind = Kind::kSymbol;
  std::string subject;  // a symbol, or an expression
  std::string value;
  std::string range;
  std::vector<std::string> sources;
  Stack user_stack;
};

constexpr std::string_view kCollectivesNamespace = "c10d_functional";
constexpr std::string_view kGraphReturn = "  return ";

// All that comparing ranks needs of a graph.
inline bool is_in_outline(std::string_view line) {
  return contains(line, kCollectivesNamespace) || contains(line, kGraphReturn);
}

// Reads back from the input what the index leaves out. Each importer supplies one for each process,
// so analyses know nothing of formats. What cannot be read comes back empty: see Input::read.
class RecordReader {
 public:
  virtual ~RecordReader() = default;

  virtual Payload payload(const Record& record) const = 0;
  // At least those lines of a graph for which `is_in_outline` holds.
  virtual std::string outline(const Record& graph) const { return payload(graph).text; }
  virtual std::vector<RawRecord> raw(const Record& record) const = 0;
  // Those that are not null. A nested value is given as JSON.
  virtual std::vector<Field> fields(const Record& /*record*/) const { return {}; }
  // The frames in the value of such a field, where files are known only by number.
  virtual Stack stack(const Field& /*field*/) const { return {}; }
  // The tensors that the compile's last attempt to describe any was given.
  virtual std::vector<TensorInput> inputs(const Compile& /*compile*/) const { return {}; }
  virtual std::optional<ShapeEvent> shape_event(const Record& /*record*/) const { return {}; }
};

}  // namespace tlview
