#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/common/paths.h"
#include "analysis/provenance/outputs.h"
#include "base/fields.h"

namespace tlview {

// Two lines are related if a strand holds both.
struct Strand {
  TL_OBJECT(Strand, "One computation as each stage has it, in lines of the artifacts.");
  TL_FIELD(std::vector<uint32_t>, source, "Indexes into `sources`.");
  TL_FIELD(std::vector<uint32_t>, pre_grad);
  TL_FIELD(std::vector<uint32_t>, post_grad);
  TL_FIELD(std::vector<uint32_t>, code);
};

// How one piece of generated code relates to its graphs and to the user's source. Lines are those
// of the artifacts, from 1.
struct Provenance {
  struct Kernel {
    std::string name;
    std::optional<uint32_t> handle;
    std::vector<uint32_t> calls;
    std::optional<uint32_t> definition;  // none for a library's kernel
    std::vector<std::string> ops;
    std::vector<std::string> nodes;  // of the post-grad graph
    std::vector<uint32_t> sources;
  };

  bool has_node_map = false;
  std::vector<Frame> sources;   // what kernels and strands refer to by index
  std::vector<Kernel> kernels;  // in the order of their first calls
  std::vector<Strand> strands;
  std::vector<std::string> notes;
};

// Without a node map, this is as much as the comments in the code and the graphs tell.
Provenance trace_provenance(const InductorOutput& output, PathCompleter& paths);

// What to do about a log that lacks node maps.
constexpr std::string_view kHowToRecordProvenance =
    "Record the map with `INDUCTOR_PROVENANCE=1` beside `TORCH_TRACE`, or on PyTorch 2.7 and "
    "2.8 with `TORCH_COMPILE_DEBUG=1`. Earlier releases have none.";

}  // namespace tlview
