#include "importers/intake.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/wording.h"
#include "importers/json_data.h"
#include "importers/mixed_text.h"
#include "importers/other_files.h"
#include "importers/repairs.h"
#include "importers/tlparse_files.h"
#include "io/archive.h"
#include "io/decoded_source.h"
#include "io/gist_part.h"
#include "io/packing.h"
#include "io/text_decoders.h"
#include "io/unicode.h"

namespace tlview {
namespace {

// Decisions are taken on heads of exactly these sizes, so that they do not depend on chunking. The
// larger ones are for a log that starts in the middle of a payload, or after other output.
constexpr std::array<size_t, 3> kHeadSizes = {size_t{16} << 10U, size_t{512} << 10U,
                                              size_t{16} << 20U};
constexpr int kMaxLayers = 8;
constexpr size_t kMaxEntries = 100'000;
// Deflate reaches 1,032 to one, and xz about 7,000 on nothing but zeros.
constexpr uint64_t kMaxExpansion = 4000;
constexpr uint64_t kFreeBytes = 64'000'000;

using Streamed = std::shared_ptr<StreamedSource>;

Streamed decoded(const std::shared_ptr<Source>& source, std::unique_ptr<Decoder> decoder) {
  return decoder ? std::make_shared<DecodedSource>(source, std::move(decoder)) : nullptr;
}

struct Fit {
  const Importer* importer = nullptr;
  Match match = Match::kNone;
  Margin margin;
};

Fit best_fit(std::string_view head) {
  Fit best;
  for (const Importer* importer : kImporters) {
    Margin margin = importer->margin(head);
    const Match match = importer->match(margin.empty() ? head : margin.remove_from(head));
    if (match > best.match) best = {importer, match, std::move(margin)};
    if (match == Match::kCertain) break;
  }
  return best;
}

// Null if `source` is plain text, or packed in an unknown way.
Streamed without_outer_layer(const std::shared_ptr<Source>& source, std::string_view name,
                             std::string_view head) {
  if (is_gzip(head)) return decoded(source, make_gzip_decoder());
  if (is_zstd(head)) return make_repacked_source(make_zstd_decoder());
  if (is_xz(head)) return make_repacked_source(make_xz_decoder());
  if (is_gist_part(head)) return decoded(source, make_gist_decoder());
  if (is_notebook(head)) return decoded(source, make_notebook_decoder());
  if (std::unique_ptr<Decoder> decoder = make_text_decoder(head))
    return decoded(source, std::move(decoder));
  // The spaces in a trace are under its checksums, and a report's files are its payloads.
  std::unique_ptr<Decoder> repairer =
      is_binary(head) || report_folder_of(name) ? nullptr : make_repairer(head);
  return repairer && best_fit(head).match != Match::kCertain ? decoded(source, std::move(repairer))
                                                             : nullptr;
}

// Takes a file that is no log, and that may be read again.
class Measurer final : public ChunkSink {
 public:
  explicit Measurer(Input& input) : input_(input) {}

  bool feed(std::string_view chunk) override {
    input_.bytes += chunk.size();
    return true;
  }
  void finish() override {}

 private:
  Input& input_;
};

// What a desktop, an editor or a package manager leaves beside the files.
bool is_litter(std::string_view path) {
  return after_last(path, "/").starts_with('.') ||
         std::ranges::any_of(split(path, "/"), holds_no_logs);
}

// What a file that was given shares with all that is unpacked from it.
struct Unpacking {
  Log& log;
  Input& given;
  uint64_t given_bytes = 0;
  uint64_t unpacked_bytes = 0;
  size_t entries = 0;
  bool is_stopped = false;

  void count(size_t bytes, int layer) {
    (layer == 0 ? given_bytes : unpacked_bytes) += bytes;
    if (unpacked_bytes > kFreeBytes + kMaxExpansion * given_bytes)
      stop(concat("It unpacks to over ", format_count(kMaxExpansion), " times its size."));
  }

  void stop(std::string_view reason) {
    if (!is_stopped) given.report("too_large", 0, concat(reason, " The rest was not read."));
    is_stopped = true;
  }
};

class Intake final : public ChunkSink, private EntryReceiver {
 public:
  Intake(Input& input, std::shared_ptr<Unpacking> unpacking, int layer,
         bool is_notebook_output = false)
      : input_(input),
        unpacking_(std::move(unpacking)),
        layer_(layer),
        is_notebook_output_(is_notebook_output) {}

