#include "redact/text/secrets.h"

#include <algorithm>
#include <array>

#include "redact/text/paths.h"
#include "redact/text/tokens.h"
#include "redact/text/vocabulary.h"

namespace tlview::redact {
namespace {

struct TokenForm {
  std::string_view prefix;
  size_t shortest;
};

constexpr auto kTokenForms = std::to_array<TokenForm>({
    {"hf_", 23},      {"ghp_", 24},        {"gho_", 24},   {"ghs_", 24}, {"ghu_", 24},
    {"ghr_", 24},     {"github_pat_", 30}, {"glpat-", 24}, {"sk-", 23},  {"sk_live_", 24},
    {"rk_live_", 24}, {"AKIA", 20},        {"ASIA", 20},   {"AIza", 35}, {"ya29.", 30},
    {"xox", 24},      {"eyJ", 30},         {"pypi-", 30},  {"npm_", 30}, {"nvapi-", 30},
    {"wandb_", 40},
});

// Their values are switches that PyTorch documents.
constexpr std::string_view kSafeVariables =
    " TORCH_LOGS TORCH_LOGS_FORMAT TORCH_CUDA_ARCH_LIST PYTORCH_CUDA_ALLOC_CONF PYTORCH_ALLOC_CONF "
    "PYTORCH_VERSION "
    "CUDA_VISIBLE_DEVICES TORCH_CPP_LOG_LEVEL TORCH_DISTRIBUTED_DEBUG TORCHDYNAMO_REPRO_AFTER "
    "TORCHINDUCTOR_MAX_AUTOTUNE_GEMM_BACKENDS TORCHINDUCTOR_WORKER_START NCCL_DEBUG ";

size_t run_length(std::string_view text, std::string_view also) {
  const auto belongs = [&](char c) { return is_name_char(c) || std::ranges::count(also, c) != 0; };
  size_t length = static_cast<size_t>(std::ranges::find_if_not(text, belongs) - text.begin());
  while (length > 0 && text[length - 1] == '.') --length;
  return length;
}

bool is_token(std::string_view text) {
  constexpr size_t kShortestToken =
      std::ranges::min(kTokenForms, {}, &TokenForm::shortest).shortest;
  if (text.size() < kShortestToken) return false;
  return std::ranges::any_of(kTokenForms, [&](const TokenForm& form) {
    // hf_device_map_for_this_model is a name.
    return text.size() >= form.shortest && text.starts_with(form.prefix) &&
           !is_made_of_known_words(replace_all(text.substr(form.prefix.size()), "-", "_"));
  });
}

bool is_ip_address(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ".");
  return parts.size() == 4 && text != "127.0.0.1" && text != "0.0.0.0" &&
         std::ranges::all_of(
             parts, [](std::string_view part) { return parse_integer<uint8_t>(part).has_value(); });
}

// What a variable or key of this name holds.
std::optional<Kind> kind_by_name(std::string_view name) {
  const std::string lower = lower_case(name);
  for (const std::string_view pattern :
       {"*password*", "*passwd*", "*secret*", "*credential*", "*api_key*", "*apikey*",
        "*access_key*", "*private_key*", "*authorization*", "*token"}) {
    if (matches(pattern, lower)) return Kind::kCredential;
  }
  if (is_listed(" user username user_name logname ", lower) || lower.ends_with("_user"))
    return Kind::kUser;
  if (lower == "host" || lower.ends_with("hostname") || lower.ends_with("_host") ||
      lower.ends_with("master_addr") || lower.ends_with("nodename")) {
    return Kind::kHost;
  }
  return std::nullopt;
}

// The string in `'] == b'value'`, `": "value"` or `='value'`, which follows a name.
std::optional<std::string_view> assigned_text(std::string_view rest) {
  const auto is_closing = [](char c) {
    return c == '\\' || c == '\'' || c == '"' || c == ']' || c == ')' || c == ' ';
  };
  const auto operator_at =
      static_cast<size_t>(std::ranges::find_if_not(rest, is_closing) - rest.begin());
  if (operator_at == rest.size() || (rest[operator_at] != '=' && rest[operator_at] != ':'))
    return std::nullopt;
  const size_t value_at = rest.find_first_not_of("=: b\\", operator_at);
  if (value_at == kNotFound) return std::nullopt;
  if (rest[value_at - 1] != '\\') return quoted_text(rest.substr(value_at));
  return before(rest.substr(value_at + 1), "\\");
}

void find_variable(std::string_view name, std::string_view value, const Found& found) {
  if (value.empty()) return;
  if (const std::optional<Kind> kind = kind_by_name(name)) {
    found(*kind, value);
    return;
  }
  constexpr size_t kLongestSwitch = 5;
  const bool is_switch = (value.size() <= kLongestSwitch && parse_integer<int>(value)) ||
                         is_listed(" true false on off yes no none ", lower_case(value));
  // A path has its private parts replaced one by one, as everywhere else.
  const bool is_path =
      path_length(value, 0) == value.size() && !contains(after_last(value, "/"), ".");
  if (!is_switch && !is_path && !is_listed(kSafeVariables, name)) found(Kind::kEnvironment, value);
}

// os.environ['NAME'] = 'value', or in a guard os.environ._data[b'NAME'] == b'value'
void find_environment_value(std::string_view rest, const Found& found) {
  if (!consume(rest, "[") && !consume(rest, "._data[") && !consume(rest, ".get(")) return;
  consume(rest, "b");
  const std::optional<std::string_view> name = quoted_text(rest);
  const std::optional<std::string_view> value =
      name ? assigned_text(rest.substr(name->size() + 1)) : std::nullopt;
  if (value) find_variable(*name, *value, found);
}

bool is_variable_name(std::string_view name) {
  return name.size() > 2 &&
         std::ranges::all_of(name, [](char c) { return is_word_char(c) && c < 'a'; });
}

// Lines that programs print, without quotes: `env`'s NAME=value, torchrun's "host : gpu17", and
// NCCL's "gpu17:4711:4711 [0] NCCL INFO".
void find_in_printed_line(std::string_view line, const Found& found) {
  line = trim(line);
  const std::string_view name = line.substr(0, run_length(line, ".-"));
  std::string_view rest = line.substr(name.size());
  if (name.empty() || find_any(line, "'\"(") < find_text(line, "] NCCL ")) return;
  if (rest.starts_with(':') && contains(rest, "] NCCL ")) {
    found(Kind::kHost, name);
  } else if (is_variable_name(name) && consume(rest, "=")) {
    if (!contains(rest, " ") && !rest.ends_with(',')) find_variable(name, rest, found);
  } else if (rest = trim(rest); consume(rest, ": ") && !contains(trim(rest), " ")) {
    find_named_value(name, trim(rest), found);
  }
}

void find_in_url(const Url& url, const Found& found) {
  if (!url.password.empty()) found(Kind::kCredential, url.password);
  if (!url.user.empty())
    found(url.password.empty() && url.user.size() >= 20 ? Kind::kCredential : Kind::kUser,
          url.user);
  if (is_public_url(url.host, url.path)) return;
  if (!url.host.empty()) found(is_ip_address(url.host) ? Kind::kAddress : Kind::kHost, url.host);
  if (!url.query.empty()) found(Kind::kCredential, url.query);
}

// name@host.domain, but not a@b.T
void find_email(std::string_view text, const Found& found) {
  const size_t name = run_length(text, ".+-");
  if (!text.substr(name).starts_with('@')) return;
  const std::string_view host = text.substr(name + 1, run_length(text.substr(name + 1), ".-"));
  const std::string_view domain = after_last(host, ".");
  if (domain.size() >= 2 && domain.size() < host.size() && domain == lower_case(domain) &&
      !contains(domain, "_")) {
    found(Kind::kAddress, text.substr(0, name + 1 + host.size()));
  }
}

}  // namespace

