#include "importers/digest/importer.h"

#include <map>
#include <set>
#include <tuple>

#include "base/json_reader.h"
#include "base/md5.h"
#include "base/text.h"
#include "importers/digest/decoder.h"
#include "importers/digest/restorer.h"
#include "importers/digest/version_1.h"
#include "io/line_sink.h"

namespace tlview::digest {
namespace {

std::string header_opening() { return concat("{\"", kHeaderKey, "\":"); }

// A digest is used whole or not at all: half of one would pass for ranks that stopped early.
// Several may follow one another in a file.
class DigestSink final : public LineSink {
 public:
  DigestSink(Log& log, Input& input, Restorer& restorer)
      : log_(log), input_(input), restorer_(restorer) {}

 private:
  struct OpenDigest {
    EntryDecoder decoder;
    std::optional<Upgrader> upgrader;
    Md5 hash;
    std::vector<Entry> entries;
  };

  void read_lines(std::string_view lines, uint64_t /*offset*/) override {
    while (!lines.empty()) {
      ++line_;
      read_line(take_line(lines));
    }
  }

  void read_line(std::string_view line) {
    if (line.starts_with(header_opening())) {
      begin(line);
    } else if (open_ && consume(line, R"({"md5":")")) {
      if (before(line, "\"") != open_->hash.hex()) refuse("it does not match its checksum");
      if (open_ && !restorer_.restore(open_->entries, input_)) refuse(kDoesNotFit);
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
    open_.emplace(OpenDigest{EntryDecoder(log_, restorer_.stacks)});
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

  void end(uint64_t total_bytes, bool /*has_final_newline*/) override {
    refuse("it is cut off");
    input_.bytes = total_bytes;
    input_.lines = line_;
  }

  Log& log_;
  Input& input_;
  Restorer& restorer_;
  uint32_t line_ = 0;
  std::optional<OpenDigest> open_;
};

class DigestImporter final : public Importer {
 public:
  explicit DigestImporter(Log& log) : log_(log), restorer_(log) {}

  std::string_view format() const override { return kFormat; }

  Match match(std::string_view head) const override {
    return has_line_beginning(head, header_opening()) ? Match::kCertain : Match::kNone;
  }

  Margin margin(std::string_view head) const override {
    return Margin::around(head, head.find(header_opening()));
  }

  std::unique_ptr<ChunkSink> open(Input& input, std::string_view /*head*/) override {
    return std::make_unique<DigestSink>(log_, input, restorer_);
  }

  // A process may be in two digests, or beside its own log. The fuller counts, and then the log.
  void finish() override {
    const auto identity = [](const Process& process) {
      return std::tuple(process.pid, process.rank, process.start, process.digest);
    };
    const auto worth = [](const Process& process) {
      return std::pair(process.record_count, process.input->digest == nullptr);
    };
    std::map<decltype(identity(Process())), const Process*> best;
    for (const auto& process : log_.processes) {
      const Process*& known = best[identity(*process)];
      if (known == nullptr || worth(*known) < worth(*process)) known = process.get();
    }
    std::set<const Process*> copies;
    std::set<const Input*> used;
    for (const auto& process : log_.processes) {
      const Process* known = best[identity(*process)];
      const bool has_digest = known->input->digest != nullptr || process->input->digest != nullptr;
      if (known != process.get() && has_digest) {
        copies.insert(process.get());
      } else {
        used.insert(process->input);
      }
    }
    std::erase_if(log_.processes, [&](const auto& each) { return copies.contains(each.get()); });
    log_.inputs.remove_if(
        [&](const Input& input) { return input.digest != nullptr && !used.contains(&input); });
  }

 private:
  Log& log_;
  Restorer restorer_;
};

}  // namespace

std::unique_ptr<Importer> make_importer(Log& log) { return std::make_unique<DigestImporter>(log); }

}  // namespace tlview::digest
