#include "base/field_reader.h"

#include "base/text.h"
#include "base/wording.h"

namespace tlview {

const Json* FieldReader::Members::find(const char* key, bool may_be_missing) {
  const auto found = object_.find(keys_.emplace_back(key));
  if (found != object_.end()) return &*found;
  if (!may_be_missing && missing_ == nullptr) missing_ = key;
  return nullptr;
}

// A misspelt key is also a missing one, and its spelling is the better clue.
void FieldReader::Members::finish() const {
  if (!reader_.expect(object_.is_object(), "an object")) return;
  for (const auto& [key, value] : object_.get_ref<const Json::object_t&>()) {
    if (std::ranges::count(keys_, std::string_view(key)) != 0) continue;
    const std::vector<std::string> known(keys_.begin(), keys_.end());
    reader_.fail(key, concat("is not known. The fields are ", list_of(known, known.size())));
  }
  if (missing_ != nullptr) reader_.fail(missing_, "is missing");
}

void FieldReader::fail(std::string_view key, std::string_view complaint) {
  if (error_) return;
  std::vector<std::string_view> path = path_;
  if (!key.empty()) path.push_back(key);
  error_ = Error{concat(path.empty() ? "The JSON" : code(join(path, ".")), ' ', complaint, '.'),
                 ErrorCode::kBadRequest};
}

bool FieldReader::expect(bool holds, std::string_view expected) {
  if (!holds) fail({}, concat("must be ", expected));
  return holds;
}

size_t FieldReader::read_choice(const Json& json, std::span<const char* const> names) {
  for (size_t index = 0; json.is_string() && index < names.size(); ++index) {
    if (json.get_ref<const std::string&>() == names[index]) return index;
  }
  fail({}, concat("must be one of ", join(names, ", ")));
  return 0;
}

}  // namespace tlview
