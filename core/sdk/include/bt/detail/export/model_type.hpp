// One model's members as the plain functions of the ABI.
#pragma once

#include <bt/abi.h>

#include <array>
#include <bit>
#include <bt/detail/export/diagnosis.hpp>
#include <bt/detail/export/kernels.hpp>
#include <bt/detail/export/spelling.hpp>
#include <bt/detail/guard.hpp>
#include <bt/detail/members.hpp>
#include <bt/solution.hpp>
#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <string>

namespace bt::detail {

// What the host knows as a model's `self`. A problem with no `choose_model` is its own model.
template <class P, class M>
struct InstanceModel {
    const P& problem;
    std::conditional_t<HasModels<P>, M, const M&> model;
};

// A standard container claims == whatever its items are, and then fails to compile.
template <class T>
constexpr bool comparable() {
    if constexpr (requires { typename T::value_type; }) {
        return std::equality_comparable<T> && std::is_scalar_v<typename T::value_type>;
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
        return false;
    } else {
        return requires(const T& a) { a.operator==(a); } ||
               requires(const T& a) { operator==(a, a); };
    }
}

template <class P, class M>
struct [[gnu::visibility("hidden")]] Plain {
    using State = StateOf<M>;
    using Choice = ChoiceOf<M>;
    using Self = const void*;

    static const M& model(Self self) {
        return static_cast<const InstanceModel<P, M>*>(self)->model;
    }
    static const P& problem(Self self) {
        return static_cast<const InstanceModel<P, M>*>(self)->problem;
    }
    static const State& state(const void* s) { return *static_cast<const State*>(s); }
    static State& state(void* s) { return *static_cast<State*>(s); }

    // The host does not align choices.
    static Choice choice(const void* bytes) {
        std::array<std::byte, sizeof(Choice)> raw;
        std::memcpy(raw.data(), bytes, sizeof raw);
        return std::bit_cast<Choice>(raw);
    }

    template <class Make>
    static std::size_t write_choices(const Make& make, void* out, std::size_t capacity) {
        Cursor<decltype(make()), Choice> cursor(std::in_place, make);
        for (std::size_t size = 0;; ++size) {
            if (!cursor.more()) return size;
            if (size >= capacity && cursor.limit() != no_position) return cursor.limit();
            Choice next = cursor.take();
            clear_padding(next);
            if (size < capacity)
                std::memcpy(static_cast<char*>(out) + size * sizeof next, &next, sizeof next);
        }
    }

    static std::size_t write_bytes(bt_bytes bytes, void* out, std::size_t capacity) {
        if (bytes.size != 0 && capacity != 0)
            std::memcpy(out, bytes.data, std::min(bytes.size, capacity));
        return bytes.size;
    }

    static void write_text(const std::string& text, const bt_text* out) {
        out->append(out->context, text.data(), text.size());
    }

    template <class Use>
    static void with_solution(Self self, const bt_solution& raw, const Use& use) {
        guarded([&] {
            const auto release = [](void* block) {
                ::operator delete(block, std::align_val_t{alignof(Choice)});
            };
            const std::size_t size = raw.choice_count * sizeof(Choice);
            const std::unique_ptr<void, decltype(release)> aligned(
                ::operator new(size, std::align_val_t{alignof(Choice)}));
            write_bytes({raw.choices, size}, aligned.get(), size);
            use(Solution<M>{model(self),
                            state(raw.state),
                            {static_cast<const Choice*>(aligned.get()), raw.choice_count}});
        });
    }

    static constexpr void add_required(bt_model_type& type) {
        if constexpr (HasRoot<M>) {
            type.root = [](Self self, void* s) {
                guarded([&] { new (s) State(model(self).root()); });
            };
        }
        type.choices = [](Self self, const void* s, void* out, std::size_t capacity) {
            const auto make = [&]() -> decltype(auto) {
                return all_choices(model(self), state(s));
            };
            return guarded([&] { return write_choices(make, out, capacity); });
        };
        type.promising = [](Self self, const void* s, const void* c) {
            return guarded([&] { return model(self).promising(state(s), choice(c)); });
        };
        type.apply = [](Self self, void* s, const void* c) {
            guarded([&] { apply_choice(model(self), state(s), choice(c)); });
        };
        type.complete = [](Self self, const void* s) {
            return guarded([&] { return model(self).complete(state(s)); });
        };
    }

