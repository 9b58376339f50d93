#include <random>

#include "base/text.h"
#include "importers/torch_trace/payload_lines.h"
#include "io/decoded_source.h"
#include "io/packing.h"
#include "support.h"

using namespace tlview;
using namespace tlview::test;

namespace {

std::string as_utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
  }
  return bytes;
}

struct Discard final : ChunkSink {
  bool feed(std::string_view /*chunk*/) override { return true; }
  void finish() override {}
};

}  // namespace

TEST_CASE("the vector scan for a payload's end agrees with a plain one") {
  std::mt19937 random(2);
  for (int round = 0; round < 500; ++round) {
    const uint32_t count = 1 + random() % (round % 10 == 0 ? 5000 : 20);
    const uint32_t longest = 1 + random() % (round % 3 == 0 ? 2 : 150);
    std::string lines;
    for (uint32_t i = 0; i < count; ++i)
      lines += concat('\t', std::string(random() % longest, 'x'), '\n');
    const size_t bytes = lines.size();
    if (round % 2 == 0) lines += concat("V\n\t", std::string(random() % 200, 'y'), '\n');
    const torch_trace::PayloadLines measured = torch_trace::measure_payload_lines(lines);
    REQUIRE(measured.bytes == bytes);
    REQUIRE(measured.count == count);
  }
}

TEST_CASE("any chunking gives the same answers, plain or gzip") {
  std::string log = fixture("2.6/graph_breaks");
  log.insert(log.find("\n\t", log.size() / 2) + 1, "other output\n");
  Session whole = open(log);
  const Json expected = everything(whole);
  std::mt19937 random(3);
  for (const size_t largest : {1, 7, 300, 70'000}) {
    CAPTURE(largest);
    for (const std::string& bytes : {log, gzip(log)}) {
      Session chunked = open(bytes, [&] { return 1 + random() % largest; });
      CHECK(everything(chunked) == expected);
    }
  }
}

TEST_CASE("a gzip stream can be read again at any offset, in any order") {
  std::mt19937 random(4);
  std::string text;
  while (text.size() < 10'000'000) text += std::to_string(random() % 1000) + std::string(40, 'a');
  const std::string packed = gzip(text.substr(0, 5'000'000)) + gzip(text.substr(5'000'000));
  DecodedSource source(std::make_shared<MemorySource>(packed), make_gzip_decoder());
  Discard sink;
  REQUIRE(source.stream(packed, true, sink));
  for (int round = 0; round < 40; ++round) {
    const size_t offset = round == 0 ? text.size() - 10 : random() % text.size();
    std::string buffer(random() % 600'000, '\0');
    const Result<size_t> size = source.read(offset, buffer);
    REQUIRE(size);
    REQUIRE((buffer.substr(0, *size) == text.substr(offset, buffer.size())));
  }
}

TEST_CASE("a log saved in another way reads the same") {
  const std::string log = fixture("2.4/graph_breaks");
  const std::string crlf = replace_all(log, "\n", "\r\n");
  const std::u16string wide(crlf.begin(), crlf.end());
  Session clean = open(log);
  const Json expected = everything(clean);
  for (const std::string& saved :
       {crlf, "\xEF\xBB\xBF" + crlf, as_utf16(u"\uFEFF" + wide, false), as_utf16(wide, true),
        gzip(gzip(crlf)),
        gzip(log.substr(0, 999)) + gzip(log.substr(999)) + std::string(9, '\0')}) {
    Session session = open(saved, [] { return 4097; });
    CHECK(everything(session) == expected);
  }
}

TEST_CASE("UTF-16 keeps characters outside ASCII") {
  const std::string heading(before(artifact("note", "é€😀"), "\t"));
  Session session =
      open(as_utf16(std::u16string(heading.begin(), heading.end()) + u"\té€😀\n", false));
  CHECK(payload(session, "0_0_0/note_0.txt") == "é€😀");
}

TEST_CASE("payloads come back byte for byte") {
  for (const std::string text :
       {"", "\n", "a\n", "\ta\n\n\tb", "return\r\nkept\r", "\xFF\xFE raw"}) {
    Session session = open(artifact("note", text) + artifact("next", "x"));
    CHECK(payload(session, "0_0_0/note_0.txt") == text);
    const Json described = ask(session, {{"query", "artifact"}, {"name", "0_0_0/note_0.txt"}});
    CHECK(described["size"] == text.size());
    CHECK(described["checksum"] == "ok");
  }
}

TEST_CASE("records of unknown kinds are kept") {
  Session session = open(record(R"("new kind": {"x": 1})" + in_compile(0)) +
                         record(R"("future_graph": {})" + in_compile(0), "text"));
  const Json records = ask(session, "records")["records"];
  CHECK(column(records, "kind") == Json{"new kind", "future_graph"});
  CHECK(column(records, "artifact") == Json{nullptr, "0_0_0/future_graph_0.txt"});
}

TEST_CASE("records can be paged through, also inside a run of tensor descriptions") {
  Session session = open(fixture("2.6/recompiles"));
  const Json all = ask(session, {{"query", "records"}, {"limit", 100'000}});
  REQUIRE(all["page"]["total"] == all["records"].size());
  for (size_t from = 0; from < 30; ++from) {
    const Json page = ask(session, {{"query", "records"}, {"from", from}, {"limit", 2}});
    CHECK(page["records"] == Json::array({all["records"][from], all["records"][from + 1]}));
  }
}

TEST_CASE("a file that is no log gets a message saying what it is") {
  const auto refusal = [](const std::string& file) {
    const Result<Session> session = try_open({file});
    return session ? "opened" : session.error().message;
  };
  CHECK(contains(refusal(""), "empty"));
  CHECK(contains(refusal("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"));
  CHECK(contains(refusal("<!doctype html><html>"), "web page"));
  CHECK(contains(refusal("epoch 1 loss 0.3\n"), "TORCH_TRACE=dir"));
  CHECK(contains(refusal("\x1f\x8b\x08 not really"), "gzip"));
}

TEST_CASE("a file's text is given back unpacked") {
  const std::string text = artifact("graph", "x + 1");
  Result<Session> session = try_open({"not a log", gzip(text)});
  REQUIRE(session);
  const auto piece = [&](size_t file, size_t from) {
    return session->ask(api::FileTextRequest{.file = file, .from = from});
  };
  CHECK(*piece(0, 0) == text);
  CHECK(*piece(0, 5) == text.substr(5));
  CHECK(piece(0, text.size() + 1)->empty());
  CHECK_FALSE(piece(1, 0));
}
