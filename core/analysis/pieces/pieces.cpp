#include "analysis/pieces/pieces.h"

#include <algorithm>
#include <map>

#include "base/json_reader.h"
#include "base/text.h"
#include "store/facts.h"

namespace tlview {
namespace {

using enum Piece::Splitter;

constexpr std::string_view kVllmConfig = "vllm_compilation_config";
constexpr std::string_view kVllmStart = "vllm_piecewise_compile_start";
constexpr std::string_view kDdpChild = "optimize_ddp_split_child";

// Sorts one process's artifacts, given in log order, into pieces.
class PieceSorter {
 public:
  explicit PieceSorter(std::vector<Piece>& pieces) : pieces_(pieces) {}

  void add(Artifact artifact) {
    if (Piece::Variant* variant = variant_for(artifact))
      variant->artifacts.push_back(std::move(artifact));
  }

 private:
  // vLLM announces a piece, and what the backend logs from then on carries no mark of it.
  struct Announced {
    size_t piece = 0;
    uint32_t compile = kNoIndex;
  };

  Piece::Variant* variant_for(const Artifact& artifact) {
    const Record& record = *artifact.record;
    const RecordType& type = *record.type;
    if (type.name == kVllmConfig) begin_model(artifact);
    if (type.name == kVllmStart) begin_variant(artifact);
    if (announced_ && (announced_->compile != record.compile || ends_backend(type)))
      announced_.reset();
    if (announced_) return &pieces_[announced_->piece].variants.back();

    std::string_view name = type.subgraph;
    if (type.kind == kDdpChild) name = after(type.name, concat(kDdpChild, '_'));
    if (name.empty()) return nullptr;
    const size_t piece = find_or_add(type.kind == kDdpChild ? kDdp : kRegional, name, artifact);
    pieces_[piece].variants.resize(1);
    return &pieces_[piece].variants.front();
  }

  static bool ends_backend(const RecordType& type) {
    const Stage stage = kind_of(type).stage;
    return type.kind != "dump_file" && (stage == Stage::kDynamo || stage == Stage::kGuards);
  }

  void begin_model(const Artifact& config) {
    const JsonDocument settings(config.text());
    model_ = settings.root()["prefix"].string();
    ++models_;
    announced_.reset();
  }

  void begin_variant(const Artifact& start) {
    const JsonDocument document(start.text());
    const JsonValue announcement = document.root();
    std::string name(announcement["submod_name"].string());
    if (name.empty())
      name = concat("piece ", announcement["piecewise_index"].integer().value_or(0));
    announced_ = {find_or_add(kVllm, name, start), start.record->compile};
    pieces_[announced_->piece].variants.push_back({announcement["compile_range_start"].integer(),
                                                   announcement["compile_range_end"].integer()});
  }

  size_t find_or_add(Piece::Splitter splitter, std::string_view name, const Artifact& artifact) {
    const Record& record = *artifact.record;
    // vLLM may compile a range only when it first runs it, outside Dynamo's compile.
    const uint32_t owner = splitter == kVllm ? models_ : record.compile;
    const auto [entry, is_new] =
        indexes_.try_emplace(concat(name_of(splitter), owner, ' ', name), pieces_.size());
    if (is_new) {
      pieces_.push_back(
          {splitter, std::string(name), splitter == kVllm ? model_ : "", artifact.compile()});
    }
    return entry->second;
  }

  std::vector<Piece>& pieces_;
  std::map<std::string, size_t> indexes_;
  std::optional<Announced> announced_;
  std::string model_;
  uint32_t models_ = 0;
};

}  // namespace

std::string Piece::Variant::range() const {
  if (!first_size || !last_size) return {};
  if (first_size == last_size) return concat("size ", *first_size);
  return concat("sizes ", *first_size, " to ", *last_size);
}

std::string Piece::title(const Variant& variant) const {
  const std::string range = variant.range();
  return range.empty() ? name : concat(name, ", ", range);
}

Splitting Splitting::read(const Process& process) {
  return {std::ranges::any_of(process.records, [](const Record& record) {
    const RecordType& type = *record.type;
    return record.is_artifact() &&
           (!type.subgraph.empty() || type.kind == kDdpChild || type.name == kVllmStart);
  })};
}

bool has_pieces(const Processes& processes) {
  return std::ranges::any_of(
      processes, [](const Process* process) { return fact_of<Splitting>(*process).has_pieces; });
}

std::vector<Piece> find_pieces(const Processes& processes) {
  std::vector<Piece> pieces;
  for (const Process* process : processes) {
    if (!has_pieces({process})) continue;
    PieceSorter sorter(pieces);
    for (Artifact& artifact : list_artifacts(*process)) sorter.add(std::move(artifact));
  }
  for (Piece& piece : pieces) {
    std::ranges::stable_sort(piece.variants, {}, [](const Piece::Variant& variant) {
      return std::pair(variant.first_size, variant.last_size);
    });
  }
  return pieces;
}

}  // namespace tlview
