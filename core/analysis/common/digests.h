#pragma once

#include <string>
#include <string_view>

#include "store/log.h"

// What cannot be told of processes that are known only through a digest.
namespace tlview {

bool has_digests(const Processes& processes);
// Whether a digest has all that a view, or a query, shows.
bool digests_can_answer(std::string_view question);
// For any other question. Some of the processes must have digests.
std::string describe_digest_gap(const Processes& processes);

}  // namespace tlview
