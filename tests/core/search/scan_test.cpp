#include <random>

#include "../support.h"
#include "base/text.h"

namespace tlview::test {
namespace {

// The rows of every slice.
Json search_in_slices(Session& session, Json request) {
  request["query"] = "search";
  Json rows = Json::array();
  do {
    const Json slice = ask(session, request);
    rows.insert(rows.end(), slice["rows"].begin(), slice["rows"].end());
    request["cursor"] = slice["next"];
  } while (!request["cursor"].is_null());
  return rows;
}

std::string as_grep_prints(const Json& rows) {
  std::string text;
  for (const Json& row : rows) {
    text += concat(row["name"].get<std::string>(), ':', row["line"].get<uint64_t>(),
                   row["is_match"] == true ? ':' : '-', row["text"].get<std::string>(), '\n');
  }
  return text;
}

TEST_CASE("a search lists each artifact's matches and context, however it is sliced") {
  std::mt19937 random(9);
  std::string log;
  std::vector<std::vector<std::string>> payloads(12);
  for (std::vector<std::string>& lines : payloads) {
    // Some lines are long, so that the ends of blocks fall inside payloads and context.
    for (size_t count = 1 + random() % 20; lines.size() < count;)
      lines.push_back((random() % 5 == 0 ? "hit" : "a hit") + std::string(random() % 9000, '.'));
    log += artifact("graph", join(lines, "\n"));
  }
  log.pop_back();
  Session session = open(log);

  for (int round = 0; round < 8; ++round) {
    const size_t before = random() % 4;
    const size_t after = random() % 4;
    const size_t most = 1 + random() % 4;
    std::string expected;
    for (size_t index = 0; index < payloads.size(); ++index) {
      const std::vector<std::string>& lines = payloads[index];
      std::vector<size_t> hits;
      for (size_t at = 0; at < lines.size() && hits.size() < most; ++at) {
        if (lines[at].starts_with("hit")) hits.push_back(at);
      }
      for (size_t at = 0; at < lines.size(); ++at) {
        const auto is_near = [&](size_t hit) { return at + before >= hit && at <= hit + after; };
        if (std::ranges::none_of(hits, is_near)) continue;
        expected += concat("0_0_0/graph_", index, ".txt:", at + 1,
                           std::ranges::count(hits, at) != 0 ? ':' : '-', lines[at], '\n');
      }
    }
    const Json rows = search_in_slices(session, {{"pattern", "^hit"},
                                                 {"syntax", "basic"},
                                                 {"before", before},
                                                 {"after", after},
                                                 {"most", most},
                                                 {"scan", round % 2 == 0 ? 1 : 1'000'000},
                                                 {"limit", round < 4 ? 1000 : 5}});
    const bool is_as_expected = !expected.empty() && as_grep_prints(rows) == expected;
    CHECK_MESSAGE(is_as_expected, "in round ", round);
  }
}

TEST_CASE("a line inside a payload that is not its own is the file's") {
  Session session = open(replace_all(artifact("graph", "x1\nx2"), "\tx2", "x, printed\n\tx2"));
  const Json rows = search_in_slices(session, {{"pattern", "^x"}, {"syntax", "basic"}});
  CHECK(column(rows, "text") == Json{"x1", "x, printed", "x2"});
  CHECK(column(rows, "line") == Json{1, 3, 2});
  CHECK(rows[1]["name"] != rows[0]["name"]);
}

TEST_CASE("a search can be narrowed to one of a file's processes") {
  const std::string graph = R"("graph": {})" + in_compile(0);
  Session session = open(record(graph, "x of 7", 7) + record(graph, "x of 8", 8));
  CHECK(as_grep_prints(search_in_slices(session, {{"pattern", "x of"}, {"process", "pid_8"}})) ==
        "pid_8/0_0_0/graph_0.txt:1:x of 8\n");
}

TEST_CASE("filtered records have the same positions in any slices") {
  Session session = open(fixture("2.6/recompiles"));
  const Json all = ask(session, {{"query", "records"}, {"limit", 100'000}})["records"];
  Json expected = Json::array();
  for (const Json& each : all) {
    if (each["kind"] == "describe_source" && each["compile_id"] != "0/0") expected.push_back(each);
  }
  REQUIRE(expected.size() > 3);

  Json request = {{"query", "records"},   {"kind", "describe_source"},
                  {"compile_id", "-0/0"}, {"positions", true},
                  {"scan", 20'000},       {"limit", 3}};
  Json positions = Json::array();
  do {
    const Json slice = ask(session, request);
    positions.insert(positions.end(), slice["positions"].begin(), slice["positions"].end());
    request["from"] = slice["page"]["next"];
  } while (!request["from"].is_null());
  CHECK(ask(session, {{"query", "records"}, {"at", positions}, {"limit", 100'000}})["records"] ==
        expected);
}

}  // namespace
}  // namespace tlview::test
