#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "cli/fix/editor.h"
#include "cli/fix/patch.h"
#include "fix/search.h"

namespace tlview::cli {

struct FixLimits {
  std::optional<uint64_t> calls;
  uint64_t runs = 0;
  std::chrono::seconds time{};
};

// Runs a command on this machine. All that it writes is in `folder`.
class LocalWorkbench final : public fix::Workbench {
 public:
  LocalWorkbench(std::vector<std::string> command, FixLimits limits, std::string folder,
                 std::string package);

  std::string spent_limit() const override;
  Result<fix::Execution> run(const std::string& draft) override { return execute(draft, false); }
  Result<fix::Execution> run_eagerly() override { return execute("", true); }
  Result<fix::Edit> edit(const fix::Execution& base, const api::Finding& finding,
                         const Remedy& remedy) override;
  Result<fix::Comparison> compare(const fix::Execution& reference, const fix::Execution& other,
                                  const fix::Execution* repeat) override;
  void announce(const fix::Trial& trial) override;

  Result<Patch> patch_of(const fix::Execution& execution);

 private:
  using Clock = std::chrono::steady_clock;

  Result<fix::Execution> execute(const std::string& draft, bool is_eager);
  Status run_command(fix::Execution& execution, bool is_eager);
  Status check_first(const fix::Execution& execution);
  std::string folder_of_draft(const std::string& draft) const;

  std::vector<std::string> command_;
  FixLimits limits_;
  Editor editor_;
  Clock::time_point deadline_;
  std::optional<Clock::duration> patience_;  // with a trial, which may hang
  std::string first_run_;
  uint64_t runs_ = 0;
  uint64_t drafts_ = 0;
};

}  // namespace tlview::cli
