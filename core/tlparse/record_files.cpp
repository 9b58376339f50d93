#include <algorithm>
#include <array>

#include "analysis/artifacts/artifacts.h"
#include "base/json_reader.h"
#include "base/text.h"
#include "base/wording.h"
#include "importers/torch_trace/metrics.h"
#include "tlparse/pages/html.h"
#include "tlparse/pages/pages.h"
#include "tlparse/reports.h"
#include "tlparse/sorted_json.h"

namespace tlview::tlparse {
namespace {

// What tlparse knows and gives no file.
constexpr auto kKindsWithoutFile = std::to_array<std::string_view>({
    "create_unbacked_symbol",
    "describe_source",
    "describe_storage",
    "describe_tensor",
    "dynamo_start",
    "exported_program",
    "expression_created",
    "guard_added",
    "guard_added_fast",
    "mismatched_fake_kernel",
    "missing_fake_kernel",
    "propagate_real_tensors_provenance",
    "symbolic_shape_specialization",
});

std::string code_page(std::string_view title, std::string_view code) {
  const auto anchor = [](uint32_t line) { return concat(" id=\"L", line, '"'); };
  return html::document(title, html::kOneDown, html::listing(code, anchor));
}

std::string guards_page(JsonValue guards) {
  std::string items;
  for (const JsonValue guard : guards.items()) {
    items += html::tag("li", html::text("code", guard["code"].text())) + '\n';
  }
  return html::document("Guards", html::kOneDown, html::tag("ul", items));
}

std::string kernel_stacks_page(std::string_view json) {
  const JsonDocument kernels(json);
  std::string body;
  for (const auto& [kernel, stacks] : kernels.root().members()) {
    body += html::text("h2", kernel);
    for (const JsonValue stack : stacks.items()) {
      body += html::text("pre", replace_all(stack.string(), "\\n", "\n")) + "<br>\n";
    }
  }
  return html::document("Where each kernel came from", html::kOneDown, body);
}

std::string field_of(const Visited& visited, std::string_view name) {
  const JsonDocument body(visited.envelope.body);
  return std::string(body.root()[name].string());
}

// This and the others return the path at which the payload can be read, as write_record does.
std::string write_unreadable(const Visited& visited, std::string_view why) {
  visited.context.remarks.damage.push_back(visited.remark(why));
  return write_loose_payload(visited);
}

std::string write_artifact(const Visited& visited, Contents& contents) {
  const RecordType& type = *visited.record.type;
  if (!type.claims_json) {
    if (field_of(visited, "encoding") == "string")
      return contents.add_file(visited, type.name, ".txt", visited.payload).url;
    return write_unreadable(visited,
                            "This artifact's encoding is unknown, so its text is under payloads/.");
  }
  const std::optional<std::string> json = sorted_json(visited.payload);
  Entry& entry = contents.add_file(visited, type.name, ".json", json ? *json : visited.payload);
  if (tlparse_numbers_for(type) == 2) entry.readable_url = "";
  if (entry.readable_url && json) {
    entry.readable_url = concat(before_last(entry.url, "."), "_readable.html");
    entry.number = contents.take_number();
    visited.context.folder.write(*entry.readable_url, kernel_stacks_page(*json));
  }
  return entry.url;
}

std::string write_output_code(const Visited& visited, Contents& contents) {
  const std::string path = field_of(visited, "filename");
  const std::string_view key = before_last(after_last(path, "/"), ".");
  const std::string stem = concat("inductor_output_code", key.empty() ? "" : "_", key);
  if (visited.context.options.plain_text)
    return contents.add_file(visited, stem, ".txt", visited.payload).url;
  contents.add_file(visited, stem, ".html", code_page(stem, visited.payload));
  return write_loose_payload(visited);
}

}  // namespace

std::string write_record(const Visited& visited, Contents& contents) {
  const std::string_view kind = visited.envelope.kind;
  if (tlparse_numbers_for(*visited.record.type) == 0) {
    if (!std::ranges::binary_search(kKindsWithoutFile, kind)) {
      visited.context.remarks.unknown_kinds.push_back(
          visited.remark(concat("Only raw.jsonl has this ", code(kind), " record.")));
    }
  } else if (kind == "artifact") {
    return write_artifact(visited, contents);
  } else if (kind == "inductor_output_code") {
    return write_output_code(visited, contents);
  } else if (kind == "dynamo_guards") {
    const JsonDocument guards(visited.payload);
    if (!guards.root().is_array())
      return write_unreadable(
          visited, "These guards are not a JSON list, so their text is under payloads/.");
    contents.add_file(visited, kind, ".html", guards_page(guards.root()));
  } else if (kind == "dump_file") {
    const std::string name = field_of(visited, "name");
    const std::string path = dumped_file_path(name);
    contents.add(visited, std::string(after_last(path, "/")), path);
    visited.context.folder.write(path, code_page(name, visited.payload));
  } else if (kind == "link") {
    contents.add(visited, field_of(visited, "name"), field_of(visited, "url")).is_link = true;
  } else if (torch_trace::is_metrics_kind(kind)) {
    contents.add_file(visited, kind, ".html", metrics_page(visited, contents.section_of(visited)));
  } else {
    return contents.add_file(visited, visited.record.type->name, ".txt", visited.payload).url;
  }
  return write_loose_payload(visited);
}

}  // namespace tlview::tlparse
