#pragma once

#include <io.h>
#include <windows.h>

#include <cerrno>
#include <system_error>

namespace tlview::cli {

inline HANDLE handle_of(int descriptor) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

// Passes on whether a Win32 call succeeded, and leaves the reason for a failure in errno.
inline bool with_errno(bool succeeded) {
  if (succeeded) return true;
  errno = std::system_category().default_error_condition(static_cast<int>(GetLastError())).value();
  return false;
}

}  // namespace tlview::cli
