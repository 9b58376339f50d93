#pragma once

#include <string>
#include <utility>
#include <variant>

namespace tlview {

// What went wrong, worded for the user.
struct Error {
  std::string message;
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
