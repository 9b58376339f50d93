#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tlview::redact {

// Each level removes what those below it do.
enum class Level : uint8_t { kIdentity, kSource, kStructure };
constexpr size_t kLevelCount = 3;

// What a log can give away, most sensitive first.
enum class Kind : uint8_t {
  kCredential,
  kOwnWord,
  kEnvironment,
  kUser,
  kHost,
  kAddress,
  kDirectory,
  kSourceLine,
  kIdentifier,
  kString,
  kNumber,
  kHash,
  kArchitecture,
};
constexpr size_t kKindCount = static_cast<size_t>(Kind::kArchitecture) + 1;

struct LevelInfo {
  std::string_view name;
  std::string_view removes;
  std::string_view leaves;
};

struct KindInfo {
  std::string_view name;
  std::string_view title;
  Level removed_from;
  std::string_view pseudonym;  // before the number; empty for a kind that is removed, not renamed
};

const LevelInfo& info_of(Level level);
const KindInfo& info_of(Kind kind);
std::optional<Level> level_called(std::string_view name);
std::optional<Kind> kind_called(std::string_view name);

}  // namespace tlview::redact
