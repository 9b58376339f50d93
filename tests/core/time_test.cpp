#include <numeric>

#include "base/text.h"
#include "support.h"

using namespace tlview;
using namespace tlview::test;

namespace {

std::string event(const std::string& name, char phase, int milliseconds, int frame = 0) {
  return record(R"("chromium_event": {})" + in_compile(frame),
                concat("{\n\"name\": \"", name, "\",\n\"ts\": ", milliseconds, "000.0,\n\"ph\": \"",
                       phase, "\"\n}"));
}

std::string span(const std::string& name, int start, int end, const std::string& inside = "",
                 int frame = 0) {
  return event(name, 'B', start, frame) + inside + event(name, 'E', end, frame);
}

std::string took(int milliseconds, int frame = 0) {
  return record(concat(R"("compilation_metrics": {"co_name": "f)", frame, R"(", "duration_us": )",
                       milliseconds, "000}", in_compile(frame)));
}

Json seconds_by(const Json& rows, const char* key) {
  Json seconds = Json::object();
  for (const Json& row : rows) seconds[row[key].get<std::string>()] = row["seconds"];
  return seconds;
}

}  // namespace

TEST_CASE(
    "a step's time leaves out the steps inside it, and an unknown step is of the phase around it") {
  const std::string inside =
      span("bytecode_tracing", 0, 100) +
      span("backend_compile", 100, 900, span("code_gen", 200, 800, span("new_step", 300, 700)));
  const Json time = ask(span("dynamo", 0, 1050, inside + took(1000)), "time");
  CHECK(seconds_by(time["phases"], "name") ==
        Json{{"Code generation", 0.6}, {"Backend", 0.2}, {"Tracing", 0.1}, {"Other", 0.1}});
  CHECK(time["passes"][0]["name"] == "new_step");
  CHECK(time["passes"][0]["seconds"] == 0.4);
}

TEST_CASE("a compile inside another is not counted twice") {
  const Json time =
      ask(span("dynamo", 0, 1000, span("dynamo", 100, 400, took(300, 1), 1) + took(1000)), "time");
  CHECK(seconds_by(time["functions"], "title") == Json{{"f0", 0.7}, {"f1", 0.3}});
}

TEST_CASE("backward time is what the metrics say") {
  const Json time = ask(fixture("2.14/train_inductor"), "time");
  CHECK(time["forward_seconds"].get<double>() == doctest::Approx(32.209393).epsilon(0.001));
  CHECK(time["backward_seconds"].get<double>() == doctest::Approx(4.491798).epsilon(0.001));
}

TEST_CASE("an event that lost its last line costs the timeline that event alone") {
  std::string broken = event("lost", 'B', 10);
  broken.resize(broken.rfind("\t}"));
  Session session =
      open(span("dynamo", 0, 50, broken + event("lost", 'E', 20) + span("kept", 30, 40)));
  CHECK(column(ask(session, "timeline")["bars"], "name") == Json{"dynamo", "kept"});
  CHECK(ask(session, "summary")["problems"][0]["kind"] == "bad_event");
}

TEST_CASE("the timeline leaves out idle time unless asked, and can show one compile") {
  Session session = open(span("dynamo", 0, 100) + span("dynamo", 5000, 5200, "", 1));
  CHECK(ask(session, "timeline")["seconds"] == 0.3);
  CHECK(ask(session, {{"query", "timeline"}, {"keep_idle", true}})["seconds"] == 5.2);
  CHECK(ask(session, {{"query", "timeline"}, {"compile", "1/0"}})["start"] == 0.1);
}

TEST_CASE("spans narrower than a pixel are merged, and none is lost") {
  std::string steps;
  for (int i = 0; i < 2000; ++i) steps += span("step", i, i + 1);
  Session session = open(span("dynamo", 0, 2000, steps));
  const std::vector<int> counts =
      column(ask(session, {{"query", "timeline"}, {"width", 100}})["bars"], "count");
  CHECK(counts.size() < 100);
  CHECK(std::accumulate(counts.begin(), counts.end(), 0) == 2001);
  const Json zoomed =
      ask(session, {{"query", "timeline"}, {"width", 100}, {"start", 0.0105}, {"end", 0.0125}});
  CHECK(column(zoomed["bars"], "count") == Json{1, 1, 1, 1});
}
