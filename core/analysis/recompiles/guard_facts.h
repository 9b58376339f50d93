#pragma once

#include <vector>

#include "analysis/guards/guards.h"
#include "messages/guard.h"

namespace tlview {

// What a compile's guards say of the values that it was compiled for.
class GuardFacts {
 public:
  struct Fact {
    Guard guard;
    std::string_view text;
  };

  explicit GuardFacts(const Compile& compile) : guards_(compile) {}

  // For an empty source, the facts about the process.
  std::vector<Fact> about(std::string_view source) const;
  // Those of the guards that `other` does not have word for word.
  std::vector<Fact> not_in(const GuardFacts& other) const;
  bool mention(std::string_view text) const;

 private:
  CompileGuards guards_;
};

// The first of `facts` with this kind and aspect, or null.
const GuardFacts::Fact* find_fact(const std::vector<GuardFacts::Fact>& facts, Guard::Kind kind,
                                  std::string_view aspect = {});

}  // namespace tlview
