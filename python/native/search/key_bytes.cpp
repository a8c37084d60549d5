#include "python/native/search/key_bytes.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace bt::python {
namespace {

// Seven bits to a byte, since most numbers in a key are small.
void append_tagged(char tag, std::uint64_t number, std::string& bytes) {
    bytes += tag;
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
}

// A subclass, such as a named tuple, counts unless it has an == of its own.
bool compares_as(PyObject* object, PyTypeObject& type) {
    return PyObject_TypeCheck(object, &type) != 0 &&
           Py_TYPE(object)->tp_richcompare == type.tp_richcompare;
}

}  // namespace

void KeyBytes::append(py::handle key, std::string& bytes, int depth) {
    constexpr int deepest = 100;
    PyObject* const object = key.ptr();
    if (compares_as(object, PyLong_Type)) {
        int overflow = 0;
        const std::int64_t value = PyLong_AsLongLongAndOverflow(object, &overflow);
        if (overflow == 0) {
            const auto word = static_cast<std::uint64_t>(value);
            return append_tagged(value < 0 ? '-' : '+', value < 0 ? ~word : word, bytes);
        }
        bytes += 'x';
        return append(owned(PyNumber_ToBase(object, 16)), bytes);
    }
    if (object == Py_None) return append_tagged('n', 0, bytes);
    if (compares_as(object, PyFloat_Type))
        return append_tagged('f', std::bit_cast<std::uint64_t>(PyFloat_AS_DOUBLE(object)), bytes);
    if (const bool is_text = compares_as(object, PyUnicode_Type);
        is_text || compares_as(object, PyBytes_Type)) {
        const std::string_view text =
            is_text ? utf8_of(key) : std::string_view(py::reinterpret_borrow<py::bytes>(key));
        append_tagged(is_text ? 't' : 'b', text.size(), bytes);
        bytes += text;
        return;
    }
    if (const bool is_tuple = compares_as(object, PyTuple_Type);
        depth < deepest && (is_tuple || compares_as(object, PyList_Type))) {
        const py::object items =
            is_tuple ? py::reinterpret_borrow<py::object>(key) : owned(PyList_AsTuple(object));
        const Py_ssize_t size = PyTuple_GET_SIZE(items.ptr());
        append_tagged(is_tuple ? '(' : '[', static_cast<std::uint64_t>(size), bytes);
        for (Py_ssize_t index = 0; index < size; ++index)
            append(PyTuple_GET_ITEM(items.ptr(), index), bytes, depth + 1);
        return;
    }
    if (depth < deepest &&
        (compares_as(object, PyFrozenSet_Type) || compares_as(object, PySet_Type))) {
        std::vector<std::string> items;
        for (const py::handle item : key) append(item, items.emplace_back(), depth + 1);
        std::ranges::sort(items);
        append_tagged('{', items.size(), bytes);
        for (const std::string& item : items) bytes += item;
        return;
    }
    if (Py_TYPE(object)->tp_hash == PyObject_HashNotImplemented)
        throw_python(PyExc_TypeError, "a key or a group must be hashable, or a list or a set; " +
                                          brief(key) + " is not");
    PyObject* const number = PyDict_SetDefault(numbers_.ptr(), object, py::int_(next_++).ptr());
    if (number == nullptr) throw py::error_already_set();
    append_tagged('o', unsigned_of(number), bytes);
}

}  // namespace bt::python
