#include <algorithm>

#include "redact/text/knowledge.h"
#include "redact/text/memo.h"
#include "redact/text/paths.h"
#include "redact/text/renamer.h"
#include "redact/text/symbols.h"
#include "redact/text/tokens.h"
#include "redact/text/vocabulary.h"

namespace tlview::redact {
namespace {

// Some lines of a guard are fixed wording, and some lines of a message are code.
Context context_of(std::string_view line, Context around) {
  if (around == Context::kKey || contains(line, "GLOBAL_STATE") ||
      line.starts_with("Guard latency"))
    return Context::kKey;
  if (around == Context::kProse) {
    const bool is_code = contains(line, "Developer debug context:") ||
                         contains(line, "last reason: ") || contains(line, "# File: ");
    return is_code ? Context::kCode : around;
  }
  for (const std::string_view wording :
       {" mismatch", "expected type of ", "Duplicate tensor", "Cache line invalidated",
        "BACKEND_MATCH", "User stack trace:", " failures:", "compile time", " not a subset"}) {
    if (contains(line, wording)) return Context::kProse;
  }
  return around;
}

Context context_of_function(std::string_view file) {
  return is_public_file(file) ? Context::kKey : Context::kCode;
}

// 2.0 says no more than 2 does.
bool is_whole(std::string_view number) {
  return contains(number, ".") && after(number, ".").find_first_not_of('0') == kNotFound;
}

struct ScrubbedLine {
  std::optional<std::string> text;
  LineSplitter next;

  size_t heap_bytes() const { return (text ? text->capacity() : 0) + next.heap_bytes(); }
};

class Scrubber final : public TextFilter {
 public:
  Scrubber(Knowledge& knowledge, Level level, Tally& tally)
      : knowledge_(knowledge), hides_source_(level >= Level::kSource), tally_(tally) {}

  Tally* tally() override { return &tally_; }

  std::string text(std::string_view lines, Context context) override {
    std::string output;
    output.reserve(lines.size());
    LineSplitter splitter;
    bool is_first = true;
    const bool counts_lines = tally_.place.payload_line != 0 && tally_.place.is_plain_text;
    for (const std::string_view each : split(lines, "\n")) {
      const auto& [scrubbed, next] = memo_.of(
          static_cast<char>(context) + splitter.state(), each,
          [&] { return ScrubbedLine{line(each, splitter.split(each), context), splitter}; });
      splitter = next;
      if (counts_lines) ++tally_.place.payload_line;
      if (!scrubbed) continue;
      if (!std::exchange(is_first, false)) output += '\n';
      output += *scrubbed;
    }
    return output;
  }

  std::optional<std::string> line(std::string_view line, const LineLayout& layout,
                                  Context context) override {
    std::optional<std::string> scrubbed = scrub_line(line, layout, context);
    tally_.end_line(line, scrubbed ? std::string_view(*scrubbed) : "");
    return scrubbed;
  }

  std::string symbol(std::string_view symbol, std::string_view file) override {
    std::string scrubbed = scrub_symbol(symbol, file);
    tally_.end_line(symbol, scrubbed);
    return scrubbed;
  }

  std::string path(std::string_view path) override {
    std::string scrubbed =
        scrub_path(replace_literals(path, knowledge_.identities, Context::kCode));
    tally_.end_line(path, scrubbed);
    return scrubbed;
  }

  std::string function(std::string_view name, std::string_view file) override {
    return text(name, context_of_function(file));
  }

  std::string number(std::string_view number) override {
    const std::string_view digits = number.substr(number.starts_with('-') ? 1 : 0);
    if (!hides_source_ || is_whole(digits) || is_pseudonym(digits)) return std::string(number);
    const std::string& replaced = pseudonym(Kind::kNumber, digits);
    return is_digit(replaced.front()) ? replaced : "0.0";  // it may have been met first as a string
  }

  std::optional<std::string> source_line(std::string_view line,
                                         std::string_view /*file*/) override {
    if (!hides_source_) return text(line, Context::kCode);
    remove_source(line);
    tally_.end_line(line, "");
    return std::nullopt;
  }

 private:
  const std::string& pseudonym(Kind kind, std::string_view original) {
    const Replacement& replacement = knowledge_.pseudonyms.of(kind, original);
    tally_.add(replacement.kind, original);
    return replacement.pseudonym;
  }

  // What is in it still counts: the report must show a password that is only in a source line.
  void remove_source(std::string_view source) {
    std::string shown = replace_literals(trim(source), knowledge_.identities, Context::kCode);
    std::string_view code = shown;
    if (!consume(code, ", code: ")) consume(code, "# ");
    if (code.find_first_not_of("~^ #") != kNotFound) tally_.add(Kind::kSourceLine, code);
  }