    static constexpr void add_state_handling(bt_model_type& type) {
        if constexpr (!std::is_trivially_copyable_v<State>) {
            type.copy = [](Self, void* to, const void* s) {
                guarded([&] { new (to) State(state(s)); });
            };
            type.destroy = [](Self, void* s) { std::destroy_at(&state(s)); };
        }
        if constexpr (comparable<State>()) {
            type.equal = [](Self, const void* a, const void* b) {
                return guarded([&]() -> bool { return state(a) == state(b); });
            };
        } else if constexpr (PaddingFree<State>) {
            type.equal = [](Self, const void* a, const void* b) {
                return std::memcmp(a, b, sizeof(State)) == 0;
            };
        }
        if constexpr (HasHeapBytes<M>) {
            type.heap_bytes = [](Self self, const void* s) {
                return guarded(
                    [&] { return static_cast<std::size_t>(model(self).bt_heap_bytes(state(s))); });
            };
        }
        if constexpr (HasUndo<M>) {
            type.undo = [](Self self, void* s, const void* c) {
                guarded([&] { model(self).undo(state(s), choice(c)); });
            };
        }
    }

    static constexpr void add_objective(bt_model_type& type) {
        if constexpr (HasTotal<M>) {
            type.objective = [](Self self, const void* s) {
                return guarded([&]() -> std::int64_t { return model(self).objective(state(s)); });
            };
        }
        if constexpr (HasValue<M>) {
            type.value = [](Self self, const void* s, const void* c) {
                return guarded(
                    [&]() -> std::int64_t { return model(self).value(state(s), choice(c)); });
            };
        }
        if constexpr (HasBound<M>) {
            type.bound = [](Self self, const void* s) {
                return guarded([&]() -> std::int64_t { return model(self).bound(state(s)); });
            };
        }
        if constexpr (HasGuide<M>) {
            type.guide = [](Self self, const void* s) {
                return guarded([&]() -> std::int64_t { return model(self).guide(state(s)); });
            };
        }
        if constexpr (HasChoicesToBeat<M>) {
            type.choices_to_beat = [](Self self, const void* s, std::int64_t to_beat, void* out,
                                      std::size_t capacity) {
                const auto make = [&]() -> decltype(auto) {
                    return model(self).choices(state(s), to_beat);
                };
                return guarded([&] { return write_choices(make, out, capacity); });
            };
        }
    }

    static constexpr void add_equivalences(bt_model_type& type) {
        if constexpr (HasKey<M>) {
            type.key = [](Self self, const void* s, void* out, std::size_t capacity) {
                return guarded([&] {
                    return write_bytes(bytes_of(flattened(model(self).key(state(s)))), out,
                                       capacity);
                });
            };
        }
        if constexpr (HasGroup<M>) {
            type.group = [](Self self, const void* s, void* out, std::size_t capacity) {
                return guarded([&] {
                    return write_bytes(bytes_of(flattened(model(self).group(state(s)))), out,
                                       capacity);
                });
            };
            type.dominates = [](Self self, const void* a, const void* b) {
                return guarded([&] { return model(self).dominates(state(a), state(b)); });
            };
        }
        if constexpr (HasStarts<M>) {
            type.symmetry_start_count = [](Self self) {
                return guarded(
                    [&]() -> std::uint64_t { return model(self).symmetry_starts().size(); });
            };
            type.symmetry_start = [](Self self, std::uint64_t index, void* s) {
                return guarded([&] {
                    const Start<State>& start = model(self).symmetry_starts()[index];
                    new (s) State(start.state);
                    return start.weight;
                });
            };
        }
        if constexpr (HasWeight<M>) {
            type.symmetry_weight = [](Self self, const void* s) {
                return guarded([&] { return weight_of(model(self), state(s)); });
            };
        }
    }

