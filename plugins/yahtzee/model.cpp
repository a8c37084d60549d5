#include "model.hpp"

namespace yahtzee {

Model::Model(const Rolls& rolls, bool five_is_full_house)
    : scores_(score(rolls, five_is_full_house)), plain_(price(scores_, 1, 0)) {
    std::array<std::uint32_t, rounds> faces{};
    for (std::size_t roll = 0; roll < rounds; ++roll) {
        faces[roll] = faces_of(rolls[roll]);
        for (std::size_t earlier = 0; earlier < roll; ++earlier) {
            earlier_twins_[roll] |=
                static_cast<std::uint16_t>((faces[earlier] == faces[roll] ? 1U : 0U) << earlier);
        }
    }
    for (std::size_t step = upper_categories; step-- > 0;) {
        most_upper_[step] = static_cast<std::uint8_t>(most_upper_[step + 1] +
                                                      std::ranges::max(scores_[category_at(step)]));
    }
    choose_premium();
}

int Model::upper_sum(const Prices& prices) const {
    int sum = 0;
    for (std::size_t category = 0; category < upper_categories; ++category)
        sum += scores_[category][prices.tight_roll[category]];
    return sum;
}

// Any premium gives a true bound. The tightest is about the least at which the relaxed card reaches
// the bonus, and it is needed only when the bonus is possible and yet not had for nothing.
void Model::choose_premium() {
    eager_ = plain_;
    for (std::int16_t& amount : eager_.of_category) amount *= unit;
    for (std::int16_t& amount : eager_.of_roll) amount *= unit;
    eager_.total *= unit;
    if (most_upper_[0] >= bonus_from) {
        for (const int premium : {2, 6, 16}) {
            if (upper_sum(eager_) >= bonus_from || bound(root()) == plain_.total) break;
            premium_ = premium;
            eager_ = price(scores_, unit, premium);
        }
    }
    if (bound(root()) == plain_.total) {
        order_rolls(plain_, 1, 0);
    } else {
        order_rolls(eager_, unit, premium_);
    }
}

// By how far each pair falls short of its prices, with the twins of the tight roll first.
void Model::order_rolls(const Prices& prices, int worth, int premium) {
    std::array<std::uint16_t, rounds> first_twin{};
    for (std::size_t roll = 0; roll < rounds; ++roll) {
        first_twin[roll] =
            static_cast<std::uint16_t>(std::countr_zero(earlier_twins_[roll] | 1U << roll));
    }
    for (std::size_t step = 0; step < rounds; ++step) {
        const std::size_t category = category_at(step);
        const int factor = category < upper_categories ? worth + premium : worth;
        const std::uint16_t tight = first_twin[prices.tight_roll[category]];
        std::array<std::int16_t, 16> rank{};
        rank.fill(INT16_MAX);
        for (std::size_t roll = 0; roll < rounds; ++roll) {
            const int shortfall = prices.of_category[category] + prices.of_roll[roll] -
                                  factor * scores_[category][roll];
            rank[roll] = static_cast<std::int16_t>(
                (first_twin[roll] == tight ? 0 : std::min(shortfall + 1, 2000)) << 4 |
                static_cast<int>(roll));
        }
        // Counting those ahead of each is a sort without branches.
        std::array<std::int16_t, 16> ahead{};
        for (std::size_t other = 0; other < rounds; ++other) {
            for (std::size_t roll = 0; roll < 16; ++roll)
                ahead[roll] =
                    static_cast<std::int16_t>(ahead[roll] + (rank[other] < rank[roll] ? 1 : 0));
        }
        for (Choice roll = 0; roll < rounds; ++roll)
            order_[step][static_cast<std::size_t>(ahead[roll])] = roll;
    }
}

}  // namespace yahtzee
