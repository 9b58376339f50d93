#include "api/common.h"
#include "api/pieces/pieces.h"
#include "api/queries.h"
#include "base/md5.h"

namespace tlview {

Result<Json> query_artifacts(const Request& request) {
  const PieceIndex pieces(request.analyses.processes());
  Json artifacts = Json::array();
  for (const Process* process : request.analyses.processes()) {
    for (const Artifact& artifact : list_artifacts(*process))
      artifacts.push_back(pieces.describe(artifact));
  }
  return Json{{"artifacts", std::move(artifacts)}};
}

Result<Json> query_artifact(const Request& request) {
  const Result<Artifact> artifact =
      find_artifact(request.analyses.processes(), request.text("name"));
  if (!artifact) return artifact.error();
  const Payload payload = artifact->process->reader->payload(*artifact->record);
  Json described = PieceIndex({artifact->process}).describe(*artifact);
  described["checksum"] = "none";
  if (!payload.checksum.empty()) {
    described["checksum"] = payload.checksum == md5_hex(payload.text) ? "ok" : "wrong";
  }
  if (request.flag("with_payload") && request.output != nullptr) request.output->feed(payload.text);
  return described;
}

Result<std::string> read_payload(const Request& request) {
  const Result<Artifact> artifact =
      find_artifact(request.analyses.processes(), request.text("name"));
  if (!artifact) return artifact.error();
  return artifact->process->payload(*artifact->record);
}

}  // namespace tlview
