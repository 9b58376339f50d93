#include "guide/options.h"

#include <array>
#include <bit>

#include "base/ranges.h"
#include "base/text.h"

namespace tlview::guide {
namespace {

constexpr auto kRegistry = std::to_array<Registration>({
#include "guide/registry.inc"
});

constexpr auto kSamples = std::to_array<Sample>({
#include "guide/samples.inc"
});

std::vector<Option> collect_options() {
  std::vector<Option> options;
  for (const Topic& topic : topics()) {
    for (const Description& description : topic.descriptions) {
      if (const Registration* registration =
              find_by(kRegistry, description.name, &Registration::name)) {
        options.push_back({*registration, description, topic.title,
                           find_by(kSamples, description.name, &Sample::name)});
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
  return find_by(all_options(), name, &Option::name);
}

Releases known_releases() { return find_by(kRegistry, "all", &Registration::name)->releases; }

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
