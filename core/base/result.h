#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>

#include "base/fields.h"

namespace tlview {

enum class ErrorCode : uint8_t {
  kUnreadable,  // a file cannot be read or written, or is not what it should be
  kBadRequest,
  kNotFound,   // the log has no such compile, artifact, rank or the like
  kNotLogged,  // it does not record what was asked about
  kTooLarge,
};

constexpr auto names_of(ErrorCode) {
  return std::array{"unreadable", "bad_request", "not_found", "not_logged", "too_large"};
}

struct Error {
  TL_OBJECT(Error, "Why there is no answer.");
  TL_FIELD(std::string, message, "Worded for the user. Backticks enclose code.");
  TL_FIELD(ErrorCode, code);
};

// A value, or the reason why there is none. The core neither throws nor prints.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() { return *std::get_if<0>(&state_); }
  const T& operator*() const { return *std::get_if<0>(&state_); }
  T* operator->() { return std::get_if<0>(&state_); }
  const T* operator->() const { return std::get_if<0>(&state_); }
  const Error& error() const { return *std::get_if<1>(&state_); }

 private:
  std::variant<T, Error> state_;
};

// The result of work that yields no value.
struct Done {};
using Status = Result<Done>;

}  // namespace tlview
