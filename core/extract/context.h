#pragma once

#include "extract/extract.h"

namespace tlview::extract {

// What every part of a report is written with.
struct Context {
  const Log& log;
  const Options& options;
  Remarks& remarks;
};

}  // namespace tlview::extract
