#include "base/text.h"
#include "tlparse/pages/html.h"
#include "tlparse/pages/pages.h"

namespace tlview::tlparse {

std::string code_page(std::string_view title, std::string_view code) {
  const auto anchor = [](uint32_t line) { return concat(" id=\"L", line, '"'); };
  return html::document(title, html::kOneDown, html::listing(code, anchor));
}

std::string guards_page(JsonValue guards) {
  std::string items;
  for (const JsonValue guard : guards.items()) {
    items += html::tag("li", html::text("code", guard["code"].text())) + '\n';
  }
  return html::document("Guards", html::kOneDown, html::tag("ul", items));
}

std::string kernel_stacks_page(std::string_view json) {
  const JsonDocument kernels(json);
  std::string body;
  for (const auto& [kernel, stacks] : kernels.root().members()) {
    body += html::text("h2", kernel);
    for (const JsonValue stack : stacks.items()) {
      body += html::text("pre", replace_all(stack.string(), "\\n", "\n")) + "<br>\n";
    }
  }
  return html::document("Where each kernel came from", html::kOneDown, body);
}

std::string dumped_file_path(std::string_view name) {
  std::string_view key = after(name, "<eval_with_key>.");
  const std::optional<uint64_t> number = consume_integer<uint64_t>(key);
  return concat("dump_file/", number ? concat("eval_with_key_", *number) : safe_file_name(name),
                ".html");
}

}  // namespace tlview::tlparse
