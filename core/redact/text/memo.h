#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "redact/text/tally.h"

namespace tlview::redact {

// Stands for a text, in 128 bits, so that the text itself need not be kept.
struct MemoKey {
  uint64_t low = 0;
  uint64_t high = 0;

  MemoKey(std::string_view scope, std::string_view text);
  bool operator==(const MemoKey&) const = default;

  struct Hash {
    size_t operator()(const MemoKey& key) const noexcept { return static_cast<size_t>(key.low); }
  };
};

// Most of a large log is lines and fields that it has had before. This remembers what became of
// the latest, and what was counted on the way. An Outcome tells its size through heap_bytes().
template <typename Outcome>
class Memo {
 public:
  explicit Memo(Tally* tally) : tally_(tally) {}

  // `scope` is all else that the outcome depends on. The result is valid until the next call.
  template <typename Compute>
  const Outcome& of(std::string_view scope, std::string_view text, const Compute& compute) {
    const MemoKey key(scope, text);
    if (const auto known = entries_.find(key); known != entries_.end()) {
      if (tally_ != nullptr) tally_->add_again(known->second.counted);
      return known->second.outcome;
    }
    const Tally::Counts before = tally_ != nullptr ? tally_->counts() : Tally::Counts();
    Entry entry{compute()};
    if (tally_ != nullptr) entry.counted = tally_->counts_since(before);
    const size_t bytes = entry.outcome.heap_bytes() + sizeof(Entry) + kBytesOfBookkeeping;
    if (bytes_ + bytes > kMaxBytes) forget();
    bytes_ += bytes;
    return entries_.insert_or_assign(key, std::move(entry)).first->second.outcome;
  }

  void forget() {
    entries_.clear();
    bytes_ = 0;
  }

 private:
  static constexpr size_t kMaxBytes = 24'000'000;
  static constexpr size_t kBytesOfBookkeeping = 48;

  struct Entry {
    Outcome outcome;
    Tally::Counts counted{};
  };

  Tally* tally_;
  std::unordered_map<MemoKey, Entry, MemoKey::Hash> entries_;
  size_t bytes_ = 0;
};

}  // namespace tlview::redact
