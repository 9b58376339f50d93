#pragma once

#include <string_view>

// The words that give nothing away, because any PyTorch log may have them.
namespace tlview::redact {

// Whether a name is made only of PyTorch's words: GuardManager, aten_conv2d_3.
bool is_made_of_known_words(std::string_view name);

// One of PyTorch's words on its own, such as "batch".
bool is_plain_word(std::string_view name);

// Kept even where the user has a variable of that name, since messages and code depend on it.
bool is_reserved_word(std::string_view name);

// Whether a word is among those of a list that has a space before and after each.
bool is_listed(std::string_view list, std::string_view word);

}  // namespace tlview::redact
