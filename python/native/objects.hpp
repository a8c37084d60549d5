// Python's numbers and text, to and from bt's.
#pragma once

#include <pybind11/pybind11.h>

#include <array>
#include <bt/count.hpp>
#include <bt/decimal.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "python/native/interpreter.hpp"

namespace py = pybind11;

namespace bt::python {

// Takes what a function of the C API returned, or throws the error that it set.
py::object owned(PyObject* returned);

template <class... Arguments>
py::object called(py::handle function, const Arguments&... arguments) {
    // The first place is for `self`, which spares a bound method a copy of the rest.
    std::array<PyObject*, 1 + sizeof...(Arguments)> places{nullptr, py::handle(arguments).ptr()...};
    return owned(waiting_at_exit([&] {
        return PyObject_Vectorcall(function.ptr(), places.data() + 1,
                                   sizeof...(Arguments) | PY_VECTORCALL_ARGUMENTS_OFFSET, nullptr);
    }));
}

// An attribute of one of the package's own modules, such as "_truth".
py::object package_attribute(const char* module, const char* name);

// True or False, Python's or NumPy's; and not a number that happens to be 0 or 1.
bool is_truth_value(py::handle object);

[[noreturn]] void throw_python(PyObject* type, std::string_view message);

// Bytes that are not UTF-8 are replaced.
py::object text_object(std::string_view text);
py::object count_object(const Count& count);
// An int, or with places a decimal.Decimal.
py::object number_object(Decimal number);

// As long as the object lives.
std::string_view utf8_of(py::handle text);
// Its repr, cut short for a message.
std::string brief(py::handle object);

// Of an int, or of what has __index__.
std::int64_t integer_of(py::handle number);
std::uint64_t unsigned_of(py::handle number);
std::vector<std::uint64_t> unsigned_list_of(py::handle numbers);

template <class Numbers>
py::list list_of(const Numbers& numbers) {
    py::list list(numbers.size());
    for (Py_ssize_t index = 0; const auto number : numbers)
        PyList_SET_ITEM(list.ptr(), index++, py::int_(number).release().ptr());
    return list;
}

}  // namespace bt::python
