#include "cli/tlparse/serving.h"

#include <filesystem>

#include "base/text.h"
#include "cli/browser/launch.h"
#include "cli/files.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string_view content_type_of(const std::filesystem::path& file) {
  if (file.extension() == ".html") return "text/html; charset=utf-8";
  return file.extension() == ".json" ? "application/json" : "text/plain; charset=utf-8";
}

// Listed beforehand, so that no request is ever turned into a path.
Resources files_of(const std::string& directory) {
  Resources resources;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(directory)) {
    if (!entry.is_regular_file()) continue;
    const Resource resource = {content_type_of(entry), file_source(entry.path().string()),
                               entry.file_size()};
    const std::string name = entry.path().lexically_relative(directory).generic_string();
    resources[name] = resource;
    if (entry.path().filename() == "index.html") {
      resources[std::string(before_last(name, "index.html"))] = resource;
    }
  }
  return resources;
}

}  // namespace

Error serve_report(const std::string& directory, const Server& server, bool opens_browser) {
  const Resources files = files_of(directory);
  const std::string address = concat("http://127.0.0.1:", server.port(), '/');
  const Status said =
      write_out(concat("The report is at ", styled(Style::kBold, address),
                       " for every user of this machine, until you press Ctrl-C.\n"));
  if (!said) return said.error();
  if (opens_browser) show_in_browser(address);
  return server.serve("/", files);
}

}  // namespace tlview::cli
