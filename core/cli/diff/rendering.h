#pragma once

#include <string>

#include "api/diff/runs.h"
#include "api/diff/texts.h"

namespace tlview::cli {

std::string render_run_diff(const api::RunDiff& diff);
std::string render_stages(const api::CompileDiff& diff);
// As a unified diff.
std::string render_text_diff(const api::ArtifactDiff& diff);

}  // namespace tlview::cli
