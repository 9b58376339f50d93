#include "cli/github/token.h"

#include <algorithm>

#include "base/text.h"
#include "cli/system/programs.h"
#include "cli/system/variables.h"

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

}  // namespace tlview::cli
