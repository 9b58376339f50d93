#include "search/pattern.h"

#include <random>

#include "../support.h"
#include "base/text.h"

namespace tlview::test {
namespace {

using search::Pattern;
using search::PatternOptions;
using search::Syntax;

constexpr PatternOptions kExtended{.syntax = Syntax::kExtended};

// The line with brackets around its matches, or nothing if the pattern is not in it.
std::string marked(std::string_view text, std::string line, PatternOptions options = kExtended) {
  Result<Pattern> pattern = Pattern::compile(text, options);
  if (!pattern) return pattern.error().message;
  if (!pattern->is_in(line)) return "";
  const std::vector<search::Match> matches = pattern->matches_in(line);
  for (const search::Match& match : matches | std::views::reverse)
    line.insert(match.end, ">").insert(match.begin, "<");
  return line;
}

// A random expression, with its meaning worked out from the definitions and by no automaton.
struct Sample {
  // From the places in a line where a match may start, as bits, to those where it then ends.
  using Meaning = std::function<uint32_t(std::string_view line, uint32_t starts)>;

  std::string text;
  Meaning ends;
};

// A match of `size` bytes at each place where `holds`.
Sample leaf(std::string text, size_t size,
            const std::function<bool(std::string_view, size_t)>& holds) {
  return {std::move(text), [=](std::string_view line, uint32_t starts) {
            uint32_t ends = 0;
            for (size_t at = 0; at + size <= line.size(); ++at) {
              if ((starts >> at & 1U) != 0 && holds(line, at)) ends |= 1U << (at + size);
            }
            return ends;
          }};
}

Sample random_leaf(std::mt19937& random) {
  const auto among = [](std::string text, std::string_view bytes) {
    return leaf(std::move(text), 1, [=](std::string_view line, size_t at) {
      return bytes.find(line[at]) != kNotFound;
    });
  };
  static const std::vector<Sample> kLeaves = {
      among("a", "a"),
      among("a", "a"),
      among("b", "b"),
      among("b", "b"),
      among(" ", " "),
      among(".", "ab "),
      among("[^a]", "b "),
      among("\\w", "ab"),
      leaf("^", 0, [](std::string_view, size_t at) { return at == 0; }),
      leaf("$", 0, [](std::string_view line, size_t at) { return at == line.size(); }),
      leaf("\\b", 0, [](std::string_view line, size_t at) {
        return (at > 0 && line[at - 1] != ' ') != (at < line.size() && line[at] != ' ');
      })};
  return kLeaves[random() % kLeaves.size()];
}

Sample random_sample(std::mt19937& random, int depth) {
  if (depth == 0) return random_leaf(random);
  const Sample one = random_sample(random, depth - 1);
  const Sample other = random_sample(random, static_cast<int>(random() % depth));
  const auto repeat = [&one](std::string_view suffix, int least, int most) {
    return Sample{concat('(', one.text, ')', suffix), [=](std::string_view line, uint32_t starts) {
                    uint32_t ends = 0;
                    for (int count = 0; count <= most; ++count, starts = one.ends(line, starts)) {
                      if (count >= least) ends |= starts;
                    }
                    return ends;
                  }};
  };
  switch (random() % 9) {
    case 0:
      return repeat("*", 0, 8);
    case 1:
      return repeat("+", 1, 9);
    case 2:
      return repeat("?", 0, 1);
    case 3:
      return repeat("{2,3}", 2, 3);
    case 4:
      return {concat('(', one.text, '|', other.text, ')'), [=](auto line, uint32_t starts) {
                return one.ends(line, starts) | other.ends(line, starts);
              }};
    default:
      return {one.text + other.text,
              [=](auto line, uint32_t starts) { return other.ends(line, one.ends(line, starts)); }};
  }
}

std::string marked_by_definition(const Sample& sample, std::string_view line) {
  if (sample.ends(line, UINT32_MAX) == 0) return "";
  std::string text;
  for (size_t at = 0; at < line.size();) {
    const size_t end = std::max<size_t>(std::bit_width(sample.ends(line, 1U << at)), 1) - 1;
    text += end > at ? concat('<', line.substr(at, end - at), '>') : concat(line[at]);
    at = std::max(end, at + 1);
  }
  return text;
}

std::string random_text(std::mt19937& random, size_t size, std::string_view alphabet) {
  std::string text;
  while (text.size() < size) text += alphabet[random() % alphabet.size()];
  return text;
}

TEST_CASE("a pattern matches what its definition says, leftmost and longest") {
  std::mt19937 random(9);
  for (int round = 0; round < 400; ++round) {
    const Sample sample = random_sample(random, 1 + round % 4);
    for (int i = 0; i < 6; ++i) {
      const std::string line = random_text(random, 1 + random() % 8, "aab b");
      INFO(sample.text, " in ", line);
      REQUIRE(marked(sample.text, line) == marked_by_definition(sample, line));
    }
  }
}

TEST_CASE("a literal is found wherever it lies, in either case") {
  std::mt19937 random(9);
  for (int round = 0; round < 2000; ++round) {
    const std::string text = random_text(random, random() % 80, "aA@`");
    const std::string wanted = random_text(random, random() % 5, "aA@`");
    const size_t from = random() % 20;
    REQUIRE(search::Literal(wanted, false).find(text, from) == text.find(wanted, from));
    REQUIRE(search::Literal(wanted, true).find(text, from) ==
            lower_case(text).find(lower_case(wanted), from));
  }
}

TEST_CASE("a pattern with more states than are kept still matches") {
  std::mt19937 random(9);
  const std::string noise = random_text(random, 12'000, "ab");
  Result<Pattern> pattern = Pattern::compile("^[ab]{16}a", kExtended);
  CHECK(pattern->is_in(std::string(16, 'b') + 'a' + noise));
  CHECK_FALSE(pattern->is_in(std::string(17, 'b') + noise));
}

TEST_CASE("patterns that make other engines backtrack or rescan take one pass") {
  const std::string line(50'000, 'a');
  CHECK_FALSE(Pattern::compile("^(a+)+[bc]", kExtended)->is_in(line));
  CHECK(Pattern::compile("a|a*b", kExtended)->matches_in(line).size() == line.size());
}

TEST_CASE("the syntaxes of patterns") {
  CHECK(marked("f(x)+", "f(x)+ fxx", {.syntax = Syntax::kBasic}) == "<f(x)+> fxx");
  CHECK(marked(R"(f\(x\)\+\|^*$)", "f(x)+ fxx", {.syntax = Syntax::kBasic}) == "f(x)+ <fxx>");
  CHECK(marked("a.[", "a.[ ab[", {}) == "<a.[> ab[");
  CHECK(marked(std::string(60, 'a') + 'b', std::string(61, 'a'), {}).empty());
  CHECK(marked(R"({"a": \d{2}})", R"({"a": 12})") == R"(<{"a": 12}>)");
  CHECK(marked(R"([]\d[:upper:]-]+)", "a]1B-c") == "a<]1B->c");
  CHECK(marked("[^a]", "aAb", {.syntax = Syntax::kExtended, .ignores_case = true}) == "aA<b>");
  CHECK(marked("^.[é]é+", "→ééé") == "<→ééé>");
  CHECK(marked("mm\nadd", "addmm mm add_", {.whole_words = true}) == "addmm <mm> add_");
}

TEST_CASE("a bad pattern gets the cause and the place") {
  CHECK(marked("é(b", "") == "This bracket is never closed: column 2 of `é(b`.");
  for (const auto& [pattern, cause] : {std::pair<std::string, std::string>{"a)", "closes nothing"},
                                       {"[a", "never closed"},
                                       {"*a", "nothing here to repeat"},
                                       {"(a)\\1", "Backreferences"},
                                       {"(?=a)", "Lookarounds"},
                                       {"\\q", "no such escape"},
                                       {"a\\", "Nothing follows"},
                                       {"[z-a]", "must rise"},
                                       {"[[:nope:]]", "no such class"},
                                       {"a{3,2}", "must rise"},
                                       {"(((){999}){999}){999}", "too large"},
                                       {std::string(5000, '('), "nested"},
                                       {"a" + std::string(5000, '*'), "nested"}}) {
    CHECK_MESSAGE(contains(marked(pattern, ""), cause), pattern);
  }
}

}  // namespace
}  // namespace tlview::test
