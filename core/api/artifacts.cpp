#include "api/artifacts.h"

#include <map>

#include "analysis/artifacts/artifacts.h"
#include "analysis/fx/graph.h"
#include "api/pieces.h"
#include "base/md5.h"
#include "base/ranges.h"
#include "base/text.h"
#include "io/line_sink.h"

namespace tlview::api {
namespace {

class PageOfLines final : public LineSink {
 public:
  explicit PageOfLines(const Page& page) : from_(page.from), end_(page.next.value_or(page.total)) {}

  bool is_wanted() const override { return seen_ < end_; }

  Texts lines;

 private:
  void read_lines(std::string_view text, uint64_t /*offset*/) override {
    while (!text.empty()) add(take_line(text));
  }
  void skip_long_line() override { add(describe_long_line()); }
  void end(uint64_t /*total_bytes*/, bool /*has_final_newline*/) override {}
  void add(std::string_view line) {
    if (is_wanted() && seen_++ >= from_) lines.emplace_back(line);
  }

  uint64_t from_;
  uint64_t end_;
  uint64_t seen_ = 0;
};

}  // namespace

Artifact describe_artifact(const tlview::Artifact& artifact) {
  const Record& record = *artifact.record;
  const Compile* compile = artifact.process->compile_of(record);
  const ArtifactKind kind = kind_of(*record.type);
  return {.name = artifact.name,
          .kind = record.type->name,
          .compile_id = id_of(compile),
          .compile = key_of(compile),
          .attempt = only_if(compile != nullptr, record.attempt),
          .size = record.payload_size,
          .stage = name_of(kind.stage),
          .description = kind.description,
          .language = kind.language,
          .is_graph = fx::is_graph(*record.type),
          .file = artifact.process->part_with(*artifact.record).input->name,
          .line = record.line};
}

std::vector<Artifact> describe_artifacts(std::span<const tlview::Artifact> artifacts,
                                         const Processes& processes) {
  std::map<const Record*, Omitted<PieceRef>> pieces;
  for (const tlview::Piece& piece : find_pieces(processes)) {
    for (const tlview::Piece::Variant& variant : piece.variants) {
      const PieceRef mention = {.id = piece_id(piece), .title = piece.title(variant)};
      for (const tlview::Artifact& artifact : variant.artifacts) pieces[artifact.record] = mention;
    }
  }
  return map_each(artifacts, [&](const tlview::Artifact& artifact) {
    Artifact described = describe_artifact(artifact);
    if (pieces.contains(artifact.record)) described.piece = pieces[artifact.record];
    return described;
  });
}

Result<Artifacts> answer(const ArtifactsRequest& request, const Context& context) {
  std::vector<tlview::Artifact> all;
  for (const Process* process : context.processes()) append(all, list_artifacts(*process));
  return Artifacts{
      .artifacts = describe_artifacts(request.paging.part_of(all), context.processes()),
      .page = request.paging.page(all.size())};
}

Result<ArtifactDetail> answer(const ArtifactRequest& request, const Context& context) {
  TL_TRY(const tlview::Artifact found, context.artifact(request.name));
  Payload payload = found.process->reader->payload(*found.record);
  const char* checksum = "none";
  if (!payload.checksum.empty())
    checksum = payload.checksum == md5_hex(payload.text) ? "ok" : "wrong";
  return ArtifactDetail{.artifact = describe_artifacts({&found, 1}, {found.process}).front(),
                        .checksum = checksum,
                        .text = only_if(request.with_text, std::move(payload.text))};
}

Result<Excerpt> answer(const ExcerptRequest& request, const Context& context) {
  for (const Input& input : context.analyses.log().inputs) {
    if (input.name != request.name || input.format.empty()) continue;
    PageOfLines page(request.paging.within(input.lines));
    input.read_into(page);
    return Excerpt{.name = input.name,
                   .lines = std::move(page.lines),
                   .page = request.paging.page(input.lines)};
  }
  TL_TRY(const tlview::Artifact found, context.artifact(request.name));
  const std::string text = found.process->payload(*found.record);
  const std::vector<std::string_view> lines = split(text, "\n");
  return Excerpt{.name = found.name,
                 .description = kind_of(*found.record->type).description,
                 .lines = to_texts(request.paging.part_of(lines)),
                 .page = request.paging.page(lines.size())};
}

Result<std::string> answer(const PayloadRequest& request, const Context& context) {
  TL_TRY(const tlview::Artifact found, context.artifact(request.name));
  return found.process->payload(*found.record);
}

}  // namespace tlview::api
