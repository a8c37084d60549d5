#include "check/state_signature.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <string_view>

#include "search/tables/hash.hpp"

namespace bt::check {
namespace {

constexpr std::size_t most_choices_listed = 256;
constexpr std::size_t most_depth = 200;

class SignatureWriter {
public:
    SignatureWriter(const host::Model& model, std::size_t states)
        : model_(model), states_left_(states) {}

    void add_state(const void* state, std::size_t depth) {
        const bt_model_type& type = model_.type();
        const auto result = [&](const char* member, std::int64_t number) {
            signature.push_back({member, number, depth != 0});
            return number != 0;
        };
        if (result("complete", model_.complete(state) ? 1 : 0)) {
            result("symmetry_weight", std::bit_cast<std::int64_t>(model_.weight(state)));
            if (type.objective != nullptr)
                result("objective", host::call_plugin(type.objective, model_.self(), state));
            return;
        }
        if (type.bound != nullptr)
            result("bound", host::call_plugin(type.bound, model_.self(), state));
        if (type.guide != nullptr)
            result("guide", host::call_plugin(type.guide, model_.self(), state));
        if (type.key != nullptr)
            result("key", std::bit_cast<std::int64_t>(search::hash_of(model_.key(state))));
        if (type.group != nullptr) {
            result("group", std::bit_cast<std::int64_t>(search::hash_of(model_.group(state))));
            result("dominates", model_.dominates(state, state) ? 1 : 0);
        }
        if (depth != 0 && (states_left_ == 0 || depth == most_depth)) return;
        if (depth != 0) --states_left_;

        const host::Choices choices = model_.choices(state, most_choices_listed);
        result("choices", static_cast<std::int64_t>(choices.size()));
        for (std::size_t position = 0; position < choices.size(); ++position) {
            const void* choice = choices[position];
            under_choice(position, [&] {
                if (!result("promising", model_.promising(state, choice) ? 1 : 0)) return;
                if (type.value != nullptr)
                    result("value", host::call_plugin(type.value, model_.self(), state, choice));
                host::State child(model_, state);
                model_.apply(child.get(), choice);
                add_state(child.get(), depth + 1);
            });
        }
    }

    StateSignature signature;

private:
    const host::Model& model_;
    std::size_t states_left_;
};

std::string words_for(const MemberResult& result) {
    const std::string_view member = result.member;
    if (member == "complete" || member == "promising" || member == "dominates")
        return result.number != 0 ? "true" : "false";
    if (member == "key" || member == "group")
        return fmt::format("bytes that hash to {:04x}", result.number & 0xffff);
    return std::to_string(result.number) + (member == "choices" ? " choices" : "");
}

}  // namespace

StateSignature signature_of(const host::Model& model, const void* state, std::size_t states) {
    SignatureWriter writer(model, states);
    writer.add_state(state, 0);
    return std::move(writer.signature);
}

std::optional<Difference> difference(const StateSignature& first, const StateSignature& second) {
    // What is asked next depends only on the numbers so far, so the members match up to here.
    const auto [one, other] =
        std::ranges::mismatch(first, second, {}, &MemberResult::number, &MemberResult::number);
    if (one == first.end() || other == second.end()) return std::nullopt;
    return Difference{
        one->of_child ? "apply" : one->member,
        fmt::format("{}{} gives {}, and then {}", one->of_child ? "further down, " : "",
                    one->member, words_for(*one), words_for(*other))};
}

}  // namespace bt::check
