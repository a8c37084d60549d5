#pragma once

#include <concepts>
#include <functional>
#include <type_traits>
#include <utility>

namespace bt {

// A function that takes a solution. It may return false, to stop the search, or nothing.
template <class AnySolution>
class SolutionCallback {
public:
    SolutionCallback() = default;

    template <std::invocable<const AnySolution&> Function>
        requires(!std::same_as<Function, SolutionCallback>)
    SolutionCallback(Function function)  // NOLINT(google-explicit-constructor)
        : function_([function = std::move(function)](const AnySolution& solution) mutable {
              if constexpr (std::is_void_v<decltype(function(solution))>) {
                  function(solution);
                  return true;
              } else {
                  return static_cast<bool>(function(solution));
              }
          }) {}

    explicit operator bool() const { return function_ != nullptr; }
    bool operator()(const AnySolution& solution) const { return function_(solution); }

private:
    std::function<bool(const AnySolution&)> function_;
};

}  // namespace bt
