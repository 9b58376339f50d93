#pragma once

#include "analysis/pieces/pieces.h"
#include "api/artifacts.h"

namespace tlview::api {

struct PieceVariant {
  TL_OBJECT(PieceVariant, "vLLM compiles a piece for each range. Others have one, with none.");
  TL_FIELD(TextOrNull, range);
  TL_FIELD(std::optional<int64_t>, first_size);
  TL_FIELD(std::optional<int64_t>, last_size);
  TL_FIELD(std::vector<Artifact>, artifacts);
};

struct Piece {
  TL_OBJECT(Piece, "A part of a graph that was compiled apart from the rest.");
  TL_FIELD(Text, id);
  TL_FIELD(Text, name);
  TL_FIELD(tlview::Piece::Splitter, splitter);
  TL_FIELD(TextOrNull, model, "Which of a vLLM server's models.");
  TL_FIELD(std::optional<CompileRef>, compile);
  TL_FIELD(std::vector<PieceVariant>, variants);
};

struct PiecesRequest {
  TL_OBJECT(PiecesRequest, "Lists the pieces that graphs were cut into.");
  TL_INLINE(Paging, paging);
};

struct Pieces {
  TL_OBJECT(Pieces);
  TL_FIELD(std::vector<Piece>, pieces);
  TL_FIELD(Omitted<Page>, page);
};

Result<Pieces> answer(const PiecesRequest& request, const Context& context);

std::string piece_id(const tlview::Piece& piece);

}  // namespace tlview::api
