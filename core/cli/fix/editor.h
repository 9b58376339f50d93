#pragma once

#include <string>
#include <vector>

#include "base/field_reader.h"
#include "base/json.h"
#include "base/result.h"

namespace tlview::cli {

// Asks python/tlview/_fix/requests.py, in the program's own Python, whose parser knows its syntax.
struct Editor {
  std::string interpreter;
  std::string package;  // the folder that has ours
  std::string folder;   // for the request

  template <typename Answer>
  Result<Answer> ask(const Json& request) const {
    TL_TRY(const Json answer, ask_for_json(request));
    return read_json<Answer>(answer);
  }

  Result<Json> ask_for_json(const Json& request) const;
};

}  // namespace tlview::cli
