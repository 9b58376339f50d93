#include "tlparse/contents.h"

#include <algorithm>

#include "analysis/artifacts/artifacts.h"
#include "base/text.h"
#include "tlparse/sorted_json.h"

namespace tlview::tlparse {

std::string_view Entry::marker() const {
  if (is_link) return "";
  if (contains(url, "cache_miss")) return kCacheMiss;
  if (contains(url, "cache_hit")) return kCacheHit;
  return contains(url, "cache_bypass") ? kCacheBypass : "";
}

Section& Contents::section_of(const Visited& visited) {
  const CompileId& id = visited.envelope.id;
  std::optional<uint32_t> attempt = visited.envelope.attempt;
  if (id.number && !attempt) attempt = 0;
  const auto [known, is_new] = by_label_.try_emplace(label_of(id, attempt.value_or(0)));
  if (is_new) {
    known->second = &sections_.emplace_back(Section{known->first, tlparse_directory(id, attempt)});
  }
  return *known->second;
}

Entry& Contents::add_file(const Visited& visited, std::string_view stem, std::string_view extension,
                          std::string_view bytes) {
  const std::string name = concat(safe_file_name(stem), '_', next_number_, extension);
  const std::string directory = tlparse_directory(visited.envelope.id, visited.envelope.attempt);
  Entry& entry = add(visited, name, concat(directory, '/', name));
  visited.context.folder.write(entry.url, bytes);
  return entry;
}

Entry& Contents::add(const Visited& visited, std::string name, std::string url) {
  return section_of(visited).entries.emplace_back(Entry{.name = std::move(name),
                                                        .url = std::move(url),
                                                        .number = take_number(),
                                                        .process = &visited.process,
                                                        .record = &visited.record});
}

std::string Contents::to_json() const {
  const auto entry_json = [](const Entry& entry) {
    return concat(R"({"name":)", encode_string(after_last(entry.name, "/")), R"(,"number":)",
                  entry.number, R"(,"readable_url":)",
                  entry.readable_url ? encode_string(*entry.readable_url) : "null", R"(,"suffix":)",
                  encode_string(entry.marker()), R"(,"url":)", encode_string(entry.url), '}');
  };
  const auto section_json = [&](const Section& section) {
    return concat(encode_string(section.label), R"(:{"artifacts":[)",
                  join(write_each(section.entries, entry_json), ","), "]}");
  };
  return *sorted_json(concat('{', join(write_each(sections_, section_json), ","), '}'));
}

std::string label_of(const CompileId& id, uint32_t attempt) {
  return concat('[', id.autograd ? concat('!', *id.autograd, '/') : "", id_part(id.frame), '/',
                id_part(id.number), attempt != 0 ? concat('_', attempt) : "", ']');
}

std::string safe_file_name(std::string_view name) {
  constexpr size_t kMaxBytes = 200;
  // Through JSON and back, so that the name is UTF-8 and every list of files spells it alike.
  std::string safe = decode_string(encode_string(shorten(name, kMaxBytes)));
  std::ranges::replace_if(
      safe, [](char c) { return c == '/' || c == '\\' || c == '\x7f' || (c >= 0 && c < ' '); },
      '_');
  return safe;
}

std::string dumped_file_path(std::string_view name) {
  std::string_view key = after(name, "<eval_with_key>.");
  const std::optional<uint64_t> number = consume_integer<uint64_t>(key);
  return concat("dump_file/", number ? concat("eval_with_key_", *number) : safe_file_name(name),
                ".html");
}

std::string write_loose_payload(const Visited& visited) {
  if (visited.payload.empty()) return {};
  std::string path =
      concat("payloads/", safe_file_name(visited.envelope.checksum.value_or("")), ".txt");
  visited.context.folder.write(path, visited.payload);
  return path;
}

}  // namespace tlview::tlparse
