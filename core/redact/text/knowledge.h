#pragma once

#include "base/string_map.h"
#include "redact/text/literals.h"
#include "redact/text/memo.h"
#include "redact/text/pseudonyms.h"
#include "redact/text/text_filter.h"

namespace tlview::redact {

// What is private in one log. A name may show what it is in one record and appear bare in another,
// so all of a log is learnt before any is replaced.
struct Knowledge {
  Literals identities;         // replaced at every level
  Literals phrases;            // the user's longer strings, wherever they occur
  StringSet short_identities;  // too short or common to replace unless they stand in quotes
  StringSet strings;           // replaced where they stand in quotes
  StringSet names;             // that the user chose
  StringMap<std::string> names_by_lower_case;
  StringSet public_words;  // from well-known libraries' paths and function names
  StringSet source_lines;
  Pseudonyms pseudonyms;
};

// The first pass. Returns all text as it is.
class Learner final : public TextFilter {
 public:
  explicit Learner(Knowledge& knowledge) : knowledge_(knowledge) {}

  std::string text(std::string_view lines, Context context) override;
  std::optional<std::string> line(std::string_view line, const LineLayout& layout,
                                  Context context) override;
  std::string path(std::string_view path) override;
  std::string function(std::string_view name, std::string_view file) override;
  std::string symbol(std::string_view symbol, std::string_view file) override;
  std::string number(std::string_view number) override { return std::string(number); }
  void notice(std::string_view name, std::string_view json) override;
  std::optional<std::string> source_line(std::string_view line, std::string_view file) override;

 private:
  bool is_new(std::string_view text);
  void learn_line(std::string_view line, const LineLayout& layout);
  void learn_secrets(std::string_view line);
  void learn_identities(std::string_view line);
  void learn_names(std::string_view line);
  void learn_failed_guard(std::string_view line);
  void learn_access_chain(std::string_view text);
  void add_identity(Kind kind, std::string_view text);
  void add_name(std::string_view name);
  void add_string(std::string_view text);
  void add_public_words(std::string_view text);

  Knowledge& knowledge_;
  StringSet seen_;
  size_t seen_bytes_ = 0;
  Memo<LineSplitter> memo_{nullptr};
};

}  // namespace tlview::redact
