#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tlparse/record_walk.h"

namespace tlview::tlparse {

constexpr std::string_view kCacheMiss = "❌";
constexpr std::string_view kCacheHit = "✅";
constexpr std::string_view kCacheBypass = "❓";

// A file of the report, or a link that the log asks for.
struct Entry {
  std::string name;
  std::string url;
  uint32_t number = 0;
  bool is_link = false;
  std::optional<std::string> readable_url;
  const Process* process = nullptr;
  const Record* record = nullptr;

  // Of a cache's hit, miss or bypass; else empty.
  std::string_view marker() const;
};

// One attempt at one compile.
struct Section {
  std::string label;  // "[0/1_2]"
  std::string directory;
  std::vector<Entry> entries;
};

// What a report holds, under tlparse's names. One counter numbers all its entries.
class Contents {
 public:
  // In the order that they were met.
  const std::deque<Section>& sections() const { return sections_; }
  Section& section_of(const Visited& visited);

  // Writes and lists <directory>/<stem>_<number><extension>.
  Entry& add_file(const Visited& visited, std::string_view stem, std::string_view extension,
                  std::string_view bytes);
  Entry& add(const Visited& visited, std::string name, std::string url);
  uint32_t take_number() { return next_number_++; }

  // The text of compile_directory.json.
  std::string to_json() const;

 private:
  std::deque<Section> sections_;
  std::map<std::string, Section*> by_label_;
  uint32_t next_number_ = 0;
};

std::string label_of(const CompileId& id, uint32_t attempt);

// The log chooses names. This makes one a single part of a path, of a length that fits.
std::string safe_file_name(std::string_view name);
std::string dumped_file_path(std::string_view name);

// Writes a payload that has no file of its own, and returns its path; nothing if it is empty.
std::string write_loose_payload(const Visited& visited);

}  // namespace tlview::tlparse
