#include "importers/torch_logs/importer.h"

#include "base/text.h"
#include "importers/torch_logs/message_splitter.h"
#include "messages/raised_error.h"

namespace tlview::torch_logs {
namespace {

class ConsoleImporter final : public Importer {
 public:
  explicit ConsoleImporter(Log& log) : log_(log) {}

  std::string_view format() const override { return "torch_logs"; }

  Match match(std::string_view head) const override {
    if (is_binary(head)) return Match::kNone;
    LineParser parser;
    Match best = Match::kNone;
    while (!head.empty()) {
      const Line& line = parser.parse(take_line(head));
      if (line.id || starts_raised_error(line.text) ||
          (line.has_prefix() && classify(line) > MessageKind::kTagged))
        return Match::kGood;
      if (line.has_prefix()) best = Match::kFaint;
    }
    return best;
  }

  std::unique_ptr<ChunkSink> open(Input& input, std::string_view /*head*/) override {
    return std::make_unique<MessageSplitter>(log_, input);
  }

 private:
  Log& log_;
};

}  // namespace

std::unique_ptr<Importer> make_importer(Log& log) { return std::make_unique<ConsoleImporter>(log); }

}  // namespace tlview::torch_logs
