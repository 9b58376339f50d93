#include "mcp/questions.h"

#include <array>

#include "base/json_members.h"
#include "base/text.h"

namespace tlview::mcp {
namespace {

constexpr auto kQuestions = std::to_array<Question>({
    {.query = "roots",
     .tool = "summary",
     .list = "findings",
     .hint =
         "Start here. Each has the line to edit, and remedies, best first. Apply the first that "
         "fits to each root, and record again. A remedy's `effect` is `safe`, `changes_behaviour` "
         "or `experimental`; tell the user of any but the first. With the `placement` `line`, its "
         "`code` replaces the line at `user_place`; with `start`, it goes after the imports; "
         "otherwise its text says where. Severity `info` needs no action.",
     .default_limit = 50,
     .least_items = 2},
    {.query = "breaks",
     .tool = "breaks",
     .list = "breaks",
     .hint = "Each has its stack, and PyTorch's own words. Prefer `remedies` to its `hints`."},
    {.query = "recompiles",
     .tool = "recompiles",
     .list = "recompiles",
     .aside = "causes functions",
     .hint = "Each says what changed, and which line made Dynamo check it."},
    {.query = "failures",
     .tool = "failures",
     .list = "incidents",
     .aside = "failures",
     .hint = "Each has the whole error and its stacks."},
    {.query = "time", .tool = "time", .least_items = 4},
    {.query = "compile",
     .tool = "compile",
     .fields = "key",
     .aside = "metrics findings",
     .hint = "It has the inputs, and the names of the artifacts: graphs, generated code and the "
             "like. A key is as other answers give it, such as `0/1` or `rank_1/0/1`."},
    {.query = "guards",
     .tool = "guards",
     .fields = "compile filter",
     .list = "nodes",
     .hint = "There can be thousands, so give a `filter`.",
     .default_limit = 100},
    {.query = "excerpt",
     .tool = "excerpt",
     .fields = "name",
     .list = "lines",
     .default_limit = 300},
    {.query = "search",
     .tool = "search",
     .fields = "pattern syntax ignore_case words before after most",
     .list = "rows",
     .hint = "The pattern is plain text unless `syntax` says otherwise. A long line is shown "
             "around its first match. `excerpt` takes a row's name.",
     .default_limit = 50},
    {.query = "diff",
     .tool = "diff",
     .aside = "lesser breaks recompiles failures divergences compiles time cache",
     .omitted = "remedies next_step id kind count compile_ids place",
     .hint = "Use it to see whether an edit helped: `paths` has the new log, and `against` the "
             "old. A run that crashed or stopped early also has fewer problems, and a log cannot "
             "show that: check the exit status. A problem that was hidden in code that ran eagerly "
             "counts as added. `summary` has its remedies.",
     .compares = true},
    {.query = "explain",
     .tool = "explain",
     .fields = "rule",
     .aside = "before after",
     .hint = "It has the cause, every remedy, and an example. It reads no log."},
    {.query = "compiles", .list = "compiles", .aside = "tree"},
    {.query = "artifacts", .list = "artifacts"},
    {.query = "source_files", .list = "files"},
    {.query = "source", .fields = "name", .list = "lines", .default_limit = 100},
    {.query = "runtime", .list = "kernels", .compares = true, .least_items = 2},
    {.query = "ranks", .fields = "run", .aside = "rows groups"},
    {.query = "cache", .list = "misses", .compares = true},
    {.query = "shapes", .list = "compiles"},
    {.query = "export", .fields = "brief item", .list = "issues"},
    {.query = "environment"},
    {.query = "provenance", .fields = "compile with_kernels", .list = "outputs"},
    {.query = "pieces", .list = "pieces"},
    {.query = "comm", .list = "modules"},
    {.query = "ops", .fields = "op with_graphs", .list = "ops"},
    {.query = "compile_diff", .fields = "was now", .compares = true},
    {.query = "artifact_diff", .fields = "was now context", .compares = true},
    {.query = "problems", .fields = "verify"},
});

Json described(const char* type, const char* description) {
  return {{"type", type}, {"description", description}};
}

Json list_of_paths(const char* description) {
  Json schema = described("array", description);
  schema["items"] = {{"type", "string"}};
  return schema;
}

class ToolWriter {
 public:
  explicit ToolWriter(const Json& api_schema) : api_(api_schema) {}

