#include "report/digest/digest.h"

#include <concepts>
#include <map>
#include <utility>

#include "base/json.h"
#include "base/md5.h"
#include "base/ranges.h"
#include "base/string_map.h"
#include "importers/digest/layout.h"
#include "io/packing.h"
#include "store/record_kinds.h"

namespace tlview::digest {
namespace {

// Each string and stack is written once, on the first line that uses it, and referred to by number.
// What is empty is left out.
class EntryEncoder {
 public:
  // `records` has the digest's number for each record of the process, or kNoIndex.
  void begin_process(std::vector<uint32_t> records) { records_ = std::move(records); }

  template <HasFields T>
  std::string encode(const T& object) {
    return to_text(write(object));
  }

  // Closes an entry, with the strings and stacks that it was the first to use.
  std::string end_entry() {
    return concat(new_stacks_.empty()
                      ? ""
                      : R"(,"stacks":)" + to_text(std::exchange(new_stacks_, Json::array())),
                  R"(,"strings":)", to_text(std::exchange(new_strings_, Json::array())), "}\n");
  }

 private:
  template <typename T>
  Json write(const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      return value;
    } else if constexpr (std::same_as<T, RecordIndex>) {
      return value == kNoIndex || records_[value] == kNoIndex ? Json() : Json(records_[value]);
    } else if constexpr (std::same_as<T, const Stack*>) {
      const auto [known, is_new] = stacks_.try_emplace(identity_of(*value), stacks_.size());
      if (is_new) new_stacks_.push_back(write(*value));
      return known->second;
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      if (const auto known = strings_.find(value); known != strings_.end()) return known->second;
      new_strings_.push_back(value);
      return strings_.emplace(value, strings_.size()).first->second;
    } else if constexpr (InstanceOf<T, std::optional> || InstanceOf<T, std::unique_ptr>) {
      return write(*value);
    } else if constexpr (InstanceOf<T, std::vector>) {
      Json array = Json::array();
      for (const auto& item : value) array.push_back(write(item));
      return array;
    } else {
      Json object = Json::object();
      for_each_field(value, [&]<typename Field>(std::string_view key, const Field& field) {
        if (is_blank(field)) return;
        Json written = this->write(field);
        if (!written.empty() || InstanceOf<Field, std::optional>) object[key] = std::move(written);
      });
      return object;
    }
  }

  template <typename T>
  static bool is_blank(const T& value) {
    if constexpr (requires { value.empty(); }) {
      return value.empty();
    } else if constexpr (HasFields<T> || std::same_as<T, RecordIndex>) {
      return false;  // that shows once it is written
    } else {
      return !static_cast<bool>(value);
    }
  }

