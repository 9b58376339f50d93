#include "analysis/shapes/shapes.h"
#include "api/common.h"
#include "api/queries.h"

namespace tlview {
namespace {

Json describe_shape_guard(const ShapeGuard& guard) {
  return {{"expression", guard.expression},
          {"readable", guard.readable},
          {"place", to_json(guard.place)}};
}

Json describe_symbol(const Symbol& symbol) {
  Json specialised;
  if (symbol.specialised_to)
    specialised = {{"value", *symbol.specialised_to}, {"place", to_json(symbol.specialised_at)}};
  return {{"symbol", symbol.name},
          {"source", text_or_null(symbol.source)},
          {"example", text_or_null(symbol.example)},
          {"range", symbol.range()},
          {"place", to_json(symbol.place)},
          {"guards", to_array(symbol.guards, describe_shape_guard)},
          {"specialised", std::move(specialised)}};
}

Json describe_specialisation(const Compile* compile, const Symbol& symbol) {
  const Frame& place = symbol.specialised_at;
  return {{"compile_id", id_or_null(compile)},     {"symbol", symbol.name},
          {"source", text_or_null(symbol.source)}, {"value", *symbol.specialised_to},
          {"file", text_or_null(place.file)},      {"line", place ? Json(place.line) : Json()}};
}

Json describe_dependence(const DataDependence& dependence) {
  return {{"compile", to_json(dependence.compile)},
          {"expression", dependence.expression},
          {"assumed", text_or_null(dependence.assumed)},
          {"place", to_json(dependence.place)},
          {"next_step", dependence.next_step()}};
}

}  // namespace

Result<Json> query_shapes(const Request& request) {
  const Shapes& shapes = request.analyses.get<find_shapes>();
  Json compiles = Json::array();
  Json specialisations = Json::array();
  for (const auto& [compile, symbols] : shapes.compiles) {
    compiles.push_back(
        {{"compile", to_json(compile)}, {"symbols", to_array(symbols, describe_symbol)}});
    for (const Symbol& symbol : symbols) {
      if (symbol.specialised_to)
        specialisations.push_back(describe_specialisation(compile, symbol));
    }
  }
  return Json{{"compiles", std::move(compiles)},
              {"specializations", std::move(specialisations)},
              {"data_dependent", to_array(shapes.data_dependent, describe_dependence)},
              {"notes", shapes.notes}};
}

}  // namespace tlview
