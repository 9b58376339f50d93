#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "api/common/paging.h"
#include "api/common/version.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "cli/terminal.h"

namespace tlview::cli {

// Prints the rows of a list that may not fit in memory, a slice at a time. As JSON they make an
// `Answer`, whose fields are that list and `page`.
template <typename Answer>
class RowStream {
 public:
  RowStream(bool is_json, const api::Paging& paging) : is_json_(is_json), paging_(paging) {}

  // Then text, unlike JSON, has nothing to show for the search.
  bool found_none() const { return !is_json_ && total_ == 0; }
  // JSON has the length of the whole list, so only text can stop at the end of its page.
  bool wants_more() const { return is_json_ || !paging_.within(total_).next; }

  template <typename Row, typename Render>
  void add(const Row& row, const Render& render) {
    if (!paging_.has(total_++)) return;
    text_ += is_json_ ? (has_rows_ ? ",\n" : opening() + '\n') + write_json(row) : render(row);
    has_rows_ = true;
  }

  Status flush() { return write_out(std::exchange(text_, {})); }

  // What is left to print after the last flush.
  std::string ending() const {
    if (!is_json_) return {};
    const Omitted<api::Page> page = paging_.page(total_);
    return concat(has_rows_ ? "\n" : opening(), ']', page ? ", \"page\": " + write_json(page) : "",
                  "}\n");
  }

 private:
  static std::string opening() {
    return concat("{\"schema\": ", api::kVersion.schema, ", \"",
                  Answer::field(FieldNumber<0>()).key, "\": [");
  }

  bool is_json_;
  api::Paging paging_;
  uint64_t total_ = 0;
  bool has_rows_ = false;
  std::string text_;
};

}  // namespace tlview::cli
