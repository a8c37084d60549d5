#pragma once

#include <array>
#include <bt/plugin.hpp>
#include <span>
#include <string>

#include "model.hpp"
#include "scoring.hpp"

namespace yahtzee {

struct Card {
    template <class M>
    explicit Card(const bt::Solution<M>& solution)
        : Card(solution.model.scores(), solution.choices) {}
    Card(const Scores& table, std::span<const Model::Choice> choices);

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
