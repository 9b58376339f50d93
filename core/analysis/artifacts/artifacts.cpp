#include "analysis/artifacts/artifacts.h"

#include <algorithm>
#include <map>

#include "analysis/artifacts/tlparse_names.h"
#include "base/text.h"
#include "base/wording.h"
#include "store/facts.h"

namespace tlview {
namespace {

constexpr size_t kMaxStemBytes = 150;

std::string directory_of(const Compile* compile, const Record& record) {
  if (compile == nullptr) return "-_-_-";
  const CompileId& id = compile->id;
  return concat(id.autograd ? concat('!', *id.autograd, '_') : "", id_part(id.frame), '_',
                id_part(id.number), '_', record.attempt,
                compile->generation != 0 ? concat('~', compile->generation + 1) : "");
}

// The log chooses the name, and it must be harmless as a file name and on a command line.
std::string safe_stem(std::string_view name) {
  std::string stem(name.substr(0, kMaxStemBytes));
  for (char& c : stem) {
    if (!is_word_char(c) && c != '.' && c != '-') c = '_';
  }
  return stem;
}

class Namer {
 public:
  explicit Namer(const Process& process) : process_(process) {}

  void add(const Record& record) {
    if (!record.is_artifact()) return;
    const std::string stem =
        concat(process_.prefix, directory_of(process_.compile_of(record), record), '/',
               safe_stem(record.type->name));
    const std::string_view extension = record.type->claims_json ? ".json" : ".txt";
    artifacts_.push_back({concat(stem, '_', uses_[stem]++, extension), &process_, &record});
  }

  std::vector<Artifact> take() { return std::move(artifacts_); }

 private:
  const Process& process_;
  std::map<std::string, uint32_t> uses_;
  std::vector<Artifact> artifacts_;
};

std::optional<Artifact> find_in(const Process& process, std::string_view name) {
  consume(name, process.label + '/');
  const std::string_view directory = before(name, "/");
  const Record* by_tlparse = find_by_tlparse_name(process, name);
  Namer namer(process);
  // Numbers are counted within a directory, so the others need no names.
  std::pair<uint32_t, uint16_t> previous;
  std::optional<bool> in_directory;
  for (const Record& record : process.records) {
    if (!record.is_artifact()) continue;
    if (const std::pair place(record.compile, record.attempt); !in_directory || place != previous) {
      previous = place;
      in_directory = by_tlparse != nullptr
                         ? record.compile == by_tlparse->compile
                         : directory_of(process.compile_of(record), record) == directory;
    }
    if (*in_directory) namer.add(record);
  }
  for (Artifact& artifact : namer.take()) {
    if (artifact.record == by_tlparse || artifact.name == concat(process.prefix, name)) {
      return std::move(artifact);
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Artifact> list_artifacts(const Process& process) {
  Namer namer(process);
  for (const Record& record : process.records) namer.add(record);
  return namer.take();
}

std::vector<Artifact> list_artifacts(const Compile& compile) {
  return list_artifacts(*compile.process, compile.records.whole());
}

std::vector<Artifact> list_artifacts(const Process& process, const std::vector<uint32_t>& records) {
  Namer namer(process);
  for (const uint32_t index : records) namer.add(process.records[index]);
  return namer.take();
}

// Only records of one name share a count, and a digest has all of those or none.
std::string artifact_name(const Process& process, const Record& record) {
  Namer namer(process);
  if (const Compile* compile = process.compile_of(record)) {
    for (const uint32_t index : compile->records.part()) namer.add(process.records[index]);
  } else {
    for (const Record& other : process.records.part()) {
      if (other.compile == kNoIndex) namer.add(other);
    }
  }
  std::vector<Artifact> beside = namer.take();
  return std::move(std::ranges::find(beside, &record, &Artifact::record)->name);
}

ArtifactCount ArtifactCount::read(const Process& process) {
  return {static_cast<uint64_t>(std::ranges::count_if(process.records, &Record::is_artifact))};
}

Result<Artifact> find_artifact(const Processes& processes, std::string_view name) {
  consume(name, "./");
  std::vector<Artifact> found;
  std::vector<std::string> names;
  for (const Process* process : processes) {
    if (std::optional<Artifact> artifact = find_in(*process, name)) {
      names.push_back(code(artifact->name));
      found.push_back(std::move(*artifact));
    }
  }
  if (found.size() == 1) return found.front();
  if (found.empty()) return Error{concat("This log has no artifact called ", code(name), ".")};
  return Error{
      concat("Several processes have that artifact. Choose from ", list_of(names, 4), ".")};
}

}  // namespace tlview
