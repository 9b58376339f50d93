#include "importers/xla/run_reader.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "messages/cpp_stack.h"
#include "messages/lazy_graph.h"

namespace tlview::xla {
namespace {

using Kind = GraphRun::Kind;

constexpr uint64_t kMaxGraphBytes = 2'000'000'000;

bool starts_saved_graph(std::string_view text) {
  return text == "[ScheduleSyncTensorsGraph]" || text == "[dynamo]";
}

}  // namespace

RunReader::RunReader(Log& log, Input& input, Process& process, OpSites& sites)
    : input_(input),
      process_(process),
      sites_(sites),
      graph_type_(&log.record_types.emplace_back(RecordType{"lazy_graph", "lazy_graph"})) {}

void RunReader::begin(Kind kind, State state, uint32_t line) {
  abandon();
  run_ = {.kind = kind, .line = line};
  state_ = state;
}

void RunReader::close() {
  if (std::exchange(state_, State::kIdle) == State::kIdle) return;
  std::ranges::reverse(frames_);
  run_.stack = sites_.keep(std::exchange(frames_, {}));
  if (graph_) {
    graph_->payload_size = static_cast<uint32_t>(graph_bytes_ - 1);
    run_.graph = static_cast<uint32_t>(process_.records.size());
    process_.records.push_back(*std::exchange(graph_, std::nullopt));
    if (run_.identity.empty()) run_.identity = sites_.keep(graph_digest_.hex());
  }
  if (!run_.hash.empty()) run_.identity = run_.hash;
  sites_.ops().runs.push_back(std::move(run_));
}

void RunReader::abandon() {
  if (state_ != State::kIdle && run_.kind != Kind::kPrinted)
    input_.report("cut_off", run_.line, "The block that begins here is cut off.");
  close();
}

void RunReader::finish() { abandon(); }

bool RunReader::read_detail(std::string_view text) {
  if (const std::optional<Frame> frame = parse_lazy_frame(text)) {
    frames_.push_back(sites_.keep(*frame));
    return true;
  }
  text = trim(text);
  if (consume(text, "Graph Name: ")) {
    run_.name = sites_.keep(text);
  } else if (consume(text, "Graph Hash: ")) {
    run_.hash = sites_.keep(text);
  } else if (consume(text, "Hashes: ") || consume(text, "Root Hashes: ")) {
    run_.identity = sites_.keep(md5_hex(text));
    run_.outputs = static_cast<uint32_t>(std::ranges::count(text, ',') + 1);
  } else if (consume(text, "Number of Graph ")) {
    (text.starts_with("Input") ? run_.inputs : run_.outputs) =
        parse_integer<uint32_t>(after(text, ": "));
  } else {
    return text.empty() || text == "TensorsGraphInfo:" || text == "Python Stacktrace:";
  }
  return true;
}

// They have no hash, and belong to the compilation before them.
void RunReader::read_sizes(std::string_view text) {
  auto runs = std::views::reverse(sites_.ops().runs);
  const auto compilation = std::ranges::find(runs, Kind::kCompilation, &GraphRun::kind);
  if (compilation != runs.end() && contains(text, " size: "))
    compilation->sizes.push_back({std::string(before(text, ": ")), std::string(after(text, ": "))});
}

bool RunReader::read_analysis(const Line& line) {
  std::string_view text = line.text;
  if (consume(text, "Post Compilation Analysis: ")) {
    read_sizes(text);
    return true;
  }
  const bool is_unexpected = consume(text, "Unexpected ");
  const bool is_compilation = consume(text, "Compilation Analysis: ");
  if (!is_compilation && !consume(text, "Execution Analysis: ")) return false;
  const bool is_rule = text.starts_with("=====") || text.starts_with("-----");
  const bool is_open = state_ == State::kCause || state_ == State::kDetails;
  if (text.ends_with(" Cause") || (!is_open && !is_rule)) {
    begin(is_compilation ? Kind::kCompilation : Kind::kExecution,
          text.ends_with(" Cause") ? State::kCause : State::kDetails, line.number);
    run_.is_unexpected = is_unexpected;
    read_detail(text);
  } else if (is_rule) {
    if (is_open) close();
  } else if (std::exchange(state_, State::kDetails) == State::kCause) {
    run_.cause = sites_.keep(replace_all(replace_all(trim(text), "`", ""), "()", ""));
  } else {
    read_detail(text);
  }
  return true;
}

void RunReader::add_to_graph(const Line& line) {
  if (line.text.empty()) {
    ++blank_lines_;  // which count only if more follows
    return;
  }
  if (!graph_) {
    graph_ = Record{.type = graph_type_, .offset = line.offset, .line = line.number};
    graph_bytes_ = blank_lines_ = 0;
    graph_digest_ = {};
    is_hlo_ = line.text.starts_with("HloModule");
  }
  if (line.end - graph_->offset > kMaxGraphBytes) return;
  graph_->size = static_cast<uint32_t>(line.end - graph_->offset);
  graph_bytes_ += std::exchange(blank_lines_, 0) + line.text.size() + 1;
  if (run_.identity.empty()) graph_digest_.add(line.text);
  if (const std::optional<GraphNode> node = GraphNode::parse(line.text)) {
    ++run_.nodes;
    ++sites_.ops().node_counts[sites_.keep(node->op)];
    if (node->is_input()) run_.inputs = run_.inputs.value_or(0) + 1;
  }
}

bool RunReader::read_graph(const Line& line) {
  const std::string_view text = line.text;
  if (run_.kind == Kind::kSaved) {
    if (text == "## END_GRAPH") {
      close();
    } else if (!text.starts_with("Graph Hash: ") || !read_detail(text)) {
      add_to_graph(line);
    }
    return true;
  }
  // One that was printed on its own has no line to end it. HLO has several computations.
  const bool goes_on =
      text.starts_with(' ') || text == "}" ||
      (is_hlo_ && (text.empty() || (text.ends_with('{') && !starts_lazy_graph(text))));
  if (goes_on) add_to_graph(line);
  if (!goes_on || (text == "}" && !is_hlo_)) close();
  return goes_on;
}

bool RunReader::read(const Line& line) {
  const std::string_view text = line.text;
  if (starts_saved_graph(text)) {
    begin(Kind::kSaved, State::kSavedHeading, line.number);
    if (text == "[dynamo]") run_.cause = "dynamo is executing a compiled program";
    return true;
  }
  if (state_ == State::kGraph && read_graph(line)) return true;
  if (read_analysis(line) || (state_ == State::kSavedHeading && read_detail(text))) return true;
  if (text == "## BEGIN_GRAPH") {
    if (state_ != State::kSavedHeading) begin(Kind::kSaved, State::kGraph, line.number);
    state_ = State::kGraph;
    return true;
  }
  if (!starts_lazy_graph(text)) return false;
  begin(Kind::kPrinted, State::kGraph, line.number);
  add_to_graph(line);
  return true;
}

}  // namespace tlview::xla
