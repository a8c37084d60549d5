// What the host knows as the `self` of a model made of constraints.
#pragma once

#include <atomic>
#include <bt/constraints/model.hpp>
#include <memory>
#include <mutex>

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
            face_ =
                std::make_unique<PlainFace>(description, lists_solutions_,
                                            std::vector<bool>(description.statements.size(), true));
        ready_.store(face_.get(), std::memory_order_release);
        return *face_;
    }

    const Model& author;

private:
    bool lists_solutions_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<PlainFace> face_;
    mutable std::atomic<const PlainFace*> ready_ = nullptr;

public:
    mutable Pool<DiveWorkspace> workspaces;
};

const bt_kernels* dive_kernels(std::uint32_t cpu);
extern const bt_constraints constraint_kernel;

}  // namespace bt::cp
