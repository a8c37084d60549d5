#include "generated_valued.hpp"

BT_PLUGIN(generated::Valued<bt::Sense::minimize>, "generated_min", "A random graph to minimize")
