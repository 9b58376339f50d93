#pragma once

#include <algorithm>
#include <deque>
#include <list>
#include <memory>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <vector>

#include "base/fields.h"
#include "base/memo.h"
#include "base/string_pool.h"
#include "io/masked_source.h"
#include "io/source.h"
#include "store/alert.h"
#include "store/compile.h"
#include "store/format.h"
#include "store/module_tree.h"
#include "store/op_log.h"
#include "store/profile.h"
#include "store/record_reader.h"
#include "store/records.h"
#include "store/redaction_note.h"
#include "store/timeline.h"
#include "store/topic.h"

namespace tlview {

struct KeptFacts;

// Something wrong with the log itself.
struct Problem {
  TL_OBJECT(Problem);
  TL_FIELD(std::string_view, kind);
  TL_FIELD(uint32_t, line);  // 0 for the file as a whole
  TL_FIELD(std::string, message);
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
  std::optional<RedactionNote> redaction;  // if tlview wrote it as a redacted copy
  const Input* digest = nullptr;           // set if the file is known only through a digest of it

  // A file with several formats in it is read again as one layer for each. A layer is the same text
  // with the other formats' lines blank.
  const Input* file = nullptr;  // of a layer
  std::set<const Format*> other_formats;
  std::list<Input> layers;
  Stretches own_lines;         // of a layer, while it is read
  bool is_superseded = false;  // the processes that were read from it do not count

  // Kept so that analyses need not handle it: the query that ran into it fails as a whole.
  mutable std::optional<Error> read_error;

  void report(std::string_view kind, uint32_t line, std::string message);
  void claim(uint64_t begin, uint64_t end) {
    if (file != nullptr) own_lines.add(begin, end);
  }
  // Whether the line is the note of a redacted copy, which is then kept.
  bool take_note(std::string_view line);
  bool has(Facet facet) const;
  const Input& whole() const { return file != nullptr ? *file : *this; }
  std::string read(uint64_t offset, size_t size) const;
  // Feeds `sink` the text again, for as long as it is wanted, and finishes it.
  void read_into(ChunkSink& sink) const;
};

// What tells processes apart. PyTorch 2.3 and 2.4 log thread ids, which are far larger than any
// pid.
inline uint64_t process_key(uint64_t pid) { return std::min(pid, uint64_t{1} << 24U); }

// Of "1225 04:14:17.498" or "2024-02-13 19:34:50,591", well enough to tell long waits from short.
std::optional<int64_t> rough_seconds(std::string_view time);

// One operating-system process: an identity, and the facets that its logs give. Compile ids mean
// nothing outside it.
struct Process {
  const Input* input = nullptr;  // that of its leading format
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

  Records records;
  uint64_t record_count = 0;
  std::deque<Compile> compiles;
  std::vector<Alert> alerts;
  Timeline timeline;
  std::unique_ptr<RecordReader> reader;
  std::shared_ptr<const KeptFacts> facts;  // only from a digest: see fact_of
  mutable StringPool fact_strings;         // of the facts that were read from the log
  mutable Memo worked_out;                 // of the finished process, and often wanted
  std::shared_ptr<const ModuleTree> modules;
  std::unique_ptr<OpLog> ops;
  std::shared_ptr<const Profile> profile;

  // What it wrote in other formats, each as its importer read it. Their facets have been added to
  // the above, so only code that goes through the text itself needs them.
  std::vector<std::unique_ptr<Process>> parts;

  const Format& format() const { return *format_called(input->format); }
  bool has(Facet facet) const;
  // Whether it has more than stray warnings.
  bool has_content() const {
    return !records.empty() || !compiles.empty() || modules || ops || profile;
  }
  bool has_errors() const { return std::ranges::any_of(alerts, &Alert::is_error); }
  // Itself, then its parts.
  std::vector<const Process*> with_parts() const;
  // The process or part that read it; null if it lacks that facet.
  const Process* part_with(Facet facet) const;
  bool wrote_to(const Input& file) const;
  const Process& part_with(const Record& record) const {
    return record.part == 0 ? *this : *parts[record.part - 1];
  }
  // Those in `input`.
  auto own_records() const {
    return std::ranges::subrange(records.begin(),
                                 std::ranges::upper_bound(records, 0, {}, &Record::part));
  }
  // Adds a record of its last part, and gives the index.
  uint32_t adopt(Record record, Compile* compile);

  const Compile* compile_of(const Record& record) const {
    return record.compile == kNoIndex ? nullptr : &compiles[record.compile];
  }
  std::string payload(const Record& record) const { return reader->payload(record).text; }
};

// The processes that a question is about.
using Processes = std::vector<const Process*>;

bool any_has(const Processes& processes, Facet facet);
// Those with the compiles facet; all of them if none has it.
Processes compiling_among(const Processes& processes);

// The index of everything that was opened together. Payloads stay in the inputs.
struct Log {
  StringPool strings;
  std::deque<Stack> stacks;
  std::deque<RecordType> record_types;
  Memo unfinished;                             // what importers keep from one file to the next
  std::vector<std::unique_ptr<Log>> absorbed;  // read by other threads, and kept for what they own
  std::list<Input> inputs;
  std::vector<std::unique_ptr<Process>> processes;
  // Reading stopped early, to show something soon. Where it ends then says nothing of the run.
  bool is_beginning = false;

  // With strings that last as long as the log.
  Frame keep(const Frame& frame) {
    return {strings.intern(frame.file), frame.line, strings.intern(frame.function),
            strings.intern(frame.code), frame.is_cpp};
  }

  // The processes and parts that were read from `input`, or from its layers.
  Processes written_to(const Input& input) const;
  // From 1. A part has the number of its process.
  size_t number_of(const Process& process) const;
  // Call once, when every input is read. Orders and labels the processes, whatever their files are
  // called, and gives each compile its share of the timeline.
  void finish();
  // Tells this log from others by its leading format, however it was packed or named. Links store
  // it: do not change it.
  std::string fingerprint() const;
};

}  // namespace tlview
