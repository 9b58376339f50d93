#pragma once

#include <memory>

#include "importers/torch_trace/string_table.h"
#include "store/log.h"

namespace tlview::torch_trace {

// The type of the index entry that stands for a run of describe_* records.
constexpr std::string_view kTensorDescriptions = "tensor_descriptions";

std::unique_ptr<RecordReader> make_reader(const Input& input,
                                          std::shared_ptr<const StringTable> strings);

}  // namespace tlview::torch_trace
