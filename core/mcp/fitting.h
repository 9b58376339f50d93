#pragma once

#include <optional>
#include <string>

#include "base/json.h"
#include "base/result.h"
#include "mcp/questions.h"

namespace tlview::mcp {

// As a string within a message. This leaves room for the rest of one in 12,000 bytes.
constexpr size_t kMaxAnswerBytes = 11'600;

// A value within an answer, by its JSON pointer, and where to begin in it.
struct Part {
  std::string pointer;
  size_t from = 0;
};

// As much of an answer, or of a part of it, as fits: JSON text that says how to get the rest.
Result<std::string> fit(const Json& answer, const Question& question,
                        const std::optional<Part>& part);

}  // namespace tlview::mcp
