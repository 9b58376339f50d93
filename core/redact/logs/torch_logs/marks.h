#pragma once

#include <map>
#include <string>

#include "redact/logs/torch_logs/passages.h"
#include "redact/text/text_filter.h"

namespace tlview::redact {

// Writes what comes before the text of a line. A launcher's prefix may hold anything, so none is
// copied: a new one says only which process wrote the line.
class MarkWriter {
 public:
  struct Marks {
    std::string first;  // of a message's first line
    std::string later;
  };

  MarkWriter(const Log& log, TextFilter& filter) : log_(log), filter_(filter) {}

  // Shows the filter the launcher's prefix, for the hosts and addresses in it.
  void look_at(std::string_view lead);
  Marks write(const Input& input, const Passage& passage);

 private:
  const std::string& launcher(const Input& input, const torch_logs::Line& line);
  std::string prefix(const Input& input, const torch_logs::Line& line);
  uint64_t renumbered(const Input& input, uint64_t pid);

  const Log& log_;
  TextFilter& filter_;
  std::string last_lead_;
  std::map<std::pair<const Input*, std::string>, std::string> launchers_;
  std::map<std::optional<uint32_t>, uint32_t> writers_by_task_;
  std::map<std::pair<const Input*, uint64_t>, uint64_t> pids_;
};

}  // namespace tlview::redact
