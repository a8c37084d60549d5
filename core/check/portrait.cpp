#include "check/portrait.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <string_view>

#include "search/hash.hpp"

namespace bt::check {
namespace {

constexpr std::size_t most_portrayed = 256;
constexpr std::size_t most_depth = 200;

class Painter {
public:
    Painter(const host::Model& model, std::size_t states) : model_(model), states_left_(states) {}

    void paint(const void* state, std::size_t depth) {
        const bt_model_type& type = model_.type();
        const auto remark = [&](const char* member, std::int64_t number) {
            portrait.push_back({member, number, depth != 0});
            return number != 0;
        };
        if (remark("complete", model_.complete(state) ? 1 : 0)) {
            remark("symmetry_weight", std::bit_cast<std::int64_t>(model_.weight(state)));
            return;
        }
        if (type.bound != nullptr) remark("bound", host::cross(type.bound, model_.self(), state));
        if (type.guide != nullptr) remark("guide", host::cross(type.guide, model_.self(), state));
        if (type.key != nullptr)
            remark("key", std::bit_cast<std::int64_t>(search::hash_of(model_.key(state))));
        if (type.group != nullptr) {
            remark("group", std::bit_cast<std::int64_t>(search::hash_of(model_.group(state))));
            remark("dominates", model_.dominates(state, state) ? 1 : 0);
        }
        if (depth != 0 && (states_left_ == 0 || depth == most_depth)) return;
        if (depth != 0) --states_left_;

        const host::Choices choices = model_.choices(state, most_portrayed);
        remark("choices", static_cast<std::int64_t>(choices.size()));
        for (std::size_t position = 0; position < choices.size(); ++position) {
            const void* choice = choices[position];
            if (!remark("promising", model_.promising(state, choice) ? 1 : 0)) continue;
            if (type.value != nullptr)
                remark("value", host::cross(type.value, model_.self(), state, choice));
            host::State child(model_, state);
            model_.apply(child.get(), choice);
            paint(child.get(), depth + 1);
        }
    }

    Portrait portrait;

private:
    const host::Model& model_;
    std::size_t states_left_;
};

std::string words_for(const Remark& remark) {
    const std::string_view member = remark.member;
    if (member == "complete" || member == "promising" || member == "dominates")
        return remark.number != 0 ? "true" : "false";
    if (member == "key" || member == "group")
        return fmt::format("bytes that hash to {:04x}", remark.number & 0xffff);
    return std::to_string(remark.number) + (member == "choices" ? " choices" : "");
}

}  // namespace

Portrait portray(const host::Model& model, const void* state, std::size_t states) {
    Painter painter(model, states);
    painter.paint(state, 0);
    return std::move(painter.portrait);
}

std::optional<Difference> difference(const Portrait& first, const Portrait& second) {
    // What is remarked next depends only on the numbers so far, so the members match up to here.
    const auto [one, other] =
        std::ranges::mismatch(first, second, {}, &Remark::number, &Remark::number);
    if (one == first.end() || other == second.end()) return std::nullopt;
    return Difference{
        one->of_child ? "apply" : one->member,
        fmt::format("{}{} gives {}, and then {}", one->of_child ? "further down, " : "",
                    one->member, words_for(*one), words_for(*other))};
}

}  // namespace bt::check
