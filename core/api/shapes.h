#pragma once

#include "api/common/objects.h"

namespace tlview::api {

struct ShapeGuard {
  TL_OBJECT(ShapeGuard);
  TL_FIELD(Text, expression);
  TL_FIELD(Text, readable, "With each symbol replaced by its source.");
  TL_FIELD(Place, place);
};

struct FixedValue {
  TL_OBJECT(FixedValue);
  TL_FIELD(Text, value);
  TL_FIELD(Place, place);
};

struct ShapeSymbol {
  TL_OBJECT(ShapeSymbol);
  TL_FIELD(Text, symbol);
  TL_FIELD(TextOrNull, source, "Null for a value that is known only at run time.");
  TL_FIELD(TextOrNull, example, "The value that it had while compiling.");
  TL_FIELD(Text, range, "After its guards, such as `2 to 16`.");
  TL_FIELD(Place, place);
  TL_FIELD(std::vector<ShapeGuard>, guards);
  TL_FIELD(std::optional<FixedValue>, specialised);
};

struct CompileShapes {
  TL_OBJECT(CompileShapes);
  TL_FIELD(std::optional<CompileRef>, compile, "Null for an export.");
  TL_FIELD(std::vector<ShapeSymbol>, symbols);
};

struct Specialization {
  TL_OBJECT(Specialization);
  TL_FIELD(TextOrNull, compile_id);
  TL_FIELD(Text, symbol);
  TL_FIELD(TextOrNull, source);
  TL_FIELD(Text, value);
  TL_FIELD(TextOrNull, file);
  TL_FIELD(std::optional<uint32_t>, line);
};

struct DataDependence {
  TL_OBJECT(DataDependence, "A condition that could not be decided, as it depends on data.");
  TL_FIELD(std::optional<CompileRef>, compile);
  TL_FIELD(Text, expression);
  TL_FIELD(TextOrNull, assumed, "By a draft export. Null where it was an error.");
  TL_FIELD(Place, place);
  TL_FIELD(Text, next_step);
};

struct ShapesRequest {
  TL_OBJECT(ShapesRequest, "Lists the symbolic sizes of each compile that has some.");
  TL_INLINE(Paging, paging);
};

struct Shapes {
  TL_OBJECT(Shapes);
  TL_FIELD(std::vector<CompileShapes>, compiles);
  TL_FIELD(std::vector<Specialization>, specializations, "In those compiles.");
  TL_FIELD(std::vector<DataDependence>, data_dependent);
  TL_FIELD(Texts, notes);
  TL_FIELD(Omitted<Page>, page);
  TL_FIELD(Omitted<Gap>, not_logged);
};

Result<Shapes> answer(const ShapesRequest& request, const Context& context);

}  // namespace tlview::api
