#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_skim.h"
#include "tlparse/folder.h"

// JSON as tlparse writes it: keys sorted, text as UTF-8, and indented by two or not at all.
namespace tlview::tlparse {

// One object on a line of its own. The values have been checked.
std::string json_line(const std::vector<JsonMember>& members);

// Nothing for text that is not standard JSON.
std::optional<std::string> sorted_json(std::string_view text);

// A file that holds one array of objects, written as they come.
class ArrayFile {
 public:
  ArrayFile(Folder& folder, std::string path) : folder_(folder), path_(std::move(path)) {}

  void add(const std::vector<JsonMember>& members);
  void add(std::string_view object);
  bool empty() const { return !file_; }
  // With no item there is no file.
  void finish();

 private:
  Folder& folder_;
  std::string path_;
  std::unique_ptr<ChunkSink> file_;
  std::string text_;
};

}  // namespace tlview::tlparse
