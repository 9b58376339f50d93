#include "analysis/artifacts/artifacts.h"

#include <algorithm>
#include <map>

#include "analysis/artifacts/tlparse_names.h"
#include "base/ranges.h"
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

// Each is numbered among those given that have its directory and stem.
std::vector<Artifact> name_artifacts(const Process& process,
                                     const std::vector<const Record*>& records) {
  std::map<std::string, uint32_t> uses;
  std::vector<Artifact> artifacts;
  for (const Record* record : records) {
    if (!record->is_artifact()) continue;
    const std::string stem =
        concat(process.prefix, directory_of(process.compile_of(*record), *record), '/',
               safe_stem(record->type->name));
    const std::string_view extension = record->type->claims_json ? ".json" : ".txt";
    artifacts.push_back({concat(stem, '_', uses[stem]++, extension), &process, record});
  }
  return artifacts;
}

std::optional<Artifact> find_in(const Process& process, std::string_view name) {
  consume(name, process.label + '/');
  const std::string_view directory = before(name, "/");
  const Record* by_tlparse = find_by_tlparse_name(process, name);
  std::vector<const Record*> beside;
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
    if (*in_directory) beside.push_back(&record);
  }
  for (Artifact& artifact : name_artifacts(process, beside)) {
    if (artifact.record == by_tlparse || artifact.name == concat(process.prefix, name)) {
      return std::move(artifact);
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Artifact> list_artifacts(const Process& process) {
  return name_artifacts(process, map_each(process.records, [](auto& record) { return &record; }));
}

std::vector<Artifact> list_artifacts(const Compile& compile) {
  return list_artifacts(*compile.process, compile.records.whole());
}

std::vector<Artifact> list_artifacts(const Process& process, const std::vector<uint32_t>& records) {
  const auto record_at = [&](uint32_t index) { return &process.records[index]; };
  return name_artifacts(process, map_each(records, record_at));
}

// Only records of one name share a count, and a digest has all of those or none.
std::string artifact_name(const Process& process, const Record& record) {
  std::vector<const Record*> beside;
  if (const Compile* compile = process.compile_of(record)) {
    for (const uint32_t index : compile->records.part()) beside.push_back(&process.records[index]);
  } else {
    for (const Record& other : process.records.part()) {
      if (other.compile == kNoIndex) beside.push_back(&other);
    }
  }
  std::vector<Artifact> named = name_artifacts(process, beside);
  return std::move(find_by(named, &record, &Artifact::record)->name);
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
