#include "cli/schema.h"
#include "api/queries.h"
#include "base/json_writer.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/report.h"

namespace tlview::cli {
namespace {

template <typename Request>
void add_query(Schema& schema, Json& queries) {
  using Answer = api::AnswerTo<Request>;
  const std::string name = api::query_name(Request::kTitle);
  Json parts = Json::array({schema.of<Request>()});
  if (api::NeedsLog<Request>) parts.push_back(schema.of<api::Scope>());
  Json& query = queries[name];
  query["needs_log"] = api::NeedsLog<Request>;
  query["takes_bytes"] = api::TakesBytes<Request>;
  query["request"] = {{"allOf", parts},
                      {"properties", {{"query", {{"const", name}}}}},
                      {"required", {"query"}},
                      {"unevaluatedProperties", false}};
  if constexpr (HasFields<Answer>) {
    query["answer"] = Schema::of_answer<Answer>(schema);
  } else {
    query["answer"] = {{"type", "string"}, {"contentMediaType", "application/octet-stream"}};
  }
}

template <typename... Requests>
Json describe_queries(Schema& schema, api::QueryList<Requests...> /*list*/) {
  Json queries;
  (add_query<Requests>(schema, queries), ...);
  return queries;
}

Json describe_commands(Schema& schema) {
  Json commands;
  for (const Command& command : all_commands()) {
    for (const Option& option : command.options) {
      for (const auto describe : option.answers)
        commands[std::string(command.name)]["anyOf"].push_back(describe(schema));
    }
  }
  return commands;
}

Result<Exit> run_schema(const Arguments& arguments) {
  if (!arguments.operands.empty()) return Error{"schema takes no log. See tlview schema --help"};
  return print(to_text(describe_api(), 1) + '\n');
}

}  // namespace

Json describe_api() {
  Schema schema;
  Json document = {{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                   {"schema", api::kVersion.schema},
                   {"title", "tlview's requests and answers"}};
  document["queries"] = describe_queries(schema, api::Queries());
  document["commands"] = describe_commands(schema);
  document["error"] = schema.of<Error>();
  document["units"]["seconds"] =
      Json::parse(write_json(std::vector(kTimeUnits.begin(), kTimeUnits.end())));
  document["units"]["bytes"] =
      Json::parse(write_json(std::vector(kSizeUnits.begin(), kSizeUnits.end())));
  schema.of<Unit>();
  document["$defs"] = schema.definitions();
  return document;
}

Command schema_command() {
  return {"schema",
          "",
          "Print the JSON Schema of every request and answer",
          "tlview schema > tlview.schema.json\n"
          "tlview schema | jq .commands.breaks",
          {{"--json", "", "Changes nothing: the schema is JSON"}},
          run_schema};
}

}  // namespace tlview::cli
