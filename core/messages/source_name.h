#pragma once

#include <string>
#include <string_view>

namespace tlview {

// Rewrites Dynamo's names for values as the user would write them, anywhere in an expression:
// L['self']._modules['fc']._parameters['weight'] is self.fc.weight.
std::string readable_source(std::string_view expression);

}  // namespace tlview
