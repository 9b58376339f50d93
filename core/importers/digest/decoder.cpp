#include "importers/digest/decoder.h"

#include <type_traits>
#include <utility>

#include "base/json_reader.h"

namespace tlview::digest {
namespace {

class ValueReader {
 public:
  explicit ValueReader(const std::vector<std::string_view>& strings) : strings_(strings) {}

  bool is_sound() const { return is_sound_; }

  template <typename T>
  void read(JsonValue json, T& value) {
    if constexpr (std::same_as<T, bool>) {
      value = json.is_true();
    } else if constexpr (std::same_as<T, double>) {
      value = json.number().value_or(0);
    } else if constexpr (std::integral<T>) {
      const std::optional<int64_t> number = json.integer();
      if (expect(number && std::in_range<T>(*number))) value = static_cast<T>(number.value_or(0));
    } else if constexpr (std::is_enum_v<T>) {
      value =
          static_cast<T>(index_below(static_cast<size_t>(last_of(value)) + 1, json).value_or(0));
    } else if constexpr (Text<T>) {
      if (const auto index = index_below(strings_.size(), json)) value = strings_[*index];
    } else if constexpr (Optional<T>) {
      read(json, value.emplace(typename T::value_type{}));
    } else if constexpr (Vector<T>) {
      expect(json.is_array());
      for (const JsonValue item : json.items()) read(item, value.emplace_back());
    } else {
      expect(json.is_object());
      const auto member = [&](std::string_view name, auto& field) {
        if (const JsonValue stored = json[name]) read(stored, field);
      };
      transfer(member, value);
    }
  }

 private:
  bool expect(bool holds) {
    is_sound_ = is_sound_ && holds;
    return holds;
  }

  std::optional<size_t> index_below(size_t end, JsonValue json) {
    const int64_t index = json.integer().value_or(-1);
    if (!expect(index >= 0 && std::cmp_less(index, end))) return std::nullopt;
    return static_cast<size_t>(index);
  }

  const std::vector<std::string_view>& strings_;
  bool is_sound_ = true;
};

}  // namespace

std::optional<Entry> EntryDecoder::decode(std::string_view line) {
  const JsonDocument document(line);
  for (const JsonValue text : document.root()["strings"].items())
    strings_.push_back(pool_.intern(text.string()));
  ValueReader reader(strings_);
  Entry entry;
  reader.read(document.root(), entry);
  if (!reader.is_sound()) return std::nullopt;
  return entry;
}

}  // namespace tlview::digest
