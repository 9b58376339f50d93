// libFuzzer's entry points. TLVIEW_FUZZ_TARGET names the target; without it, they are listed.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "targets/targets.h"

namespace {

const tlview::fuzz::Target* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* name = std::getenv("TLVIEW_FUZZ_TARGET");
  chosen = tlview::fuzz::find_target(name != nullptr ? name : "");
  if (chosen != nullptr) return 0;
  for (const auto& target : tlview::fuzz::all_targets())
    std::puts(std::string(target.name).c_str());
  std::exit(name == nullptr ? EXIT_SUCCESS : EXIT_FAILURE);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
