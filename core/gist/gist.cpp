#include "gist/gist.h"

#include "base/json_members.h"
#include "base/md5.h"
#include "base/text.h"
#include "base/wording.h"
#include "io/gist_part.h"

namespace tlview::gist {
namespace {

// Past either of these, GitHub gives a gist only to git.
constexpr size_t kMaxRawBytes = 10'000'000;
constexpr size_t kMaxFiles = 300;

constexpr size_t kPartBytes = 6'840'000;  // 120,000 full lines, which are 9.24 MB of text
static_assert(kMaxBytes / kPartBytes + 2 <= kMaxFiles);

constexpr const char* kManifestName = "tlview-log.json";
constexpr std::string_view kPartPrefix = "tlview-log.part-";
constexpr std::string_view kClone = "Clone the gist with git, and open the files.";

std::string part_name(size_t number, size_t count) {
  const auto padded = [](size_t value) { return concat(1000 + value).substr(1); };
  return concat(kPartPrefix, padded(number), "-of-", padded(count), ".txt");
}

// From the names alone, as the API may leave out the content of even a small manifest.
size_t count_parts(const Json& files) {
  for (const auto& [name, file] : files.items()) {
    std::string_view count = after(name, "-of-");
    if (name.starts_with(kPartPrefix) && consume_suffix(count, ".txt")) {
      return parse_integer<size_t>(count).value_or(0);
    }
  }
  return 0;
}

Status add_download(const std::string& name, const Json& entry, GistFile& file) {
  const std::string url = text_member(entry, "raw_url");
  const uint64_t size = count_member(entry, "size").value_or(0);
  if (!url.starts_with("https://") && !url.starts_with("http://")) {
    return Error{concat("GitHub gave no address for ", code(name), ".")};
  }
  if (size > kMaxRawBytes) {
    return Error{concat(code(name), " is over the ", format_bytes(kMaxRawBytes),
                        " that GitHub serves of a gist's file. ", kClone),
                 ErrorCode::kTooLarge};
  }
  file.size += size;
  file.urls.push_back(url);
  return Done{};
}

Result<std::vector<GistFile>> packed_log(const Json& files) {
  const Json manifest =
      Json::parse(text_member(member(files, kManifestName), "content"), nullptr, false);
  if (const auto version = count_member(manifest, "version"); version && version != kGistVersion) {
    return Error{concat("The gist has format version ", *version, ", which needs a newer tlview.")};
  }
  const size_t count = count_parts(files);
  if (count == 0) return Error{"The gist has tlview's manifest, but no part of the log."};
  GistFile log{"gist"};
  for (size_t number = 1; number <= count; ++number) {
    const std::string name = part_name(number, count);
    if (number > kMaxFiles || !files.contains(name)) {
      return Error{concat("Part ", number, " of ", count, " is missing from the gist.")};
    }
    TL_CHECK(add_download(name, files[name], log));
  }
  return std::vector{log};
}

}  // namespace

std::optional<std::string> id_in(std::string_view url) {
  if (!consume(url, "https://")) consume(url, "http://");
  if (!consume(url, "gist.github.com/")) return std::nullopt;
  url = url.substr(0, url.find_first_of("?#"));
  consume_suffix(url, "/");
  const std::vector<std::string_view> path = split(url, "/");  // ID, or OWNER/ID
  if (path.empty() || path.size() > 2 || path.back().empty() || !is_lower_case_hex(path.back())) {
    return std::nullopt;
  }
  return std::string(path.back());
}

Result<Json> pack(std::string_view gzipped_log, std::string_view fingerprint) {
  if (gzipped_log.empty()) return Error{"There is nothing to upload."};
  if (gzipped_log.size() > kMaxBytes) {
    return Error{concat("The packed log is ", format_bytes(gzipped_log.size()), ", over the ",
                        format_bytes(kMaxBytes), " that tlview puts in a gist. ",
                        "Drop the bulk, or share one rank."),
                 ErrorCode::kTooLarge};
  }
  const size_t count = (gzipped_log.size() + kPartBytes - 1) / kPartBytes;
  const Json manifest = {
      {"format", "tlview-gist"},
      {"version", kGistVersion},
      {"fingerprint", fingerprint},
      {"bytes", gzipped_log.size()},
      {"md5", md5_hex(gzipped_log)},
      {"parts", count},
      {"recover", concat("cat ", kPartPrefix, "* | grep -v '^#' | base64 -d > log.gz")}};
  Json files = {{kManifestName, {{"content", to_text(manifest, 1) + '\n'}}}};
  for (size_t number = 1; number <= count; ++number) {
    const std::string_view bytes = gzipped_log.substr((number - 1) * kPartBytes, kPartBytes);
    files[part_name(number, count)]["content"] = write_gist_part(bytes, number, count);
  }
  Json request = {{"description", "A PyTorch log. Open this gist's address with tlview."},
                  {"public", false}};
  request["files"] = std::move(files);
  return request;
}

Result<std::vector<GistFile>> files_to_read(std::string_view response) {
  const Json description = Json::parse(response, nullptr, false);
  const Json& entries = member(description, "files");
  if (!entries.is_object()) return Error{"GitHub's answer does not describe a gist."};
  if (entries.empty()) return Error{"The gist has no files."};
  if (member(description, "truncated") == true) {
    return Error{
        concat("The gist has over ", kMaxFiles, " files, more than GitHub lists. ", kClone),
        ErrorCode::kTooLarge};
  }
  if (entries.contains(kManifestName) || count_parts(entries) != 0) return packed_log(entries);
  std::vector<GistFile> files;
  for (const auto& [name, entry] : entries.items()) {
    TL_CHECK(add_download(name, entry, files.emplace_back(GistFile{name})));
  }
  return files;
}

}  // namespace tlview::gist
