#pragma once

#include <span>
#include <string_view>

// Each target takes any bytes, and ends the program if it finds a fault.
namespace tlview::fuzz {

struct Target {
  std::string_view name;
  void (*run)(std::string_view bytes);
};

std::span<const Target> all_targets();
const Target* find_target(std::string_view name);

void require(bool holds, const char* property);

// Whole files, in logs.cpp.
void read_and_ask(std::string_view bytes);
void answer_request(std::string_view bytes);
void reply_to_agent(std::string_view bytes);
void read_profile(std::string_view bytes);
void read_digest(std::string_view bytes);
void unpack_in_chunks(std::string_view bytes);
void redact_and_read(std::string_view bytes);

}  // namespace tlview::fuzz
