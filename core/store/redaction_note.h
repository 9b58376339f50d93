#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/fields.h"

namespace tlview {

// The last line of a redacted copy, or its last record: {"tlview_redaction": {…}}. It has what the
// copy cannot show by itself. Copies store these names: docs/reference/sharing.md describes the
// format.
struct RedactionNote {
  static constexpr int kVersion = 1;
  static constexpr std::string_view kOpening = R"({"tlview_redaction": )";

  // The rule that the original got for some problems, and no more of the clues than it used.
  struct KeptAdvice {
    TL_OBJECT(KeptAdvice);
    TL_FIELD(Texts, problems);
    TL_FIELD(Text, rule);
    TL_FIELD(Keyed<Texts>, clues);
  };

  // The user's line for some problems, which the original's source lines may have led to.
  struct KeptPlace {
    TL_OBJECT(KeptPlace);
    TL_FIELD(Texts, problems);
    TL_FIELD(Text, file);
    TL_FIELD(uint32_t, line);
    TL_FIELD(Text, function);
  };

  // So many lines from `original` on, in one of the original's files, stand from `copy` on.
  struct Run {
    uint32_t original = 0;
    uint32_t copy = 0;
    uint32_t count = 0;
  };

  struct KeptLines {
    TL_OBJECT(KeptLines);
    TL_FIELD(uint32_t, file);               // counted from 0, among the original's logs
    TL_FIELD(std::vector<uint32_t>, runs);  // each run's three numbers

    void add(uint32_t line, uint32_t copy);
    // The first line of the copy that is from this one or a later one, and which that is.
    std::optional<Run> at_or_after(uint32_t line) const;
  };

  // Of one artifact's text.
  struct RemovedLines {
    TL_OBJECT(RemovedLines);
    TL_FIELD(uint32_t, record);  // the copy's line on which it begins
    TL_FIELD(std::vector<uint32_t>, lines);
  };

  TL_OBJECT(RedactionNote);
  TL_FIELD(int, version);
  TL_FIELD(Text, level);
  TL_FIELD(Text, original);  // its fingerprint, which links to it have
  TL_FIELD(std::vector<KeptAdvice>, advice);
  TL_FIELD(std::vector<KeptPlace>, places);
  TL_FIELD(std::vector<KeptLines>, kept_lines);
  TL_FIELD(std::vector<RemovedLines>, removed_lines);

  // Nothing if the line is damaged, or of a later version. The copy is then read as any log is.
  static std::optional<RedactionNote> parse(std::string_view line);
  std::string to_line() const;
};

// It stands in a redacted copy where the program's output was, so that errors stay apart.
constexpr std::string_view kRemovalMark = "[removed by tlview]";

}  // namespace tlview
