#include "analysis/common/families.h"

#include <algorithm>
#include <map>
#include <set>

#include "messages/break_message.h"

namespace tlview {

Families::Families(const Process& process) {
  using Function = std::pair<std::string_view, std::string_view>;
  const auto function_of = [](const Frame& frame) {
    return Function(frame.file, FunctionName::parse(frame.function).written);
  };
  std::map<Function, const Compile*> compiled;
  std::map<Function, const Compile*> inlined;  // on the way to a break
  std::map<std::optional<uint32_t>, const Compile*> by_frame;
  std::set<const char*> seen_breaks;

  const auto find_head = [&](const Compile& compile) -> const Compile* {
    const Function function = function_of(compile.function);
    const bool resumes = function.second != compile.function.function;
    if (resumes && compiled.contains(function)) return compiled[function];
    if (inlined.contains(function)) return inlined[function];
    for (const Frame& caller : compile.stack != nullptr ? *compile.stack : Stack{}) {
      if (const auto found = compiled.find(function_of(caller)); found != compiled.end())
        return found->second;
    }
    // Newer releases leave out the nearest callers, and keep this one only under a compiled call.
    const bool is_nested =
        compile.stack != nullptr && !heads_.empty() &&
        std::ranges::count(*compile.stack, "compile_wrapper", &Frame::function) != 0;
    return is_nested ? heads_.back() : &compile;
  };

  for (const Compile& compile : process.compiles) {
    const Compile*& head = by_frame[compile.id.frame];
    if (head == nullptr || compile.id.number == 0U) head = find_head(compile);
    heads_.push_back(head);
    compiled[function_of(compile.function)] = head;
    for (const LoggedBreak& logged : compile.breaks) {
      if (!seen_breaks.insert(logged.text.data()).second) continue;
      for (const Frame& frame : BreakMessage::parse(logged.text).user_stack)
        inlined.emplace(function_of(frame), head);
    }
  }
}

}  // namespace tlview
