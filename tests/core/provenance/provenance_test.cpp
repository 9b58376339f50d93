#include <doctest/doctest.h>

#include "analysis/fx/groups.h"
#include "analysis/provenance/node_map.h"
#include "analysis/provenance/wrapper_code.h"
#include "base/text.h"

using namespace tlview;
using Lines = std::vector<uint32_t>;

namespace {

// A line for each node: "name op(inputs)".
std::string outline(const fx::Graph& graph) {
  std::string text;
  for (const fx::Node& node : graph.nodes) {
    const auto name_of = [&](uint32_t input) { return graph.nodes[input].name; };
    text +=
        concat(node.name, ' ', node.op, '(', join(write_each(node.inputs, name_of), " "), ")\n");
  }
  return text;
}

}  // namespace

TEST_CASE("Dynamo's code is read as nodes and edges, whatever its syntax") {
  const auto graphs = fx::parse_graphs(R"py(class GraphModule(torch.nn.Module):
    def forward(self, L_x_: "f32[4, 2][2, 1]cpu", dim: "Sym(s0)"):
        l_x_ = L_x_

        # File: /a#b/model.py:8 in step, code: y = x.sum(dim=1)  # File: no
        y: "f32[4][1]cpu" = l_x_.sum(dim = 1, note = 'dim; #')
        z = y * l_x_;  l_x_ = None
        z += y;  z_1: "f32[4][1]cpu" = z;  z = None
        z_1[0] = dim;  setitem = z_1
        # No stacktrace found for following nodes
        output = z_1[(slice(None, dim, None),)]
        body = self.body_0
        return (output,)

    class body_0(torch.nn.Module):
        def forward(self, y):
            neg = -y
            return neg
)py");
  REQUIRE(graphs.size() == 2);
  CHECK(outline(graphs[0]) ==
        "l_x_ ()\ndim ()\ny sum(l_x_)\nz *(y l_x_)\nz_1 +=(z y)\nsetitem setitem(z_1 dim)\n"
        "output getitem(z_1 dim)\nbody self.body_0()\nreturn (output)\n");
  const fx::Node& sum = *graphs[0].find("y");
  CHECK(concat(sum.line, ' ', sum.shape(), ' ', sum.place.file, ':', sum.place.line) ==
        "6 f32[4] /a#b/model.py:8");
  CHECK(!graphs[0].find("output")->place);
  CHECK(graphs[1].name == "body_0");
  CHECK(outline(graphs[1]) == "y ()\nneg -(y)\nreturn (neg)\n");
}

TEST_CASE("A joint graph's inputs are those that it unpacks, and a cut text keeps what it has") {
  const std::string_view text = R"py(class inner_f(torch.nn.Module):
    def forward(
        self,
        primals,
        tangents,
    ):
        primals_1: "f32[2][1]cpu"  # PlainAOTInput(idx=0)
        primals_1, tangents_1, = fx_pytree.tree_flatten_spec([primals, tangents], self._in_spec)
        mul: "f32[2][1]cpu" = torch.ops.aten.mul.Tensor(primals_1, tangents_1)
        return pytree.tree_unflatten([
            mul,  # primals_1
        ], self._out_spec)
)py";
  CHECK(outline(fx::parse_graphs(text).at(0)) ==
        "primals_1 ()\ntangents_1 ()\nmul aten.mul.Tensor(primals_1 tangents_1)\nreturn (mul)\n");
  for (size_t size = 0; size < text.size(); ++size) {
    for (const fx::Graph& graph : fx::parse_graphs(text.substr(0, size)))
      CHECK(fx::group_nodes(graph, {}).group_of.size() == graph.nodes.size());
  }
}

TEST_CASE("A node is in the module whose parameter it reads, or in the one around its neighbours") {
  const auto graphs = fx::parse_graphs(R"py(
    def forward(self, x, l_self_modules_mlp_modules_up_parameters_weight_):
        up = linear(x, l_self_modules_mlp_modules_up_parameters_weight_)
        act = up.relu()
        weight = getattr(self.mlp, "0").weight
        down = linear(act, weight)
        norm = self.L__self___norm(down)
)py");
  const fx::Grouping grouping = fx::group_nodes(graphs.at(0), {});
  const auto label_of = [&](uint32_t group) { return grouping.groups[group].label; };
  CHECK(join(write_each(grouping.group_of, label_of), " ") ==
        "mlp.up mlp.up mlp.up mlp mlp.0 mlp.0 norm");
}

TEST_CASE("No group of a long, flat graph has too many members to lay out") {
  std::string text = "def forward(self, n0):\n";
  for (int at = 1; at <= 5000; ++at) text += concat('n', at, " = n", at - 1, ".sin()\n");
  const fx::Grouping grouping = fx::group_nodes(fx::parse_graphs(text).at(0), {});
  std::map<std::optional<uint32_t>, size_t> members;
  for (const auto& group : grouping.groups) ++members[group.parent];
  for (const uint32_t group : grouping.group_of) ++members[group];
  for (const auto& entry : members) CHECK(entry.second <= fx::Grouping::kMaxMembers);
}

TEST_CASE("A key finds the calls of its own kernel, and with a handle just one") {
  const WrapperCode code(R"py(k_1 = async_compile.triton('k_1', '''
def k_1(x):
''')
def call(args):
    k_10.run(a)
    k_1.run(a)
    # [Provenance debug handles] k_1:12
    k_1_xnumel = 4
    k_1.run(b)
    # [Provenance debug handles] ns::kernel:3
    ns::kernel(b)
)py");
  CHECK(code.lines_of("k_1") == Lines{6, 9});
  CHECK(code.lines_of("k_1:12") == Lines{9});
  CHECK(code.lines_of("ns::kernel:3") == Lines{11});
  CHECK(code.lines_of("k").empty());
  CHECK(code.definition_of("k_1") == 1);
  CHECK(KernelKey::parse("ns::kernel:3").name == "ns::kernel");
  CHECK(KernelKey::parse("ns::kernel").name == "ns::kernel");
}

TEST_CASE("The fragment above a kernel's definition names the nodes of its first call") {
  const WrapperCode code(R"py(# Graph fragment:
#   %mm : Tensor "f32[8][1]cuda:0" = PlaceHolder[target=mm]
#   %relu : [num_users=1] = call_function[target=torch.ops.aten.relu.default](args = (%mm,))
k = async_compile.triton('k', source)
k.run(a)
k.run(b)
)py");
  REQUIRE(code.kernel_calls().size() == 2);
  CHECK(join(code.kernel_calls()[0].nodes, " ") == "relu");
  CHECK(code.kernel_calls()[1].nodes.empty());
}

TEST_CASE("Line maps count C++ from its first line of text, and drop unknown names") {
  const auto maps = map_lines({
      .post_grad = "def forward(self, x):\n  a = x.sin()\n  b = a.cos()\n",
      .cpp_code = "\nstatic inline void call_k(\nvoid AOTInductorModel::run_impl(\n  call_k(x);\n",
      .node_map = R"({"cppCodeToPost": {"k": ["b", "x", "a"], "gone": ["a"]},
                      "postToCppCode": {"a": ["k", "gone"]}})",
  });
  REQUIRE(maps);
  CHECK(maps->cpp_to_post == LineMap{{3, {3, 2}}});
  CHECK(maps->post_to_cpp == LineMap{{2, {3}}});
  CHECK(!map_lines({.node_map = "null"}));
}
