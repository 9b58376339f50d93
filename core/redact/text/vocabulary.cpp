#include "redact/text/vocabulary.h"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_set>

#include "base/text.h"

namespace tlview::redact {
namespace {

using WordSet = std::unordered_set<std::string_view>;

constexpr auto kVocabulary = std::to_array<std::string_view>({
#include "redact/text/vocabulary.inc"
    // From XLA's logs and from C++ stacks, which make_vocabulary.py does not read.
    "ceval cfunction chlo constprop descrobject frequent functoolsmodule guts hlo inbound "
    "intrusive",
    "isra libgomp libpthread libpython libstdc libtpu localalias methodobject mhlo obeys outbound",
    "pjrt pycore pymain pythonrun spmd stablehlo tpu tstate typelist typeobject unlowered vacall "
    "xlac",
});

constexpr auto kReserved = std::to_array<std::string_view>({
    // Python
    "False None True and assert bool bytes class cls def del dict else float for from frozenset "
    "getattr hasattr",
    "import int isinstance keys lambda len list max min module nan not object print range return "
    "self set str",
    "tuple type with args kwargs builtins collections function method code cell_contents",
    // Guards, and Dynamo's names for values
    "CURRENT_DEVICE Parameter Tensor _backward_hooks _backward_pre_hooks _buffers _data "
    "_forward_hooks",
    "_forward_pre_hooks _modules _parameters actual data_ptr device dtype environ expected grad "
    "index item",
    "mismatch numel requires_grad shape size source storage_offset stride tensor training "
    "utils_device",
    // In every model
    "aten autograd backward bias cpu cuda forward functional meta modules ops prims torch weight",
    "bfloat16 float16 float32 float64 int16 int32 int64 int8 uint8",
});

WordSet words_of(std::span<const std::string_view> lines) {
  WordSet words;
  for (const std::string_view line : lines) {
    for (const std::string_view word : split(line, " ")) words.insert(word);
  }
  return words;
}

bool is_in_vocabulary(std::string_view word) {
  static const WordSet kWords = words_of(kVocabulary);
  return kWords.contains(lower_case(word));
}

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

// The length of the word or number that `text` begins with: "FXGraph2" is "FX", "Graph" and "2".
size_t piece_length(std::string_view text) {
  const auto run = [&](size_t from, auto belongs) {
    while (from < text.size() && belongs(text[from])) ++from;
    return from;
  };
  if (is_digit(text.front())) return run(0, is_digit);
  const size_t capitals = run(0, is_upper);
  if (capitals <= 1) return run(capitals, is_lower);
  return capitals < text.size() && is_lower(text[capitals]) ? capitals - 1 : capitals;
}

// Pieces of a letter or two pass, but not so many that they could spell something.
bool is_known_segment(std::string_view segment) {
  constexpr size_t kShortPiece = 2;
  const size_t size = segment.size();
  size_t short_pieces = 0;
  size_t words = 0;
  while (!segment.empty()) {
    const std::string_view piece = segment.substr(0, piece_length(segment));
    if (piece.empty()) return false;
    segment.remove_prefix(piece.size());
    if (is_digit(piece.front())) continue;
    if (piece.size() > kShortPiece && !is_in_vocabulary(piece)) return false;
    ++(piece.size() > kShortPiece ? words : short_pieces);
  }
  return short_pieces <= std::max<size_t>(words, 1) || (short_pieces == 2 && size <= 5);
}

}  // namespace

bool is_made_of_known_words(std::string_view name) {
  return std::ranges::all_of(split(name, "_"), is_known_segment);
}

bool is_plain_word(std::string_view name) { return name.size() <= 2 || is_in_vocabulary(name); }

bool is_reserved_word(std::string_view name) {
  static const WordSet kWords = words_of(kReserved);
  const bool is_python_special =
      name.starts_with("__") && name.ends_with("__") && is_made_of_known_words(name);
  return name.size() <= 1 || kWords.contains(name) || is_python_special ||
         name.starts_with("___stack") || is_listed(" as if in is nn or os ", name);
}

bool is_listed(std::string_view list, std::string_view word) {
  if (word.empty() || contains(word, " ")) return false;
  for (size_t at = list.find(word, 1); at != kNotFound; at = list.find(word, at + 1)) {
    if (list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' ')) return true;
  }
  return false;
}

}  // namespace tlview::redact
