// One readable compile error for the first member that is missing or mistyped. An optional member
// is looked for by name, so that a wrong signature is an error and is never just passed over.
#pragma once

#include <bt/detail/members.hpp>
#include <bt/parameters.hpp>
#include <bt/picture.hpp>
#include <bt/reader.hpp>
#include <bt/solution.hpp>
#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace bt::detail {

template <class P>
concept HasParameters = requires { std::span<const Parameter>(P::declared_parameters); };
template <class P>
concept HasInput = requires(Reader& reader, const Parameters& parameters) {
    { P::read_instance(reader, parameters) } -> std::same_as<std::optional<P>>;
    { P::input_format } -> std::convertible_to<const char*>;
};
template <class P>
concept HasModels = requires(const P& p) { p.choose_model(Goal::first); };
template <class P>
concept HasNamedModels = HasModels<P> && requires(const P& p) {
    {
        p.bt_named_model(std::string_view(), Goal::first)
    } -> std::same_as<std::optional<decltype(p.choose_model(Goal::first))>>;
};
template <class P>
concept HasDecimalPlaces = requires(const P& p) {
    { p.decimal_places() } -> Whole;
};
template <class P>
concept HasBareOutput = requires(const P& p) {
    { p.bare_output() } -> Truth;
};
template <class M>
concept HasModelName = requires {
    { M::model_name } -> std::convertible_to<const char*>;
};
template <class M>
concept HasModelVersion = requires { typename std::integral_constant<unsigned, M::model_version>; };
template <class M>
concept HasPrintChoice = requires(const M& m, const StateOf<M>& s, const ChoiceOf<M>& c) {
    { m.print_choice(s, c) } -> std::convertible_to<std::string>;
};
template <class P, class M>
concept HasPrintSolution = requires(const P& p, const Solution<M>& solution) {
    { p.print_solution(solution) } -> std::convertible_to<std::string>;
};
template <class P, class M>
concept HasSolutionData = requires(const P& p, const Solution<M>& solution, Data& data) {
    { p.solution_data(solution, data) } -> std::same_as<void>;
};

template <class P, class M>
concept HasDraw = requires(const P& p, const Solution<M>& so_far, Picture& picture) {
    { p.draw(so_far, picture) } -> std::same_as<void>;
};
template <class P>
concept HasWhyInfeasible = requires(const P& p) {
    { p.why_infeasible() } -> std::convertible_to<std::string>;
};

template <class T, class Decoy>
struct Probe : T, Decoy {};

