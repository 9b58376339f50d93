#include "importers/comm_debug/importer.h"

#include <algorithm>
#include <set>
#include <span>

#include "base/text.h"
#include "importers/comm_debug/json_dump.h"
#include "importers/comm_debug/table.h"

namespace tlview::comm_debug {
namespace {

// rank3, rank_3 or rank-3, anywhere in it.
std::optional<uint32_t> rank_in(std::string_view path) {
  const std::string name = lower_case(path);
  std::string_view rest = contains(name, "rank") ? after_last(name, "rank") : "";
  if (!consume(rest, "_")) consume(rest, "-");
  return consume_integer<uint32_t>(rest);
}

// The last `parts` parts of it, without the extensions.
std::string short_name(std::string_view path, size_t parts) {
  consume_suffix(path, ".gz");
  consume_suffix(path, ".json");
  const std::vector<std::string_view> all = split(path, "/");
  return join(std::span(all).last(std::min(parts, all.size())), "-");
}

class DumpImporter final : public Importer {
 public:
  explicit DumpImporter(Log& log) : log_(log) {}

  std::string_view format() const override { return kCommDebug.name; }

  Match match(std::string_view head) const override {
    if (is_json_dump(head)) return Match::kCertain;
    return is_table(head) ? Match::kGood : Match::kNone;
  }

  Margin margin(std::string_view head) const override {
    return Margin::around(head, likely_dump_start(head));
  }

  std::unique_ptr<ChunkSink> open(Input& input, std::string_view head) override {
    return is_json_dump(head) ? open_json_dump(log_, input, head) : open_table(log_, input);
  }

  // A dump does not say whose it is, so the names of the files are all that tells them apart.
  void finish() override {
    std::vector<Process*> dumps;
    std::set<std::optional<uint32_t>> ranks;
    std::set<std::string> names;
    for (const auto& process : log_.processes) {
      if (!process->modules) continue;
      dumps.push_back(process.get());
      ranks.insert(process->rank ? process->rank : rank_in(process->input->name));
      names.insert(short_name(process->input->name, 1));
    }
    const bool are_ranks = ranks.size() == dumps.size() && !ranks.contains(std::nullopt);
    for (Process* dump : dumps) {
      const std::string& path = dump->input->name;
      if (are_ranks && !dump->rank) dump->rank = rank_in(path);
      if (!dump->rank) dump->label = short_name(path, names.size() == dumps.size() ? 1 : 2);
    }
  }

 private:
  Log& log_;
};

}  // namespace

std::unique_ptr<Importer> make_importer(Log& log) { return std::make_unique<DumpImporter>(log); }

}  // namespace tlview::comm_debug
