#include "mcp/fitting.h"

#include <algorithm>
#include <array>

#include "base/json_members.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview::mcp {
namespace {

using Pointer = Json::json_pointer;

// These only serve the page.
constexpr auto kUnwantedKeys =
    std::to_array<std::string_view>({"short_file", "target", "in_file", "diff", "schema"});

struct Caps {
  size_t items = 16;
  size_t bytes = 2000;
};

size_t length_of(const Json& value) {
  return value.is_string() ? value.get_ref<const std::string&>().size() : value.size();
}

// Makes one draft of an answer. Its main value is paged, and every other is held to the caps.
class Draft {
 public:
  Draft(const Question& question, Caps caps)
      : question_(question), omitted_(split(question.omitted, " ")), caps_(caps) {}

  Json of_answer(const Json& answer, size_t count) {
    const std::vector<std::string_view> aside = split(question_.aside, " ");
    Json draft = Json::object();
    for (const auto& [key, value] : answer.items()) {
      if (is_among(key, aside)) {
        left_out_.push_back('/' + key);
      } else if (key == question_.list) {
        draft[key] = slice(value, Pointer() / key, 0, count);
      } else if (key == "page") {
        draft[key] = value;
      } else {
        add_member(draft, Pointer() / key, value);
      }
    }
    if (question_.list.empty() || !draft.contains("page")) return with_rest(std::move(draft), "");
    Json& page = draft["page"];
    if (count < member(answer, std::string(question_.list).c_str()).size())
      page["next"] = count_member(page, "from").value_or(0) + count;
    return with_rest(draft, next_page(page, "from"));
  }

  Json of_part(const Json& value, const Part& part, size_t count) {
    const Pointer at(part.pointer);
    if (!value.is_array() && !value.is_string()) return with_rest({{"value", cut(value, at)}}, "");
    Json shown = slice(value, at, part.from, count);
    const size_t end = part.from + length_of(shown);
    const Json page = {{"from", part.from},
                       {"total", length_of(value)},
                       {"next", end < length_of(value) ? Json(end) : Json()}};
    return with_rest({{"value", std::move(shown)}, {"page", page}}, next_page(page, "part_from"));
  }

 private:
  static std::string next_page(const Json& page, std::string_view argument) {
    const std::optional<uint64_t> next = count_member(page, "next");
    return next ? concat("For the next page, call again with `", argument, "` ", *next, ". ") : "";
  }

  Json with_rest(Json draft, std::string more) const {
    if (!cuts_.empty()) draft["cut"] = cuts_;
    if (!left_out_.empty()) draft["left_out"] = left_out_;
    if (!cuts_.empty()) more += "`cut` has the whole length of each value that was shortened. ";
    if (!cuts_.empty() || !left_out_.empty())
      more += "For all of a value, repeat this call with its pointer as `part`.";
    if (!more.empty()) draft["more"] = trim(more);
    return draft;
  }

  // Entries of a list, or bytes of a text up to the end of a character.
  Json slice(const Json& value, const Pointer& at, size_t from, size_t count) {
    size_t end = std::min(from + count, length_of(value));
    if (value.is_string()) {
      const auto& text = value.get_ref<const std::string&>();
      while (end < text.size() && is_continuation(text[end])) ++end;
      return text.substr(from, end - from);
    }
    Json items = Json::array();
    for (size_t index = from; index < end; ++index) items.push_back(cut(value[index], at / index));
    return items;
  }

  void add_member(Json& object, const Pointer& at, const Json& value) {
    const std::string& key = at.back();
    if (!value.is_null() && !is_among(key, kUnwantedKeys) && !is_among(key, omitted_))
      object[key] = cut(value, at);
  }

  Json cut(const Json& value, const Pointer& at) {
    if (value.is_object()) {
      Json object = Json::object();
      for (const auto& [key, inner] : value.items()) add_member(object, at / key, inner);
      return object;
    }
    if (!value.is_array() && !value.is_string()) return value;
    const size_t length = length_of(value);
    const size_t cap = value.is_array() ? caps_.items : caps_.bytes;
    if (length > cap) cuts_[at.to_string()] = length;
    // The frames that matter are the innermost, which come last.
    const bool keeps_end = value.is_array() && length > cap && at.back().ends_with("stack");
    return slice(value, at, keeps_end ? length - cap : 0, cap);
  }

  const Question& question_;
  std::vector<std::string_view> omitted_;
  Caps caps_;
  Json cuts_ = Json::object();
  Json left_out_ = Json::array();
};

bool fits(const Json& draft) { return to_text(to_text(draft)).size() <= kMaxAnswerBytes; }

// Shortens the other lists down to `least_items`, then the page, and only then what is left.
template <typename MakeDraft>
Result<std::string> largest_draft(size_t whole, size_t least_items, const MakeDraft& make) {
  constexpr size_t kLeastBytes = 30;
  whole = std::min(whole, kMaxAnswerBytes);
  Caps caps;
  while (caps.items > least_items && !fits(make(caps, whole))) caps.items /= 2;
  const size_t least = std::min<size_t>(whole, 1);
  while (!fits(make(caps, least))) {
    if (caps.items == 1 && caps.bytes <= kLeastBytes)
      return Error{"This answer cannot be made short enough. Ask for a `part` of it."};
    (caps.items > 1 ? caps.items : caps.bytes) /= 2;
  }
  size_t count = whole;
  if (!fits(make(caps, whole))) {
    const auto has_room = [&](size_t each) { return fits(make(caps, each)); };
    count = least;
    for (size_t too_many = whole; too_many - count > 1;) {
      const size_t middle = count + (too_many - count) / 2;
      (has_room(middle) ? count : too_many) = middle;
    }
  }
  return to_text(make(caps, count));
}

const Json* find_part(const Json& answer, const std::string& pointer) {
  try {
    return pointer.empty() ? nullptr : &answer.at(Pointer(pointer));
  } catch (const Json::exception&) {
    return nullptr;
  }
}

}  // namespace

Result<std::string> fit(const Json& answer, const Question& question,
                        const std::optional<Part>& part) {
  if (!part) {
    return largest_draft(
        member(answer, std::string(question.list).c_str()).size(), question.least_items,
        [&](Caps caps, size_t count) { return Draft(question, caps).of_answer(answer, count); });
  }
  const Json* value = find_part(answer, part->pointer);
  if (value == nullptr) {
    return Error{concat("This answer has no part ", code(part->pointer),
                        ". Give a key of `cut` or an entry of `left_out`, with the other arguments "
                        "as they were."),
                 ErrorCode::kAbsent};
  }
  const Part within = {part->pointer, std::min(part->from, length_of(*value))};
  return largest_draft(length_of(*value) - within.from, question.least_items,
                       [&](Caps caps, size_t count) {
                         return Draft(question, caps).of_part(*value, within, count);
                       });
}

}  // namespace tlview::mcp
