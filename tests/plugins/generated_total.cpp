#include "generated_total.hpp"

BT_PLUGIN(generated::AnySense, "generated_total", "A random graph with a total, or no objective")