  std::string scrub_head(const LineLayout& layout, Context context) {
    std::string_view rest = layout.head.substr(layout.wording);
    std::string scrubbed(layout.head.substr(0, layout.wording));
    if (layout.names_function && consume(rest, layout.place.function))
      scrubbed += scrub(layout.place.function, context_of_function(layout.place.file));
    return scrubbed + scrub(rest, context_of(layout.head, context));
  }

  std::optional<std::string> scrub_line(std::string_view line, const LineLayout& layout,
                                        Context context) {
    constexpr size_t kShortestTellingLine = 12;
    if (layout.is_frame) return scrub_frame(line, layout.place);
    if (!hides_source_) return scrub(line, context);
    // Where a traceback is a list of lines, a source line comes without its frame. A graph's lines
    // are indented further, and may well read the same as the user's.
    const bool is_bare_source = context == Context::kProse &&
                                trim(line).size() >= kShortestTellingLine &&
                                knowledge_.source_lines.contains(trim(line));
    remove_source(is_bare_source ? line : layout.source);
    if (is_bare_source || (layout.head.empty() && !line.empty())) return std::nullopt;
    const std::string_view remarks =
        layout.tail.substr(std::min(layout.tail.find(" ("), layout.tail.size()));
    // One statement each: pseudonyms are numbered as they are met, and arguments have no set order.
    std::string scrubbed = scrub_head(layout, context);
    scrubbed += scrub(layout.tail.substr(0, layout.tail.size() - remarks.size()), Context::kCode);
    return scrubbed + scrub(remarks, Context::kProse);
  }

  std::string scrub_frame(std::string_view line, const Frame& frame) {
    std::string scrubbed;
    const char* copied = line.data();
    const bool is_file_first = std::less()(frame.file.data(), frame.function.data());
    for (const bool is_file : {is_file_first, !is_file_first}) {
      const std::string_view part = is_file ? frame.file : frame.function;
      // What is not known has a spelling of the parser's, which is not in the line.
      if (part.empty() || part == kUnknownSymbol) continue;
      scrubbed += scrub({copied, part.data()}, Context::kKey);
      copied = part.data() + part.size();
      if (is_file) {
        scrubbed += scrub_path(replace_literals(part, knowledge_.identities, Context::kCode));
      } else {
        scrubbed += frame.is_cpp ? scrub_symbol(part, frame.file)
                                 : scrub(part, context_of_function(frame.file));
      }
    }
    return scrubbed + scrub({copied, line.data() + line.size()}, Context::kKey);
  }

  std::string scrub_symbol(std::string_view symbol, std::string_view file) {
    using enum SymbolPart::Owner;
    if (!hides_source_) return scrub(symbol, Context::kKey);
    std::string scrubbed;
    for (const auto& [part, owner] : classify_symbol(symbol, file)) {
      scrubbed += owner == kPublic ? replace_literals(part, knowledge_.identities, Context::kKey)
                                   : scrub(part, owner == kUser ? Context::kCode : Context::kKey);
    }
    return scrubbed;
  }

  std::string replace_literals(std::string_view text, const Literals& literals, Context context) {
    std::string output;
    size_t copied = 0;
    for (size_t at = 0; (at = literals.next_start(text, at)) < text.size(); ++at) {
      const Literals::Match* match = literals.match(text, at);
      // A word of the user's that is also one of PyTorch's must not take a field's name with it.
      if (match == nullptr || (context == Context::kKey && is_made_of_known_words(match->original)))
        continue;
      output += text.substr(copied, at - copied);
      output += pseudonym(match->kind, match->original);
      copied = at + match->spelling.size();
      at = copied - 1;
    }
    return output.append(text.substr(copied));
  }

  std::string scrub(std::string_view text, Context context) {
    std::string replaced = replace_literals(text, knowledge_.identities, context);
    if (hides_source_ && context != Context::kKey)
      replaced = replace_literals(replaced, knowledge_.phrases, context);
    text = replaced;
    AddressFinder addresses(text);
    std::string output;
    output.reserve(text.size());
    for (size_t at = 0; at < text.size();) {
      size_t length = addresses.earliest_from(at) == at ? scrub_address(text, at, output) : 0;
      if (length == 0 && (text[at] == '\'' || text[at] == '"'))
        length = scrub_string(text, at, context, output);
      if (length == 0 && hides_source_) length = scrub_number(text, at, context, output);
      if (length == 0) length = scrub_word(text, at, context, output);
      at += length;
    }
    return output;
  }

  // This and the others that take `output` append what replaces the token at `at` and return
  // its length, or else return 0.
  size_t scrub_word(std::string_view text, size_t at, Context context, std::string& output) {
    if (!is_name_char(text[at]) && text[at] != '\\') {
      output += text[at];
      return 1;
    }
    size_t length = name_length(text.substr(at));
    if (length != 0 && hides_source_) {
      renamer_.rename(text, at, length, context, output);
      return length;
    }
    const bool is_escape = text[at] == '\\' && at + 1 < text.size() && is_word_char(text[at + 1]) &&
                           is_at_boundary(text, at + 2);
    if (length == 0) length = is_escape ? 2 : 1;
    output += text.substr(at, length);
    return length;
  }

