#include "targets.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include "analysis/cache/key.h"
#include "analysis/diff/normalise.h"
#include "analysis/failures/evidence.h"
#include "analysis/fx/graph.h"
#include "analysis/fx/modules.h"
#include "analysis/provenance/node_map.h"
#include "analysis/provenance/wrapper_code.h"
#include "api/guide.h"
#include "base/json_reader.h"
#include "base/json_skim.h"
#include "base/text.h"
#include "importers/tlparse_files.h"
#include "messages/break_message.h"
#include "messages/cpp_stack.h"
#include "messages/guard.h"
#include "messages/guard_text.h"
#include "messages/lazy_graph.h"
#include "messages/placement.h"
#include "messages/readable.h"
#include "messages/recompile_message.h"
#include "messages/shape_message.h"
#include "messages/traceback.h"
#include "report/baseline.h"
#include "rules/advice.h"
#include "rules/source_line.h"
#include "search/pattern.h"
#include "tlparse/sorted_json.h"

namespace tlview::fuzz {
namespace {

void parse_json(std::string_view text) {
  std::vector<JsonMember> members;
  const bool is_skimmed = skim_object(text, members) || skim_array(text, members);
  for (const JsonMember& member : members) encode_string(decode_string(member.value));
  const JsonDocument document(text);
  document.root().text();
  if (is_skimmed) tlparse::sorted_json(text);
}

void parse_guards(std::string_view text) {
  StringPool strings;
  GuardTree::parse(text);
  read_guard_failures(text, strings);
  require(!parse_guard(GuardText::parse(text).check).empty(), "every check is some guard");
}

void parse_messages(std::string_view text) {
  BreakMessage::parse(without_compiler_traceback(text));
  RecompileMessage::parse(text);
  LimitMessage::parse(text);
  RaisedError::parse(text);
  parse_shape_message(text);
}

void parse_stacks(std::string_view text) {
  for (const Frame& frame : parse_last_traceback(text)) expression_at(text, frame);
  parse_cpp_stack(text);
  parse_lazy_frame(text);
  parse_place(text);
  short_symbol(text);
}

void parse_error(std::string_view text) {
  StringPool strings;
  const PrintedError error = PrintedError::parse(text, strings);
  headline_of(error.last().message);
  Evidence evidence("failure");
  add_clues(MetError::of(error), evidence);
  require(!advise(evidence).remedies.empty(), "every error has a remedy");
}

// As each kind of file from which a trace is rebuilt.
void parse_report(std::string_view text) {
  const Input file = {.source = std::make_shared<MemorySource>(std::string(text)),
                      .bytes = text.size()};
  rebuild_trace({{"raw.jsonl", &file}});
  rebuild_trace({{"-_0_0_0/compilation_metrics_1.html", &file}});
  report_folder_of(text);
}

void parse_layouts(std::string_view text) {
  parse_placements(text);
  parse_shape(text);
  Mesh::parse(text);
}

void parse_graphs(std::string_view text) {
  GraphNode::parse(text);
  for (const fx::Graph& graph : fx::parse_graphs(text))
    fx::infer_modules(graph, fx::origins_from_dynamo(graph, graph));
}

void parse_provenance(std::string_view text) {
  NodeMap::parse(text);
  WrapperCode(text).lines_of(first_line(text));
}

void parse_for_comparing(std::string_view text) {
  normalised(text);
  static_cast<void>(read_baseline(text));
  const JsonDocument lists(text);
  CacheKey(lists.root()["now"]).differences_from(CacheKey(lists.root()["was"]));
}

void parse_setting(std::string_view text) {
  require(static_cast<bool>(api::answer(api::SettingRequest{text})), "every setting is judged");
}

// The first line is the pattern, and the second what it is tried on.
void parse_pattern(std::string_view text) {
  const auto syntax = text.size() % 2 == 0 ? search::Syntax::kBasic : search::Syntax::kExtended;
  Result<search::Pattern> pattern = search::Pattern::compile(take_line(text), {.syntax = syntax});
  if (!pattern) return;
  const std::string_view line = take_line(text);
  require(pattern->matches_in(line).empty() || pattern->is_in(line), "a match is found both ways");
}

// As the file of a rule, and as a line of the user's that each rule is then tried on.
void parse_rules(std::string_view text) {
  if (const Result<Rule> rule = Rule::parse("fuzzed", text)) unfilled(rule->remedies.front());
  for (const std::string_view subject : {"break", "recompile"}) {
    Evidence evidence(subject, {{Clue::kReason, after(text, "\n")}});
    add_source_clues(first_line(text), after(first_line(text), "= "), evidence);
    require(!advise(evidence).remedies.empty(), "every problem has a remedy");
  }
}

// Targets that share a function differ in their seeds, which seeds.py makes.
constexpr auto kTargets = std::to_array<Target>({
    {"torch_trace", read_and_ask},
    {"torch_logs", read_and_ask},
    {"comm_debug", read_and_ask},
    {"op_trace", read_and_ask},
    {"xla", read_and_ask},
    {"profile", read_profile},
    {"digest", read_digest},
    {"archives", unpack_in_chunks},
    {"compression", unpack_in_chunks},
    {"encodings", unpack_in_chunks},
    {"redactor", redact_and_read},
    {"requests", answer_request},
    {"mcp", reply_to_agent},
    {"json", parse_json},
    {"guards", parse_guards},
    {"messages", parse_messages},
    {"stacks", parse_stacks},
    {"errors", parse_error},
    {"reports", parse_report},
    {"layouts", parse_layouts},
    {"graphs", parse_graphs},
    {"provenance", parse_provenance},
    {"comparing", parse_for_comparing},
    {"setting", parse_setting},
    {"patterns", parse_pattern},
    {"rules", parse_rules},
});

}  // namespace

std::span<const Target> all_targets() { return kTargets; }

const Target* find_target(std::string_view name) {
  const auto found = std::ranges::find(kTargets, name, &Target::name);
  return found == kTargets.end() ? nullptr : &*found;
}

void require(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "Broken: %s\n", property);
  std::abort();
}

}  // namespace tlview::fuzz
