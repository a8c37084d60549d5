#include "host/model/model.hpp"

#include <algorithm>
#include <array>
#include <bt/fields.hpp>
#include <new>

#include "host/failure.hpp"

namespace bt::host {
namespace {

// Calls a member that says how much room it needs: once if a guess is enough, else twice.
template <class Write>
std::string collect(std::size_t stride, std::size_t most, const Write& write) {
    std::size_t capacity = std::min(most, std::max<std::size_t>(1, 512 / stride));
    std::string bytes(capacity * stride, '\0');
    std::size_t size = std::min(most, write(bytes.data(), capacity));
    if (size > capacity) {
        if (size > bytes.max_size() / stride) throw std::bad_alloc();
        capacity = size;
        bytes.resize(capacity * stride);
        size = std::min(capacity, write(bytes.data(), capacity));
    }
    bytes.resize(size * stride);
    return bytes;
}

template <class Member>
std::size_t append_name(Member member, const void* self, const void* state, std::string& buffer) {
    std::array<char, 256> bytes;
    const std::size_t size = call_plugin(member, self, state, bytes.data(), bytes.size());
    if (size <= bytes.size()) {
        buffer.append(bytes.data(), size);
    } else {
        buffer.resize(buffer.size() + size);
        call_plugin(member, self, state, buffer.data() + buffer.size() - size, size);
    }
    return size;
}

Gain checked_sum(Gain gain, std::int64_t value, bool minimize) {
    try {
        return gains::add_value(gain, value, minimize);
    } catch (const std::overflow_error& error) {
        throw PluginFailure(error.what()).caused_by(std::current_exception());
    }
}

// A model for one goal may leave out solutions that make no difference to that goal.
Goal goal_to_model_for(Goal goal, const ModelRequest& request) {
    if (request.keeps_several || (goal == Goal::count && request.has_cutoff)) return Goal::all;
    return goal == Goal::first && request.has_cutoff ? Goal::best : goal;
}

std::align_val_t alignment_of(const Model& model) {
    return std::align_val_t{model.type().state_alignment};
}

}  // namespace

template <class Construct>
State::State(const Construct& construct, const Model& model)
    : model_(&model), bytes_(::operator new(model.type().state_size, alignment_of(model))) {
    try {
        construct(bytes_);
    } catch (...) {
        ::operator delete(bytes_, alignment_of(model));
        throw;
    }
}

State::State(const Model& model, const void* original)
    : State([&](void* bytes) { model.copy(bytes, original); }, model) {}

State& State::operator=(const State& other) {
    if (this == &other) return *this;
    if (bytes_ == nullptr || model_ != other.model_ || model_->type().copy != nullptr)
        return *this = State(other);
    model_->copy(bytes_, other.bytes_);
    return *this;
}

State& State::operator=(State&& other) noexcept {
    std::swap(model_, other.model_);
    std::swap(bytes_, other.bytes_);
    return *this;
}

void State::assign(const void* original) {
    if (model_->states_own_memory()) {
        *this = State(*model_, original);
    } else {
        model_->copy(bytes_, original);
    }
}

State::~State() {
    if (bytes_ == nullptr) return;
    model_->destroy(bytes_);
    ::operator delete(bytes_, alignment_of(*model_));
}

Model::Model(const Instance& instance, const ModelRequest& request)
    : destroy_model_(instance.plugin().abi().destroy_model),
      goal_(request.goal.value_or(instance.plugin().default_goal().value_or(Goal::best))),
      abi_(sized<bt_model>()) {
    make(instance, request);
    if (!request.goal && goal_ == Goal::best && !has_objective() && !request.keeps_several) {
        release(destroy_model_, &abi_);
        goal_ = request.goal_without_objective;
        make(instance, request);
    }
    try {
        prepare(request);
        // A model that takes memory from the run sets itself up in `root`.
        const bool members_ask = plugin_call.asks_to_stop;
        if (type_->use_memory != nullptr) origin(0);
        plugin_call.asks_to_stop = members_ask;
    } catch (...) {
        release(destroy_model_, &abi_);
        throw;
    }
}

Model::Model(const bt_model_type& type, const bt_model& object, const ModelRequest& request)
    : goal_(request.goal.value_or(type.sense == BT_SENSE_NONE ? Goal::first : Goal::best)),
      abi_(object),
      type_(&type) {
    prepare(request);
}

Model::~Model() {
    lend_memory(nullptr);
    release(destroy_model_, &abi_);
}

void Model::lend_memory(system::MemoryBudget* budget) const {
    const bt_memory memory{sizeof memory, budget,
                           [](void* context, std::size_t bytes) {
                               auto& its = *static_cast<system::MemoryBudget*>(context);
                               return its.holds(Clock::now()) && its.try_take(bytes);
                           },
                           [](void* context, std::size_t bytes) {
                               static_cast<system::MemoryBudget*>(context)->give_back(bytes);
                           }};
    release(type_->use_memory, self(), budget != nullptr ? &memory : nullptr);
}

void Model::make(const Instance& instance, const ModelRequest& request) {
    const std::string& name = request.name;
    const bt_plugin& plugin = instance.plugin().abi();
    const auto goal = static_cast<std::uint32_t>(goal_to_model_for(goal_, request));
    bool made = false;
    const auto free = [&] {
        if (made) release(destroy_model_, &abi_);
    };
    abi_ = sized<bt_model>();
    // A constructor that asks whether to stop is no sign that the members will.
    const bool members_ask = plugin_call.asks_to_stop;
    if (!name.empty() && plugin.make_named_model != nullptr) {
        construct_in_plugin(
            [&] { made = plugin.make_named_model(instance.self(), goal, name.c_str(), &abi_); },
            free);
        if (made) given_for_ = name;
    }
    if (plugin.make_model == nullptr && !made) {
        abi_.self = instance.self();
    } else if (!std::exchange(made, true)) {
        construct_in_plugin([&] { plugin.make_model(instance.self(), goal, &abi_); }, free);
    }
    plugin_call.asks_to_stop = members_ask;
    if (abi_.type >= instance.plugin().models().size())
        throw PluginFailure("it chose a model that it does not declare");
    type_ = &instance.plugin().models()[abi_.type];
}

void Model::prepare(const ModelRequest& request) {
    const std::optional<Cpu> cpu = request.cpu;
    has_cutoff_ = request.has_cutoff;
    if ((has_cutoff_ || request.keeps_several) && !has_objective())
        throw InputFailure(std::string("this instance has no objective, which ") +
                               (has_cutoff_ ? "cutoff" : "keep") + " needs",
                           0);
    if (goal_ == Goal::best && !has_objective())
        throw InputFailure(
            "this instance has no objective, so nothing is best; use the goal first, all or count",
            0);
    if (search_goal() != Goal::count &&
        (type_->root == nullptr || type_->symmetry_weight != nullptr)) {
        throw PluginFailure(std::string("model '") + type_->name +
                            "' uses symmetry, so it can only count; choose_model must give a "
                            "plain one for other goals");
    }
    if (abi_.decimal_places > Decimal::max_places)
        throw PluginFailure("decimal_places must be from 0 to 18");
    objective_count_ = type_->priorities != nullptr ? call_plugin(type_->priorities->count, self())
                       : has_objective()            ? 1
                                                    : 0;
    cpu_ = cpu.value_or(Cpu::baseline);
    lend_memory(request.memory);
    // Only its own dive can read the open work of a model that branches in its own way.
    if ((!cpu && !has_own_branching()) || type_->kernels == nullptr) return;
    if (const bt_kernels* kernels = call_plugin(type_->kernels, static_cast<std::uint32_t>(cpu_)))
        kernels_ = widened(*kernels);
}

void Model::require_name(const std::string& name) const {
    if (name.empty() || name == type_->name) return;
    throw InputFailure("the plugin cannot use model " + quote(name) +
                           " for this instance and goal; its own choice is " + quote(type_->name),
                       0);
}

const bt_search_kernel* Model::complete_search() const {
    const auto found = std::ranges::find(searches(), true, &bt_search_kernel::is_complete);
    return found == searches().end() ? nullptr : *found;
}

double Model::weight(const bt_search_kernel& search) const {
    return search.weight != nullptr ? call_plugin(search.weight, self()) : 0;
}

std::uint64_t Model::origin_count() const {
    return has_starts() ? call_plugin(type_->symmetry_start_count, self()) : 1;
}

Origin Model::origin(std::uint64_t index) const {
    std::uint64_t weight = 1;
    const auto construct = [&](void* bytes) {
        construct_in_plugin(
            [&] {
                if (has_starts()) {
                    weight = type_->symmetry_start(self(), index, bytes);
                } else {
                    type_->root(self(), bytes);
                }
            },
            [&] { destroy(bytes); });
    };
    State state(construct, *this);
    return {std::move(state), weight};
}

State Model::state_of(const Path& assignment) const {
    const auto construct = [&](void* bytes) {
        std::string fault;
        const bt_text out = text_into(fault);
        bool holds = false;
        construct_in_plugin(
            [&] {
                holds = type_->assignments->state_of(self(), assignment.data(), assignment.size(),
                                                     bytes, &out);
            },
            [&] {
                if (holds) destroy(bytes);
            });
        if (!holds) throw NotASolution(fault);
    };
    return {construct, *this};
}

Choices Model::choices(const void* state, std::size_t most) const {
    const auto write = [&](void* out, std::size_t capacity) {
        return call_plugin(type_->choices, self(), state, out, capacity);
    };
    return {collect(type_->choice_size, most, write), type_->choice_size};
}

Choices Model::choices_to_beat(const void* state, std::int64_t to_beat, std::size_t most) const {
    if (type_->choices_to_beat == nullptr) return choices(state, most);
    const auto write = [&](void* out, std::size_t capacity) {
        return call_plugin(type_->choices_to_beat, self(), state, to_beat, out, capacity);
    };
    return {collect(type_->choice_size, most, write), type_->choice_size};
}

Choices Model::useful_choices(const void* state, Gain gain, Gain best) const {
    if (best == no_gain) return choices(state, Choices::too_many);
    return choices_to_beat(state, gains::value_to_beat(best, gain, minimizes()), Choices::too_many);
}

std::string Model::key(const void* state) const {
    return collect(1, SIZE_MAX, [&](void* out, std::size_t capacity) {
        return call_plugin(type_->key, self(), state, out, capacity);
    });
}

std::string Model::group(const void* state) const {
    return collect(1, SIZE_MAX, [&](void* out, std::size_t capacity) {
        return call_plugin(type_->group, self(), state, out, capacity);
    });
}

std::size_t Model::append_key(const void* state, std::string& buffer) const {
    return append_name(type_->key, self(), state, buffer);
}

std::size_t Model::append_group(const void* state, std::string& buffer) const {
    return append_name(type_->group, self(), state, buffer);
}

bool Model::in_group(const void* state, std::string_view wanted) const {
    std::array<char, 256> bytes;
    const std::size_t size = call_plugin(type_->group, self(), state, bytes.data(), bytes.size());
    return size <= bytes.size() ? std::string_view(bytes.data(), size) == wanted
                                : group(state) == wanted;
}

std::uint64_t Model::weight(const void* state) const {
    return type_->symmetry_weight == nullptr ? 1
                                             : call_plugin(type_->symmetry_weight, self(), state);
}

Gain Model::gain_after(const void* state, const void* choice, Gain gain) const {
    if (type_->value == nullptr) return gain;
    return checked_sum(gain, call_plugin(type_->value, self(), state, choice), minimizes());
}

Gain Model::final_gain(const void* complete_state, Gain gain) const {
    if (!has_total()) return gain;
    return checked_sum(0, call_plugin(type_->objective, self(), complete_state), minimizes());
}

Gain Model::ceiling(const void* state, Gain gain) const {
    if (!has_bound()) return unlimited;
    return gains::add_estimate(gain, call_plugin(type_->bound, self(), state), minimizes());
}

Gain Model::guess(const void* state, Gain gain) const {
    if (type_->guide == nullptr) return has_bound() ? ceiling(state, gain) : gain;
    return gains::add_estimate(gain, call_plugin(type_->guide, self(), state), minimizes());
}

bt_objective Model::objective_in(const void* state, std::size_t index) const {
    auto objective = sized<bt_objective>();
    call_plugin(type_->priorities->objective, self(), index, state, &objective);
    if (objective.decimal_places > Decimal::max_places)
        throw PluginFailure("decimal_places must be from 0 to 18");
    return objective;
}

std::vector<Decimal> Model::objectives_in(const void* state) const {
    std::vector<Decimal> values;
    while (values.size() < objective_count_) {
        const bt_objective objective = objective_in(state, values.size());
        values.push_back({objective.value, static_cast<int>(objective.decimal_places)});
    }
    return values;
}

void Model::enter_stage(std::size_t stage, const Path& solution) {
    if (stage >= objective_count_) throw PluginFailure("the model has too few objectives");
    const State state = state_of(solution);
    std::vector<Decimal> values = objectives_in(state.get());
    const bt_objective objective = objective_in(state.get(), stage);
    values.resize(stage);
    // A stage that asks whether to stop, as it is set up, is no sign that the members will.
    const bool members_ask = plugin_call.asks_to_stop;
    call_plugin(type_->priorities->enter_stage, self(), stage, solution.data(), solution.size());
    plugin_call.asks_to_stop = members_ask;
    settled_ = std::move(values);
    is_reversed_ = objective.minimizes != minimizes();
    abi_.decimal_places = objective.decimal_places;
}

std::string Model::print_choice(const void* state, const void* choice) const {
    std::string text;
    const bt_text out = text_into(text);
    if (type_->print_choice != nullptr)
        call_plugin(type_->print_choice, self(), state, choice, &out);
    return text;
}

std::string Model::words_for(const void* state, const void* choice) const {
    if (type_->spell_choice == nullptr) return print_choice(state, choice);
    std::string text;
    const bt_text out = text_into(text);
    call_plugin(type_->spell_choice, choice, &out);
    return text;
}

std::string Model::why_infeasible() const {
    std::string text;
    const bt_text out = text_into(text);
    if (type_->why_infeasible != nullptr) call_plugin(type_->why_infeasible, self(), &out);
    return text;
}

std::string Model::caveat(Gain level) const {
    std::string text;
    const bt_text out = text_into(text);
    if (type_->caveat != nullptr) call_plugin(type_->caveat, self(), level, &out);
    return text;
}

bt_text text_into(std::string& text) {
    const auto append = [](void* context, const char* piece, std::size_t length) {
        called_back([&] { static_cast<std::string*>(context)->append(piece, length); });
    };
    return {sizeof(bt_text), &text, append};
}

}  // namespace bt::host
