#include "python/native/search/problem.hpp"

#include <algorithm>
#include <bt/constraints/plugin.hpp>

#include "host/failure.hpp"

namespace bt::python {
namespace {

thread_local const bt_plugin* plugin_to_enter = nullptr;

}  // namespace

Problem::Problem(py::handle problem, Caller& caller, bool is_checked) {
    if (py::isinstance<host::Plugin>(problem)) {
        plugin_ = problem.cast<std::shared_ptr<host::Plugin>>();
        return;
    }
    abi_.abi_version = BT_ABI_VERSION;
    abi_.size = sizeof abi_;
    abi_.name = "python";
    if (py::isinstance<ConstraintModel>(problem)) {
        constraints_ = problem.cast<std::shared_ptr<ConstraintModel>>();
        abi_.make_model = [](const void* self, std::uint32_t goal, bt_model* model) {
            cp::linkage::make_model(static_cast<const Problem*>(self)->constraints_->model, goal,
                                    *model);
        };
        cp::linkage::add_models(abi_, 0);
    } else {
        describe_members(problem, caller, is_checked);
    }
    plugin_to_enter = &abi_;
    plugin_ =
        std::make_shared<host::Plugin>([](const bt_host*) { return plugin_to_enter; }, "the model");
}

void Problem::describe_members(py::handle by_goal, Caller& caller, bool is_checked) {
    std::vector<PyObject*> known;
    for (std::size_t goal = 0; const py::handle members : by_goal) {
        const auto type =
            static_cast<std::size_t>(std::ranges::find(known, members.ptr()) - known.begin());
        type_for_goal_.at(goal++) = type;
        if (type < known.size()) continue;
        known.push_back(members.ptr());
        members_.push_back(std::make_unique<MemberModel>(py::reinterpret_borrow<py::dict>(members),
                                                         caller, is_checked));
        types_.push_back(&members_.back()->type());
    }
    abi_.models = types_.data();
    abi_.model_count = types_.size();
    abi_.make_model = make_member_model;
}

void Problem::make_member_model(const void* self, std::uint32_t goal, bt_model* model) {
    host::called_back([&] {
        const auto& problem = *static_cast<const Problem*>(self);
        model->type = problem.type_for_goal_.at(goal);
        MemberModel& members = *problem.members_[model->type];
        if (members.only_counts() && goal != BT_GOAL_COUNT)
            throw host::InputFailure(
                "the model uses symmetry, so it can only count, and with no cutoff; give "
                "goal=\"count\", or have choose_model give a plain model for other goals",
                0);
        model->self = &members;
        model->decimal_places = members.decimal_places();
    });
}

}  // namespace bt::python
