#include "host/model/plain_kernels.hpp"

#include <bt/hosting.hpp>
#include <optional>

namespace bt::host {
namespace {

struct ChoiceRange {
    struct Iterator {
        const Choices* choices;
        std::size_t position;

        const void* operator*() const { return (*choices)[position]; }
        void operator++() { ++position; }
        bool operator==(const Iterator&) const = default;
    };

    Choices choices;

    Iterator begin() const { return {&choices, 0}; }
    Iterator end() const { return {&choices, size()}; }
    std::size_t size() const { return choices.size(); }
};

// A Model in the shape that the SDK expects. It has every member, and speaks in gains.
template <bool InPlace>
class PlainModel {
public:
    using State = host::State;
    using Choice = const void*;
    static constexpr auto sense = Sense::maximize;

    explicit PlainModel(const Model& model) : model_(model) {}

    State root() const { return model_.origin(0).state; }
    State plain_origin(const std::uint64_t*& position) const {
        return model_.origin(model_.has_starts() ? *position++ : 0).state;
    }
    static const void* plain_address_of(const State& s) { return s.get(); }

    ChoiceRange choices(const State& s) const { return {model_.choices(s.get())}; }
    ChoiceRange choices(const State& s, Gain to_beat) const {
        if (!model_.is_valued()) return choices(s);
        return {
            model_.choices_to_beat(s.get(), gains::value_to_beat(to_beat, 0, model_.minimizes()))};
    }
    bool promising(const State& s, Choice choice) const {
        return model_.promising(s.get(), choice);
    }
    void apply(State& s, Choice choice) const { model_.apply(s.get(), choice); }
    void undo(State& s, Choice choice) const
        requires InPlace
    {
        model_.undo(s.get(), choice);
    }
    bool complete(const State& s) const { return model_.complete(s.get()); }
    Gain value(const State& s, Choice choice) const {
        return model_.gain_after(s.get(), choice, 0);
    }
    Gain plain_final_gain(const State& s, Gain gain) const {
        return model_.final_gain(s.get(), gain);
    }
    Gain bound(const State& s) const { return model_.ceiling(s.get(), 0); }
    Gain guide(const State& s) const { return model_.guess(s.get(), 0); }
    std::string key(const State& s) const { return model_.key(s.get()); }
    std::string group(const State& s) const { return model_.group(s.get()); }
    std::uint64_t symmetry_weight(const State& s) const { return model_.weight(s.get()); }

private:
    const Model& model_;
};

// Nothing here gains from inlining, since each member is a call through a pointer.
using hosting::Unflattened;

// A member's or an observer's failure has been reported once, and must keep its cause.
struct Guard {
    template <class Body>
    static auto run(const Body& body) noexcept {
        return hosting::guarded([&] {
            try {
                return body();
            } catch (const PluginFailure&) {
                hold_current_exception();
            } catch (const UserFailure&) {
                hold_current_exception();
            }
            return std::invoke_result_t<Body>();
        });
    }
};

struct Access {
    static const Model& model(const void* self) { return *static_cast<const Model*>(self); }
};

template <bool InPlace>
struct Holder {
    PlainModel<InPlace> plain;
};

template <bool InPlace, bool Optimising, bool Observed>
struct PlainDive : Holder<InPlace>, hosting::Dive<PlainModel<InPlace>, Optimising, Observed> {
    PlainDive(const Model& model, const bt_dive_setup& setup)
        : Holder<InPlace>{PlainModel<InPlace>(model)},
          hosting::Dive<PlainModel<InPlace>, Optimising, Observed>(this->plain, setup) {}
};

template <bool InPlace, bool Optimising>
const bt_dive_kernel& pick(const bt_dive_setup& setup) {
    return setup.observer == nullptr
               ? hosting::dive_kernel<Access, PlainDive<InPlace, Optimising, false>, Unflattened,
                                      Guard>
               : hosting::dive_kernel<Access, PlainDive<InPlace, Optimising, true>, Unflattened,
                                      Guard>;
}

// The SDK's guards report through this, here as in a plugin.
[[maybe_unused]] const bool services_known = (hosting::use_host(&services()), true);

}  // namespace

const bt_dive_kernel& plain_dive(const Model& model, const bt_dive_setup& setup) {
    const bool optimising = setup.goal == BT_GOAL_BEST;
    if (model.type().undo != nullptr)
        return optimising ? pick<true, true>(setup) : pick<true, false>(setup);
    return optimising ? pick<false, true>(setup) : pick<false, false>(setup);
}

void plain_expand(const void* model, bt_batch* batch, const bt_observer* observer,
                  bt_tally* tally) {
    std::optional<State> parent;
    const auto state_at = [&](std::size_t index) -> const State& {
        return parent.emplace(Access::model(model), batch->states[index]);
    };
    Guard::run([&] {
        hosting::expand(PlainModel<false>(Access::model(model)), *batch, state_at, *observer,
                        *tally);
    });
}

}  // namespace bt::host
