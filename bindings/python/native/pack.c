/* The quick way from lists and tuples of integers to a C array. NumPy takes microseconds to start. */
#include "native.h"

#include <string.h>

static PyObject *numpy_integer;

int find_numpy_integer(void) {
  PyObject *numpy = PyImport_ImportModule("numpy");
  numpy_integer = numpy ? PyObject_GetAttrString(numpy, "integer") : NULL;
  Py_XDECREF(numpy);
  return numpy_integer ? 0 : -1;
}

typedef struct {
  char *next;
  Py_ssize_t item_size; /* 1 for uint8_t, or 4 for int32_t. */
} packer;

static bool pack_integer(packer *self, PyObject *value) {
  if (!PyLong_CheckExact(value) && !PyObject_TypeCheck(value, (PyTypeObject *)numpy_integer))
    return false;
  long long number = PyLong_AsLongLong(value);
  if (number == -1 && PyErr_Occurred()) return false;
  uint8_t byte = (uint8_t)number;
  int32_t word = (int32_t)number;
  if (self->item_size == 1) memcpy(self->next, &byte, 1);
  else memcpy(self->next, &word, sizeof word);
  self->next += self->item_size;
  return number == (self->item_size == 1 ? byte : word);
}

/* Packs a value of this shape, row by row. */
static bool pack_nested(packer *self, PyObject *value, const Py_ssize_t *shape, Py_ssize_t rank) {
  if (!rank) return pack_integer(self, value);
  if (!(PyTuple_Check(value) || PyList_Check(value)) || PySequence_Size(value) != *shape)
    return false;
  for (Py_ssize_t i = 0; i < *shape; i++) {
    PyObject *item = PySequence_GetItem(value, i);
    bool is_packed = item && pack_nested(self, item, shape + 1, rank - 1);
    Py_XDECREF(item);
    if (!is_packed) return false;
  }
  return true;
}

/* pack(value, item_size, *shape) gives bytes. For anything unusual or wrong it gives None, and
 * leaves it to NumPy to read the value or to say why not. */
PyObject *pack(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
  (void)module;
  if (count != 3 && count != 4) return PyErr_Format(PyExc_TypeError, "expected 3 or 4 arguments");
  Py_ssize_t item_size = PyLong_AsSsize_t(arguments[1]) == 1 ? 1 : 4;
  Py_ssize_t rank = count - 2, shape[2], size = item_size;
  for (Py_ssize_t axis = 0; axis < rank; axis++) {
    shape[axis] = PyLong_AsSsize_t(arguments[2 + axis]);
    size = shape[axis] > 0 && size <= PY_SSIZE_T_MAX / shape[axis] ? size * shape[axis] : 0;
  }
  PyObject *bytes = size ? PyBytes_FromStringAndSize(NULL, size) : NULL;
  if (bytes) {
    packer self = {PyBytes_AsString(bytes), item_size};
    if (pack_nested(&self, arguments[0], shape, rank)) return bytes;
    Py_DECREF(bytes);
  }
  if (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_Exception)) return NULL; /* Ctrl-C. */
  PyErr_Clear();
  Py_RETURN_NONE;
}
