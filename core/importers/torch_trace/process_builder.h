#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/md5.h"
#include "base/string_map.h"
#include "importers/alert_list.h"
#include "importers/torch_trace/line_scanner.h"
#include "importers/torch_trace/metrics.h"
#include "importers/torch_trace/string_table.h"
#include "store/log.h"

namespace tlview::torch_trace {

// Turns one process's records into its part of the model.
class ProcessBuilder {
 public:
  // How much of a payload `end_record` needs to see.
  enum class Wanted : uint8_t { kNothing, kEnds, kAll };

  ProcessBuilder(Log& log, Input& input, const RecordLine& first);

  Process& process() { return process_; }
  StringTable& strings() { return *strings_; }
  // False if the record must come from another process that has the same pid.
  bool could_have_written(const Envelope& envelope) const;

  // Sets the type of `record`.
  Wanted begin_record(const Scanned& scanned, Record& record);
  void end_record(Record record, std::string_view payload);
  // Keeps payload lines whose own record is unreadable, as an artifact of no compile.
  void add_stray_payload(Record record);
  // Call when `strings()` has all that it will get.
  void finish();

 private:
  // What is done with a record, by its type.
  enum class Use : uint8_t { kNone, kTensors, kEvent, kString, kStart, kMetrics, kPayload };

  struct KnownType {
    const RecordType* type = nullptr;
    Use use = Use::kNone;
    bool starts_compile = false;
  };

  const KnownType& know_type(const Envelope& envelope);
  const RecordType* type_of(std::string_view kind, std::string_view name, bool claims_json,
                            std::string_view subgraph = {});
  const RecordType* type_of(const Envelope& envelope);
  Compile* compile_for(bool starts_compile);
  bool extend_run(const Record& record);

  void read_start(Compile& compile);
  uint32_t compile_named_in(std::string_view event) const;
  void add_alert(Alert::Kind kind, const Record& record, std::string_view payload);
  void read_event(Compile*& compile, const Record& record, std::string_view payload);
  void read_payload(Compile* compile, const Record& record, std::string_view payload);
  void name_functions();

  Log& log_;
  Input& input_;
  Process& process_;
  std::shared_ptr<StringTable> strings_;
  AlertList alerts_;
  Md5 digest_;

  std::unordered_map<std::string, const RecordType*> types_;
  StringMap<KnownType> known_types_;  // by the text that they were read from
  const KnownType* tensor_descriptions_ = nullptr;
  std::map<CompileId, uint32_t> latest_compiles_;
  Compile* latest_compile_ = nullptr;  // most records are of the same as the one before
  // Stacks are read last, when a forked child has its parent's strings. They repeat a great deal.
  std::unordered_map<std::string, std::vector<uint32_t>> compiles_by_start_;
  std::vector<bool> has_started_;

  // The record that has begun.
  CompileId id_;
  const KnownType* type_ = nullptr;
  std::string body_;
  MetricsRecord metrics_;
  std::vector<JsonMember> members_;
  std::string type_key_;
  std::string type_text_;
};

}  // namespace tlview::torch_trace
