#include <random>

#include "support.h"

namespace tlview::test {
namespace {

std::string comm_fixture(const std::string& name) {
  return fixture_file("comm/2.14/" + name + ".gz");
}

Json layout_of(std::string_view placements, std::string_view mesh, std::string_view shape) {
  Session session = open(comm_fixture("implicit/noise_1.json"));
  return ask(
      session,
      {{"query", "comm_layout"}, {"placements", placements}, {"mesh", mesh}, {"shape", shape}});
}

}  // namespace

TEST_CASE("a mesh is understood as each release prints it") {
  for (const char* mesh :
       {"DeviceMesh('cuda', [[0, 1, 2], [3, 4, 5]], mesh_dim_names=('dp', 'tp'))",
        "DeviceMesh((dp=2, tp=3), device: 'cuda', stride: (3, 1))",
        "DeviceMesh((dp=2, tp=3), 'cuda', stride=(3, 1))"}) {
    const Json layout = layout_of("(Replicate(), Shard(dim=1))", mesh, "torch.Size([4, 7])");
    CHECK(column(layout["mesh"], "name") == Json{"dp", "tp"});
    CHECK(layout["device"] == "cuda");
    CHECK(column(layout["devices"], "slice") ==
          Json{"[:, 0:3]", "[:, 3:6]", "[:, 6:7]", "[:, 0:3]", "[:, 3:6]", "[:, 6:7]"});
  }
}

TEST_CASE("a strided shard cuts within the pieces of the other") {
  const char* mesh = "DeviceMesh((2, 2), 'cpu', stride=(2, 1))";
  CHECK(column(layout_of("(Shard(dim=0), Shard(dim=0))", mesh, "torch.Size([8])")["devices"],
               "slice") == Json{"[0:2]", "[2:4]", "[4:6]", "[6:8]"});
  CHECK(column(layout_of("(_StridedShard(dim=0, sf=2), Shard(dim=0))", mesh,
                         "torch.Size([8])")["devices"],
               "slice") == Json{"[0:2]", "[4:6]", "[2:4]", "[6:8]"});
  CHECK(layout_of("(Partial(sum),)", "", "")["is_partial"] == true);
}

TEST_CASE("a link to a folded layer's part unfolds the way to it") {
  Session session = open(comm_fixture("odd_layer/noise_1.json"));
  const Json outline = ask(session, {{"query", "comm_outline"}, {"reveal", "Model.layers.4.up"}});
  CHECK(outline["rows"][outline["position"].get<size_t>()]["fqn"] == "Model.layers.4.up");
  CHECK(outline["unfolded"] == Json{"Model.layers.0"});
}

TEST_CASE("an icicle's bars are as wide as their collectives") {
  Session session = open(comm_fixture("odd_layer/noise_1.json"));
  const Json cells = ask(session, {{"query", "comm_icicle"}, {"root", "Model.layers.3"}})["cells"];
  CHECK(column(cells, "weight") == Json{4, 2, 2});
  CHECK(column(cells, "start") == Json{0, 0, 2});
}

TEST_CASE("a dump reads the same in any chunks, and never counts more for being cut") {
  std::mt19937 random(3);
  for (const char* name :
       {"mesh_2d/noise_1.json", "two_steps/noise_1.json", "mesh_2d/noise_3.txt"}) {
    const std::string text = comm_fixture(name);
    const Json whole = ask(text, "comm");
    Session chunked = open(gzip(text), [&] { return 1 + random() % 500; });
    CHECK(ask(chunked, "comm") == whole);
    for (int round = 0; round < 10; ++round) {
      CHECK(ask(text.substr(0, 100 + random() % 60000), "comm")["passes"]["total"] <=
            whole["passes"]["total"]);
    }
  }
}

}  // namespace tlview::test
