// What the host knows as the `self` of a model made of constraints.
#pragma once

#include <atomic>
#include <bt/constraints/model.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>

#include "constraints/search/dive/decision_dive.hpp"
#include "constraints/search/learning/completion.hpp"
#include "constraints/search/learning/conflict_set.hpp"
#include "constraints/search/numbering.hpp"

namespace bt::cp {

class HostedModel {
public:
    HostedModel(const Model& its_author, bool lists_solutions)
        : author(its_author), lists_solutions_(lists_solutions) {}

    static const HostedModel& of(const void* self) {
        return *static_cast<const HostedModel*>(self);
    }

    // That of the author, or in a later stage a copy with that stage's objective.
    const Description& description() const {
        return compiled_->stage ? *compiled_->stage : author.description();
    }

    // It is compiled when it is first needed, which is where a stop can reach it.
    const ChoiceTree& tree() const {
        if (const ChoiceTree* ready = ready_.load(std::memory_order_acquire)) return *ready;
        const std::scoped_lock lock(mutex_);
        if (!compiled_->tree) compiled_->tree.emplace(description(), lists_solutions_, memory);
        ready_.store(&*compiled_->tree, std::memory_order_release);
        return *compiled_->tree;
    }

    std::uint64_t numbering() const {
        std::call_once(compiled_->is_hashed,
                       [&] { compiled_->numbering = signature_of(tree().model()); });
        return compiled_->numbering;
    }

    Pool<DiveWorkspace>& workspaces() const { return compiled_->workspaces; }
    Pool<Completion>& completions() const { return compiled_->completions; }

    // As in bt_priorities.
    void enter_stage(std::size_t stage, std::span<const std::uint64_t> solution) const;

    const Model& author;
    mutable MemoryAccount memory;
    mutable ConflictSet conflict;  // one thread uses it, after the search

private:
    // The later members refer to the earlier.
    struct Compiled {
        std::optional<Description> stage;
        std::optional<ChoiceTree> tree;
        std::once_flag is_hashed;
        std::uint64_t numbering = 0;
        Pool<DiveWorkspace> workspaces;
        Pool<Completion> completions;
    };

    bool lists_solutions_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<Compiled> compiled_ = std::make_unique<Compiled>();
    mutable std::atomic<const ChoiceTree*> ready_ = nullptr;
};

const bt_kernels* dive_kernels(std::uint32_t cpu);
std::span<const bt_search_kernel* const> search_kernels();
extern const bt_assignments assignment_members;
extern const bt_priorities priority_members;
extern const bt_branching dive_branching;

inline void write_to(const bt_text* out, std::string_view text) {
    out->append(out->context, text.data(), text.size());
}
inline void write_to(bt_words_sink sink, void* context, std::span<const std::uint64_t> words) {
    sink(context, words.data(), words.size());
}

using VariablesByName = std::map<std::string_view, const bt_variable*>;

inline VariablesByName index_by_name(std::span<const bt_variable> variables) {
    VariablesByName by_name;
    for (const bt_variable& variable : variables) by_name[variable.name] = &variable;
    return by_name;
}

}  // namespace bt::cp
