#include <ranges>

#include "analysis/provenance/node_map.h"
#include "base/text.h"
#include "tlparse/pages/html.h"
#include "tlparse/pages/pages.h"

namespace tlview::tlparse {
namespace {

// The graph before autograd and the code are related through the graph between them.
constexpr std::string_view kLinkPanes = R"js(
const maps = JSON.parse(document.getElementById("lineMappings").textContent);
const panes = [...document.querySelectorAll(".panes pre")];
const code = document.querySelector(".panes").dataset.code;
const toPost = [maps.preToPost, null, maps[`${code.toLowerCase()}CodeToPost`]];
const fromPost = [maps.postToPre, null, maps[`postTo${code}Code`]];
const follow = (map, lines) => (map ? lines.flatMap((line) => map[line] ?? []) : lines);

function light(from, line) {
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  const post = follow(toPost[from], [line]);
  panes.forEach((pane, to) => {
    const lines = to === from ? [line] : follow(fromPost[to], post);
    const rows = lines.map((each) => pane.children[each - 1]).filter(Boolean);
    for (const row of rows) row.classList.add("lit");
    if (to !== from) rows[rows.length >> 1]?.scrollIntoView({ block: "center" });
  });
}

panes.forEach((pane, index) => {
  for (const type of ["mouseover", "focusin"])
    pane.addEventListener(type, ({ target }) => {
      const row = target.closest("[data-line]");
      if (row) light(index, Number(row.dataset.line));
    });
});
)js";

std::string line_map_json(const LineMap& map) {
  const auto member = [](const auto& each) {
    return concat('"', each.first, "\":[", join(each.second, ","), ']');
  };
  return concat('{', join(write_each(map, member), ","), '}');
}

std::string line_maps_json(const LineMaps& maps) {
  return concat(R"({"preToPost":)", line_map_json(maps.pre_to_post),  //
                R"(,"postToPre":)", line_map_json(maps.post_to_pre),  //
                R"(,"pyCodeToPost":)", line_map_json(maps.python_to_post), R"(,"postToPyCode":)",
                line_map_json(maps.post_to_python), R"(,"cppCodeToPost":)",
                line_map_json(maps.cpp_to_post),  //
                R"(,"postToCppCode":)", line_map_json(maps.post_to_cpp), '}');
}

std::string pane(std::string_view title, std::string_view text, const LineMap& map,
                 const LineMap& other_map = {}) {
  const auto mark = [&](uint32_t line) {
    const bool is_mapped = map.contains(line) || other_map.contains(line);
    return is_mapped ? concat(R"( tabindex="0" data-line=")", line, '"') : "";
  };
  return html::tag("section", html::text("h2", title) + html::listing(text, mark));
}

}  // namespace

std::string provenance_path(const Section& section) {
  return concat("provenance_tracking_", section.directory, ".html");
}

std::string provenance_page(const Section& section) {
  const auto text_of = [&](std::string_view name, std::string_view older_name = {}) {
    for (const std::string_view start : {name, older_name}) {
      for (const Entry& entry : section.entries | std::views::reverse) {
        if (!start.empty() && !entry.is_link && entry.name.starts_with(start))
          return entry.process->payload(*entry.record);
      }
    }
    return std::string();
  };
  const ProvenanceTexts texts = {
      .pre_grad = text_of("before_pre_grad_graph", "inductor_pre_grad_graph"),
      .post_grad = text_of("after_post_grad_graph", "inductor_post_grad_graph"),
      .python_code = text_of("inductor_output_code"),
      .cpp_code = text_of("inductor_aot_wrapper_code"),
      .node_map = text_of("inductor_provenance_tracking_node_mappings")};
  const std::optional<LineMaps> found = map_lines(texts);
  const LineMaps maps = found.value_or(LineMaps());
  const bool is_cpp = !texts.cpp_code.empty();
  const std::string panes =
      concat(pane("Pre-grad graph", texts.pre_grad, maps.pre_to_post),
             pane("Post-grad graph", texts.post_grad, maps.post_to_pre,
                  is_cpp ? maps.post_to_cpp : maps.post_to_python),
             pane("Generated code", numbered_code(is_cpp ? texts.cpp_code : texts.python_code),
                  is_cpp ? maps.cpp_to_post : maps.python_to_post));
  const std::string_view guidance =
      found ? "Point at a bold line to see the lines that it is related to."
            : "The log has no map for this compile. Record with `INDUCTOR_PROVENANCE=1`.";
  return html::document(
      "Provenance of " + section.label, html::kAtTop,
      concat(html::tag("p", html::prose(guidance)),
             html::tag(R"(div class="panes")" + html::attribute("data-code", is_cpp ? "Cpp" : "Py"),
                       panes),
             html::data("lineMappings", found ? line_maps_json(maps) : "{}"),
             html::tag("script", kLinkPanes)));
}

}  // namespace tlview::tlparse
