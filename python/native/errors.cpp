#include "python/native/errors.hpp"

#include <bt/errors.hpp>
#include <stdexcept>

#include "host/failure.hpp"

namespace bt::python {
namespace {

PyObject* plugin_error = nullptr;
PyObject* keyword_error = nullptr;

void set_error(PyObject* type, std::string_view message) {
    PyObject* text = PyUnicode_DecodeUTF8(std::data(message), std::ssize(message), "replace");
    if (text != nullptr) PyErr_SetObject(type, text);
    Py_XDECREF(text);
}

// What it does not know, it throws on.
void translate_exception(
    std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param)
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const host::PluginFailure& failure) {
        set_error(plugin_error, failure.what());
    } catch (const host::UserFailure& failure) {
        set_error(PyExc_ValueError, failure.what());
    } catch (const InputError& error) {
        set_error(PyExc_ValueError, error.what());
    } catch (const std::invalid_argument& error) {
        constexpr std::string_view library_prefix = "options.";
        const std::string_view message = error.what();
        set_error(PyExc_ValueError,
                  message.substr(message.starts_with(library_prefix) ? library_prefix.size() : 0));
    }
}

}  // namespace

void add_errors(py::module_& module) {
    plugin_error = PyErr_NewExceptionWithDoc("btsolve.PluginError",
                                             "A plugin would not load, or a model broke a promise.",
                                             PyExc_RuntimeError, nullptr);
    keyword_error = PyErr_NewExceptionWithDoc(
        "btsolve.KeywordError", "A keyword is unknown, or has no meaning for this call.",
        py::make_tuple(py::handle(PyExc_ValueError), py::handle(PyExc_TypeError)).ptr(), nullptr);
    module.attr("PluginError") = py::handle(plugin_error);
    module.attr("KeywordError") = py::handle(keyword_error);
    py::register_local_exception_translator(translate_exception);
}

void refuse_keyword(std::string_view message) { throw_python(keyword_error, message); }

void set_python_error() noexcept {
    try {
        translate_exception(std::current_exception());
    } catch (py::error_already_set& error) {
        error.restore();
    } catch (const std::bad_alloc&) {
        PyErr_NoMemory();
    } catch (const std::exception& error) {
        set_error(PyExc_RuntimeError, error.what());
    }
}

}  // namespace bt::python
