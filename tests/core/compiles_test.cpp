#include "api/artifacts.h"
#include "base/text.h"
#include "messages/readable.h"
#include "support.h"

using namespace tlview;
using namespace tlview::test;

namespace {

std::string define(const std::string& file, int number, int pid = 7) {
  return record(concat(R"("str": [")", file, "\", ", number, ']'), pid);
}

std::string start(int frame, int file, int pid = 7, const std::string& more = "") {
  return record(concat(R"("dynamo_start": {"stack": [{"line": 3, "name": "f", "filename": )", file,
                       "}]}", more, in_compile(frame)),
                pid);
}

std::string metrics(const std::string& fields, const std::string& where = in_compile(0)) {
  return record(concat(R"("compilation_metrics": {)", fields, '}', where));
}

Json files_of(const std::string& log) {
  return column(column(ask(log, "compiles")["compiles"], "place"), "file");
}

}  // namespace

TEST_CASE("each process has its own strings and ids") {
  const std::string first = define("a.py", 0, 1) + start(0, 0, 1);
  CHECK(files_of(first + define("b.py", 0, 2) + start(0, 0, 2)) == Json{"a.py", "b.py"});
  SUBCASE("even when a container gave both the same pid") {
    const std::string log = first + define("b.py", 0, 1) + start(0, 0, 1);
    CHECK(files_of(log) == Json{"a.py", "b.py"});
    CHECK(column(ask(log, "compiles")["compiles"], "key") == Json{"pid_1/0/0", "pid_1.2/0/0"});
  }
}

TEST_CASE("a forked child uses its parent's strings, whichever file comes first") {
  Result<Session> session =
      try_open({define("child.py", 1, 2) + start(1, 0, 2), define("a.py", 0, 1)});
  REQUIRE(session);
  CHECK(ask(*session, "compiles")["compiles"][0]["place"]["file"] == "a.py");
}

TEST_CASE("records from before the process group existed belong to the rank") {
  const Json summary =
      ask(define("a.py", 0) + start(0, 0) + start(1, 0, 7, R"(, "rank": 3)"), "summary");
  CHECK(column(summary["processes"], "label") == Json::array({"rank_3"}));
  CHECK(summary["compile_ids"] == Json{"0/0", "1/0"});
}

TEST_CASE("the thread ids of PyTorch 2.4 do not make processes") {
  const std::string log = replace_all(define("a.py", 0), " 7 ", " 139733182882816 ") +
                          replace_all(start(0, 0), " 7 ", " 139733182880000 ");
  CHECK(files_of(log) == Json::array({"a.py"}));
}

TEST_CASE("an id used again after a reset is another compile") {
  const std::string once = start(0, 0) + artifact("note", "a") + metrics(R"("graph_op_count": 1)");
  Session session = open(define("a.py", 0) + once + once);
  CHECK(column(ask(session, "compiles")["compiles"], "key") == Json{"0/0", "0/0~2"});
  CHECK(column(ask(session, "artifacts")["artifacts"], "name") ==
        Json{"0_0_0/note_0.txt", "0_0_0~2/note_0.txt"});
}

TEST_CASE("metrics of unexpected types cost only themselves, and need no attempt") {
  const std::string odd =
      R"("co_name": "f", "restart_reasons": null, "guard_count": [], "duration_us": 2e6)";
  const Json compiles = ask(start(0, 0) + metrics(odd, R"(, "frame_id": 0, "frame_compile_id": 0)"),
                            "compiles")["compiles"];
  CHECK(column(compiles, "seconds") == Json::array({2.0}));
}

TEST_CASE("outcomes agree across releases") {
  const auto outcome = [](const std::string& folder, size_t position) {
    return ask(fixture(folder), "compiles")["compiles"][position]["outcome"];
  };
  for (const std::string release : {"2.6", "2.14"}) {
    CHECK(outcome(release + "/graph_breaks", 0) == "break");
    CHECK(outcome(release + "/graph_breaks", 1) == "ok");
    CHECK(outcome(release + "/graph_breaks", 14) == "skipped");
    CHECK(outcome(release + "/failure", 2) == "failed");
    CHECK(outcome(release + "/recompile_limit", 8) == "limit");
  }
  CHECK(outcome("2.14/killed", 1) == "unfinished");
}

TEST_CASE("a compile lists its attempts, inputs and artifacts in pipeline order") {
  Session session = open(fixture("2.14/graph_breaks"));
  const Json compile = ask(session, {{"query", "compile"}, {"key", "0/0"}});
  CHECK(column(compile["attempts"], "label") == Json{"0/0", "0/0_1"});
  CHECK(compile["attempts"][0]["restart_reasons"] ==
        Json::array({"Failed to trace builtin operator"}));
  CHECK(column(compile["attempts"][1]["artifacts"], "stage") ==
        Json{"Dynamo", "AOTAutograd", "AOTAutograd", "AOTAutograd", "Runtime wrappers", "Guards"});
  CHECK(compile["inputs"] == Json::parse(R"([{"source": "x", "dtype": "float32", "device": "cpu",
      "size": ["4", "4"], "stride": ["4", "1"], "requires_grad": false, "is_parameter": false}])"));
}

TEST_CASE("the stack tree ends each path in the compiled function and holds every compile once") {
  for (const char* folder : {"2.4/graph_breaks", "2.14/graph_breaks", "2.14/recompile_limit"}) {
    const Json answer = ask(fixture(folder), "compiles");
    size_t placed = 0;
    for (const Json& node : answer["tree"]) {
      for (const size_t position : node["compiles"]) {
        CHECK(node["frames"].back()["function"] == answer["compiles"][position]["function"]);
        ++placed;
      }
    }
    CHECK(placed == answer["compiles"].size());
  }
}

TEST_CASE("artifact names are numbered per name, and a log cannot make them paths") {
  Session session =
      open(artifact("a", "1") + artifact("b", "2") + artifact("a", "3") + artifact("../x y", "4"));
  CHECK(column(ask(session, "artifacts")["artifacts"], "name") ==
        Json{"0_0_0/a_0.txt", "0_0_0/b_0.txt", "0_0_0/a_1.txt", "0_0_0/.._x_y_0.txt"});
  CHECK(payload(session, "-_0_0_0/a_2.txt") == "3");
  CHECK(!session.ask(api::PayloadRequest{"-_0_0_0/a_1.txt"}));
}

TEST_CASE("paths are told apart by whose code they are") {
  CHECK(origin_of("/home/me/torch/train.py") == Origin::kUser);
  CHECK(origin_of("/src/pytorch/torch/_dynamo/utils.py") == Origin::kTorch);
  CHECK(origin_of("C:\\env\\Lib\\site-packages\\torch\\nn\\init.py") == Origin::kTorch);
  CHECK(origin_of("/env/site-packages/keras/backend/torch/nn.py") == Origin::kLibrary);
  CHECK(origin_of("/usr/lib/python3.12/copy.py") == Origin::kLibrary);
  CHECK(short_path("/env/lib/python3.13/site-packages/timm/models/vit.py") == "timm/models/vit.py");
  CHECK(short_path("/home/me/train.py") == "train.py");
}

TEST_CASE("Dynamo's names for values are shown as the user wrote them") {
  CHECK(readable_source("L['self']._modules['layers']._modules['0']._parameters['w']") ==
        "self.layers[0].w");
  CHECK(readable_source("len(L['kwargs']['ids']) == G['__import_a_dot_b'].N") ==
        "len(kwargs['ids']) == a.b.N");
  CHECK(readable_source("URL['x']") == "URL['x']");
}