  StringMap<size_t> strings_;
  StringMap<size_t> stacks_;
  Json new_strings_ = Json::array();
  Json new_stacks_ = Json::array();
  std::vector<uint32_t> records_;
};

template <typename Facts, typename... Owner>
Facts all_facts(const Owner&... owner) {
  Facts facts;
  for_each_field(facts, [&]<typename Fact>(std::string_view, std::unique_ptr<Fact>& kept) {
    kept = std::make_unique<Fact>(fact_of<Fact>(owner...));
  });
  return facts;
}

KeptProcess without_compiles(const Process& process) {
  KeptProcess kept = {.pid = process.pid,
                      .rank = process.rank,
                      .is_forked = process.is_forked,
                      .start = process.start,
                      .identity = process.digest,
                      .torch_version = process.torch_version,
                      .source_files = process.source_files,
                      .record_count = process.record_count,
                      .holds = digest_contents(),
                      .facts = all_facts<ProcessFacts>(process)};
  // A remark may be any of the program's output.
  kept.alerts =
      those_where(process.alerts, [](auto& each) { return each.kind != Alert::Kind::kRemark; });
  if (process.facts) {
    for (const std::string_view name : process.facts->lacking) std::erase(kept.holds, name);
  }
  for (const auto& [topic, name] : kTopicNames) {
    if (process.topics.has(topic)) kept.topics.push_back(name);
  }
  return kept;
}

using TypeNumbers = std::map<KeptType, uint32_t>;

using Write = std::function<void(std::string_view)>;

// So that more members can follow. The object has some.
std::string left_open(std::string object) {
  object.pop_back();
  return object;
}

// A compile at a time, since a process may have tens of thousands.
void write_process(const Process& process, TypeNumbers& types, EntryEncoder& encoder,
                   const Write& write) {
  struct Listed {
    uint32_t record;
    uint32_t type;
    uint32_t lap;
  };
  Entry entry;
  std::vector<std::vector<Listed>> by_compile(process.compiles.size() + 1);  // the last is of none
  std::vector<uint32_t> numbers;
  uint32_t count = 0;
  uint32_t lap = 0;
  uint32_t compile = 0;
  for (const Record& record : process.records.part()) {
    const auto index = static_cast<uint32_t>(numbers.size());
    const RecordType& type = *record.type;
    const bool is_kept =
        !type.is_event && (is_kept_by_digest(type.name) || is_kept_by_digest(type.kind));
    numbers.push_back(is_kept ? count++ : kNoIndex);
    if (!is_kept) continue;
    const auto [number, is_new] =
        types.try_emplace({type.kind, type.name, record.is_artifact(), type.claims_json},
                          static_cast<uint32_t>(types.size()));
    if (is_new) entry.types.push_back(number->first);
    if (record.compile < std::exchange(compile, record.compile)) ++lap;
    (compile == kNoIndex ? by_compile.back() : by_compile[compile])
        .push_back({index, number->second, lap});
  }
  const auto keep = [&](const Listed& each) {
    return KeptRecord{each.type, process.records[each.record].attempt, each.lap,
                      all_facts<RecordFacts>(process, each.record)};
  };
  encoder.begin_process(std::move(numbers));
  KeptProcess kept = without_compiles(process);
  kept.index = map_each(by_compile.back(), keep);
  write(entry.types.empty() ? "{" : left_open(encoder.encode(entry)) + ',');
  write(concat(R"("processes":[)", left_open(encoder.encode(kept)), R"(,"compiles":[)"));
  for (const Compile& each : process.compiles) {
    if (each.index != 0) write(",");
    write(encoder.encode(
        KeptCompile{each, all_facts<CompileFacts>(each), map_each(by_compile[each.index], keep)}));
  }
  write("]}]" + encoder.end_entry());
}

Entry entry_of(const Input& file, std::string_view format) {
  return {
      .files = {{file.name, format, file.bytes, file.lines, file.problem_count, file.problems}}};
}

}  // namespace

Status write_digest(Analyses& analyses, ChunkSink& output) {
  if (!analyses.has(Facet::kCompiles)) {
    return Error{
        "Only `TORCH_TRACE` and `TORCH_LOGS` logs have digests, and this log is of another kind."};
  }
  std::map<const Input*, Processes> by_input;
  for (const Process* process : compiling_among(analyses.processes()))
    by_input[&process->input->whole()].push_back(process);

  const std::unique_ptr<ChunkSink> packer = make_gzip_encoder(output);
  packer->feed(to_text({{kHeaderKey, kVersion}}) + '\n');
  TypeNumbers types;
  EntryEncoder encoder;
  Md5 hash;
  const auto write = [&](std::string_view text) {
    hash.add(text);
    packer->feed(text);
  };
  for (const Input& input : analyses.log().inputs) {
    std::string_view format;  // a file may have several
    for (const Process* process : by_input[&input]) {
      if (std::exchange(format, process->input->format) != process->input->format) {
        write(left_open(encoder.encode(entry_of(input, format))));
        write(encoder.end_entry());
      }
      write_process(*process, types, encoder, write);
    }
  }
  packer->feed(to_text({{"md5", hash.hex()}}) + '\n');
  packer->finish();
  return Done{};
}

}  // namespace tlview::digest
