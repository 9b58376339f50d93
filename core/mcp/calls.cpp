#include "mcp/calls.h"

#include "api/dispatch.h"
#include "base/field_reader.h"
#include "base/json_members.h"
#include "base/text.h"
#include "base/wording.h"
#include "mcp/fitting.h"
#include "mcp/questions.h"

namespace tlview::mcp {
namespace {

// No more than this fit in an answer.
constexpr uint64_t kMaxLimit = 1000;
constexpr uint64_t kSearchWidth = 800;

// The arguments that are not the API's, or that need a default.
struct CommonArguments {
  TL_OBJECT(CommonArguments);
  TL_OPTIONAL(Texts, paths);
  TL_OPTIONAL(Texts, against);
  TL_FIELD(Omitted<uint64_t>, limit);
  TL_FIELD(Omitted<Text>, part);
  TL_OPTIONAL(size_t, part_from);
};

Json take_member(Json& object, const char* key) {
  Json value = member(object, key);
  object.erase(key);
  return value;
}

// Leaves the request's own. Agents often give null for an argument that they mean to leave out.
Result<CommonArguments> take_common(Json& arguments) {
  for (auto each = arguments.begin(); each != arguments.end();)
    each = each->is_null() ? arguments.erase(each) : std::next(each);
  CommonArguments common;
  Json taken = Json::object();
  for_each_field(common, [&](const char* key, const auto& /*value*/) {
    if (arguments.contains(key)) taken[key] = take_member(arguments, key);
  });
  return read_json<CommonArguments>(taken);
}

// For the general tool, this moves the fields of `request` up among the arguments.
Result<const Question*> take_question(std::string_view tool, Json& arguments) {
  const std::span<const Question> questions = all_questions();
  if (tool != kGeneralTool) return find_by(questions, tool, &Question::tool);
  const Json name = take_member(arguments, "name");
  const Json request = take_member(arguments, "request");
  if (!request.is_null() && !request.is_object())
    return api::bad_request("`request` must be an object.");
  if (request.is_object()) arguments.update(request);
  Texts names;
  for (const Question& question : questions) {
    if (!question.tool.empty()) continue;
    if (name == question.query) return &question;
    names.emplace_back(question.query);
  }
  return api::bad_request(concat("`name` must be one of ", join(names, ", "), '.'));
}

Status check_fields(const Json& request, const Question& question, const CommonArguments& common) {
  Texts known = fields_of(question);
  append(known, Texts{"paths", "rank", "process", "part", "part_from"});
  if (!question.list.empty()) append(known, Texts{"from", "limit"});
  if (question.compares) known.emplace_back("against");
  Texts given;
  for (const auto& [key, value] : request.items()) given.push_back(key);
  if (common.limit) given.emplace_back("limit");
  if (!common.against.empty()) given.emplace_back("against");
  for (const std::string& key : given) {
    if (!is_among(key, known))
      return api::bad_request(
          concat(code(key), " is not known. The fields are ", list_of(known, known.size()), '.'));
  }
  if (common.limit == 0U) return api::bad_request("`limit` must be 1 or more.");
  return Done{};
}

Result<api::Session> open_sides(const CommonArguments& common, const Opener& open) {
  if (common.paths.empty() || is_among("", common.paths))
    return api::bad_request("`paths` must list a log, or a directory of logs.");
  TL_TRY(api::Session session, open(common.paths));
  if (!common.against.empty()) {
    TL_TRY(const api::Session earlier, open(common.against));
    session.compare_with(earlier);
  }
  return session;
}

// A search knows only the rows up to where it stopped, and is continued by `from`.
void simplify_search(Json& answer) {
  for (Json& row : answer["rows"]) {
    const Texts parts = take_member(row, "parts");
    row["text"] = join(parts, "");
  }
  for (const char* key : {"counts", "done", "total", "next"}) answer.erase(key);
  if (!answer["page"]["next"].is_null()) answer["page"].erase("total");
}

Result<Json> ask(const Json& request, api::Session* session) {
  TL_TRY(const std::string text, api::answer_json(request, {.session = session}));
  Json answer = Json::parse(text);
  if (request["query"] == "search") simplify_search(answer);
  if (session == nullptr) return answer;
  TL_TRY(const api::Problems damage, session->ask(api::ProblemsRequest()));
  if (damage.problem_count != 0 && request["query"] != "problems") {
    answer["damage"] = concat("The log has ", count_of(damage.problem_count, "fault"),
                              ", and this answer is of what could be read. The query `problems` "
                              "lists them.");
  }
  return answer;
}

}  // namespace

bool is_tool(std::string_view name) {
  return name == kGeneralTool ||
         (!name.empty() && is_among(name, all_questions(), &Question::tool));
}

Result<std::string> call_tool(std::string_view name, Json arguments, const Opener& open) {
  TL_TRY(const Question* question, take_question(name, arguments));
  TL_TRY(const CommonArguments common, take_common(arguments));
  TL_CHECK(check_fields(arguments, *question, common));
  arguments["query"] = question->query;
  if (!question->list.empty())
    arguments["limit"] = std::min(common.limit.value_or(question->default_limit), kMaxLimit);
  if (question->query == "search") arguments.update({{"parts", true}, {"width", kSearchWidth}});
  if (!common.against.empty()) arguments["against"] = true;
  if (question->query == "diff" && common.against.empty())
    return api::bad_request("`against` must list the earlier log.");

  std::optional<api::Session> session;
  if (question->query != "explain") {
    TL_TRY(session, open_sides(common, open));
  }
  TL_TRY(const Json answer, ask(arguments, session ? &*session : nullptr));
  return fit(answer, *question,
             common.part ? std::optional(Part{*common.part, common.part_from}) : std::nullopt);
}

}  // namespace tlview::mcp
