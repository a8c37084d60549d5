#include "generated_valued.hpp"

BT_PLUGIN(generated::Valued<bt::Sense::maximize>, "generated_max", "A random graph to maximize")
