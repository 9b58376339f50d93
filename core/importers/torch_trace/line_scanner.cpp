#include "importers/torch_trace/line_scanner.h"

#include "base/ranges.h"
#include "base/simd.h"
#include "base/text.h"
#include "importers/torch_trace/metrics.h"
#include "importers/torch_trace/payload_lines.h"

namespace tlview::torch_trace {
namespace {

constexpr size_t kMaxShapeBytes = 1024;
constexpr size_t kShapesOfOneLength = 8;

// In a pattern, these stand for any digit, and for any byte but a quote or a backslash.
constexpr char kAnyDigit = 1;
constexpr char kAnyText = 2;

// They have the same length, which is that of a vector or more.
bool fits(std::string_view line, const char* pattern) {
  const auto fit_at = [&](size_t at) {
    const simd::Bytes given = simd::load(&line[at]);
    const simd::Bytes wanted = simd::load(pattern + at);
    const simd::Bytes is_digit_wanted = wanted == kAnyDigit;
    return (~is_digit_wanted & (given == wanted)) | (is_digit_wanted & simd::digits(given)) |
           ((wanted == kAnyText) & ~((given == '"') | (given == '\\')));
  };
  size_t at = 0;
  for (; at + 2 * simd::kWidth <= line.size(); at += 2 * simd::kWidth) {
    if (simd::bits(fit_at(at) & fit_at(at + simd::kWidth)) != simd::kAllLanes) return false;
  }
  const size_t last = line.size() - simd::kWidth;
  return simd::bits(fit_at(std::min(at, last)) & fit_at(last)) == simd::kAllLanes;
}

// The keys of `members` stay as they are, since they say what each value is.
void make_pattern(std::string_view line, const std::vector<JsonMember>& members,
                  std::vector<char>& pattern) {
  pattern.assign(line.begin(), line.end());
  std::ranges::replace_if(pattern, is_digit, kAnyDigit);
  for (const JsonMember& member : members) {
    char* place = &pattern[static_cast<size_t>(member.value.data() - line.data())];
    bool is_in_string = false;
    bool is_escaped = false;
    for (const char c : member.value) {
      if (c == '"' && !is_escaped) is_in_string = !is_in_string;
      if (is_in_string && c != '"' && c != '\\') *place = kAnyText;
      is_escaped = c == '\\' && !is_escaped;
      ++place;
    }
  }
}

}  // namespace

bool LineScanner::recall(std::string_view line, Scanned& scanned) const {
  if (line.size() >= shapes_by_length_.size()) return false;
  for (const Shape& shape : shapes_by_length_[line.size()]) {
    if (!fits(line, shape.pattern.data())) continue;
    RecordLine& record = scanned.record.emplace();
    record.time = shape.time.in(line.data());
    record.emitter = shape.emitter.in(line.data());
    record.json = shape.json.in(line.data());
    std::string_view after_time(record.time.data() + record.time.size(), record.json.data());
    while (consume(after_time, " ")) continue;
    shape.envelope.read(line.data(), scanned.envelope);
    return read_digits(after_time, record.pid);
  }
  return false;
}

void LineScanner::remember(std::string_view line, const RecordLine& record,
                           const EnvelopeLayout& envelope) {
  if (line.size() > kMaxShapeBytes || find_any(line, "\1\2") != kNotFound) return;
  if (shapes_by_length_.size() <= line.size()) shapes_by_length_.resize(line.size() + 1);
  std::vector<Shape>& shapes = shapes_by_length_[line.size()];
  Shape& shape = shapes.size() < kShapesOfOneLength ? shapes.emplace_back()
                                                    : shapes[replacements_++ % kShapesOfOneLength];
  make_pattern(line, members_, shape.pattern);
  shape.time = Stretch::of(record.time, line.data());
  shape.emitter = Stretch::of(record.emitter, line.data());
  shape.json = Stretch::of(record.json, line.data());
  shape.envelope = envelope;
}

void LineScanner::scan(std::string_view lines, Scanned& scanned) {
  if (lines.front() == '\t') {
    const PayloadLines run = measure_payload_lines(lines);
    scanned.text = lines.substr(0, run.bytes);
    scanned.payload_lines = run.count;
    return;
  }
  scanned.text = lines.substr(0, find_text(lines, "\n") + 1);
  scanned.payload_lines = 0;
  scanned.json = {};
  const std::string_view line = scanned.text.substr(0, scanned.text.size() - 1);
  if (recall(line, scanned)) return;
  scanned.record = RecordLine::parse(line);
  if (!scanned.record) return;
  scanned.json = skim_object(scanned.record->json, members_, &inner_members_);
  if (!scanned.json) return;
  const EnvelopeLayout layout = EnvelopeLayout::from(members_, line.data());
  layout.read(line.data(), scanned.envelope);
  const Envelope& envelope = scanned.envelope;
  if (!is_metrics_kind(envelope.kind)) return remember(line, *scanned.record, layout);
  scanned.fields = those_where(inner_members_, [&](const JsonMember& each) {
    return each.key.data() > envelope.body.data() &&
           each.key.data() < std::to_address(envelope.body.end());
  });
}

}  // namespace tlview::torch_trace
