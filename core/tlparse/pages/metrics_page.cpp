#include "analysis/common/outcome.h"
#include "base/json_reader.h"
#include "base/text.h"
#include "base/wording.h"
#include "tlparse/pages/html.h"
#include "tlparse/pages/pages.h"

namespace tlview::tlparse {
namespace {

std::string outcome_part(const Compile& compile, const Visited& visited) {
  std::string html = html::frame(compile.function, html::kOneDown);
  html += html::text("p", describe(outcome_of(compile)));
  for (const Metrics& metrics : compile.metrics) {
    if (&visited.process.records[metrics.record] != &visited.record) continue;
    if (metrics.seconds)
      html += html::text("p", "It took " + format_seconds(*metrics.seconds) + '.');
    if (!metrics.fail_type.empty()) {
      html += html::text(R"(h2 class="error")", metrics.fail_type);
      html += html::frame(metrics.fail_frame, html::kOneDown);
      html += html::text("pre", metrics.fail_reason);
    }
    for (const std::string_view reason : metrics.restart_reasons) {
      html += html::text("h2", "Restarted") + html::text("pre", reason);
    }
  }
  return html;
}

// Of every attempt.
std::string shapes_part(const Compile& compile) {
  std::string specialisations;
  std::string guards;
  for (const uint32_t index : compile.records) {
    const auto event = compile.process->reader->shape_event(compile.process->records[index]);
    if (!event) continue;
    const std::string where = html::frame(most_telling_frame(event->user_stack), html::kOneDown);
    const std::string subject = html::text("code", event->subject);
    if (event->kind == ShapeEvent::Kind::kGuard) guards += html::row({subject, where});
    if (event->kind != ShapeEvent::Kind::kSpecialisation) continue;
    specialisations += html::row({subject, html::text("code", join(event->sources, ", ")),
                                  html::escaped(event->value), where});
  }
  return html::table("Specialised sizes", {"Symbol", "Sources", "Value", "Where"},
                     specialisations) +
         html::table("Guards on sizes", {"Expression", "Where"}, guards);
}

std::string fields_part(const Visited& visited) {
  constexpr size_t kLongValue = 300;
  const JsonDocument body(visited.envelope.body);
  std::string rows;
  for (const auto& [name, field] : body.root().members()) {
    if (!field) continue;
    const std::string value = field.text();
    const std::string shown = html::text("pre", value);
    rows += html::row(
        {html::text("code", name),
         value.size() > kLongValue ? html::folded(format_bytes(value.size()), shown) : shown});
  }
  return html::table("Metrics", {}, rows);
}

}  // namespace

std::string metrics_page(const Visited& visited, const Section& section) {
  const Compile* compile = visited.process.compile_of(visited.record);
  const bool is_forward = visited.envelope.kind == "compilation_metrics";
  std::string body;
  if (compile != nullptr) {
    body += outcome_part(*compile, visited);
    if (compile->stack != nullptr) {
      body += html::folded("Called from", html::stack(*compile->stack, html::kOneDown));
    }
  }
  if (!section.entries.empty()) {
    body += html::text("h2", "Files") + html::entries(section, html::kOneDown);
  }
  if (compile != nullptr && is_forward) body += shapes_part(*compile);
  return html::document(concat(is_forward ? "Compile " : "Backward of ", section.label),
                        html::kOneDown, body + fields_part(visited));
}

}  // namespace tlview::tlparse
