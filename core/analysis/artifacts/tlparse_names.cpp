#include "analysis/artifacts/tlparse_names.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace tlview {
namespace {

// tlparse numbers its files with one counter for the whole log, which these kinds advance.
constexpr auto kNumberedKinds = std::to_array<std::string_view>({
    "aot_autograd_backward_compilation_metrics",
    "aot_backward_graph",
    "aot_forward_graph",
    "aot_inference_graph",
    "aot_joint_graph",
    "artifact",
    "bwd_compilation_metrics",
    "compilation_metrics",
    "compiled_autograd_graph",
    "dump_file",
    "dynamo_cpp_guards_str",
    "dynamo_guards",
    "dynamo_output_graph",
    "graph_dump",
    "inductor_output_code",
    "inductor_post_grad_graph",
    "inductor_pre_grad_graph",
    "link",
    "optimize_ddp_split_child",
    "optimize_ddp_split_graph",
});

std::string directory_for_tlparse(const Process& process, const Record& record) {
  const Compile* compile = process.compile_of(record);
  return tlparse_directory(
      compile != nullptr ? compile->id : CompileId{},
      record.has_attempt ? std::optional<uint32_t>(record.attempt) : std::nullopt);
}

}  // namespace

uint32_t tlparse_numbers_for(const RecordType& type) {
  if (!std::ranges::binary_search(kNumberedKinds, type.kind)) return 0;
  const bool has_readable_twin =
      type.claims_json && type.name.starts_with("inductor_provenance_tracking_kernel_stack_traces");
  return has_readable_twin ? 2 : 1;
}

std::string tlparse_directory(const CompileId& id, std::optional<uint32_t> attempt) {
  return concat(id_part(id.autograd), '_', id_part(id.frame), '_', id_part(id.number), '_',
                id_part(attempt));
}

const Record* find_by_tlparse_name(const Process& process, std::string_view path) {
  const std::string_view file = after(path, "/");
  const auto wanted = parse_integer<uint32_t>(after_last(before_last(file, "."), "_"));
  if (!wanted) return nullptr;
  uint32_t number = 0;
  for (const Record& record : process.records) {
    const uint32_t used = tlparse_numbers_for(*record.type);
    if (used != 0 && number >= *wanted) {
      // Output code has its cache key between the name and the number.
      const bool matches = number == *wanted && record.is_artifact() &&
                           file.starts_with(record.type->name) &&
                           before(path, "/") == directory_for_tlparse(process, record);
      return matches ? &record : nullptr;
    }
    number += used;
  }
  return nullptr;
}

}  // namespace tlview
