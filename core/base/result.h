#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "base/fields.h"

namespace tlview {

enum class ErrorCode : uint8_t {
  kUnreadable,  // a file cannot be read or written, or is not what it should be
  kBadRequest,
  kAbsent,     // the log has no such compile, artifact, rank or the like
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
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }

  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  const Error& error() const { return *error_; }

  // For a value that turns out not to hold.
  void fail(Error error) { error_ = std::move(error); }

 private:
  // Not a std::variant, which takes far more code for each type.
  std::optional<T> value_;
  std::optional<Error> error_;
};

// The result of work that yields no value.
struct Done {};
using Status = Result<Done>;

}  // namespace tlview

// These two return the error of a Result that has one, from the function that they are in:
//
//   TL_TRY(const std::string text, read_file(path));
//   TL_CHECK(write_out(text));

#define TL_CHECK(...)                                                               \
  do {                                                                              \
    if (const auto tl_result = (__VA_ARGS__); !tl_result) return tl_result.error(); \
  } while (false)

// It is several statements, so it needs braces around it to be a branch.
#define TL_TRY(declaration, ...) TL_TRY_AS(TL_PASTE(tl_result_, __LINE__), declaration, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot have any.
#define TL_TRY_AS(result, declaration, ...) \
  auto result = (__VA_ARGS__);              \
  if (!result) return result.error();       \
  declaration = std::move(*result)
// NOLINTEND(bugprone-macro-parentheses)
#define TL_PASTE(a, b) TL_PASTE_EXPANDED(a, b)
#define TL_PASTE_EXPANDED(a, b) a##b
