#pragma once

#include <array>
#include <bt/plugin.hpp>
#include <string>

#include "model.hpp"
#include "scoring.hpp"

namespace yahtzee {

struct Card {
    explicit Card(const bt::Solution<Model>& solution);

    std::array<std::size_t, rounds> rolls{};  // by category, from 1; 0 while it is open
    std::array<int, rounds> scores{};
    int bonus = 0;
    int total = 0;
};

std::string card_text(const Card& card, const Rolls& rolls);
std::string table_text(const Card& card, const Rolls& rolls, const Scores& scores);
std::string line_text(const Card& card);
void draw_card(const Card& card, const Rolls& rolls, bt::Picture& picture);

}  // namespace yahtzee
