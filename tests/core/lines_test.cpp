#include <random>

#include "base/text.h"
#include "console/listing.h"
#include "support.h"

namespace tlview::test {
namespace {

using console::Block;
using console::BlockSize;
using console::Choice;
using console::Listing;
using console::Row;
using Strings = std::vector<std::string>;

Input input_of(const std::string& text) {
  return {.source = std::make_shared<MemorySource>(text), .bytes = text.size()};
}

// A message of `lines` lines, each of which is `text` and its position.
std::string logged(std::string_view head, int time, std::string_view origin, std::string_view text,
                   int lines = 1) {
  std::string message;
  for (int line = 0; line < lines; ++line) {
    message +=
        concat(head, "0101 00:00:00.", 100000 + time, " 7 torch/", origin, ' ', text, line, '\n');
  }
  return message;
}

constexpr std::string_view kGuards = "_dynamo/guards.py:1] [0/0] [__guards]";
constexpr std::string_view kInductor = "_inductor/graph.py:1] [1/0]";

Strings rows_in(Listing& listing, uint64_t from = 0, uint64_t limit = UINT64_MAX) {
  Strings rows;
  listing.visit_rows(from, limit, [&rows](const Block& block, const Row& row) {
    std::string text(block.shown(block.lines[row.line], false));
    if (row.kind != Row::Kind::kLine)
      text = concat(row.kind == Row::Kind::kMore ? '+' : 'x', row.count);
    rows.push_back(concat(block.first_line + row.line, ' ', text));
  });
  return rows;
}

Listing scanned(console::Filter filter, BlockSize size = {}) {
  Listing listing(std::move(filter), size);
  listing.scan(UINT64_MAX);
  return listing;
}

std::string random_console_text(std::mt19937& random) {
  std::string text;
  for (int time = 0; time < 60; ++time) {
    const std::string head = concat("[rank", random() % 2, "]:", "VW"[random() % 2]);
    const int lines = random() % 3 == 0 ? 1 + static_cast<int>(random() % 20) : 1;
    for (int copies = 1 + static_cast<int>(random() % 3); copies > 0; --copies) {
      switch (time % 4) {
        case 0:
          text += "\x1B[1mloss\x1B[0m 1\r\n";
          break;
        case 1:
          text += "INFO:torch._dynamo.utils:times\n" + std::string(lines, '\n');
          break;
        default:
          text += logged(head, time * 4 + copies, time % 3 ? kGuards : kInductor, "t", lines);
      }
    }
  }
  return random() % 2 == 0 ? text : text + "no newline";
}

TEST_CASE("long messages and repeats fold, and open at any of their lines") {
  const Input input =
      input_of(logged("V", 0, kGuards, "g", 20) + logged("W", 1, kInductor, "w") +
               logged("W", 2, kInductor, "w") + logged("W", 3, kInductor, "w") + "10%\r100%\n");
  Listing listing = scanned({.input = &input});
  const Strings folded = {"1 g0", "2 g1", "3 g2", "4 g3", "5 +16", "21 w0", "22 x2", "24 100%"};
  CHECK(rows_in(listing) == folded);

  listing.unfold({{17, 17}, {23, 23}});
  CHECK(listing.rows() == 25);
  CHECK(rows_in(listing, *listing.row_of(17), 1) == Strings{"17 g16"});
  CHECK(rows_in(listing, *listing.row_of(22) - 1, 3) == Strings{"22 x2", "22 w0", "23 w0"});
  listing.unfold({});
  CHECK(rows_in(listing) == folded);
}

TEST_CASE("a search keeps whole messages, folded around the lines that match") {
  const Input input = input_of(logged("V", 0, kGuards, "Size", 9) + logged("W", 1, kInductor, "w"));
  Listing listing = scanned({.input = &input, .search = "size5"});
  CHECK(rows_in(listing) == Strings{"1 Size0", "2 +4", "6 Size5", "7 +3"});
  CHECK(listing.matching_lines() == 1);
  CHECK(*listing.text_of({9, 10}) == concat("V0101 00:00:00.100000 7 torch/", kGuards, " Size8\n"));
  CHECK(scanned({.input = &input, .search = "graph.py"}).rows() == 0);
  CHECK(scanned({.input = &input, .search = "graph.py", .raw = true}).rows() == 1);
}

TEST_CASE("each facet is counted under the other facets' choices") {
  const Input input = input_of(
      logged("[rank0]:V", 0, kGuards, "a", 3) + logged("[rank1]:V", 0, kGuards, "b", 2) +
      logged("[rank1]:W", 1, kInductor, "c") + "[W101 00:00:00.1 Utils.cpp:4] d\nstep 1\n" +
      "[2024-02-13 19:34:50,591] torch.fx.experimental.symbolic_shapes: [INFO] e\n");
  const auto counts = [](const Listing& listing, console::Facet facet) {
    Strings all;
    for (const auto& [value, lines] : listing.counts().of(facet))
      all.push_back(concat(value, ' ', lines));
    return all;
  };
  console::Filter filter{.input = &input};
  CHECK(counts(scanned(filter), console::kComponent) ==
        Strings{"dynamo 5", "inductor 1", "cpp 1", "output 1", "dynamic 1"});

  filter.choices[console::kRank] = Choice::parse("1");
  filter.choices[console::kArtifact] = Choice::parse("-guards");
  Listing listing = scanned(filter);
  CHECK(rows_in(listing) == Strings{"6 c0"});
  CHECK(counts(listing, console::kArtifact) == Strings{"guards 2"});
  CHECK(counts(listing, console::kLevel) == Strings{"warning 1"});
}

TEST_CASE("any slices, windows and order of unfolding give the same rows") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const Input input = input_of(random_console_text(random));
    const size_t usual = 1 + random() % 3000;
    const BlockSize size{usual, usual + random() % 200};
    console::Filter filter{.input = &input, .search = seed % 3 == 0 ? "t1" : ""};
    if (seed % 2 == 0) filter.choices[console::kComponent] = Choice::parse("dynamo");
    const uint64_t line = 1 + random() % 200;
    const console::Unfolded unfolded = {{line, line + random() % 30}, {line * 2, line * 2}};

