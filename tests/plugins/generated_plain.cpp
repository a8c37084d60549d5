#include "generated_plain.hpp"

BT_PLUGIN(generated::Problem, "generated_plain", "A random graph with no objective")
