#pragma once

#include <string_view>
#include <vector>

namespace tlview::redact {

struct SymbolPart {
  enum class Owner : uint8_t {
    kUnknown,  // punctuation, and names outside any namespace
    kPublic,
    kUser,
  };

  std::string_view text;
  Owner owner = Owner::kUnknown;
};

// Cuts a C++ symbol from `file`, or text that names operators, into parts that make up all of it.
// One of PyTorch's templates may be given the user's types, so each name is judged on its own.
std::vector<SymbolPart> classify_symbol(std::string_view symbol, std::string_view file);

// Of operators or of C++: PyTorch's, XLA's, or that of a library which they are built with.
bool is_public_namespace(std::string_view name);

}  // namespace tlview::redact
