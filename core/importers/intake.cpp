#include "importers/intake.h"

#include <array>

#include "base/text.h"
#include "importers/other_files.h"
#include "io/decoded_source.h"
#include "io/gist_part.h"
#include "io/gzip_decoder.h"
#include "io/text_decoders.h"

namespace tlview {
namespace {

using Importers = std::span<const std::unique_ptr<Importer>>;

// Decisions are taken on heads of exactly these sizes, so that they do not depend on chunking. The
// larger ones are for a log that starts in the middle of a payload, or after other output.
constexpr std::array<size_t, 3> kHeadSizes = {size_t{16} << 10U, size_t{512} << 10U,
                                              size_t{16} << 20U};
constexpr int kMaxLayers = 8;

std::unique_ptr<Decoder> make_decoder(std::string_view head) {
  if (is_gzip(head)) return make_gzip_decoder();
  if (is_gist_part(head)) return make_gist_decoder();
  return make_text_decoder(head);
}

class Intake final : public ChunkSink {
 public:
  Intake(Input& input, Importers importers, int layer)
      : input_(input), importers_(importers), layer_(layer) {}

  bool feed(std::string_view chunk) override {
    while (!next_ && wanted_) {
      const std::string_view part = chunk.substr(0, kHeadSizes[attempt_] - head_.size());
      head_ += part;
      chunk.remove_prefix(part.size());
      if (head_.size() < kHeadSizes[attempt_]) return true;
      decide(++attempt_ == kHeadSizes.size());
    }
    return pass_on(chunk);
  }

  void finish() override {
    if (!next_ && wanted_) decide(true);
    if (!next_) return;
    if (decoded_ && wanted_) decoded_->stream({}, true, *next_);
    const bool damaged = decoded_ && !decoded_->damage().empty();
    if (damaged) {
      input_.report("damaged_file", 0, concat("Only part is readable: ", decoded_->damage(), "."));
    }
    next_->finish();
  }

 private:
  bool pass_on(std::string_view chunk) {
    if (wanted_) wanted_ = decoded_ ? decoded_->stream(chunk, false, *next_) : next_->feed(chunk);
    return wanted_;
  }

  void decide(bool last_chance) {
    if (!choose_decoder() && !choose_importer(last_chance || attempt_ > 1)) {
      if (last_chance) refuse(describe_other_file(head_));
      return;
    }
    const std::string head = std::move(head_);
    pass_on(head);
  }

  bool choose_decoder() {
    std::unique_ptr<Decoder> decoder = make_decoder(head_);
    if (!decoder) return false;
    if (layer_ == kMaxLayers) {
      refuse(concat("It is packed more than ", kMaxLayers, " layers deep. Unpack it first."));
      return true;
    }
    decoded_ = std::make_shared<DecodedSource>(input_.source, std::move(decoder));
    input_.source = decoded_;
    next_ = std::make_unique<Intake>(input_, importers_, layer_ + 1);
    return true;
  }

  bool choose_importer(bool has_seen_much) {
    Importer* best = nullptr;
    Match best_match = Match::kNone;
    for (const auto& importer : importers_) {
      const Match match = best_match == Match::kCertain ? Match::kNone : importer->match(head_);
      if (match > best_match) std::tie(best, best_match) = std::pair(importer.get(), match);
    }
    if (best == nullptr || (best_match != Match::kCertain && !has_seen_much)) return false;
    input_.format = best->format();
    next_ = best->open(input_, head_);
    return true;
  }

  void refuse(std::string message) {
    input_.report("not_a_log", 0, std::move(message));
    wanted_ = false;
  }

  Input& input_;
  Importers importers_;
  int layer_;
  std::string head_;
  size_t attempt_ = 0;
  bool wanted_ = true;
  std::shared_ptr<DecodedSource> decoded_;
  std::unique_ptr<ChunkSink> next_;
};

}  // namespace

std::unique_ptr<ChunkSink> make_intake(Input& input, Importers importers) {
  return std::make_unique<Intake>(input, importers, 0);
}

}  // namespace tlview