void find_named_value(std::string_view name, std::string_view value, const Found& found) {
  constexpr size_t kShortestCredential = 6;
  const std::optional<Kind> kind = value.empty() ? std::nullopt : kind_by_name(name);
  // A tokenizer has tokens too, such as '<pad>', and a graph annotates its nodes: token: "i64[4]".
  const bool is_something_else = value.size() < kShortestCredential || value.starts_with('<') ||
                                 value.ends_with(']') ||
                                 (contains(value, "][") && is_word_char(value.front()));
  if (kind && (kind != Kind::kCredential || !is_something_else)) found(*kind, value);
}

void find_secrets(std::string_view line, const Found& found) {
  constexpr size_t kMaxSecretBytes = 8192;
  constexpr size_t kShortestKey = 16;
  const bool has_at_sign = contains(line, "@");
  size_t url_end = 0;
  find_in_printed_line(line, found);
  for (size_t at = 0; at < line.size();) {
    if (!is_name_char(line[at]) ||
        (at > 0 && line[at - 1] == '\\' && is_at_boundary(line, at + 1))) {
      ++at;
      continue;
    }
    const std::string_view text = line.substr(at, kMaxSecretBytes);
    const std::string_view name = text.substr(0, name_length(text));
    const std::string_view rest = text.substr(name.size());
    if (at == 0 || (line[at - 1] != '.' && line[at - 1] != '-')) {
      const std::string_view dotted = text.substr(0, run_length(text, ".-"));
      const std::string_view token =
          name.starts_with("eyJ") || name == "ya29" ? dotted : before(dotted, ".");
      if (is_token(token)) found(Kind::kCredential, token);
      if (is_digit(name.front()) && is_ip_address(dotted)) found(Kind::kAddress, dotted);
      if (has_at_sign && at >= url_end) find_email(text, found);
    }
    if (rest.starts_with("://")) {
      const Url url = Url::parse(rest.substr(3));
      find_in_url(url, found);
      url_end = static_cast<size_t>(url.path.data() - line.data());
    } else if (name == "environ") {
      find_environment_value(rest, found);
    } else if ((name == "Bearer" || name == "Basic") && rest.starts_with(' ')) {
      const std::string_view token = rest.substr(1, run_length(rest.substr(1), ".-+/="));
      if (token.size() >= 12 && !is_made_of_known_words(token)) found(Kind::kCredential, token);
    } else if (name == "PRIVATE" && rest.starts_with(" KEY-----")) {
      const std::string_view key = before(after(rest, "-----"), "-----END");
      if (key.size() >= kShortestKey && contains(rest, "-----END")) found(Kind::kCredential, key);
    } else if (const std::optional<std::string_view> value = assigned_text(rest)) {
      find_named_value(name, *value, found);
    } else if (rest.starts_with('=') && is_variable_name(name)) {
      find_named_value(name, rest.substr(1, find_any(rest, " ,;)'\"=", 1) - 1), found);
    }
    at += name.size();
  }
}

}  // namespace tlview::redact
