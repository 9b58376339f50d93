#pragma once

#include <array>
#include <string>
#include <unordered_map>

#include "store/op_log.h"

namespace tlview {

// Tells the C++ frames that say something from those that only pass a call along.
class CppFrames {
 public:
  enum class Role : uint8_t {
    kCode,
    kBinding,   // what Python calls: THPVariable_view
    kEntry,     // at::_ops::view::call
    kAccessor,  // TensorImpl::sym_sizes
    kPlumbing,  // the dispatcher, the interpreter, the hook, or a frame with no name
  };

  struct Info {
    std::string name;  // the symbol, shortened
    Role role = Role::kCode;
  };

  // Where a call was written.
  struct Caller {
    enum class Language : uint8_t { kPython, kCpp, kUnknown };

    Language language = Language::kUnknown;
    const Frame* frame = nullptr;  // the function responsible, for C++
  };

  // `frame` must be the log's.
  const Info& info_of(const Frame& frame);
  // A function's name in either language.
  std::string_view name_of(const Frame& frame) {
    return frame.is_cpp ? std::string_view(info_of(frame).name) : frame.function;
  }
  bool is_folded(const Frame& frame) {
    return frame.is_cpp && info_of(frame).role == Role::kPlumbing;
  }
  Caller caller_of(const OpSite& site);

 private:
  std::unordered_map<const char*, Info> known_;
};

constexpr auto names_of(CppFrames::Caller::Language) {
  return std::array{"python", "cpp", "unknown"};
}

}  // namespace tlview
