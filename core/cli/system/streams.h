#pragma once

#include <cstdio>

// The process's standard streams.
namespace tlview::cli {

// Makes them pass bytes as they are, and a terminal understand UTF-8 and colours.
void prepare_streams();

bool is_terminal(std::FILE* stream);
void discard_typed_input();
// From now on, standard output goes where standard error does.
void send_output_to_errors();
// From now on, writing to a pipe that nobody reads is an error and not the end.
void survive_broken_pipes();

}  // namespace tlview::cli
