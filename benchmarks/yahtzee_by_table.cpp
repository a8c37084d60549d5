// Prints the total of each game on standard input; with a count, prints that many games instead.
#include <iostream>

#include "support/yahtzee_table.hpp"

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    if (argc > 1) {
        std::cout << textbook::text_of(textbook::seeded_games(std::stoul(argv[1]), 1));
        return 0;
    }
    std::cin.tie(nullptr);
    for (textbook::Game game{};;) {
        for (textbook::Roll& roll : game) {
            for (int& die : roll) std::cin >> die;
        }
        if (!std::cin) return 0;
        std::cout << textbook::best_total(game) << '\n';
    }
}
