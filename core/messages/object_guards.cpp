#include <array>

#include "base/text.h"
#include "messages/guard_parsers.h"

namespace tlview {
namespace {

// `key` is quoted. An object's attributes are the keys of its __dict__.
std::vector<Guard> presence_guard(Guard::Kind kind, std::string_view owner, std::string_view key,
                                  bool present) {
  if (consume_suffix(owner, ".__dict__")) kind = Guard::Kind::kAttribute;
  if (kind == Guard::Kind::kAttribute && consume(key, "'")) consume_suffix(key, "'");
  return one_guard(kind, owner, key, present ? "present" : "absent",
                   present ? "absent" : "present");
}

std::vector<Guard> parse_presence(std::string_view check) {
  using enum Guard::Kind;
  bool present = !consume(check, "not ");
  if (consume_suffix(check, " == False")) present = !present;
  if (const auto args = call_arguments(check, "hasattr"); args.size() == 2) {
    return presence_guard(kAttribute, args[0], args[1], present);
  }
  if (const auto args = call_arguments(check, "___dict_contains"); args.size() == 2) {
    return presence_guard(kDictKeys, args[1], args[0], present);
  }
  for (const char* function : {"set.__contains__", "frozenset.__contains__"}) {
    if (const auto args = call_arguments(check, function); args.size() == 2) {
      return presence_guard(kMembership, args[0], args[1], present);
    }
  }
  if (consume(check, "KeyError on ") && consume_suffix(check, "]")) {
    return presence_guard(kDictKeys, before_last(check, "["), after_last(check, "["), true);
  }
  return {};
}

// ___check_obj_id(f.__code__, 140617404913984), type=<class 'code'>
std::vector<Guard> parse_identity(std::string_view check) {
  using enum Guard::Kind;
  const std::string_view type = after(check, "), type=");
  if (const auto args = call_arguments(check, "___check_type_id"); args.size() == 2) {
    return one_guard(kType, args[0], args[1], class_name(type));
  }
  const auto args = call_arguments(check, "___check_obj_id");
  if (args.size() != 2) return {};
  std::string_view source = args[0];
  const bool is_function =
      consume_suffix(source, ".__code__") || contains(type, "function") || contains(type, "method");
  return one_guard(is_function ? kFunction : kIdentity, source, "", concat("object ", args[1]));
}

// The failures of guards written in C++ that name a value and nothing more.
constexpr auto kComplaints = std::to_array<std::pair<std::string_view, Guard::Kind>>({
    {"IndexError on ", Guard::Kind::kLength},
    {"KeyError on ", Guard::Kind::kAttribute},
    {"getattr failed on source ", Guard::Kind::kAttribute},
    {"GuardAccessor: Not a function on ", Guard::Kind::kType},
    {"Not a callable obj ", Guard::Kind::kType},
    {"Not a weakref obj ", Guard::Kind::kType},
    {"Not a weakref ", Guard::Kind::kType},
    {"not a tensor - grad field is accessed ", Guard::Kind::kType},
    {"Cache line invalidated because ", Guard::Kind::kDeallocated},
});

std::vector<Guard> parse_complaint(std::string_view check) {
  for (const auto& [opening, kind] : kComplaints) {
    if (!contains(before(check, "'"), opening)) continue;
    std::string_view source = before(before(after(check, opening), " got deallocated"), ".__");
    if (kind == Guard::Kind::kLength) source = before_last(source, "[");
    return one_guard(kind, source);
  }
  return {};
}

}  // namespace

std::vector<Guard> parse_object_guard(std::string_view check) {
  using enum Guard::Kind;
  for (const auto parse : {parse_presence, parse_identity, parse_complaint}) {
    if (std::vector<Guard> guards = parse(check); !guards.empty()) return guards;
  }
  if (check.starts_with("Duplicate tensor")) {
    const std::vector<std::string_view> quoted = split(check, "\"");
    return quoted.size() < 4 ? one_guard(kAliasing, "", "", "distinct", "the same")
                             : one_guard(kAliasing, quoted[1], quoted[3], "distinct", "the same");
  }
  if (const auto args = call_arguments(check, "TYPE_MISMATCH"); args.size() == 1) {
    return one_guard(kType, args[0]);
  }
  for (const char* function : {"___dict_version", "___key_to_id"}) {
    if (const auto args = call_arguments(check, function); args.size() == 1)
      return one_guard(kDictKeys, args[0]);
  }
  if (const auto args = call_arguments(after(check, "isnan"), ""); args.size() == 1) {
    return check.starts_with("not ") ? one_guard(kConstant, args[0], "nan", "a number", "nan")
                                     : one_guard(kConstant, args[0], "", "nan");
  }
  return {};
}

}  // namespace tlview