  bool feed(std::string_view chunk) override {
    unpacking_->count(chunk.size(), layer_);
    wanted_ = wanted_ && !unpacking_->is_stopped;
    return take(chunk);
  }

  std::unique_ptr<Scout> make_scout() override {
    return next_ && !decoded_ ? next_->make_scout() : nullptr;
  }

  bool take(std::string_view chunk) {
    while (!next_ && !skipper_ && wanted_) {
      const std::string_view part = chunk.substr(0, kHeadSizes[attempt_] - head_.size());
      head_ += part;
      chunk.remove_prefix(part.size());
      if (head_.size() < kHeadSizes[attempt_]) return true;
      decide(++attempt_ == kHeadSizes.size());
    }
    return skipper_ ? skip_data(chunk) : pass_on(chunk);
  }

  void finish() override {
    if (skipper_) finish_skipping();
    if (!next_ && wanted_) decide(true);
    if (!next_) return;
    if (decoded_ && wanted_) decoded_->stream({}, true, *next_);
    const size_t first_problem = input_.problems.size();
    const bool is_damaged = decoded_ && !decoded_->damage().empty();
    if (is_damaged) report_damage(decoded_->damage());
    next_->finish();
    // Only now is it known how far the text got.
    if (is_damaged && first_problem < input_.problems.size())
      input_.problems[first_problem].line = static_cast<uint32_t>(input_.lines);
    if (is_text_) read_layers(unpacking_->log, input_);
    if (!is_damaged && is_text_) report_cut_character();
    if (is_bare_archive_ && input_.problems.empty()) refuse("The archive has no files in it.");
  }

 private:
  std::unique_ptr<ChunkSink> open(std::string_view name, std::shared_ptr<Source> source) override {
    if (++unpacking_->entries > kMaxEntries)
      unpacking_->stop(concat("It has over ", count_of(kMaxEntries, "file"), "."));
    if (unpacking_->is_stopped || is_litter(name)) return nullptr;
    while (consume(name, "./") || consume(name, "/")) {
    }
    is_bare_archive_ = false;
    Input& entry = unpacking_->log.inputs.emplace_back();
    entry.name = concat(input_.name, '/', name);
    entry.source = std::move(source);
    return std::make_unique<Intake>(entry, unpacking_, layer_ + 1);
  }

  void report_damage(std::string_view what) override {
    if (!unpacking_->is_stopped)
      input_.report("damaged_file", 0, concat("Only part is readable: ", what, "."));
  }

  // In console output, nothing else tells a cut line from one that lacks its newline.
  void report_cut_character() {
    const auto line = static_cast<uint32_t>(input_.lines);
    const bool is_known =
        std::ranges::find(input_.problems, line, &Problem::line) != input_.problems.end();
    if (unfinished_bytes(ending_) != 0 && !is_known)
      input_.report("cut_off", line, "The log ends in the middle of a character.");
  }

  bool pass_on(std::string_view chunk) {
    constexpr size_t kEndingBytes = 3;
    ending_ += chunk.substr(chunk.size() - std::min(chunk.size(), kEndingBytes));
    ending_.erase(0, ending_.size() - std::min(ending_.size(), kEndingBytes));
    if (wanted_) wanted_ = decoded_ ? decoded_->stream(chunk, false, *next_) : next_->feed(chunk);
    return wanted_;
  }

  void decide(bool last_chance) {
    if (is_checkpoint(head_)) return refuse(describe_other_file(head_));
    if (!choose_unpacker() && !choose_importer(last_chance || attempt_ > 1)) {
      if (!last_chance) return begin_skipping();
      std::string reason =
          is_notebook_output_ ? describe_notebook_without_log() : describe_other_file(head_);
      if (!report_folder_of(input_.name)) return refuse(std::move(reason));
      input_.report("not_a_log", 0, std::move(reason));
      next_ = std::make_unique<Measurer>(input_);
    }
    const std::string head = std::move(head_);
    pass_on(head);
  }

