// A model's plain members, behind safe calls. States are passed by address, so that a strategy may
// keep them in its own storage.
#pragma once

#include <bt/abi.h>

#include <bt/decimal.hpp>
#include <bt/gain.hpp>
#include <bt/model.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/boundary.hpp"
#include "host/cpu.hpp"
#include "host/failure.hpp"
#include "host/input/instances.hpp"
#include "system/memory_budget.hpp"

namespace bt::host {

class Model;

// A state that owns its storage.
class State {
public:
    State(const Model& model, const void* original);
    State(const State& other) : State(*other.model_, other.bytes_) {}
    State(State&& other) noexcept
        : model_(other.model_), bytes_(std::exchange(other.bytes_, nullptr)) {}
    State& operator=(const State& other);
    State& operator=(State&& other) noexcept;
    ~State();

    // Becomes a copy of another state of its model.
    void assign(const void* original);

    void* get() { return bytes_; }
    const void* get() const { return bytes_; }

private:
    friend class Model;
    template <class Construct>
    State(const Construct& construct, const Model& model);

    const Model* model_;
    void* bytes_ = nullptr;
};

// Choices side by side, as bytes.
struct Choices {
    // A list is held in memory. Only the kernels serve a state with this many.
    static constexpr std::size_t too_many = 1 << 20;

    std::string bytes;
    std::size_t stride = 1;

    std::size_t size() const { return bytes.size() / stride; }
    const void* operator[](std::size_t position) const { return bytes.data() + position * stride; }
};

struct Origin {
    State state;
    std::uint64_t weight;
};

struct ModelRequest {
    std::optional<Goal> goal;  // nothing: `best` if the model has an objective, and else `first`
    std::optional<Cpu> cpu;    // nothing: the plain members do all, and kernels are passed over
    // The model that is wanted. A plugin that cannot make it gives its own choice, as it does when
    // this is empty.
    std::string name{};
    // With either, the model must be one that leaves out no solution that might be wanted.
    bool has_cutoff = false;
    bool keeps_several = false;
    Goal goal_without_objective = Goal::first;  // where `goal` is nothing
    system::MemoryBudget* memory = nullptr;     // for its own tables; it outlives the model
};

// The model of one instance, for one goal.
class Model {
public:
    Model(const Instance& instance, const ModelRequest& request);
    // Of a model object in this program, which outlives this.
    Model(const bt_model_type& type, const bt_model& object, const ModelRequest& request);
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;
    ~Model();

    // Throws an InputFailure unless it has this name, or the name is empty.
    void require_name(const std::string& name) const;
    // It has this name, or the plugin gave it for this name, which promises the same tree.
    bool answers_to(std::string_view name) const {
        return name == type_->name || name == given_for_;
    }

    Goal goal() const { return goal_; }
    // The search adds up gains, and cuts by the bound: under `best`, and under a cutoff.
    bool is_valued() const { return goal_ == Goal::best || has_cutoff_; }
    bool has_cutoff() const { return has_cutoff_; }
    // What the kernels are told.
    Goal search_goal() const { return has_cutoff_ ? Goal::best : goal_; }
    const bt_model_type& type() const { return *type_; }
    const void* self() const { return abi_.self; }
    bool bare_output() const { return abi_.bare_output; }
    const bt_kernels& kernels() const { return kernels_; }  // all null when there are none
    // What the model may bring of its own. Each is as in bt_model_type.
    bool has_assignments() const { return type_->assignments != nullptr; }
    bool has_own_branching() const { return type_->branching != nullptr; }
    std::span<const bt_search_kernel* const> searches() const {
        return {type_->searches, type_->search_count};
    }
    // The first of those that can prove, or null.
    const bt_search_kernel* complete_search() const;
    // 0 unless it is a local search that has a use for this model.
    double weight(const bt_search_kernel& search) const;
    bool has_fixed_order() const { return abi_.order != BT_ORDER_FREE; }
    bool may_dive() const { return abi_.order != BT_ORDER_FIXED_BEYOND_DIVE; }
    Cpu cpu() const { return cpu_; }  // the highest level that its kernels may use
    std::string_view cpu_name() const { return name_of(kernels_.is_avx2 ? Cpu::avx2 : cpu_); }

    bool has_objective() const { return type_->sense != BT_SENSE_NONE; }
    bool has_total() const { return type_->objective != nullptr; }  // in place of a sum
    bool minimizes() const { return type_->sense == BT_SENSE_MINIMIZE; }
    bool has_bound() const { return type_->bound != nullptr; }
    bool has_guide() const { return type_->guide != nullptr || has_bound(); }
    bool has_key() const { return type_->key != nullptr; }
    // Then a state may be far larger than its `state_size`.
    bool states_own_memory() const { return type_->copy != nullptr; }
    bool has_dominance() const { return type_->dominates != nullptr; }

