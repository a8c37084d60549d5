// What the host knows as the `self` of a model made of constraints.
#pragma once

#include <atomic>
#include <bt/constraints/model.hpp>
#include <memory>
#include <mutex>

#include "constraints/learning/completion.hpp"
#include "constraints/learning/conflict_set.hpp"
#include "constraints/model/numbering.hpp"
#include "constraints/plain/decision_dive.hpp"

namespace bt::cp {

class HostedModel {
public:
    HostedModel(const Model& its_author, bool lists_solutions)
        : author(its_author), lists_solutions_(lists_solutions) {}

    static const HostedModel& of(const void* self) {
        return *static_cast<const HostedModel*>(self);
    }

    // It is compiled when it is first needed, which is where a stop can reach it.
    const PlainFace& face() const {
        if (const PlainFace* ready = ready_.load(std::memory_order_acquire)) return *ready;
        const std::scoped_lock lock(mutex_);
        const Description& description = author.description();
        if (!face_)
            face_ = std::make_unique<PlainFace>(
                description, lists_solutions_,
                std::vector<bool>(description.statements.size(), true), memory);
        ready_.store(face_.get(), std::memory_order_release);
        return *face_;
    }

    std::uint64_t numbering() const {
        std::call_once(is_hashed_, [&] { numbering_ = signature_of(face().model()); });
        return numbering_;
    }

    const Model& author;
    mutable MemoryAccount memory;
    mutable ConflictSet conflict;  // one thread uses it, after the search

private:
    bool lists_solutions_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<PlainFace> face_;
    mutable std::atomic<const PlainFace*> ready_ = nullptr;
    mutable std::once_flag is_hashed_;
    mutable std::uint64_t numbering_ = 0;

public:
    mutable Pool<DiveWorkspace> workspaces;
    mutable Pool<Completion> completions;
};

const bt_kernels* dive_kernels(std::uint32_t cpu);
extern const bt_constraints constraint_kernel;

}  // namespace bt::cp
