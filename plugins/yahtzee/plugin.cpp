// README.md has the plain five members. This file picks among faster models of them.
#include <array>
#include <bt/plugin.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "games.hpp"
#include "model.hpp"
#include "plain_models.hpp"
#include "score_card.hpp"

namespace yahtzee {

class Game {
public:
    static constexpr std::array declared_parameters{
        bt::boolean_parameter("five_is_full_house", "false",
                              "whether five of a kind also counts as a full house"),
        bt::word_parameter(
            "style", "card", "card|table|line",
            "the score card; the 13 x 13 scores too; or the 15 numbers of UVa 10149"),
        bt::word_parameter("bound", "assignment", "assignment|simple|none",
                           "assignment prunes most; simple counts each open category's best roll"),
    };
    static constexpr const char* input_format =
        "games of 13 rolls, each written 1 2 3 4 5, 1,2,3,4,5 or 12345; # starts a comment";

    static std::optional<Game> read_instance(bt::Reader& reader, const bt::Parameters& parameters) {
        const std::optional<Rolls> rolls = read_game(reader);
        return rolls ? std::optional(Game(*rolls, parameters)) : std::nullopt;
    }

    bt::OneOf<Model, SimplyBounded, Unbounded> choose_model(bt::Goal /*goal*/) const {
        const Model model(rolls_, five_is_full_house_);
        if (bound_ == "simple") return SimplyBounded(model);
        if (bound_ == "none") return Unbounded(model);
        return model;
    }

    bool bare_output() const { return style_ == "line"; }

    template <class M>
    std::string print_solution(const bt::Solution<M>& solution) const {
        const Card card(solution);
        if (style_ == "line") return line_text(card);
        return style_ == "table" ? table_text(card, rolls_, solution.model.scores())
                                 : card_text(card, rolls_);
    }

    template <class M>
    static void solution_data(const bt::Solution<M>& solution, bt::Data& data) {
        const Card card(solution);
        data.set("rolls", card.rolls);
        data.set("scores", card.scores);
        data.set("bonus", card.bonus);
        data.set("total", card.total);
    }

    template <class M>
    void draw(const bt::Solution<M>& so_far, bt::Picture& picture) const {
        draw_card(Card(so_far), rolls_, picture);
    }

private:
    Game(const Rolls& rolls, const bt::Parameters& parameters)
        : rolls_(rolls),
          five_is_full_house_(parameters.boolean("five_is_full_house")),
          style_(parameters.word("style")),
          bound_(parameters.word("bound")) {}

    Rolls rolls_;
    bool five_is_full_house_;
    std::string_view style_, bound_;
};

}  // namespace yahtzee

BT_PLUGIN(yahtzee::Game, "yahtzee", "The best score for thirteen rolls of five dice")
