#pragma once

#include <string>
#include <vector>

#include "redact/text/knowledge.h"
#include "redact/text/tally.h"

namespace tlview::redact {

// Decides what becomes of each name from the `source` level up. Two rules back each other up: names
// that were seen to be the user's go, and so does any name with a word in it that is not PyTorch's.
class Renamer {
 public:
  Renamer(Knowledge& knowledge, Tally& tally) : knowledge_(knowledge), tally_(tally) {}

  // Appends the name at [at, at + length) of the line, or what replaces it.
  void rename(std::string_view line, size_t at, size_t length, Context context,
              std::string& output);

 private:
  struct Verdict {
    std::string text;  // empty to keep it
    std::vector<const Replacement*> replaced;
    // A name of the user's that PyTorch might write too: whether it goes depends on where it is.
    bool is_ambiguous = false;
    bool is_plain_word = false;
  };

  Verdict judge(std::string_view name);
  Verdict judge_compound(std::string_view name);
  void replace(std::string_view name, Verdict& verdict);
  bool is_known(std::string_view name) const;

  Knowledge& knowledge_;
  Tally& tally_;
  StringMap<Verdict> verdicts_;
};

}  // namespace tlview::redact
