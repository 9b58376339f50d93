#pragma once

#include <vector>

#include "base/string_map.h"
#include "importers/torch_logs/message.h"
#include "store/log.h"

namespace tlview::torch_logs {

// Makes a process's records. Most messages are one line of something longer, such as a trace of
// bytecode, so those of one option and one compile share a record.
class RecordKeeper {
 public:
  RecordKeeper(Log& log, Process& process) : log_(log), process_(process) {}

  // Each gives the record's index.
  uint32_t add_artifact(const Message& message, Compile* compile);
  uint32_t add_without_payload(std::string_view kind, const Message& message, Compile* compile);
  // Starts an artifact that later pieces will join.
  void begin_run(const Message& message, Compile* compile);
  void add_to_run(const Message& message, Compile* compile);

 private:
  struct Run {
    std::string tag;
    uint32_t record = 0;
  };

  const RecordType* type_called(std::string_view name);

  Log& log_;
  Process& process_;
  StringMap<const RecordType*> types_;
  std::vector<Run> runs_;
};

}  // namespace tlview::torch_logs
