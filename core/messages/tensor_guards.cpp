#include <array>

#include "base/text.h"
#include "messages/guard_parsers.h"

namespace tlview {
namespace {

// From C++'s name to Python's.
std::string dtype_name(std::string_view name) {
  constexpr auto kRenamed = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"Float", "float32"},
      {"Double", "float64"},
      {"Half", "float16"},
      {"Long", "int64"},
      {"Int", "int32"},
      {"Short", "int16"},
      {"Char", "int8"},
      {"Byte", "uint8"},
      {"ComplexFloat", "complex64"},
      {"ComplexDouble", "complex128"},
  });
  for (const auto& [cpp, python] : kRenamed) {
    if (name == cpp) return std::string(python);
  }
  return lower_case(name);
}

// A dispatch key set holds the device first, and marks autocast and inference mode.
std::string device_in(std::string_view keys) {
  const std::string_view first = after(keys, "(");
  return lower_case(first.substr(0, first.find_first_of(",)")));
}

std::string_view autocast_in(std::string_view keys) {
  return contains(keys, "Autocast") ? "on" : "off";
}

std::string_view inference_in(std::string_view keys) {
  return contains(keys, "Autograd") ? "a normal tensor" : "an inference tensor";
}

std::vector<Guard> compare_key_sets(std::string_view source, std::string_view was,
                                    std::string_view now) {
  using enum Guard::Kind;
  if (device_in(was) != device_in(now)) {
    return one_guard(kDevice, source, "", device_in(was), device_in(now));
  }
  if (inference_in(was) != inference_in(now) ||
      contains(was, "ADInplaceOrView") != contains(now, "ADInplaceOrView")) {
    if (contains(was, "ADInplaceOrView") == contains(now, "ADInplaceOrView")) {
      return one_guard(kInference, source, "", inference_in(was), inference_in(now));
    }
    const bool was_on = !contains(was, "ADInplaceOrView");
    return one_guard(kGradMode, "", "inference_mode", was_on ? "on" : "off", was_on ? "off" : "on");
  }
  if (autocast_in(was) != autocast_in(now)) {
    return one_guard(kAutocast, "", "autocast", autocast_in(was), autocast_in(now));
  }
  return one_guard(kType, source, "", was, now);
}

// tensor 'x' size mismatch at index 0. expected 4, actual 6
std::vector<Guard> parse_mismatch(std::string_view text) {
  using enum Guard::Kind;
  text = before(text, ". Guard failed on a parameter");
  const std::string_view subject = before_last(text, " mismatch");
  const std::string_view detail = text.substr(subject.size());
  const std::string_view property = after_last(subject, "' ");
  const std::string_view source = before_last(subject, "' ");

  const std::string_view was = before(after(detail, "expected "), ", actual ");
  const std::string_view now = after(detail, ", actual ");
  const std::string_view index = before(after(detail, "at index "), ".");
  if (property == "size") return one_guard(kSize, source, index, was, now);
  if (property == "stride") return one_guard(kStride, source, index, was, now);
  if (property == "rank") return one_guard(kRank, source, "", was, now);
  if (property == "dtype") return one_guard(kDtype, source, "", dtype_name(was), dtype_name(now));
  if (property == "dispatch key set") return compare_key_sets(source, was, now);
  if (property == "requires_grad") {
    const bool required = !was.ends_with('0');
    return one_guard(kRequiresGrad, source, "", required ? "True" : "False",
                     required ? "False" : "True");
  }
  return {};
}

// check_tensor(x, Tensor, DispatchKeySet(...), torch.float32, device=None, requires_grad=False,
//              size=[None, 8], stride=[8, 1])
std::vector<Guard> parse_tensor_check(const std::vector<std::string_view>& arguments) {
  using enum Guard::Kind;
  std::vector<Guard> guards;
  const auto add = [&](Guard::Kind kind, std::string_view aspect, std::string_view expected) {
    guards.push_back(one_guard(kind, arguments[0], aspect, expected).front());
  };
  const auto list_in = [](std::string_view argument) {
    return split_outermost(before_last(after(argument, "["), "]"), ",");
  };
  add(kType, "", arguments[1]);
  add(kDevice, "", device_in(arguments[2]));
  add(kInference, "", inference_in(arguments[2]));
  add(kDtype, "", after_last(arguments[3], "."));
  add(kRequiresGrad, "", after(arguments[5], "="));
  add(kRank, "", concat(list_in(arguments[6]).size()));
  for (const auto& [kind, argument] :
       {std::pair(kSize, arguments[6]), std::pair(kStride, arguments[7])}) {
    size_t index = 0;
    for (const std::string_view value : list_in(argument)) add(kind, concat(index++), value);
  }
  return guards;
}

}  // namespace

std::vector<Guard> parse_tensor_guard(std::string_view check) {
  using enum Guard::Kind;
  constexpr size_t kCheckArguments = 8;
  if (consume(check, "tensor '")) return parse_mismatch(check);
  if (const auto arguments = call_arguments(check, "check_tensor");
      arguments.size() == kCheckArguments) {
    return parse_tensor_check(arguments);
  }
  if (consume(check, "expected type of '")) {
    return one_guard(kType, before_last(check, "' to be "), "",
                     class_name(before(after_last(check, "' to be "), ", ")).value_or("Tensor"),
                     class_name(after_last(check, "but found")));
  }
  if (consume(check, "Tensor device index mismatch. Expected device index to be ")) {
    return one_guard(kDevice, "", "", concat("index ", before(check, ",")),
                     concat("index ", after(check, "actual ")));
  }
  if (contains(check, "_dynamo_dim_marking") ||
      (contains(check, "_dynamo_") && contains(check, "_indices"))) {
    const std::vector<std::string_view> arguments = call_arguments(check, "hasattr");
    return one_guard(kMarking, arguments.empty() ? "" : arguments.front());
  }
  return {};
}

}  // namespace tlview
