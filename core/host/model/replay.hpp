#pragma once

#include <bt/abi.h>

#include <bt/named_values.hpp>
#include <optional>
#include <string>
#include <vector>

#include "host/failure.hpp"
#include "host/model/assignment.hpp"
#include "host/model/model.hpp"

namespace bt::host {

// A solution, walked again from the root through the plain members. Every solution that bt prints
// comes through here, so none rests on a kernel's word or on `undo`. An assignment is
// instead held to each constraint's definition.
class Replay {
public:
    // Whether `words` is likely to be asked for, which otherwise takes a second walk.
    enum class Words : bool { unlikely, likely };

    // Throws NotASolution unless each choice is offered and promising and the end is complete.
    Replay(const Model& model, Path path, Words words = Words::unlikely);

    // The same for a path that may stop short of a solution.
    struct SoFar {};
    Replay(const Model& model, Path path, SoFar so_far, Words words = Words::unlikely);

    const Path& path() const { return path_; }
    bool is_assignment() const { return model_->has_assignments() && host::is_assignment(path_); }
    Gain gain() const { return gain_; }
    std::optional<Decimal> objective() const;  // the first, in any stage
    std::vector<Decimal> objectives() const;
    // The state and the choices, which last as long as this does.
    bt_solution abi() const;

    // One for each choice; none for an assignment. `ids` is empty if the model's choices are known
    // by their `words`.
    const std::vector<std::uint64_t>& ids() const { return ids_; }
    std::vector<std::string> words() const;
    // Empty unless it is an assignment.
    std::vector<NamedValues> values() const;

    // The plugin's text, or else the choices.
    std::string text() const;
    void write_data(const bt_data& out) const;
    void draw(const bt_picture& out) const;

private:
    // Why the choice cannot be taken, or null.
    const char* take(std::uint64_t position);
    void keep_words(const void* choice);

    const Model* model_;
    Path path_;
    State state_;
    std::string choices_;
    std::vector<std::uint64_t> ids_;
    std::optional<std::vector<std::string>> words_;
    Gain gain_ = 0;
};

// "path [1, 3]: (1,2), (2,4)", with the plugin's words as far as it can give them. Never throws
// for a plugin's sake, and leaves out the middle of a long path.
std::string describe_path(const Model& model, const Path& path);
std::string describe_path(const Path& path);  // with no call of the plugin

// Rethrows the current exception, with a plugin's failure saying where it happened.
[[noreturn]] void rethrow_with_path(const Model& model);

}  // namespace bt::host
