#include "cli/github/gists.h"

#include <algorithm>
#include <ctime>

#include "base/json_members.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/github/http.h"
#include "cli/progress.h"
#include "cli/system/programs.h"
#include "cli/system/variables.h"
#include "gist/gist.h"

namespace tlview::cli {
namespace {

// It goes into a header, so it must not be able to end one.
Result<Token> checked_token(std::string_view text, std::string origin) {
  constexpr size_t kMaxTokenBytes = 2000;
  text = trim(text);
  if (text.empty() || text.size() > kMaxTokenBytes ||
      !std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; })) {
    return Error{concat("What ", origin, " holds is not a GitHub token.")};
  }
  return Token{std::string(text), std::move(origin)};
}

HttpRequest api_request(std::string_view path) {
  return {concat(github_api(), path),
          {"Accept: application/vnd.github+json", "X-GitHub-Api-Version: 2022-11-28"}};
}

Result<std::string> body_of(Result<HttpResponse> response, gist::Action action) {
  if (!response) return response.error();
  if (response->succeeded()) return std::move(response->body);
  return Error{gist::explain_refusal(action, response->status, response->headers, response->body,
                                     static_cast<double>(std::time(nullptr)))};
}

// Reading needs no token. One is sent only past the allowance of those without, which a whole
// cluster behind one address soon uses up.
Result<std::string> describe_gist(const std::string& id) {
  HttpRequest request = api_request("/gists/" + id);
  Result<HttpResponse> response = send_request(request);
  if (response && (response->status == 403 || response->status == 429)) {
    if (const Result<Token> token = find_token()) {
      request.token = token->secret;
      response = send_request(request);
    }
  }
  return body_of(std::move(response), gist::Action::kRead);
}

Result<std::string> download_raw(const std::string& url) {
  if (is_loopback_http(url) && !is_loopback_http(github_api())) {
    return Error{concat("The gist names a file on this machine, ", code(url), ".")};
  }
  return body_of(send_request({url}), gist::Action::kRead);
}

}  // namespace

Result<Token> find_token() {
  for (const char* name : {"GH_TOKEN", "GITHUB_TOKEN"}) {
    if (const std::string text = variable(name); !text.empty()) return checked_token(text, name);
  }
  const Result<Captured> gh = run_captured({"gh", "auth", "token"});
  if (gh && gh->ending.succeeded()) return checked_token(gh->output, "gh's login");
  return Error{
      "Creating a gist needs a GitHub login. Run gh auth login, or set GH_TOKEN to a token with "
      "the gist scope. Without one, tlview rage makes a file to attach."};
}

std::string github_api() {
  std::string base = variable("TLVIEW_GITHUB_API");
  if (base.ends_with('/')) base.pop_back();
  return base.empty() ? "https://api.github.com" : base;
}

Result<std::string> create_gist(const Json& gist, const Token& token) {
  const std::string body = to_text(gist);
  HttpRequest request = api_request("/gists");
  request.headers.emplace_back("Content-Type: application/json");
  request.token = token.secret;
  request.body = body;
  TL_TRY(const std::string created, body_of(send_request(request), gist::Action::kCreate));
  std::string url = text_member(Json::parse(created, nullptr, false), "html_url");
  if (url.starts_with("https://")) return url;
  return Error{"GitHub's answer names no gist. Look among your gists before you try again."};
}

Result<std::vector<DownloadedFile>> download_gist(const std::string& id) {
  TL_TRY(const std::string description, describe_gist(id));
  TL_TRY(const std::vector<gist::GistFile> files, gist::files_to_read(description));
  uint64_t total = 0;
  for (const gist::GistFile& file : files) total += file.size;

  Progress progress(total);
  std::vector<DownloadedFile> downloaded;
  for (const gist::GistFile& file : files) {
    downloaded.push_back({file.name});
    for (const std::string& url : file.urls) {
      TL_TRY(const std::string bytes, download_raw(url));
      downloaded.back().bytes += bytes;
      progress.advance(bytes.size());
    }
  }
  return downloaded;
}

}  // namespace tlview::cli
