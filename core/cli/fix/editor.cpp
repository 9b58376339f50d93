#include "cli/fix/editor.h"

#include "base/text.h"
#include "cli/system/descriptor.h"
#include "cli/system/programs.h"

namespace tlview::cli {

Result<Json> Editor::ask_for_json(const Json& request) const {
  const std::string path = folder + "/request.json";
  if (const Descriptor file = Descriptor::create(path); !file || !file.write(to_text(request)))
    return cannot("write " + path);
  const std::string program =
      "import sys; sys.path.insert(0, sys.argv[1]); "
      "from tlview._fix.requests import answer; answer(sys.argv[2])";
  // Isolated, so that none of the program's files can stand in for a module of Python's.
  TL_TRY(const Captured captured,
         run_captured({interpreter, "-I", "-S", "-W", "ignore", "-c", program, package, path}));
  Json answer = Json::parse(captured.output, nullptr, /*allow_exceptions=*/false);
  if (!answer.is_object()) return Error{"tlview's own Python code failed:\n" + captured.errors};
  return answer;
}

}  // namespace tlview::cli
