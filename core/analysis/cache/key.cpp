#include "analysis/cache/key.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/text.h"
#include "messages/brackets.h"
#include "messages/readable.h"

namespace tlview {
namespace {

constexpr std::string_view kGraph = "gm";
constexpr size_t kMaxValueBytes = 300;

// FNV-1a. std::hash would differ between the native and WebAssembly builds.
uint64_t hash_of(std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
  return hash;
}

// "inductor_config[triton.cudagraphs]" is "triton.cudagraphs".
std::string short_name(std::string_view component) {
  const std::string_view inside = before_last(after(component, "["), "]");
  return std::string(inside.empty() || is_digit(inside.front()) ? component : inside);
}

std::string shown(std::string_view value) {
  if (const auto fields = call_arguments(value, "TensorMetadata"); fields.size() > 1) {
    return concat(after_last(fields[0], "."), shown(after(fields[1], "=")));
  }
  if (consume(value, "torch.Size(")) consume_suffix(value, ")");
  return shorten(without_addresses(trim(value)), kMaxValueBytes);
}

// Compares TensorMetadata(dtype=..., shape=..., ...) field by field. False if they are not that.
bool add_tensor_differences(const std::string& component, std::string_view was,
                            std::string_view now, std::vector<KeyDifference>& differences) {
  const std::vector<std::string_view> old_fields = call_arguments(was, "TensorMetadata");
  const std::vector<std::string_view> new_fields = call_arguments(now, "TensorMetadata");
  if (old_fields.empty() || old_fields.size() != new_fields.size() || old_fields == new_fields)
    return false;
  bool is_explained = false;
  for (size_t i = 0; i < old_fields.size(); ++i) {
    const std::string_view name = before(new_fields[i], "=");
    const bool follows = name == "stride" || name == "storage_bytes" || name == "memory_format";
    if (old_fields[i] == new_fields[i] || (follows && is_explained)) continue;
    is_explained = true;
    KeyDifference added{name, shown(after(old_fields[i], "=")), shown(after(new_fields[i], "=")),
                        component};
    const auto same = std::ranges::find_if(differences, [&](const KeyDifference& known) {
      return std::tie(known.name, known.was, known.now) ==
             std::tie(added.name, added.was, added.now);
    });
    if (same == differences.end()) {
      differences.push_back(std::move(added));
    } else if (same->component.size() < kMaxValueBytes) {
      same->component += ", " + component;
    }
  }
  return true;
}

KeyDifference first_differing_line(std::string_view was, std::string_view now) {
  std::string_view old_line;
  std::string_view new_line;
  while (old_line == new_line && !(was.empty() && now.empty())) {
    old_line = take_line(was);
    new_line = take_line(now);
  }
  // The text leaves out constants and other things that the hash covers.
  if (old_line == new_line) return {.name = "graph", .component = kGraph};
  return {"graph", shown(old_line), shown(new_line), kGraph};
}

// These describe the graph's inputs, or are a hash of other components.
bool is_derived(const KeyDifference& difference) {
  return difference.was == difference.now || difference.name == "static_input_idxs" ||
         difference.component.starts_with("inputs_to_check") ||
         difference.component == "aot_config" || difference.component == "system_info[hash]" ||
         difference.name == "user_visible_outputs";
}

void drop_consequences(std::vector<KeyDifference>& differences) {
  const auto has = [&](auto name) { return is_among(name, differences, &KeyDifference::name); };
  const auto is_one_sided = [](const KeyDifference& each) { return !each.was || !each.now; };
  const auto is_input = [](const KeyDifference& each) {
    return each.component.starts_with("example_inputs");
  };
  // Inputs are compared by position, which means nothing once a new graph takes more or fewer.
  if (has("graph") && std::ranges::any_of(differences, [&](const KeyDifference& each) {
        return is_input(each) && is_one_sided(each);
      })) {
    std::erase_if(differences, is_input);
  }
  // Another release has other settings.
  if (has("torch_version")) std::erase_if(differences, is_one_sided);
  if (!std::ranges::all_of(differences, is_derived)) std::erase_if(differences, is_derived);
}

}  // namespace

CacheKey::CacheKey(JsonValue components) {
  Component* last = nullptr;
  for (const JsonValue item : components.items()) {
    const std::string_view line = item.string();
    const std::string_view hash = before(line, "] ");
    if (hash.size() > 1 && hash.size() < line.size() && hash.front() == '[' &&
        std::ranges::all_of(hash.substr(1), is_word_char)) {
      last = &components_[std::string(before(after(line, "] "), ":"))];
      *last = {std::string(hash), std::string(after(after(line, "] "), ": "))};
    } else if (last != nullptr) {
      last->value += concat('\n', line);  // PyTorch 2.4 splits values into lines
    }
  }
}

bool CacheKey::is_backward() const {
  const auto found = components_.find("fx_kwargs[is_backward]");
  return found != components_.end() && found->second.value == "True";
}

CacheKey::Sketch CacheKey::sketch() const {
  Sketch sketch;
  for (const auto& [name, component] : components_) {
    sketch.components.push_back(hash_of(name + component.hash));
    if (name == kGraph) sketch.graph = hash_of(without_digits(component.value));
  }
  std::ranges::sort(sketch.components);
  return sketch;
}

size_t CacheKey::Sketch::distance_to(const Sketch& other) const {
  std::vector<uint64_t> unshared;
  std::ranges::set_symmetric_difference(components, other.components, std::back_inserter(unshared));
  return unshared.size();
}

std::vector<KeyDifference> CacheKey::differences_from(const CacheKey& earlier) const {
  std::vector<KeyDifference> differences;
  bool inputs_differ = false;
  for (const auto& [name, now] : components_) {
    const auto was = earlier.components_.find(name);
    if (was == earlier.components_.end()) {
      differences.push_back({short_name(name), std::nullopt, shown(now.value), name});
    } else if (was->second.hash == now.hash) {
      continue;
    } else if (name == kGraph) {
      // Sizes are written into the graph, and the inputs come before it in this loop.
      if (inputs_differ && without_digits(was->second.value) == without_digits(now.value)) continue;
      differences.insert(differences.begin(), first_differing_line(was->second.value, now.value));
    } else if (name == "torch_version") {
      differences.insert(differences.begin(), {name, "one build", "another build", name});
    } else {
      inputs_differ = inputs_differ || name.starts_with("example_inputs");
      if (add_tensor_differences(name, was->second.value, now.value, differences)) continue;
      differences.push_back({short_name(name), shown(was->second.value), shown(now.value), name});
    }
  }
  for (const auto& [name, was] : earlier.components_) {
    if (!components_.contains(name))
      differences.push_back({short_name(name), shown(was.value), std::nullopt, name});
  }

  drop_consequences(differences);
  return differences;
}

}  // namespace tlview
