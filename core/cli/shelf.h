#pragma once

#include <span>
#include <string>

#include "api/session.h"

// Where the commands get their logs.
namespace tlview::cli {

// For a program that answers one question after another. From now on, a log is read again only if
// its files have changed. It must then be in regular files: a pipe could not be looked at twice.
void keep_logs_open();

Result<api::Session> open_session(std::span<const std::string> paths);

}  // namespace tlview::cli
