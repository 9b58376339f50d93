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

class SortedJson {
 public:
  static constexpr int kCompact = -1;

  // `depth` is that of the first line.
  explicit SortedJson(std::string& output, int depth = 0) : output_(output), depth_(depth) {}

  // Takes JSON that has been checked.
  void add(std::string_view value);
  // Of members with one key, the last counts.
  void add_object(const std::vector<JsonMember>& members);
  // Whether NaN or Infinity had to be written as null.
  bool is_lossy() const { return is_lossy_; }

 private:
  void add_array(std::string_view array);
  void add_string(std::string_view quoted);
  void add_number(std::string_view number);
  void begin_item(bool is_first);
  void end_items(char closing);

  std::string& output_;
  int depth_;
  bool is_lossy_ = false;
};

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
