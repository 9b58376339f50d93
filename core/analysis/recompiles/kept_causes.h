#pragma once

#include <string_view>
#include <vector>

#include "analysis/recompiles/recompiles.h"

// A digest has no guards, so it keeps what was worked out from them, as the fields of two records.
namespace tlview {

constexpr std::string_view kInferredCauses = "inferred_causes";    // by compare_guards()
constexpr std::string_view kExplainedCauses = "explained_causes";  // by explain()

std::vector<Field> fields_of_inferred(const Recompile& recompile);
std::vector<Field> fields_of_explained(const Recompile& recompile, PathCompleter& paths);

std::vector<Cause> kept_inferred_causes(const Compile& compile, PathCompleter& paths);
void add_kept_explanations(Recompile& recompile, PathCompleter& paths);

}  // namespace tlview