  // A run's folder often has data sets in it, and looking at each line for a log takes long.
  void begin_skipping() {
    if (attempt_ != 1 || has_skipped_ || report_folder_of(input_.name) ||
        !starts_with_json_lines(head_) || best_fit(head_).importer != nullptr)
      return;
    has_skipped_ = true;
    skipper_.emplace().feed(head_);
    skipped_bytes_ = head_.size();
  }

  bool skip_data(std::string_view chunk) {
    skipped_bytes_ += chunk.size();
    if (!skipper_->feed(chunk)) take_what_was_skipped();
    return wanted_;
  }

  void finish_skipping() {
    skipper_->finish();
    skipper_->is_wanted() ? refuse(describe_other_file(head_)) : take_what_was_skipped();
  }

  void take_what_was_skipped() {
    skipper_.reset();
    const std::shared_ptr<Source> source = input_.source;  // which deciding may replace
    std::string piece;
    for (uint64_t at = head_.size(); at < skipped_bytes_ && wanted_; at += piece.size()) {
      piece.resize(static_cast<size_t>(std::min<uint64_t>(kHeadSizes[1], skipped_bytes_ - at)));
      const Result<size_t> size = source->read(at, piece);
      if (!size || *size != piece.size()) return refuse("It changed while it was being read.");
      take(piece);
    }
  }

  bool choose_unpacker() {
    const bool is_archive = is_zip(head_) || is_tar(head_);
    Streamed inner = is_archive ? nullptr : without_outer_layer(input_.source, input_.name, head_);
    if (!is_archive && !inner) return false;
    if (layer_ == kMaxLayers) {
      refuse(concat("It is packed more than ", kMaxLayers, " layers deep. Unpack it first."));
    } else if (is_archive) {
      is_bare_archive_ = true;
      next_ = (is_zip(head_) ? make_zip_reader : make_tar_reader)(input_.source, *this);
    } else {
      input_.source = decoded_ = std::move(inner);
      next_ = std::make_unique<Intake>(input_, unpacking_, layer_ + 1,
                                       is_notebook_output_ || is_notebook(head_));
    }
    return true;
  }

  bool choose_importer(bool has_seen_much) {
    Fit fit = best_fit(head_);
    if (fit.match != Match::kCertain && is_source_file(input_.name)) return false;
    // A log may begin after any amount of other output. This importer looks out for them all.
    if (fit.importer == nullptr && head_.size() == kHeadSizes.back() &&
        (!is_other_kind_of_file(head_) || starts_with_json_lines(head_)))
      fit.importer = &kConsoleImporter;
    if (fit.importer == nullptr || (fit.match != Match::kCertain && !has_seen_much)) return false;
    // The formats that are certain write JSON in ASCII, and payloads with checksums.
    if (!fit.margin.empty()) {
      decoded_ = decoded(input_.source, fit.margin.make_remover());
    } else if (fit.match != Match::kCertain) {
      decoded_ = decoded(input_.source, make_legacy_decoder(head_));
    }
    if (decoded_) input_.source = decoded_;
    is_text_ = true;
    input_.format = fit.importer->format;
    next_ = fit.importer->open(
        unpacking_->log, input_,
        fit.margin.empty() ? std::string_view(head_) : fit.margin.remove_from(head_));
    return true;
  }

  void refuse(std::string message) {
    input_.report("not_a_log", 0, std::move(message));
    input_.source.reset();  // a decoder is large, and an archive may have thousands of files
    wanted_ = false;
  }

  Input& input_;
  std::shared_ptr<Unpacking> unpacking_;
  int layer_;
  bool is_notebook_output_;
  std::string head_;
  std::string ending_;  // the last bytes so far
  size_t attempt_ = 0;
  bool wanted_ = true;
  bool is_bare_archive_ = false;  // so far
  bool is_text_ = false;
  bool has_skipped_ = false;
  uint64_t skipped_bytes_ = 0;
  std::optional<DataSkipper> skipper_;
  Streamed decoded_;
  std::unique_ptr<ChunkSink> next_;
};

}  // namespace

std::unique_ptr<ChunkSink> make_intake(Log& log, Input& input) {
  return std::make_unique<Intake>(input, std::make_shared<Unpacking>(Unpacking{log, input}), 0);
}

}  // namespace tlview
