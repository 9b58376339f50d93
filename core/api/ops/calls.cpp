#include <algorithm>

#include "analysis/ops/calls.h"
#include "analysis/ops/cpp_frames.h"
#include "analysis/ops/flame.h"
#include "analysis/ops/report.h"
#include "api/common.h"
#include "api/queries.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

Json describe_call_counts(const CallCounts& counts) {
  return {{"python", counts.python}, {"cpp", counts.cpp}, {"unknown", counts.unknown}};
}

std::string id_of(const CallingLine& line) { return concat(line.place.file, ':', line.place.line); }

Json describe_calling_line(const CallingLine& line, CppFrames& frames) {
  Json json = {{"id", id_of(line)}, {"place", to_json(line.place)}, {"count", line.counts.total()}};
  json.update(describe_call_counts(line.counts));
  json["callers"] = to_array(line.callers, [&](const CallingLine::Function& caller) {
    return Json{{"function", frames.name_of(*caller.frame)},
                {"symbol", caller.frame->function},
                {"count", caller.count}};
  });
  return json;
}

// The commonest few values of one of the sites' fields.
Json commonest(const CallPath& path, std::string_view OpSite::* field) {
  constexpr size_t kValuesListed = 8;
  std::map<std::string_view, uint64_t> counts;
  for (const OpSite* site : path.sites) counts[site->*field] += site->count;
  counts.erase("");
  std::vector<std::pair<std::string_view, uint64_t>> values(counts.begin(), counts.end());
  std::ranges::stable_sort(values, std::greater(), [](const auto& value) { return value.second; });
  values.resize(std::min(values.size(), kValuesListed));
  return {{"distinct", counts.size()}, {"values", to_array(values, [](const auto& value) {
                                          return Json{{"value", value.first},
                                                      {"count", value.second}};
                                        })}};
}

Json describe_path(const CallPath& path, CppFrames& frames) {
  constexpr std::array kLanguages = {"python", "cpp", "unknown"};
  const OpSite& first = *path.sites.front();
  return {
      {"count", path.count},
      {"language", kLanguages[static_cast<size_t>(path.caller.language)]},
      {"caller", path.caller.frame != nullptr ? Json(frames.name_of(*path.caller.frame)) : Json()},
      {"is_backward", first.is_backward},
      {"error", text_or_null(first.error)},
      {"line", first.line},
      {"shapes", commonest(path, &OpSite::shapes)},
      {"devices", commonest(path, &OpSite::device)},
      {"threads", commonest(path, &OpSite::thread)},
      {"stack", to_array(path.frames(), [&](const Frame* frame) {
         Json json = to_json(*frame);
         json.update(
             {{"is_folded", frames.is_folded(*frame)}, {"is_caller", frame == path.caller.frame}});
         return json;
       })}};
}

// By its whole name, else every overload of what Python calls so; all of them for no name.
Result<std::vector<const OpCalls*>> selected_ops(const Request& request) {
  const std::vector<OpCalls>& ops = request.analyses.get<find_op_calls>();
  const std::string name = request.text("op");
  const bool is_whole = std::ranges::count(ops, name, &OpCalls::name) != 0;
  std::vector<const OpCalls*> selected;
  for (const OpCalls& op : ops) {
    std::string_view bare =
        contains(op.name, "::") ? after(op.name, "::") : before(after(op.name, "."), ".");
    const bool is_named = bare == name || (consume(bare, "sym_") && bare == name);
    if (name.empty() || (is_whole ? op.name == name : is_named)) selected.push_back(&op);
  }
  if (selected.empty() && !name.empty())
    return Error{concat("This log has no operator called ", code(name), ".")};
  return selected;
}

Result<CallTree> selected_tree(const Request& request) {
  const Result<std::vector<const OpCalls*>> ops = selected_ops(request);
  if (!ops) return ops.error();
  return CallTree(*ops, request.analyses.shared<CppFrames>(),
                  {request.flag("bottom_up"), request.flag("all_frames")});
}

}  // namespace

