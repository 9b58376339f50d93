#include "tlparse/record_files.h"

#include <algorithm>
#include <array>

#include "analysis/artifacts/tlparse_names.h"
#include "base/json_reader.h"
#include "base/text.h"
#include "base/wording.h"
#include "importers/torch_trace/metrics.h"
#include "tlparse/pages/pages.h"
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

// Each function returns the path of a file that has the payload, if it wrote one.
class RecordWriter {
 public:
  RecordWriter(const Context& context, const Visited& visited, Contents& contents, Folder& folder)
      : context_(context), visited_(visited), contents_(contents), folder_(folder) {}

  std::string write() {
    const std::string_view kind = visited_.envelope.kind;
    if (tlparse_numbers_for(*visited_.record.type) == 0) {
      if (!std::ranges::binary_search(kKindsWithoutFile, kind)) {
        context_.remarks.unknown_kinds.push_back(
            visited_.remark(concat("Only raw.jsonl has this ", code(kind), " record.")));
      }
    } else if (kind == "artifact") {
      return write_artifact();
    } else if (kind == "inductor_output_code") {
      return write_output_code();
    } else if (kind == "dynamo_guards") {
      write_guards();
    } else if (kind == "dump_file") {
      write_dumped_file();
    } else if (kind == "link") {
      contents_.add(visited_, field("name"), field("url")).is_link = true;
    } else if (torch_trace::is_metrics_kind(kind)) {
      add(kind, ".html", metrics_page(visited_, contents_.section_of(visited_)));
    } else {
      return add(visited_.record.type->name, ".txt", visited_.payload).url;
    }
    return {};
  }

 private:
  std::string field(std::string_view name) const {
    const JsonDocument body(visited_.envelope.body);
    return std::string(body.root()[name].string());
  }

  Entry& add(std::string_view stem, std::string_view extension, std::string_view bytes) {
    Entry& entry = contents_.add_file(visited_, stem, extension);
    folder_.write(entry.url, bytes);
    return entry;
  }

  std::string write_artifact() {
    const RecordType& type = *visited_.record.type;
    if (!type.claims_json) {
      if (field("encoding") == "string") return add(type.name, ".txt", visited_.payload).url;
      context_.remarks.damage.push_back(
          visited_.remark("This artifact's encoding is unknown, so its text is under payloads/."));
      return {};
    }
    const std::optional<std::string> json = sorted_json(visited_.payload);
    Entry& entry = add(type.name, ".json", json ? *json : visited_.payload);
    if (tlparse_numbers_for(type) == 2) entry.readable_url = "";
    if (entry.readable_url && json) {
      entry.readable_url = concat(before_last(entry.url, "."), "_readable.html");
      entry.number = contents_.take_number();
      folder_.write(*entry.readable_url, kernel_stacks_page(*json));
    }
    return entry.url;
  }

  std::string write_output_code() {
    const std::string path = field("filename");
    const std::string_view key = before_last(after_last(path, "/"), ".");
    const std::string stem = concat("inductor_output_code", key.empty() ? "" : "_", key);
    if (context_.options.plain_text) return add(stem, ".txt", visited_.payload).url;
    add(stem, ".html", code_page(stem, visited_.payload));
    return {};
  }

  void write_guards() {
    const JsonDocument guards(visited_.payload);
    if (guards.root().is_array()) {
      add("dynamo_guards", ".html", guards_page(guards.root()));
    } else {
      context_.remarks.damage.push_back(
          visited_.remark("These guards are not a JSON list, so their text is under payloads/."));
    }
  }

  void write_dumped_file() {
    const std::string name = field("name");
    const std::string path = dumped_file_path(name);
    contents_.add(visited_, std::string(after_last(path, "/")), path);
    folder_.write(path, code_page(name, visited_.payload));
  }

  const Context& context_;
  const Visited& visited_;
  Contents& contents_;
  Folder& folder_;
};

}  // namespace

std::string write_record(const Context& context, const Visited& visited, Contents& contents,
                         Folder& folder) {
  const std::string path = RecordWriter(context, visited, contents, folder).write();
  return path.empty() ? write_loose_payload(visited, folder) : path;
}

}  // namespace tlview::tlparse
