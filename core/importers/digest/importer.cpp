#include <map>
#include <set>
#include <tuple>

#include "base/json_reader.h"
#include "base/md5.h"
#include "base/text.h"
#include "importers/digest/decoder.h"
#include "importers/digest/restorer.h"
#include "importers/digest/version_1.h"
#include "importers/importer.h"
#include "importers/input_sink.h"

namespace tlview::digest {
namespace {

std::string header_opening() { return concat("{\"", kHeaderKey, "\":"); }

// A digest is used whole or not at all: half of one would pass for ranks that stopped early.
// Several may follow one another in a file.
class DigestSink final : public InputSink {
 public:
  using InputSink::InputSink;

 private:
  struct OpenDigest {
    EntryDecoder decoder;
    std::optional<Upgrader> upgrader;
    Md5 hash;
    std::vector<Entry> entries;
  };

  void read_lines(std::string_view lines, uint64_t offset) override {
    for_each_line(lines, offset, [&](const RawLine& raw) { read_line(raw.text); });
  }

  void read_line(std::string_view line) {
    if (line.starts_with(header_opening())) {
      begin(line);
    } else if (open_ && consume(line, R"({"md5":")")) {
      if (before(line, "\"") != open_->hash.hex()) refuse("it does not match its checksum");
      if (open_ && !restore(open_->entries, input_, log_)) refuse(kDoesNotFit);
      open_.reset();
    } else if (open_ && !trim(line).empty()) {
      open_->hash.add(line).add("\n");
      const JsonDocument json(line);
      Entry& entry = open_->entries.emplace_back(open_->decoder.decode(json.root()));
      if (open_->upgrader) open_->upgrader->upgrade(json.root(), open_->decoder, entry);
      if (!open_->decoder.fault().empty()) refuse(open_->decoder.fault());
    }
  }

  void begin(std::string_view line) {
    refuse("it is cut off");
    const JsonDocument header(line);
    const JsonValue version = header.root()[kHeaderKey];
    if (version.integer() > kVersion) {
      input_.report("unreadable", line_,
                    concat("This digest is of version ", version.text(), ", and this tlview reads ",
                           "up to version ", kVersion, ". Update it."));
      return;
    }
    open_.emplace(OpenDigest{EntryDecoder(log_, log_.unfinished.shared<SharedStacks>())});
    if (version.integer() == 1) open_->upgrader.emplace(log_.strings);
    if (version.integer() < 1) refuse("it has no version");
  }

  void refuse(std::string_view reason) {
    if (!open_) return;
    open_.reset();
    input_.report("unreadable", line_,
                  concat("This digest is damaged, and was left out: ", reason,
                         ". Copy it again, or make a new one."));
  }

  void skip_long_line() override {
    ++line_;
    refuse("a line is too long");
  }

  void close(bool /*has_final_newline*/) override { refuse("it is cut off"); }

  std::optional<OpenDigest> open_;
};

Match match(std::string_view head) {
  return has_line_beginning(head, header_opening()) ? Match::kCertain : Match::kNone;
}

Margin margin(std::string_view head) { return Margin::around(head, head.find(header_opening())); }

// A process may be in two digests, or beside its own log. The fuller counts, and then the log.
void finish(Log& log) {
  const auto identity = [](const Process& process) {
    return std::tuple(process.pid, process.rank, process.start, process.digest);
  };
  const auto worth = [](const Process& process) {
    return std::pair(process.record_count, process.input->digest == nullptr);
  };
  std::map<decltype(identity(Process())), const Process*> best;
  for (const auto& process : log.processes) {
    const Process*& known = best[identity(*process)];
    if (known == nullptr || worth(*known) < worth(*process)) known = process.get();
  }
  std::set<const Process*> copies;
  std::set<const Input*> used;
  for (const auto& process : log.processes) {
    const Process* known = best[identity(*process)];
    const bool has_digest = known->input->digest != nullptr || process->input->digest != nullptr;
    if (known != process.get() && has_digest) {
      copies.insert(process.get());
    } else {
      used.insert(process->input);
    }
  }
  std::erase_if(log.processes, [&](const auto& each) { return copies.contains(each.get()); });
  log.inputs.remove_if(
      [&](const Input& input) { return input.digest != nullptr && !used.contains(&input); });
}

}  // namespace
}  // namespace tlview::digest

const tlview::Importer tlview::kDigestImporter = {
    "digest", digest::match, open_with<digest::DigestSink>, digest::margin, digest::finish};
