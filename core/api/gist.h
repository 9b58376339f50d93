#pragma once

#include "api/common/objects.h"
#include "gist/gist.h"

// A log in a GitHub gist, as docs/reference/gist-format.md describes it. The caller does the HTTP.
namespace tlview::api {

struct GistIdRequest {
  TL_OBJECT(GistIdRequest, "Finds the id for `GET /gists/ID` in the address of a gist's page.");
  TL_FIELD(Text, url);
};

struct GistId {
  TL_OBJECT(GistId);
  TL_FIELD(std::optional<Text>, id, "Null for any other address.");
};

struct GistPackRequest {
  TL_OBJECT(GistPackRequest, "Takes a gzipped log, and gives the body of `POST /gists`.");
  TL_FIELD(Text, fingerprint);
};

struct GistFilesRequest {
  TL_OBJECT(GistFilesRequest, "Takes the body of `GET /gists/ID`, and tells what to download.");
};

struct GistFiles {
  TL_OBJECT(GistFiles);
  TL_FIELD(std::vector<gist::GistFile>, files);
};

struct GistRefusalRequest {
  TL_OBJECT(GistRefusalRequest, "Takes the body of a response that failed, and explains it.");
  TL_FIELD(gist::Action, action);
  TL_FIELD(int, status, "0 if no answer came to an upload.");
  TL_FIELD(Keyed<Text>, headers, "Their names are in lower case.");
  TL_FIELD(double, now, "Seconds since 1970, to tell how long a rate limit lasts.");
  TL_OPTIONAL(uint64_t, sent_bytes, "The size of an upload's body.");
  TL_OPTIONAL(bool, cancelled, "The user stopped the upload.");
};

struct GistRefusal {
  TL_OBJECT(GistRefusal);
  TL_FIELD(Text, message);
};

Result<GistId> answer(const GistIdRequest& request);
Result<std::string> answer(const GistPackRequest& request, std::string_view bytes);
Result<GistFiles> answer(const GistFilesRequest& request, std::string_view bytes);
Result<GistRefusal> answer(const GistRefusalRequest& request, std::string_view bytes);

}  // namespace tlview::api
