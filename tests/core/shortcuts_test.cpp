// Each shortcut gives what the plain way does.

#include <cstdlib>
#include <random>

#include "base/text.h"
#include "importers/torch_trace/line_scanner.h"
#include "io/windowed_source.h"
#include "support.h"

namespace tlview::test {
namespace {

std::string told_of(const torch_trace::Scanned& scanned) {
  if (scanned.payload_lines != 0 || !scanned.record) return "no record";
  if (!scanned.json) return concat("invalid from ", scanned.json.position);
  const torch_trace::Envelope& envelope = scanned.envelope;
  return concat(scanned.record->time, '|', scanned.record->pid, '|', scanned.record->emitter, '|',
                envelope.kind, '|', envelope.body, '|', envelope.subgraph, '|', envelope.id.text(),
                '|', envelope.attempt.value_or(99), '|', envelope.rank.value_or(99), '|',
                envelope.checksum.value_or("none"));
}

TEST_CASE("a line that is almost an earlier one is read as if it were the first") {
  constexpr std::string_view kBytes("0189az\"\\{}[],: -\1\2\t\xFF");
  std::mt19937 random(1);
  const std::string log = fixture("2.14/recompiles");
  torch_trace::LineScanner seasoned;
  size_t count = 0;
  for (const std::string_view original : split(log, "\n")) {
    if (!original.starts_with('V') || original.size() > 1000) continue;
    for (int round = 0; round < 12; ++round, ++count) {
      std::string line = concat(original, '\n');
      if (round != 0) line[random() % original.size()] = kBytes[random() % kBytes.size()];
      torch_trace::Scanned remembered;
      torch_trace::Scanned fresh;
      seasoned.scan(line, remembered);
      torch_trace::LineScanner().scan(line, fresh);
      REQUIRE_MESSAGE(told_of(remembered) == told_of(fresh), line);
    }
  }
  CHECK(count > 1000);
}

TEST_CASE("a number is rounded as strtod rounds it") {
  std::mt19937_64 random(1);
  for (int round = 0; round < 50'000; ++round) {
    const std::string decimals = concat(random()).substr(1, random() % 6);
    const std::string text =
        concat(random() >> (random() % 64), '.', decimals, round % 9 == 0 ? "e2" : ", ");
    REQUIRE_MESSAGE(parse_number(text) == std::strtod(text.c_str(), nullptr), text);
  }
}

TEST_CASE("text is found where the standard library finds it") {
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string text(random() % 300, 'a');
    for (char& c : text) c = random() % 40 == 0 ? 'b' : c;
    const std::string part = std::string("babb").substr(0, 1 + random() % 4);
    REQUIRE(find_text(text, part) == text.find(part));
    REQUIRE(find_last(text, part) == text.rfind(part));
  }
}

TEST_CASE("a window gives the bytes of the file that is asked") {
  struct Windowed final : WindowedSource {
    explicit Windowed(std::string bytes) : WindowedSource(16), plain(std::move(bytes)) {}
    Result<size_t> read_directly(uint64_t offset, std::span<char> buffer) override {
      return plain.read(offset, buffer);
    }
    MemorySource plain;
  };
  const std::string log = fixture("2.14/recompiles");
  const std::array texts = {log.substr(0, 2000), log.substr(2000, 2000)};
  std::array sources = {Windowed(texts[0]), Windowed(texts[1])};
  std::mt19937 random(1);
  for (size_t round = 0, offset = 0; round < 5000; ++round) {
    offset = round % 50 == 0 ? random() % 2000 : std::min<size_t>(offset + random() % 40, 2000);
    std::string bytes(random() % (round % 7 == 0 ? 400 : 30), '\0');
    const std::string expected = texts[round / 10 % 2].substr(offset, bytes.size());
    bytes.resize(*sources[round / 10 % 2].read(offset, bytes));
    REQUIRE(bytes == expected);
  }
}

}  // namespace
}  // namespace tlview::test
