#include "api/pieces/pieces.h"

#include "api/common.h"
#include "api/queries.h"
#include "base/text.h"

namespace tlview {
namespace {

std::string id_of(const Piece& piece) {
  return item_id(piece.variants.front().artifacts.front().name);
}

Json describe_variant(const Piece::Variant& variant) {
  return {{"range", text_or_null(variant.range())},
          {"first_size", or_null(variant.first_size)},
          {"last_size", or_null(variant.last_size)},
          {"artifacts", to_array(variant.artifacts)}};
}

Json describe_piece(const Piece& piece) {
  return {{"id", id_of(piece)},
          {"name", piece.name},
          {"splitter", name_of(piece.splitter)},
          {"model", text_or_null(piece.model)},
          {"compile", to_json(piece.compile)},
          {"variants", to_array(piece.variants, describe_variant)}};
}

}  // namespace

PieceIndex::PieceIndex(const Processes& processes) {
  for (const Piece& piece : find_pieces(processes)) {
    for (const Piece::Variant& variant : piece.variants) {
      const Json mention = {{"id", id_of(piece)}, {"title", piece.title(variant)}};
      for (const Artifact& artifact : variant.artifacts) pieces_[artifact.record] = mention;
    }
  }
}

Json PieceIndex::describe(const Artifact& artifact) const {
  Json described = to_json(artifact);
  if (const auto piece = pieces_.find(artifact.record); piece != pieces_.end())
    described["piece"] = piece->second;
  return described;
}

Result<Json> query_pieces(const Request& request) {
  return Json{{"pieces", to_array(find_pieces(request.analyses.processes()), describe_piece)}};
}

}  // namespace tlview