Result<Json> query_ops(const Request& request) {
  constexpr std::array kSources = {"calls", "counter", "graphs"};
  Analyses& analyses = request.analyses;
  if (!analyses.has(Facet::kOps))
    return Error{
        "This log has no calls of operators. Record them with `tlview record --ops size -- python "
        "train.py`."};
  const Result<std::vector<const OpCalls*>> ops = selected_ops(request);
  if (!ops) return ops.error();
  const auto describe_op = [&](const OpCalls* selected) {
    const OpCalls& op = *selected;
    Json json = {{"name", op.name},
                 {"count", op.count},
                 {"source", kSources[static_cast<size_t>(op.source)]},
                 {"is_fallback", op.is_fallback}};
    json.update(describe_call_counts(op.counts));
    json["line_count"] = op.lines.size();
    if (!request.flag("brief"))
      json["lines"] = to_array(request.page_of(op.lines), [&](const CallingLine& line) {
        return describe_calling_line(line, analyses.shared<CppFrames>());
      });
    return json;
  };
  return Json{{"verdict", ops_verdict(analyses)},
              {"ops", to_array(*ops, describe_op)},
              {"notes", ops_notes(analyses)}};
}

Result<Json> query_op_stacks(const Request& request) {
  const Result<std::vector<const OpCalls*>> ops = selected_ops(request);
  if (!ops) return ops.error();
  CppFrames& frames = request.analyses.shared<CppFrames>();
  const std::string id = request.text("line");
  const std::string caller = request.text("caller");
  std::vector<const CallPath*> paths;
  for (const OpCalls* op : *ops) {
    for (const CallingLine& line : op->lines) {
      if (!id.empty() && id != id_of(line)) continue;
      for (const CallPath& path : line.paths) {
        const bool is_from_caller =
            path.caller.frame != nullptr
                ? frames.name_of(*path.caller.frame) == caller
                : caller == "python" &&
                      path.caller.language == CppFrames::Caller::Language::kPython;
        if (caller.empty() || is_from_caller) paths.push_back(&path);
      }
    }
  }
  std::ranges::stable_sort(paths, std::greater(), &CallPath::count);
  return Json{{"total", paths.size()},
              {"stacks", to_array(request.page_of(paths), [&](const CallPath* path) {
                 return describe_path(*path, frames);
               })}};
}

Result<Json> query_op_flame(const Request& request) {
  const Result<CallTree> tree = selected_tree(request);
  if (!tree) return tree.error();
  const uint64_t asked = request.count("root", 0);
  const auto root = static_cast<uint32_t>(asked < tree->nodes().size() ? asked : 0);
  // Thousands of bars can share a frame, and its symbol may be longer than all else about them.
  Json frames = Json::array();
  std::map<std::tuple<std::string_view, std::string_view, uint32_t>, size_t> indices;
  const auto index_of = [&](const Frame& frame) {
    const auto [entry, is_new] =
        indices.try_emplace({frame.function, frame.file, frame.line}, frames.size());
    if (is_new) frames.push_back(to_json(frame));
    return entry->second;
  };
  Json bars = to_array(tree->bars(root), [&](const CallTree::Bar& bar) {
    const CallTree::Node& node = tree->nodes()[bar.node];
    return Json{{"id", bar.node},
                {"label", node.label},
                {"depth", bar.depth},
                {"start", bar.start},
                {"count", node.count},
                {"frame", node.frame != nullptr ? Json(index_of(*node.frame)) : Json()}};
  });
  return Json{{"root", root}, {"bars", std::move(bars)}, {"frames", std::move(frames)}};
}

Result<std::string> read_folded_stacks(const Request& request) {
  const Result<CallTree> tree = selected_tree(request);
  if (!tree) return tree.error();
  return tree->folded_stacks();
}

}  // namespace tlview
