#include "python/native/search/key_bytes.hpp"

#include <algorithm>
#include <bit>
#include <bt/varint.hpp>
#include <vector>

namespace bt::python {
namespace {

// Seven bits to a byte, since most numbers in a key are small.
void append_tagged(char tag, std::uint64_t number, std::string& bytes) {
    bytes += tag;
    append_varint(bytes, number);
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
        return append(owned(PyNumber_ToBase(object, 16)), bytes, depth);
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
    // Of one length, since a long key is asked for twice, and the table may be emptied between.
    const std::uint64_t number = number_of(key);
    bytes.append(1, 'o').append(reinterpret_cast<const char*>(&number), sizeof number);
}

std::uint64_t KeyBytes::number_of(py::handle key) {
    constexpr std::uint64_t measure_every = 256;
    constexpr Bytes place_in_table = 160;  // with its number, and room for the dict to grow
    // A key's own __eq__ may let another thread in, which may replace the table or take a number.
    const py::dict numbers = numbers_;
    const std::uint64_t fresh = next_++;
    PyObject* const number = PyDict_SetDefault(numbers.ptr(), key.ptr(), py::int_(fresh).ptr());
    if (number == nullptr) throw py::error_already_set();
    const std::uint64_t known = unsigned_of(number);
    if (known != fresh) return known;
    if (numbers.size() % measure_every == 1)
        entry_bytes_ = unsigned_of(called(package_attribute("_members", "bytes_held_by"), key));
    held_ += place_in_table + entry_bytes_;
    return known;
}

void KeyBytes::write(py::handle key, std::string& bytes) {
    if (reservation_ && held_ > reservation_->bytes() &&
        (held_ > reservation_->budget().limit() / 2 ||
         !reservation_->try_resize(held_ + held_ / 16))) {
        numbers_ = py::dict();
        held_ = 0;
    }
    append(key, bytes, 0);
}

void KeyBytes::use_memory(system::MemoryBudget* budget) {
    reservation_.reset();
    if (budget != nullptr) reservation_.emplace(*budget);
    if (std::exchange(held_, 0) != 0) numbers_ = py::dict();
}

}  // namespace bt::python