    // With starts, a path's first position picks one. Otherwise the root is the one origin.
    bool has_starts() const {
        return search_goal() == Goal::count && type_->symmetry_start != nullptr;
    }
    std::uint64_t origin_count() const;
    Origin origin(std::uint64_t index) const;
    // Throws NotASolution unless the assignment holds.
    State state_of(const Path& assignment) const;

    // The first `most` of them.
    Choices choices(const void* state, std::size_t most = SIZE_MAX) const;
    Choices choices_to_beat(const void* state, std::int64_t to_beat,
                            std::size_t most = SIZE_MAX) const;
    // Those that may lead from a state with this gain to more than `best`; at most `too_many`.
    Choices useful_choices(const void* state, Gain gain, Gain best) const;
    bool promising(const void* state, const void* choice) const {
        return call_plugin(type_->promising, self(), state, choice);
    }
    void apply(void* state, const void* choice) const {
        call_plugin(type_->apply, self(), state, choice);
    }
    void undo(void* state, const void* choice) const {
        call_plugin(type_->undo, self(), state, choice);
    }
    bool complete(const void* state) const { return call_plugin(type_->complete, self(), state); }
    bool dominates(const void* a, const void* b) const {
        return call_plugin(type_->dominates, self(), a, b);
    }
    std::string key(const void* state) const;
    std::string group(const void* state) const;
    // These add it to the end of a buffer, and return its size.
    std::size_t append_key(const void* state, std::string& buffer) const;
    std::size_t append_group(const void* state, std::string& buffer) const;
    bool in_group(const void* state, std::string_view wanted) const;
    std::uint64_t weight(const void* state) const;
    // 0 unless the model says.
    std::size_t heap_bytes(const void* state) const {
        return type_->heap_bytes == nullptr ? 0 : call_plugin(type_->heap_bytes, self(), state);
    }

    // These take the gain so far, and stand in for a member that is absent.
    Gain gain_after(const void* state, const void* choice, Gain gain) const;
    Gain final_gain(const void* complete_state, Gain gain) const;
    Gain ceiling(const void* state, Gain gain) const;
    Gain guess(const void* state, Gain gain) const;

    // A gain in the sense and the decimal places of the objective that is being searched.
    Decimal value_of(Gain gain) const {
        return {minimizes() != is_reversed_ ? -gain : gain, static_cast<int>(abi_.decimal_places)};
    }

    // Under `best`, objectives are searched in order of priority, each in a stage of its own.
    std::size_t objective_count() const { return objective_count_; }
    std::size_t stage() const { return settled_.size(); }
    bool has_later_stage() const { return goal_ == Goal::best && stage() + 1 < objective_count_; }
    // The values to which the objectives of the earlier stages are held.
    const std::vector<Decimal>& settled_objectives() const { return settled_; }
    // For a model with several: the best that each can still be.
    std::vector<Decimal> objectives_in(const void* state) const;
    // The solution is optimal in the earlier stages. Nothing else may be using the model. If this
    // throws, the model is as it was.
    void enter_stage(std::size_t stage, const Path& solution);

    // Empty when the plugin has no words for it.
    std::string print_choice(const void* state, const void* choice) const;
    // The same, or else the choice's own value, if that can be printed.
    std::string words_for(const void* state, const void* choice) const;
    std::string why_infeasible() const;
    // Why a proof that nothing beats this level would not hold of the problem as it was stated.
    std::string caveat(Gain level) const;

    void copy(void* unconstructed, const void* state) const {
        if (type_->copy == nullptr) {
            std::memcpy(unconstructed, state, type_->state_size);
        } else {
            construct_in_plugin([&] { type_->copy(self(), unconstructed, state); },
                                [&] { destroy(unconstructed); });
        }
    }
    void destroy(void* state) const noexcept { release(type_->destroy, self(), state); }

private:
    void make(const Instance& instance, const ModelRequest& request);
    void prepare(const ModelRequest& request);
    bt_objective objective_in(const void* state, std::size_t index) const;
    void lend_memory(system::MemoryBudget* budget) const;

    void (*destroy_model_)(const bt_model*) = nullptr;
    Goal goal_;
    bool has_cutoff_ = false;
    Cpu cpu_ = Cpu::baseline;
    bt_model abi_;
    const bt_model_type* type_ = nullptr;
    bt_kernels kernels_{};
    std::optional<std::string> given_for_;
    std::size_t objective_count_ = 0;
    std::vector<Decimal> settled_;
    bool is_reversed_ = false;  // this stage's objective has the other sense than the first
};

// A bt_text that appends to a string.
bt_text text_into(std::string& text);

}  // namespace bt::host
