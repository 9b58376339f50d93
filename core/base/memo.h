#pragma once

#include <map>
#include <memory>

namespace tlview {

// Keeps one value for each type that is asked for, so that its owner need know none of them.
class Memo {
 public:
  // What `make` gave the first time. Each lambda is a type of its own.
  template <typename Make>
  auto& once(Make make) {
    using T = decltype(make());
    static char key = 0;
    std::shared_ptr<void>& kept = values_[&key];
    if (!kept) kept = std::shared_ptr<T>(new T(make()));
    return *static_cast<T*>(kept.get());
  }

  // The one `State` that all who name the type share.
  template <typename State>
  State& shared() {
    return once([] { return State(); });
  }

 private:
  std::map<const void*, std::shared_ptr<void>> values_;
};

}  // namespace tlview
