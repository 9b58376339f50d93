#include "redact/logs/input_lines.h"

#include <algorithm>

#include "base/text.h"
#include "io/line_sink.h"

namespace tlview::redact {
namespace {

class RewritingSink final : public LineSink {
 public:
  RewritingSink(ChunkSink* output, const std::function<std::string(const InputLine&)>& rewrite)
      : output_(output), rewrite_(rewrite) {}

  bool is_wanted() const override { return is_wanted_; }

 private:
  void read_lines(std::string_view lines, uint64_t offset) override {
    for (std::string_view rest = lines; !rest.empty() && is_wanted_;) {
      const uint64_t start = offset + lines.size() - rest.size();
      const std::string written = rewrite_({take_line(rest), ++count_, start});
      is_wanted_ = output_ == nullptr || written.empty() || output_->feed(written);
    }
  }

  void skip_long_line() override { ++count_; }
  void end(uint64_t /*total_bytes*/, bool /*has_final_newline*/) override {}

  ChunkSink* output_;
  const std::function<std::string(const InputLine&)>& rewrite_;
  uint32_t count_ = 0;
  bool is_wanted_ = true;
};

}  // namespace

std::vector<const Input*> selected_inputs(const Analyses& analyses) {
  std::vector<const Input*> inputs;
  for (const Input& file : analyses.log().inputs) {
    const auto writer = std::ranges::find(
        analyses.processes(), &file, [](const Process* each) { return &each->input->whole(); });
    if (writer != analyses.processes().end()) inputs.push_back((*writer)->input);
  }
  return inputs;
}

bool rewrite_lines(const Input& input, ChunkSink* output,
                   const std::function<std::string(const InputLine&)>& rewrite) {
  RewritingSink sink(output, rewrite);
  input.read_into(sink);
  return sink.is_wanted();
}

}  // namespace tlview::redact
