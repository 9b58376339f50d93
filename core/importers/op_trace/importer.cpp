#include "importers/op_trace/importer.h"

#include <unordered_map>

#include "base/json_reader.h"
#include "base/md5.h"
#include "base/text.h"
#include "importers/mixed_text.h"
#include "importers/op_sites.h"
#include "io/line_sink.h"

namespace tlview::op_trace {
namespace {

constexpr int64_t kVersion = 1;
constexpr std::string_view kHeaderKey = "tlview_op_trace";

// The lines of one process, from its header on.
class TraceReader {
 public:
  TraceReader(Log& log, Input& input, JsonValue header)
      : process_(*log.processes.emplace_back(std::make_unique<Process>())), sites_(log, process_) {
    process_.input = &input;
    process_.topics = Topics::none();
    process_.pid = static_cast<uint64_t>(header["pid"].integer().value_or(0));
    process_.start = header["start"].text();
    process_.digest = md5_hex(concat(process_.start, ' ', process_.pid));
    process_.torch_version = sites_.keep(header["torch"].string());
    sites_.ops().why_no_cpp_frames = sites_.keep(header["cpp_frames_missing"].string());
    read_rank(header);
  }

  bool has_ended() const { return has_ended_; }

  // False if the line uses something that was never defined.
  bool read(std::string_view kind, JsonValue line, uint32_t number) {
    is_whole_ = true;
    const int64_t id = line[kind].integer().value_or(-1);
    if (kind == "frame") {
      frames_[id] = sites_.keep(read_frame(line));
    } else if (kind == "stack") {
      Stack stack;
      for (const JsonValue frame : line["frames"].items()) {
        if (const Frame* known = find(frames_, frame)) stack.push_back(*known);
      }
      stacks_[id] = sites_.keep(stack);
    } else if (kind == "site") {
      defined_sites_[id] = &sites_.add(read_site(line, number));
    } else if (kind == "calls") {
      for (const JsonValue site : line[kind].items()) {
        OpSite* const* known = find(defined_sites_, site);
        if (known == nullptr) continue;
        ++(*known)->count;
        ++process_.record_count;
      }
    }
    has_ended_ = has_ended_ || kind == "end";
    read_rank(line);
    return is_whole_;
  }

 private:
  template <typename Value>
  const Value* find(const std::unordered_map<int64_t, Value>& table, JsonValue id) {
    const auto found = table.find(id.integer().value_or(-2));
    if (id && found == table.end()) is_whole_ = false;
    return found == table.end() ? nullptr : &found->second;
  }

  // A process may join its group after the header is written.
  void read_rank(JsonValue line) {
    if (const auto rank = line["rank"].integer(); rank && std::in_range<uint32_t>(*rank))
      process_.rank = static_cast<uint32_t>(*rank);
  }

  static Frame read_frame(JsonValue line) {
    const uint32_t number = line_number(line["line"].integer());
    if (line["cpp"].is_true())
      return cpp_frame(line["function"].string(), line["file"].string(), number);
    return {line["file"].string(), number, line["function"].string(), line["code"].string()};
  }

  OpSite read_site(JsonValue line, uint32_t number) {
    std::string_view op = line["op"].string();
    consume_suffix(op, ".default");
    std::vector<std::string> shapes;
    for (const JsonValue shape : line["shapes"].items())
      shapes.push_back(replace_all(replace_all(shape.text(), ",", ", "), "\"", ""));
    const auto stack = [&](std::string_view key) {
      const Stack* const* known = find(stacks_, line[key]);
      return known != nullptr ? *known : nullptr;
    };
    return {.op = sites_.keep(op),
            .python = stack("python"),
            .cpp = stack("cpp"),
            .shapes = sites_.keep(join(shapes, ", ")),
            .device = sites_.keep(line["device"].string()),
            .thread = sites_.keep(line["thread"].string()),
            .is_backward = line["backward"].is_true(),
            .line = number};
  }

  Process& process_;
  OpSites sites_;
  std::unordered_map<int64_t, Frame> frames_;
  std::unordered_map<int64_t, const Stack*> stacks_;
  std::unordered_map<int64_t, OpSite*> defined_sites_;
  bool is_whole_ = true;
  bool has_ended_ = false;
};

class TraceSink final : public LineSink {
 public:
  TraceSink(Log& log, Input& input) : log_(log), input_(input) {}

 private:
  void read_lines(std::string_view lines, uint64_t offset) override {
    while (!lines.empty()) {
      ++line_;
      const std::string_view raw = take_line(lines);
      const uint64_t begin = std::exchange(offset, offset + raw.size() + 1);
      const std::string_view text = trim(raw);
      const bool is_open = (reader_ && !reader_->has_ended()) || text.starts_with(kOpening);
      if (is_open && text.starts_with('{')) {
        input_.claim(begin, offset);
      } else {
        lookout_.see(raw);
        if (input_.file != nullptr) continue;
      }
      if (!text.empty() && !text.starts_with("```")) read_line(text);
    }
  }

  void read_line(std::string_view text) {
    const JsonDocument document(text);
    const std::string_view kind = before(after(text, "\""), "\"");
    if (!document.root().is_object()) {
      if (text.starts_with('{')) {
        if (reader_)
          input_.report("bad_record", line_, "This line is cut off, or is not a JSON object.");
      } else if (reader_ && !reader_->has_ended()) {
        input_.report("foreign_line", line_, describe_foreign_line(text));
      }
    } else if (kind == kHeaderKey) {
      close();
      begin(document.root());
    } else if (!reader_ && kind == "calls" && input_.problems.empty()) {
      input_.report("no_beginning", line_,
                    "These calls have no header before them, and were left out.");
    } else if (reader_ && !reader_->read(kind, document.root(), line_)) {
      input_.report("bad_record", line_, "This line uses a number that no line before it defines.");
    }
  }

  void begin(JsonValue header) {
    if (header[kHeaderKey].integer() == kVersion) {
      reader_.emplace(log_, input_, header);
      return;
    }
    input_.report("unreadable", line_,
                  concat("This op trace is of version ", shorten(header[kHeaderKey].text(), 20),
                         ", which needs a later tlview."));
  }

  void close() {
    if (reader_ && !reader_->has_ended()) {
      input_.report("cut_off", line_,
                    "The recording has no end: the program was killed or is still running. Its "
                    "last calls may be missing.");
    }
    reader_.reset();
  }

  void skip_long_line() override { input_.report("too_large", ++line_, describe_long_line()); }

  void end(uint64_t total_bytes, bool /*has_final_newline*/) override {
    close();
    input_.bytes = total_bytes;
    input_.lines = line_;
  }

  Log& log_;
  Input& input_;
  Lookout lookout_{input_};
  uint32_t line_ = 0;
  std::optional<TraceReader> reader_;
};

class OpTraceImporter final : public Importer {
 public:
  explicit OpTraceImporter(Log& log) : log_(log) {}

  std::string_view format() const override { return kOpTrace.name; }

  Match match(std::string_view head) const override {
    return has_line_beginning(head, kOpening) ? Match::kCertain : Match::kNone;
  }

  Margin margin(std::string_view head) const override {
    return Margin::around(head, head.find(kOpening));
  }

  std::unique_ptr<ChunkSink> open(Input& input, std::string_view /*head*/) override {
    return std::make_unique<TraceSink>(log_, input);
  }

 private:
  Log& log_;
};

}  // namespace

std::unique_ptr<Importer> make_importer(Log& log) { return std::make_unique<OpTraceImporter>(log); }

}  // namespace tlview::op_trace
