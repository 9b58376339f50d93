#pragma once

#include "importers/importer.h"

namespace tlview::digest {

// Of the digest's own input. The files that it stands for become inputs too, in their own formats.
constexpr std::string_view kFormat = "digest";

std::unique_ptr<Importer> make_importer(Log& log);

}  // namespace tlview::digest
