// The ways in which a run can fail, apart from a fault in bt itself.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace bt::host {

// Positions, from 0, in each state's full `choices`. For a solution of a model made of constraints,
// it holds the words of an assignment instead.
using Path = std::vector<std::uint64_t>;

// Bad usage, config, input or output. The message names the place, the cause and the way out.
class UserFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// The strategy would go round a cycle of the model for ever.
class EndlessStrategy : public UserFailure {
public:
    using UserFailure::UserFailure;
};

// A plugin refused its input or parameters. Whoever knows the file's name puts it in front.
class InputFailure : public UserFailure {
public:
    InputFailure(const std::string& cause, std::uint64_t line) : UserFailure(cause), line_(line) {}
    std::uint64_t line() const { return line_; }

private:
    std::uint64_t line_;
};

// A plugin would not load, or broke a promise. `path` leads to where it did, if that is known.
class PluginFailure : public std::runtime_error {
public:
    explicit PluginFailure(const std::string& message, std::optional<Path> path = std::nullopt)
        : std::runtime_error(message), path_(std::move(path)) {}
    const std::optional<Path>& path() const { return path_; }
    // The exception that a model in the caller's own program threw; otherwise null.
    const std::exception_ptr& cause() const { return cause_; }

    PluginFailure at(Path path) const {
        return PluginFailure(what(), std::move(path)).caused_by(cause_);
    }
    PluginFailure caused_by(std::exception_ptr cause) const {
        PluginFailure result = *this;
        result.cause_ = std::move(cause);
        return result;
    }

private:
    std::optional<Path> path_;
    std::exception_ptr cause_;
};

// One whose message says where. A member throws again on the `replay` path, if there is one.
class DescribedFailure : public PluginFailure {
public:
    DescribedFailure(const std::string& message, std::exception_ptr cause,
                     std::optional<Path> replay)
        : PluginFailure(PluginFailure(message).caused_by(std::move(cause))),
          replay_(std::move(replay)) {}
    const std::optional<Path>& replay() const { return replay_; }

private:
    std::optional<Path> replay_;
};

// A path or an assignment is no solution. From a search, that is the plugin's failure.
class NotASolution : public PluginFailure {
public:
    explicit NotASolution(const std::string& reason, std::optional<Path> path = std::nullopt)
        : PluginFailure("a solution does not replay (" + reason + "); bt-run check may find why",
                        std::move(path)),
          reason_(reason) {}

    const std::string& reason() const { return reason_; }

private:
    std::string reason_;
};

}  // namespace bt::host