    static constexpr void add_choice_ids(bt_model_type& type) {
        type.choices_are_plain =
            !std::is_pointer_v<Choice> && (PaddingFree<Choice> || clears_padding);
        if constexpr (HasChoiceId<M>) {
            type.choice_id = [](Self self, const void* s, const void* c) {
                return guarded([&] { return id_of(model(self), state(s), choice(c), nullptr); });
            };
        }
        if constexpr (HasHint<M>) {
            type.hint = [](Self self, std::uint64_t* ids, std::size_t capacity) {
                return guarded([&] {
                    const std::vector<std::uint64_t> list = model(self).bt_hint();
                    std::copy_n(list.begin(), std::min(list.size(), capacity), ids);
                    return list.size();
                });
            };
        }
        if constexpr (HasMove<M>) {
            type.move = [](Self self, std::uint64_t* ids, std::size_t count, std::size_t capacity,
                           std::uint64_t random) {
                return guarded([&] {
                    std::vector<std::uint64_t> list(ids, ids + count);
                    model(self).bt_move(list, random);
                    std::copy_n(list.begin(), std::min(list.size(), capacity), ids);
                    return list.size();
                });
            };
        }
    }

    static constexpr void add_printing(bt_model_type& type) {
        if constexpr (HasPrintChoice<M>) {
            type.print_choice = [](Self self, const void* s, const void* c, const bt_text* out) {
                guarded([&] { write_text(model(self).print_choice(state(s), choice(c)), out); });
            };
        } else if constexpr (can_spell<Choice>()) {
            type.spell_choice = [](const void* c, const bt_text* out) {
                guarded([&] { write_text(spelling_of(choice(c)), out); });
            };
        }
        if constexpr (!OnlyCounts<M> && HasPrintSolution<P, M>) {
            type.print_solution = [](Self self, const bt_solution* raw, const bt_text* out) {
                with_solution(self, *raw, [&](const Solution<M>& solution) {
                    write_text(problem(self).print_solution(solution), out);
                });
            };
        }
        if constexpr (!OnlyCounts<M> && HasSolutionData<P, M>) {
            type.solution_data = [](Self self, const bt_solution* raw, const bt_data* out) {
                with_solution(self, *raw, [&](const Solution<M>& solution) {
                    Data data(*out);
                    problem(self).solution_data(solution, data);
                });
            };
        }
        if constexpr (!OnlyCounts<M> && HasDraw<P, M>) {
            type.draw = [](Self self, const bt_solution* raw, const bt_picture* out) {
                with_solution(self, *raw, [&](const Solution<M>& so_far) {
                    Picture picture(*out);
                    problem(self).draw(so_far, picture);
                });
            };
        }
        if constexpr (HasWhyInfeasible<P>) {
            type.why_infeasible = [](Self self, const bt_text* out) {
                guarded([&] { write_text(problem(self).why_infeasible(), out); });
            };
        }
    }

    static constexpr bt_model_type describe() {
        bt_model_type type{};
        type.size = sizeof type;
        type.name = "main";
        if constexpr (HasModelName<M>) type.name = M::model_name;
        type.version = 1;
        if constexpr (HasModelVersion<M>) type.version = M::model_version;
        type.version_is_declared = HasModelVersion<M>;
        type.sense = sense_of<M>();
        type.state_size = sizeof(State);
        type.state_alignment = alignof(State);
        type.choice_size = sizeof(Choice);
        add_required(type);
        add_state_handling(type);
        add_objective(type);
        add_equivalences(type);
        add_choice_ids(type);
        add_printing(type);
        type.kernels = kernels_for<Plain, M>;
        return type;
    }
};

}  // namespace bt::detail
