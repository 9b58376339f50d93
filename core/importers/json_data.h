#pragma once

#include <string_view>

#include "io/line_sink.h"

namespace tlview {

// Goes quickly through a file of JSON lines, such as a data set, and stops at the first that an
// importer might have a use for.
class DataSkipper final : public LineSink {
 public:
  bool is_wanted() const override { return is_all_data_; }

 private:
  void read_lines(std::string_view lines, uint64_t offset) override;
  void skip_long_line() override { is_all_data_ = false; }
  void end(uint64_t /*total_bytes*/, bool /*has_final_newline*/) override {}

  bool is_all_data_ = true;
};

}  // namespace tlview
