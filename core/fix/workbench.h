#pragma once

#include <array>
#include <string>

#include "base/fields.h"
#include "base/result.h"
#include "fix/execution.h"

// `tlview fix` tries remedies on a program. This is what it needs of the machine to do so.
namespace tlview::fix {

struct Edit {
  TL_OBJECT(Edit);
  TL_OPTIONAL(Text, unfit, "Why the remedy cannot be applied there. It then has nothing else.");
  TL_OPTIONAL(Text, draft);
  TL_OPTIONAL(Text, fingerprint, "The same for drafts with the same text.");
  TL_OPTIONAL(Texts, notes, "What it changes besides.");
  TL_OPTIONAL(Texts, written, "The lines that are new, without their indentation.");
  TL_OPTIONAL(std::optional<uint32_t>, line, "The finding's, in the file as the user has it.");
};

enum class Agreement : uint8_t { kSame, kDifferent, kNotComparable };

constexpr auto names_of(Agreement) { return std::array{"same", "different", "not_comparable"}; }

struct Comparison {
  TL_OBJECT(Comparison);
  TL_FIELD(Agreement, outcome);
  TL_FIELD(Text, reason);
  TL_FIELD(Texts, notes);
};

struct Trial;

class Workbench {
 public:
  virtual ~Workbench() = default;

  // Which limit forbids another run; empty if none does.
  virtual std::string spent_limit() const = 0;
  virtual Result<Execution> run(const std::string& draft) = 0;
  // The files as they are, with the compiler off.
  virtual Result<Execution> run_eagerly() = 0;
  // Makes a new draft from that of `base`, whose finding this is.
  virtual Result<Edit> edit(const Execution& base, const api::Finding& finding,
                            const Remedy& remedy) = 0;
  // It leaves out what differs between `reference` and its `repeat`, if there is one.
  virtual Result<Comparison> compare(const Execution& reference, const Execution& other,
                                     const Execution* repeat) = 0;
  virtual void announce(const Trial& trial) = 0;
};

}  // namespace tlview::fix
