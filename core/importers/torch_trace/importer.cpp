#include <map>
#include <set>

#include "base/ranges.h"
#include "base/text.h"
#include "importers/importer.h"
#include "importers/torch_trace/record_splitter.h"

namespace tlview::torch_trace {
namespace {

// Where the first record begins, after whatever is in front of it.
size_t first_record_in(std::string_view head) {
  for (std::string_view rest = head; !rest.empty();) {
    const std::optional<RecordLine> line = RecordLine::parse(take_line(rest));
    if (line && line->json.starts_with("{\""))
      return static_cast<size_t>(line->time.data() - head.data()) - 1;
  }
  return kNotFound;
}

// The first line of each payload, as far as the head shows it.
std::vector<std::string_view> payload_openings(std::string_view head) {
  std::vector<std::string_view> openings;
  while (!(head = after(after(head, "\"has_payload\": "), "\n")).empty()) {
    openings.push_back(before(head, "\n"));
    if (head.starts_with('\t')) break;
  }
  return openings;
}

// 0 if payloads have their tabs. One may begin with spaces of its own, so the fewest count.
size_t spaces_for_tab(std::string_view head) {
  constexpr size_t kWidestTab = 8;
  size_t fewest = kNotFound;
  for (const std::string_view line : payload_openings(head)) {
    if (line.starts_with('\t')) return 0;
    if (line.starts_with(' ')) fewest = std::min(fewest, line.find_first_not_of(' '));
  }
  return fewest <= kWidestTab ? fewest : 0;
}

using Builders = std::vector<std::reference_wrapper<ProcessBuilder>>;

// PyTorch names a file after its rank, which is how a log that was copied or edited is told from
// its original. Several ranks in one file keep their own.
void rank_by_file_names(const Builders& builders) {
  std::map<const Input*, std::set<uint32_t>> logged;
  for (ProcessBuilder& builder : builders) {
    if (const auto rank = builder.process().rank) logged[builder.process().input].insert(*rank);
  }
  for (ProcessBuilder& builder : builders) {
    Process& process = builder.process();
    std::string_view name = after(after_last(process.input->name, "/"), "torch_trace_rank_");
    const auto named = consume_integer<uint32_t>(name);
    if (named && logged[process.input].size() < 2) process.rank = named;
  }
}

// The log does not name a child's parent. Take the last process of its rank to start before it.
void adopt_parent_strings(ProcessBuilder& child, const Builders& builders) {
  ProcessBuilder* parent = nullptr;
  for (ProcessBuilder& candidate : builders) {
    const Process& process = candidate.process();
    if (process.start <= child.process().start && process.rank == child.process().rank &&
        child.strings().could_descend_from(candidate.strings()) &&
        (parent == nullptr || parent->process().start < process.start)) {
      parent = &candidate;
    }
  }
  if (parent == nullptr) return;
  child.strings().inherit(parent->strings());
  child.process().is_forked = child.process().pid != parent->process().pid;
}

// Until a payload comes, the margin is not known.
Match match(std::string_view head) {
  if (first_record_in(head) == kNotFound) return Match::kNone;
  const std::vector<std::string_view> openings = payload_openings(head);
  return !openings.empty() && openings.back().starts_with('\t') ? Match::kCertain : Match::kGood;
}

Margin margin(std::string_view head) {
  const size_t start = first_record_in(head);
  if (start == kNotFound) return {};
  Margin margin = Margin::around(head, start);
  margin.tab_spaces = spaces_for_tab(margin.empty() ? head : margin.remove_from(head));
  return margin;
}

void finish(Log& log) {
  Builders builders;
  append(builders, log.unfinished.shared<std::deque<ProcessBuilder>>());
  for (const auto& later : log.absorbed)
    append(builders, later->unfinished.shared<std::deque<ProcessBuilder>>());
  rank_by_file_names(builders);
  for (ProcessBuilder& builder : builders) {
    if (builder.strings().may_be_forked()) adopt_parent_strings(builder, builders);
  }
  for (ProcessBuilder& builder : builders) builder.finish();
}

}  // namespace
}  // namespace tlview::torch_trace

const tlview::Importer tlview::kTraceImporter = {kTorchTrace.name, torch_trace::match,
                                                 open_with<torch_trace::RecordSplitter>,
                                                 torch_trace::margin, torch_trace::finish};
