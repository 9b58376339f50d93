#pragma once

#include <cstdint>
#include <cstdio>
#include <ctime>
#include <string>

#include "cli/system/descriptor.h"

// What std::filesystem lacks. After a false or null result, errno says why. "Private" is for the
// owner alone; on Windows, a file is as private as the folder that it is in.
namespace tlview::cli {

std::string temporary_directory();
// Where a user's programs keep their state. Not absolute if the environment does not tell.
std::string state_directory();

bool make_private_directory(const std::string& path);
// These two replace the XXXXXX that `pattern` ends in. `mode` is as for chmod.
bool make_unique_directory(std::string& pattern);
std::FILE* create_unique_file(std::string& pattern, unsigned mode);

// A network file system may report a full disk only now.
bool flush_to_disk(std::FILE* file);
// In one step, whether or not `to` exists.
bool replace_file(const std::string& from, const std::string& to);
// fseek, with offsets past 2 GB.
bool seek(std::FILE* file, uint64_t offset, int origin);
// 0 if there is no such file.
std::time_t modification_time(const std::string& path);

// Renames a directory, and holds a lock on its file `lock_name`. So do the programs that are
// started meanwhile.
Result<Descriptor> rename_and_lock(const std::string& from, const std::string& to,
                                   const std::string& lock_name);

enum class Lock : uint8_t { kFree, kHeld, kUnsupported };
Lock lock_on(const std::string& path);

}  // namespace tlview::cli
