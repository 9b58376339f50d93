#pragma once

#include <cstddef>

namespace tlview {

struct Input;

// Fails the running query, which reached for something that the digest of this file left out.
void refuse_digest(const Input& input);

// A list of which a digest has only a part. An analysis that went through that part would find
// nothing, and say so. Its query fails instead. Importers, whose lists are not const, are free to.
template <typename List>
struct Partial : List {
  const Input* digested = nullptr;

  using List::begin;
  using List::rbegin;
  using List::operator=;
  auto begin() const { return whole().begin(); }
  auto rbegin() const { return whole().rbegin(); }
  size_t size() const { return whole().size(); }
  size_t size() { return List::size(); }

  // For a caller that knows a digest to have all that it is after.
  const List& part() const { return *this; }
  const List& whole() const {
    if (digested != nullptr) refuse_digest(*digested);
    return *this;
  }
};

}  // namespace tlview
