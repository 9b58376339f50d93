#include <algorithm>

#include "analysis/source/source.h"
#include "api/common.h"
#include "api/queries.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

Json describe_source_file(const SourceFile& file) {
  const Json place = to_json(Frame{file.path});
  return {{"file", place["file"]},
          {"short_file", place["short_file"]},
          {"origin", place["origin"]},
          {"quoted_lines", file.quoted_count()},
          {"annotations", file.annotation_count()}};
}

Json describe_annotation(const SourceFile::Annotation& annotation) {
  return {{"kind", annotation.kind},
          {"message", annotation.message},
          {"seconds", seconds_or_null(annotation.seconds)},
          {"target", to_json(annotation.target)}};
}

Json describe_line(uint32_t number, const SourceFile::Line& line,
                   const std::vector<std::string_view>& real_lines) {
  return {{"line", number},
          {"code",
           number <= real_lines.size() ? Json(real_lines[number - 1]) : text_or_null(line.code)},
          {"quoted", !line.code.empty()},
          {"annotations", to_array(line.annotations, describe_annotation)}};
}

// By its whole path, or by as much of the end as only one file has.
Result<const SourceFile*> find_source_file(const std::vector<SourceFile>& files,
                                           const std::string& name) {
  std::vector<const SourceFile*> found;
  std::vector<std::string> paths;
  for (const SourceFile& file : files) {
    if (file.path == name) return &file;
    if (!file.path.ends_with('/' + name) && !file.path.ends_with('\\' + name)) continue;
    found.push_back(&file);
    paths.push_back(code(file.path));
  }
  if (found.size() == 1) return found.front();
  if (found.empty()) return Error{concat("This log quotes no file called ", code(name), ".")};
  return Error{concat("Several files are called that: ", list_of(paths, 4), ".")};
}

}  // namespace

Result<Json> query_source_files(const Request& request) {
  return Json{{"files", to_array(request.analyses.get<rebuild_source>(), describe_source_file)}};
}

Result<Json> query_source(const Request& request) {
  // A `file` comes from a frame, and may be one that the log never quotes. A `name` is typed.
  const std::string path = request.text("file");
  const Result<const SourceFile*> found = find_source_file(
      request.analyses.get<rebuild_source>(), path.empty() ? request.text("name") : path);
  if (!found && path.empty()) return found.error();
  const SourceFile file = found ? **found : SourceFile{path};
  const std::string text = request.text("text");
  const std::vector<std::string_view> real_lines = source_lines(text);

  std::map<uint32_t, SourceFile::Line> lines = file.lines;
  for (uint32_t number = 1; number <= real_lines.size(); ++number) lines.try_emplace(number);
  Json answer = describe_source_file(file);
  answer["lines"] = to_array(lines, [&](const auto& entry) {
    return describe_line(entry.first, entry.second, real_lines);
  });
  answer["mismatches"] =
      request.parameters.contains("text") ? file.mismatches(real_lines) : std::vector<uint32_t>();
  return answer;
}

}  // namespace tlview
