#pragma once

#include "redact/text/line_layout.h"
#include "redact/text/memo.h"
#include "redact/text/renamer.h"

namespace tlview::redact {

// The second pass: replaces or removes what the level says, and counts it.
class Scrubber final : public TextFilter {
 public:
  Scrubber(Knowledge& knowledge, Level level, Tally& tally)
      : knowledge_(knowledge),
        hides_source_(level >= Level::kSource),
        tally_(tally),
        renamer_(knowledge, tally),
        memo_(&tally) {}

  Tally* tally() override { return &tally_; }
  std::string text(std::string_view lines, Context context) override;
  std::optional<std::string> line(std::string_view line, const LineLayout& layout,
                                  Context context) override;
  std::string path(std::string_view path) override;
  std::string function(std::string_view name, std::string_view file) override;
  std::string symbol(std::string_view symbol, std::string_view file) override;
  std::string number(std::string_view number) override;
  std::optional<std::string> source_line(std::string_view line, std::string_view file) override;

 private:
  struct ScrubbedLine {
    std::optional<std::string> text;
    LineSplitter next;

    size_t heap_bytes() const { return (text ? text->capacity() : 0) + next.heap_bytes(); }
  };

  std::optional<std::string> scrub_line(std::string_view line, const LineLayout& layout,
                                        Context context);
  std::string scrub_head(const LineLayout& layout, Context context);
  std::string scrub_frame(std::string_view line, const Frame& frame);
  std::string scrub_symbol(std::string_view symbol, std::string_view file);
  std::string scrub(std::string_view text, Context context);
  std::string replace_literals(std::string_view text, const Literals& literals, Context context);
  std::string scrub_path(std::string_view path);
  std::string scrub_names(std::string_view text, Context context);
  // Each of these appends what replaces the token at `at` and returns its length, or else returns
  // 0.
  size_t scrub_address(std::string_view text, size_t at, std::string& output);
  size_t scrub_word(std::string_view text, size_t at, Context context, std::string& output);
  size_t scrub_url(std::string_view text, size_t at, std::string& output);
  size_t scrub_string(std::string_view text, size_t at, Context context, std::string& output);
  size_t scrub_number(std::string_view text, size_t at, Context context, std::string& output);
  const std::string& pseudonym(Kind kind, std::string_view original);
  void remove_source(std::string_view source);

  Knowledge& knowledge_;
  bool hides_source_;
  Tally& tally_;
  Renamer renamer_;
  Memo<ScrubbedLine> memo_;
};

}  // namespace tlview::redact
