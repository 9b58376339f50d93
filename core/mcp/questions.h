#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace tlview::mcp {

// One of the API's queries, as an agent is offered it. Its lists of names are split by spaces.
struct Question {
  std::string_view query;
  std::string_view tool = {};     // empty if it is asked through kGeneralTool
  std::string_view fields = {};   // of its request. The others serve the page
  std::string_view list = {};     // of its answer: the one that `from` and `limit` page
  std::string_view aside = {};    // of its answer: those that are given only as a `part`
  std::string_view omitted = {};  // keys at any depth of its answer, which other tools give
  std::string_view hint = {};     // follows the API's description
  bool compares = false;          // it takes `against`
  size_t default_limit = 20;
  size_t least_items = 8;  // to which other lists are cut, before the page is made shorter
};

constexpr std::string_view kGeneralTool = "query";

std::span<const Question> all_questions();
std::vector<std::string> fields_of(const Question& question);

// The `tools` of the protocol, from the document that `tlview schema` prints.
Json describe_tools(const Json& api_schema);

}  // namespace tlview::mcp
