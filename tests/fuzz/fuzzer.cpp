// libFuzzer's entry. BT_FUZZ names the target, and its seeds are written to the working directory.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "fuzz/targets.hpp"

namespace {
const fuzz::Target* target = nullptr;
}

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const char* name = std::getenv("BT_FUZZ");
    const auto found =
        std::ranges::find(fuzz::targets(), name == nullptr ? "" : name, &fuzz::Target::name);
    if (found == fuzz::targets().end()) std::exit(2);
    target = &*found;
    int number = 0;
    for (const std::string& seed : target->seeds()) {
        std::ofstream("seed-" + std::to_string(++number)) << seed;
        target->accepts(seed);  // the plugins must be loaded before coverage is set up
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    target->accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}
