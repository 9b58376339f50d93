#include "api/pieces.h"
#include "base/ranges.h"

namespace tlview::api {
namespace {

PieceVariant describe_variant(const tlview::Piece::Variant& variant) {
  return {.range = variant.range(),
          .first_size = variant.first_size,
          .last_size = variant.last_size,
          .artifacts = map_each(variant.artifacts, describe_artifact)};
}

Piece describe_piece(const tlview::Piece& piece) {
  return {.id = piece_id(piece),
          .name = piece.name,
          .splitter = piece.splitter,
          .model = piece.model,
          .compile = to_ref(piece.compile),
          .variants = map_each(piece.variants, describe_variant)};
}

}  // namespace

std::string piece_id(const tlview::Piece& piece) {
  return item_id(piece.variants.front().artifacts.front().name);
}

Result<Pieces> answer(const PiecesRequest& request, const Context& context) {
  const std::vector<tlview::Piece> pieces = find_pieces(context.processes());
  return Pieces{.pieces = request.paging.list(pieces, describe_piece),
                .page = request.paging.page(pieces.size())};
}

}  // namespace tlview::api
