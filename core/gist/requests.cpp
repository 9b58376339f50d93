#include "gist/requests.h"

#include "base/json_members.h"
#include "base/text.h"
#include "base/wording.h"
#include "gist/gist.h"
#include "gist/refusal.h"

namespace tlview::gist {
namespace {

Result<Json> answer_id(const Json& request) {
  const std::optional<std::string> id = id_in(text_member(request, "url"));
  return Json{{"id", id ? Json(*id) : Json()}};
}

Result<Json> answer_files(std::string_view response) {
  const Result<std::vector<File>> files = files_to_read(response);
  if (!files) return files.error();
  Json described = Json::array();
  for (const File& file : *files) {
    described.push_back({{"name", file.name}, {"size", file.size}, {"urls", file.urls}});
  }
  return Json{{"files", described}};
}

Result<Json> answer_refusal(const Json& request, std::string_view body) {
  const Action action = member(request, "action") == "create" ? Action::kCreate : Action::kRead;
  const auto status = static_cast<int>(count_member(request, "status").value_or(0));
  const Json& now = member(request, "now");
  return Json{{"message", explain_refusal(action, status, member(request, "headers"), body,
                                          now.is_number() ? now.get<double>() : 0)}};
}

Result<Json> dispatch(const Json& request, std::string_view bytes) {
  const std::string query = text_member(request, "query");
  if (query == "id") return answer_id(request);
  if (query == "pack") return pack(bytes, text_member(request, "fingerprint"));
  if (query == "files") return answer_files(bytes);
  if (query == "refusal") return answer_refusal(request, bytes);
  return Error{concat("There is no gist query called ", code(query), ".")};
}

}  // namespace

Result<std::string> answer(const Json& request, std::string_view bytes) {
  const Result<Json> answered = dispatch(request, bytes);
  if (!answered) return answered.error();
  return to_text(*answered);
}

}  // namespace tlview::gist
