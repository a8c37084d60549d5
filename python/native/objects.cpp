#include "python/native/objects.hpp"

#include <span>

namespace bt::python {

py::object owned(PyObject* returned) {
    if (returned == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(returned);
}

py::object package_attribute(const char* module, const char* name) {
    return py::module_::import((std::string("btsolve.") + module).c_str()).attr(name);
}

bool is_truth_value(py::handle object) {
    return PyBool_Check(object.ptr()) ||
           std::string_view(Py_TYPE(object.ptr())->tp_name).starts_with("numpy.bool");
}

void throw_python(PyObject* type, std::string_view message) {
    PyErr_SetObject(type, text_object(message).ptr());
    throw py::error_already_set();
}

py::object text_object(std::string_view text) {
    return owned(PyUnicode_DecodeUTF8(std::data(text), std::ssize(text), "replace"));
}

py::object count_object(const Count& count) {
    const std::span<const std::uint64_t> words = count.words();
    py::object number = py::int_(words.back());
    for (std::size_t index = words.size() - 1; index-- != 0;)
        number = (number << py::int_(64)) | py::int_(words[index]);
    return number;
}

py::object number_object(Decimal number) {
    if (number.places == 0) return py::int_(number.digits);
    return py::module_::import("decimal").attr("Decimal")(text_object(number.text()));
}

std::string_view utf8_of(py::handle text) {
    if (PyUnicode_Check(text.ptr()) == 0)
        throw_python(PyExc_TypeError, "expected a str, not " + brief(text));
    Py_ssize_t size = 0;
    const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
    if (bytes == nullptr) throw py::error_already_set();
    return {bytes, static_cast<std::size_t>(size)};
}

std::string brief(py::handle object) {
    constexpr std::size_t most_bytes = 60;
    const std::string text = py::repr(object);
    return text.size() <= most_bytes ? text : text.substr(0, most_bytes) + "...";
}

std::int64_t integer_of(py::handle number) {
    int overflow = 0;
    const std::int64_t value = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
    if (overflow != 0) throw_python(PyExc_ValueError, brief(number) + " is past 63 bits");
    if (value == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
    return value;
}

std::uint64_t unsigned_of(py::handle number) {
    const std::uint64_t value =
        PyLong_AsUnsignedLongLong(owned(PyNumber_Index(number.ptr())).ptr());
    if (value == UINT64_MAX && PyErr_Occurred() != nullptr) throw py::error_already_set();
    return value;
}

std::vector<std::uint64_t> unsigned_list_of(py::handle numbers) {
    std::vector<std::uint64_t> list;
    for (const py::handle number : numbers) list.push_back(unsigned_of(number));
    return list;
}

}  // namespace bt::python
