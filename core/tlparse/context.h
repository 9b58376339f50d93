#pragma once

#include "tlparse/extract.h"

namespace tlview::tlparse {

// What every part of a report is written with.
struct Context {
  const Log& log;
  const Options& options;
  Remarks& remarks;
};

}  // namespace tlview::tlparse
