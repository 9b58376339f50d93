#include "guide/options.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/text.h"

namespace tlview::guide {
namespace {

constexpr auto kRegistry = std::to_array<Registration>({
#include "guide/registry.inc"
});

constexpr auto kSamples = std::to_array<Sample>({
#include "guide/samples.inc"
});

template <typename Entry, size_t Count>
const Entry* entry_named(const std::array<Entry, Count>& entries, std::string_view name) {
  const auto found = std::ranges::find(entries, name, &Entry::name);
  return found == entries.end() ? nullptr : &*found;
}

std::vector<Option> collect_options() {
  std::vector<Option> options;
  for (const Topic& topic : topics()) {
    for (const Description& description : topic.descriptions) {
      if (const Registration* registration = entry_named(kRegistry, description.name)) {
        options.push_back(
            {*registration, description, topic.title, entry_named(kSamples, description.name)});
      }
    }
  }
  return options;
}

}  // namespace

bool Option::is_current() const {
  return (registration.releases & std::bit_floor(known_releases())) != 0;
}

const std::vector<Option>& all_options() {
  static const std::vector<Option> kOptions = collect_options();
  return kOptions;
}

const Option* find_option(std::string_view name) {
  const auto found = std::ranges::find(all_options(), name, &Option::name);
  return found == all_options().end() ? nullptr : &*found;
}

Releases known_releases() { return entry_named(kRegistry, "all")->releases; }

std::vector<std::string> release_names(Releases releases) {
  std::vector<std::string> names;
  for (; releases != 0; releases &= releases - 1) {
    names.push_back(concat("2.", std::countr_zero(releases)));
  }
  return names;
}

std::string describe_releases(Releases releases) {
  const std::vector<std::string> names = release_names(releases);
  if (names.empty()) return "none";
  const std::string range =
      names.size() == 1 ? names.front() : concat(names.front(), " to ", names.back());
  const int previous = std::countr_zero(releases) - 1;
  const bool is_unread =
      previous > std::countr_zero(known_releases()) && (known_releases() >> previous & 1U) == 0;
  return is_unread ? concat(range, " (2.", previous, " not checked)") : range;
}

}  // namespace tlview::guide
