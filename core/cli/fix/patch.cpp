#include "cli/fix/patch.h"

#include <memory>
#include <span>
#include <string>

#include "cli/files.h"
#include "cli/output_file.h"

namespace tlview::cli {
namespace {

namespace fs = std::filesystem;

struct Replacement {
  std::string path;
  unsigned mode = 0;
  std::string original;
  std::unique_ptr<OutputFile> file;
};

Result<Replacement> prepare_replacement(const PatchedFile& patched, fs::file_time_type started) {
  TL_TRY(std::string original, read_file(patched.original));
  TL_TRY(const std::string current, read_file(patched.path));
  std::error_code ignored;
  // The copy was made after the first run, so only the time tells of a change during that.
  const fs::file_time_type modified = fs::last_write_time(patched.path, ignored);
  if (current != original || (modified > started && modified <= fs::file_time_type::clock::now()))
    return Error{patched.path + " has changed since the trials began."};
  const fs::perms permissions = fs::status(patched.path, ignored).permissions();
  if ((permissions & fs::perms::owner_write) == fs::perms::none)
    return Error{patched.path + " is read-only."};

  const auto mode = static_cast<unsigned>(permissions);
  TL_TRY(const std::string edited, read_file(patched.edited));
  TL_TRY(std::unique_ptr<OutputFile> file, OutputFile::create(patched.path, mode, true));
  TL_CHECK(file->write(edited));
  return Replacement{patched.path, mode, std::move(original), std::move(file)};
}

}  // namespace

Status apply_patch(const Patch& patch, fs::file_time_type started) {
  const HeldInterrupts until_all_are_written;
  std::vector<Replacement> replacements;
  for (const PatchedFile& file : patch.files) {
    TL_TRY(replacements.emplace_back(), prepare_replacement(file, started));
  }
  std::error_code ignored;
  for (size_t done = 0; done < replacements.size(); ++done) {
    const Status committed = replacements[done].file->commit();
    for (const Replacement& each : std::span(replacements).first(committed ? 0 : done)) {
      TL_CHECK(write_file(each.path, each.original, each.mode, true));
    }
    if (!committed) return committed.error();
    // A new file has lost what the umask forbids.
    fs::permissions(replacements[done].path, fs::perms(replacements[done].mode), ignored);
  }
  return Done{};
}

}  // namespace tlview::cli
