// Prints the core's cycles a second, where a virtual machine has no counter for them. Each
// multiplication waits for the last, which takes three cycles on Intel's and AMD's current cores.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iostream>

int main() {
    constexpr int multiplications = 10'000'000;
    double hertz = 0;
    for (int round = 0; round < 20; ++round) {
        const auto start = std::chrono::steady_clock::now();
        std::uint64_t product = 3;
        for (int done = 0; done < multiplications; ++done) {
            product *= product;
            asm volatile("" : "+r"(product));
        }
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        hertz = std::max(hertz, 3 * multiplications / time.count());
    }
    std::cout << hertz << '\n';
}
