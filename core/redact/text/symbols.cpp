#include "redact/text/symbols.h"

#include "redact/text/paths.h"
#include "redact/text/tokens.h"
#include "redact/text/vocabulary.h"

namespace tlview::redact {
namespace {

using Owner = SymbolPart::Owner;

constexpr std::string_view kAnonymous = "(anonymous namespace)";

// Of the name that begins a qualified one, given what follows it.
Owner owner_of_root(std::string_view name, std::string_view next, bool is_users_function) {
  if (name == kAnonymous || !next.starts_with("::"))
    return is_users_function && (name == kAnonymous || !next.starts_with(' ')) ? Owner::kUser
                                                                               : Owner::kUnknown;
  return is_public_namespace(name) ? Owner::kPublic : Owner::kUser;
}

}  // namespace

bool is_public_namespace(std::string_view name) {
  return is_listed(
      " _c10d_functional _c10d_functional_autograd _dtensor aten c10d c10d_functional chlo fsdp "
      "lazy lazy_tensors mhlo prim prims profiler quantized stablehlo xla "
      "Eigen __cxxabiv1 __gnu_cxx absl at c10 caffe2 dnnl pybind11 std tensorflow torch torch_xla "
      "tsl ",
      name);
}

std::vector<SymbolPart> classify_symbol(std::string_view symbol, std::string_view file) {
  if (is_public_library(file)) return {{symbol, Owner::kPublic}};
  // An extension may put its own code in PyTorch's namespaces.
  const bool is_extension = is_library(file);
  std::vector<SymbolPart> parts;
  std::vector<Owner> owners = {Owner::kUnknown};  // of the latest name, at each depth of brackets
  for (size_t at = 0; at < symbol.size();) {
    const std::string_view rest = symbol.substr(at);
    const std::string_view name =
        rest.substr(0, rest.starts_with(kAnonymous) ? kAnonymous.size() : name_length(rest));
    Owner owner = Owner::kUnknown;
    if (name.empty()) {
      if (contains("<([{", rest.substr(0, 1))) owners.push_back(Owner::kUnknown);
      if (contains(">)]}", rest.substr(0, 1)) && owners.size() > 1) owners.pop_back();
    } else if (name != "const" && name != "operator") {
      if (!symbol.substr(0, at).ends_with("::"))
        owners.back() =
            owner_of_root(name, rest.substr(name.size()), is_extension && owners.size() == 1);
      const bool is_doubtful = is_extension && owners.back() == Owner::kPublic;
      if (name != kAnonymous && !is_doubtful) owner = owners.back();
    }
    const size_t length = name.empty() ? 1 : name.size();
    if (parts.empty() || parts.back().owner != owner) parts.push_back({rest.substr(0, 0), owner});
    parts.back().text = {parts.back().text.data(), parts.back().text.size() + length};
    at += length;
  }
  return parts;
}

}  // namespace tlview::redact
