#include "host/model.hpp"

#include <algorithm>
#include <array>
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

State::~State() {
    if (bytes_ == nullptr) return;
    model_->destroy(bytes_);
    ::operator delete(bytes_, alignment_of(*model_));
}

Model::Model(const Instance& instance, Goal goal, std::optional<Cpu> cpu)
    : plugin_(instance.plugin()),
      goal_(goal),
      cpu_(cpu.value_or(Cpu::baseline)),
      abi_(sized<bt_model>()) {
    const bt_plugin& plugin = plugin_.abi();
    if (plugin.make_model == nullptr) {
        abi_.self = instance.self();
    } else {
        cross(plugin.make_model, instance.self(), static_cast<std::uint32_t>(goal), &abi_);
    }
    if (abi_.type >= plugin_.models().size())
        throw PluginFailure("it chose a model that it does not declare");
    type_ = &plugin_.models()[abi_.type];
    try {
        if (goal != Goal::count && (type_->root == nullptr || type_->symmetry_weight != nullptr)) {
            throw PluginFailure(std::string("model '") + type_->name +
                                "' uses symmetry, so it can only count; choose_model must give a "
                                "plain one for other goals");
        }
        if (abi_.decimal_places > Decimal::max_places)
            throw PluginFailure("decimal_places must be from 0 to 18");
        if (cpu && type_->kernels != nullptr) {
            const bt_kernels* kernels = cross(type_->kernels, static_cast<std::uint32_t>(*cpu));
            if (kernels != nullptr) kernels_ = widened(*kernels);
        }
    } catch (...) {
        release(plugin.destroy_model, &abi_);
        throw;
    }
}

Model::~Model() { release(plugin_.abi().destroy_model, &abi_); }

std::uint64_t Model::origin_count() const {
    return has_starts() ? cross(type_->symmetry_start_count, self()) : 1;
}

Origin Model::origin(std::uint64_t index) const {
    std::uint64_t weight = 1;
    const auto construct = [&](void* bytes) {
        if (has_starts()) {
            weight = cross(type_->symmetry_start, self(), index, bytes);
        } else {
            cross(type_->root, self(), bytes);
        }
    };
    State state(construct, *this);
    return {std::move(state), weight};
}

Choices Model::choices(const void* state, std::size_t most) const {
    const auto write = [&](void* out, std::size_t capacity) {
        return cross(type_->choices, self(), state, out, capacity);
    };
    return {collect(type_->choice_size, most, write), type_->choice_size};
}

Choices Model::choices_to_beat(const void* state, std::int64_t to_beat, std::size_t most) const {
    if (type_->choices_to_beat == nullptr) return choices(state, most);
    const auto write = [&](void* out, std::size_t capacity) {
        return cross(type_->choices_to_beat, self(), state, to_beat, out, capacity);
    };
    return {collect(type_->choice_size, most, write), type_->choice_size};
}

Choices Model::useful_choices(const void* state, Gain gain, Gain best) const {
    if (best == no_gain) return choices(state, Choices::too_many);
    return choices_to_beat(state, detail::value_to_beat(best, gain, minimizes()),
                           Choices::too_many);
}

std::string Model::key(const void* state) const {
    return collect(1, SIZE_MAX, [&](void* out, std::size_t capacity) {
        return cross(type_->key, self(), state, out, capacity);
    });
}

std::string Model::group(const void* state) const {
    return collect(1, SIZE_MAX, [&](void* out, std::size_t capacity) {
        return cross(type_->group, self(), state, out, capacity);
    });
}

bool Model::in_group(const void* state, std::string_view wanted) const {
    std::array<char, 256> bytes;
    const std::size_t size = cross(type_->group, self(), state, bytes.data(), bytes.size());
    return size <= bytes.size() ? std::string_view(bytes.data(), size) == wanted
                                : group(state) == wanted;
}

std::uint64_t Model::weight(const void* state) const {
    return type_->symmetry_weight == nullptr ? 1 : cross(type_->symmetry_weight, self(), state);
}

Gain Model::gain_after(const void* state, const void* choice, Gain gain) const {
    if (!has_objective()) return gain;
    try {
        return detail::add_value(gain, cross(type_->value, self(), state, choice), minimizes());
    } catch (const std::overflow_error& error) {
        throw PluginFailure(error.what());
    }
}

Gain Model::ceiling(const void* state, Gain gain) const {
    if (!has_bound()) return unlimited;
    return detail::add_estimate(gain, cross(type_->bound, self(), state), minimizes());
}

Gain Model::guess(const void* state, Gain gain) const {
    if (type_->guide == nullptr) return has_bound() ? ceiling(state, gain) : gain;
    return detail::add_estimate(gain, cross(type_->guide, self(), state), minimizes());
}

std::string Model::print_choice(const void* state, const void* choice) const {
    std::string text;
    const bt_text out = text_into(text);
    if (type_->print_choice != nullptr) cross(type_->print_choice, self(), state, choice, &out);
    return text;
}

std::string Model::why_infeasible() const {
    std::string text;
    const bt_text out = text_into(text);
    if (type_->why_infeasible != nullptr) cross(type_->why_infeasible, self(), &out);
    return text;
}

bt_text text_into(std::string& text) {
    const auto append = [](void* context, const char* piece, std::size_t length) {
        called_back([&] { static_cast<std::string*>(context)->append(piece, length); });
    };
    return {sizeof(bt_text), &text, append};
}

}  // namespace bt::host
