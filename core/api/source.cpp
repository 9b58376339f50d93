#include "api/source.h"

#include "analysis/source/source.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview::api {
namespace {

SourceFile describe_source_file(const tlview::SourceFile& file) {
  return {.file = file.path,
          .short_file = short_path(file.path),
          .origin = origin_of(file.path),
          .quoted_lines = file.quoted_count(),
          .annotations = file.annotation_count()};
}

Annotation describe_annotation(const tlview::SourceFile::Annotation& annotation) {
  return {.kind = annotation.kind,
          .message = annotation.message,
          .seconds = annotation.seconds,
          .target = to_target(annotation.target)};
}

// By its whole path, or by as much of the end as only one file has.
Result<const tlview::SourceFile*> find_source_file(Analyses& analyses, const std::string& name) {
  std::vector<const tlview::SourceFile*> found;
  Texts paths;
  for (const tlview::SourceFile& file : analyses.get<rebuild_source>()) {
    if (file.path == name) return &file;
    if (!file.path.ends_with('/' + name) && !file.path.ends_with('\\' + name)) continue;
    found.push_back(&file);
    paths.push_back(code(file.path));
  }
  if (found.size() == 1) return found.front();
  if (found.empty()) return not_found(concat("This log quotes no file called ", code(name), "."));
  return bad_request(concat("Several files are called that: ", list_of(paths, 4), "."));
}

}  // namespace

Result<SourceFiles> answer(const SourceFilesRequest& request, const Context& context) {
  const auto& files = context.analyses.get<rebuild_source>();
  return SourceFiles{.files = request.paging.list(files, describe_source_file),
                     .page = request.paging.page(files.size())};
}

Result<SourceText> answer(const SourceRequest& request, const Context& context) {
  if (request.file.empty() && request.name.empty())
    return bad_request("`name` is missing. The query `source_files` lists the files.");
  const auto found =
      find_source_file(context.analyses, request.file.empty() ? request.name : request.file);
  if (!found && request.file.empty()) return found.error();
  tlview::SourceFile file = found ? **found : tlview::SourceFile{request.file};
  std::vector<std::string_view> real;
  if (request.text) real = source_lines(*request.text);
  SourceText source = {.about = describe_source_file(file)};
  if (request.text) source.mismatches = file.mismatches(real);
  for (uint32_t number = 1; number <= real.size(); ++number) file.lines.try_emplace(number);
  for (size_t index = 0; const auto& [number, line] : file.lines) {
    if (!request.paging.has(index++)) continue;
    source.lines.push_back(
        {.line = number,
         .code = number <= real.size() ? real[number - 1] : only_if(!line.code.empty(), line.code),
         .quoted = !line.code.empty(),
         .annotations = map_each(line.annotations, describe_annotation)});
  }
  source.page = request.paging.page(file.lines.size());
  return source;
}

}  // namespace tlview::api