    Listing whole(filter, size);
    whole.unfold(unfolded);
    whole.scan(UINT64_MAX);

    Listing paged(filter, size);
    paged.scan(random() % 20000);
    paged.unfold({{1, 100}});
    paged.unfold(unfolded);
    Strings rows;
    while (!paged.is_complete() || rows.size() < paged.rows()) {
      paged.scan(random() % 2000);
      for (std::string& row : rows_in(paged, rows.size(), 1 + random() % 40)) rows.push_back(row);
    }
    CHECK(rows == rows_in(whole));
    CHECK(rows.size() == whole.rows());

    // Where blocks end may change what is folded, but never which lines a facet picks.
    filter.folds = false;
    filter.search.clear();
    Listing in_blocks = scanned(filter, size);
    Listing in_one = scanned(filter);
    CHECK(rows_in(in_blocks) == rows_in(in_one));
    CHECK(in_blocks.row_of(line) == in_one.row_of(line));
  }
}

TEST_CASE("a row links to its compile, and a long one is cut around its match") {
  Session session = open(logged("V", 0, kGuards, std::string(500, 'x') + "Needle"));
  const Json answer = ask(session, {{"query", "lines"}, {"search", "NEEDLE"}, {"width", 100}});
  const Json& row = answer["rows"][0];
  CHECK(row["compile"] == "0/0");
  CHECK(row["parts"] == Json{std::string(24, 'x') + "…" + std::string(24, 'x'), "Needle", "0"});
  CHECK(row["whole_bytes"] == 507);
}

}  // namespace
}  // namespace tlview::test
