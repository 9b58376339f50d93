#include "analysis/common/outcome.h"
#include "analysis/compiles/stack_tree.h"
#include "analysis/summary/findings.h"
#include "base/text.h"
#include "base/wording.h"
#include "tlparse/pages/html.h"
#include "tlparse/pages/pages.h"

namespace tlview::tlparse {
namespace {

// tlparse's classes, which a custom header may style.
std::string_view status_class(Outcome outcome) {
  switch (outcome) {
    case Outcome::kOk:
      return "status-ok";
    case Outcome::kBreak:
    case Outcome::kSkipped:
      return "status-break";
    case Outcome::kEmpty:
      return "status-empty";
    case Outcome::kLimit:
    case Outcome::kFailed:
      return "status-error";
    default:
      return "status-missing";
  }
}

std::string compile_badge(const Compile& compile) {
  const Outcome outcome = outcome_of(compile);
  const std::string label = label_of(compile.id, 0);
  return html::text(concat('a', html::attribute("href", '#' + label),
                           html::attribute("class", status_class(outcome)),
                           html::attribute("title", describe(outcome))),
                    outcome == Outcome::kOk
                        ? label
                        : concat(label, ' ', replace_all(name_of(outcome), "_", " ")));
}

// Callers are folded away, so that each branch shows the function that was compiled.
std::string stack_tree(const std::vector<const Compile*>& compiles) {
  std::string tree;
  size_t open = 0;
  for (StackNode& node : build_stack_tree(compiles)) {
    for (; open > node.depth; --open) tree += "</ul></li>\n";
    const Frame last = node.frames.empty() ? Frame() : node.frames.back();
    if (last) node.frames.pop_back();
    const auto badge = [&](size_t position) { return compile_badge(*compiles[position]); };
    tree += concat("<li>",
                   html::folded(count_of(node.frames.size(), "caller"),
                                html::stack(node.frames, html::kAtTop)),
                   html::frame(last, html::kAtTop), join(write_each(node.compiles, badge), " "),
                   "<ul>");
    ++open;
  }
  for (; open > 0; --open) tree += "</ul></li>\n";
  return tree.empty()
             ? ""
             : html::text("h2", "What was compiled") + html::tag(R"(ul class="tree")", tree);
}

std::string other_files(const Options& options, size_t failure_rows, bool has_events) {
  const auto item = [](std::string_view path, std::string_view what) {
    return html::tag("li", concat(html::link(path, path), ": ", what));
  };
  std::string items;
  if (failure_rows != 0) {
    items += item("failures_and_restarts.html",
                  count_of(failure_rows, "failure or restart", "failures and restarts"));
  }
  if (has_events) items += item("chromium_events.json", "the timeline, for Perfetto");
  if (options.all_ranks) {
    items +=
        item("collectives_parity.json", "collectives that the code and the schedule differ in");
  }
  items += item("raw.jsonl", "each record as a line of JSON");
  items += item("raw.log", "the log itself, which tlview opens");
  return html::tag("ul", items);
}

}  // namespace

std::string index_page(const Options& options, Analyses& analyses, const Contents& contents,
                       size_t failure_rows, bool has_events) {
  std::string body = other_files(options, failure_rows, has_events);
  if (!analyses.get<collect_findings>().empty()) {
    body += html::text("h2", "Findings") + html::findings(analyses.get<collect_findings>());
  }
  body += stack_tree(analyses.compiles()) + html::text("h2", "Files by compile");
  body +=
      html::tag("p", html::prose("`[2/1]` is the second compile of the third function, and "
                                 "`[2/1_1]` its second attempt. ✅ marks a cache hit, ❌ a miss "
                                 "and ❓ a bypass."));
  for (const Section& section : contents.sections()) {
    body += html::text("h3" + html::attribute("id", section.label), section.label) + '\n';
    if (options.provenance) body += html::link(provenance_path(section), "Provenance");
    body += html::entries(section, html::kAtTop);
  }
  return html::index_document("Compile report", options.header_html, body);
}

}  // namespace tlview::tlparse