  std::string scrub_names(std::string_view text, Context context) {
    std::string output;
    for (size_t at = 0; at < text.size();) at += scrub_word(text, at, context, output);
    return output;
  }

  size_t scrub_address(std::string_view text, size_t at, std::string& output) {
    if (text.substr(at).starts_with("://")) return scrub_url(text, at, output);
    const size_t length = path_length(text, at);
    if (length != 0) output += scrub_path(text.substr(at, length));
    return length;
  }

  std::string scrub_path(std::string_view path) {
    using enum PathPart::Role;
    // Python's stand-ins for a file: <string>, <frozen os>, <eval_with_key>.3
    if (path.starts_with('<') || path.starts_with('(') || path == kUnknownSymbol)
      return scrub_names(path, Context::kKey);
    std::string output;
    const char* copied = path.data();
    for (const auto& [part, role] : classify_path(path)) {
      output += scrub_names({copied, part.data()}, Context::kKey);
      copied = part.data() + part.size();
      if (role == kCommon || is_pseudonym(part) || part.empty()) {
        output += part;
      } else if (role == kPublic || role == kFile) {
        output += scrub_names(part, role == kFile ? Context::kCode : Context::kKey);
      } else {
        output += pseudonym(role == kUser ? Kind::kUser : Kind::kDirectory, part);
      }
    }
    return output + scrub_names({copied, path.data() + path.size()}, Context::kKey);
  }

  size_t scrub_url(std::string_view text, size_t at, std::string& output) {
    const Url url = Url::parse(text.substr(at + 3));
    if (is_public_url(url.host, url.path) && url.user.empty()) {
      output += concat(std::string_view(text.data() + at, url.path.data()),
                       scrub_names(url.path, Context::kKey));
    } else {
      // Most parts were replaced as literals. These catch the short and ordinary ones.
      const char* copied = text.data() + at;
      for (const auto& [part, kind] :
           {std::pair(url.user, Kind::kUser), std::pair(url.password, Kind::kCredential),
            std::pair(url.host, Kind::kHost)}) {
        if (part.empty()) continue;
        output += concat(std::string_view(copied, part.data()),
                         is_pseudonym(part) ? std::string(part) : pseudonym(kind, part));
        copied = part.data() + part.size();
      }
      output += scrub_names({copied, url.path.data()}, Context::kKey);
      output += scrub_path(url.path);
    }
    return static_cast<size_t>(url.path.data() - text.data()) + url.path.size() - at;
  }

  size_t scrub_string(std::string_view text, size_t at, Context context, std::string& output) {
    const std::optional<std::string_view> literal = quoted_text(text.substr(at));
    if (!literal || context == Context::kKey) return 0;
    // A key that is also a name is renamed as one, so that it matches the graph's inputs.
    const bool is_users_string = hides_source_ && knowledge_.strings.contains(*literal) &&
                                 !knowledge_.names.contains(*literal);
    if (!is_users_string && !knowledge_.short_identities.contains(*literal)) return 0;
    output += concat(text[at], pseudonym(Kind::kString, *literal), text[at]);
    return literal->size() + 2;
  }

  size_t scrub_number(std::string_view text, size_t at, Context context, std::string& output) {
    if (!is_digit(text[at])) return 0;
    const std::string_view rest = text.substr(at);
    const bool continues_version = at >= 2 && text[at - 1] == '.' && is_word_char(text[at - 2]);
    std::string_view number = rest.substr(0, continues_version ? 0 : fraction_length(rest));
    if (!number.empty() && context != Context::kKey && !is_whole(number) && !is_pseudonym(number)) {
      output += pseudonym(Kind::kNumber, number);
      return number.size();
    }
    constexpr size_t kLongestAddress = 18;
    if (number.empty() && rest.starts_with("0x") && name_length(rest) <= kLongestAddress)
      number = rest.substr(0, name_length(rest));
    if (number.empty() && parse_integer<uint64_t>(rest.substr(0, name_length(rest))))
      number = rest.substr(0, name_length(rest));
    output += number;
    return number.size();
  }

  Knowledge& knowledge_;
  bool hides_source_;
  Tally& tally_;
  Renamer renamer_{knowledge_, tally_};
  Memo<ScrubbedLine> memo_{&tally_};
};

}  // namespace

std::unique_ptr<TextFilter> make_scrubber(Knowledge& knowledge, Level level, Tally& tally) {
  return std::make_unique<Scrubber>(knowledge, level, tally);
}

}  // namespace tlview::redact
