#pragma once

#include <string>
#include <string_view>

namespace tlview {

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// Padded, and on one line.
void append_base64(std::string_view bytes, std::string& text);

}  // namespace tlview
