#include "io/gist_part.h"

#include <array>
#include <cstdint>

#include "base/base64.h"
#include "base/md5.h"
#include "base/text.h"
#include "io/rewriting_decoder.h"

namespace tlview {
namespace {

constexpr std::string_view kPartMark = "# tlview-gist ";
constexpr uint8_t kNotBase64 = 0xFF;

constexpr auto kBase64Values = [] {
  std::array<uint8_t, 256> values{};
  values.fill(kNotBase64);
  for (uint8_t value = 0; const char digit : kBase64Digits) {
    values[static_cast<uint8_t>(digit)] = value++;
  }
  return values;
}();

class GistDecoder final : public RewritingDecoder<GistDecoder> {
 public:
  explicit GistDecoder() {}  // NOLINT(modernize-use-equals-default): the base is private to us

  void rewrite(std::string_view slice, bool at_end, std::string& output) {
    while (!slice.empty() && damage_.empty()) {
      if (heading_.empty() && slice.front() != '#') {
        const std::string_view digits = before(slice, "#");
        slice.remove_prefix(digits.size());
        read_digits(digits, output);
      } else {
        const std::string_view line = before(slice, "\n");
        slice.remove_prefix(line.size());
        read_heading(line, !slice.empty());
      }
    }
    if (at_end && damage_.empty() && end_part() && part_.number < count_) report_missing();
  }

 private:
  struct Part {
    size_t number = 0;
    size_t size = 0;
    std::string md5;
    size_t size_so_far = 0;
    Md5 hash;
    uint32_t bits = 0;
    unsigned bit_count = 0;
  };

  void read_digits(std::string_view digits, std::string& output) {
    const size_t start = output.size();
    for (const char digit : digits) {
      if (digit == '\n' || digit == '\r' || digit == '=') continue;
      const uint8_t value = kBase64Values[static_cast<uint8_t>(digit)];
      if (value == kNotBase64) {
        report("is damaged");
        break;
      }
      part_.bits = part_.bits << 6U | value;
      part_.bit_count += 6;
      if (part_.bit_count < 8) continue;
      part_.bit_count -= 8;
      output += static_cast<char>(part_.bits >> part_.bit_count);
    }
    part_.hash.add(std::string_view(output).substr(start));
    part_.size_so_far += output.size() - start;
  }

  void read_heading(std::string_view text, bool is_complete) {
    constexpr size_t kMaxHeadingBytes = 200;
    heading_ += text.substr(0, kMaxHeadingBytes - heading_.size());
    if (!is_complete) return;
    if (end_part()) begin_part(trim(heading_));
    heading_.clear();
  }

  void begin_part(std::string_view heading) {
    const auto number_after = [&](std::string_view label) {
      return consume(heading, label) ? consume_integer<size_t>(heading) : std::nullopt;
    };
    const auto version = number_after(kPartMark);
    const auto number = number_after(" part ");
    const auto count = number_after(" of ");
    const auto size = number_after(" bytes ");
    if (version && version != kGistVersion) {
      damage_ = concat("the gist has format version ", *version, ", which needs a newer tlview");
    } else if (!version || !number || !count || !size || !consume(heading, " md5 ") ||
               *number > *count) {
      damage_ = "the first line of a part of the gist is damaged";
    } else if (*number <= part_.number || (count_ != 0 && count != count_)) {
      report(concat("is followed by part ", *number, " of ", *count));
    } else {
      count_ = *count;
      if (*number != part_.number + 1) return report_missing();
      part_ = {*number, *size, std::string(heading)};
    }
  }

  bool end_part() {
    if (part_.number == 0) return true;
    if (part_.size_so_far < part_.size) {
      report("is cut off");
    } else if (part_.hash.hex() != part_.md5) {
      report("does not match its checksum");
    }
    return damage_.empty();
  }

  void report(std::string_view fault) {
    damage_ = concat("part ", part_.number, " of ", count_, " of the gist ", fault);
  }

  void report_missing() {
    damage_ = concat("part ", part_.number + 1, " of ", count_,
                     " of the gist is missing. Open the gist by its address, or join its parts in "
                     "order");
  }

  std::string heading_;  // as far as it has come; empty between headings
  Part part_;
  size_t count_ = 0;
};

}  // namespace

std::string write_gist_part(std::string_view bytes, size_t number, size_t count) {
  constexpr size_t kBytesPerLine = 57;
  std::string text = concat(kPartMark, kGistVersion, " part ", number, " of ", count, " bytes ",
                            bytes.size(), " md5 ", md5_hex(bytes), '\n');
  for (size_t at = 0; at < bytes.size(); at += kBytesPerLine) {
    append_base64(bytes.substr(at, kBytesPerLine), text);
    text += '\n';
  }
  return text;
}

bool is_gist_part(std::string_view head) { return head.starts_with(kPartMark); }

std::unique_ptr<Decoder> make_gist_decoder() { return std::make_unique<GistDecoder>(); }

}  // namespace tlview