// A name is ambiguous in a class that inherits it twice, whatever its kind, access or overloads.
// A final class cannot be probed so; there only a public name with one meaning is seen.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name, not an expression
#define BT_DETECT_NAME(name)                                                                      \
    struct Decoy_##name {                                                                         \
        int name;                                                                                 \
    };                                                                                            \
    template <class T>                                                                            \
    concept Names_##name = (std::is_final_v<T> && requires { &T::name; }) ||                      \
                           (!std::is_final_v<T> && !requires { &Probe<T, Decoy_##name>::name; }); \
    template <class T>                                                                            \
    concept Means_##name = Names_##name<T> && !requires {                                         \
        requires std::is_member_object_pointer_v<decltype(&T::name)>;                             \
    };
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(readability-identifier-naming)
BT_DETECT_NAME(sense)
BT_DETECT_NAME(value)
BT_DETECT_NAME(bound)
BT_DETECT_NAME(guide)
BT_DETECT_NAME(key)
BT_DETECT_NAME(group)
BT_DETECT_NAME(dominates)
BT_DETECT_NAME(undo)
BT_DETECT_NAME(next_layer)
BT_DETECT_NAME(symmetry_weight)
BT_DETECT_NAME(symmetry_starts)
BT_DETECT_NAME(model_name)
BT_DETECT_NAME(model_version)
BT_DETECT_NAME(print_choice)
BT_DETECT_NAME(print_solution)
BT_DETECT_NAME(solution_data)
BT_DETECT_NAME(draw)
BT_DETECT_NAME(why_infeasible)
BT_DETECT_NAME(declared_parameters)
BT_DETECT_NAME(read_instance)
BT_DETECT_NAME(input_format)
BT_DETECT_NAME(choose_model)
BT_DETECT_NAME(decimal_places)
BT_DETECT_NAME(bare_output)
BT_DETECT_NAME(bt_heap_bytes)
BT_DETECT_NAME(bt_named_model)
BT_DETECT_NAME(bt_choice_id)
BT_DETECT_NAME(bt_move)
BT_DETECT_NAME(bt_hint)
// NOLINTEND(readability-identifier-naming)
#undef BT_DETECT_NAME

struct OnlyInt64 {
    template <std::signed_integral T>
        requires(sizeof(T) == sizeof(std::int64_t))
    operator T() const;
};

template <class T>
concept Fractional = std::floating_point<std::remove_cvref_t<T>>;

template <class M>
concept HasFractions = requires(const M& m, const StateOf<M>& s, const ChoiceOf<M>& c) {
    { m.value(s, c) } -> Fractional;
} || requires(const M& m, const StateOf<M>& s) {
    requires HasSense<M> && !HasValue<M>;
    { m.objective(s) } -> Fractional;
} || requires(const M& m, const StateOf<M>& s) {
    { m.bound(s) } -> Fractional;
} || requires(const M& m, const StateOf<M>& s) {
    { m.guide(s) } -> Fractional;
};

template <class M>
concept SoundChoicesToBeat = !requires(M& m, StateOf<M>& s) { m.choices(s, std::int64_t{}); } ||
                             (HasChoicesToBeat<M> && requires(const M& m, const StateOf<M>& s) {
                                 m.choices(s, OnlyInt64{});
                             });

// Each test is compiled only if those before it passed, so one mistake gives one error.
#define BT_NEED(condition, message)                    \
    if constexpr (!(condition)) {                      \
        static_assert(sizeof(T) == 0, "bt: " message); \
        return false;                                  \
    } else

// clang-format off
// NOLINTBEGIN(readability-simplify-boolean-expr,readability-function-cognitive-complexity)
template <class T, class P>
constexpr bool sound_model() {
    BT_NEED(requires { typename T::State; }, "a model needs a public type State")
    BT_NEED(requires { typename T::Choice; }, "a model needs a public type Choice")
    BT_NEED(std::copyable<StateOf<T>>, "State must be copyable")
    BT_NEED(std::is_trivially_copyable_v<ChoiceOf<T>>, "Choice must be trivially copyable")
    BT_NEED(HasStarts<T> || !Names_symmetry_starts<T>, "write: const std::vector<bt::Start<State>>& symmetry_starts() const")
    BT_NEED(HasRoot<T> || HasStarts<T>, "a model needs a public: State root() const")
    BT_NEED(HasPlainChoices<T> || HasChoicesToBeat<T>, "a model needs a public: auto choices(const State&) const, returning a range of Choice")
    BT_NEED(HasPromising<T>, "a model needs a public: bool promising(const State&, Choice) const")
    BT_NEED(HasApply<T>, "a model needs a public: void apply(State&, Choice) const")
    BT_NEED(HasComplete<T>, "a model needs a public: bool complete(const State&) const")
    BT_NEED(HasSense<T> || !Names_sense<T>, "write a public: static constexpr auto sense = bt::Sense::maximize; (or minimize)")
    BT_NEED(!HasFractions<T>, "value, objective, bound and guide are whole numbers, not double; for 1.50 return 150, and add: int decimal_places() const { return 2; }")
    BT_NEED(HasValue<T> || !Means_value<T>, "write a public: std::int64_t value(const State&, Choice) const; rename anything else called value")
    BT_NEED(HasValue<T> || HasTotal<T> || !HasSense<T>, "sense needs a public: std::int64_t value(const State&, Choice) const, or std::int64_t objective(const State&) const")
    BT_NEED(HasSense<T> || !HasValue<T>, "value needs: static constexpr auto sense = bt::Sense::maximize; (or minimize)")
    BT_NEED(HasBound<T> || !Means_bound<T>, "write a public: std::int64_t bound(const State&) const; rename anything else called bound")
    BT_NEED(HasSense<T> || !HasBound<T>, "bound needs an objective: add sense, and value or objective")
    BT_NEED(HasGuide<T> || !Means_guide<T>, "write a public: std::int64_t guide(const State&) const; rename anything else called guide")
    BT_NEED(SoundChoicesToBeat<T>, "write: auto choices(const State&, std::int64_t to_beat) const")
    BT_NEED(HasSense<T> || !HasChoicesToBeat<T>, "choices with a value to beat needs an objective: add sense, and value or objective")
    BT_NEED(HasKey<T> || !Means_key<T>, "write a public: auto key(const State&) const, returning an integer, a padding-free struct, or a pair, tuple, string or range of them")
    BT_NEED(HasGroup<T> || !Means_group<T>, "write a public: auto group(const State&) const, returning an integer, a padding-free struct, or a pair, tuple, string or range of them")
    BT_NEED(HasDominates<T> || !Means_dominates<T>, "write a public: bool dominates(const State&, const State&) const")
    BT_NEED(HasGroup<T> == HasDominates<T>, "group and dominates need each other")
    BT_NEED(HasUndo<T> || !Means_undo<T>, "write a public: void undo(State&, Choice) const")
    BT_NEED(HasNextLayer<T> || !(is_layered<StateOf<T>> || Means_next_layer<T>), "layers need both: using State = bt::Layered<Own, Layer>; and a public: Layer next_layer(const Layer&) const")
    BT_NEED(!(HasNextLayer<T> && HasUndo<T>), "a bt::Layered state is copied; remove undo")
    BT_NEED(HasHeapBytes<T> || !Names_bt_heap_bytes<T>, "write a public: std::size_t bt_heap_bytes(const State&) const")
    BT_NEED(HasChoiceId<T> || !Names_bt_choice_id<T>, "write a public: std::uint64_t bt_choice_id(const State&, Choice) const")
    BT_NEED((HasMove<T> && HasChoiceId<T>) || !Names_bt_move<T>, "write a public: void bt_move(std::vector<std::uint64_t>& ids, std::uint64_t random) const, beside bt_choice_id")
    BT_NEED((HasHint<T> && HasChoiceId<T>) || !Names_bt_hint<T>, "write a public: std::vector<std::uint64_t> bt_hint() const, beside bt_choice_id")
    BT_NEED(HasWeight<T> || !Names_symmetry_weight<T>, "write a public: std::uint64_t symmetry_weight(const State&) const")
    BT_NEED(HasModelName<T> || !Names_model_name<T>, "write a public: static constexpr const char* model_name")
    BT_NEED(HasModelVersion<T> || !Names_model_version<T>, "write a public: static constexpr unsigned model_version")
    BT_NEED(HasPrintChoice<T> || !Names_print_choice<T>, "write a public: std::string print_choice(const State&, Choice) const")
    BT_NEED((HasPrintSolution<P, T> || OnlyCounts<T> || !Names_print_solution<P>), "write a public: std::string print_solution(const bt::Solution<Model>&) const, for every model")
    BT_NEED((HasSolutionData<P, T> || OnlyCounts<T> || !Names_solution_data<P>), "write a public: void solution_data(const bt::Solution<Model>&, bt::Data&) const, for every model")
    BT_NEED((HasDraw<P, T> || OnlyCounts<T> || !Means_draw<P>), "write a public: void draw(const bt::Solution<Model>&, bt::Picture&) const, for every model; rename anything else called draw")
    BT_NEED((std::same_as<P, T> || !(Names_print_solution<T> || Names_solution_data<T> || Means_draw<T> || Names_why_infeasible<T> || Names_decimal_places<T>)), "print_solution, solution_data, draw, why_infeasible and decimal_places belong to the class that has choose_model")
    return true;
}

template <class T>
constexpr bool sound_problem() {
    BT_NEED(HasParameters<T> || !Names_declared_parameters<T>, "write a public: static constexpr std::array declared_parameters{bt::integer_parameter(...), ...}")
    BT_NEED(HasInput<T> || !(Names_read_instance<T> || Names_input_format<T>), "input needs both: static std::optional<Problem> read_instance(bt::Reader&, const bt::Parameters&) and static constexpr const char* input_format")
    BT_NEED((HasInput<T> || !HasParameters<T> || std::constructible_from<T, const Parameters&>), "declared_parameters needs a constructor that takes const bt::Parameters&")
    BT_NEED((HasInput<T> || std::default_initializable<T> || std::constructible_from<T, const Parameters&>), "a problem needs a default constructor, one that takes const bt::Parameters&, or read_instance")
    BT_NEED(HasModels<T> || !Names_choose_model<T>, "write a public: auto choose_model(bt::Goal) const, returning a model or a bt::OneOf<Models...>")
    BT_NEED(HasNamedModels<T> || !Names_bt_named_model<T>, "write a public: std::optional<Models> bt_named_model(std::string_view, bt::Goal) const, where choose_model returns Models")
    BT_NEED(HasDecimalPlaces<T> || !Names_decimal_places<T>, "write a public: int decimal_places() const")
    BT_NEED(HasWhyInfeasible<T> || !Names_why_infeasible<T>, "write a public: std::string why_infeasible() const")
    BT_NEED(HasBareOutput<T> || !Names_bare_output<T>, "write a public: bool bare_output() const")
    return true;
}
// NOLINTEND(readability-simplify-boolean-expr,readability-function-cognitive-complexity)
// clang-format on
#undef BT_NEED

}  // namespace bt::detail
