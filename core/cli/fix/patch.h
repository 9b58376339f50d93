#pragma once

#include <filesystem>
#include <vector>

#include "base/fields.h"
#include "base/result.h"

namespace tlview::cli {

struct PatchedFile {
  TL_OBJECT(PatchedFile);
  TL_FIELD(std::string, path);
  TL_FIELD(Text, original, "A copy of it, from before the first edit.");
  TL_FIELD(Text, edited, "The file that has its new content.");
};

struct Patch {
  TL_OBJECT(Patch);
  TL_FIELD(Text, text);
  TL_FIELD(std::vector<PatchedFile>, files);
};

// Changes every file or none. It refuses one that has changed since the trials `started`.
Status apply_patch(const Patch& patch, std::filesystem::file_time_type started);

}  // namespace tlview::cli
