#include "python/native/constraints/saving.hpp"

#include <cerrno>
#include <random>
#include <system_error>

#include "constraints/model/description.hpp"
#include "flatzinc/parser.hpp"

namespace bt::python {
namespace {

void save_model(const ConstraintModel& self, const py::bytes& path, py::handle name) {
    try {
        self.model.save(path);
    } catch (const std::system_error& error) {
        errno = error.code().value();
        owned(PyErr_SetFromErrnoWithFilenameObject(PyExc_OSError, name.ptr()));
    }
}

void read_model(ConstraintModel& self, const py::bytes& text, const py::bytes& place) {
    std::string_view unread = text;
    bt_source source{};
    source.size = sizeof source;
    source.context = &unread;
    source.read = [](void* context, void* buffer, std::size_t capacity) {
        std::string_view& rest = *static_cast<std::string_view*>(context);
        const std::size_t size = rest.copy(static_cast<char*>(buffer), capacity);
        rest.remove_prefix(size);
        return static_cast<std::ptrdiff_t>(size);
    };
    Reader reader(&source);
    try {
        flatzinc::parse(reader, unsearched(self), true, false);
    } catch (const InputError& error) {
        throw InputError(std::string(place) + ':' + std::to_string(error.line()) + ": " +
                         error.what());
    }
    self.objective_rules_out_values =
        self.model.description().label_numbers.contains(objective_label);
}

// Three for each variable: whether the model has it, and its two fields.
py::tuple reduce_model(const SharedModel& self) {
    std::vector<Value> variables;
    for (const std::optional<cp::Int> variable : self->variables) {
        const cp::Int x = variable.value_or(0);
        variables.insert(variables.end(), {variable ? 1 : 0, x.id, x.offset});
    }
    return py::make_tuple(
        py::type::of<ConstraintModel>(),
        py::make_tuple(self->atoms, py::bytes(self->model.as_flatzinc()), list_of(variables)));
}

SharedModel restore_model(const std::shared_ptr<Atoms>& atoms, const py::bytes& text,
                          py::handle variables) {
    auto self = std::make_shared<ConstraintModel>(atoms);
    read_model(*self, text, "the pickled model");
    const std::vector<Value> fields = constants_of(variables);
    self->variables.resize(fields.size() / 3);
    for (std::size_t place = 0; place < self->variables.size(); ++place) {
        if (fields[3 * place] == 0) continue;
        const cp::Int x(static_cast<std::uint32_t>(fields[3 * place + 1]), fields[3 * place + 2]);
        const Atoms::Variable& variable = atoms->variables.at(place);
        self->variables[place] = x;
        self->translation.declare(variable.atom, x, variable.domain);
    }
    return self;
}

// Only the variables, since each expression that is pickled brings the other atoms that it needs.
py::tuple reduce_atoms(const Atoms& atoms) {
    py::list names;
    std::vector<Value> bounds;
    for (const Atoms::Variable& variable : atoms.variables) {
        names.append(py::bytes(variable.name));
        bounds.insert(bounds.end(), {variable.domain.first, variable.domain.second});
    }
    return py::make_tuple(
        py::type::of<Atoms>(),
        py::make_tuple(atoms.identity, list_of(atoms.forks), names, list_of(bounds)));
}

std::shared_ptr<Atoms> restore_atoms(std::uint64_t identity, py::handle forks, py::handle names,
                                     py::handle bounds) {
    auto atoms = std::make_shared<Atoms>();
    atoms->identity = identity;
    const std::vector<Value> numbers = constants_of(bounds);
    for (std::size_t at = 0; const py::handle name : names) {
        atoms->add_variable(name.cast<std::string>(), {numbers.at(at), numbers.at(at + 1)});
        at += 2;
    }
    std::random_device random;
    atoms->forks = constants_of(forks);
    atoms->forks.insert(atoms->forks.end(),
                        {std::ssize(atoms->variables), Value{random()} << 31 ^ random()});
    return atoms;
}

py::object restore_expression(py::handle atoms, py::handle packed, bool is_condition,
                              int decimal_places) {
    const auto shared = atoms.is_none() ? nullptr : atoms.cast<std::shared_ptr<Atoms>>();
    Atoms none;
    return expression_object({shared,
                              (shared != nullptr ? *shared : none).unpacked(constants_of(packed)),
                              is_condition, decimal_places});
}

}  // namespace

void add_saving(py::module_& module, py::class_<ConstraintModel, SharedModel>& model) {
    py::class_<Atoms, std::shared_ptr<Atoms>>(module, "Atoms")
        .def(py::init(&restore_atoms))
        .def("__reduce__", reduce_atoms);
    module.def("restore_expression", restore_expression);
    model.def(py::init(&restore_model))
        .def("__reduce__", reduce_model)
        .def("save", save_model)
        .def("read", read_model);
}

}  // namespace bt::python
