#include "api/session.h"

#include "base/json_writer.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview::api {

std::string query_name(std::string_view request_title) {
  consume_suffix(request_title, "Request");
  std::string name;
  for (const char c : request_title) {
    if (to_lower(c) != c && !name.empty()) name += '_';
    name += to_lower(c);
  }
  return name;
}

Result<Context> Session::prepare(std::string_view title, std::string_view subject,
                                 const Scope& scope, Output* output) {
  Result<Analyses*> now = own_->select(scope.selection);
  if (!now) return now.error();
  Result<Analyses*> was = select_other(scope);
  if (!was) return was.error();
  if (scope.swap && *was != nullptr) std::swap(*was, *now);
  if (const Status can = check_digests_can_answer(query_name(title), subject, (*now)->processes());
      !can)
    return can.error();
  return Context{.analyses = **now, .other = *was, .output = output};
}

Result<Analyses*> Session::Side::select(const Selection& selection) {
  const auto& [label, rank] = selection;
  Processes selected;
  Texts labels;
  for (const auto& process : log->processes) {
    labels.push_back(process->label);
    // A process that never joined a group is its own rank 0.
    if ((!label || *label == process->label) && (!rank || *rank == process->rank.value_or(0)))
      selected.push_back(process.get());
  }
  if (selected.empty()) {
    return not_found(concat("This log has no ",
                            rank ? concat("rank ", *rank) : "process " + write_json(label),
                            ". It has ", list_of(labels, 8), "."));
  }
  return &analyses.try_emplace(selected, *log, selected).first->second;
}

Result<Analyses*> Session::select_other(const Scope& scope) {
  if (!scope.against) return scope.base ? own_->select(*scope.base) : nullptr;
  if (!other_) return bad_request("There is no other log to compare with.");
  return other_->select(scope.base.value_or(Selection()));
}

// Most queries have the name of the view that shows them.
Omitted<Gap> Session::gap_for(std::string_view title, const Context& context) {
  const std::string query = query_name(title);
  return gap_in(context.analyses, query == "guard_counts" ? "guards" : query);
}

std::optional<Error> Session::take_read_error() {
  std::optional<Error> error;
  for (Side* side : {other_.get(), own_.get()}) {
    if (side == nullptr) continue;
    for (const Input& input : side->log->inputs) {
      if (!input.read_error) continue;
      error = std::exchange(input.read_error, std::nullopt);
      side->analyses.clear();  // they may rest on what could not be read
    }
  }
  return error;
}

}  // namespace tlview::api
