// These also run under AddressSanitizer and UndefinedBehaviorSanitizer, as tlview_sanitized.

#include <fstream>
#include <random>
#include <sstream>

#include "../../fuzz/targets/targets.h"
#include "../support.h"
#include "base/text.h"
#include "io/unicode.h"

using namespace tlview;
using namespace tlview::test;

namespace {

std::string bytes_of(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(TLVIEW_FIXTURES / path, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

std::vector<std::string> a_log_of_each_format() {
  return {fixture("2.4/failure"),
          fixture_file("torch_logs/2.14/mixed.stderr.gz"),
          fixture_file("comm/2.6/tensor_parallel/noise_1.json.gz"),
          fixture_file("comm/2.6/tensor_parallel/noise_1.txt.gz"),
          fixture_file("op_trace/1/lazy_step.jsonl.gz"),
          fixture_file("xla/2.14/metrics_report.txt.gz"),
          fixture_file("profiled/cpu/sorting/profile.json.gz")};
}

// Those, and the first in each packing and encoding.
std::vector<std::string> files_as_sent() {
  std::vector<std::string> files = a_log_of_each_format();
  const std::string log = files.front();
  const Json output = {{"outputs", Json::array({{{"text", log}}})}, {"cell_type", "code"}};
  files.insert(files.end(),
               {gzip(log), bytes_of("packed/failure.tar.zst"), bytes_of("packed/failure.zip.xz"),
                fixture_file("digest/1/multi_rank_diverge.digest"),
                fixture_file("digest/2/multi_rank_diverge.digest"),
                "\xEF\xBB\xBF" + replace_all(log, "\n", "\r\n"),
                "0: " + replace_all(replace_all(log, "\n\t", "\n  "), "\n", "\n0: "),
                to_text({{"cells", Json::array({output})}})});
  return files;
}

// With refusals, since no format answers every question.
Json main_answers(Session& session) {
  Json answers;
  for (const char* query : {"summary", "artifacts", "comm", "ops", "runtime", "problems"}) {
    Json request = {{"query", query}};
    if (request["query"] == "summary" || request["query"] == "problems") request["verify"] = true;
    const Result<Json> answer = try_ask(session, request);
    answers[query] = answer ? *answer : Json(answer.error().message);
  }
  return answers;
}

}  // namespace

TEST_CASE("any chunking of any file gives the same answers") {
  std::mt19937 random(11);
  for (const std::string& file : files_as_sent()) {
    CAPTURE(file.size());
    // A file's head is gathered whatever the chunks are, so a copy comes after it.
    const bool is_packed = !is_utf8(file);
    std::string head = is_packed ? file : concat(file, std::string(size_t{512} << 10U, ' '), '\n');
    while (head.size() < size_t{16} << 10U) head += file;
    Session whole = open(head + file);
    size_t fed = 0;
    Session chunked = open(head + file, [&] {
      return fed++ == 0 ? head.size() : 1 + random() % (fed % 8 == 0 ? 700 : 5);
    });
    CHECK(main_answers(chunked) == main_answers(whole));
  }
}

TEST_CASE("any file cut anywhere gives a refusal, or no compile that the whole lacks") {
  std::mt19937 random(12);
  size_t readable = 0;
  for (const std::string& file : files_as_sent()) {
    const std::string all = to_text(ask(file, "summary")["compile_ids"]);
    for (int round = 0; round < 8; ++round) {
      const size_t at = random() % file.size();
      CAPTURE(at);
      Result<Session> cut = try_open({round % 4 == 0 ? file.substr(at) : file.substr(0, at)});
      if (!cut) {
        CHECK(cut.error().message.starts_with("log"));
        continue;
      }
      ++readable;
      const Json answers = main_answers(*cut);
      for (const Json& id : answers["summary"]["compile_ids"]) CHECK(contains(all, to_text(id)));
    }
  }
  CHECK(readable > 50);
}

TEST_CASE("a log cut anywhere and redacted at any level reads as the same compiles") {
  std::mt19937 random(13);
  for (const std::string& log : a_log_of_each_format()) {
    for (const char* level : {"identity", "source", "structure"}) {
      const size_t size = log.size() - random() % (log.size() / 2);
      CAPTURE(size);
      Session original = open(log.substr(0, size));
      api::MemoryOutput redacted;
      REQUIRE(try_ask(original, {{"query", "redact"}, {"level", level}}, &redacted));
      const Json was = ask(original, "summary");
      const Json now = ask(redacted.bytes, "summary");
      CHECK(now["format"] == was["format"]);
      CHECK(now["compile_ids"] == was["compile_ids"]);
    }
  }
}

TEST_CASE("what the fuzzers found stays mended") {
  size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(TLVIEW_FIXTURES "/findings")) {
    const std::string name = entry.path().filename().string();
    CAPTURE(name);
    const fuzz::Target* target = fuzz::find_target(before(name, "."));
    REQUIRE(target != nullptr);
    const std::string bytes = bytes_of(entry.path());
    const std::vector<char> exact(bytes.begin(), bytes.end());
    target->run({exact.data(), exact.size()});
    ++count;
  }
  CHECK(count > 0);
}
