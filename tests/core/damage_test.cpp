#include <algorithm>
#include <random>

#include "base/text.h"
#include "support.h"

using namespace tlview;
using namespace tlview::test;

namespace {

Json problems_of(Session& session) {
  Json found = Json::array();
  const Json summary = ask(session, "summary");
  for (const Json& problem : summary["problems"]) {
    found.push_back(concat(problem["kind"].get<std::string>(), '@', to_text(problem["line"])));
  }
  return found;
}

Json names_of(Session& session) { return column(ask(session, "artifacts")["artifacts"], "name"); }

}  // namespace

TEST_CASE("other output inside a payload costs nothing but itself") {
  std::string log = artifact("first", "a\nb\nc") + artifact("second", "d");
  log.insert(log.find("\tb"), "loss 0.3\n");
  log.insert(log.find("\tc"), "loss 0.2\n\n");
  Session session = open(log);
  CHECK(problems_of(session) == Json{"foreign_line@3", "foreign_line@5"});
  CHECK(payload(session, "0_0_0/first_0.txt") == "a\nb\nc");
}

TEST_CASE("a wrecked record does not spoil the payload before it, and its own is kept") {
  const std::string first = artifact("first", "a");
  const std::string second = artifact("second", "b\nc");
  for (const std::string& wreck :
       {std::string("####"), second.substr(0, 70), second.substr(9, 150)}) {
    Session session =
        open(concat(first, before(wreck, "\n"), "\n\tb\n\tc\n", artifact("third", "d")));
    CHECK(column(ask(session, "summary")["problems"], "line") == Json::array({3}));
    CHECK(payload(session, "0_0_0/first_0.txt") == "a");
    CHECK(payload(session, "-_-_-/stray_payload_0.txt") == "b\nc");
    CHECK(payload(session, "0_0_0/third_0.txt") == "d");
  }
}

TEST_CASE("invalid JSON is reported with its line and column") {
  const Json summary =
      ask(artifact("first", "a") + record(R"("describe_tensor": {"id": ?})"), "summary");
  CHECK(summary["problems"][0]["line"] == 3);
  CHECK(summary["problems"][0]["message"] == "This record is not valid JSON from column 78.");
  CHECK(summary["findings"][0]["kind"] == "damage");
  CHECK(summary["healthy"] == false);
}

TEST_CASE("a log that begins inside a payload keeps those lines") {
  Session session = open("\ttail\n" + artifact("next", "a"));
  CHECK(problems_of(session) == Json::array({"stray_payload@1"}));
  CHECK(names_of(session) == Json{"-_-_-/stray_payload_0.txt", "0_0_0/next_0.txt"});
}

TEST_CASE("a cut payload is reported and marked; a missing last newline is no damage") {
  const std::string log = artifact("note", "one\ntwo");
  Session whole = open(log.substr(0, log.size() - 1));
  CHECK(problems_of(whole).empty());
  CHECK(payload(whole, "0_0_0/note_0.txt") == "one\ntwo");

  Session cut = open(log.substr(0, log.size() - 2));
  CHECK(problems_of(cut) == Json::array({"cut_off@3"}));
  CHECK(payload(cut, "0_0_0/note_0.txt") == "one\ntw");
  CHECK(ask(cut, {{"query", "artifact"}, {"name", "0_0_0/note_0.txt"}})["checksum"] == "wrong");
}

TEST_CASE("an edited payload is found when checksums are verified") {
  Session session =
      open(replace_all(artifact("note", "old"), "\told", "\tnew") + artifact("next", "a"));
  CHECK(ask(session, "problems")["problem_count"] == 0);
  CHECK(column(ask(session, {{"query", "problems"}, {"verify", true}})["problems"], "line") ==
        Json::array({1}));
}

TEST_CASE("a log cut anywhere gives the compiles before the cut") {
  const std::string log = fixture("2.6/graph_breaks");
  const Json all = ask(log, "summary")["compile_ids"];
  std::mt19937 random(5);
  for (int round = 0; round < 30; ++round) {
    const std::string bytes = round % 2 == 0 ? log : gzip(log);
    const size_t size = 2000 + random() % (bytes.size() - 2000);
    CAPTURE(size);
    Session session = open(bytes.substr(0, size));
    const Json summary = everything(session)["summary"];
    const Json& ids = summary["compile_ids"];
    REQUIRE(!ids.empty());
    CHECK(std::equal(ids.begin(), ids.end(), all.begin()));
    if (round % 2 != 0) CHECK(summary["problems"][0]["kind"] == "damaged_file");
  }
}

TEST_CASE("damage to any one record line is reported there and loses no payload") {
  const std::string log = fixture("2.4/graph_breaks");
  const size_t artifacts = ask(log, "artifacts")["artifacts"].size();
  std::mt19937 random(6);
  for (int round = 0; round < 50; ++round) {
    const size_t start = log.find("\nV", random() % (log.size() - 5000)) + 1;
    const size_t length = log.find('\n', start) - start;
    const size_t kept = 1 + random() % (length - 1);
    Session session = open(std::string(log).erase(start + kept, length - kept));
    const auto line =
        1 + std::count(log.begin(), log.begin() + static_cast<ptrdiff_t>(start), '\n');
    CHECK(column(ask(session, "summary")["problems"], "line") == Json::array({line}));
    CHECK(names_of(session).size() == artifacts);
  }
}

TEST_CASE("only so many problems are listed, and all are counted") {
  std::string log = artifact("note", "a");
  for (int i = 0; i < 1500; ++i) log += "noise\n";
  const Json summary = ask(log, "summary");
  CHECK(summary["problems"].size() == 1000);
  CHECK(summary["problem_count"] == 1500);
}
