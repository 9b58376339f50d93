#pragma once

#include <cstdint>
#include <string>

#include "base/fields.h"
#include "base/json_writer.h"

namespace tlview::api {

struct Version {
  TL_OBJECT(Version);
  TL_FIELD(uint32_t, schema, "The version of this format, in which fields are only ever added.");
};

constexpr Version kVersion = {.schema = 1};

// An answer as JSON, with the version of its format in front.
template <HasFields Answer>
std::string write_answer(const Answer& answer, int indent = -1, JsonWriter::Spill spill = {}) {
  JsonWriter writer(indent, std::move(spill));
  writer.write_object(kVersion, answer);
  return writer.take();
}

}  // namespace tlview::api
