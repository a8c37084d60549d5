// What is searched. A model that is made in Python is dressed as a plugin with one instance, so
// that searches and checks have one way to reach every problem.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "host/input/instances.hpp"
#include "host/model/model.hpp"
#include "python/native/constraints/constraint_model.hpp"
#include "python/native/search/member_model.hpp"

namespace bt::python {

class Problem {
public:
    // A loaded plugin, a ConstraintModel, or a list with a model's members for each goal.
    Problem(py::handle problem, Caller& caller, bool is_checked);
    Problem(const Problem&) = delete;
    Problem& operator=(const Problem&) = delete;

    const host::Plugin& plugin() const { return *plugin_; }
    bool is_loaded() const { return constraints_ == nullptr && members_.empty(); }
    bool has_members() const { return !members_.empty(); }
    ConstraintModel* constraints() const { return constraints_.get(); }

    // For the keys of a model written in Python. Null frees them.
    void use_memory(system::MemoryBudget* budget) {
        for (const auto& members : members_) members->keys().use_memory(budget);
    }

    // Unless it is loaded.
    host::Instance instance() { return {*plugin_, this, false}; }

private:
    void describe_members(py::handle by_goal, Caller& caller, bool is_checked);
    static void make_member_model(const void* self, std::uint32_t goal, bt_model* model);

    std::shared_ptr<ConstraintModel> constraints_;
    std::vector<std::unique_ptr<MemberModel>> members_;
    std::vector<const bt_model_type*> types_;
    std::array<std::size_t, 4> type_for_goal_{};
    bt_plugin abi_{};
    std::shared_ptr<host::Plugin> plugin_;
};

}  // namespace bt::python
