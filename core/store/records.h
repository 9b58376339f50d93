#pragma once

#include <deque>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "store/partial.h"
#include "store/record.h"

namespace tlview {

struct Compile;
struct Process;

// A process's records, in log order.
struct Records : Partial<std::deque<Record>> {
  using Partial::operator=;
  using Partial::operator[];
  // In a digest, what pointed at a record that was left out is kNoIndex.
  const Record& operator[](size_t index) const {
    return index == kNoIndex ? left_out() : part()[index];
  }

 private:
  const Record& left_out() const;
};

// Where the records are whose name or kind matches one of the patterns, in log order. Asked of a
// digest, the query fails unless the table of kinds says that a digest keeps all such records.
using Patterns = std::initializer_list<std::string_view>;
std::vector<uint32_t> find_records(const Process& process, Patterns patterns);
std::vector<uint32_t> find_records(const Compile& compile, Patterns patterns);

}  // namespace tlview
