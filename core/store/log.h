#pragma once

#include <algorithm>
#include <deque>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/string_pool.h"
#include "io/source.h"
#include "store/compile.h"
#include "store/module_tree.h"
#include "store/op_log.h"
#include "store/record_reader.h"
#include "store/timeline.h"
#include "store/topic.h"

namespace tlview {

// Something wrong with the log itself.
struct Problem {
  std::string_view kind;
  uint32_t line = 0;  // 0 for the file as a whole
  std::string message;
};

// One file, as the text that it unpacks to.
struct Input {
  static constexpr size_t kMaxProblems = 1000;

  std::string name;
  std::shared_ptr<Source> source;
  std::string_view format;  // empty if it is not a log
  uint64_t bytes = 0;
  uint64_t lines = 0;
  std::vector<Problem> problems;  // the first kMaxProblems
  uint64_t problem_count = 0;
  const Input* digest = nullptr;  // set if the file is known only through a digest of it
  // Kept so that analyses need not handle it: the query that ran into it fails as a whole.
  mutable std::optional<Error> read_error;

  void report(std::string_view kind, uint32_t line, std::string message);
  std::string read(uint64_t offset, size_t size) const;
};

// What tells processes apart. PyTorch 2.3 and 2.4 log thread ids, which are far larger than any
// pid.
inline uint64_t process_key(uint64_t pid) { return std::min(pid, uint64_t{1} << 24U); }

// What one operating-system process logged. Compile ids mean nothing outside it.
struct Process {
  const Input* input = nullptr;
  uint64_t pid = 0;
  std::optional<uint32_t> rank;
  bool is_forked = false;
  std::string label;   // unique in the log: "rank_0", "pid_4711", or what an importer chose
  std::string prefix;  // for names: the label and a slash, or nothing if it is the only process
  std::string start;   // the time of its first record, in a form that sorts
  std::string digest;  // of its first records
  std::string_view torch_version;
  Topics topics = Topics::all();
  std::vector<std::string_view> source_files;  // the full paths that its stacks mention

  std::deque<Record> records;
  uint64_t record_count = 0;
  uint64_t omitted_artifacts = 0;  // those that a digest left out
  std::deque<Compile> compiles;
  Timeline timeline;
  std::unique_ptr<RecordReader> reader;
  std::unique_ptr<ModuleTree> modules;  // only for a CommDebugMode dump, which has nothing else
  std::unique_ptr<OpLog> ops;

  const Compile* compile_of(const Record& record) const {
    return record.compile == kNoIndex ? nullptr : &compiles[record.compile];
  }
  std::string payload(const Record& record) const { return reader->payload(record).text; }
};

// The processes that a question is about.
using Processes = std::vector<const Process*>;

// The index of everything that was opened together. Payloads stay in the inputs.
struct Log {
  StringPool strings;
  std::deque<Stack> stacks;
  std::deque<RecordType> record_types;
  std::vector<std::unique_ptr<Log>> parts;  // read by other threads, and kept for what they own
  std::list<Input> inputs;
  std::vector<std::unique_ptr<Process>> processes;
  // Reading stopped early, to show something soon. Where it ends then says nothing of the run.
  bool is_beginning = false;

  // With strings that last as long as the log.
  Frame keep(const Frame& frame) {
    return {strings.intern(frame.file), frame.line, strings.intern(frame.function),
            strings.intern(frame.code), frame.is_cpp};
  }

  // Call once, when every input is read. Orders and labels the processes, whatever their files are
  // called, and gives each compile its share of the timeline.
  void finish();
  // Tells this log from others, however it was packed or named. Links store it: do not change it.
  std::string fingerprint() const;
};

}  // namespace tlview
