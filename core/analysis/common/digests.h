#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "store/log.h"

// What cannot be told of processes that are known only through a digest.
namespace tlview {

bool has_digests(const Processes& processes);
// Whether a view or a query is offered for digests. One that is offered, and reaches for what a
// digest lacks, fails all the same: see refuse_digest.
bool digests_can_answer(std::string_view question);
// For any other question. Some of the processes must have digests.
std::string describe_digest_gap(const Processes& processes);
// What the digests among them leave out of the findings.
std::vector<std::string> notes_on_digests(const Processes& processes);

}  // namespace tlview
