#include "python/native/search/member_model.hpp"

#include <algorithm>
#include <array>
#include <bt/errors.hpp>
#include <cmath>
#include <cstring>
#include <optional>

#include "host/boundary.hpp"
#include "host/model/choice_id.hpp"

namespace bt::python {
namespace {

constexpr Py_ssize_t most_choices = 1 << 24;

bool is_true(const py::object& object) {
    const int truth = PyObject_IsTrue(object.ptr());
    if (truth < 0) throw py::error_already_set();
    return truth != 0;
}

std::int64_t whole_result(const char* member, const py::object& number) {
    if (PyIndex_Check(number.ptr()) == 0)
        throw_python(PyExc_TypeError, std::string(member) + " must return an int, not " +
                                          brief(number) +
                                          "; for decimals, scale them and set decimal_places");
    return integer_of(number);
}

std::optional<std::int64_t> small_integer(PyObject* object) {
    constexpr std::int64_t limit = std::int64_t{1} << 61;
    if (!PyLong_CheckExact(object)) return std::nullopt;
    int overflow = 0;
    const std::int64_t value = PyLong_AsLongLongAndOverflow(object, &overflow);
    return overflow == 0 && value > -limit && value < limit ? std::optional(value) : std::nullopt;
}

std::int64_t word_at(const void* choice) {
    std::int64_t word = 0;
    std::memcpy(&word, choice, sizeof word);
    return word;
}

// A number that is the same in any state and in any run, unless the choice shows only its address.
std::optional<std::uint64_t> id_by_repr(py::handle choice) {
    const py::str repr = py::repr(choice);
    const std::string_view words = utf8_of(repr);
    if (words.find(" at 0x") != std::string_view::npos) return std::nullopt;
    return host::id_of_words(words);
}

void write_text(const py::object& text, const bt_text* out) {
    const py::str words(text);
    const std::string_view bytes = utf8_of(words);
    out->append(out->context, std::data(bytes), bytes.size());
}

std::size_t write_ids(const py::list& list, std::uint64_t* ids, std::size_t capacity) {
    for (std::size_t index = 0; index < std::min(list.size(), capacity); ++index)
        ids[index] = static_cast<std::uint64_t>(integer_of(list[index]));
    return list.size();
}

}  // namespace

// An exception is kept by the caller, and the host sees a call that gave up because of a stop. So
// after Ctrl-C the search concludes as usual, and the members replay its best solution.
template <class Body>
auto MemberModel::guarded(const void* self, const Body& body) noexcept {
    const auto& model = *static_cast<const MemberModel*>(self);
    return host::called_back([&] {
        const InterpreterLock lock;
        Caller& caller = model.caller_;
        if (caller.has_failed() && (model.is_checked_ || !caller.is_interrupted()))
            throw CallStopped();
        try {
            return waiting_at_exit([&] { return body(model); });
        } catch (const py::error_already_set& error) {
            caller.fail(error);
            throw CallStopped();
        }
    });
}

MemberModel::MemberModel(const py::dict& members, Caller& caller, bool is_checked)
    : caller_(caller),
      is_checked_(is_checked),
      members_(members),
      name_(utf8_of(members["model_name"])),
      decimal_places_(static_cast<std::uint32_t>(unsigned_of(members["decimal_places"]))) {
    for (const auto& [member, name] : {std::pair{&root_, "root"},
                                       {&choices_, "choices"},
                                       {&choices_to_beat_, "choices_to_beat"},
                                       {&promising_, "promising"},
                                       {&apply_, "apply"},
                                       {&complete_, "complete"},
                                       {&value_, "value"},
                                       {&objective_, "objective"},
                                       {&bound_, "bound"},
                                       {&guide_, "guide"},
                                       {&key_, "key"},
                                       {&group_, "group"},
                                       {&dominates_, "dominates"},
                                       {&heap_bytes_, "bt_heap_bytes"},
                                       {&symmetry_starts_, "symmetry_starts"},
                                       {&symmetry_weight_, "symmetry_weight"},
                                       {&choice_id_, "bt_choice_id"},
                                       {&move_, "bt_move"},
                                       {&hint_, "bt_hint"},
                                       {&print_choice_, "print_choice"},
                                       {&why_infeasible_, "why_infeasible"}})
        *member = PyDict_GetItemString(members.ptr(), name);
    type_.size = sizeof type_;
    type_.name = name_.c_str();
    type_.version = 1;
    type_.sense = static_cast<std::uint32_t>(unsigned_of(members["sense"]));
    type_.state_size = sizeof(State);
    type_.state_alignment = alignof(State);
    type_.choice_size = sizeof(Choice);
    add_required();
    add_objective();
    add_equivalences();
    add_recognition();
}

void MemberModel::add_required() {
    if (root_) {
        type_.root = [](const void* self, void* s) {
            guarded(self, [&](const MemberModel& m) {
                new (s) State{called(m.root_).release().ptr(), nullptr, false};
            });
        };
    }
    type_.choices = [](const void* self, const void* s, void* out, std::size_t capacity) {
        return guarded(self, [&](const MemberModel& m) {
            return m.write_choices(state(s), {}, out, capacity);
        });
    };
    type_.promising = [](const void* self, const void* s, const void* c) {
        return guarded(self, [&](const MemberModel& m) {
            return is_true(called(m.promising_, state(s).object, m.choice_at(state(s), c)));
        });
    };
    type_.apply = [](const void* self, void* s, const void* c) {
        guarded(self, [&](const MemberModel& m) {
            const State old = state(s);
            py::object next = m.next_state(old.object, m.choice_at(state(s), c));
            Py_XDECREF(state(s).choices);
            *static_cast<State*>(s) = {next.release().ptr(), nullptr, false};
            Py_DECREF(old.object);
        });
    };
    type_.complete = [](const void* self, const void* s) {
        return guarded(self, [&](const MemberModel& m) {
            return is_true(called(m.complete_, state(s).object));
        });
    };
    type_.copy = [](const void* /*self*/, void* to, const void* s) {
        const InterpreterLock lock;
        const State* copy = new (to) State(state(s));
        Py_INCREF(copy->object);
        Py_XINCREF(copy->choices);
    };
    type_.destroy = [](const void* /*self*/, void* s) {
        const InterpreterLock lock;
        Py_XDECREF(state(s).choices);
        Py_DECREF(state(s).object);
    };
    type_.heap_bytes = [](const void* self, const void* s) {
        return guarded(self, [&](const MemberModel& m) -> std::size_t {
            return unsigned_of(called(m.heap_bytes_, state(s).object));
        });
    };
    if (!why_infeasible_) return;
    type_.why_infeasible = [](const void* self, const bt_text* out) {
        guarded(self, [&](const MemberModel& m) { write_text(called(m.why_infeasible_), out); });
    };
}

void MemberModel::add_objective() {
    if (value_) {
        type_.value = [](const void* self, const void* s, const void* c) {
            return guarded(self, [&](const MemberModel& m) {
                return whole_result("value",
                                    called(m.value_, state(s).object, m.choice_at(state(s), c)));
            });
        };
    }
    if (objective_) {
        type_.objective = [](const void* self, const void* s) {
            return guarded(self, [&](const MemberModel& m) {
                return whole_result("objective", called(m.objective_, state(s).object));
            });
        };
    }
    if (bound_) {
        type_.bound = [](const void* self, const void* s) {
            return guarded(self, [&](const MemberModel& m) {
                return m.estimate_of("bound", called(m.bound_, state(s).object));
            });
        };
    }
    if (guide_) {
        type_.guide = [](const void* self, const void* s) {
            return guarded(self, [&](const MemberModel& m) {
                return m.estimate_of("guide", called(m.guide_, state(s).object));
            });
        };
    }
    if (!choices_to_beat_) return;
    type_.choices_to_beat = [](const void* self, const void* s, std::int64_t to_beat, void* out,
                               std::size_t capacity) {
        return guarded(self, [&](const MemberModel& m) {
            return m.write_choices(state(s), py::int_(to_beat), out, capacity);
        });
    };
}

void MemberModel::add_equivalences() {
    if (key_) {
        type_.key = [](const void* self, const void* s, void* out, std::size_t capacity) {
            return guarded(self, [&](const MemberModel& m) {
                return m.write_key(called(m.key_, state(s).object), out, capacity);
            });
        };
    }
    if (group_) {
        type_.group = [](const void* self, const void* s, void* out, std::size_t capacity) {
            return guarded(self, [&](const MemberModel& m) {
                return m.write_key(called(m.group_, state(s).object), out, capacity);
            });
        };
        type_.dominates = [](const void* self, const void* a, const void* b) {
            return guarded(self, [&](const MemberModel& m) {
                return is_true(called(m.dominates_, state(a).object, state(b).object));
            });
        };
    }
    if (symmetry_starts_) {
        type_.symmetry_start_count = [](const void* self) {
            return guarded(self, [](const MemberModel& m) -> std::uint64_t {
                return py::len(m.symmetry_starts_);
            });
        };
        type_.symmetry_start = [](const void* self, std::uint64_t index, void* s) {
            return guarded(self, [&](const MemberModel& m) {
                const py::tuple start = m.symmetry_starts_[py::int_(index)];
                const std::uint64_t weight = unsigned_of(start[1]);
                new (s) State{py::object(start[0]).release().ptr(), nullptr, false};
                return weight;
            });
        };
    }
    if (!symmetry_weight_) return;
    type_.symmetry_weight = [](const void* self, const void* s) {
        return guarded(self, [&](const MemberModel& m) {
            return unsigned_of(called(m.symmetry_weight_, state(s).object));
        });
    };
}

void MemberModel::add_recognition() {
    type_.choice_id = [](const void* self, const void* s, const void* c) {
        return guarded(self, [&](const MemberModel& m) {
            const py::object choice = m.choice_at(state(s), c);
            if (m.choice_id_)
                return static_cast<std::uint64_t>(
                    whole_result("bt_choice_id", called(m.choice_id_, state(s).object, choice)));
            if (word_at(c) % 2 == 0) return static_cast<std::uint64_t>(word_at(c) / 2);
            return id_by_repr(m.print_choice_ ? called(m.print_choice_, state(s).object, choice)
                                              : choice)
                .value_or(static_cast<std::uint64_t>(word_at(c) / 2 % most_choices));
        });
    };
    if (print_choice_) {
        type_.print_choice = [](const void* self, const void* s, const void* c,
                                const bt_text* out) {
            guarded(self, [&](const MemberModel& m) {
                write_text(called(m.print_choice_, state(s).object, m.choice_at(state(s), c)), out);
            });
        };
    }
    if (hint_) {
        type_.hint = [](const void* self, std::uint64_t* ids, std::size_t capacity) {
            return guarded(self, [&](const MemberModel& m) {
                return write_ids(py::list(called(m.hint_)), ids, capacity);
            });
        };
    }
    if (!move_) return;
    type_.move = [](const void* self, std::uint64_t* ids, std::size_t count, std::size_t capacity,
                    std::uint64_t random) {
        return guarded(self, [&](const MemberModel& m) {
            const py::list list = list_of(std::span(reinterpret_cast<std::int64_t*>(ids), count));
            const py::object returned = called(m.move_, list, py::int_(random));
            return write_ids(returned.is_none() ? list : py::list(returned), ids, capacity);
        });
    };
}

py::list MemberModel::listed_choices(py::handle state, py::handle to_beat) const {
    const py::object given =
        to_beat ? called(choices_to_beat_, state, to_beat) : called(choices_, state);
    if (given.is_none()) throw_python(PyExc_TypeError, "choices must return an iterable, not None");
    py::list list;
    for (const py::handle choice : given) {
        if (PyList_GET_SIZE(list.ptr()) == most_choices)
            throw_python(PyExc_ValueError, "a state has more than 16 million choices");
        list.append(choice);
    }
    return list;
}

std::size_t MemberModel::write_choices(const State& state, py::handle to_beat, void* out,
                                       std::size_t capacity) const {
    const bool is_known = state.has_every_choice && !to_beat && !is_checked_;
    const py::list list = is_known ? py::reinterpret_borrow<py::list>(state.choices)
                                   : listed_choices(state.object, to_beat);
    const std::size_t size = list.size();
    bool is_needed_again = size > capacity;
    for (std::size_t position = 0; position < std::min(size, capacity); ++position) {
        PyObject* const choice = PyList_GET_ITEM(list.ptr(), static_cast<Py_ssize_t>(position));
        const std::optional<std::int64_t> number = small_integer(choice);
        Choice word = number ? 2 * *number : 2 * static_cast<Choice>(position) + 1;
        // A check compares lists by their bytes, so there the bytes tell which object it is.
        if (!number && is_checked_)
            word +=
                static_cast<Choice>(id_by_repr(choice).value_or(0) % UINT32_MAX) * 2 * most_choices;
        is_needed_again = is_needed_again || !number;
        std::memcpy(static_cast<char*>(out) + position * sizeof word, &word, sizeof word);
    }
    if (is_needed_again && !state.has_every_choice) {
        state.has_every_choice = !to_beat;
        PyObject* const old = std::exchange(state.choices, list.inc_ref().ptr());
        Py_XDECREF(old);
    }
    return size;
}

py::object MemberModel::choice_at(const State& state, const void* choice) const {
    const Choice word = word_at(choice);
    if (word % 2 == 0) return py::int_(word / 2);
    const Py_ssize_t position = word / 2 % most_choices;
    const py::list list = state.choices != nullptr && position < PyList_GET_SIZE(state.choices)
                              ? py::reinterpret_borrow<py::list>(state.choices)
                              : listed_choices(state.object, {});
    if (position >= PyList_GET_SIZE(list.ptr()))
        throw_python(PyExc_ValueError, "choices gave two answers for " + brief(state.object));
    return py::reinterpret_borrow<py::object>(PyList_GET_ITEM(list.ptr(), position));
}

// Every path is finite, so a state that comes back as itself has been changed in place.
py::object MemberModel::next_state(py::handle state, py::handle choice) const {
    py::object next = called(apply_, state, choice);
    if (next.is_none() || next.is(state))
        throw_python(PyExc_TypeError,
                     std::string("apply must return a new state and leave the old one as it is, "
                                 "but it returned ") +
                         (next.is_none() ? "None" : "the object that it was given"));
    return next;
}

std::size_t MemberModel::write_key(py::handle key, void* out, std::size_t capacity) const {
    std::string bytes;
    key_bytes_.write(key, bytes);
    bytes.copy(static_cast<char*>(out), capacity);
    return bytes.size();
}

// It may be a float, an infinity too. That is rounded the way that keeps a bound true.
std::int64_t MemberModel::estimate_of(const char* member, const py::object& number) const {
    if (PyFloat_Check(number.ptr()) == 0) {
        if (PyLong_Check(number.ptr()) == 0) return whole_result(member, number);
        int overflow = 0;
        const std::int64_t value = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
        return overflow == 0 ? std::max(value, -INT64_MAX) : overflow * INT64_MAX;
    }
    const double value = PyFloat_AS_DOUBLE(number.ptr());
    if (std::isnan(value)) throw_python(PyExc_ValueError, std::string(member) + " returned nan");
    if (std::abs(value) >= 0x1p63) return value < 0 ? -INT64_MAX : INT64_MAX;
    return static_cast<std::int64_t>(type_.sense == BT_SENSE_MINIMIZE ? std::floor(value)
                                                                      : std::ceil(value));
}

py::object MemberModel::state_of(const bt_solution& solution) {
    return py::reinterpret_borrow<py::object>(state(solution.state).object);
}

py::list MemberModel::choices_of(const bt_solution& solution) const {
    const auto choice = [&](std::size_t depth) {
        return static_cast<const char*>(solution.choices) + depth * sizeof(Choice);
    };
    // The path is walked again only as far as there is a choice that is not an int.
    std::size_t walked = solution.choice_count;
    while (walked != 0 && word_at(choice(walked - 1)) % 2 == 0) --walked;
    py::object object = walked == 0 ? py::none() : called(root_);
    py::list choices;
    for (std::size_t depth = 0; depth < solution.choice_count; ++depth) {
        const py::object taken = choice_at({object.ptr(), nullptr, false}, choice(depth));
        choices.append(taken);
        if (depth + 1 < walked) object = next_state(object, taken);
    }
    return choices;
}

}  // namespace bt::python
