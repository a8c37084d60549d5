// The choices that decide how tasks are done: on which machine, for how long, and with what. They
// are found by probing, so it does not matter how a model spells them.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "constraints/search/compiled_model.hpp"

namespace bt::cp {

// A number that depends on the mode of some choices.
struct Amount {
    struct Part {
        std::uint32_t choice;
        std::vector<Value> by_mode;
        bool operator==(const Part&) const = default;
    };
    static constexpr Value largest = Value{1} << 54;
    // Added to an amount, it makes a gap or an excess that never matters.
    static constexpr Value ineffective = -(Value{1} << 58);

    Value constant = 0;
    std::vector<Part> parts{};

    Value at(std::span<const std::uint32_t> modes) const {
        Value sum = constant;
        for (const Part& part : parts) sum += part.by_mode[modes[part.choice]];
        return sum;
    }
    Range range() const;
    Amount& add(const Amount& other, Value factor = 1);
    bool operator==(const Amount&) const = default;
};

class Modes {
public:
    // `is_timed` marks the variables whose constraints say nothing of modes. The choices determine
    // as many of the wanted variables as they can.
    Modes(const CompiledModel& model, const Store& root, const std::vector<bool>& is_timed,
          std::span<const View> wanted);

    // By choice and then by mode, a value that selects it.
    const std::vector<std::vector<VariableValue>>& selectors() const { return selectors_; }
    // By choice, 0 where it matters. The machine of a task that is absent does not.
    const std::vector<Amount>& guards() const { return guards_; }
    bool determines(Var var) const {
        return root_.is_fixed({var}) || !parts_[var >> 1].by_mode.empty();
    }
    // Of a view that is not determined, its least value.
    Amount amount_of(View x) const;
    // 0 where the literal holds, and else `ineffective`. Its variable is determined.
    Amount only_if(Literal condition) const;

private:
    void try_choice(Engine& engine, std::span<const VariableValue> candidates,
                    const Amount& guard = {});

    const Store& root_;
    std::vector<bool> is_wanted_;
    std::vector<std::vector<VariableValue>> selectors_;
    std::vector<Amount> guards_;
    std::vector<Amount::Part> parts_;  // by variable
};

}  // namespace bt::cp
