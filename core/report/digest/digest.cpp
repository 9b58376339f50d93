#include "report/digest/digest.h"

#include <type_traits>

#include "base/json.h"
#include "base/md5.h"
#include "base/text.h"
#include "io/gzip_encoder.h"
#include "report/digest/reducer.h"

namespace tlview::digest {
namespace {

// Each string is written once, on the first line that uses it, and referred to by number.
class EntryEncoder {
 public:
  std::string encode(Entry entry) {
    Json json = write(entry);
    json["strings"] = std::exchange(new_strings_, Json::array());
    return to_text(json) + '\n';
  }

 private:
  template <typename T>
  static bool is_default(const T& value) {
    if constexpr (Text<T> || Vector<T>) {
      return value.empty();
    } else if constexpr (std::is_enum_v<T>) {
      return value == T{};
    } else if constexpr (Optional<T> || std::is_arithmetic_v<T> || std::same_as<T, Frame>) {
      return !static_cast<bool>(value);
    } else {
      return false;
    }
  }

  template <typename T>
  Json write(T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      return value;
    } else if constexpr (Text<T>) {
      return number_of(value);
    } else if constexpr (Optional<T>) {
      return value ? write(*value) : Json();
    } else if constexpr (Vector<T>) {
      Json array = Json::array();
      for (auto& item : value) array.push_back(write(item));
      return array;
    } else {
      Json object = Json::object();
      const auto member = [&](const char* name, auto& field) {
        if (!is_default(field)) object[name] = write(field);
      };
      transfer(member, value);
      return object;
    }
  }

  size_t number_of(std::string_view text) {
    if (const auto known = numbers_.find(text); known != numbers_.end()) return known->second;
    new_strings_.push_back(text);
    return numbers_.emplace(text, numbers_.size()).first->second;
  }

  StringMap<size_t> numbers_;
  Json new_strings_ = Json::array();
};

Entry entry_of(const Input& input) {
  return {.files = {{input.name, input.format, input.bytes, input.lines, input.problem_count,
                     input.problems}}};
}

}  // namespace

Status write_digest(Analyses& analyses, ChunkSink& output) {
  if (!analyses.has(Facet::kCompiles)) {
    return Error{
        "Only `TORCH_TRACE` and `TORCH_LOGS` logs have digests, and this log is of another kind."};
  }
  std::map<const Input*, Processes> by_input;
  for (const Process* process : analyses.processes()) by_input[process->input].push_back(process);

  const std::unique_ptr<ChunkSink> packer = make_gzip_encoder(output);
  packer->feed(to_text({{kHeaderKey, kVersion}}) + '\n');
  Reducer reducer(analyses);
  EntryEncoder encoder;
  Md5 hash;
  const auto write = [&](Entry entry) {
    const std::string line = encoder.encode(std::move(entry));
    hash.add(line);
    packer->feed(line);
  };
  for (const Input& input : analyses.log().inputs) {
    if (by_input.contains(&input)) write(entry_of(input));
    for (const Process* process : by_input[&input]) write(reducer.reduce(*process));
  }
  packer->feed(to_text({{"md5", hash.hex()}}) + '\n');
  packer->finish();
  return Done{};
}

}  // namespace tlview::digest