  Json own_tool(const Question& question) const {
    Json input = input_for(question);
    const Json& request = request_of(question);
    for (const std::string& field : fields_of(question)) {
      input["properties"][field] = request["properties"][field];
      if (std::ranges::count(request["required"], Json(field)) != 0)
        input["required"].push_back(field);
    }
    if (question.query == "diff") input["required"].push_back("against");
    return tool(question.tool, description_of(question), std::move(input));
  }

  Json general_tool() const {
    std::string description = "Asks one of the rarer questions:";
    Json names = Json::array();
    for (const Question& question : kQuestions) {
      if (!question.tool.empty()) continue;
      names.push_back(question.query);
      std::vector<std::string> fields = fields_of(question);
      for (std::string& field : fields)
        field += concat(" (", text_member(request_of(question)["properties"][field], "type"), ')');
      description += concat("\n- ", question.query, ": ", description_of(question),
                            fields.empty() ? "" : concat(" Takes ", join(fields, ", "), '.'));
    }
    Json input = input_for({.query = "runtime", .list = "any", .compares = true});
    input["properties"]["name"] = {{"type", "string"}, {"enum", std::move(names)}};
    input["properties"]["request"] = described("object", "The fields that the question takes.");
    input["required"].push_back("name");
    return tool(kGeneralTool, description, std::move(input));
  }

 private:
  static Json tool(std::string_view name, const std::string& description, Json input) {
    return {{"name", name},
            {"description", description},
            {"inputSchema", std::move(input)},
            {"annotations", {{"readOnlyHint", true}, {"openWorldHint", false}}}};
  }

  const Json& query_of(const Question& question) const {
    return api_["queries"][std::string(question.query)];
  }

  const Json& request_of(const Question& question) const {
    const std::string reference = query_of(question)["request"]["allOf"][0]["$ref"];
    return api_[Json::json_pointer(reference.substr(1))];
  }

  std::string description_of(const Question& question) const {
    return std::string(
        trim(concat(text_member(request_of(question), "description"), ' ', question.hint)));
  }

  // What the tools have in common.
  Json input_for(const Question& question) const {
    const bool needs_log = query_of(question)["needs_log"];
    Json fields = {{"paths", list_of_paths("Log files or directories, read as one log.")}};
    if (question.compares) fields["against"] = list_of_paths("The earlier log.");
    if (needs_log) fields.update(api_["$defs"]["Selection"]["properties"]);
    if (!question.list.empty()) {
      for (const char* key : {"from", "limit"})
        fields[key] = api_["$defs"]["SummaryRequest"]["properties"][key];
    }
    fields["part"] = described("string", "Gives a value that an answer cut or left out.");
    fields["part_from"] = described("integer", "Skips this much of that value.");
    return {{"type", "object"},
            {"properties", std::move(fields)},
            {"required", needs_log ? Json::array({"paths"}) : Json::array()},
            {"additionalProperties", false}};
  }

  const Json& api_;
};

}  // namespace

std::span<const Question> all_questions() { return kQuestions; }

std::vector<std::string> fields_of(const Question& question) {
  if (question.fields.empty()) return {};
  return write_each(split(question.fields, " "), std::identity());
}

Json describe_tools(const Json& api_schema) {
  const ToolWriter writer(api_schema);
  Json tools = Json::array();
  for (const Question& question : kQuestions) {
    if (!question.tool.empty()) tools.push_back(writer.own_tool(question));
  }
  tools.push_back(writer.general_tool());
  return tools;
}

}  // namespace tlview::mcp
