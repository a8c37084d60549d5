// A model written in Python, behind the ABI.
#pragma once

#include <bt/abi.h>

#include <cstdint>
#include <string>

#include "python/native/objects.hpp"
#include "python/native/search/caller.hpp"
#include "python/native/search/key_bytes.hpp"

namespace bt::python {

class MemberModel {
public:
    // `members` is what btsolve/_members.py finds. A check trusts no answer to be the same twice.
    MemberModel(const py::dict& members, Caller& caller, bool is_checked);
    MemberModel(const MemberModel&) = delete;
    MemberModel& operator=(const MemberModel&) = delete;

    const bt_model_type& type() const { return type_; }
    const py::dict& members() const { return members_; }
    KeyBytes& keys() { return key_bytes_; }
    std::uint32_t decimal_places() const { return decimal_places_; }
    bool only_counts() const { return !root_ || symmetry_weight_; }

    // The objects behind a solution's bytes.
    static py::object state_of(const bt_solution& solution);
    py::list choices_of(const bt_solution& solution) const;

private:
    // The ABI has no way to free a choice. So a small int is its own word, and any other choice is
    // its position in `choices`, which the state and its copies keep once it has been asked for.
    using Choice = std::int64_t;
    struct State {
        PyObject* object;
        mutable PyObject* choices;
        mutable bool has_every_choice;  // no tail was dropped
    };

    template <class Body>
    static auto guarded(const void* self, const Body& body) noexcept;
    static const State& state(const void* bytes) { return *static_cast<const State*>(bytes); }

    void add_required();
    void add_objective();
    void add_equivalences();
    void add_recognition();

    py::list listed_choices(py::handle state, py::handle to_beat) const;
    std::size_t write_choices(const State& state, py::handle to_beat, void* out,
                              std::size_t capacity) const;
    py::object choice_at(const State& state, const void* choice) const;
    py::object next_state(py::handle state, py::handle choice) const;
    std::size_t write_key(py::handle key, void* out, std::size_t capacity) const;
    std::int64_t estimate_of(const char* member, const py::object& number) const;

    Caller& caller_;
    bool is_checked_;
    py::dict members_;  // it owns those below
    py::handle root_, choices_, choices_to_beat_, promising_, apply_, complete_;
    py::handle value_, objective_, bound_, guide_, key_, group_, dominates_, heap_bytes_;
    py::handle symmetry_starts_, symmetry_weight_, choice_id_, move_, hint_, print_choice_,
        why_infeasible_;
    mutable KeyBytes key_bytes_;
    std::string name_;
    std::uint32_t decimal_places_;
    bt_model_type type_{};
};

}  // namespace bt::python
