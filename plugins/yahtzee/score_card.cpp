#include "score_card.hpp"

#include <charconv>
#include <numeric>

namespace yahtzee {
namespace {

constexpr std::size_t name_width = 16;

// Appends to a line, each piece ending at a given width from the last.
class Columns {
public:
    explicit Columns(std::string& text, std::string_view name) : text_(text) {
        text_.append(name).append(name_width - name.size(), ' ');
    }
    Columns(const Columns&) = delete;
    Columns& operator=(const Columns&) = delete;
    ~Columns() {
        text_.resize(text_.find_last_not_of(' ') + 1);
        text_.push_back('\n');
    }

    Columns& add(std::string_view piece, std::size_t width) {
        text_.append(width - piece.size(), ' ').append(piece);
        return *this;
    }
    Columns& add(std::integral auto number, std::size_t width) {
        return add(std::to_string(number), width);
    }

private:
    std::string& text_;
};

std::string dice_text(const Roll& roll) {
    std::string text;
    for (const std::uint8_t die : roll) text += static_cast<char>('0' + die);
    return text;
}

void draw_die(bt::Point centre, std::uint8_t face, bt::Picture& picture) {
    picture.box({centre.x - 4, centre.y - 4}, {8, 8}, bt::Tone::accent);
    const auto opposite_pips = [&](double across, double down) {
        picture.disc({centre.x + across, centre.y + down}, 0.8, bt::Tone::paper);
        picture.disc({centre.x - across, centre.y - down}, 0.8, bt::Tone::paper);
    };
    if (face % 2 == 1) picture.disc(centre, 0.8, bt::Tone::paper);
    if (face >= 2) opposite_pips(2.2, -2.2);
    if (face >= 4) opposite_pips(2.2, 2.2);
    if (face == 6) opposite_pips(2.2, 0);
}

}  // namespace

Card::Card(const Scores& table, std::span<const Model::Choice> choices) {
    for (std::size_t step = 0; step < choices.size(); ++step) {
        const std::size_t category = Model::category_at(step);
        rolls[category] = choices[step] + 1U;
        scores[category] = table[category][choices[step]];
    }
    bonus = std::accumulate(scores.begin(), scores.begin() + upper_categories, 0) >= bonus_from
                ? bonus_score
                : 0;
    total = std::accumulate(scores.begin(), scores.end(), bonus);
}

std::string card_text(const Card& card, const Rolls& rolls) {
    std::string text;
    text.reserve(640);
    Columns(text, "category").add("roll", 4).add("dice", 7).add("score", 7);
    for (std::size_t category = 0; category < rounds; ++category) {
        const std::size_t roll = card.rolls[category];
        Columns(text, category_names[category])
            .add(roll, 4)
            .add(dice_text(rolls[roll - 1]), 7)
            .add(card.scores[category], 7);
    }
    Columns(text, "bonus").add(card.bonus, 18);
    Columns(text, "total").add(card.total, 18);
    return text;
}

std::string table_text(const Card& card, const Rolls& rolls, const Scores& scores) {
    constexpr std::size_t cell = 6;
    std::string text;
    {
        Columns heading(text, "");
        for (const Roll& roll : rolls) heading.add(dice_text(roll), cell);
    }
    for (std::size_t category = 0; category < rounds; ++category) {
        Columns line(text, category_names[category]);
        for (std::size_t roll = 0; roll < rounds; ++roll) {
            const std::string points = std::to_string(scores[category][roll]);
            line.add(card.rolls[category] == roll + 1 ? '[' + points + ']' : points + ' ', cell);
        }
    }
    return text + '\n' + card_text(card, rolls);
}

std::string line_text(const Card& card) {
    std::array<char, 4 * (rounds + 2)> text{};
    char* end = text.data();
    const auto add = [&](int number, char after) {
        end = std::to_chars(end, end + 3, number).ptr;
        *end++ = after;
    };
    for (const int points : card.scores) add(points, ' ');
    add(card.bonus, ' ');
    add(card.total, '\n');
    return {text.data(), end};
}

void draw_card(const Card& card, const Rolls& rolls, bt::Picture& picture) {
    constexpr int width = 154;
    const auto row = [&](std::size_t index, std::string_view name, const std::string& roll,
                         const std::string& score) {
        const bt::Tone tone = index == 0 ? bt::Tone::faint : bt::Tone::ink;
        picture.box({0, 11 * index}, {width, 11},
                    index % 2 == 1 ? bt::Tone::shade : bt::Tone::paper);
        picture.text({3, 11 * index + 6}, name, 6, tone, bt::Align::start);
        picture.text({70, 11 * index + 6}, roll, 6, tone, bt::Align::end);
        picture.text({width - 3, 11 * index + 6}, score, 6, tone, bt::Align::end);
    };
    row(0, "category", "roll", "score");
    picture.text({76, 6}, "dice", 6, bt::Tone::faint, bt::Align::start);
    for (std::size_t category = 0; category < rounds; ++category) {
        const std::size_t roll = card.rolls[category];
        row(category + 1, category_names[category], roll == 0 ? "" : std::to_string(roll),
            roll == 0 ? "" : std::to_string(card.scores[category]));
        for (std::size_t die = 0; roll != 0 && die < 5; ++die)
            draw_die({80 + 10 * die, 16.5 + 11 * static_cast<double>(category)},
                     rolls[roll - 1][die], picture);
    }
    row(rounds + 1, "bonus", "", std::to_string(card.bonus));
    row(rounds + 2, "total", "", std::to_string(card.total));
    picture.line({0, 11 * (rounds + 2)}, {width, 11 * (rounds + 2)}, 0.5, bt::Tone::ink);
}

}  // namespace yahtzee
