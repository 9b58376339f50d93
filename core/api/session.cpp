#include "api/session.h"

#include <algorithm>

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
  Result<Analyses*> now = select(scope.selection);
  if (!now) return now.error();
  Result<Analyses*> was = select_other(scope);
  if (!was) return was.error();
  if (scope.swap && *was != nullptr) std::swap(*was, *now);
  if (const Status can = check_digests_can_answer(query_name(title), subject, (*now)->processes());
      !can)
    return can.error();
  return Context{.analyses = **now, .other = *was, .output = output};
}

Result<Analyses*> Session::select(const Selection& selection) {
  const auto& [label, rank] = selection;
  Processes selected;
  Texts labels;
  for (const auto& process : log_->processes) {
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
  return &analyses_.try_emplace(selected, *log_, selected).first->second;
}

Result<Analyses*> Session::select_other(const Scope& scope) {
  if (!scope.against) return scope.base ? select(*scope.base) : nullptr;
  if (!other_) return bad_request("There is no other log to compare with.");
  return other_->select(scope.base.value_or(Selection()));
}

// Most queries have the name of the view that shows them.
Omitted<Gap> Session::gap_for(std::string_view title, const Context& context) {
  const std::string query = query_name(title);
  return gap_in(context.analyses, query == "guard_counts" ? "guards" : query);
}

bool Session::has_read_error() const {
  const auto has_one = [](const Input& input) { return input.read_error.has_value(); };
  return std::ranges::any_of(log_->inputs, has_one) || (other_ && other_->has_read_error());
}

Error Session::take_read_error() {
  Error error = other_ ? other_->take_read_error() : Error();
  for (const Input& input : log_->inputs)
    error = std::exchange(input.read_error, std::nullopt).value_or(error);
  analyses_.clear();  // they may rest on what could not be read
  return error;
}

}  // namespace tlview::api
